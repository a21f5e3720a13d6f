//go:build gc && !tinygo && !purego

package scan

import "golang.org/x/sys/cpu"

// The assembly tests these: a Go wrapper that chose between the kernels would
// be too large to inline. Processors with VBMI do not slow their clock for AVX-512.
var (
	useAVX2   = cpu.X86.HasAVX2 && cpu.X86.HasBMI2
	useAVX512 = useAVX2 && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI
	useVBMI2  = useAVX512 && cpu.X86.HasAVX512VBMI2 && cpu.X86.HasAVX512VL && cpu.X86.HasPOPCNT
)

//go:noescape
func expandVector(out []byte, s string, blocks []Masks, lead, other byte)

//go:noescape
func compressVector(out []byte, s string, blocks []Masks, other byte)

// sift returns the offset of the first stretch of s that has a place, and the
// places in it, or len(s) and none. A stretch has sieveStride to Block bytes.
//
//go:noescape
func sift(v *Sieve, s string) (skipped int, places uint64)

// skipBlocks passes the blocks at the start of s that have no place. It returns
// the candidates of the next, or none if it has not read that.
//
//go:noescape
func skipBlocks(v *Sieve, s string) (skipped int, candidates uint64)
