package split

import (
	"math/bits"

	"github.com/urlkit/urlkit/internal/ascii"
	"github.com/urlkit/urlkit/internal/pct"
	"github.com/urlkit/urlkit/internal/scan"
)

var tailTable = scan.NewTable(pct.Pchars+"/?", "%", ascii.Hex, "?")

// MaxTail is the longest text that StrictTail reads.
const MaxTail = tailBlocks * scan.Block

const tailBlocks = 16

// StrictTail reports whether s, of 1 to MaxTail bytes, is a path, a query and a
// fragment of RFC 3986, and where the last two start. It is if all its bytes may
// stand in a query but for one "#".
//
// No branch depends on the text, since a wrong guess costs as much as five blocks.
func StrictTail(s string) (query, fragment int, ok bool) {
	var blocks [tailBlocks]scan.Masks
	scan.ClassifyAll(&tailTable, s, blocks[:])
	last := uint(len(s)-1) / scan.Block % tailBlocks
	blocks[last][0] |= ^uint64(1) << (uint(len(s)-1) % scan.Block) // the bytes past the end
	var nextHex uint64
	misfits, firstMisfit, firstMark := 0, last, last
	for k := last; k < tailBlocks; k-- {
		m := &blocks[k]
		fit, percent, hex, marks := m[0], m[1], m[2], m[3]
		m[0], nextHex = ^(fit | pct.EscapeStarts(percent, hex, nextHex)), hex
		misfits += bits.OnesCount64(m[0])
		if m[0] != 0 {
			firstMisfit = k
		}
		if marks != 0 {
			firstMark = k
		}
	}
	fragment = min(len(s), int(firstMisfit)*scan.Block+bits.TrailingZeros64(blocks[firstMisfit%tailBlocks][0]))
	query = min(fragment, int(firstMark)*scan.Block+bits.TrailingZeros64(blocks[firstMark%tailBlocks][3]))
	if s[min(fragment, len(s)-1)] == '#' {
		misfits--
	}
	return query, fragment, misfits == 0
}
