// Package decode undoes one layer of escapes in free text, and finds the way
// back from the result to the offsets of the text as written.
package decode

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/urlkit/urlkit/internal/scan"
)

// A Layer is a set of kinds of escape.
type Layer uint8

// The kinds.
const (
	Backslash Layer = 1 << iota // those of a JSON string, and a shell's before punctuation
	HTML                        // numeric references, and the five entities of XML
	Percent                     // "%41"
	Colour                      // a terminal's control sequences, which stand for nothing
	Source                      // those that C and Go add to JSON's: "\a", "\v", "\x3c", "\074", "\U0000003c"
)

// Nothing is what a colour code stands for.
const Nothing rune = -1

// Escape returns what the escape at the start of s stands for, and its length,
// which is 0 if there is none. Under Percent, r is a byte.
func (l Layer) Escape(s string) (r rune, n int) {
	switch {
	case s == "":
	case s[0] == '%' && l&Percent != 0:
		return percent(s)
	case s[0] == '&' && l&HTML != 0:
		return reference(s)
	case l&Colour != 0 && colourLen(s) > 0:
		return Nothing, colourLen(s)
	case l&Source != 0 && startsSource(s):
		return source(s)
	case s[0] == '\\' && l&Backslash != 0:
		return backslash(s)
	}
	return 0, 0
}

// A Run is text[Start:End] as written, which is plain or one escape.
type Run struct {
	Start, End int
	Escaped    bool
	Len        int  // once decoded
	char       rune // that the escape stands for
}

var starts = scan.NewSieve(scan.Trigram{"%&\\\x1b"})

// Runs yields the runs of s in order. They are the way back to its offsets.
func (l Layer) Runs(s string) iter.Seq[Run] {
	return func(yield func(Run) bool) {
		done := 0
		for i := starts.Next(s, 0); i < len(s); i = starts.Next(s, i+1) {
			r, n := l.Escape(s[i:])
			if n == 0 {
				if strings.HasPrefix(s[i:], `\\`) {
					i++ // the second starts no colour code
				}
				continue
			}
			size := max(utf8.RuneLen(r), 0)
			if s[i] == '%' {
				size = 1
			}
			if i > done && !yield(Run{done, i, false, i - done, 0}) || !yield(Run{i, i + n, true, size, r}) {
				return
			}
			done, i = i+n, i+n-1
		}
		if done < len(s) {
			yield(Run{done, len(s), false, len(s) - done, 0})
		}
	}
}

// Append appends s with its escapes undone, which is never longer.
func (l Layer) Append(dst []byte, s string) []byte {
	for run := range l.Runs(s) {
		switch {
		case !run.Escaped:
			dst = append(dst, s[run.Start:run.End]...)
		case run.Len == 1:
			dst = append(dst, byte(run.char))
		case run.Len > 1:
			dst = utf8.AppendRune(dst, run.char)
		}
	}
	return dst
}
