package content

import (
	"strings"

	"github.com/urlkit/urlkit/internal/ascii"
	"github.com/urlkit/urlkit/internal/fault"
	"github.com/urlkit/urlkit/internal/pct"
)

const visualSeparators = "-.()"

// checkTel checks the number in the path of a tel URL (RFC 3966, 3). It also
// takes a local number without letters that lacks its context, as dialers do.
//
//	global-number-digits = "+" *phonedigit DIGIT *phonedigit
//	local-number-digits  = *phonedigit-hex ( HEXDIG / "*" / "#" ) *phonedigit-hex
func checkTel(path string) *fault.Fault {
	number, params, _ := strings.Cut(path, ";")
	number, global := strings.CutPrefix(pct.Decode(number), "+")
	digits := ascii.Digit + "*#"
	if global {
		digits = ascii.Digit
	} else if strings.Contains(";"+ascii.Lower(params), ";phone-context=") {
		digits = ascii.Hex + "*#"
	}
	if !strings.ContainsAny(number, digits) || strings.Trim(number, digits+visualSeparators) != "" {
		return fault.New(fault.Path, 0, fault.ErrMalformed).Because(`a telephone number is digits and "-.()", with "+" before a country code`)
	}
	return nil
}

// dropSeparators removes the visual separators from the numbers in the path of
// a valid tel URL, in place (RFC 3966, 4), and returns its new length.
func dropSeparators(path []byte) (n int) {
	if checkTel(ascii.AsString(path)) != nil {
		return len(path)
	}
	inNumber := true
	for i, c := range path {
		if c == ';' {
			param := ascii.AsString(path[i+1:])
			_, isExtension := ascii.CutPrefixFold(param, "ext=")
			_, isContext := ascii.CutPrefixFold(param, "phone-context=+")
			inNumber = isExtension || isContext
		}
		isName := c == '-' && ascii.HasSuffixFold(ascii.AsString(path[:n]), ";phone")
		if !inNumber || isName || strings.IndexByte(visualSeparators, c) < 0 {
			path[n] = c
			n++
		}
	}
	return n
}
