package redact

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urlkit/urlkit/internal/ascii"
)

// In a lead-in, "*" is one path segment and id is a run of digits and capitals. Letters have no case.
const id = "\x00"

// pathLeadIns come before the token of a webhook or a bot. A log often has the path alone.
var pathLeadIns = []string{
	// Telegram
	"/bot" + id + ":",
	// Slack, where the ID of a team starts with T, and that of an enterprise with E
	"/services/T" + id + "/B" + id + "/", "/workflows/T" + id + "/A" + id + "/" + id + "/",
	"/triggers/T" + id + "/" + id + "/", "/triggers/E" + id + "/" + id + "/",
	// Any path under "hooks.slack.com", from a rare letter on, since the search stops at each first letter
	"ks.slack*/*/*/*/",
	// Discord
	"/api/webhooks/" + id + "/", "/api/v" + id + "/webhooks/" + id + "/",
	// Teams, where up to three segments are secret
	"/IncomingWebhook/", "/IncomingWebhook/*/", "/IncomingWebhook/*/*/",
}

// portErrors come before the quoted start of a password that a parser took for
// a port: those of Go's net/url, and Python's httpx, http.client and urllib.
var portErrors = []string{"invalid port ", "invalid port: ", "nonnumeric port: ", "cast to integer value as "}

func (p *pass) leadIns(r *Rules) {
	var errors portErrorReader
	for i := range leadIns.All(p.s) {
		if p.s[i+1] == ' ' {
			p.portError(&errors, i+len("t "))
			continue
		}
		for _, leadIn := range pathLeadIns {
			if p.s[i+1]|0x20 == leadIn[1]|0x20 {
				p.tokenAfter(i, leadIn)
			}
		}
	}
	for _, leadIn := range r.After {
		leadIn = strings.TrimLeft(leadIn, "*")
		for i := 0; i < len(p.s) && leadIn != ""; i++ {
			i = max(i, p.tokenAfter(i, leadIn)-1)
		}
	}
}

// tokenAfter marks the token after leadIn, if that is at i, and returns its end or 0.
// After a path, the token is a segment. After other text, blanks may come first.
func (p *pass) tokenAfter(i int, leadIn string) int {
	start, ok := match(p.s, i, leadIn)
	if !ok {
		return 0
	}
	inPath := strings.Contains(leadIn, "/")
	if !inPath {
		start = skip(p.s, start, isBlank)
	}
	end := skip(p.s, start, func(c byte) bool { return inSegment(c) || c == '/' && !inPath })
	p.mark(start, start+len(strings.TrimRight(p.s[start:end], closers)))
	return end
}

func inSegment(c byte) bool { return c > ' ' && c < utf8.RuneSelf && !isOneOf(c, "/?#&\"'<>\\`") }

// match reports whether leadIn is at s[i], and where it ends.
func match(s string, i int, leadIn string) (end int, ok bool) {
	const longestSegment = 256 // keeps the time linear
	for k := range len(leadIn) {
		start, text := i, s[:min(len(s), i+longestSegment)]
		switch {
		case leadIn[k] == '*':
			i = skip(text, i, func(c byte) bool { return (inSegment(c) || c >= utf8.RuneSelf) && !ascii.At(leadIn, k+1, c) })
		case leadIn[k] == id[0]:
			i = skip(text, i, func(c byte) bool { return ascii.IsDigit(c) || ascii.IsUpper(c) })
		case i < len(s) && ascii.LowerByte(s[i]) == ascii.LowerByte(leadIn[k]):
			i++
		}
		if i == start {
			return 0, false
		}
	}
	return i, true
}

// A portErrorReader holds how far the quotes of a text have been read.
type portErrorReader struct {
	quoteReader
	done int
}

// portError marks the text after the quote at open, if one of portErrors ends there.
func (p *pass) portError(r *portErrorReader, open int) {
	s := p.s
	if open < r.done || !slices.ContainsFunc(portErrors, func(text string) bool { return ascii.HasSuffixFold(s[:open], text) }) {
		return
	}
	if _, end, ok := r.around(s, open-len("t ")); ok {
		s = s[:end]
	}
	if start := open + 1; start < len(s) {
		before := r.done
		r.done = closingQuote(s, start, s[open])
		p.mark(start+len(s[start:r.done])-len(strings.TrimPrefix(s[start:r.done], ":")), r.done)
		p.portInURL(before, open, s[start:r.done])
	}
}

// portInURL marks the rest of the URL that net/url quotes in s[from:open], from its bad
// port on. It has cut that URL at a "#", so no "@" may be left to tell of the password.
func (p *pass) portInURL(from, open int, port string) {
	text, isGo := strings.CutSuffix(p.s[from:open], `": invalid port `)
	if i := strings.LastIndex(text, port); isGo && i >= 0 && ascii.StartsWith(port, ':') && !strings.Contains(text[i:], "@") {
		p.mark(from+i+len(":"), from+len(text))
	}
}
