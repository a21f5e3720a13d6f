package redact

import (
	"strings"
	"unicode/utf8"

	"github.com/urlkit/urlkit/internal/ascii"
	"github.com/urlkit/urlkit/internal/decode"
)

// maxDepth is the most layers of quotes and escapes that are undone.
const maxDepth = 6

// layer gives s[start:end] a pass of its own once it is decoded, and marks what stands for its secrets.
func (p *pass) layer(r *Rules, start, end int, escapes decode.Layer) {
	if p.depth == maxDepth {
		return
	}
	written := p.s[start:end]
	inner := pass{s: written, depth: p.depth + 1}
	if escapes != decode.Backslash || strings.Contains(written, `\`) { // most strings have none
		buffer := getBuffer(len(written))
		defer putBuffer(buffer)
		inner.s = ascii.AsString(escapes.Append((*buffer)[:0], written))
	}
	if inner.run(r); inner.marks.none() {
		return
	}
	defer inner.marks.free()
	decoded, first := 0, inner.marks.next(0, 1)
	for run := range escapes.Runs(written) {
		for runEnd := decoded + run.Len; first < runEnd; {
			last := first + ascii.IndexOrLen(ascii.AsString((*inner.marks.flags)[first:runEnd]), 0)
			if run.Escaped {
				p.mark(start+run.Start, start+run.End)
			} else {
				p.mark(start+run.Start+first-decoded, start+run.Start+last-decoded)
			}
			first = inner.marks.next(last, 1)
		}
		decoded += run.Len
	}
}

// percentLayer decodes the segment, key or value around the escape at i. The
// escapes of a secret that is marked already are its own, and say nothing.
func (p *pass) percentLayer(r *Rules, i int) {
	if p.marks.has(i) {
		return
	}
	start, end := i, i
	for start > p.percentDone && !isSpace(p.s[start-1]) && p.s[start-1] != '=' && !p.marks.has(start-1) && p.s[start] != '/' && !endsPart(p.s[start:]) {
		start--
	}
	for end < len(p.s) && !isSpace(p.s[end]) && p.s[end] != '"' && !endsPart(p.s[end:]) {
		end++
	}
	p.percentDone = end
	p.layer(r, max(start, p.strings.end), p.withoutClosers(i+len("%3D"), end), decode.Percent)
}

// endsPart reports whether s starts with a query, a fragment or the next parameter. Any other "&" may be a password's.
func endsPart(s string) bool {
	return s[0] == '?' || s[0] == '#' || s[0] == '&' && startsWithParam(s[1:])
}

const textEscapes = decode.Backslash | decode.HTML

// escapesLayer decodes backslashes and entities, from the word at i to the next double quote or the end of the line.
func (p *pass) escapesLayer(r *Rules, i int) {
	if _, n := textEscapes.Escape(p.s[i:]); n == 0 || i < p.escapesDone || p.marks.has(i) {
		return
	}
	start := i
	for start > max(p.escapesDone, p.strings.end) && !isSpace(p.s[start-1]) && !p.marks.has(start-1) {
		start--
	}
	end := closingQuote(p.s, i, '"')
	p.escapesDone, p.percentDone = end, end
	p.layer(r, start, end, textEscapes)
}

// A quoteReader finds the double-quoted strings of a text, from left to right.
type quoteReader struct {
	start, end int // of the content of the last one found
	next       int // the first quote that has not been looked at, or a place before it
}

// around returns the content of the string that holds s[i], if one does.
func (q *quoteReader) around(s string, i int) (start, end int, ok bool) {
	for q.end <= i {
		open := q.next + ascii.IndexOrLen(s[q.next:], '"')
		if q.next = open; open >= i {
			return 0, 0, false
		}
		if q.next++; open > 0 && !touchesString(s[open-1], "{[(,;|:=>") {
			continue
		}
		if end := closingQuote(s, open+1, '"'); ascii.At(s, end, '"') && endsString(s[end+1:]) {
			q.start, q.end, q.next = open+1, end, end+1
		}
	}
	return q.start, q.end, true
}

// touchesString reports whether c is white space, one of marks, or of a script that may need no blank beside a quote.
func touchesString(c byte, marks string) bool {
	return isSpace(c) || isOneOf(c, marks) || c >= utf8.RuneSelf
}

// endsString reports whether a quote before rest ends a string, rather than being a part of a password.
func endsString(rest string) bool {
	if rest != "" && !touchesString(rest[0], closers+"=/|") && !strings.HasPrefix(rest, "</") {
		return false
	}
	for i := 0; i < len(rest) && !isSpace(rest[i]) && rest[i] != '"'; i++ {
		if rest[i] == '@' && startsWithServer(rest[i+1:]) {
			return false
		}
	}
	return true
}

// closingQuote returns the first quote from i on that no backslash escapes, or else the end of the line.
func closingQuote(s string, i int, quote byte) int {
	for i = quoteStops.Next(s, i); i < len(s) && s[i] != quote && !isLineBreak(s[i]); i = quoteStops.Next(s, i+1) {
		if s[i] == '\\' && i+1 < len(s) && !isLineBreak(s[i+1]) {
			i++
		}
	}
	return i
}
