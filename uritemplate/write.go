package uritemplate

import (
	"github.com/urlkit/urlkit"
	"github.com/urlkit/urlkit/internal/pct"
)

// A writer fills buf, and counts on past its end. So one routine both measures and writes.
type writer struct {
	buf []byte
	n   int
}

func (w *writer) put(s string) {
	if w.n < len(w.buf) {
		copy(w.buf[w.n:], s)
	}
	w.n += len(s)
}

func (w *writer) putByte(c byte) {
	if uint(w.n) < uint(len(w.buf)) {
		w.buf[w.n] = c
	}
	w.n++
}

// putWord writes intro and s if s is a word, and reports whether it did. A word is short
// and unreserved, and has no "." at its start. Most values are, and a loop copies them fastest.
func (w *writer) putWord(intro, s string) bool {
	const maxLen = 24
	start := w.n + len(intro)
	if s == "" || s[0] == '.' || len(s) > min(maxLen, len(w.buf)-start) {
		return false
	}
	out := w.buf[start:][:len(s)]
	for i, c := range []byte(s) {
		if !pct.Unreserved.Has(c) {
			return false
		}
		out[i] = c
	}
	copy(w.buf[w.n:], intro)
	w.n = start + len(s)
	return true
}

func (w *writer) putEscaped(op *operator, s string) {
	class, grammar := op.allow()
	if room := len(w.buf) - w.n; len(s) >= room/3 {
		if len(s) > urlkit.MaxLength-w.n {
			w.n = urlkit.MaxLength + 1 // too long already: read no more
			return
		}
		if size := class.Measure(s, grammar); size > room {
			w.n += size
			return
		}
	}
	w.n = len(class.AppendEscaped(w.buf[:w.n], s, grammar))
}
