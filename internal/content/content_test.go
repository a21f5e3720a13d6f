package content

import (
	"encoding/base64"
	"net/url"
	"strings"
	"testing"

	"github.com/urlkit/urlkit/internal/fault"
	"github.com/urlkit/urlkit/internal/split"
)

func checkCause(t *testing.T, input any, f *fault.Fault, want error) {
	t.Helper()
	var got error
	if f != nil {
		got = f.Cause
	}
	if got != want {
		t.Errorf("%q: got %v, want %v", input, got, want)
	}
}

func TestBase64AcrossPieces(t *testing.T) {
	for n := 1500; n < 1560; n++ {
		body := strings.Repeat("\xfb", n)
		text := base64.StdEncoding.EncodeToString([]byte(body))
		for _, text := range []string{text, url.QueryEscape(text), text + strings.Repeat("%0A", 2000), "%20" + strings.TrimRight(text, "=")} {
			if d, f := ParseData(";base64," + text); f != nil || string(d.Body) != body {
				t.Errorf("%d bytes: got %d, %v", n, len(d.Body), f)
			}
		}
		_, f := ParseData("a/b;c=?;base64," + text + "%%")
		checkCause(t, text, f, fault.ErrMalformed)
		if strings.HasSuffix(text, "=") {
			_, f = ParseData(";base64," + text + "QUJD")
			checkCause(t, text, f, fault.ErrMalformed)
		}
	}
}

func TestDataText(t *testing.T) {
	for want, d := range map[string]Data{
		"data:,": {},
		"data:a/b;x=%22%22;y=%221;%202%22,c%20d%23%3F": {"a/b", map[string]string{"y": "1; 2", "x": ""}, []byte("c d#?")},
		"data:a/b;base64,AAAAAAAAAAAA":                 {"a/b", nil, make([]byte, 9)},
	} {
		if got, f := d.Text(); got != want || f != nil {
			t.Errorf("got %q, %v; want %q", got, f, want)
		}
	}
	for _, d := range []Data{
		{MediaType: "a"}, {MediaType: "a/b;base64"}, {MediaType: "a/b,c"}, {MediaType: "a/b#"},
		{Params: map[string]string{"a": "b,c"}}, {Params: map[string]string{"a": "%20"}}, {Params: map[string]string{"a": "1", "A": "1"}},
	} {
		_, f := d.Text()
		checkCause(t, d, f, fault.ErrUnrepresentable)
	}
}

func TestMailFaults(t *testing.T) {
	for _, s := range []string{
		"a", "@b", "a@", "%22a@b", "a@b;c@d", "a@b%20c@d", "a@b%0D%0ABcc:c@d", "?subject=a%0ABcc:c@d", "?x=%0D", "?a%0Ab=c", "?a:b=c", "?subject", "?body=a&body=b",
		"?cc=a@b?x", "?subject=a?b?BODY=c", "?x=1?to=a@b",
	} {
		path, query, _ := strings.Cut(s, "?")
		_, f := ParseMail(path, query)
		checkCause(t, s, f, fault.ErrMalformed)
		checkCause(t, s, CheckMail(path, query), fault.ErrMalformed)
	}
	checkCause(t, "a@b?cc=c@d", CheckMail("a@b", "cc=c@d"), nil)
	for _, m := range []Mail{
		{To: []string{"a@b,c@d"}}, {To: []string{"a@b\n"}}, {Cc: []string{"a b"}}, {Subject: "a\r\nBcc: c@d"},
		{Header: map[string][]string{"BCC": {"a@b"}}}, {Header: map[string][]string{"x": {"\n"}}},
	} {
		_, _, f := m.Text()
		checkCause(t, m, f, fault.ErrMalformed)
	}
}

func TestCheck(t *testing.T) {
	for want, texts := range map[error][]string{
		nil:                {"tel:+1-(2).3", "tel:*12%23", "tel:1a;phone-context=b", "acct:a@b", "pkg:npm/a", "sip:a@b:5060;c=d", "sips:b"},
		fault.ErrMalformed: {"tel:+", "tel:+1*", "tel:1a", "acct:a", "acct:@b", "acct:a@b@c", "pkg:npm/", "pkg:/a", "sip:a@", "sip:b:65536"},
	} {
		for _, s := range texts {
			checkCause(t, s, Check(split.Scheme(s)), want)
		}
	}
}

func TestNormalize(t *testing.T) {
	for s, want := range map[string]string{
		"mailto:A@B.C,D@E": "mailto:A@b.c,D@e", "urn:AB:Cd": "urn:ab:Cd", "tel:+1-(2);ext=3.4;x=5-6": "tel:+12;ext=34;x=5-6",
		"tel:1;phone-context=+2-3": "tel:1;phone-context=+23", "tel:a-b": "tel:a-b", "sip:A@B": "sip:A@B",
	} {
		name, _ := split.Scheme(s)
		if got := string(Normalize([]byte(s), len(name)+len(":"), name)); got != want || got != s && !HasNormalRules(name) {
			t.Errorf("%q: got %q, want %q", s, got, want)
		}
	}
}

func TestFileURL(t *testing.T) {
	if got, _, f := FileURL("/é\\\xff/../", false); got != "file:///%C3%A9%5C%FF/../" {
		t.Errorf("got %q, %v", got, f)
	}
	_, _, f := FileURL("a", false)
	checkCause(t, "a", f, fault.ErrRelativePath)
	for path, want := range map[string]string{
		`c:/a\b`: "file:///c:/a/b", `\\?\C:\a`: "file:///C:/a", `\\?\C:\com0\com10\.null`: "file:///C:/com0/com10/.null", `\\?\UNC\h\s`: "file://h/s",
		`\\wsl$\s`: "file://wsl$/s", `\\h@SSL\s`: "file://h%40SSL/s", `\\localhost\c$`: "file:////localhost/c$",
	} {
		if got, offset, f := FileURL(path, true); got != want || offset != len("file://")+strings.IndexByte(want[len("file://"):], '/') {
			t.Errorf("%s: got %q with its path at %d, %v", path, got, offset, f)
		}
	}
	for cause, paths := range map[error][]string{
		fault.ErrRelativePath:    {"a", `\a`, "C:a", "C:", `C|\a`},
		fault.ErrMalformed:       {`\\h\`},
		fault.ErrHost:            {`\\\a`},
		fault.ErrUnrepresentable: {`\\.\pipe\a`, `\\?\Volume{1}\a`, `\\?\C:\a\..`, `\\?\C:\a \b`, `\\?\C:\a/b`, `\\?\C:\Nul .txt`, `\\?\UNC\h\s\COM¹`},
	} {
		for _, path := range paths {
			_, _, f := FileURL(path, true)
			checkCause(t, path, f, cause)
		}
	}
}
