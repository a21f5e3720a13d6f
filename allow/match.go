package allow

import (
	"bytes"
	"slices"
	"strings"

	"github.com/urlkit/urlkit"
	"github.com/urlkit/urlkit/internal/ascii"
	"github.com/urlkit/urlkit/internal/form"
	"github.com/urlkit/urlkit/internal/pct"
	"github.com/urlkit/urlkit/internal/scheme"
	"github.com/urlkit/urlkit/internal/segment"
	"github.com/urlkit/urlkit/internal/split"
)

// approves reports whether p, which is no exclusion, matches t in its normal form.
func (p *pattern) approves(t *target) bool {
	if !p.matchesName(t.name) {
		return false
	}
	if p.shape == nil {
		return t.isSite() && (t.port == "" || t.normal().Port() == "")
	}
	switch u, want := t.normal(), p.shape; {
	case want.scheme == "" && !t.isSite():
		return false
	case want.scheme != "" && (u.Scheme() != want.scheme || u.HasAuthority() != want.url.HasAuthority() || userinfoOf(u) != userinfoOf(want.url)):
		return false
	case !want.anyTail && tailOf(u) != tailOf(want.url):
		return false
	default:
		return want.approvesPort(u) && want.approvesPath(u, &t.room.path)
	}
}

func (t *target) isSite() bool {
	name := t.scheme().Name
	return name == "https" || name == "http"
}

// userinfoOf and tailOf keep the delimiters, so that an empty part differs from none.
func userinfoOf(u urlkit.URL) string { return strings.TrimSuffix(u.RawAuthority(), u.Host()) }
func tailOf(u urlkit.URL) string {
	head, _, _ := split.Tail(u.String())
	return u.String()[len(head):]
}

func (s *shape) approvesPort(u urlkit.URL) bool {
	if s.scheme == "" && s.port != 0 {
		port, _ := u.EffectivePort()
		return port == s.port
	}
	return s.anyPort || u.Port() == s.url.Port()
}

func (s *shape) approvesPath(u urlkit.URL, buf *[]byte) bool {
	path, want := u.RawPath(), s.url.RawPath()
	switch {
	case !s.hasPath:
		return s.scheme == "" || path == "" || path == "/" && !s.url.IsOpaque()
	case u.IsOpaque() || s.url.IsOpaque() || !strings.Contains(want, "*"):
		return path == want
	}
	return matchSegments(want, path, func(want, got string) bool {
		if !strings.Contains(want, "*") {
			return want == got
		}
		return matchPart(want, got) && (!strings.ContainsAny(got, "%;") || segment.Agrees(want, got, buf, matchPart))
	})
}

// bars reports whether some reader of t would match the exclusion p, whose host matches.
func (p *pattern) bars(t *target) bool {
	u, want := t.normal(), p.shape
	if want == nil {
		return true
	}
	if port, known := u.EffectivePort(); want.port != 0 && known && port != want.port || want.scheme != "" && u.IsAbs() && u.Scheme() != want.scheme {
		return false
	}
	if !want.anyTail && !hasParams(u.RawQuery(), want.url.RawQuery(), &t.room.path) {
		return false
	}
	path := t.written.RawPath()
	return !want.hasPath || want.barsPath(u.RawPath(), &t.room.path) ||
		segment.HoldsDots(path) && want.barsPath(normalWithDots(path), &t.room.path) ||
		u.HasQuery() && scheme.DriverOf(u.Scheme()) != nil && want.barsSetting(u, &t.room.path)
}

// barsSetting is for a driver, which may take its database from a setting such as "db",
// "dbname", "database" or "initial catalog", in place of the path.
func (s *shape) barsSetting(u urlkit.URL, buf *[]byte) bool {
	for key, value := range u.Params() {
		key = strings.ToLower(key)
		namesDatabase := strings.Contains(key, "db") || strings.Contains(key, "database") || strings.Contains(key, "catalog")
		if namesDatabase && s.barsPath("/"+urlkit.Escape(value), buf) {
			return true
		}
	}
	return false
}

// normalWithDots is for a server that merges slashes before it removes dot segments.
func normalWithDots(path string) string {
	b, _ := pct.AppendNormal(nil, path, true)
	return string(b)
}

func (s *shape) barsPath(path string, buf *[]byte) bool {
	for got := range segment.Readings(path, buf) {
		if slices.ContainsFunc(s.readings, func(want string) bool { return matchSegments(want, got, matchPart) }) {
			return true
		}
	}
	return false
}

// hasParams reports whether a query has each pair of want, among others and in any case.
// Some servers split at ";" too.
func hasParams(query, want string, buf *[]byte) bool {
	for pair := range strings.FieldsFuncSeq(want, func(r rune) bool { return r == '&' || r == ';' }) {
		found := hasPair(query, pair, buf)
		for part := range strings.SplitSeq(query, ";") {
			found = found || part != query && hasPair(part, pair, buf)
		}
		if !found {
			return false
		}
	}
	return true
}

// hasPair reports whether a query has the pair want, or its key if want has no value.
func hasPair(query, want string, buf *[]byte) bool {
	wantKey, wantValue, _ := strings.Cut(want, "=")
	for start, end := range form.Pairs(query) {
		key, value, _ := strings.Cut(query[start:end], "=")
		if sameText(key, wantKey, buf) && (wantValue == "" || sameText(value, wantValue, buf)) {
			return true
		}
	}
	return false
}

// sameText reports whether two keys or values are equal in any case, once they are decoded in buf.
func sameText(a, b string, buf *[]byte) bool {
	first, _ := pct.AppendUnescaped((*buf)[:0], a, true)
	*buf, _ = pct.AppendUnescaped(first, b, true)
	return bytes.EqualFold(first, (*buf)[len(first):])
}

// matchesName reports whether a normal host has p's labels.
func (p *pattern) matchesName(name string) bool {
	if p.wild == "" {
		return name == p.domain
	}
	name, ok := strings.CutSuffix(name, p.domain)
	if !ok || name == "" || p.domain == "" && isAddress(name) {
		return false
	}
	for wild := p.wild; wild != "**"; {
		i, j := strings.LastIndexByte(wild, '.'), strings.LastIndexByte(name, '.')
		if !matchPart(wild[i+1:], name[j+1:]) || (i < 0) != (j < 0) {
			return false
		}
		if i < 0 {
			break
		}
		wild, name = wild[:i], name[:j]
	}
	return true
}

// matchSegments reports whether each segment of path matches that of want, in which a last "**" is the rest.
func matchSegments(want, path string, match func(want, got string) bool) bool {
	for want != "" && want != "/**" {
		if path == "" {
			return false
		}
		w, got := segment.First(want[1:]), segment.First(path[1:])
		if !match(w, got) {
			return false
		}
		want, path = want[1+len(w):], path[1+len(got):]
	}
	return want != "" || path == ""
}

// matchPart matches one label or segment, where a "*" alone is not empty.
func matchPart(want, got string) bool { return ascii.Glob(want, got) && (got != "" || want != "*") }
