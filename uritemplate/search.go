package uritemplate

import (
	"math"
	"unicode/utf8"

	"github.com/urlkit/urlkit/internal/pct"
)

// A matcher shares out the text of a URL among the varspecs, by backtracking.
//
// Once a search proves long, it remembers where each value has ended in vain
// and never goes on from there again. So it reads a byte a few times at most for each varspec.
type matcher struct {
	t   *Template
	url layout

	few  [8]capture // a slice of these would move the matcher to the heap
	more []capture

	text      string // of the search in hand
	component place
	steps     int
	tried     map[int][]uint64 // for each varspec, a bit for each position
}

// A capture is the choice that a search has made for one varspec.
type capture struct {
	text string   // the value, without the lead and the first name
	list []string // in place of text, the values of a repeated pair

	entry, start, end int32 // where the varspec begins, and where text is
	least, most       int32 // where it may end
	left              int32 // how many more characters a prefix allows
	opened            bool  // whether an earlier variable of the expression is defined
	afterName         bool  // whether end follows a name, so that only "=" starts a value
	defined           bool
}

func (m *matcher) capture(i int) *capture {
	if i < len(m.few) {
		return &m.few[i]
	}
	return &m.more[i-len(m.few)]
}

// A search that has taken this many steps gives up.
const (
	stepsPerByte = 64
	spareSteps   = 1 << 20
)

// search reports whether text, which is of this component, fits p, and if so leaves the split in the captures.
func (m *matcher) search(p *pattern, text string, component place) bool {
	m.text, m.component, m.tried = text, component, nil
	budget := min(spareSteps+stepsPerByte*int64(m.url.fragment+len(text)+len(m.t.specs)), math.MaxInt32/2)
	for i, pos, opened := 0, 0, false; int64(m.steps) < budget; i++ {
		m.steps++
		if i == len(p.items) || m.t.specs[p.items[i].index].first {
			pos, opened = m.literals(pos, p.literalsBefore(i)), false
		}
		switch {
		case i == len(p.items) && pos == len(text):
			return true
		case i < len(p.items) && pos >= 0 && m.begin(p, i, pos, opened):
		default:
			if i = m.backtrack(p, i-1); i < 0 {
				return false
			}
		}
		c := m.capture(p.items[i].index)
		if pos, opened = int(c.entry), c.opened || c.defined; c.defined {
			pos, c.text = int(c.end), text[c.start:c.end]
		}
	}
	return false
}

// backtrack makes the next choice for the last item up to i that has one, and returns its index, or -1.
// The last choice is to be undefined.
func (m *matcher) backtrack(p *pattern, i int) int {
	for ; i >= 0; i-- {
		if c := m.capture(p.items[i].index); c.defined {
			if c.defined = m.extend(p, i, true); c.defined || c.least <= c.entry {
				break
			}
		}
	}
	return i
}

// literals is matchLiterals, and counts the text that it reads as steps.
func (m *matcher) literals(pos int, want string) int {
	end := matchLiterals(m.text, pos, want)
	m.steps += max(end, ^end) - pos
	return end
}

// begin makes the first choice for item i at pos, and reports whether it has one.
func (m *matcher) begin(p *pattern, i, pos int, opened bool) bool {
	v, c := &m.t.specs[p.items[i].index], m.capture(p.items[i].index)
	*c = capture{entry: int32(pos), opened: opened, left: int32(v.prefix), most: int32(len(m.text)), afterName: v.op.named}
	switch {
	case v.isSegment && v.first:
		c.least = c.entry + 1
	case v.place == anywhere:
		c.least = int32(m.url.port) // a base has the whole host
	}
	if m.component == inPath && pos <= m.url.path {
		c.most = int32(v.mayReach(m.text, pos, m.url))
	}
	if lead := v.op.lead(opened); lead != 0 {
		pos = m.member(v, pos, lead)
	}
	c.start, c.end = int32(pos), int32(pos)
	c.defined = pos >= 0 && c.end <= max(c.most, c.entry) && m.extend(p, i, false)
	return c.defined || c.least <= c.entry
}

// member reads the byte that leads a value, and v's name if its operator writes one. It returns the end, or less than 0.
func (m *matcher) member(v *varspec, pos int, lead byte) int {
	if pos = m.literals(pos, string(lead)); pos >= 0 && v.op.named {
		return m.literals(pos, v.name)
	}
	return pos
}

// extend moves the end of item i on to the next place where what follows can
// start, and reports whether there is one. If must is set, the present end is no such place.
func (m *matcher) extend(p *pattern, i int, must bool) bool {
	it, text := &p.items[i], m.text
	v, c := &m.t.specs[it.index], m.capture(it.index)
	chars, next := m.valueChars(v, int(c.start)), p.literalsBefore(i+1)
	isLast := i+1 == len(p.items) && next == ""
	remember := m.steps > 256+4*len(text)
	for end := int(c.end); ; must = false {
		fresh := must || !remember || m.mark(it.index, end)
		if !fresh && v.prefix == 0 {
			return false
		}
		if !must && fresh && end >= int(c.least) && (end == len(text) || !isLast && (next == "" || text[end] == next[0] || text[end] == '%' || next[0] == '%')) {
			c.end = int32(end)
			return true
		}
		size := 0
		if end < int(c.most) {
			size = m.step(v, c, chars, end)
		}
		if m.steps++; size == 0 {
			return false
		}
		end += size
	}
}

// step returns the length of what a value takes next at i, or 0 if it cannot go on.
func (m *matcher) step(v *varspec, c *capture, chars *pct.Class, i int) int {
	switch b := m.text[i]; {
	case b == v.op.sep && v.explode:
		c.afterName = v.op.named
		return max(m.member(v, i, b)-i, 0)
	case c.afterName:
		if c.afterName = false; b != '=' {
			return 0
		}
		return len("=")
	case b < utf8.RuneSelf && (!chars.Has(b) || b == v.op.sep && v.op.named), v.prefix > 0 && c.left == 0:
		return 0
	case b != '%' && b < utf8.RuneSelf:
		c.left--
		return 1
	}
	c.left--
	return charLen(m.text[i:])
}

// mark notes that varspec i ends at pos, and reports whether that is the first time.
func (m *matcher) mark(i, pos int) bool {
	if m.tried == nil {
		m.tried = map[int][]uint64{}
	}
	tried := m.tried[i]
	if tried == nil {
		tried = make([]uint64, len(m.text)/64+1)
		m.tried[i] = tried
		m.steps += len(m.text) // so that the budget bounds memory too
	}
	fresh := tried[pos/64]>>(pos%64)&1 == 0
	tried[pos/64] |= 1 << (pos % 64)
	return fresh
}

// What a value may hold unescaped. Expand writes unreserved characters alone,
// but other programs leave all that is no delimiter in its component.
var (
	hostChars    = pct.Unreserved.With("%,=")
	segmentChars = pct.Segment.With("%").Without(";")
	paramChars   = pct.LooseQuery.Without("&")
	allChars     = pct.LooseQuery.With("#")
)

// valueChars returns the ASCII that a value of v which starts at start may hold.
func (m *matcher) valueChars(v *varspec, start int) *pct.Class {
	switch {
	case v.op.reserved:
		return &allChars
	case m.component == inQuery:
		return &paramChars
	case m.component == inPath && start < m.url.path:
		return &hostChars
	}
	return &segmentChars
}
