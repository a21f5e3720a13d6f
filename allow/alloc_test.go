//go:build !race

package allow_test

import (
	"strings"
	"testing"

	"github.com/urlkit/urlkit/allow"
)

func TestContainsDoesNotAllocate(t *testing.T) {
	l := allow.MustParse("**.example.com", "https://app.example", "http://127.0.0.1:*/*/*.png", "http://[::1]:*/**", "!*.example.com/admin/**", "!ads.example",
		"app.example:/cb", "!a.example.com/p?id=a%20c")
	for s, want := range map[string]bool{
		"https://a.example.com/A%20b;c/d.html?e=%7e#f": true, "HTTPS://App.Example:443": true, "http://127.0.0.1:8/a%20b/c.png": true, "http://[::1]/": true,
		"https://a.example.com/" + strings.Repeat("Ab%2F/", 500): true, "https://a.example.com/ADMIN/a": false, "https://other.example/": false, "/a": false,
		"https://a.example.com/" + strings.Repeat("a%20b/", 100) + "c.html": true, "app.example:/cb": true, "https://a.example.com/p?id=a%20b&q=x+y": true,
	} {
		u, got := ext(s), false
		if n := testing.AllocsPerRun(10, func() { got = l.Contains(u) }); n != 0 || got != want {
			t.Errorf("%.40s: %v after %v allocations", s, got, n)
		}
	}
}
