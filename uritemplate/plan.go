package uritemplate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/urlkit/urlkit/internal/ascii"
	"github.com/urlkit/urlkit/internal/segment"
	"github.com/urlkit/urlkit/internal/split"
)

// A place is where in a URL the template puts a variable. The values before it
// may be empty, so an expansion is still checked against it.
type place uint8

const (
	anywhere place = iota // a {+…} that starts the template, and may be a whole URL
	inScheme
	inUserinfo
	inHost
	inPort
	inPath
	inQuery
	inFragment
)

// plan works out where each variable stands. It reads an outline of the
// template, which has the literals and one "{}" for each expression.
func (t *Template) plan() {
	outline, at := t.outline()
	o := layoutOf(outline)
	if rest, ok := strings.CutPrefix(outline, "{}//"); ok { // the value brings the scheme's ":"
		o = layoutOf("{://" + rest)
	}
	t.slashesAfter, t.slashes = -1, o.authority
	for i := 0; i < len(at) && at[i] < o.authority; i++ {
		t.slashesAfter, t.slashes = i, o.authority-at[i]-len("{}")
	}
	literalsEnd := len(strings.TrimRight(outline[:o.port], "&{}")) // in the host
	next := t.tail
	for i := len(t.specs) - 1; i >= 0; i-- {
		v := &t.specs[i]
		v.hostFollows = !split.EndsSegment(next, 0)
		v.setPlace(outline[:at[i]], o, at[i] < literalsEnd)
		if v.setGuards(outline[:at[i]], outline[at[i]+len("{}"):], i+1 == len(at) || t.specs[i+1].first) {
			t.guarded = append(t.guarded, int32(i))
		}
		next = cmp.Or(v.literals, next)
	}
	slices.Reverse(t.guarded)
	t.settled = len(t.specs) == 0 || settles(t.specs[0].literals)
}

// settles reports whether no text after the first literals s can change their scheme and authority.
func settles(s string) bool {
	o := layoutOf(s)
	if o.authority > 0 {
		return o.path < len(s) && o.host < o.port
	}
	return o.colon == 0 && len(split.FirstSegment(s)) < len(s) && s != "/"
}

// outline returns the outline, and where in it the expression of each variable is.
// An operator that starts a component is written before its "{}".
func (t *Template) outline() (outline string, at []int) {
	var b strings.Builder
	at = make([]int, len(t.specs))
	for i := range t.specs {
		if v := &t.specs[i]; v.first {
			b.WriteString(v.literals)
			if v.op.first != 0 && v.op.first != '.' && v.op.first != ';' {
				b.WriteByte(v.op.first)
			}
			b.WriteString("{}")
		}
		at[i] = b.Len() - len("{}")
	}
	return b.String() + t.tail, at
}

// setPlace is given the outline before v, and whether literals after v are in the host.
func (v *varspec) setPlace(before string, o layout, literalsFollow bool) {
	v.place, v.opensAuthority = o.placeOf(len(before)), len(before) == o.authority
	switch {
	case v.place == inScheme && o.authority > 0:
	case before == "" && v.first && v.op.isPlus():
		v.place = anywhere
	case v.place == inScheme && len(before) > 0 && before[0] == '{', // as in "{+base}{x}:8"
		(v.place == inHost || v.place == inPort) && !v.mayStandInHost(before[len(before)-1], literalsFollow):
		v.place = inPath
	}
}

// mayStandInHost reports whether the template leaves a part of the host or the
// port to v, which follows this byte. It does not after another value, which may
// be a whole host. A {+…} after a whole name starts the path.
func (v *varspec) mayStandInHost(last byte, literalsFollow bool) bool {
	if v.op.isPlus() {
		return strings.IndexByte("/@.-[:", last) >= 0
	}
	return !v.op.named && (last != '}' || literalsFollow)
}

// setGuards notes what checkValue must test, and reports whether there is anything.
// isLast tells whether v ends its expression, around which the outline is given.
func (v *varspec) setGuards(before, after string, isLast bool) bool {
	v.isSegment = v.op == &simple && isLast && v.place == inPath && ascii.EndsWith(before, '/') && split.EndsSegment(after, 0)
	switch {
	case !v.op.isPlus() || isLast && after == "" || v.place == inFragment:
	case v.place == inQuery || isLast && (after[0] == '#' || after[0] == '&'):
		v.swallowers = "#"
	default:
		v.swallowers = "?#"
	}
	return v.isSegment || v.swallowers != ""
}

// A layout is where the parts of a URL, or of an outline, start.
type layout struct {
	colon           int // the length of the scheme and its ":"
	authority       int // after the "//", or 0
	host, port      int
	path            int
	query, fragment int
}

func layoutOf(s string) layout {
	head, query, _ := split.Tail(s)
	o := layout{query: len(head), fragment: len(head) + len(query)}
	o.colon = strings.IndexByte(segment.First(head), ':') + 1
	o.host, o.port, o.path = o.colon, o.colon, o.colon
	if rest, ok := strings.CutPrefix(head[o.colon:], "//"); ok {
		o.authority = o.colon + len("//")
		authority := segment.First(rest)
		start, end, _ := split.Host(authority)
		o.host, o.port, o.path = o.authority+start, o.authority+end, o.authority+len(authority)
	}
	return o
}

func (o layout) placeOf(i int) place {
	for p, end := range [...]int{inScheme: o.colon, inUserinfo: o.host, inHost: o.port, inPort: o.path, inPath: o.query, inQuery: o.fragment} {
		if i < end {
			return place(p)
		}
	}
	return inFragment
}
