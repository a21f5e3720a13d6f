package main

import (
	"testing"

	yosida "github.com/yosida95/uritemplate/v3"

	"github.com/urlkit/urlkit"
	"github.com/urlkit/urlkit/uritemplate"
)

// These are the claims of docs/migrating.md about yosida95/uritemplate.
func TestDifferencesFromYosida(t *testing.T) {
	const text = "/users/{id}/keys{?a,b}"
	ours, theirs := uritemplate.MustParse(text), yosida.MustNew(text)
	for _, id := range []string{"../admin", ""} {
		_, ourErr := ours.Expand(uritemplate.Vars{"id": id})
		if _, theirErr := theirs.Expand(yosida.Values{"id": yosida.String(id)}); ourErr == nil || theirErr != nil {
			t.Errorf("%q: errors %v and %v", id, ourErr, theirErr)
		}
	}
	for url, want := range map[string]bool{"/users/1/keys?b=1&a=2": true, "/users/1/keys?c=1": true, "/users/../keys": false} {
		if _, ok := ours.Match(urlkit.MustParse(url)); ok != want || (theirs.Match(url) != nil) == want {
			t.Errorf("%s: ours reports %v, and theirs gives %v", url, ok, theirs.Match(url))
		}
	}
}
