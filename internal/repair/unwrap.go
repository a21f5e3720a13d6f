package repair

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/urlkit/urlkit/internal/ascii"
	"github.com/urlkit/urlkit/internal/pct"
)

// Trim returns s without white space and byte-order marks at its ends, and where that starts in s.
func Trim(s string) (text string, start int) {
	return trim(s, func(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' })
}

func trim(s string, blank func(rune) bool) (text string, start int) {
	if s == "" || ascii.IsGraphic(s[0]) && ascii.IsGraphic(s[len(s)-1]) {
		return s, 0
	}
	text = strings.TrimLeftFunc(s, blank)
	return strings.TrimRightFunc(text, blank), len(s) - len(text)
}

var wrappers = [...][2]string{{"<", ">"}, {`"`, `"`}, {"'", "'"}, {"`", "`"}, {"“", "”"}, {"‘", "’"}}

// isUnseen reports whether r can stand at the end of pasted text without showing.
// A variation selector is a part of the character before it.
func isUnseen(r rune) bool {
	return r == ' ' || unicode.IsControl(r) || r >= utf8.RuneSelf && pct.IsInvisible(r) && !unicode.Is(unicode.Variation_Selector, r)
}

// Unwrap removes what stands around an address (RFC 3986, appendix C): blanks,
// quotes, "<...>" and "<URL:...>". It tells where the rest starts in s.
func Unwrap(s string, blank func(rune) bool) (text string, start int, fixes Fixes) {
	for {
		text, n := trim(s, blank)
		if len(text) < len(s) {
			fixes |= Trimmed
		}
		inner, m := unquote(text)
		if start += n + m; m == 0 {
			return text, start, fixes
		}
		s, fixes = inner, fixes|Unwrapped
	}
}

// unquote returns s without one pair of wrappers, and where that starts in s.
func unquote(s string) (inner string, start int) {
	if s == "" || ascii.IsAlpha(s[0]) {
		return s, 0
	}
	for _, pair := range &wrappers {
		if rest, ok := strings.CutPrefix(s, pair[0]); ok && strings.HasSuffix(rest, pair[1]) {
			rest, _ = ascii.CutPrefixFold(rest, "URL:")
			return strings.TrimSuffix(rest, pair[1]), len(s) - len(rest)
		}
	}
	return s, 0
}

// joinLines removes each line break with the white space around it.
func joinLines(s string) string {
	b := make([]byte, 0, len(s))
	for line := range strings.FieldsFuncSeq(s, func(r rune) bool { return r == '\r' || r == '\n' }) {
		b = append(b, strings.TrimSpace(line)...)
	}
	return ascii.AsString(b)
}
