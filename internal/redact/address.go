package redact

import (
	"strings"
	"unicode/utf8"

	"github.com/urlkit/urlkit/internal/ascii"
	"github.com/urlkit/urlkit/internal/host"
	"github.com/urlkit/urlkit/internal/pct"
	"github.com/urlkit/urlkit/internal/scheme"
	"github.com/urlkit/urlkit/internal/split"
)

// maxBlanks is the most blanks in an unescaped password, unless the text on both sides is surely a login's.
const maxBlanks = 3

// mayHaveUserinfo reports whether the authority that s starts with holds a ":", an "@" or a "=", whose value may run over its end.
func mayHaveUserinfo(s string) bool {
	n := pct.Unreserved.Span(s, pct.Plain)
	if n == len(s) || s[n] == '/' || isSpace(s[n]) {
		return false
	}
	return isAt(s, skip(s, n, func(c byte) bool { return !isSpace(c) && !isOneOf(c, ":@=/?#") }), ":@=")
}

// address marks the userinfo of the address whose authority is at start.
func (p *pass) address(start int) {
	colon := max(start-len("://"), 0)
	name := p.s[skipBack(p.s, colon, pct.Scheme.Has):colon]
	address := p.s[start:p.addressEnd(start)]
	authority := split.FirstSegment(address)
	p.loginDone = start + len(authority)
	// To a browser, a backslash is a slash.
	if end := ascii.IndexOrLen(authority, '\\'); end < len(address) && (strings.Contains(authority, ":") || strings.Contains(address, "@")) {
		p.authorityEnd = start + end
	}
	at := strings.LastIndexByte(authority, '@')
	text, isPassword := textForPort(authority)
	isPassword = isPassword && name != "" && !scheme.Lookup(name).Has(scheme.Opaque) && !isPlaceholder(authority[text:])
	if strings.Contains(authority, ":") && !isLikely(authority[at+1:]) {
		isUnfinished := (isPassword || ascii.EndsWith(address, ':')) && !strings.Contains(address[text:], "@")
		if at := atAfterBlanks(p.s, start+len(address), isUnfinished); at > 0 {
			p.mark(start, at)
			return
		}
	}
	switch {
	case host.InDoubt(name, address):
		p.mark(start, start+strings.LastIndexByte(address, '@'))
	case at >= 0:
		p.mark(start, start+userinfoLen(address[:at], address[at+1:]))
	case isPassword:
		p.mark(start+text, p.withoutClosers(start+text, start+len(authority)))
	}
}

// addressEnd returns the end of the word, the start of the next address in it, or that of JDBC's properties.
func (p *pass) addressEnd(start int) int {
	s := p.s[:p.wordAt(start-1).end]
	if next := strings.Index(s[start:], "://"); next >= 0 {
		s = s[:max(skipBack(s, start+next, pct.Scheme.Has), start)]
	}
	schemes := skipBack(s, start-len("//"), func(c byte) bool { return c == ':' || ascii.IsAlnum(c) })
	if _, isJDBC := ascii.CutPrefixFold(s[schemes:], "jdbc:"); isJDBC {
		if i := start + ascii.IndexOrLen(s[start:], ';'); i < len(s) && startsWithPair(s[i+1:]) {
			return i
		}
	}
	return len(s)
}

// userinfoLen returns how much of s, which comes before an authority's last "@", is a userinfo.
// That is all of it, but for a host before a mail address, as in
// "shop.example,bob@mail.example", and an image before its digest, as in "nginx:1.25@sha256:9f86".
func userinfoLen(s, after string) int {
	if strings.HasPrefix(after, "sha") && !host.Follows(after) {
		return 0
	}
	earlier := strings.LastIndexByte(s, '@')
	rest := s[earlier+1:]
	mark := strings.IndexAny(rest, ",&<>|，")
	if mark < 0 || strings.Contains(rest, ":") || startsWithServer(after) || earlier >= 0 && (!isLikely(rest[:mark]) || ascii.HasUpper(rest[:mark])) {
		return len(s)
	}
	return max(earlier, 0)
}

// isLikely reports whether hostPort, less the punctuation after it, is surely a host and port.
func isLikely(hostPort string) bool {
	name, port := split.Port(strings.TrimRight(hostPort, `.,;:)>'"`))
	return host.Judge(name) == host.Likely && len(port) != len(":1")
}

// textForPort reports whether an authority is "name:text" with no port, and where the text starts.
func textForPort(authority string) (start int, ok bool) {
	start = skip(authority, 0, inUserName) + len(":")
	if !ascii.At(authority, start-1, ':') {
		return 0, false
	}
	text := strings.TrimRight(authority[start:], closers)
	digits := ascii.DigitsLen(text)
	isPort := digits == len(text) || digits > 0 && (isOneOf(text[digits], afterPort) || text[digits] >= utf8.RuneSelf)
	return start, !isPort
}

// afterPort are the marks that may part a port from other text. Any other is a password's, as in "app:2024!x".
const afterPort = ",;&|<>()]}'\"`\\-"

// isPlaceholder reports whether text stands for a port: "$port", "{port}", "<port>", "%d", "*" or "PORT".
func isPlaceholder(text string) bool {
	name, _ := ascii.CutPrefixFold(text, "port")
	return isAt(text, 0, "${<[*%") && !pct.IsEscape(text) || strings.Trim(name, closers) == ""
}

// atAfterBlanks returns the "@" in the words from i on that ends a password with
// blanks, or 0. It is near, and has a server after it; if the address is
// unfinished, as "x://app:my" is, either is enough.
func atAfterBlanks(s string, i int, isUnfinished bool) (at int) {
	for blanks := 1; blanks <= maxBlanks || isUnfinished; blanks++ {
		start := skip(s, i, isBlank)
		if start == i {
			break
		}
		i = spaces.Next(s, start)
		last := strings.LastIndexByte(s[start:i], '@')
		switch {
		case strings.Contains(s[start:i], "://"):
			return at
		case last >= 0 && startsWithServer(s[start+last+1:i]):
			return start + last
		case last >= 0 && isUnfinished && blanks <= maxBlanks && at == 0:
			at = start + last
		}
	}
	return at
}

// startsWithServer reports whether s starts with a host and then a port or a path, as no mail domain does.
func startsWithServer(s string) bool {
	n := host.NameLen(s)
	return host.Follows(s) && (isAt(s, n, "/[") || ascii.At(s, n, ':') && ascii.DigitsLen(s[n+1:]) > 0 || startsWithNetwork(s))
}
