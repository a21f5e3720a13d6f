package decode

import (
	"encoding/json"
	"html"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestAppend(t *testing.T) {
	for layer, cases := range map[Layer]map[string]string{
		Backslash: {
			`a\/\"\\n\b\f\n\r\t`: "a/\"\\n\b\f\n\r\t", `\u0026\u00E9\ud83d\ude00\ud83d!`: "&é😀\uFFFD!", `\?a\=b\!\~`: "?a=b!~",
			`C:\Users\u12 \u12g4\ \é\`: `C:\Users\u12 \u12g4\ \é\`, "%41&amp;\x1b[m": "%41&amp;\x1b[m",
		},
		HTML: {
			"&amp;amp;&quot;&apos;&lt;&gt;": `&amp;"'<>`, "&#39;&#x2F;&#X2f;&#233;&#x0010FFFF;": "'//é\U0010FFFF", "&#xD800;&#1114112;&#999999999;": "\uFFFD\uFFFD\uFFFD",
			"&copy;&amp&#;&#x;&#1a;&#-1;&#39&": "&copy;&amp&#;&#x;&#1a;&#-1;&#39&",
		},
		Percent: {"%41%c3%A9%2541%": "Aé%41%", `%4g\/`: `%4g\/`},
		Colour: {
			"\x1b[1;32ma\x1b[m\x1b[?25l\x1b(B": "a", `\x1B[0m\033[K\u001b[38:5:1m\e[1m`: "",
			`\e[1a\\e[1m` + "\x1b[1\x1bm\x1b[": `\e[1a\\e[1m` + "\x1b[1\x1bm\x1b[",
		},
		Source:           {`\a\v\x3c\074\U0001F600`: "\a\v<<😀", `\n\x3\08\Users\`: `\n\x3\08\Users\`},
		Backslash | HTML: {`\u0026amp;&amp;\/`: "&amp;&/"},
	} {
		for s, want := range cases {
			if got := string(layer.Append([]byte("x"), s)); got != "x"+want {
				t.Errorf("layer %d: %q gives %q, want %q", layer, s, got[1:], want)
			}
		}
	}
}

// FuzzDecode compares with the standard library's encoders, and checks that the runs tile both texts.
func FuzzDecode(f *testing.F) {
	f.Add("a<\"é\\\n😀'&amp;%41\\u0026\x1b[1m&#39;")
	f.Fuzz(func(t *testing.T, s string) {
		quoted, _ := json.Marshal(s)
		if got := string(Backslash.Append(nil, string(quoted[1:len(quoted)-1]))); got != s && utf8.ValidString(s) {
			t.Fatalf("%s gives %q", quoted, got)
		}
		if got := string(HTML.Append(nil, html.EscapeString(s))); got != s {
			t.Fatalf("%q comes back as %q", s, got)
		}
		for _, layer := range []Layer{Backslash | HTML, Percent, Colour} {
			rest, done := string(layer.Append(nil, s)), 0
			for run := range layer.Runs(s) {
				if run.Start != done || run.Len > run.End-run.Start || !run.Escaped && !strings.HasPrefix(rest, s[run.Start:run.End]) {
					t.Fatalf("%q: bad run %v", s, run)
				}
				rest, done = rest[run.Len:], run.End
			}
			if rest != "" || done != len(s) {
				t.Fatalf("%q: the runs end at %d", s, done)
			}
		}
	})
}
