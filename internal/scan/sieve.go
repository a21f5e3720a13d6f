package scan

import (
	"iter"
	"math/bits"
)

// A Sieve finds the places in a text that deserve a closer look: each byte of
// one set, and the start of each three bytes that are of three more sets in turn.
type Sieve struct{ table Table }

// NewSieve returns the sieve for these sets of ASCII characters.
func NewSieve(alone, first, second, third string) Sieve {
	return Sieve{NewTable(alone, first, second, third)}
}

// All yields the places in s, in order.
func (v *Sieve) All(s string) iter.Seq[int] {
	return func(yield func(int) bool) {
		const stride = Block - 2
		for base := 0; base < len(s); base += stride {
			alone, first, second, third := Classify(&v.table, s[base:])
			for m := (alone | first&(second>>1)&(third>>2)) & Below(stride); m != 0; m &= m - 1 {
				if !yield(base + bits.TrailingZeros64(m)) {
					return
				}
			}
		}
	}
}

// Next returns the first place in s from i on, or len(s).
func (v *Sieve) Next(s string, i int) int {
	for n := range v.All(s[i:]) {
		return i + n
	}
	return len(s)
}
