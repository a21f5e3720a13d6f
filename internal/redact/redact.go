// Package redact finds the bytes of a text that are secret.
//
// One pass reads the text from left to right, and stops where a rule may apply:
//
//	"://"       an address's userinfo              address.go
//	"@"         "name:text@host" with no scheme    login.go
//	"="         the value of a secret key          key.go, value.go
//	a lead-in   the token after a known text       leadin.go
//
// A double-quoted string, and text with escapes, is decoded and gets a pass of
// its own (layer.go). docs/secrets.md states the laws.
package redact

import (
	"iter"
	"strings"

	"github.com/urlkit/urlkit/internal/decode"
	"github.com/urlkit/urlkit/internal/pct"
)

// Mask stands in place of each secret.
const Mask = "xxxxx"

// Rules has the fields of the root's Redactor.
type Rules struct{ Keys, Keep, After []string }

// A Span is the bytes of a text from Start up to End.
type Span struct{ Start, End int }

// Text returns s with its secrets masked. The span known, which may be empty, is one of them.
func (r *Rules) Text(s string, known Span) string {
	m := r.find(s, known)
	if m.none() {
		return s
	}
	defer m.free()
	size := len(s)
	for start, end := range m.all {
		size += len(Mask) - (end - start)
	}
	var out strings.Builder
	out.Grow(size)
	done := 0
	for start, end := range m.all {
		out.WriteString(s[done:start])
		out.WriteString(Mask)
		done = end
	}
	out.WriteString(s[done:])
	return out.String()
}

// Spans yields the start and end of each run of bytes that Text masks.
func (r *Rules) Spans(s string, known Span) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		m := r.find(s, known)
		defer m.free()
		m.all(yield)
	}
}

func (r *Rules) find(s string, known Span) marks {
	tablesOnce.Do(buildTables)
	p := pass{s: s}
	if isSettled(s, known) {
		p.marks.add(known.Start, known.End, len(s))
		p.from = known.End + len("@")
	}
	p.run(r)
	p.marks.add(known.Start, known.End, len(s))
	return p.marks
}

// isSettled reports whether no rule can mask more than a valid URL's known userinfo
// by reading it: it holds no "=", however escaped, and no other "@" follows.
func isSettled(s string, userinfo Span) bool {
	if userinfo.Start >= userinfo.End || strings.Contains(s[userinfo.End+len("@"):], "@") {
		return false
	}
	text := s[userinfo.Start:userinfo.End]
	return !strings.ContainsAny(text, "=&") && !strings.Contains(text, "%3") && !strings.Contains(text, "%25")
}

// A pass marks the secrets of one text. Its cursors only move forward, and no
// rule reads far past its own, so the time is linear.
type pass struct {
	s     string
	from  int // no rule starts before it
	depth int // the layers around s
	marks marks

	strings quoteReader
	word    word
	line    line
	login   login
	key     key // before the last "="

	authorityEnd int // the delimiter after the last authority that may have run over, which no mask takes

	// Where each rule may next start.
	valueDone, loginDone, dsnDone, percentDone, escapesDone int
}

func (p *pass) run(r *Rules) {
	if p.from == 0 && strings.HasPrefix(p.s, "//") {
		p.address(len("//"))
	}
	for i := range triggers.All(p.s) {
		if i < max(p.from, p.strings.end) || !p.mayApply(r, i) {
			continue
		}
		if start, end, ok := p.strings.around(p.s, i); ok {
			p.layer(r, start, end, decode.Backslash)
		} else if _, n := decode.Colour.Escape(p.s[i:]); n > 0 {
			p.marks.free() // a colour code may stand anywhere, so only the text without them counts
			p.layer(r, 0, len(p.s), decode.Colour)
			return
		} else {
			p.apply(r, i)
		}
	}
	p.leadIns(r)
}

// mayApply is the quick test that most triggers fail.
func (p *pass) mayApply(r *Rules, i int) bool {
	switch s := p.s; s[i] {
	case ':':
		return strings.HasPrefix(s[i:], "://") && mayHaveUserinfo(s[i+len("://"):])
	case '=':
		if i < p.valueDone {
			return false
		}
		p.key = r.keyBefore(s, i)
		return p.key.kind != ordinary
	case '%':
		return i >= p.percentDone && pct.IsEscape(s[i:]) && s[i+1:i+3] != "20"
	case '&':
		_, n := decode.HTML.Escape(s[i:])
		return n > 0
	}
	return true
}

func (p *pass) apply(r *Rules, i int) {
	switch p.s[i] {
	case ':':
		p.address(i + len("://"))
	case '@':
		p.loginBefore(i)
	case '=':
		p.value(p.key, i)
	case '%':
		p.percentLayer(r, i)
	default:
		p.escapesLayer(r, i)
	}
}

// mark marks s[start:end], but for the delimiter that ends an authority: without
// it, later text would read as the host.
func (p *pass) mark(start, end int) {
	if i := p.authorityEnd; i > 0 && start <= i && i < end {
		p.marks.add(start, i, len(p.s))
		start = i + 1
	}
	p.marks.add(start, end, len(p.s))
}
