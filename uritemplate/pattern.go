package uritemplate

import (
	"strings"

	"github.com/urlkit/urlkit/internal/ascii"
	"github.com/urlkit/urlkit/internal/pct"
)

// A pattern is a part of a template that is matched from left to right.
type pattern struct {
	items []item
	tail  string // the literals after them
}

// An item is a variable, and the literals before it.
type item struct {
	literals string
	index    int // in the template's specs
}

func (p *pattern) add(index int) {
	p.items, p.tail = append(p.items, item{literals: p.tail, index: index}), ""
}

func (p *pattern) literalsBefore(i int) string {
	if i < len(p.items) {
		return p.items[i].literals
	}
	return p.tail
}

// A param is a pair of the query that a template names: "{?key}", or "key=" and a pattern.
type param struct {
	index int // of the variable in "{?key}", or -1
	value pattern
}

// planMatch splits t into the patterns of its components.
func (t *Template) planMatch() {
	current, afterPlus := &t.head, false
	addLiterals := func(s string) {
		if i := strings.IndexAny(s, "?#"); current == &t.head && (i >= 0 || afterPlus && ascii.StartsWith(s, '&')) {
			if afterPlus && s[0] == '&' {
				i = 0
			}
			current.tail, s, current = current.tail+s[:i], s[i:], &t.query
		}
		if i := strings.IndexByte(s, '#'); current == &t.query && i >= 0 {
			current.tail, s, current = current.tail+s[:i], s[i:], &t.fragment
		}
		current.tail += s
	}
	for i := range t.specs {
		v := &t.specs[i]
		addLiterals(v.literals)
		if v.op.first == '#' {
			current = &t.fragment
		} else if current == &t.head && (v.op.first == '?' || v.op.first == '&' && afterPlus) {
			current = &t.query
		}
		current.add(i)
		afterPlus = v.op.isPlus()
	}
	addLiterals(t.tail)
	t.params = t.paramsOf(&t.query)
	for _, params := range t.params {
		for _, p := range params {
			if p.index < 0 {
				t.literalParams++
			}
		}
	}
}

// paramsOf returns the pairs of a query by decoded key. It returns nil if a
// variable stands in a key, as in "?{k}=1": such a query is matched in order.
func (t *Template) paramsOf(query *pattern) map[string][]*param {
	params := map[string][]*param{}
	var open *param // whose value is being read
	for i := 0; i <= len(query.items); i++ {
		literals := query.literalsBefore(i)
		if i == 0 && literals != "" {
			literals = "&" + literals[len("?"):]
		}
		more, pairs, _ := strings.Cut(literals, "&")
		if more != "" && open == nil {
			return nil
		} else if more != "" {
			open.value.tail = more
		}
		for pair := range strings.SplitSeq(pairs, "&") {
			if key, value, assigned := strings.Cut(pair, "="); len(more) < len(literals) {
				open = addParam(params, key, &param{-1, pattern{tail: value}}, assigned)
			}
		}
		if i == len(query.items) {
			break
		}
		switch index := query.items[i].index; {
		case t.specs[index].op.form:
			open = addParam(params, t.specs[index].name, &param{index: index}, false)
		case open == nil:
			return nil
		default:
			open.value.add(index)
		}
	}
	return params
}

// addParam adds p, unless there is no pair, and returns it if its value may go on.
func addParam(params map[string][]*param, key string, p *param, assigned bool) *param {
	if key != "" || assigned {
		key, _ = pct.Unescape(key, true)
		params[key] = append(params[key], p)
	}
	if assigned {
		return p
	}
	return nil
}
