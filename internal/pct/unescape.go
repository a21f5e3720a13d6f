package pct

import (
	"math/bits"
	"strings"

	"github.com/urlkit/urlkit/internal/ascii"
	"github.com/urlkit/urlkit/internal/scan"
)

// Decode decodes the escapes of a component. A stray "%" is data.
func Decode(s string) string {
	text, _ := Unescape(s, false)
	return text
}

// Unescape decodes s, and "+" as a space if plus is set. It also returns the
// index of the first stray "%", or -1.
func Unescape(s string, plus bool) (text string, stray int) {
	if !hasEncoded(s, plus) {
		return s, -1
	}
	return UnescapeEncoded(s, plus)
}

// UnescapeEncoded is Unescape for text that is known to need it.
func UnescapeEncoded(s string, plus bool) (text string, stray int) {
	var dst []byte // one batch measures itself
	if len(s) > batchLen {
		dst = make([]byte, 0, len(s))
	}
	dst, stray = appendUnescaped(dst, s, plus)
	return ascii.AsString(dst), stray
}

var unescapeTable = scan.NewTable("+", "%", ascii.Hex, "")

// AppendUnescaped is Unescape in append form.
func AppendUnescaped(dst []byte, s string, plus bool) (_ []byte, stray int) {
	if len(s) <= scan.Block && !hasEncoded(s, plus) {
		return append(dst, s...), -1
	}
	return appendUnescaped(dst, s, plus)
}

func hasEncoded(s string, plus bool) bool {
	return strings.IndexByte(s, '%') >= 0 || plus && strings.IndexByte(s, '+') >= 0
}

func appendUnescaped(dst []byte, s string, plus bool) (_ []byte, stray int) {
	b := newBatch(s)
	stray = -1
	for done := 0; done < len(s); {
		blocks, n, size, firstStray := markEscapes(b, s[done:], plus)
		if stray < 0 && firstStray >= 0 {
			stray = done + firstStray
		}
		dst = extend(dst, size)
		unescapeBatch(dst[len(dst)-size:], ascii.AsBytes(s[done:done+n]), blocks)
		done += n
	}
	return dst, stray
}

// markEscapes leaves in the first mask of each block of b what is to be decoded
// there. The blocks settle n bytes of s, which decode to size bytes.
func markEscapes(b batch, s string, plus bool) (blocks []scan.Masks, n, size, stray int) {
	blocks, stray = b[:b.classify(&unescapeTable, s)], -1
	var pluses uint64
	if plus {
		pluses = ^pluses
	}
	// From the last block to the first, so that each sees the hex digits after it.
	nextHex := b[len(blocks)][hexSet]
	for k := len(blocks) - 1; k >= 0; k-- {
		m := &blocks[k]
		starts := EscapeStarts(m[percentSet], m[hexSet], nextHex)
		if strays := m[percentSet] &^ starts; strays != 0 {
			stray = k*scan.Block + bits.TrailingZeros64(strays)
		}
		m[0], m[percentSet], nextHex = m[0]&pluses|starts, starts, m[hexSet]
		size -= 2 * bits.OnesCount64(starts)
	}
	// An escape that starts in the last two bytes of a batch ends one or two bytes past it.
	n = min(len(s), batchLen+bits.Len64(blocks[len(blocks)-1][percentSet]>>(scan.Block-2)))
	return blocks, n, n + size, stray
}

// unescapeBatch fills out with in, each marked escape or "+" decoded.
func unescapeBatch(out, in []byte, blocks []scan.Masks) {
	done, j := 0, 0
	for k := range blocks {
		for mask := blocks[k][0]; mask != 0; mask &= mask - 1 {
			i := k*scan.Block + bits.TrailingZeros64(mask)
			copyRun(out, j, in, done, i-done)
			if j += i - done; in[i] == '+' {
				out[j], done = ' ', i+1
			} else {
				out[j], done = ascii.Unhex(in[i+1], in[i+2]), i+3
			}
			j++
		}
	}
	copy(out[j:], in[done:])
}

// DecodedLen returns the length of Decode(s).
func DecodedLen(s string) (size int) {
	b := newBatch(s)
	for s != "" {
		_, n, decoded, _ := markEscapes(b, s, false)
		size, s = size+decoded, s[n:]
	}
	return size
}

// FirstByte returns the byte that s, which is not empty, starts with once decoded, and its length in s.
func FirstByte(s string) (c byte, n int) {
	if IsEscape(s) {
		return ascii.Unhex(s[1], s[2]), 3
	}
	return s[0], 1
}
