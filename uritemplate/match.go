package uritemplate

import (
	"slices"
	"strings"

	"github.com/urlkit/urlkit"
	"github.com/urlkit/urlkit/internal/form"
	"github.com/urlkit/urlkit/internal/pct"
	"github.com/urlkit/urlkit/internal/segment"
)

// Match reports whether u has the shape of t, and returns the values in it. The
// template decides their types: a variable is a string, commas included, and
// one with "*" is a []string. Undefined variables are left out.
//
// A value is plain text, decoded once, also under {+…} and {#…}. In a query,
// "+" is a space, except under {+…}. A character that is no delimiter where it
// stands need not be escaped: "/{x}" matches "/a@b", but not "/a;b". The keys
// are those of [Template.Names].
//
//   - A variable in the path ends with the path, and a {x} that is a whole segment is not empty.
//   - The query's pairs may come in any order. Those that t does not name are
//     ignored: [urlkit.URL.Params] has them. A second value for a string is no match.
//   - There is no match if a value from the path holds a dot segment under any
//     reading of [urlkit.URL.Within], or if u has a fragment and t has none.
//
// Where several splits fit, a variable is defined if it can be, and earlier
// variables take the least: "{a}.{b}" splits "x.tar.gz" at the first dot. A
// variable that t uses twice must agree with itself in that split, and is a
// []string if either use has "*".
//
// Time and memory are linear in the lengths of t and u. To keep them so, Match
// gives up after reading a long URL some sixty times, which takes a template
// with dozens of variables that nothing sets apart, or a literal that repeats
// itself. A template with 100,000 variables in one component matches nothing.
func (t *Template) Match(u urlkit.URL) (Vars, bool) {
	if t.text == "" {
		t = MustParse("") // the zero Template has no patterns
	}
	text := u.String()
	if _, ok := matchLiterals(text, 0, t.head.literals[0]); !ok {
		return nil, false // as most of a router's templates do
	}
	o := layoutOf(text)
	if !t.hasBase && t.hasAuthority != (o.authority > 0) || !t.fixedHost && o.hidesHost(text) {
		return nil, false
	}
	head, query, fragment := text[:o.query], text[o.query:o.fragment], text[o.fragment:]
	m := matcher{t: t, url: o, maxSteps: spareSteps + stepsPerByte*int64(len(text)+len(t.text))}
	if !m.search(t.head, head) || !m.search(t.fragment, fragment) || !m.matchQuery(query) {
		return nil, false
	}
	// No value of "{a}.{b}" holds the dot of "/./", but together they make it.
	if path := u.RawPath(); !t.hasDots && segment.MayHoldDots(path) && segment.HoldsDots(path) {
		return nil, false
	}
	return m.vars()
}

// A capture is the plain value of one use of a variable.
type capture struct {
	defined bool
	text    string
	list    []string // in place of text, under "*"
}

// captureText captures the members of the text that a search found for varspec i.
func (m *matcher) captureText(i int, text string) {
	v := &m.t.specs[i]
	for more := true; more; {
		member := text
		more = false
		if v.explode {
			member, text, more = strings.Cut(text, string(v.op.sep))
		}
		if v.op.named {
			_, member, _ = strings.Cut(member, "=")
		}
		m.capture(i, member)
	}
}

// capture decodes the value of varspec i, or one more member of it.
func (m *matcher) capture(i int, raw string) {
	if m.captures == nil {
		m.captures = make([]capture, len(m.t.specs))
	}
	v, c := &m.t.specs[i], &m.captures[i]
	m.climbs = m.climbs || v.place < inQuery && segment.HoldsDots(raw)
	text, _ := pct.Unescape(raw, v.place == inQuery && !v.op.reserved)
	if c.defined = true; !v.explode {
		c.text = text
		return
	}
	if len(c.list) == cap(c.list) {
		c.list = slices.Grow(c.list, len(c.list)+4) // append's smaller steps would take five times the memory in all
	}
	c.list = append(c.list, text)
}

// matchQuery matches a query, which has its "?". Pairs with one key go to that key's patterns in turn.
func (m *matcher) matchQuery(query string) bool {
	t := m.t
	if t.params == nil {
		return m.search(t.query, query)
	}
	query = strings.TrimPrefix(query, "?")
	seen, required := make(map[string]int, 8), 0
	for start, end := range form.Pairs(query) {
		key, value, _ := strings.Cut(query[start:end], "=")
		key, _ = pct.Unescape(key, true)
		patterns, n := t.params[key], seen[key]
		if patterns == nil {
			continue
		}
		if n == len(patterns) {
			return false
		}
		p := patterns[n]
		if p.literals == nil { // "{?key}"
			m.capture(p.first, value)
		} else if required++; !m.search(p, value) {
			return false
		}
		if p.literals != nil || !t.specs[p.first].explode { // a list takes the later pairs too
			seen[key]++
		}
	}
	return required == t.requiredParams
}

// vars returns the captured values, if the template could have been expanded with them.
func (m *matcher) vars() (Vars, bool) {
	if m.climbs || !m.usesAgree() {
		return nil, false
	}
	vars := make(Vars, len(m.t.names))
	for i, c := range m.captures {
		switch v := &m.t.specs[i]; {
		case v.source != i || !c.defined:
		case v.explode:
			vars[v.name] = c.list
		case v.cut(c.text, false) != c.text: // too long for its prefix
			return nil, false
		default:
			vars[v.name] = c.text
		}
	}
	return vars, true
}

// usesAgree reports whether each use of a variable shows what its source does.
func (m *matcher) usesAgree() bool {
	if len(m.t.names) == len(m.t.specs) {
		return true
	}
	texts := make([]string, len(m.captures))
	for i, c := range m.captures {
		texts[i] = c.text + strings.Join(c.list, ",")
	}
	for i, c := range m.captures {
		v := &m.t.specs[i]
		if c.defined != m.captures[v.source].defined || texts[i] != v.cut(texts[v.source], false) {
			return false
		}
	}
	return true
}
