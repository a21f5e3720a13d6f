//go:build gc && !tinygo && !purego

package scan

import "testing"

// eachKernel runs f with each kernel that this processor has.
func eachKernel(t *testing.T, f func(*testing.T)) {
	defer func(avx2, avx512, vbmi2 bool) { useAVX2, useAVX512, useVBMI2 = avx2, avx512, vbmi2 }(useAVX2, useAVX512, useVBMI2)
	for _, use := range []*bool{&useAVX512, &useAVX2} {
		if *use {
			f(t)
		}
		*use, useVBMI2 = false, false
	}
	f(t)
}
