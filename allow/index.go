package allow

import "github.com/urlkit/urlkit/internal/ascii"

// An index finds the patterns that may match a host, by the literal labels at their end.
type index struct {
	exact map[string]*pattern // by host, in lower case
	below map[string]*pattern // by what follows the last label with a wildcard, such as ".example.com"
	// lengths tells which lengths the keys of below have, which spares most look-ups.
	lengths []bool
}

func (x *index) add(p *pattern) {
	if x.exact == nil {
		x.exact, x.below = map[string]*pattern{}, map[string]*pattern{}
	}
	key, patterns := ascii.Lower(p.domain), x.exact
	if p.wild != "" {
		patterns = x.below
		x.lengths = append(x.lengths, make([]bool, max(len(key)+1-len(x.lengths), 0))...)
		x.lengths[len(key)] = true
	}
	p.next, patterns[key] = patterns[key], p
}

// find returns a pattern that may match name, which is in lower case, and that passes the test.
func (x *index) find(name string, test func(*pattern) bool) *pattern {
	if p := first(x.exact[name], test); p != nil {
		return p
	}
	for n := range min(len(x.lengths), len(name)) {
		if domain := name[len(name)-n:]; x.lengths[n] && (n == 0 || domain[0] == '.') {
			if p := first(x.below[domain], test); p != nil {
				return p
			}
		}
	}
	return nil
}

func first(p *pattern, test func(*pattern) bool) *pattern {
	for p != nil && !test(p) {
		p = p.next
	}
	return p
}

// approves reports whether a pattern of x approves t, if t is not ambiguous.
func (x *index) approves(t *target) bool {
	name := t.name
	if !t.isPlain {
		name = ascii.Lower(name)
	}
	return x.find(name, func(p *pattern) bool { return p.approves(t) }) != nil
}

// exclusion returns a pattern of x that some reader of t would match, or nil.
func (x *index) exclusion(t *target) *pattern {
	if x.exact == nil {
		return nil
	}
	var buf [4]string
	names := t.appendNames(buf[:0])
	var tried map[*pattern]bool // or each name of a long list would read the path again
	if len(names) > len(buf) {
		tried = map[*pattern]bool{}
	}
	for _, name := range names {
		if p := x.find(name, func(p *pattern) bool {
			if tried[p] || !p.matchesName(name) {
				return false
			}
			if tried != nil {
				tried[p] = true
			}
			return p.bars(t)
		}); p != nil {
			return p
		}
	}
	return nil
}
