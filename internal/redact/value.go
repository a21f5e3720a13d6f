package redact

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/urlkit/urlkit/internal/ascii"
)

// A syntax is what a pair stands in. It says where the value ends.
type syntax uint8

const (
	inQuery syntax = iota // a=1&key=value          at "&" or white space
	inList                // A = 1;Key = a value    at ";": ADO.NET, ODBC, JDBC
	inLine                // a=1 key = a\ value     at white space: libpq, logfmt, a shell
)

// value marks the value of the secret key k, whose "=" is at eq.
func (p *pass) value(k key, eq int) {
	s, start, syn := p.s, eq+1, p.syntaxOf(k, eq)
	if k.end < eq && strings.HasPrefix(s[start:], ">") && isAt(s, start+1, ` '"`) {
		start++ // the "=>" of Ruby and PHP
	}
	if syn != inQuery {
		start = skip(s, start, isBlank)
	}
	switch {
	case syn != inList && opensWithEscapedQuote(s[start:]): // the decoded text has the quotes
	case k.kind == weak && syn != inQuery, p.isDirectory(k, start):
	case k.end < eq && ascii.At(s, eq+1, '='): // a comparison
	case k.end == eq && start > eq+1 && k.kind != password && startsWithPair(s[start:]): // empty, as in "token= user=bob"
	default:
		start, end := p.extent(k, syn, start)
		if p.valueDone = end; strings.Trim(s[start:end], "=") != "" { // or it is the padding of base64
			p.mark(start, end)
		}
	}
}

func opensWithEscapedQuote(value string) bool {
	first, _ := textEscapes.Escape(value)
	return first == '"'
}

func (p *pass) syntaxOf(k key, eq int) syntax {
	s, w := p.s, p.wordAt(eq)
	afterQuestion := w.start <= w.query && w.query < k.start && (k.kind != weak || isAt(s, k.start-1, ";"))
	if k.end == eq && (isAt(s, k.start-1, "?&#") || afterQuestion || k.kind == weak && w.lastJoint > eq) {
		return inQuery
	}
	before := skipBack(s, k.start, isBlank)
	if isCapital(s, k) { // ADO.NET's keys may be several words
		before = skipBack(s, before, func(c byte) bool { return isBlank(c) || ascii.IsAlpha(c) })
	}
	follows := ascii.At(s, before-1, ';')
	if follows && p.isSetting(k, eq) || (follows || isCapital(s, k)) && p.listGoesOn(eq) {
		return inList
	}
	return inLine
}

// isSetting reports whether a pair after a ";" is in a list of settings. Cookies, path
// parameters and sentences have a ";" too, so a token needs more than that.
func (p *pass) isSetting(k key, eq int) bool {
	s := p.s
	return k.kind == password || ascii.At(s, skip(s, eq+1, isBlank), '{') ||
		isCapital(s, k) && !ascii.IsUpper(s[k.end-1]) || startsWithPair(p.afterSemicolon(eq))
}

func isCapital(s string, k key) bool { return ascii.IsUpper(s[k.start]) }

// listGoesOn reports whether the next ";" in the line comes before another setting, or last.
func (p *pass) listGoesOn(i int) bool {
	l := p.lineAt(i)
	return l.semicolon+1 == l.end || startsWithSetting(p.afterSemicolon(i))
}

// afterSemicolon returns the rest of the line after its next ";".
func (p *pass) afterSemicolon(i int) string {
	l := p.lineAt(i)
	return p.s[min(l.semicolon+1, l.end):l.end]
}

const maxSetting = 40

// startsWithSetting is startsWithPair for a key of several words, with blanks around it.
func startsWithSetting(s string) bool {
	n := skip(s[:min(len(s), maxSetting)], 0, func(c byte) bool { return isBlank(c) || c == '_' || ascii.IsAlpha(c) })
	return ascii.At(s, n, '=') && len(strings.TrimSpace(s[:n])) >= len("UID")
}

// isDirectory reports whether k is a shell's working directory, as in sudo's
// "TTY=pts/6 ; PWD=/home/ana ; USER=root", and not ODBC's "UID=ana;PWD=/a;DSN=b".
func (p *pass) isDirectory(k key, value int) bool {
	s, name := p.s, p.s[k.start:k.end]
	if name != "PWD" && name != "OLDPWD" || !ascii.At(s, value, '/') {
		return false
	}
	before := skipBack(s, k.start, isBlank) - 1
	afterSetting := isAt(s, before, ";?&") && !(isAt(s, before-1, " ") && isAt(s, before+1, " "))
	return !afterSetting && p.lineAt(value).semicolon >= p.wordAt(value).end
}

// extent returns the secret part of the value at start.
func (p *pass) extent(k key, syn syntax, start int) (from, to int) {
	if !isAt(p.s, start, `'"`) && (syn != inList || !ascii.At(p.s, start, '{')) {
		return start, p.unquotedEnd(k, syn, start)
	}
	// A quote inside is doubled in some syntaxes and follows a backslash in
	// others. Of the readings that end well, the longer is safe.
	line := p.s[:p.lineAt(start).end]
	doubled, escaped := closingDoubled(line, start), len(line)
	if line[start] != '{' {
		escaped = closingQuote(line, start+1, line[start])
	}
	for _, end := range [...]int{max(doubled, escaped), min(doubled, escaped)} {
		if end < len(line) && endsValue(line[end+1:], syn) {
			return start + 1, end
		}
	}
	if syn == inQuery {
		return start, p.unquotedEnd(k, syn, start)
	}
	// A quote that is open at the end of the line may close in a later one, as around a PEM key.
	if escaped == len(line) && line[start] != '{' {
		if end := closingLater(p.s, escaped, line[start]); end < len(p.s) && endsSetting(p.s[end+1:]) {
			return start + 1, end
		}
	}
	if closer := min(doubled, escaped); closer < len(line) || syn == inList || line[start] == '\'' {
		return start, p.unquotedEnd(k, syn, closer) // the quotes are its own, or it is cut short
	}
	// To libpq a lone double quote is data, and to logfmt the line is cut short: it takes the words up to the next pair.
	end := p.unquotedEnd(k, syn, start)
	for isAt(line, end, " \t") && !startsWithPair(line[end+1:]) {
		end = p.unquotedEnd(k, syn, end+1)
	}
	return start, end
}

// closingDoubled returns the first single closer of the quote or brace at open, or len(s).
func closingDoubled(s string, open int) int {
	closer := s[open]
	if closer == '{' {
		closer = '}'
	}
	for i := open + 1; i < len(s); i += 2 {
		if i += ascii.IndexOrLen(s[i:], closer); !ascii.At(s, i+1, closer) {
			return i
		}
	}
	return len(s)
}

// closingLater is closingQuote for the lines after the break at i.
func closingLater(s string, i int, quote byte) int {
	for i < len(s) && s[i] != quote {
		i = closingQuote(s, i+1, quote)
	}
	return i
}

// endsSetting is stricter than endsValue: the line ends, or another pair follows.
func endsSetting(rest string) bool {
	return rest == "" || isLineBreak(rest[0]) || isAt(rest, 0, " ;") && startsWithPair(rest[1:])
}

// endsValue reports whether rest can follow a closing quote.
func endsValue(rest string, syn syntax) bool {
	n := skip(rest[:min(len(rest), maxClosers)], 0, func(c byte) bool { return isOneOf(c, closers+"/") })
	if n == len(rest) || isBlank(rest[n]) || syn == inList && rest[0] == ';' {
		return true
	}
	return isOneOf(rest[0], ",;&") && startsWithSetting(rest[1:]) || rest[0] == ')' && startsWithGroup(rest[1:])
}

// startsWithGroup reports whether s starts with MySQL's next "(key=value", perhaps after a ",".
func startsWithGroup(s string) bool {
	s, ok := strings.CutPrefix(strings.TrimPrefix(s, ","), "(")
	return ok && startsWithPair(s)
}

// unquotedEnd returns the end of the value that goes on at i.
func (p *pass) unquotedEnd(k key, syn syntax, i int) int {
	if syn == inQuery {
		return p.queryValueEnd(k, i)
	}
	s, semicolon, goesOn := p.s, p.lineAt(i).semicolon, p.listGoesOn(i)
	if syn == inList {
		return i + len(strings.TrimRight(s[i:semicolon], " \t"))
	}
	end := i
	for end < len(s) && !isSpace(s[end]) && !p.isJoint(k, end) && (end != semicolon || k.kind == password || !goesOn) {
		if s[end] == '\\' && isAt(s, end+1, " \\") {
			end++
		}
		end++
	}
	if goesOn && (k.kind == password || k.start == 0 && isAt(s, end, " \t") && startsWithPair(p.afterSemicolon(i))) {
		return max(end, semicolon) // it may be the first of a list in lower case
	}
	return end
}

// isJoint reports whether another pair is joined to k's at i, by what joins k to the one before.
// No token holds a "&" before a pair or the "?" that ends its path, and no value the "; " between cookies.
func (p *pass) isJoint(k key, i int) bool {
	switch s := p.s; s[i] {
	case '&':
		return k.kind != password && startsWithParam(s[i+1:])
	case '?':
		return k.kind != password && isAt(s, k.start-1, "/;") && startsWithPair(s[i+1:])
	case ';':
		return isAt(s, i+1, " ") || k.kind != password && ascii.At(s, k.start-1, ';')
	case ',':
		return ascii.At(s, k.start-1, ',') && startsWithSetting(s[i+1:])
	case ')':
		return isAt(s, k.start-1, "(,") && startsWithGroup(s[i+1:])
	}
	return false
}

// queryValueEnd returns the end of a parameter. A token also ends at the fragment, the end of a link, a tag and CJK punctuation.
func (p *pass) queryValueEnd(k key, start int) int {
	closer := p.word.closer
	if isAt(p.s, start, "'`") { // the value may be joined on, as a shell and SQL do it
		closer = 0
	}
	for i, r := range p.s[start:] {
		rest := p.s[start+i:]
		endsToken := r == '#' || r == closer || strings.HasPrefix(rest, "</") || strings.HasPrefix(rest, "<br") || r >= utf8.RuneSelf && unicode.IsPunct(r)
		if r == '&' || isSpace(rest[0]) || endsToken && k.kind != password {
			return p.withoutClosers(start, start+i)
		}
	}
	return p.withoutClosers(start, len(p.s))
}
