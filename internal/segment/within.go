package segment

import (
	"bytes"
	"strings"

	"github.com/urlkit/urlkit/internal/ascii"
	"github.com/urlkit/urlkit/internal/pct"
	"github.com/urlkit/urlkit/internal/scan"
	"github.com/urlkit/urlkit/internal/scheme"
)

// Servers read a path in many ways. One may decode it once or twice, read "\"
// as "/", cut a segment at ";" and merge empty segments, in any order, before it
// removes dot segments. Rather than try each mix, this file gives every segment
// the least depth that any of them leaves it.

// A kind is what the readings make of one segment.
type kind uint8

const (
	name    kind = iota // one level down under every reading: "a", "a;x"
	several             // one level down or more: "a%2Fb"
	weak                // perhaps no level: "", ".", ";x", "%2F"
	parent              // one level up at the most: "..", "%2e%2e"
	hidden              // a ".." that only some readings see: "..;x", "a%2F..", "%252e%252e"
)

func kindOf(segment string) kind {
	if dots, _ := Dots(segment, Escaped); dots == 2 {
		return parent
	}
	k, rest := name, pct.Decode(pct.Decode(segment))
	for first := true; ; first = false {
		end := len(firstPiece(rest))
		piece := bare(rest[:end])
		switch dots, _ := Dots(piece, Literal); {
		case dots == 2:
			return hidden
		case first && (dots == 1 || piece == ""):
			k = weak
		case !first && k == name:
			k = several
		}
		if end == len(rest) {
			return k
		}
		rest = rest[end+1:]
	}
}

// firstPiece returns decoded text up to its first slash or backslash.
func firstPiece(s string) string {
	if i := strings.IndexAny(s, `/\`); i >= 0 {
		return s[:i]
	}
	return s
}

// bare cuts from a decoded segment what some server ignores: parameters, all
// after a delimiter or NUL that it reads again, and the spaces that Windows trims.
func bare(s string) string {
	if i := strings.IndexAny(s, ";?#\x00"); i >= 0 {
		s = s[:i]
	}
	return strings.TrimRight(s, " ")
}

// mayClimb is false for most paths, which spares reading each segment.
func mayClimb(path string) bool {
	return strings.Contains(path, "..") || pct.HasEscape(path, "%2E", "%2e", "%252", "%32", "%2%")
}

// IndexClimb returns the index of the first segment of path that is a dot
// segment or hides a "..", or -1.
func IndexClimb(path string) int {
	dots := IndexDots(path, Escaped)
	if dots >= 0 {
		path = path[:dots]
	}
	for i, suspect := 0, mayClimb(path); suspect && i < len(path); i += len(First(path[i:])) + 1 {
		if kindOf(First(path[i:])) == hidden {
			return i
		}
	}
	return dots
}

// MayHoldDots is false for most paths that have no segment which HoldsDots, and true for all that have.
func MayHoldDots(path string) bool {
	if len(path) > scan.Block {
		return true
	}
	slash, dot, hiders, _ := scan.Classify(&dotsTable, path) // an escape or a backslash may hide a "/"
	return Suspects(slash, dot, ^uint64(0))|hiders != 0
}

// HoldsDots reports whether any reading finds a "." or ".." segment in the URL text s.
func HoldsDots(s string) bool {
	if !strings.Contains(s, ".") && !mayClimb(s) {
		return false
	}
	var once, twice [256]byte
	for segment := range strings.SplitSeq(s, "/") {
		if strings.Contains(segment, "%") {
			b, _ := pct.AppendUnescaped(once[:0], segment, false)
			b, _ = pct.AppendUnescaped(twice[:0], ascii.AsString(b), false)
			segment = ascii.AsString(b)
		}
		if hasDotPiece(segment) {
			return true
		}
	}
	return false
}

func hasDotPiece(decoded string) bool {
	for decoded != "" {
		piece := firstPiece(decoded)
		decoded = decoded[min(len(piece)+1, len(decoded)):]
		if dots, _ := Dots(bare(piece), Literal); dots > 0 {
			return true
		}
	}
	return false
}

// Within reports whether path stays at or below root under every reading.
// Both are URL text, and empty or rooted.
func Within(path, root string, s *scheme.Scheme, hasHost bool) bool {
	literal := s.Has(scheme.LiteralPath)
	if !s.Has(scheme.LiteralPath | scheme.Driver) {
		path, root = settle(path, s, hasHost), settle(root, s, hasHost)
	}
	below, ok := cutRoot(path, strings.TrimSuffix(root, "/"), literal)
	return ok && (!mayClimb(below) || staysBelow(below))
}

// settle removes the dot segments on which all readings agree: each ".", and
// each ".." with the name before it.
func settle(path string, s *scheme.Scheme, hasHost bool) string {
	if IndexDots(path, Literal) < 0 {
		return path
	}
	anchor := Anchor(path, s, hasHost)
	floor := max(anchor, len("/"))
	out := append(make([]byte, 0, len(path)+1), path[:floor]...)
	for segment := range strings.SplitSeq(path[floor:], "/") {
		dots, _ := Dots(segment, Literal)
		if dots == 2 && len(out) > floor {
			if last := bytes.LastIndexByte(out[:len(out)-1], '/') + 1; kindOf(ascii.AsString(out[last:len(out)-1])) == name {
				out = out[:last]
				continue
			}
		}
		if dots == 0 || dots == 2 && len(out) > len("/") {
			out = append(append(out, segment...), '/')
		}
	}
	settled := ascii.AsString(out)
	if dots, _ := Dots(path[strings.LastIndexByte(path, '/')+1:], Literal); dots == 0 {
		settled = settled[:len(settled)-1] // only after a dot segment does the last "/" stay
	}
	if anchor == 0 && Anchor(settled, s, hasHost) > 0 {
		return path // "/a/../~" is no home folder
	}
	return settled
}

// cutRoot returns what follows the segments of root in path.
func cutRoot(path, root string, literal bool) (below string, ok bool) {
	if below, ok := strings.CutPrefix(path, root); ok && First(below) == "" {
		return below, true
	}
	for root != "" {
		if path == "" || literal {
			return "", false
		}
		a, b := First(path[1:]), First(root[1:])
		if !sameSegment(a, b) {
			return "", false
		}
		path, root = path[1+len(a):], root[1+len(b):]
	}
	return path, true
}

// sameSegment reports whether a and b differ only in spelling (6.2.2).
func sameSegment(a, b string) bool {
	if a == b {
		return true
	}
	var bufA, bufB [64]byte
	normalA, _ := pct.AppendNormal(bufA[:0], a, true)
	normalB, _ := pct.AppendNormal(bufB[:0], b, true)
	dots, _ := Dots(a, Escaped)
	return dots == 0 && bytes.Equal(normalA, normalB)
}

func staysBelow(path string) bool {
	depth := 0
	for segment := range strings.SplitSeq(path, "/") {
		switch kindOf(segment) {
		case name, several:
			depth++
		case parent:
			if depth--; depth < 0 {
				return false
			}
		case hidden:
			return false
		}
	}
	return true
}
