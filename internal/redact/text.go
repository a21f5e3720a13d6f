package redact

import (
	"strings"

	"github.com/urlkit/urlkit/internal/ascii"
)

func isSpace(c byte) bool     { return c <= ' ' && (isBlank(c) || isLineBreak(c) || c == 0) }
func isBlank(c byte) bool     { return c == ' ' || c == '\t' }
func isLineBreak(c byte) bool { return c == '\n' || c == '\r' }

func isOneOf(c byte, set string) bool {
	for i := range len(set) {
		if set[i] == c {
			return true
		}
	}
	return false
}

// isAt reports whether s has a byte of set at index i, which may be out of range.
func isAt(s string, i int, set string) bool { return uint(i) < uint(len(s)) && isOneOf(s[i], set) }

// skip returns the first index from i on whose byte fails the test, or len(s).
func skip(s string, i int, test func(byte) bool) int {
	for i < len(s) && test(s[i]) {
		i++
	}
	return i
}

// skipBack returns where the bytes before i that pass the test start.
func skipBack(s string, i int, test func(byte) bool) int {
	for i > 0 && test(s[i-1]) {
		i--
	}
	return i
}

func inKey(c byte) bool  { return keyChars.Has(c) }
func inWord(c byte) bool { return !isSpace(c) }

// A word is the text between white space, or after a quoted string.
type word struct {
	start, end int
	query      int  // the "?" that starts its query, or end
	closer     rune // of the quote or parenthesis that opens its URL, or 0
	lastJoint  int  // its last "&" before a "key=", or 0
}

// wordAt returns the word that holds s[i], which is not before the last one asked for.
func (p *pass) wordAt(i int) word {
	if w := &p.word; i >= w.end {
		w.start, w.end = skipBack(p.s, i, inWord), spaces.Next(p.s, i)
		text := p.s[w.start:w.end]
		w.query, w.lastJoint = w.start+ascii.IndexOrLen(text, '?'), 0
		if before := p.s[w.start:w.query]; strings.Contains(before, ";") && !strings.HasPrefix(before, "/") && !strings.Contains(before, "http") {
			w.query = w.end // in a list of settings, a "?" is data
		}
		w.closer = linkCloser(p.s[w.start:w.query])
		for k := i; k < w.end; k += 1 + ascii.IndexOrLen(p.s[k+1:w.end], '&') {
			if p.s[k] == '&' && startsWithParam(p.s[k+1:]) {
				w.lastJoint = k
			}
		}
	}
	p.word.start = max(p.word.start, p.strings.end)
	return p.word
}

// linkCloser returns what closes the first URL or path in s that stands in parentheses, single quotes or backticks, or 0.
func linkCloser(s string) rune {
	const opening, closing = "('`", ")'`"
	for i := range len(s) {
		if isOneOf(s[i], opening) && (ascii.At(s, i+1, '/') || strings.HasPrefix(s[i+1:], "http")) {
			return rune(closing[strings.IndexByte(opening, s[i])])
		}
	}
	return 0
}

// A line is what lies ahead in the line of the last value.
type line struct {
	end       int
	semicolon int // the next one, or end
}

func (p *pass) lineAt(i int) line {
	l := &p.line
	if i >= l.end {
		l.end = lineBreaks.Next(p.s, i)
	}
	if i >= l.semicolon {
		l.semicolon = i + ascii.IndexOrLen(p.s[i:l.end], ';')
	}
	return *l
}

// closers are the punctuation that may follow an address or a value in a sentence.
const closers = `.,;:!?)]}>'"`

// maxClosers is the most that are left after a secret, in case they are its own.
const maxClosers = 3

// withoutClosers returns the end of s[start:end] without the punctuation that ends
// its word. A text that is one address has no sentence around it.
func (p *pass) withoutClosers(start, end int) int {
	if end < len(p.s) && !isSpace(p.s[end]) {
		return end
	}
	if end == len(p.s) && skipBack(p.s, start, inWord) == 0 && !isOneOf(p.s[0], `([{<'"`) {
		return end
	}
	return max(start+len(strings.TrimRight(p.s[start:end], closers)), end-maxClosers)
}
