package urlkit_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/urlkit/urlkit"
)

func TestOrdinaryAddresses(t *testing.T) {
	for _, c := range []struct {
		input, parts string
		port         uint16
		normal       string
	}{
		{"HTTP://Example.com:80/a?b#c", "http||example.com|80|/a|b|c", 80, "http://example.com/a?b#c"},
		{"https://example.com", "https||example.com||||", 443, "https://example.com/"},
		{"ftp://anonymous@example.com:21/a;type=i", "ftp|anonymous|example.com|21|/a;type=i||", 21, "ftp://anonymous@example.com/a;type=i"},
		{"telnet://example.com:23", "telnet||example.com|23|||", 23, "telnet://example.com/"},
		{"nntp://example.com/comp.lang/12", "nntp||example.com||/comp.lang/12||", 119, "nntp://example.com/comp.lang/12"},
		{"NEWS:comp.lang.misc", "news||||comp.lang.misc||", 119, "news:comp.lang.misc"},
		{"gopher://example.com:70/1a%09b", "gopher||example.com|70|/1a\tb||", 70, "gopher://example.com/1a%09b"},
		{"wais://example.com:210/db?word", "wais||example.com|210|/db|word|", 210, "wais://example.com/db?word"},
		{"ldap:///o=A%20B?cn?sub", "ldap||||/o=A B|cn?sub|", 389, "ldap:///o=A%20B?cn?sub"},
		{"mailto:A@Example.com?subject=b", "mailto||||A@Example.com|subject=b|", 0, "mailto:A@example.com?subject=b"},
		{"file:///a/../b", "file||||/a/../b||", 0, "file:///b"},
		{"data:,a/../%2c", "data||||,a/../,||", 0, "data:,a/../%2C"},
		{"urn:ISBN:0451450523", "urn||||ISBN:0451450523||", 0, "urn:isbn:0451450523"},
		{"jid:user@example.com/home", "jid||||user@example.com/home||", 0, "jid:user@example.com/home"},
		{"jdbc:postgresql://H:5432/db?ssl", "jdbc||||postgresql://H:5432/db|ssl|", 0, "jdbc:postgresql://H:5432/db?ssl"},
	} {
		u := try(Parse(c.input)).must(t)
		eq(t, strings.Join([]string{u.Scheme(), u.Username(), u.Hostname(), u.Port(), u.Path(), u.RawQuery(), u.Fragment()}, "|"), c.parts)
		info, known := LookupScheme(u.Scheme())
		eq(t, known, true)
		eq(t, info.DefaultPort, c.port)
		is(t, u.Normalize(), c.normal)
		eq(t, u.CheckScheme(), nil)
	}
}

func TestLookupScheme(t *testing.T) {
	info, _ := LookupScheme("HTTPS")
	eq(t, info, SchemeInfo{"https", 443, true, true})
	for _, want := range []SchemeInfo{
		{"socks4", 1080, true, true}, {"socks5h", 1080, true, true}, {"ftps", 990, true, true}, {"smtp", 25, true, true},
		{"smtps", 465, true, true}, {"sip", 5060, false, false}, {"sips", 5061, false, false}, {"git+ssh", 22, true, true},
		{"s3", 0, true, false}, {"gs", 0, true, false}, {"smb", 445, false, true}, {"sqlserver", 1433, false, true},
		{"sqlite", 0, false, false}, {"unix", 0, false, false}, {"ipfs", 0, true, false}, {"pkg", 0, false, false},
		{"acct", 0, false, false}, {"rtsps", 322, true, true}, {"irc", 6667, false, true},
	} {
		info, _ := LookupScheme(strings.ToUpper(want.Name))
		eq(t, info, want)
	}
	for _, name := range []string{"", "1", "htt", "httpx", "mongodb\x0bsrv", "soc\u212As5"} {
		info, ok := LookupScheme(name)
		eq(t, ok || info != SchemeInfo{}, false)
	}
}

func TestCheckScheme(t *testing.T) {
	for s, cause := range map[string]error{
		"//a": ErrMissingScheme, "https:a": ErrMissingHost, "x://a:65536": ErrPortRange, "urn:a": ErrMalformed, "data:a": ErrMalformed,
		"mailto:a": ErrMalformed, "file:a": ErrRelativePath, "file://u@h/a": ErrMalformed, "file://h:1/a": ErrMalformed,
		"postgres:foo": ErrMissingHost, "postgres:/db": ErrMissingHost, "s3:///key": ErrMissingHost,
		"mongodb+srv://a:1": ErrMalformed, "mongodb+srv://a,b": ErrMalformed,
		"tel:": ErrMalformed, "tel:+": ErrMalformed, "tel:+1a;phone-context=b": ErrMalformed, "tel:1%202": ErrMalformed, "tel://1": ErrMalformed,
		"acct:a": ErrMalformed, "acct:a@b@c": ErrMalformed, "pkg:npm/": ErrMalformed, "sip:a@": ErrMalformed, "sip://a": ErrMalformed, "sips:a:65536": ErrMalformed,
	} {
		try(0, ext(s).CheckScheme()).fails(t, cause)
	}
	for _, s := range []string{
		"tel:+1-201-555-0123", "tel:7042;phone-context=example.com", "tel:863-1234;phone-context=+1-914-555", // RFC 3966, 6
		"tel:911", "tel:*21%23", "tel:ab;Phone-Context=c", "acct:a%40b@c", "pkg:npm/a@1", "pkg://npm/a", "sip:a;b@c:65535;d", "sip:c",
		"postgres://", "unix:a.sock", "sqlite::memory:", "x://a:65535", "file:C:/a",
	} {
		if err := ext(s).CheckScheme(); err != nil {
			t.Errorf("%q: %v", s, err)
		}
	}
}

func TestParseEndpoint(t *testing.T) {
	try(ParseEndpoint("Redis://[fe80::1%25e]", "rediss", "redis")).gives(t, "Redis://[fe80::1%25e]")
	for _, s := range []string{"", "localhost:5432", "redis:6379", "db.example", "127.0.0.1:1", "[::1]:1", "u:p@h/db", "//h", "/a://b"} {
		try(ParseEndpoint(s)).failsAt(t, ErrMissingScheme, ComponentScheme, 0)
	}
	for s, cause := range map[string]error{
		"x:///db": ErrMissingHost, "http:a": ErrMissingHost, "x://a:70000": ErrPortRange, "x://a b": ErrCharacter,
	} {
		try(ParseEndpoint(s)).fails(t, cause)
	}
	eq(t, try(ParseEndpoint("ftp://a", "http", "https")).err.Error(), "urlkit: wrong scheme at byte 0: start with http:// or https://")
}

func TestStartWithHintWorks(t *testing.T) {
	for s, works := range map[string]bool{
		"localhost:8080": true, "jdbc:https://h/a": true, "/run/a.sock": false, ":8080": false, "host=h user=u": false, "jdbc:h2:mem:a": false,
	} {
		if _, err := ParseEndpoint(s, "https"); strings.Contains(err.Error(), "start with") != works {
			t.Errorf("%s: got %v", s, err)
		}
	}
}

func TestParseEndpointHints(t *testing.T) {
	for _, c := range []struct {
		input  string
		cause  error
		offset int
		hint   string
	}{
		{"postgres://u:p,q@a,b/db", ErrHost, 18, "ParseHostList"},
		{"postgres://a:1,b:2/db", ErrHost, 14, "ParseHostList"},
		{"sqlserver://a:1;database=b", ErrHost, 15, "properties"},
		{"mysql://u:p@tcp(a:3306)/b", ErrHost, 15, "tcp("},
		{"postgres://host=a", ErrHost, 15, "key=value"},
		{"redis://a:00", ErrPortRange, 10, "port 0"},
		{"postgres://app:12?ab@db.example/app", ErrHost, 11, "in doubt"},
		{"postgres://app:p/w@db.example/app", ErrHost, 11, "in doubt"},
		{"postgres://h:5432?user=me@corp", ErrHost, 11, "in doubt"},
		{"postgresql://h/db?password=a#b", ErrMalformed, 28, "%23"},
		{"JDBC:postgresql://a/b", ErrWrongScheme, 0, "Java"},
		{"nats://a:1,nats://b:2", ErrHost, 10, "list of URLs"},
		{"sqlserver://(local)", ErrHost, 12, "without parentheses"},
		{"mongodb+srv://a.example:27017", ErrMalformed, 24, "DNS"},
		{"mongodb+srv://a,b", ErrMalformed, 14, "DNS"},
		{"postgres:/db", ErrMissingHost, 9, `"//"`},
		{"sqlite:", ErrMissingHost, 7, ""},
		{"https:///a", ErrMissingHost, 8, ""},
	} {
		_, err := ParseEndpoint(c.input)
		if e, ok := err.(*Error); !ok || e.Err != c.cause || e.Offset != c.offset || !strings.Contains(e.Error(), c.hint) {
			t.Errorf("%q: got %v", c.input, err)
		}
	}
	for _, s := range []string{
		"unix:///run/a.sock", "unix:/run/a.sock", "postgres://", "postgres://u:p;(,=@:5433/db", "postgres://u:p@db/app?user=a@b&ids[]=1",
		"postgres://%2Frun%2Fa%3Bb/db", "https://registry.example:8443/@scope/a", "mongodb+srv://u:p@a.example/db", "x://a:10", "https://a?b=c@d#e",
	} {
		try(ParseEndpoint(s)).gives(t, s)
	}
}

func TestPathStyleString(t *testing.T) {
	eq(t, fmt.Sprint(POSIX, Windows, PathStyle(2)), "POSIX Windows PathStyle(2)")
}

func TestHostList(t *testing.T) {
	const text = "db://u:p,q@a:1,[::1],%2Frun/x,y?z#f"
	var list HostList
	eq(t, list.UnmarshalText([]byte(text)), nil)
	eq(t, list, HostList{ext("db://u:p,q@a:1/x,y?z#f"), ext("db://u:p,q@[::1]/x,y?z#f"), ext("db://u:p,q@%2Frun/x,y?z#f")})
	eq(t, string(try(list.MarshalText()).must(t)), text)
	try(ParseHostList("postgres://,a/x?p=5%")).gives(t, "postgres://,a/x?p=5%")
	try(ParseHostList("db:///x")).gives(t, "db:///x")

	eq(t, list.UnmarshalText(nil), nil)
	eq(t, string(try(list.MarshalText()).must(t)), "")

	mixed := HostList{ext("db://a/x"), ext("db://b/y")}
	eq(t, mixed.String(), "db://a/x db://b/y")
	try(mixed.MarshalText()).fails(t, ErrUnrepresentable)
	try(HostList{ext("db://a,b")}.MarshalText()).fails(t, ErrUnrepresentable)
}

func TestHostListErrors(t *testing.T) {
	try(ParseHostList("a:1,b:2")).fails(t, ErrMissingScheme)
	try(ParseHostList("http://a:1,http://b:2")).failsAt(t, ErrMalformed, ComponentHost, 11)
	try(ParseHostList("db://a,,b")).failsAt(t, ErrMissingHost, ComponentHost, 7)
	try(ParseHostList("http://a,")).failsAt(t, ErrMissingHost, ComponentHost, 9)
	try(ParseHostList("db://a,b:0")).failsAt(t, ErrPortRange, ComponentPort, 9)
	try(ParseHostList("db://a,b:65536")).failsAt(t, ErrPortRange, ComponentPort, 9)
	try(ParseHostList("db://a,b;c")).failsAt(t, ErrHost, ComponentHost, 8)
	try(ParseHostList("db://app:1,2/pw@a,b/c")).failsAt(t, ErrHost, ComponentHost, 5)
	try(ParseHostList("mongodb+srv://a,b")).failsAt(t, ErrMalformed, ComponentHost, 14)
	try(ParseHostList("postgres://a,b?user=me@corp")).fails(t, ErrHost)
	try(ParseHostList("jdbc:db://a,b")).fails(t, ErrWrongScheme)
	try(ParseHostList("db://a,b:x")).failsAt(t, ErrPort, ComponentPort, 9)
	try(ParseHostList("db://a,b/ ")).failsAt(t, ErrCharacter, ComponentPath, 9)
	try(ParseHostList("db://"+strings.Repeat("a,", 1024)+"a")).fails(t, ErrTooLong)
	try(ParseHostList("db://"+strings.Repeat("a,", 999)+"a/"+strings.Repeat("x", MaxLength/1000))).fails(t, ErrTooLong)
}

// Most of these URLs are the examples of RFC 8089, appendices B and E.
func TestFilePath(t *testing.T) {
	for s, want := range map[string]struct{ posix, windows string }{
		"file:///path/to/file":                    {"/path/to/file", ""},
		"file:/path/to/file":                      {"/path/to/file", ""},
		"file://host.example.com/path/to/file":    {"", `\\host.example.com\path\to\file`},
		"file:c:/path/to/file":                    {"", `c:\path\to\file`},
		"file:///c:/path/to/file":                 {"/c:/path/to/file", `c:\path\to\file`},
		"file:///c%7C/path/to/file":               {"/c|/path/to/file", `c:\path\to\file`},
		"file:////host.example.com/path/to/file":  {"//host.example.com/path/to/file", `\\host.example.com\path\to\file`},
		"file://///host.example.com/path/to/file": {"///host.example.com/path/to/file", `\\host.example.com\path\to\file`},
		"FILE://LocalHost/C:#line":                {"/C:", `C:\`},
		"file://C:/a":                             {"", `C:\a`},
		"file:///c:/a%5Cb":                        {`/c:/a\b`, ""},
		"file:////./pipe/a":                       {"//./pipe/a", ""},
		"file://u@h/a/b":                          {},
		"file:///c:/a%2fb":                        {},
		"file:///c:/a%00":                         {},
		"file:///c:/a?b":                          {},
		"file://%3F/c:/a":                         {},
		"file://h%5Cs/a":                          {},
		"file://h":                                {},
		"file:a":                                  {},
		"http://h/a":                              {},
	} {
		for style, want := range map[PathStyle]string{POSIX: want.posix, Windows: want.windows} {
			if got, err := style.FilePath(ext(s)); got != want || (err != nil) != (want == "") {
				t.Errorf("%q in style %d: got %q, error %v; want %q", s, style, got, err, want)
			}
		}
	}
}

func TestFromFilePath(t *testing.T) {
	try(POSIX.FromFilePath(`/a\b`)).gives(t, "file:///a%5Cb")
	try(Windows.FromFilePath(`\\h\s`)).gives(t, "file://h/s")
	try(POSIX.FromFilePath("/a\x00")).failsAt(t, ErrCharacter, ComponentPath, 2)
}

func TestSystemFilePath(t *testing.T) {
	path := try(filepath.Abs("a b#c")).must(t)
	try(try(FromFilePath(path)).must(t).FilePath()).gives(t, path)
}
