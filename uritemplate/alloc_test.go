//go:build !race

package uritemplate

import (
	"errors"
	"runtime"
	"strings"
	"testing"

	"github.com/urlkit/urlkit"
)

func TestExpandAllocatesOnce(t *testing.T) {
	vars := Vars{
		"s": "a b", "n": 12345, "u": uint16(999), "f": 0.5, "b": true, "c": color("red"),
		"list": list{"a", "é"}, "pairs": Pairs{{"k", "v"}}, "long": strings.Repeat("/é%20", 2000),
	}
	for _, text := range []string{
		"https://api.example/{s}/{n}{/u,f}{?b,c,undefined}",
		"https://{c}.example{/list*}{;list}{?pairs*}{#s:2}",
		"https://api.example{+long}{?long}",
		"/." + strings.Repeat("{s}/", 64),
	} {
		template := MustParse(text)
		if got := testing.AllocsPerRun(20, func() {
			if _, err := template.Expand(vars); err != nil {
				t.Fatal(err)
			}
		}); got != 1 {
			t.Errorf("%.50s: %v allocations", text, got)
		}
	}
}

// A router tries many templates for each one that fits.
func TestMismatchDoesNotAllocate(t *testing.T) {
	u := urlkit.MustParse("/repos/ana/kit/pulls/7?page=2")
	for _, text := range []string{"/users/{id}", "/repos/{owner}/{repo}/issues{/n}{?page}", "/repos/{+path}.json"} {
		template := MustParse(text)
		if got := testing.AllocsPerRun(20, func() { template.Match(u) }); got != 0 {
			t.Errorf("%s: %v allocations", text, got)
		}
	}
}

func allocatedBytes(f func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

func TestOversizeResultIsNotBuilt(t *testing.T) {
	template, vars := MustParse(strings.Repeat("{x}", 60)), Vars{"x": strings.Repeat(" ", 1<<20)}
	var err error
	if n := allocatedBytes(func() { _, err = template.Expand(vars) }); !errors.Is(err, urlkit.ErrTooLong) || n > 4096 {
		t.Errorf("error %v after %d bytes", err, n)
	}
}

func TestMemoryOfFailedMatch(t *testing.T) {
	const n = 200_000
	var many strings.Builder
	for i := range 2000 {
		many.WriteString("{x" + strings.Repeat("y", i%40) + strings.Repeat("z", i/40) + "}")
	}
	for text, url := range map[string]string{
		many.String() + "/":         strings.Repeat("a", n),
		strings.Repeat("{x}", 2000): strings.Repeat("a", n),
		"{?a,b}":                    "?" + strings.Repeat("b&a&", n/4),
		"{?a*,b}":                   "?b&" + strings.Repeat("&", n) + "b",
		"{?a*}/":                    "?" + strings.Repeat("+=&", n/3),
	} {
		template, u, ok := MustParse(text), urlkit.MustParse(url), false
		if used := allocatedBytes(func() { _, ok = template.Match(u) }); ok || used > 12*(len(text)+len(url)) {
			t.Errorf("%.20s: %v after %d bytes", text, ok, used)
		}
	}
}
