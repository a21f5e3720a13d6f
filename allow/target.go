package allow

import (
	"fmt"
	"strings"
	"sync"

	"github.com/urlkit/urlkit"
	"github.com/urlkit/urlkit/internal/ascii"
	"github.com/urlkit/urlkit/internal/host"
	"github.com/urlkit/urlkit/internal/pct"
	"github.com/urlkit/urlkit/internal/scheme"
	"github.com/urlkit/urlkit/internal/segment"
	"github.com/urlkit/urlkit/internal/split"
)

// A target is a URL that is being looked up.
type target struct {
	written urlkit.URL
	name    string // the normal host
	port    string // as written, with its ":"
	isPlain bool   // whether the host is normal as it is written

	normalized urlkit.URL // if room is set
	room       *room
}

// A room is the memory of one look-up.
type room struct{ normal, path []byte }

var rooms = sync.Pool{New: func() any { return new(room) }}

// init leaves the rest of the normal form for later, since the host alone rules out most URLs.
func (t *target) init(u urlkit.URL) {
	authority := u.RawAuthority()
	start, end, plain := split.Host(authority)
	t.written, t.name, t.port, t.isPlain = u, authority[start:end], authority[end:], plain
	if !plain || t.name == "localhost" { // which a file URL drops
		t.name = t.normal().RawHostname()
	}
}

// normal returns the normal form, which is good until free.
func (t *target) normal() urlkit.URL {
	if t.room == nil {
		t.room = rooms.Get().(*room)
		t.room.normal = t.written.AppendNormalized(t.room.normal[:0])
		if t.normalized = t.written; string(t.room.normal) != t.written.String() {
			t.normalized, _ = urlkit.ParseExtended(ascii.AsString(t.room.normal)) // zero if it is too long
		}
	}
	return t.normalized
}

func (t *target) free() {
	if t.room != nil {
		rooms.Put(t.room)
	}
}

var (
	errRelative = fmt.Errorf("%w: it is relative", ErrAmbiguous)
	errHost     = fmt.Errorf("%w: its host or port may be taken for another", ErrAmbiguous)
	errDots     = fmt.Errorf("%w: its path hides a dot segment", ErrAmbiguous)
)

// ambiguity returns why readers may disagree on t, or nil.
func (t *target) ambiguity() error {
	switch u := t.written; {
	case !u.IsAbs():
		return errRelative
	case !t.hasClearHost():
		return errHost
	case u.IsOpaque() || !segment.MayHoldDots(u.RawPath()) || !segment.HoldsDots(u.RawPath()):
	case segment.HoldsDots(t.normal().RawPath()) || !u.Within(t.normal()) || !t.normal().Within(u):
		return errDots
	}
	return nil
}

func (t *target) scheme() *scheme.Scheme {
	text := t.written.String()
	if !t.written.IsAbs() {
		return &scheme.Unknown
	}
	return scheme.Lookup(text[:strings.IndexByte(text, ':')])
}

func (t *target) hasClearHost() bool {
	u, known := t.written, t.scheme()
	if t.name == "" {
		// Under Windows, "file:////host/share" is on a server.
		isShare := known.Name == "file" && strings.HasPrefix(t.normal().RawPath(), "//")
		return !known.Has(scheme.NeedsHost) && !isShare && (u.IsOpaque() || u.Within(u))
	}
	// Within knows the drivers, and the names that net/http maps to another host.
	return isHost(t.name) && host.InRange(t.port) && (t.isPlain && known.Has(scheme.Web) || u.Within(u))
}

// isHost reports whether a normal host is an IP address or a name that no reader takes for one.
func isHost(name string) bool {
	if isAddress(name) {
		_, ok := host.Addr(name)
		return ok
	}
	return host.Judge(name) > host.Unlikely
}

func isAddress(name string) bool { return host.IsLiteral(name) || host.EndsInNumber(name) }

// appendNames appends each host that a reader may find in t, as folded writes it.
func (t *target) appendNames(names []string) []string {
	u := t.written
	if u.HasQuery() && scheme.DriverOf(u.Scheme()) != nil && !u.Within(u) {
		for _, value := range u.Params() { // the server may be in any setting
			names = appendListed(names, value)
		}
	}
	if strings.Contains(t.name, "xn--") { // a wildcard may match a part of the label as people read it
		names = append(names, folded(host.ToUnicode(t.name)))
	}
	if t.name == "" && !t.scheme().Has(scheme.Special) && !u.HasAuthority() {
		return append(names, "")
	}
	if t.name != "" && isHost(t.name) && (t.isPlain || ascii.EqualFold(u.RawHostname(), t.name)) {
		return append(names, folded(t.name))
	}
	if link, err := urlkit.ParseWeb(u.String()); err == nil { // "https:ads.example"
		names = append(names, folded(link.RawHostname()))
	}
	return append(appendListed(names, pct.Decode(u.RawHostname())), folded(t.name))
}

// appendListed appends the hosts that a reader may find in plain text between commas.
func appendListed(names []string, list string) []string {
	for name := range strings.SplitSeq(list, ",") {
		if link, err := urlkit.ParseWeb("http://" + name); err == nil { // "0x7f.1"
			names = append(names, folded(link.RawHostname()), folded(host.AsDialed(name)))
		}
	}
	return names
}

// folded returns a normal host in lower case and without a final dot or a zone, and IPv4 as itself.
func folded(name string) string {
	if addr, ok := host.Addr(name); ok && addr.Is4In6() {
		return addr.Unmap().String()
	} else if ok && addr.Zone() != "" {
		return "[" + addr.WithZone("").String() + "]"
	}
	return ascii.Lower(strings.TrimRight(name, "."))
}
