package urlkit

import (
	"github.com/urlkit/urlkit/internal/fault"
	"github.com/urlkit/urlkit/internal/repair"
	"github.com/urlkit/urlkit/internal/split"
)

// ParseLenient is the replacement for [net/url.Parse]. It takes what that
// takes, absolute or relative, with the same scheme, user, host, and decoded
// path, parameters and fragment, and it also takes a stray "%".
//
// It escapes only the bytes that a [URL] cannot hold: "/a b/{c}?ids[]=1" gives
// "/a%20b/%7Bc%7D?ids[]=1". Text that [ParseExtended] takes is returned as it is,
// without allocating. It trims nothing.
//
// Unlike net/url, it refuses a host with several ":" (see [ParseHostList]) and
// an IPv6 zone with a reserved character, and it reads "///a" as the RFC does:
// an empty authority and the path "/a". [URL.Path] leaves out a dot segment that
// only guards the path, as in "./a:b" and "/.//a".
func ParseLenient(s string) (URL, error) {
	if u, err := parse(s, extended|probe); err == nil || len(s) > MaxLength {
		return u, err
	}
	return reparse(repair.Lenient(s))
}

// ParseLenient parses ref with [ParseLenient] and resolves it against u.
func (u URL) ParseLenient(ref string) (URL, error) {
	r, err := ParseLenient(ref)
	if err != nil {
		return URL{}, err
	}
	return u.resolveLimited(r)
}

// Repair makes a sloppy reference valid without changing its structure.
//
// It trims white space and a byte-order mark from the ends. A valid IRI is then
// left alone; in other text, each byte that may not stand where it does is
// escaped, also in a loose query. The last "@" of the authority ends the userinfo.
// Repair refuses text whose host is in doubt: a blank or a backslash in the
// authority, a bad port or IP literal, a bad scheme before "://".
func Repair(s string) (URL, error) {
	if len(s) > MaxLength {
		return URL{}, errTooLong()
	}
	text, start := repair.Trim(s)
	if u, err := parse(text, iri|probe); err == nil {
		return u, nil
	}
	text, f := repair.IRI(text)
	return reparse(text, f.Shift(start))
}

// readLink reads text as UnmarshalText does.
func readLink(s string) (URL, error) {
	if u, err := parse(s, extended|probe); err == nil || len(s) > MaxLength {
		return u, err
	}
	text, start := repair.Trim(s)
	if !split.HasSchemeAndSlashes(text) {
		return ParseExtended(s)
	}
	text, f := repair.Link(text)
	return reparse(text, f.Shift(start))
}

// reparse returns the URL of text that has been repaired.
func reparse(text string, f *fault.Fault) (URL, error) {
	if f != nil {
		return URL{}, fromFault(f)
	}
	return ParseExtended(text)
}
