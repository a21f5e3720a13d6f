package scan

import (
	"slices"
	"strings"
	"testing"
)

func TestSieve(t *testing.T) {
	sieve := NewSieve("=", "a", "bB", "c")
	for pad := range 20 * Block {
		s := strings.Repeat("é", pad/2) + strings.Repeat(" ", pad%2) + "abc=ab aBc=ab"
		if got, want := slices.Collect(sieve.All(s)), []int{pad, pad + 3, pad + 7, pad + 10}; !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
		if sieve.Next(s, pad+1) != pad+3 || sieve.Next(s, pad+11) != len(s) {
			t.Fatalf("%q: Next is wrong", s)
		}
	}
}
