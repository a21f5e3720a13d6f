package uritemplate

import (
	"errors"
	"strings"

	"github.com/urlkit/urlkit"
	"github.com/urlkit/urlkit/internal/scheme"
	"github.com/urlkit/urlkit/internal/segment"
)

// A span is the part of a URL's text that one varspec gave, with the byte that leads it.
type span struct{ start, end int32 }

// check parses an expansion, and refuses it if values gave it another shape than t shows.
func (t *Template) check(text string, spans []span) (urlkit.URL, error) {
	if !t.settled && len(spans) > 0 { // first, since a changed host is often an invalid one too
		if i := t.hostChanger(text, spans); i >= 0 {
			return urlkit.URL{}, t.specs[i].fault(urlkit.ErrHost)
		}
	}
	for _, i := range t.guarded {
		if err := t.checkValue(int(i), text, spans); err != nil {
			return urlkit.URL{}, err
		}
	}
	u, err := t.parse(text, spans)
	if err != nil {
		return urlkit.URL{}, err
	}
	if segment.MayHoldDots(u.RawPath()) {
		if i := t.dotMaker(text, spans); i >= 0 {
			return urlkit.URL{}, t.specs[i].fault(urlkit.ErrDotSegment)
		}
	}
	return u, nil
}

// checkValue refuses an empty segment, and a delimiter that would swallow the rest of the template.
func (t *Template) checkValue(i int, text string, spans []span) error {
	v, first := &t.specs[i], i
	if !v.isSegment {
		if strings.ContainsAny(text[spans[i].start:spans[i].end], v.swallowers) {
			return v.fault(urlkit.ErrCharacter).because(`its "?" or "#" would swallow a later part; escape it`)
		}
		return nil
	}
	for !t.specs[first].first {
		first--
	}
	if spans[first].start == spans[i].end {
		return v.fault(urlkit.ErrEmptySegment).because("give it a value; an optional segment is written {/" + v.name + "}")
	}
	return nil
}

// hostChanger returns the index of a varspec that gave text, an expansion,
// another scheme or authority than t shows, or -1.
func (t *Template) hostChanger(text string, spans []span) int {
	o := layoutOf(text)
	if o.authority != t.authorityIn(spans, o) {
		return firstReaching(spans, o.colon)
	}
	for i, s := range spans {
		if int(s.start) > o.path {
			break
		}
		if s.end > s.start && int(s.end) > t.specs[i].mayReach(text, int(s.start), o) {
			return i
		}
	}
	// A browser reads the path of "https:///evil.example" as its host.
	if o.host == o.port && o.colon > 0 && scheme.Lookup(text[:o.colon-1]).Has(scheme.NeedsHost) && strings.Trim(text[o.path:o.query], "/") != "" {
		return firstReaching(spans, o.host)
	}
	return -1
}

// authorityIn returns where the authority of an expansion must start, or 0 if it may have none.
// Its "//" is the template's own, or else in the value that starts the template.
func (t *Template) authorityIn(spans []span, o layout) int {
	switch {
	case t.slashesAfter >= 0:
		return int(spans[t.slashesAfter].end) + t.slashes
	case t.slashes == 0 && t.specs[0].place == anywhere && o.authority <= int(spans[0].end):
		return o.authority
	}
	return t.slashes
}

// firstReaching returns the index of the first span that reaches offset, or else of the last.
func firstReaching(spans []span, offset int) int {
	for i, s := range spans {
		if int(s.end) >= offset {
			return i
		}
	}
	return len(spans) - 1
}

// mayReach returns how far a value of v may go, if it starts at text[start],
// before the path or with it. o is the layout of text.
func (v *varspec) mayReach(text string, start int, o layout) int {
	switch {
	case v.place == inScheme:
		return o.colon
	case v.place == inUserinfo:
		return o.host - len("@")
	case v.place == inHost || v.place == inPort:
		if start < o.host && !v.opensAuthority {
			return start // an "@" would make a userinfo of the name before it
		}
		if v.hostFollows {
			return o.path
		}
	case v.place >= inPath && start < o.path && (start <= o.port || text[start-1] != ':'): // only a port may follow a base
		return start
	}
	return len(text)
}

// dotMaker returns the index of a varspec that has a part in a segment of text which holds a dot segment, or -1.
func (t *Template) dotMaker(text string, spans []span) int {
	o := layoutOf(text)
	start, first := o.path, 0
	for s := range strings.SplitSeq(text[o.path:o.query], "/") {
		end := start + len(s)
		for first < len(spans) && int(spans[first].end) < start {
			first++
		}
		for i, holds := first, segment.HoldsDots(s); holds && i < len(spans) && int(spans[i].start) <= end; i++ {
			// An empty {x} has a part too: it is what leaves the dots of "{x}.{y}" alone.
			v, s := &t.specs[i], spans[i]
			if v.place != anywhere && (v.op.first == 0 || s.end > s.start && int(s.start) < end) {
				return i
			}
		}
		start = end + len("/")
	}
	return -1
}

// parse returns the URL of an expansion. A zone and brackets in the query may
// stay; what a value brought to the path or fragment is escaped. It keeps only
// the cause of the parser's error, which may show a character of a value.
func (t *Template) parse(text string, spans []span) (urlkit.URL, error) {
	u, err := urlkit.ParseExtended(text)
	if err == nil {
		return u, nil
	}
	e, _ := errors.AsType[*urlkit.Error](err)
	i := len(spans) - 1 // the last variable that wrote anything up to the fault
	for i >= 0 && (int(spans[i].start) > e.Offset || spans[i].start == spans[i].end && i > 0) {
		i--
	}
	if i < 0 {
		return urlkit.URL{}, &Error{Offset: min(e.Offset, len(t.text)), Err: e.Err}
	}
	isLead := e.Offset == int(spans[i].start) && t.specs[i].op.first == '#'
	if e.Offset < int(spans[i].end) && !isLead && (e.Component == urlkit.ComponentPath || e.Component == urlkit.ComponentFragment) {
		if u, err = urlkit.ParseLenient(text); err == nil {
			return u, nil
		}
		errors.As(err, &e)
	}
	return urlkit.URL{}, t.specs[i].fault(e.Err)
}
