package uritemplate

import (
	"strings"
	"unicode/utf8"

	"github.com/urlkit/urlkit/internal/pct"
)

// cut returns as much of s as v's prefix allows (2.4.1). In URL text, the
// escapes of a character count as that character.
func (v *varspec) cut(s string, urlText bool) string {
	if v.prefix == 0 {
		return s
	}
	end := 0
	for n := v.prefix; n > 0 && end < len(s); n-- {
		_, size := utf8.DecodeRuneInString(s[end:])
		if urlText {
			size = charLen(s[end:])
		}
		end += size
	}
	return s[:end]
}

// charLen returns the length of the first character of the URL text s, escaped or not.
func charLen(s string) int {
	if s[0] != '%' && s[0] < utf8.RuneSelf {
		return 1
	}
	var octets [utf8.UTFMax]byte
	var ends [utf8.UTFMax]int
	n := 0
	for end := 0; end < len(s) && !utf8.FullRune(octets[:n]); n++ {
		c, size := pct.FirstByte(s[end:])
		end += size
		octets[n], ends[n] = c, end
	}
	_, size := utf8.DecodeRune(octets[:n])
	return ends[size-1]
}

var reservedChars = pct.NewClass(pct.GenDelims + pct.SubDelims)

// matchLiterals reports whether s has the URL text want at i, and returns how far
// they agree. An escape equals its character, unless that is reserved.
func matchLiterals(s string, i int, want string) (end int, ok bool) {
	if strings.HasPrefix(s[i:], want) {
		return i + len(want), true
	}
	for want != "" && i < len(s) {
		a, aSize := pct.FirstByte(s[i:])
		b, bSize := pct.FirstByte(want)
		if a != b || aSize != bSize && reservedChars.Has(a) {
			break
		}
		i, want = i+aSize, want[bSize:]
	}
	return i, want == ""
}
