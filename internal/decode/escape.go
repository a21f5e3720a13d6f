package decode

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/urlkit/urlkit/internal/ascii"
	"github.com/urlkit/urlkit/internal/pct"
)

func percent(s string) (r rune, n int) {
	if !pct.IsEscape(s) {
		return 0, 0
	}
	return rune(ascii.Unhex(s[1], s[2])), len("%41")
}

func backslash(s string) (r rune, n int) {
	if r, ok := codeUnit(s); ok {
		if low, _ := codeUnit(s[len(`\u0041`):]); utf16.DecodeRune(r, low) != utf8.RuneError {
			return utf16.DecodeRune(r, low), len(`\ud83d\ude00`)
		}
		return validRune(r), len(`\u0041`)
	}
	if len(s) < 2 {
		return 0, 0
	}
	if i := strings.IndexByte("bfnrt", s[1]); i >= 0 {
		return rune("\b\f\n\r\t"[i]), len(`\n`)
	}
	if c := s[1]; ascii.IsGraphic(c) && !ascii.IsAlnum(c) {
		return rune(c), len(`\?`)
	}
	return 0, 0
}

func startsSource(s string) bool {
	return len(s) > 1 && s[0] == '\\' && strings.IndexByte("avxU0123", s[1]) >= 0
}

func source(s string) (r rune, n int) {
	r, _, rest, err := strconv.UnquoteChar(s, 0)
	if err != nil {
		return 0, 0
	}
	return r, len(s) - len(rest)
}

// codeUnit reads the "\u0041" that s starts with.
func codeUnit(s string) (rune, bool) {
	if len(s) < len(`\u0041`) || s[:2] != `\u` || strings.Trim(s[2:6], ascii.Hex) != "" {
		return 0, false
	}
	return rune(ascii.Unhex(s[2], s[3]))<<8 | rune(ascii.Unhex(s[4], s[5])), true
}

func validRune(r rune) rune {
	if !utf8.ValidRune(r) {
		return utf8.RuneError
	}
	return r
}

// entities are those that programs write. HTML's others, such as "&copy", are likelier the keys of a query.
var entities = [...]struct {
	text string
	char rune
}{{"&amp;", '&'}, {"&quot;", '"'}, {"&apos;", '\''}, {"&lt;", '<'}, {"&gt;", '>'}}

func reference(s string) (r rune, n int) {
	for _, e := range &entities {
		if strings.HasPrefix(s, e.text) {
			return e.char, len(e.text)
		}
	}
	number, closed, base, digits := "", false, 10, ascii.Digit
	if strings.HasPrefix(s, "&#") {
		number, _, closed = strings.Cut(s[len("&#"):min(len(s), len("&#x0010FFFF;"))], ";")
	}
	n = len("&#;") + len(number)
	if hex, ok := ascii.CutPrefixFold(number, "x"); ok {
		number, base, digits = hex, 16, ascii.Hex
	}
	if !closed || number == "" || strings.Trim(number, digits) != "" {
		return 0, 0
	}
	value, _ := strconv.ParseInt(number, base, 64) // it is short, and all digits
	return validRune(rune(min(value, utf8.MaxRune+1))), n
}

const esc = '\x1b'

// escSpellings are the ESC character, and the ways in which logs and source code write it.
var escSpellings = [...]string{string(esc), `\x1b`, `\033`, `\u001b`, `\e`}

// MaxColour is the length of the longest colour code.
const MaxColour = 64

// colourLen returns the length of the control sequence that s starts with, such
// as "ESC[1;32m" or the "ESC(B" of tput's reset, or 0.
func colourLen(s string) int {
	s = s[:min(len(s), MaxColour)]
	for _, spelling := range &escSpellings {
		rest, ok := ascii.CutPrefixFold(s, spelling)
		if ok && strings.HasPrefix(rest, "(B") && spelling != `\e` {
			return len(spelling) + len("(B")
		}
		if !ok || !ascii.StartsWith(rest, '[') {
			continue
		}
		final := strings.TrimLeft(rest[1:], ascii.Digit+";:?")
		// "\e[a" is so short that a password may hold it by chance.
		if final != "" && ascii.IsAlpha(final[0]) && (spelling != `\e` || final[0] == 'm') {
			return len(s) - len(final) + 1
		}
	}
	return 0
}
