package urlkit

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/urlkit/urlkit/internal/ascii"
	"github.com/urlkit/urlkit/internal/form"
	"github.com/urlkit/urlkit/internal/host"
	"github.com/urlkit/urlkit/internal/pct"
	"github.com/urlkit/urlkit/internal/scheme"
)

// The drivers of databases and brokers take settings from the query, and split
// a URL in their own ways. This file holds where they differ from RFC 3986. The
// module drivertest holds it against their parsers.

// driver returns the driver's scheme that u has, or has a variant of, or nil.
func (u URL) driver() *scheme.Scheme { return scheme.DriverOf(u.rawScheme()) }

// checkServer returns an error unless the authority is the server that a driver of d would use.
func (u URL) checkServer(d *scheme.Scheme) error {
	switch {
	case !u.HasAuthority():
		return u.missingHost()
	case u.HasFragment():
		return u.errDriverFragment()
	case !isOneServer(u.RawHostname()):
		return newError(ComponentHost, u.hostOffset(), ErrHost).because("a driver needs one name in ASCII, an IP address or a socket")
	}
	return cmp.Or(u.checkDriverSplit(d), u.checkPortZero(), u.checkSettings(d))
}

// isOneServer reports whether drivers read a host as urlkit does. They apply no
// IDNA, and pgx drops any brackets, decodes, and only then splits at commas.
func isOneServer(raw string) bool {
	switch name := plainHostname(raw); {
	case strings.Contains(name, ","), host.IsFuture(raw):
		return false
	case name == "", name[0] == '/', host.IsLiteral(raw):
		return true
	default:
		return ascii.Valid(name) && host.Judge(name) > host.Unlikely
	}
}

// checkDriverSplit refuses a URL in which a driver of d would not find the authority.
func (u URL) checkDriverSplit(d *scheme.Scheme) error {
	switch {
	case d.Has(scheme.Libpq|scheme.Mongo|scheme.MSSQL) && ascii.HasUpper(u.rawScheme()):
		return newError(ComponentScheme, 0, ErrScheme).because("write it in lower case, or a driver does not take the text for a URL")
	case u.hasFalseUserinfo(d):
		return errInDoubt(int(u.at.Authority) + len("//"))
	}
	return nil
}

// hasFalseUserinfo reports whether a driver of d may end a userinfo at an "@" in the path or the query.
func (u URL) hasFalseUserinfo(d *scheme.Scheme) bool {
	searches := d.Has(scheme.Libpq) && u.RawPath() == "" || d.Has(scheme.Mongo) && !u.HasUserinfo()
	return searches && strings.Contains(u.text[u.at.Path:u.at.Fragment], "@")
}

func (u URL) errDriverFragment() *Error {
	return newError(ComponentFragment, int(u.at.Fragment), ErrMalformed).because(`to a driver "#" is data; write it as "%23"`)
}

// checkSettings refuses a query from which a driver of d may take a server.
func (u URL) checkSettings(d *scheme.Scheme) error {
	query := u.RawQuery()
	for start, end := range form.Pairs(query) {
		for pair := range strings.SplitSeq(query[start:end], ";") { // as mongodb's drivers do
			if namesServer(d, pair) {
				return newError(ComponentQuery, int(u.at.Query), ErrHost).because("a driver takes the host or the port from the query")
			}
		}
	}
	return nil
}

// serverKeys are the settings that name a server, its port or the way to it,
// as appendFoldedKey writes them. Clients of one scheme differ, so all share the list.
var serverKeys = strings.Fields(`host hostaddr port addr address networkaddress server servername portnumber
	instance instancename datasource dsn odbcconnect service servicefile socket socketpath unixsocket path pipe
	failoverpartner failoverport mastername proxyhost proxyport srvservicename`)

// namesServer reports whether a driver of d may take a server from this pair.
// lib/pq pastes keys into a text of key=value, so one with "=" can hold any other.
func namesServer(d *scheme.Scheme, pair string) bool {
	rawKey, value, _ := strings.Cut(pair, "=")
	key := pct.Decode(rawKey)
	var buf [32]byte
	folded := string(appendFoldedKey(buf[:0], key))
	return strings.Contains(key, "=") || slices.Contains(serverKeys, folded) ||
		d.Has(scheme.MSSQL) && folded == "protocol" && value != "tcp"
}

// appendFoldedKey appends the ASCII letters and digits of key in lower case.
// lib/pq trims a key, and go-mssqldb lowers it by Unicode, in which "İ" becomes "i".
func appendFoldedKey(b []byte, key string) []byte {
	for _, r := range key {
		if r = unicode.ToLower(r); r < utf8.RuneSelf && ascii.IsAlnum(byte(r)) {
			b = append(b, byte(r))
		}
	}
	return b
}

// asksForInstance reports whether a driver of d asks the server for the port of an instance that the path names.
func (u URL) asksForInstance(d *scheme.Scheme) bool {
	return d.Has(scheme.MSSQL) && u.Port() == "" && len(u.RawPath()) > len("/")
}

// checkDriverEndpoint refuses a setting that drivers would read otherwise than urlkit, or than each other.
func (u URL) checkDriverEndpoint() error {
	d := u.driver()
	if d == nil || !u.HasAuthority() {
		return nil
	}
	if d.Has(scheme.Libpq|scheme.Mongo) && u.HasFragment() {
		return u.errDriverFragment()
	}
	if pct.HasEscape(u.RawHostname(), "%2C", "%2c") {
		return newError(ComponentHost, u.hostOffset(), ErrHost).because(`a driver may split a host at "%2C" too`)
	}
	if i := strings.IndexByte(u.RawQuery(), '+'); i >= 0 && u.scheme().Has(scheme.Libpq) {
		return newError(ComponentQuery, int(u.at.Query)+len("?")+i, ErrMalformed).
			because(`drivers disagree on "+"; write a plus as "%2B" and a space as "%20"`)
	}
	return u.checkDriverSplit(d)
}

// mongoPath leaves out the "+", which mongodb's driver reads as a space.
var mongoPath = pct.Path.Without("@+")

// forDriver finishes an edit. It respells what a driver would misread in the result, which may be
// text that the edit did not write: without its path, "postgres://h/db?user=a@b" names the host b.
func (u URL) forDriver() URL {
	d := u.driver()
	if d == nil || !u.HasAuthority() {
		return u
	}
	path, query := u.RawPath(), u.text[u.at.Query:u.at.Fragment]
	needsSlash := d.Has(scheme.Mongo) && path == "" && query != ""
	if needsSlash {
		path = "/"
	} else if !u.hasFalseUserinfo(d) && !(d.Has(scheme.Mongo) && strings.Contains(path, "+")) {
		return u
	}
	c := form.QueryClass(d.Name)
	var w writer
	b := w.open(u.text, u.at.Path, u.at.Fragment, mongoPath.Room(path, pct.IRI)+c.Room(query, pct.IRI))
	b = mongoPath.AppendEscaped(b, path, pct.IRI)
	u.at.Query = u.at.Path + uint32(len(b))
	return w.inQuery(u, c.AppendDelimited(b, query, pct.IRI))
}
