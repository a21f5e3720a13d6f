//go:build !(amd64 && gc && !tinygo && !purego)

package scan

// Only amd64 has kernels for these. The twins still classify with the processor's own.

const useVBMI2 = false

func expandVector([]byte, string, []Masks, byte, byte) {}
func compressVector([]byte, string, []Masks, byte)     {}

func sift(v *Sieve, s string) (skipped int, places uint64) { return siftGo(v, s) }

func skipBlocks(*Sieve, string) (skipped int, candidates uint64) { return 0, 0 }
