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

// putEscaped writes a value. Most are short words, which are copied faster than a call could be made.
func (w *writer) putEscaped(op *operator, s string) {
	const short = 24
	n := w.n
	if len(s) <= short && n+short <= len(w.buf) {
		out, i := w.buf[n:n+len(s)], 0
		for ; i < len(s) && pct.Unreserved.Has(s[i]); i++ {
			out[i] = s[i]
		}
		w.n, s = n+i, s[i:]
		if s == "" {
			return
		}
	}
	w.escape(op, s)
}

func (w *writer) escape(op *operator, s string) {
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
	w.n += copy(w.buf[w.n:], class.AppendEscaped(w.buf[w.n:w.n], s, grammar))
}
