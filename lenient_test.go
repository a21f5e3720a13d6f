package urlkit_test

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"testing"

	. "github.com/urlkit/urlkit"
	"github.com/urlkit/urlkit/internal/ascii"
)

func TestParseWeb(t *testing.T) {
	for _, c := range [][3]string{
		{"", " HTTPS:\\\\a b:;@Bücher.example:0443\\x/%2E%2e/\t|?'#`#", "https://a%20b:%3B@xn--bcher-kva.example/%7C?%27#%60%23"},
		{"", "http://a/[?[]{}|\\^`% \"<>'é#[", "http://a/%5B?[]{}|\\^`%%20%22%3C%3E%27%C3%A9#%5B"},
		{"http://a/b?c[]", "#d", "http://a/b?c[]#d"},
		{"http://é/é?é", "#d", "http://xn--9ca/%C3%A9?%C3%A9#d"},
		{"", "http://a", "http://a/"},
		{"", "http://:@0177.1./", "http://127.0.0.1/"},
		{"", "http://255.0x1/", "http://255.0.0.1/"},
		{"", "http://a0x1/", "http://a0x1/"},
		{"", "x://^", ""},
		{"", "http://0x/", "http://0.0.0.0/"},
		{"", "http://a{b/\xff", "http://a%7Bb/%FF"},
		{"", "ws://[::FFFF:1.2.3.4]", "ws://[::ffff:102:304]/"},
		{"", "ssh://H%:22\\/..//a?'", ""},
		{"", "ssh://H%:22/..//a?'", "ssh://H%25:22//a?'"},
		{"", "x:/a/..//b", "x:/.//b"},
		{"", "x:a/../ b", "x:a/../%20b"},
		{"", "file://LOCALHOST/a/../C|/../b", "file:///C:/b"},
		{"", "file:a", "file:///a"},
		{"", "file://C|/a", "file:///C:/a"},
		{"file://h/C:/a/b", "/c", "file://h/C:/c"},
		{"file:///C:", "../a", "file:///C:/a"},
		{"file:///C:/a", "D|", "file:///D:"},
		{"HTTP://A:80/b/c?q#f", "", "http://a/b/c?q"},
		{"http://a/b/c", "http:d", "http://a/b/d"},
		{"http://a/b/c", "https:d", "https://d/"},
		{"http://a/b/c", "///d", "http://d/"},
		{"x:a", "#f", "x:a#f"},
		{"x:a", "b", ""},
		{"http://a:99999/", "b", ""},
		{"/relative", "http://a/.", "http://a/"},
	} {
		u, err := ext(c[0]).ParseWeb(c[1])
		is(t, u, c[2])
		eq(t, err != nil, c[2] == "")
	}
}

func TestParseWebErrors(t *testing.T) {
	try(ParseWeb("a")).failsAt(t, ErrMissingScheme, ComponentScheme, 0)
	try(ParseWeb(" ht\ntp://u@a:1\tx")).failsAt(t, ErrPort, ComponentPort, 15)
	try(ParseWeb("http://a:65536")).failsAt(t, ErrPortRange, ComponentPort, 9)
	try(ParseWeb("http://u@/")).failsAt(t, ErrMissingHost, ComponentHost, 9)
	try(ParseWeb("x://a^")).failsAt(t, ErrCharacter, ComponentHost, 5)
	try(ParseWeb("file://a:1/")).failsAt(t, ErrHost, ComponentHost, 7)
	try(ParseWeb("http://a\xffb")).fails(t, ErrDomain)
	for _, host := range []string{"1.2.3.4.5", "256.1", "1.2.3.256", "a.09", "4294967296", "[::1", "[::1%25e]"} {
		try(ParseWeb("http://"+host)).fails(t, ErrIPLiteral)
	}
}

func TestRepair(t *testing.T) {
	for s, want := range map[string]string{
		"\uFEFF\u00A0HTTP://é/./%7e\n": "HTTP://é/./%7e",
		"x://a@b:c[@h|:1/é [?%#a#":     "x://a%40b:c%5B@h%7C:1/é%20%5B?%25#a%23",
		"//[::1%25e]/ a":               "//[::1%25e]/%20a",
		"1a:b/c:d":                     "1a%3Ab/c:d",
		`/\h`:                          "/%5Ch",
		"a\xff\x00":                    "a%FF%00",
		" ":                            "",
	} {
		try(Repair(s)).gives(t, want)
	}
	try(Repair("?a[]=%%341")).gives(t, "?a%5B%5D=%25%341")
	try(Repair("a/b_://c d")).gives(t, "a/b_://c%20d")
	try(Repair(" ht tp://a")).failsAt(t, ErrScheme, ComponentScheme, 3)
	try(Repair("://a")).failsAt(t, ErrScheme, ComponentScheme, 0)
	try(Repair(" x://a b")).failsAt(t, ErrCharacter, ComponentHost, 6)
	try(Repair("x://u@a:b")).failsAt(t, ErrPort, ComponentPort, 8)
	try(Repair(`x://a\b`)).failsAt(t, ErrHost, ComponentHost, 5)
	try(Repair("x://[::1]a")).failsAt(t, ErrCharacter, ComponentHost, 9)
	try(Repair("x://[::1%e]")).fails(t, ErrZone)
}

func TestGuess(t *testing.T) {
	for _, c := range []struct {
		input, want string
		fixes       Fixes
	}{
		{"HTTP://a/é", "HTTP://a/é", 0},
		{"magnet:?dn=a b", "magnet:?dn=a%20b", FixEscaped},
		{"tel:123", "tel:123", 0},
		{"javascript:1", "javascript:1", 0},
		{"postgres:///db", "postgres:///db", 0},
		{"file:///c:/a", "file:///c:/a", 0},
		{` "<URL:http://a/b c>" `, "http://a/b%20c", FixTrimmed | FixUnwrapped | FixEscaped},
		{"bücher.example?q", "https://bücher.example?q", FixScheme},
		{"//a.example", "https://a.example", FixScheme},
		{"intranet:80", "http://intranet:80", FixScheme},
		{"127.0.0.1/a", "http://127.0.0.1/a", FixScheme},
		{"App.Localhost", "http://App.Localhost", FixScheme},
		{"u@a.example/b", "https://u@a.example/b", FixScheme},
		{`a.example:1\b`, "https://a.example:1/b", FixScheme | FixBackslashes},
		{"::1", "http://[::1]", FixScheme | FixIPv6},
		{"fe80::1%e", "https://[fe80::1%25e]", FixScheme | FixIPv6},
		{"x://[fe80::1%e]/", "x://[fe80::1%25e]/", FixIPv6},
		{"https:/a", "https://a", FixSlashes},
		{"http//a", "http://a", FixSlashes},
		{"redis:a.example", "redis://a.example", FixSlashes},
		{`http:\\a\b?\`, "http://a/b?%5C", FixBackslashes | FixEscaped},
		{"C:/a#b", "file:///C:/a%23b", FixFilePath},
		{`\\h\s\a`, "file://h/s/a", FixFilePath},
		{`file:\\h\s`, "file://h/s", FixFilePath},
		{`file:C:\a#b`, "file:///C:/a%23b", FixFilePath},
		{`file:///C:\a#b`, "file:///C:/a#b", FixBackslashes},
		{"u@a.example:8080", "https://u@a.example:8080", FixScheme},
		{"fe80::1%25e", "https://[fe80::1%25e]", FixScheme | FixIPv6},
		{"file://c|/a", "file:///c:/a", FixFilePath},
		{"git@h:/a b", "ssh://git@h/a%20b", FixGitRemote},
		{"ann@h:a/b", "ssh://ann@h/~/a/b", FixGitRemote},
		{"git@h:a/b.git?ref=v1#c", "ssh://git@h/a/b.git?ref=v1#c", FixGitRemote},
		{"h.example:a.git?ref=v 1", "ssh://h.example/~/a.git?ref=v%201", FixGitRemote | FixEscaped},
		{"git+ssh://ann@h:a/b#v1", "git+ssh://ann@h/~/a/b#v1", FixGitRemote},
		{"git+ssh://git@h:22/a b", "git+ssh://git@h:22/a%20b", FixEscaped},
		{"u@a.example:8080/b?c", "https://u@a.example:8080/b?c", FixScheme},
		{"my.app:auth/done?code=1", "my.app:auth/done?code=1", 0},
		{"h.example:a/b", "ssh://h.example/~/a/b", FixGitRemote},
		{"192.0.2.1:/a.git", "ssh://192.0.2.1/a.git", FixGitRemote},
		{"com.example.app:/callback", "com.example.app:/callback", 0},
		{"com.example.app:oauth/callback", "com.example.app:oauth/callback", 0},
		{"my_app:12@db", "https://my_app:12@db", FixScheme},
		{"npm:a/b@1.0", "npm:a/b@1.0", 0},
		{"app:go?to=a@b.example", "app:go?to=a@b.example", 0},
		{"sip:ann@h.example", "sip:ann@h.example", 0},
		{"postgres:/db", "postgres:///db", FixSlashes},
		{"http://a/?b[]", "http://a/?b%5B%5D", FixEscaped},
		{"\u200Bhttp://a/❤\uFE0F\u202C\x00", "http://a/❤\uFE0F", FixTrimmed},
		{"<http://a/b-\r\n\tc d>", "http://a/b-c%20d", FixTrimmed | FixUnwrapped | FixEscaped},
		{"'http://a/b\nc'", "http://a/b%0Ac", FixUnwrapped | FixEscaped},
		{"git@[::1]:~u/a", "ssh://git@[::1]/~u/a", FixGitRemote},
		{"<a+b@c.example>", "mailto:a%2Bb@c.example", FixUnwrapped | FixMailAddress},
	} {
		u, fixes, err := Guess(c.input)
		try(u, err).gives(t, c.want)
		if fixes != c.fixes {
			t.Errorf("%q: got %q, want %q", c.input, fixes, c.fixes)
		}
	}
}

func TestGuessRefuses(t *testing.T) {
	guess := func(s string) (URL, error) { u, _, err := Guess(s); return u, err }
	for _, s := range []string{"", "hello", "3.14", "/etc/hosts", "../a", "a..b", "redis:6379", "note: call", "@name", "a@b", "a@b c:d", "a,b.c",
		"Error:not found", "isbn:9780306406157", "@a@b.example", "postgres:pw@db", "git+ssh://ann:p/w@h/a", "::1%e/64",
	} {
		if u, err := guess(s); err == nil {
			t.Errorf("%q gives %q", s, u)
		}
	}
	try(guess(`http://a\@b`)).failsAt(t, ErrHost, ComponentHost, 8)
	try(guess("http://[::1%e]:x")).failsAt(t, ErrPort, ComponentPort, 15)
	try(guess("my_app://callback")).failsAt(t, ErrScheme, ComponentScheme, 2)
	try(guess("app:12/ab@db.example")).fails(t, ErrHost)
	try(guess("app:p#w@proxy:8080")).failsAt(t, ErrHost, ComponentUserinfo, 4)
	try(guess("app:p/w@proxy.example")).fails(t, ErrHost)
	try(guess("a.example:65536")).failsAt(t, ErrPortRange, ComponentPort, 10)
	try(guess("http://")).fails(t, ErrMissingHost)
	try(guess(" 1.2.3.4:x")).failsAt(t, ErrPort, ComponentPort, 9)
}

func TestFixesString(t *testing.T) {
	eq(t, Fixes(0).String(), "none")
	eq(t, (FixScheme | FixEscaped).String(), "added a scheme, escaped characters")
}

func TestHintsWork(t *testing.T) {
	for s, hint := range map[string]string{
		"sqlite://file:a.db": "", "http://localhost:*": "", "http://h:x/logo@2x.png": "", `"http://a.example/x`: "", "x://a b/": "",
		"http://2001:db8::1/": ": put an IPv6 address in brackets",
		"http://::1:65535/":   ": put an IPv6 address in brackets",
		"x://app:p/w@db/":     `: escape any "/", "?" or "#" in a password`,
		"x://app:p w@db/":     ": escape it",
		"/é":                  ": escape it, or use ParseIRI",
		"/é b":                ": escape it, or use Repair",
		"1a://b":              `: a scheme is a letter and then letters, digits, "+", "-" or "."`,
	} {
		e := try(Parse(s)).err.(*Error)
		if !strings.HasSuffix(e.Error(), fmt.Sprint("at byte ", e.Offset, hint)) {
			t.Errorf("%q: %v", s, e)
		}
	}
}

func TestNoBlankInAnAuthority(t *testing.T) {
	const text = "https://good.example and mail bob@other.example"
	try(Repair(text)).failsAt(t, ErrCharacter, ComponentUserinfo, 20)
	try(0, new(URL).Scan(" "+text)).failsAt(t, ErrCharacter, ComponentUserinfo, 21)
	try(0, new(URL).Scan("https://${HOST}/a")).failsAt(t, ErrCharacter, ComponentHost, 9)
	var u URL
	try(0, u.Scan("postgres://app:p^w@db/a b")).must(t)
	is(t, u, "postgres://app:p%5Ew@db/a%20b")
}

func TestParseLenient(t *testing.T) {
	for s, want := range map[string]string{
		" a ": "%20a%20", "/50%?p=50% #50%": "/50%25?p=50%%20#50%25", "#a#\n": "#a%23%0A", `//a@b@<c>]/\`: "//a%40b@%3Cc%3E%5D/%5C",
		"x:a b": "x:a%20b", "/é\xff": "/é%FF", "//u%@h%": "//u%25@h%25",
	} {
		try(ParseLenient(s)).gives(t, want)
	}
	try(ParseLenient("/a\n")).failsAt(t, ErrCharacter, ComponentNone, 2)
	try(ParseLenient(" http://a")).failsAt(t, ErrScheme, ComponentScheme, 5)
	try(ParseLenient("x://u:p w@h")).failsAt(t, ErrCharacter, ComponentUserinfo, 7)
	try(ParseLenient("x://${H}")).failsAt(t, ErrCharacter, ComponentHost, 5)
	try(ParseLenient("x://a:1,b:2")).failsAt(t, ErrPort, ComponentPort, 7)
	try(ParseLenient("x://[::1%25a!]")).fails(t, ErrZone)
	try(ext("x://h/a").ParseLenient("\n")).fails(t, ErrCharacter)
}

// FuzzParseLenient compares ParseLenient with url.Parse. Its exceptions are those of the doc comment.
func FuzzParseLenient(f *testing.F) {
	for _, s := range append(seeds, "/1/{bar}", "//a@b@c\"/ ", "*", "///a", "x://a:1,b:2", "//[::1%25a b]", "#\x00#", "x:a b?c d=%;") {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		u, err := ParseLenient(s)
		checkError(t, s, err, append(hostFaults, ErrScheme)...)
		checkValid(t, u)
		if _, strictErr := ParseExtended(s); strictErr == nil {
			is(t, u, s)
		}
		std, stdErr := url.Parse(s)
		switch {
		case stdErr != nil:
			if err == nil && u.String() != s && !strings.Contains(s, "%") && ascii.Valid(u.RawAuthority()) && !strings.HasPrefix(strings.ToLower(u.Host()), "[v") {
				t.Fatalf("%q gives %q, but net/url refuses it", s, u)
			}
		case errors.Is(err, ErrPort) && strings.Count(std.Host, ":") > 1, errors.Is(err, ErrZone):
		case err != nil:
			t.Fatalf("%q: %v", s, err)
		default:
			checkSameAsStd(t, u, std)
		}
	})
}

func checkSameAsStd(t *testing.T, u URL, std *url.URL) {
	t.Helper()
	path := referenceDecode(u.RawPath())
	if !u.IsAbs() && strings.HasPrefix(u.String(), "///") {
		path = "//" + path
	}
	password, _ := u.Password()
	stdPassword, _ := std.User.Password()
	eq(t, []string{u.Scheme(), u.Username(), password, referenceDecode(u.Host()), path, u.Fragment()},
		[]string{std.Scheme, std.User.Username(), stdPassword, std.Host, std.Path + referenceDecode(std.Opaque), std.Fragment})
	eq(t, params(u), referenceParams(std.RawQuery))
}
