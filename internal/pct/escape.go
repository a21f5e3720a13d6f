package pct

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"

	"github.com/urlkit/urlkit/internal/ascii"
	"github.com/urlkit/urlkit/internal/scan"
)

// shortText is the length up to which measuring costs more than a buffer on the stack.
const shortText = 32

// EscapedLen returns the length of s once it is escaped as data. No other grammar gives more.
func (c *Class) EscapedLen(s string) int {
	n := 3 * len(s)
	for i := 0; i < len(s); i += scan.Block {
		fit, _, _, _ := scan.Classify(&c.table, s[i:])
		n -= 2 * bits.OnesCount64(fit)
	}
	return n
}

// Room returns the room that AppendEscaped needs: the worst case for a short
// s, which is not read, and else the exact length.
func (c *Class) Room(s string, g Grammar) int {
	if len(s) <= shortText {
		return 3 * len(s)
	}
	return c.Measure(s, g)
}

// Measure returns the length of c.Escape(s, g), if c does not write "+" for a space.
func (c *Class) Measure(s string, g Grammar) (size int) {
	if g == Plain {
		return c.EscapedLen(s)
	}
	b := newBatch(s)
	for s != "" {
		blocks, n := c.judge(b, s, g)
		size, s = size+c.sizeOf(s[:n], blocks), s[n:]
	}
	return size
}

// sizeOf returns the length of s once the bytes that judge marked are escaped.
func (c *Class) sizeOf(s string, blocks []scan.Masks) int {
	size := len(s)
	for k := range blocks {
		size += 2 * bits.OnesCount64(blocks[k][0])
	}
	if c.plus && !c.Has(' ') {
		size -= 2 * strings.Count(s, " ")
	}
	return size
}

// Escape returns s with every byte escaped that c and g do not allow, or s itself.
func (c *Class) Escape(s string, g Grammar) string {
	switch {
	case c.Fits(s, g):
		return s
	case len(s) <= batchLen:
		return ascii.AsString(c.AppendEscaped(nil, s, g)) // one batch, which measures itself
	}
	return ascii.AsString(c.appendBatches(make([]byte, 0, c.Measure(s, g)), s, g))
}

// AppendEscaped appends c.Escape(s, g) to dst.
func (c *Class) AppendEscaped(dst []byte, s string, g Grammar) []byte {
	if len(s) > scan.Block {
		return c.appendBatches(dst, s, g)
	}
	fit, percent, hex, low := scan.Classify(&c.table, s)
	if g != Plain {
		fit |= EscapeStarts(percent, hex, 0)
	}
	misfits := ^fit & scan.Below(len(s))
	if g >= IRI && misfits&^low != 0 {
		chars, _ := c.IRIChars(s)
		misfits &^= chars
	}
	if misfits == 0 {
		return append(dst, s...)
	}
	if c.plus && strings.IndexByte(s, ' ') >= 0 {
		return c.appendBatches(dst, s, g)
	}
	return appendBlock(dst, s, misfits)
}

// appendBlock appends one block with its misfits escaped. From the first to the
// last it takes every byte alike, without a branch: setting up a batch costs
// more, and so do wrong guesses at the runs of non-ASCII text.
func appendBlock(dst []byte, s string, misfits uint64) []byte {
	first, last := bits.TrailingZeros64(misfits), bits.Len64(misfits)-1
	n, size := len(dst), len(s)+2*bits.OnesCount64(misfits)
	dst = extend(dst, size)
	out := dst[n:]
	j := copy(out, s[:first])
	misfits >>= first % scan.Block
	for _, c := range ascii.AsBytes(s[first:last]) {
		word, escaped := uint32(c), int(misfits&1)
		if escape := binary.LittleEndian.Uint32(escapes[c][:]); escaped != 0 {
			word = escape
		}
		binary.LittleEndian.PutUint32(out[j:j+4], word) // the last escape leaves room for this
		j, misfits = j+1+2*escaped, misfits>>1
	}
	putEscape(out[j:], s[last])
	copy(out[j+3:], s[last+1:])
	return dst
}

// appendBatches judges a batch of blocks, makes room for their exact length and then writes them.
func (c *Class) appendBatches(dst []byte, s string, g Grammar) []byte {
	b := newBatch(s)
	for s != "" {
		blocks, n := c.judge(b, s, g)
		size := c.sizeOf(s[:n], blocks)
		dst = extend(dst, size)
		escapeBatch(dst[len(dst)-size:], ascii.AsBytes(s[:n]), blocks, c.plus)
		s = s[n:]
	}
	return dst
}

// extend returns dst longer by n bytes, which the caller must fill.
func extend(dst []byte, n int) []byte {
	if dst == nil {
		return make([]byte, n)
	}
	return slices.Grow(dst, n)[:len(dst)+n]
}

// escapeBatch fills out with in, the marked bytes escaped.
func escapeBatch(out, in []byte, blocks []scan.Masks, plus bool) {
	done, j := 0, 0
	for k := range blocks {
		for mask := blocks[k][0]; mask != 0; mask &= mask - 1 {
			i := k*scan.Block + bits.TrailingZeros64(mask)
			copyRun(out, j, in, done, i-done)
			j, done = j+i-done, i+1
			if c := in[i]; plus && c == ' ' {
				out[j] = '+'
				j++
			} else {
				putEscape(out[j:j+3], c)
				j += 3
			}
		}
	}
	copy(out[j:], in[done:])
}

// copyRun copies n bytes from in[i:] to out[j:], and may write more of out.
// The runs between escapes are short and uneven, and copying a fixed width
// takes no call and no branch on the length.
func copyRun(out []byte, j int, in []byte, i, n int) {
	const half = 16
	if n > 2*half || i+2*half > len(in) || j+2*half > len(out) {
		if n > 0 {
			copy(out[j:], in[i:i+n])
		}
		return
	}
	to, from := (*[2 * half]byte)(out[j:j+2*half]), (*[2 * half]byte)(in[i:i+2*half])
	*(*[half]byte)(to[:]) = [half]byte(from[:])
	*(*[half]byte)(to[half:]) = [half]byte(from[half:])
}

func putEscape(out []byte, c byte) { out[2], out[1], out[0] = escapes[c][2], escapes[c][1], '%' }

// escapes holds each byte's escape, padded to a word.
var escapes = func() (table [256][4]byte) {
	for c := range table {
		table[c] = [4]byte{'%', ascii.UpperHex[c>>4], ascii.UpperHex[c&15]}
	}
	return table
}()

// AppendDelimited appends a query or fragment that starts with its delimiter, or nothing for "".
func (c *Class) AppendDelimited(dst []byte, s string, g Grammar) []byte {
	if s == "" {
		return dst
	}
	return c.AppendEscaped(append(dst, s[0]), s[1:], g)
}
