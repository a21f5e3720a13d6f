package redact

import (
	"strings"
	"testing"
)

func TestEverySecretWordCounts(t *testing.T) {
	for _, entry := range secretWords {
		for _, key := range []string{entry.word, strings.ToUpper(entry.word)} {
			if s := "https://example.com/?" + key + "="; Text(s+"a", Span{}) != s+mask {
				t.Errorf("%s gives %s", s+"a", Text(s+"a", Span{}))
			}
		}
	}
}

// FuzzShortcuts compares each shortcut with the plain way, and checks that the
// text settles before all of it has to be masked.
func FuzzShortcuts(f *testing.F) {
	for _, s := range []string{
		"x://u:p@h.example:1/a?b=c", `{"a":"x://u@h"}`, "?a_long_key_of_a_token=b&%70w=c", "a=b;My Password = 'c'", "u:p q@tcp(h)/a",
		"x://u:a/b@c d@e/f", `"a=\"x://u:p\u0040h\""`, "?a=x%3A%2F%2Fu%3Ap%40h", "jdbc:oracle:thin:u/\"p\"@h", "x://h:1;pwd={a}}};b=c@d",
	} {
		f.Add(s, uint8(0))
		f.Add(s, uint8(60))
	}
	f.Fuzz(func(t *testing.T, s string, pad uint8) {
		s = strings.Repeat(" ", int(pad%70)) + s
		z := scanner{s: s}
		z.scan()
		if want := z.settle(); Text(s, Span{}) != want || pad%70 > 0 && want == mask {
			t.Fatalf("%q gives %q, and %q with no shortcut", s, Text(s, Span{}), want)
		}
		for i := range len(s) {
			if s[i] == '=' && sieve.rulesOut(s, i) && isSecretKey(s, i) {
				t.Fatalf("%q: the key before byte %d is ruled out", s, i)
			}
		}
		for i := 0; i < len(s); i += 1 + len(s)/512 { // each call reads all of s
			MayBeSecret(s, i)
		}
		MaskIndex(s)
	})
}

// The last resort for text that does not settle widens each mark to its string, and no further.
func TestMarkMarkedStrings(t *testing.T) {
	z := scanner{s: `{"a":"see x://u:FAKE@h","b":"kept","c":"?token=FAKE&d=\"e\""}`}
	z.scan()
	z.markMarkedStrings()
	if got, want := z.marks.apply(z.s), `{"a":"`+mask+`","b":"kept","c":"`+mask+`"}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
