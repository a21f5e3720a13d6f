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
	isGraphic := func(c byte) bool { return '!' <= c && c <= '~' }
	if s == "" || isGraphic(s[0]) && isGraphic(s[len(s)-1]) {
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

// unwrap removes what stands around the address (RFC 3986, appendix C), and
// tells where the rest starts in s.
func (g *guesser) unwrap(s string) (text string, start int) {
	inAngles := false
	for {
		text, n := trim(s, isUnseen)
		g.note(Trimmed, len(text) < len(s))
		s, start = text, start+n
		for i := 0; i < len(wrappers) && len(s) == len(text) && s != "" && !ascii.IsAlpha(s[0]); i++ {
			if inner, ok := strings.CutPrefix(text, wrappers[i][0]); ok && strings.HasSuffix(inner, wrappers[i][1]) {
				rest, _ := ascii.CutPrefixFold(inner, "URL:")
				s, start = strings.TrimSuffix(rest, wrappers[i][1]), start+len(text)-len(rest)
				g.fixes, inAngles = g.fixes|Unwrapped, inAngles || text[0] == '<'
			}
		}
		if len(s) < len(text) {
			continue
		}
		if inAngles && strings.ContainsAny(s, "\r\n") {
			g.fixes |= Trimmed
			s = joinLines(s)
		}
		return s, start
	}
}

// joinLines removes each line break with the white space around it.
func joinLines(s string) string {
	b := make([]byte, 0, len(s))
	for line := range strings.FieldsFuncSeq(s, func(r rune) bool { return r == '\r' || r == '\n' }) {
		b = append(b, strings.TrimSpace(line)...)
	}
	return ascii.AsString(b)
}
