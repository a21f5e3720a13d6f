package redact

import (
	"bytes"
	"slices"
	"sync"
)

// buffers holds the room for marks and decoded text, so that a call allocates only its result.
var buffers = sync.Pool{New: func() any { return new([]byte) }}

// getBuffer returns size zero bytes.
func getBuffer(size int) *[]byte {
	b := buffers.Get().(*[]byte)
	*b = slices.Grow((*b)[:0], size)[:size]
	return b
}

// putBuffer wipes b, which may hold secrets.
func putBuffer(b *[]byte) {
	clear(*b)
	buffers.Put(b)
}

// marks has a 1 for each secret byte of a text, so that rules can mark in any order and overlap.
type marks struct{ flags *[]byte }

func (m *marks) none() bool     { return m.flags == nil }
func (m *marks) has(i int) bool { return !m.none() && (*m.flags)[i] != 0 }

// add marks a span, which may be empty, of a text of this size.
func (m *marks) add(start, end, size int) {
	if start < end && m.none() {
		m.flags = getBuffer(size)
	}
	for i := start; i < end; i++ {
		(*m.flags)[i] = 1
	}
}

func (m *marks) free() {
	if !m.none() {
		putBuffer(m.flags)
		m.flags = nil
	}
}

// all yields the start and end of each run of marks.
func (m *marks) all(yield func(start, end int) bool) {
	for end := 0; !m.none(); {
		start := m.next(end, 1)
		if end = m.next(start, 0); start == end || !yield(start, end) {
			return
		}
	}
}

// next returns the first index from i on with this flag, or the size of the text.
func (m *marks) next(i int, flag byte) int {
	if n := bytes.IndexByte((*m.flags)[i:], flag); n >= 0 {
		return i + n
	}
	return len(*m.flags)
}
