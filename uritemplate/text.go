package uritemplate

import (
	"strings"
	"unicode/utf8"

	"github.com/urlkit/urlkit/internal/pct"
)

// charLen returns the length of the first character of the URL text s, escaped or not.
func charLen(s string) int {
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

// matchLiterals returns the index after want, if s has that URL text at i, or else
// the complement of the index where they differ. An escape equals its character, unless that is reserved.
func matchLiterals(s string, i int, want string) int {
	if strings.HasPrefix(s[i:], want) {
		return i + len(want)
	}
	for want != "" {
		if i == len(s) {
			return ^i
		}
		a, aSize := pct.FirstByte(s[i:])
		b, bSize := pct.FirstByte(want)
		if a != b || aSize != bSize && reservedChars.Has(a) {
			return ^i
		}
		i, want = i+aSize, want[bSize:]
	}
	return i
}
