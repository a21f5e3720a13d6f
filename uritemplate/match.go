package uritemplate

import (
	"iter"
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
// "+" is a space. A character that is no delimiter where it stands need not be
// escaped: "/{x}" matches "/a@b".
//
//   - A variable in the path ends with the path, and a {x} that is a whole segment is not empty.
//   - The query's pairs may come in any order. Those that t does not name are
//     ignored: [urlkit.URL.Params] has them. A second value for a string is no match.
//   - There is no match if a value from the path holds a dot segment under any
//     reading of [urlkit.URL.Within], or if u has a fragment and t has none.
//
// Where several splits fit, a variable is defined if it can be, and earlier
// variables take the least: "{a}.{b}" splits "x.tar.gz" at the first dot. A
// variable that t uses twice must agree with itself in that split.
//
// Time and memory are linear in the lengths of t and u. To keep them so, Match
// gives up after reading a long URL some sixty times, which takes a template
// with dozens of variables that nothing sets apart, or a literal that repeats itself.
func (t *Template) Match(u urlkit.URL) (Vars, bool) {
	text := u.String()
	if matchLiterals(text, 0, t.head.literalsBefore(0)) < 0 {
		return nil, false
	}
	m := matcher{t: t, url: layoutOf(text)}
	if n := len(t.specs) - len(m.few); n > 0 {
		m.more = make([]capture, n)
	}
	if !m.matchHead(text[:m.url.query]) || !m.search(&t.fragment, text[m.url.fragment:], inFragment) || !m.matchQuery(u) {
		return nil, false
	}
	return m.vars()
}

// matchHead matches the text before the query.
func (m *matcher) matchHead(text string) bool {
	t := m.t
	isFree := len(t.specs) > 0 && t.specs[0].place == anywhere
	if !isFree && (t.slashes > 0) != (m.url.authority > 0) || !m.search(&t.head, text, inPath) {
		return false
	}
	for _, it := range t.head.items {
		for member := range m.members(it.index) {
			if segment.HoldsDots(member) {
				return false
			}
		}
	}
	return true
}

func (m *matcher) matchQuery(u urlkit.URL) bool {
	t, query := m.t, u.RawQuery()
	if t.params == nil {
		return m.search(&t.query, u.String()[m.url.query:m.url.fragment], inQuery)
	}
	if len(t.params) == 0 {
		return true
	}
	seen, written := make(map[string]int, 8), 0
	for start, end := range form.Pairs(query) {
		rawKey, value, _ := strings.Cut(query[start:end], "=")
		key, _ := pct.Unescape(rawKey, true)
		params := t.params[key]
		if params == nil {
			continue
		}
		n := seen[key]
		if n == len(params) {
			return false
		}
		p := params[n]
		switch {
		case p.index < 0:
			if written++; !m.search(&p.value, value, inQuery) {
				return false
			}
		case t.specs[p.index].explode:
			c := m.capture(p.index)
			if len(c.list) == cap(c.list) {
				c.list = slices.Grow(c.list, len(c.list)+4) // append's smaller steps would take five times the memory in all
			}
			c.defined, c.list = true, append(c.list, decode(&t.specs[p.index], value))
			continue
		default:
			*m.capture(p.index) = capture{defined: true, text: value}
		}
		seen[key] = n + 1
	}
	return written == t.literalParams
}

// vars returns the values that the captures hold.
func (m *matcher) vars() (Vars, bool) {
	t := m.t
	vars := make(Vars, len(t.names))
	for i := range t.specs {
		v, c := &t.specs[i], m.capture(i)
		if !c.defined {
			continue
		}
		value := m.value(i)
		if s, ok := value.(string); ok && v.prefix > 0 && prefixLen(s, int(v.prefix), false) < len(s) {
			return nil, false
		}
		if len(t.names) == len(t.specs) || showsMore(value, vars[v.name]) {
			vars[v.name] = value
		}
	}
	if len(t.names) < len(t.specs) && !m.agreesWith(vars) {
		return nil, false
	}
	return vars, true
}

// showsMore chooses among the uses of one variable: a list counts, and else the longest.
func showsMore(value, earlier any) bool {
	return earlier == nil || isComposite(value) || !isComposite(earlier) && len(joined(value)) > len(joined(earlier))
}

func (m *matcher) value(i int) any {
	v, c := &m.t.specs[i], m.capture(i)
	switch {
	case c.list != nil:
		return c.list
	case !v.explode && v.op.named && c.end > 0: // search leaves the "=" in
		return decode(v, strings.TrimPrefix(c.text, "="))
	case !v.explode:
		return decode(v, c.text)
	}
	list := make([]string, 0, strings.Count(c.text, string(v.op.sep))+1)
	for member := range m.members(i) {
		list = append(list, decode(v, member))
	}
	return list
}

// members yields the values in the text that search found for varspec i, still escaped.
func (m *matcher) members(i int) iter.Seq[string] {
	return func(yield func(string) bool) {
		v, c := &m.t.specs[i], m.capture(i)
		for rest, more := c.text, c.defined; more; {
			member := rest
			if more = false; v.explode {
				member, rest, more = strings.Cut(rest, string(v.op.sep))
			}
			if v.op.named {
				_, member, _ = strings.Cut(member, "=")
			}
			if !yield(member) {
				return
			}
		}
	}
}

func decode(v *varspec, s string) string {
	text, _ := pct.Unescape(s, v.place == inQuery && !v.op.reserved)
	return text
}

// agreesWith reports whether each use of a variable shows its value in vars.
func (m *matcher) agreesWith(vars Vars) bool {
	whole := make([]string, len(m.t.names))
	for slot, name := range m.t.names {
		whole[slot] = joined(vars[name])
	}
	for i := range m.t.specs {
		v, got := &m.t.specs[i], ""
		want := whole[v.slot]
		if v.prefix > 0 {
			want = want[:prefixLen(want, int(v.prefix), false)]
		}
		if m.capture(i).defined {
			got = joined(m.value(i))
		}
		if got != want {
			return false
		}
	}
	return true
}

func joined(value any) string {
	if list, ok := value.([]string); ok {
		return strings.Join(list, ",")
	}
	s, _ := value.(string)
	return s
}
