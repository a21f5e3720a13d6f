package urlkit

import (
	"strings"

	"github.com/urlkit/urlkit/internal/repair"
)

// Guess reads what a person typed or pasted, and reports what it assumed.
//
// Beyond [Repair], it supplies a missing scheme (http for loopback and port 80,
// else https) or "//", and understands backslashes, <...> and quotes, invisible
// characters at the ends, Windows and UNC paths, git's [user@]host:path, a bare
// mail address and a raw IPv6 zone. Unless name is a known scheme, "name:123" is
// a host and port, and "name:text@host" has a userinfo. Text that is no address,
// such as a single word, is an error.
//
// A git remote becomes an ssh URL, and may have a query and a fragment; npm's
// "git+ssh://git@host:team/r.git" keeps its scheme. The path counts from the
// user's home, as in "ssh://ann@host/~/a", unless it starts with "/" or "~" or
// the user is "git", as on hosting services.
//
// It never turns a known scheme into another, so the result may be
// "javascript:" or "file:". Check the scheme before you follow it.
func Guess(s string) (URL, Fixes, error) {
	if len(s) > MaxLength {
		return URL{}, 0, errTooLong()
	}
	if u, err := parse(s, uri|probe); err == nil && u.IsAbs() && u.RawHostname() != "" && !u.hasScheme("file") {
		return u, 0, nil
	}
	text, fixes, f := repair.Guess(s, isIRI)
	if f != nil {
		return URL{}, 0, fromFault(f)
	}
	u, err := ParseExtended(text)
	if err != nil {
		return URL{}, 0, err
	}
	return u, Fixes(fixes), nil
}

func isIRI(s string) bool {
	_, err := parse(s, iri|probe)
	return err == nil
}

// Fixes is the set of assumptions that [Guess] made.
type Fixes uint16

// The assumptions.
const (
	FixTrimmed     Fixes = 1 << iota // white space and invisible characters around the text are not part of it
	FixUnwrapped                     // nor are <...> or quotes
	FixScheme                        // a scheme was missing
	FixSlashes                       // the "//" was missing or mistyped
	FixBackslashes                   // "\" means "/"
	FixFilePath                      // the text is a Windows or UNC path
	FixGitRemote                     // the text is git's [user@]host:path
	FixMailAddress                   // the text is a mail address
	FixIPv6                          // an IPv6 address lacked its brackets or its zone's "%25"
	FixEscaped                       // illegal characters are data
)

var fixNames = [...]string{
	"trimmed white space", "removed brackets or quotes", "added a scheme", "corrected the slashes",
	"read backslashes as slashes", "read a file path", "read a git remote", "read a mail address",
	"rewrote an IPv6 address", "escaped characters",
}

// Has reports whether f holds all of fixes.
func (f Fixes) Has(fixes Fixes) bool { return f&fixes == fixes }

// String lists the assumptions in words, between commas, or returns "none".
func (f Fixes) String() string {
	var names []string
	for i, name := range fixNames {
		if f.Has(1 << i) {
			names = append(names, name)
		}
	}
	if names == nil {
		return "none"
	}
	return strings.Join(names, ", ")
}
