package redact

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urlkit/urlkit/internal/ascii"
	"github.com/urlkit/urlkit/internal/host"
	"github.com/urlkit/urlkit/internal/scheme"
)

// A login reads a word from left to right, to learn where a "name:" starts that
// an "@" may close. The first one counts, since a password can hold anything;
// but in a URL, one stays within its segment or parameter.
type login struct {
	from, read     int // where it started to read, and how far it is
	start          int // of the name, if open; after a mask, of what is left to mask
	text           int // where the text after the name starts
	open           bool
	inURL, inQuery bool
}

// loginBefore marks the "name:text" before the "@" at, if a host follows.
func (p *pass) loginBefore(at int) {
	after, w, l := p.s[at+1:], p.wordAt(at), &p.login
	if l.read <= w.start {
		*l = login{from: w.start, read: w.start}
	}
	l.readTo(p.s, at, false)
	if startsWithNetwork(after) || ascii.StartsWith(after, '/') && !l.inURL && !strings.Contains(p.s[at+1:w.end], "@") {
		p.dataSourceName(at)
	}
	if !l.open || l.text == at || at < p.loginDone || !host.Follows(after) || endsWithMailbox(p.s[:at]) && !startsWithServer(after) {
		return
	}
	p.mark(l.start, at)
	// The "@" may be the password's own, unless a whole address follows.
	n := host.NameLen(after)
	if l.start = at; host.Judge(after[:n]) == host.Likely && (startsWithServer(after) || ascii.At(after, n, ',')) {
		*l = login{from: at + 1, read: at + 1, inURL: l.inURL, inQuery: l.inQuery}
	}
}

func startsWithNetwork(s string) bool {
	n := host.NameLen(s)
	return ascii.At(s, n, '(') && slices.Contains([]string{"tcp", "tcp4", "tcp6", "unix"}, s[:n])
}

// dataSourceName marks the login of MySQL's "name:text@tcp(host)/db", whose text may hold blanks.
func (p *pass) dataSourceName(at int) {
	floor := p.dsnDone
	if isAt(p.s, p.strings.end+1, " \t") { // or the quotes may be the password's own
		floor = max(floor, p.strings.end)
	}
	s, start := p.s[floor:at], at-floor
	for range maxBlanks {
		start = skipBack(s, skipBack(s, start, inWord), isBlank)
	}
	isNetwork := p.s[at+1] != '/'
	if isNetwork { // the line's last ":" counts, however far back
		p.dsnDone = at
		if colon := strings.LastIndexAny(s, ":\r\n"); ascii.At(s, colon, ':') {
			start = min(start, colon)
		}
	}
	start = skipBack(s, start, inWord)
	l := login{from: start, read: start}
	l.readTo(s, len(s), true)
	// A password that starts with a blank makes the name look like a label, but words follow a label.
	if label := start + strings.LastIndex(s[start:], ": "); isNetwork && label >= start && (!l.open || l.start > label) &&
		!isProse(s[label+1:]) && !(l.open && isProse(s[label+1:l.start])) {
		l.open, l.start = true, skipBack(s, label, inUserName)
	}
	if l.open {
		p.mark(floor+l.start, at)
	}
}

func isProse(s string) bool {
	return skip(s, 0, func(c byte) bool { return inUserName(c) || isOneOf(c, ` ='"(`) }) == len(s)
}

// readTo reads on up to end. Before "tcp(", any name counts, and so do earlier words.
func (l *login) readTo(s string, end int, isDSN bool) {
	for i := l.read; i < end; i++ {
		switch c := s[i]; {
		case c == ':' && strings.HasPrefix(s[i:], "://") && !(isDSN && l.open):
			l.open, l.inURL, l.inQuery = false, true, false
		case c == ':' && !l.open:
			l.colon(s, i, isDSN)
		case isSpace(c):
			l.from, l.open, l.inURL, l.inQuery = i+1, l.open && !l.inURL, false, false
		case c == '/' && (i == l.from && !l.open || l.inURL && !l.inQuery), l.inURL && c == '#', l.inQuery && c == '&':
			l.open, l.inURL = false, true
		case c == '?' && (!l.open || l.inURL && !l.inQuery):
			l.open, l.inURL, l.inQuery = false, true, true
		case c == '=' && l.inURL:
			l.inQuery = true
		}
	}
	l.read = end
}

// colon opens the login if the ":" at i may follow a user's name.
func (l *login) colon(s string, i int, isDSN bool) {
	l.start, l.text = max(skipBack(s, i, inUserName), l.from), i+1
	name, text := s[l.start:i], s[i+1:]
	digits := ascii.DigitsLen(text)
	switch {
	case name == "" && isAt(s, i-1, `'")]`), isAt(text, 0, " \t"): // a label
	case isTime(name, digits, ascii.At(s, l.start-1, ':')):
	case len(name) == len("C") && isAt(text, 0, `\/`) && !isDSN: // a drive
	case digits > 0 && host.Judge(name) == host.Likely && (isAt(text, digits, "/: \t") || ascii.IsDigit(name[0])):
		l.inURL = l.inURL || ascii.At(text, digits, '/')
	case name == "jdbc", name == "oracle" && strings.HasSuffix(s[:i], "jdbc:oracle"):
	case strings.HasSuffix(s[:l.start], "jdbc:oracle:"): // "thin:user/password@host"
		l.open, l.start = true, i+1
	default:
		l.open = isDSN || !scheme.Lookup(name).Has(scheme.MailLike)
	}
}

// isTime reports whether a ":" after name is in a time, as in "2027-01-02T10:00:05", or ends one.
func isTime(name string, digitsAfter int, afterColon bool) bool {
	last := len(name) - skipBack(name, len(name), ascii.IsDigit)
	return isAt(name, 0, ascii.Digit) && (last == 1 || last == 2) && (digitsAfter == 2 || afterColon && len(name) == 2)
}

func inUserName(c byte) bool { return ascii.IsAlnum(c) || c >= utf8.RuneSelf || isOneOf(c, ".-_@%+") }

// mailLabels say that a mail address follows, as does any name that ends in "mail".
var mailLabels = []string{"from", "to", "cc", "bcc", "sender", "recipient", "contact", "serviceaccount", "author", "committer", "assignee", "reviewer", "reporter"}

// endsWithMailbox reports whether s ends with a plain local part after a mail label or a later "key=".
func endsWithMailbox(s string) bool {
	local := skipBack(s, len(s), func(c byte) bool { return c != '@' && inUserName(c) })
	s = strings.TrimSuffix(strings.TrimSuffix(s[:local], "'"), "<")
	if key, ok := strings.CutSuffix(s, "="); ok {
		start := skipBack(key, len(key), inKey)
		return len(key)-start >= len("to") && isAt(key, start-1, ",;&?")
	}
	s, ok := strings.CutSuffix(s, ":")
	label := s[skipBack(s, len(s), ascii.IsAlpha):]
	return ok && (ascii.HasSuffixFold(label, "mail") || isListed(label, mailLabels))
}
