package ascii

import "strings"

// Glob reports whether s matches pattern, in which "*" is any text and all else
// is itself. To path.Match, the "[" of "ids[]" would be special.
func Glob(pattern, s string) bool {
	first, rest, wild := strings.Cut(pattern, "*")
	s, ok := strings.CutPrefix(s, first)
	if !wild {
		return ok && s == ""
	}
	for ok {
		var piece string
		if piece, rest, wild = strings.Cut(rest, "*"); !wild {
			return strings.HasSuffix(s, piece)
		}
		_, s, ok = strings.Cut(s, piece)
	}
	return false
}
