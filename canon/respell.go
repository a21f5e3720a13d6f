package canon

import (
	"encoding/binary"
	"math/bits"

	"github.com/urlkit/urlkit/internal/ascii"
	"github.com/urlkit/urlkit/internal/pct"
	"github.com/urlkit/urlkit/internal/scan"
)

// A spelling is up to three bytes of text, with their number in the top byte.
type spelling uint32

func spellingOf(s string) spelling {
	b := [4]byte{3: byte(len(s))}
	copy(b[:3], s)
	return spelling(binary.LittleEndian.Uint32(b[:]))
}

// spellings holds what takes the place of a marked byte, and from 256 on, of a
// byte's escape. The text is pct's. Only the "&" after a bare key is ever marked.
var spellings = func() (table [512]spelling) {
	for c := range 256 {
		table[c] = spellingOf(pct.Param.Escape(string([]byte{byte(c)}), pct.Plain))
		table[256+c] = table[c]
	}
	table['+'], table['&'] = table[' '], spellingOf("=&")
	return table
}()

var respellTable = scan.NewTable(paramChars(), "=%", "&%", ascii.Hex)

func paramChars() (chars string) {
	for c := range byte(0x80) {
		if pct.Param.Has(c) {
			chars += string(c)
		}
	}
	return chars
}

// respell writes query, in which each pair ends with "&", to out, and returns
// its new length. Both need slack. Decoding and escaping again would give the
// same text, but this touches only the bytes that may change.
func respell(out, query []byte) (n int) {
	const stride = scan.Block - len("XX") // so that an escape is whole in its block
	in, done := query[:cap(query)], 0
	keyOpen, afterAmpersand := uint64(1), uint64(1)
	for base := 0; base < len(query); base += stride {
		plain, equalsOrPercent, ampersandOrPercent, hex := scan.Classify(&respellTable, ascii.AsString(query[base:]))
		percents := equalsOrPercent & ampersandOrPercent
		block := scan.Below(min(stride, len(query)-base))
		ampersands, delimiters := ampersandOrPercent&^percents&block, (equalsOrPercent^ampersandOrPercent)&block
		// A bit added at the start of a key carries on to the delimiter that ends it.
		carried := (block &^ delimiters) + (ampersands<<1 | keyOpen)
		keyEnds, starts := carried&delimiters, ampersands<<1|afterAmpersand
		keyOpen, afterAmpersand = carried>>stride&1, starts>>stride&1

		bareKeyEnds := keyEnds & ampersands &^ starts
		marks := block&^(plain|keyEnds|ampersands) | bareKeyEnds
		size := min(stride, len(query)-base)
		written, next := respellBlock((*window)(out[n:]), (*window)(in[base:]), marks, pct.EscapeStarts(percents, hex, 0), done, size)
		n, done = n+written, next-stride
	}
	return n
}

// respellBlock writes in[done:size] with the marked bytes respelled. It returns
// how much it wrote, and how far it read: past size if an escape starts just before.
func respellBlock(out, in *window, marks, escapes uint64, done, size int) (written, read int) {
	var n uint8 // three times a block fits, and so the indexes need no checks
	for from := uint8(done); ; marks &= marks - 1 {
		copyBlock(out[n:], in[from:])
		if marks == 0 {
			read = max(int(from), size)
			return int(n) + read - int(from), read
		}
		i := uint8(bits.TrailingZeros64(marks))
		rest, escaped := (*[3]byte)(in[i:]), uint16(escapes>>(i&63)&1)
		index := uint16(rest[0])&(escaped-1) | (256+uint16(ascii.Unhex(rest[1], rest[2])))&-escaped
		s := spellings[index%512]
		n += i - from
		binary.LittleEndian.PutUint32(out[n:], uint32(s))
		n, from = n+uint8(s>>24), i+1+2*uint8(escaped)
	}
}

// isLonePair reports whether query is one short pair that no rule changes, as in "?id=7".
func isLonePair(query string) bool {
	if len(query) > scan.Block {
		return false
	}
	plain, equalsOrPercent, ampersandOrPercent, _ := scan.Classify(&respellTable, query)
	other := scan.Below(len(query)) &^ plain
	return other == equalsOrPercent&^ampersandOrPercent && bits.OnesCount64(other) == 1 && !isTracking(query[:bits.TrailingZeros64(other)])
}
