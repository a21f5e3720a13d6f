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
	p.noteAuthorityEnd(start, address, authority)
	at := strings.LastIndexByte(authority, '@')
	userinfoEnd, inDoubt := at, host.InDoubt(name, address)
	if inDoubt {
		userinfoEnd = strings.LastIndexByte(address, '@')
	}
	text, isPassword := textForPort(authority)
	isPassword = isPassword && name != "" && !scheme.Lookup(name).Has(scheme.Opaque) && !namesPort(authority, text)
	if strings.Contains(authority, ":") && !isServer(authority[at+1:]) {
		isUnfinished := (isPassword || ascii.EndsWith(address, ':')) && !strings.Contains(address[text:], "@") ||
			userinfoEnd >= 0 && lacksHost(address[userinfoEnd+1:]) || userinfoEnd < 0 && lacksPort(name, authority)
		if at := atAfterBlanks(p.s, start+len(address), isUnfinished); at > 0 {
			p.mark(start, at)
			return
		}
	}
	switch {
	case inDoubt:
		p.mark(start, start+userinfoEnd)
	case at >= 0:
		p.mark(start, start+userinfoLen(address[:at], address[at+1:]))
	case isPassword && !isVariable(authority[text:]):
		p.mark(start+text, p.withoutClosers(start+text, start+len(authority)))
	}
}

// noteAuthorityEnd notes the delimiter that ends an authority, if a mask may run over it.
func (p *pass) noteAuthorityEnd(start int, address, authority string) {
	end := ascii.IndexOrLen(authority, '\\') // to a browser, a backslash is a slash
	if end < len(address) && (strings.Contains(authority, ":") || strings.Contains(address, "@")) {
		p.authorityEnd = start + end
	} else if next := skip(p.s, start+end, pct.Scheme.Has); end == len(address) && strings.HasPrefix(p.s[next:], "://") {
		p.authorityEnd = next + len(":") // a parser ends it in the next address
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
	if mark < 0 || strings.Contains(rest, ":") || startsWithServer(after) || earlier >= 0 && (!isServer(rest[:mark]) || ascii.HasUpper(rest[:mark])) {
		return len(s)
	}
	return max(earlier, 0)
}

// isServer reports whether hostPort, less the punctuation after it, is surely a host and port.
func isServer(hostPort string) bool {
	name, port := split.Port(strings.TrimRight(hostPort, closers+emphasis))
	likelihood := host.Judge(name)
	return likelihood == host.Likely && len(port) != len(":1") || likelihood == host.Possible && host.IsUsualPort(port)
}

// lacksHost reports whether the text after an "@" is likelier more of a password: no name, one in mixed case, or one with an odd mark after it.
func lacksHost(s string) bool {
	server := strings.TrimRight(split.FirstSegment(s), closers+emphasis)
	n := host.NameLen(server)
	if n == 0 {
		return !host.Follows(s)
	}
	return ascii.HasUpper(server[:n]) && server[:n] != strings.ToUpper(server[:n]) || n < len(server) && !isAt(server, n, ":,(<")
}

// lacksPort reports whether an authority is a word, a ":" and one digit at most, which is likelier the start of a password.
func lacksPort(schemeName, authority string) bool {
	name := authority[:host.NameLen(authority)]
	port, ok := strings.CutPrefix(authority[len(name):], ":")
	return ok && ascii.DigitsLen(port) < len("80") && host.Judge(name) != host.Likely &&
		!scheme.Lookup(schemeName).Has(scheme.Opaque) && !namesPort(authority, len(name)+len(":"))
}

// textForPort reports whether an authority is "name:text" with no port, and where the text starts.
func textForPort(authority string) (start int, ok bool) {
	start = skip(authority, 0, inUserName) + len(":")
	if !ascii.At(authority, start-1, ':') {
		return 0, false
	}
	text := strings.TrimRight(authority[start:], closers)
	digits := ascii.DigitsLen(text)
	return start, digits < len(text) && (digits == 0 || !endsPort(text[digits:]))
}

// emphasis are Markdown's marks, which may close around an address.
const emphasis = "*_~"

// endsPort reports whether rest parts a port from other text. Any other mark is a password's, as in "app:2024!x".
func endsPort(rest string) bool {
	isRange := rest[0] == '-' && isAt(rest, 1, ">"+ascii.Digit) // "8000-8010", or Docker's "2375->80"
	return isOneOf(rest[0], ",;&|<>()[]}'\"`\\") || rest[0] >= utf8.RuneSelf || isRange ||
		strings.HasPrefix(rest, "..") || strings.Trim(rest, closers+emphasis+"-") == ""
}

// isVariable reports whether text may stand for a port, as "$p", "{0}", "<n>", "%d" and "*" do.
func isVariable(text string) bool {
	return isAt(text, 0, "${<[") || isAt(text, 0, "*%") && len(strings.TrimRight(text, closers)) <= len(`%d\n`) && !pct.IsEscape(text)
}

// namesPort reports whether the text after an authority's ":" surely stands for a port:
// it is that word or "*", or a variable that holds the word or follows a sure host.
func namesPort(authority string, start int) bool {
	text := authority[start:]
	if isAt(text, 0, "${<[%") && (strings.Contains(text, "port") || strings.Contains(text, "Port") || strings.Contains(text, "PORT")) {
		return true
	}
	word := strings.TrimRight(text, closers)
	return word == "*" || ascii.EqualFold(word, "port") || isVariable(text) && host.Judge(authority[:start-len(":")]) == host.Likely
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
