package urlkit

import (
	"iter"
	"strconv"
	"strings"

	"github.com/urlkit/urlkit/internal/ascii"
	"github.com/urlkit/urlkit/internal/pct"
	"github.com/urlkit/urlkit/internal/segment"
)

// Segments yields the segments of the path, decoded. "/q/a%2Fb" has the two
// segments "q" and "a/b". A trailing slash gives a last, empty segment, and an
// empty path has none.
func (u URL) Segments() iter.Seq[string] {
	return func(yield func(string) bool) {
		path := u.barePath()
		if path == "" {
			return
		}
		escaped := strings.Contains(path, "%")
		for s := range strings.SplitSeq(strings.TrimPrefix(path, "/"), "/") {
			if escaped {
				s = pct.Decode(s)
			}
			if !yield(s) {
				return
			}
		}
	}
}

// WithPath returns u with its path set to the plain text s, in which "/"
// separates segments. Under an authority, a path without a leading "/" gets one.
// Dot segments are kept: to add untrusted text, use [URL.JoinSegments].
func (u URL) WithPath(s string) URL {
	if s == u.RawPath() && u.at.GuardLen(s) == 0 && pct.Path.Fits(s, pct.Plain) {
		return u
	}
	var w writer
	return w.path(u, appendPlainPath(w.openPath(u, pct.Path.Room(s, pct.Plain)+len("%2E")), s, u.at))
}

// appendPlainPath appends a path that is given as plain text. If it starts like a
// guard, which Path would omit, the dot of "/.//a" or the colon of "./a:b" is escaped.
func appendPlainPath(b []byte, s string, at offsets) []byte {
	switch {
	case at.GuardLen(s) == 0:
	case s[0] == '/':
		b, s = append(b, "/%2E"...), s[len("/."):]
	default:
		first := segment.First(s[len("./"):])
		b, s = pct.NoColon.AppendEscaped(append(b, "./"...), first, pct.Plain), s[len("./")+len(first):]
	}
	return pct.Path.AppendEscaped(b, s, pct.Plain)
}

// WithRawPath returns u with its path set to the URL text s. Escapes and IRI
// characters stay; other illegal bytes, "?" and "#" among them, are escaped.
func (u URL) WithRawPath(s string) URL {
	if s == u.RawPath() {
		return u
	}
	var w writer
	return w.path(u, pct.Path.AppendEscaped(w.openPath(u, pct.Path.Room(s, pct.IRI)), s, pct.IRI))
}

// JoinPath returns u with the URL text path added below its own path, and one
// "/" between them. Other slashes stay, a trailing one too, and so do u's query
// and fragment. Illegal bytes, "?" and "#" among them, are escaped.
//
// The result cannot leave u's path: a dot segment is an error, however it is
// spelled, and so is a segment that hides one, as "..%2Fx" and "..;x" do; see [URL.Within].
func (u URL) JoinPath(path string) (URL, error) {
	if len(path) > MaxLength {
		return URL{}, errTooLong()
	}
	if path == "" {
		return u, nil
	}
	if i := segment.IndexClimb(path); i >= 0 {
		return URL{}, newError(ComponentPath, i, ErrDotSegment).because("use Resolve to follow a reference")
	}
	size := len("/") + pct.Path.Room(path, pct.IRI)
	if u.tooLong(size) {
		return URL{}, errTooLong()
	}
	var w writer
	b := u.appendAsDirectory(w.openPath(u, len(u.RawPath())+size))
	if len(b) > 0 {
		path = strings.TrimPrefix(path, "/")
	}
	return limited(w.path(u, pct.Path.AppendEscaped(b, path, pct.IRI)))
}

// appendAsDirectory appends u's path with a final "/", unless there is nothing to be below.
func (u URL) appendAsDirectory(b []byte) []byte {
	path := u.RawPath()
	b = append(b, path...)
	if ascii.EndsWith(path, '/') || path == "" && !u.HasAuthority() {
		return b
	}
	return append(b, '/')
}

// JoinSegments returns u with each argument added to its path as one segment
// of plain text: the "/" of "team/app" is escaped.
//
// The result cannot leave u's path, even for a server that decodes before it
// routes: "", "." and ".." are errors, and so is text that hides a "..", as
// "../x" and "..;x" do; see [URL.Within].
func (u URL) JoinSegments(segments ...string) (URL, error) {
	if len(segments) == 0 {
		return u, nil
	}
	size := 0
	for _, s := range segments {
		if len(s) > MaxLength {
			return URL{}, errTooLong()
		}
		if size += len("/") + pct.Segment.EscapedLen(s); u.tooLong(size) {
			return URL{}, errTooLong()
		}
	}
	var w writer
	b := u.appendAsDirectory(w.openPath(u, len(u.RawPath())+size))
	for i, s := range segments {
		if i > 0 {
			b = append(b, '/')
		}
		start := len(b)
		b = pct.Segment.AppendEscaped(b, s, pct.Plain)
		if cause := segmentFault(ascii.AsString(b[start:])); cause != nil {
			return URL{}, newError(ComponentPath, 0, cause).because("it is argument " + strconv.Itoa(i+1))
		}
	}
	return limited(w.path(u, b))
}

// segmentFault returns why a segment, as written, does not lead one level down, or nil.
func segmentFault(s string) error {
	switch {
	case s == "":
		return ErrEmptySegment
	case segment.IndexClimb(s) >= 0:
		return ErrDotSegment
	}
	return nil
}

// CutPathPrefix returns u without the segments of the URL text prefix at the
// start of its path, and whether they were there: "/api" is cut from "/api/v1",
// leaving "/v1", but not from "/apis". Segments are compared decoded, and a
// slash at either end of prefix is ignored. Dot segments are not removed first.
func (u URL) CutPathPrefix(prefix string) (URL, bool) {
	prefix = strings.TrimPrefix(prefix, "/")
	if prefix == "" {
		return u, true
	}
	path := u.barePath()
	rest, rooted := strings.CutPrefix(path, "/")
	more := path != ""
	for want := range strings.SplitSeq(strings.TrimSuffix(prefix, "/"), "/") {
		got, after, found := strings.Cut(rest, "/")
		if !more || got != want && pct.Decode(got) != pct.Decode(want) {
			return u, false
		}
		rest, more = after, found
	}
	lead := ""
	switch {
	case rooted && more:
		lead = "/"
	case ascii.StartsWith(rest, '/'):
		lead = "./" // a rootless path stays rootless
	}
	var w writer
	return w.path(u, append(append(w.openPath(u, len(lead)+len(rest)), lead...), rest...)), true
}
