package allow

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/publicsuffix"

	"github.com/urlkit/urlkit"
	"github.com/urlkit/urlkit/internal/ascii"
	"github.com/urlkit/urlkit/internal/fault"
	"github.com/urlkit/urlkit/internal/scheme"
	"github.com/urlkit/urlkit/internal/segment"
	"github.com/urlkit/urlkit/internal/split"
)

// A pattern is one entry of a list. Its host is wild and then domain.
type pattern struct {
	text   string
	wild   string   // up to the last label with a wildcard, such as "pr-*"
	domain string   // the normal labels after that, such as ".example.com"
	shape  *shape   // nil if it is a host alone, as most of a long list are
	next   *pattern // with the same key in an index
}

// A shape is what a pattern says beside its host.
type shape struct {
	url      urlkit.URL // the normal form, with stand-ins for a site's scheme and for wildcards before the path
	scheme   string     // "" for a site
	port     uint16     // as written, or 0
	anyPort  bool
	hasPath  bool
	anyTail  bool     // whether any query and fragment will do
	readings []string // of an exclusion's path
}

func (p *pattern) excludes() bool { return p.text[0] == '!' }

func refuse(offset int, cause error, hint string) *fault.Fault {
	return fault.New(fault.None, offset, cause).Because(hint)
}

func parsePattern(text string) (*pattern, *fault.Fault) {
	s := strings.TrimPrefix(text, "!")
	if f := checkText(s); f != nil {
		return nil, f.Shift(len(text) - len(s))
	}
	p, site := &pattern{text: text}, ""
	if !hasScheme(s) {
		site = "https://"
	}
	return p, p.read(site+s, site != "").Shift(len(text) - len(site+s))
}

func checkText(s string) *fault.Fault {
	switch name, rest := split.Scheme(s); {
	case len(s) > maxPattern:
		return refuse(maxPattern, urlkit.ErrTooLong, "the limit is 4,096 bytes")
	case !utf8.ValidString(s) || strings.Contains(s, "\x00"):
		return refuse(0, urlkit.ErrCharacter, "save the list as UTF-8")
	case strings.ContainsFunc(s, unicode.IsSpace):
		return refuse(strings.IndexFunc(s, unicode.IsSpace), urlkit.ErrCharacter, `give one pattern at a time, and a comment a line of its own; write a space as "%20"`)
	case s == "" || strings.IndexByte("/?#", s[0]) >= 0:
		return refuse(0, urlkit.ErrMissingHost, `start with a host or a scheme; "**" is any name`)
	case name == "" && strings.Contains(s, "://") && strings.HasSuffix(split.FirstSegment(s), ":"):
		return refuse(0, urlkit.ErrScheme, "write one scheme, or leave it out for http and https")
	case scheme.Lookup(name).Has(scheme.DNSHost) && split.StartsWithPort(rest):
		return refuse(0, urlkit.ErrMissingScheme, "this name is also a scheme; write scheme://host:port")
	}
	return nil
}

// hasScheme tells "app:/cb" and "urn:a:b" from "localhost:8080", "localhost:*", "localhost:$PORT" and "user:pw@host".
func hasScheme(s string) bool {
	name, rest := split.Scheme(s)
	first := split.FirstSegment(rest)
	return scheme.Lookup(name).Known() || name != "" && strings.TrimLeft(first, ascii.Digit+"*$") == first && !strings.Contains(first, "@")
}

// read fills p from s, which has a scheme.
func (p *pattern) read(s string, isSite bool) *fault.Fault {
	_, rest := split.Scheme(s)
	authority := ""
	if rest, ok := strings.CutPrefix(rest, "//"); ok {
		authority = split.FirstSegment(rest)
	}
	userinfo, name, port := split.Authority(authority)
	start := len(s) - len(strings.TrimPrefix(rest, "//")) + len(userinfo)
	end := start + len(name) + len(port)
	sh := &shape{anyPort: port == ":*"}
	if sh.anyPort {
		port = ":1"
	}
	u, f := parseURL(s[:start] + strings.ReplaceAll(name, "*", "x") + port + s[end:])
	switch {
	case f != nil:
		return f
	case strings.Contains(userinfo, "*") || userinfo != "" && (isSite || p.excludes()):
		return refuse(start-len(userinfo), urlkit.ErrMalformed, "only an exact pattern with a scheme has a userinfo; a site takes any")
	case isSite && isAddress(name) && ascii.IsDigits(strings.TrimPrefix(s[end:], "/")):
		return refuse(end, urlkit.ErrMalformed, "a pattern is no range of addresses; list each, or write a scheme if this is a path")
	case !sh.anyPort && u.Port() != "":
		if sh.port, _ = u.EffectivePort(); sh.port == 0 {
			return refuse(start+len(name), urlkit.ErrPortRange, `write a port from 1 to 65535, or "*"`)
		}
	}
	if sh.url = u.Normalize(); !isSite {
		sh.scheme = u.Scheme()
	}
	if f := cmp.Or(p.setHost(name, sh.url).Shift(start), sh.setTail(s[end:], p.excludes()).Shift(end)); f != nil {
		return f
	}
	if !isSite || end < len(s) || port != "" {
		p.shape = sh
	}
	return nil
}

var hints = map[urlkit.Component]string{
	urlkit.ComponentHost: `write a name, with "*" or "**" as its wildcards, or an IP address`,
	urlkit.ComponentPort: `write a number or "*", and IPv6 in brackets`,
}

// parseURL parses a pattern with its stand-ins, and refuses one that no URL could match.
func parseURL(s string) (urlkit.URL, *fault.Fault) {
	u, err := urlkit.ParseExtended(s)
	if e, ok := errors.AsType[*urlkit.Error](err); ok {
		return u, refuse(e.Offset, e.Err, cmp.Or(hints[e.Component], `escape it; the wildcards are "*" and "**"`))
	}
	var t target
	t.init(u.WithoutPort())
	defer t.free()
	switch {
	case !t.hasClearHost():
		return u, refuse(len(u.Scheme())+len("://"), urlkit.ErrHost, `write one plain name or IP address; for subdomains start with "*." or "**."`)
	case !u.IsOpaque() && segment.HoldsDots(u.RawPath()):
		return u, refuse(len(s)-len(tailOf(u))-len(u.RawPath()), urlkit.ErrDotSegment, "write the path without it")
	}
	return u, nil
}

// setHost is given the host as written, and the normal URL in which "x" stands for each "*".
func (p *pattern) setHost(written string, u urlkit.URL) *fault.Fault {
	name := u.RawHostname()
	if p.excludes() {
		name, written = folded(name), ascii.Lower(strings.TrimSuffix(written, "."))
	}
	star := strings.LastIndexByte(written, '*')
	if p.domain = name; star < 0 {
		return nil
	}
	end := star + ascii.IndexOrLen(written[star:], '.')
	p.wild, p.domain = written[:end], name[min(end, len(name)):]
	standIn := strings.ReplaceAll(p.wild, "*", "x")
	if !strings.HasPrefix(name, standIn) { // the scheme's hosts have no case
		p.wild, standIn = ascii.Lower(p.wild), ascii.Lower(standIn)
	}
	domain := strings.Trim(p.domain, ".")
	suffix, icann := publicsuffix.PublicSuffix(ascii.Lower(domain))
	label := strings.LastIndexByte(p.wild, '.') + 1
	switch misplaced := strings.Index(strings.TrimPrefix(p.wild+".", "**."), "**"); {
	case !strings.HasPrefix(name, standIn):
		return refuse(0, urlkit.ErrHost, `write the labels up to the last wildcard in ASCII, as "xn--" labels`)
	case misplaced >= 0:
		return refuse(strings.LastIndex(p.wild, "**"), urlkit.ErrHost, `"**" is the whole first label, as in "**.example.com"`)
	case domain == "" && written != "**":
		return refuse(star, urlkit.ErrHost, `a "*" in the last label takes in other owners' domains; list each ending, or write "**" for any name`)
	case icann && len(suffix) == len(domain) && strings.Trim(p.wild[label:], "*") != "":
		return refuse(star, urlkit.ErrHost, `this "*" takes in other owners' domains; write "example.com" and "*.example.com"`)
	}
	return nil
}

// setTail is given the path, the query and the fragment as written.
func (s *shape) setTail(written string, excludes bool) *fault.Fault {
	path, query, fragment := split.Tail(written)
	below := strings.HasSuffix(path, "/**")
	s.hasPath = path != ""
	s.anyTail = query == "?*" || query == "" && (excludes || fragment == "" && (below || s.scheme == ""))
	if i := strings.IndexByte(query+fragment, '*'); i >= 0 && query+fragment != "?*" {
		return refuse(len(path)+i, urlkit.ErrMalformed, `only "?*" is a wildcard after the path; write a star as "%2A"`)
	}
	if i := strings.Index(strings.TrimSuffix(path, "/**"), "**"); i >= 0 {
		return refuse(i, urlkit.ErrMalformed, `"**" is the whole last segment, as in "/docs/**"`)
	}
	if i := strings.IndexByte(path, '*'); i >= 0 && path[0] != '/' {
		return refuse(i, urlkit.ErrMalformed, `a path with a wildcard starts with "/"`)
	}
	if excludes {
		for reading := range segment.Readings(s.url.RawPath(), new([]byte)) {
			if !slices.Contains(s.readings, reading) {
				s.readings = append(s.readings, strings.Clone(reading))
			}
		}
	}
	return nil
}

func patternError(text string, f *fault.Fault) error {
	return fmt.Errorf("pattern %q: %w at byte %d: %s", withoutSecrets(text[:min(len(text), maxPattern)]), f.Cause, f.Offset, f.Detail)
}

// withoutSecrets returns a pattern, valid or not, with a mask for all that may be
// a secret: what comes before a userinfo's "@", after a "=", or in place of a port.
func withoutSecrets(s string) string {
	const mask = "xxxxx"
	start := len(s) - len(strings.TrimPrefix(s, "!"))
	if i := strings.IndexAny(s, ":/?#@"); i >= 0 && strings.HasPrefix(s[i:], "://") {
		start = i + len("://")
	}
	head, rest := s[:start], s[start:]
	at := strings.LastIndexByte(rest, '@')
	if !strings.Contains(rest, ":") && strings.Count(rest, "@") == strings.Count(rest, "/@") {
		at = -1 // each starts a segment, as in "/@scope"
	}
	if i := strings.IndexByte(rest, '='); i >= 0 && i < at {
		return head + mask
	} else if i >= 0 {
		rest = rest[:i+1] + mask
	}
	if at >= 0 {
		return head + mask + rest[at:]
	}
	if _, name, port := split.Authority(split.FirstSegment(rest)); strings.Trim(port, ":*"+ascii.Digit) != "" && (start > 1 || !scheme.Lookup(name).Known()) {
		return head + name + ":" + mask
	}
	return head + rest
}
