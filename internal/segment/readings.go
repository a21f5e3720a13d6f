package segment

import (
	"bytes"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/urlkit/urlkit/internal/ascii"
	"github.com/urlkit/urlkit/internal/pct"
)

// A reading is one way in which a server may take a path apart.
type reading struct {
	decodes   int  // how often it decodes before it splits
	backslash bool // whether it splits at "\" too
	cut       cutTime
}

// A cutTime says when a server cuts ";parameters" and the like from a segment.
type cutTime uint8

const (
	never cutTime = iota
	beforeDecoding
	afterDecoding
)

// Readings yields a normal path as each common server reads it: decoded, in lower
// case, with no dot segment and no empty one. A separator that a reading leaves
// inside a segment is "\". Each is written in buf, and is good until the next.
//
// [Within] asks whether all readings agree; this is for asking whether any one matches.
func Readings(path string, buf *[]byte) iter.Seq[string] {
	return func(yield func(string) bool) {
		lastCut, mostDecodes := never, 0
		if strings.ContainsAny(path, ";%") {
			lastCut = afterDecoding
		}
		if pct.HasEscape(path, "%2F", "%5C", "%25") {
			mostDecodes = 2
		}
		for cut := never; cut <= lastCut; cut++ {
			for decodes := range mostDecodes + 1 {
				if !yield(reading{decodes, false, cut}.read(path, buf)) || decodes > 0 && !yield(reading{decodes, true, cut}.read(path, buf)) {
					return
				}
			}
		}
	}
}

// read writes each step after the one before it in buf, and returns the last.
func (r reading) read(path string, buf *[]byte) string {
	b := (*buf)[:0]
	if r.cut == beforeDecoding {
		for s := range strings.SplitSeq(path, "/") {
			b = append(append(b, bare(s)...), '/')
		}
		path = ascii.AsString(b)
	}
	for range r.decodes {
		b, path = appendDecoded(b, path)
	}
	b = append(b, make([]byte, len(path))...) // room to decode one segment in
	scratch, start := b[len(b)-len(path):len(b):len(b)], len(b)
	for path != "" {
		s := First(path)
		if r.backslash {
			s = firstPiece(path)
		}
		if path = path[min(len(s)+1, len(path)):]; r.decodes < 2 {
			_, s = appendDecoded(scratch[:0], s)
		}
		if r.cut == afterDecoding {
			s = bare(s)
		}
		switch s {
		case "", ".":
		case "..":
			b = b[:start+max(bytes.LastIndexByte(b[start:], '/'), 0)]
		default:
			b = appendFolded(append(b, '/'), s)
		}
	}
	*buf = b
	return ascii.AsString(b[start:])
}

func appendDecoded(b []byte, s string) (_ []byte, decoded string) {
	start := len(b)
	b, _ = pct.AppendUnescaped(b, s, false)
	return b, ascii.AsString(b[start:])
}

// appendFolded goes by Unicode, as file systems that ignore case do.
func appendFolded(b []byte, s string) []byte {
	for _, r := range s {
		if r == '/' {
			r = '\\'
		}
		b = utf8.AppendRune(b, unicode.ToLower(unicode.ToUpper(r)))
	}
	return b
}

// Agrees reports whether each server reads the segment s as pattern, by match,
// and finds no more separators in it than in pattern. Both are URL text; buf is room to decode them in.
func Agrees(pattern, s string, buf *[]byte, match func(pattern, s string) bool) bool {
	b, ok := (*buf)[:0], match(bare(pattern), bare(s))
	for range 2 {
		b, pattern = appendDecoded(b, pattern)
		b, s = appendDecoded(b, s)
		ok = ok && match(pattern, s) && match(bare(pattern), bare(s)) && separators(s) == separators(pattern)
	}
	*buf = b
	return ok
}

func separators(s string) int { return strings.Count(s, "/") + strings.Count(s, `\`) }
