package find

import (
	"strings"

	"github.com/urlkit/urlkit/internal/ascii"
)

// plainLink is a shortcut for most links, on which all the rules agree: an http URL
// with a plain host and no character that needs a closer look, after a blank or an
// opener and before a blank or its closer. It reports false where the rules must decide.
func (f *Finder) plainLink(colon int) (start, end int, ok bool) {
	text, body := f.text, colon+len("://")
	if start = colon - len("http"); ascii.At(text, colon-1, 's') {
		start--
	}
	if start <= f.from || text[start:start+len("http")] != "http" || !strings.HasPrefix(text[colon:], "://") {
		return 0, 0, false
	}
	// None of these is a plain character, so no text is skipped twice.
	before := text[start-1]
	if before != ' ' && before != '\n' && before != '(' && before != '"' && before != '<' {
		return 0, 0, false
	}
	name := f.skip(nameChars, body, len(text))
	end = f.skip(plainChars, name, len(text))
	if name == body || end == len(text) || !ascii.IsAlnum(text[end-1]) && text[end-1] != '/' {
		return 0, 0, false
	}
	after := text[end]
	hostEnds := name == end || text[name] == '/'
	return start, end, hostEnds && (after == ' ' || after == '\n' || after != 0 && rune(after) == closerOf(rune(before)))
}
