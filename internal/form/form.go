// Package form reads the key=value pairs of a query.
package form

import (
	"iter"
	"math/bits"
	"strings"

	"github.com/urlkit/urlkit/internal/ascii"
	"github.com/urlkit/urlkit/internal/pct"
	"github.com/urlkit/urlkit/internal/scan"
)

var table = scan.NewTable("&", "=", "%+", "")

// Pairs yields the start and end of each pair in query. Empty ones, as in "a&&b", are no pairs.
func Pairs(query string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		start := 0
		for base := 0; base <= len(query); base += scan.Block {
			ends, _, _, _ := scan.Classify(&table, query[base:])
			for ends |= 1 << uint(len(query)-base); ends != 0; ends &= ends - 1 {
				end := base + bits.TrailingZeros64(ends)
				if end > start && !yield(start, end) {
					return
				}
				start = end + 1
			}
		}
	}
}

// Count returns the number of pairs.
func Count(pairs iter.Seq2[int, int]) (n int) {
	for range pairs {
		n++
	}
	return n
}

// Decode returns the key and the value of a pair.
func Decode(pair string) (key, value string) {
	_, equals, encoded, _ := scan.Classify(&table, pair)
	i := bits.TrailingZeros64(equals)
	if equals == 0 {
		i = ascii.IndexOrLen(pair, '=')
	}
	key, value = pair[:i], pair[min(i+1, len(pair)):]
	if encoded&scan.Below(i) != 0 || i > scan.Block {
		key, _ = pct.Unescape(key, true)
	}
	if encoded&^scan.Below(i) != 0 {
		value, _ = pct.UnescapeEncoded(value, true)
	} else if len(pair) > scan.Block {
		value, _ = pct.Unescape(value, true)
	}
	return key, value
}

// Value returns the value of a pair.
func Value(pair string) string {
	_, value, _ := strings.Cut(pair, "=")
	value, _ = pct.Unescape(value, true)
	return value
}

// PairsWithKey yields the start and end of each pair in query whose key decodes to key.
func PairsWithKey(query, key string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for start := indexKey(query, key, 0); start < len(query); {
			end := start + ascii.IndexOrLen(query[start:], '&')
			if !yield(start, end) {
				return
			}
			start = indexKey(query, key, end+len("&"))
		}
	}
}

// indexKey returns the start of the first pair with this key, or len(query). A pair starts at from.
func indexKey(query, key string, from int) int {
	first := byte('=')
	if key != "" {
		first = key[0]
	}
	for base, carry := from, uint64(1); base < len(query); base += scan.Block {
		block := query[base:]
		ends, _, _, _ := scan.Classify(&table, block)
		for starts := (ends<<1 | carry) &^ ends; starts != 0; starts &= starts - 1 {
			// The first byte rules out most pairs.
			if i := bits.TrailingZeros64(starts); i < len(block) && (block[i] == first || block[i] == '%' || block[i] == '+') && HasKey(block[i:], key) {
				return base + i
			}
		}
		carry = ends >> (scan.Block - 1)
	}
	return len(query)
}

const endOfKey = -1

// keyByte returns the first byte of a pair's key, decoded, and the rest of the pair.
// At the end of the key, the byte is negative.
func keyByte(pair string) (c int, rest string) {
	switch {
	case pair == "" || pair[0] == '=' || pair[0] == '&':
		return endOfKey, ""
	case pair[0] == '+':
		return ' ', pair[1:]
	}
	b, n := pct.FirstByte(pair)
	return int(b), pair[n:]
}

// HasKey reports whether the key that pair starts with decodes to key.
func HasKey(pair, key string) bool {
	for n := plainPrefix(pair, key); ; n = 0 {
		c, rest := keyByte(pair[n:])
		if key = key[n:]; key == "" || c != int(key[0]) {
			return key == "" && c == endOfKey
		}
		pair, key = rest, key[1:]
	}
}

// plainPrefix returns the length of a common prefix that has nothing to decode, and no "=".
func plainPrefix(a, b string) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] && a[n] > '=' {
		n++
	}
	return n
}

// CompareKeys orders two pairs by their decoded keys.
func CompareKeys(a, b string) int {
	n := plainPrefix(a, b)
	a, b = a[n:], b[n:]
	for {
		x, restA := keyByte(a)
		y, restB := keyByte(b)
		if x != y || x == endOfKey {
			return x - y
		}
		a, b = restA, restB
	}
}
