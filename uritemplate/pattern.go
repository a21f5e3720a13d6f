package uritemplate

import (
	"strings"

	"github.com/urlkit/urlkit/internal/pct"
)

// A pattern is a part of a template that is matched from left to right.
type pattern struct {
	first    int      // the index of its first varspec
	literals []string // before each of its varspecs, and after the last
}

// patternOf returns the pattern of a part of the outline, which starts with varspec first.
func patternOf(outline string, first int) pattern {
	p := pattern{first, strings.Split(outline, "}")}
	for i, s := range p.literals[:len(p.literals)-1] {
		p.literals[i] = s[:len(s)-1] // without the operator's symbol
	}
	return p
}

// end returns the index of the varspec after p.
func (p pattern) end() int { return p.first + len(p.literals) - 1 }

// planMatch splits t, which has this outline and layout, into the patterns of its components.
func (t *Template) planMatch(outline string, o layout) {
	t.head = patternOf(outline[:o.query], 0)
	t.query = patternOf(outline[o.query:o.fragment], t.head.end())
	t.fragment = patternOf(outline[o.fragment:], t.query.end())
	t.planParams(outline[o.query:o.fragment])
}

// planParams finds the pairs that the outline of a query names. The pattern of
// "key=…" is that of its value, and the pattern of "{?key}" has no literals.
func (t *Template) planParams(query string) {
	params, next := map[string][]pattern{}, t.query.first
	query = strings.ReplaceAll(query, "?}", "&}")
	for pair := range strings.SplitSeq(query[min(len("?"), len(query)):], "&") {
		key, value, _ := strings.Cut(pair, "=")
		p := pattern{first: next}
		switch {
		case pair == "":
			continue
		case pair == "}":
			key = t.specs[next].name
			next++
		case strings.Contains(key, "}"):
			return // as in "?{k}=1": such a query is matched in order
		default:
			p = patternOf(value, next)
			next = p.end()
			t.requiredParams++
		}
		key, _ = pct.Unescape(key, true)
		params[key] = append(params[key], p)
	}
	t.params = params
}
