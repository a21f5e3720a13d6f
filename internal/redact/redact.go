// Package redact finds the bytes of a text that are secret.
//
// A scanner reads the text from left to right. It stops at the delimiters that
// a secret needs, and one rule for each marks bytes:
//
//	"://"         an address's userinfo              address.go, finished.go, runover.go
//	"@"           a "user:password" with no scheme   bare.go, dsn.go
//	"="           the value of a secret key          keys.go, harmless.go, value.go, setting.go
//	":", "hooks"  a token in a well-known path       paths.go
//	"%"           any of these, escaped              nested.go
//
// A quoted string is a text of its own (quotes.go), so no mask runs out of one.
// Coloured text is read without its colour codes (colour.go).
// docs/secrets.md states the rules and their laws.
package redact

import (
	"iter"
	"strings"

	"github.com/urlkit/urlkit/internal/ascii"
)

const mask = "xxxxx"

// A Span is the bytes of a text from Start up to End.
type Span struct{ Start, End int }

// Text returns s with its secrets masked. The span known, which may be empty, is one of them.
func Text(s string, known Span) string {
	z := scanner{s: s}
	z.mark(known.Start, known.End)
	z.scan()
	return z.settle()
}

// Spans yields the start and end of each run of bytes that Text masks.
func Spans(s string, known Span) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		z := scanner{s: s}
		z.mark(known.Start, known.End)
		z.scan()
		z.settle()
		z.marks.all(yield)
	}
}

// maxRounds keeps the time linear on text that is built to need a round for each
// mask. Such text loses its marked strings, or if that does not settle it, everything.
const maxRounds = 4

// settle returns the masked text.
//
// A mask can take a delimiter with it, such as a quote in a password, and what
// is left may then read as a new secret. So the result is read again until it is stable.
func (z *scanner) settle() string {
	if z.marks.end == 0 {
		return z.s
	}
	for round := range maxRounds + 1 {
		if round == maxRounds {
			z.markMarkedStrings()
		}
		again := scanner{s: z.marks.apply(z.s)}
		if again.scan(); again.marksOnlyMasks() {
			return again.s
		}
		z.markMasked(&again.marks)
	}
	z.mark(0, len(z.s))
	return mask
}

// markMarkedStrings marks all of each quoted string that has a mark, which leaves JSON whole.
func (z *scanner) markMarkedStrings() {
	quotes := scanner{s: z.s}
	for i := 0; i < len(z.s); {
		at, after := z.marks.next(i, len(z.s))
		if at == len(z.s) {
			return
		}
		if start, end := quotes.quotedAround(at); start <= at {
			z.mark(start, end)
			after = max(after, end)
		}
		i = after
	}
}

func (z *scanner) marksOnlyMasks() bool {
	for start, end := range z.marks.all {
		if z.s[start:end] != mask {
			return false
		}
	}
	return true
}

// markMasked adds the marks that were made on the masked text.
func (z *scanner) markMasked(later *marks) {
	for i, masked := 0, 0; i < len(z.s); {
		start, end := z.marks.next(i, len(z.s))
		for ; i < start; i, masked = i+1, masked+1 {
			if later.has(masked) {
				z.mark(i, i+1)
			}
		}
		i, masked = end, masked+len(mask)
	}
}

// MayBeSecret reports whether s[i] may belong to a secret. It is wider than the
// spans: any text before an "@" counts, and so does all that follows a secret
// other than a userinfo, since a password can hold the "&" that seems to end it.
func MayBeSecret(s string, i int) bool {
	if strings.IndexByte(s[i:], '@') >= 0 || strings.Contains(s[i:], "%40") {
		return true
	}
	z := scanner{s: s}
	z.scan()
	z.settle()
	for start, end := range z.marks.all {
		if start <= i && !ascii.At(s, end, '@') {
			return true
		}
	}
	return false
}

// MaskIndex returns the index of a mask that stands in a secret's place in s, or -1.
func MaskIndex(s string) int {
	if !strings.Contains(s, mask) {
		return -1
	}
	for start, end := range Spans(s, Span{}) {
		if s[start:end] == mask {
			return start
		}
	}
	// A masked "user:password" or authority has lost the ":" that made it a secret.
	for i := 0; ; i += len(mask) {
		n := strings.Index(s[i:], mask)
		if n < 0 {
			return -1
		}
		if i += n; replacesUser(s[:i], s[i+len(mask):]) {
			return i
		}
	}
}

// replacesUser reports whether a mask between two texts is a whole user name, password or authority.
func replacesUser(before, after string) bool {
	if ascii.StartsWith(after, '%') {
		after = strings.TrimPrefix(after[1:], "25")
		return strings.HasPrefix(strings.TrimPrefix(after, "25"), "40")
	}
	if before != "" && ascii.IsAlnum(before[len(before)-1]) {
		return false
	}
	return ascii.StartsWith(after, '@') || before == "" && after == "" ||
		strings.HasSuffix(before, "//") && after != "" && is(after[0], endsAuthority)
}
