package repair

import (
	"testing"
	"unicode"

	"github.com/urlkit/urlkit/internal/fault"
)

// guess repairs every text, with no parser to spare it the work.
func guess(s string) (string, Fixes, *fault.Fault) {
	return Guess(s, func(string) bool { return false })
}

func TestGuess(t *testing.T) {
	for _, c := range []struct {
		input, want string
		fixes       Fixes
	}{
		{"HTTP://a/é", "HTTP://a/é", 0},
		{"magnet:?dn=a b", "magnet:?dn=a%20b", Escaped},
		{"tel:123", "tel:123", 0},
		{"javascript:1", "javascript:1", 0},
		{"postgres:///db", "postgres:///db", 0},
		{"file:///c:/a", "file:///c:/a", 0},
		{` "<URL:http://a/b c>" `, "http://a/b%20c", Trimmed | Unwrapped | Escaped},
		{"bücher.example?q", "https://bücher.example?q", AddedScheme},
		{"//a.example", "https://a.example", AddedScheme},
		{"intranet:80", "http://intranet:80", AddedScheme},
		{"127.0.0.1/a", "http://127.0.0.1/a", AddedScheme},
		{"App.Localhost", "http://App.Localhost", AddedScheme},
		{"u@a.example/b", "https://u@a.example/b", AddedScheme},
		{`a.example:1\b`, "https://a.example:1/b", AddedScheme | Backslashes},
		{"::1", "http://[::1]", AddedScheme | IPv6},
		{"fe80::1%e", "https://[fe80::1%25e]", AddedScheme | IPv6},
		{"x://[fe80::1%e]/", "x://[fe80::1%25e]/", IPv6},
		{"https:/a", "https://a", Slashes},
		{"http//a", "http://a", Slashes},
		{"redis:a.example", "redis://a.example", Slashes},
		{`http:\\a\b?\`, "http://a/b?%5C", Backslashes | Escaped},
		{"C:/a#b", "file:///C:/a%23b", FilePath},
		{`\\h\s\a`, "file://h/s/a", FilePath},
		{`file:\\h\s`, "file://h/s", FilePath},
		{`file:C:\a#b`, "file:///C:/a%23b", FilePath},
		{`file:///C:\a#b`, "file:///C:/a#b", Backslashes},
		{"u@a.example:8080", "https://u@a.example:8080", AddedScheme},
		{"fe80::1%25e", "https://[fe80::1%25e]", AddedScheme | IPv6},
		{"file://c|/a", "file:///c:/a", FilePath},
		{"git@h:/a b", "ssh://git@h/a%20b", GitRemote},
		{"ann@h:a/b", "ssh://ann@h/~/a/b", GitRemote},
		{"git@h:a/b.git?ref=v1#c", "ssh://git@h/a/b.git?ref=v1#c", GitRemote},
		{"h.example:a.git?ref=v 1", "ssh://h.example/~/a.git?ref=v%201", GitRemote | Escaped},
		{"git+ssh://ann@h:a/b#v1", "git+ssh://ann@h/~/a/b#v1", GitRemote},
		{"git+ssh://git@h:22/a b", "git+ssh://git@h:22/a%20b", Escaped},
		{"u@a.example:8080/b?c", "https://u@a.example:8080/b?c", AddedScheme},
		{"my.app:auth/done?code=1", "my.app:auth/done?code=1", 0},
		{"h.example:a/b", "ssh://h.example/~/a/b", GitRemote},
		{"192.0.2.1:/a.git", "ssh://192.0.2.1/a.git", GitRemote},
		{"com.example.app:/callback", "com.example.app:/callback", 0},
		{"com.example.app:oauth/callback", "com.example.app:oauth/callback", 0},
		{"my_app:12@db", "https://my_app:12@db", AddedScheme},
		{"npm:a/b@1.0", "npm:a/b@1.0", 0},
		{"app:go?to=a@b.example", "app:go?to=a@b.example", 0},
		{"sip:ann@h.example", "sip:ann@h.example", 0},
		{"postgres:/db", "postgres:///db", Slashes},
		{"http://a/?b[]", "http://a/?b%5B%5D", Escaped},
		{"\u200Bhttp://a/❤\uFE0F\u202C\x00", "http://a/❤\uFE0F", Trimmed},
		{"<http://a/b-\r\n\tc d>", "http://a/b-c%20d", Trimmed | Unwrapped | Escaped},
		{"'http://a/b\nc'", "http://a/b%0Ac", Unwrapped | Escaped},
		{"git@[::1]:~u/a", "ssh://git@[::1]/~u/a", GitRemote},
		{"<a+b@c.example>", "mailto:a%2Bb@c.example", Unwrapped | MailAddress},
		{"\"http://a/<b\nc\"", "http://a/%3Cb%0Ac", Unwrapped | Escaped},
		{"a.example:080", "http://a.example:080", AddedScheme},
		{"u:p@db", "https://u:p@db", AddedScheme},
		{"a.example.", "https://a.example.", AddedScheme},
		{"u@h:8080?a", "https://u@h:8080?a", AddedScheme},
		{"u@h:8080/a", "ssh://u@h/~/8080/a", GitRemote},
		{"org.a:b/c", "org.a:b/c", 0},
		{"net.a:b/c", "net.a:b/c", 0},
		{"io.a:b/c", "io.a:b/c", 0},
		{"a.b:/c/d", "a.b:/c/d", 0},
		{`file:\a`, "file:/a", Backslashes},
		{"c://a", "c://a", 0},
		{"c:/", "file:///c:/", FilePath},
		{"git+ssh://git@h:/a", "git+ssh://git@h:/a", 0},
		{"git+ssh://git@h:a", "git+ssh://git@h/a", GitRemote},
		{`http://a/b\@c`, "http://a/b/@c", Backslashes},
	} {
		if got, fixes, f := guess(c.input); got != c.want || fixes != c.fixes || f != nil {
			t.Errorf("%q: got %q, fixes %b, %v; want %q, %b", c.input, got, fixes, f, c.want, c.fixes)
		}
	}
}

func TestGuessRefusesWhatIsNoAddress(t *testing.T) {
	for _, s := range []string{
		"", "hello", "3.14", "/etc/hosts", "../a", "a..b", "redis:6379", "note: call", "@name", "a@b", "a@b c:d", "a,b.c",
		"Error:not found", "isbn:9780306406157", "@a@b.example", "postgres:pw@db", "git+ssh://ann:p/w@h/a", "::1%e/64",
		"c:", "/a.example", "1.2.3.4.", "%31.2.3.4", "[v1.a]", "git@a..b:c",
	} {
		if got, _, f := guess(s); f == nil {
			t.Errorf("%q gives %q", s, got)
		}
	}
}

// An offset counts in the text as given, whatever was put before the host or taken away.
func TestGuessFaults(t *testing.T) {
	checkFaults(t, func(s string) (string, *fault.Fault) { text, _, f := guess(s); return text, f }, []faultCase{
		{`http://a\@b`, fault.ErrHost, fault.Host, 8},
		{"http://[::1%e]:x", fault.ErrPort, fault.Port, 15},
		{"http://[::1%]", fault.ErrZone, fault.Host, 7},
		{"http:a:x", fault.ErrPort, fault.Port, 7},
		{"http:///a:x", fault.ErrPort, fault.Port, 10},
		{"http://u@/a", fault.ErrMissingHost, fault.Host, 9},
		{"my_app://callback", fault.ErrScheme, fault.Scheme, 2},
		{"app:12/ab@db.example", fault.ErrHost, fault.Host, 0},
		{"app:p#w@proxy:8080", fault.ErrHost, fault.Userinfo, 4},
		{"app:p/w@proxy.example", fault.ErrHost, fault.Userinfo, 4},
		{"app:p/@proxy.example", fault.ErrHost, fault.Userinfo, 4},
		{"a.example:65536", fault.ErrPortRange, fault.Port, 10},
		{"u:p@a.example:65536", fault.ErrPortRange, fault.Port, 14},
		{"http://", fault.ErrMissingHost, fault.Host, 7},
		{" 1.2.3.4:x", fault.ErrPort, fault.Port, 9},
		{"<URL: 1.2.3.4:x>", fault.ErrPort, fault.Port, 14},
	})
}

func TestUnwrap(t *testing.T) {
	for _, c := range []struct {
		input, want string
		start       int
		fixes       Fixes
	}{
		{"", "", 0, 0},
		{"URL:a", "URL:a", 0, 0},
		{`"`, `"`, 0, 0},
		{`<a"`, `<a"`, 0, 0},
		{"a\x00 ", "a\x00", 0, Trimmed},
		{"<>", "", 1, Unwrapped},
		{"<url:a>", "a", 5, Unwrapped},
		{"“‘`a`’”", "a", 7, Unwrapped},
		{" '< a\nb >' ", "a\nb", 4, Trimmed | Unwrapped},
	} {
		if got, start, fixes := Unwrap(c.input, unicode.IsSpace); got != c.want || start != c.start || fixes != c.fixes {
			t.Errorf("%q: got %q at %d, fixes %b", c.input, got, start, fixes)
		}
	}
}
