package main

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/urlkit/urlkit"
	"github.com/urlkit/urlkit/internal/ascii"
	"github.com/urlkit/urlkit/internal/repair"
)

var (
	errEmpty   = errors.New("the URL is empty")
	errNotUTF8 = errors.New("the text is not UTF-8: save it as UTF-8, or use --as repair to escape the bytes")
	errControl = errors.New("control character in the URL: escape it, or use --as repair")
)

// auto reads a URL as people have them in lists. Only text that starts with a host gains a scheme.
func auto(s string) (urlkit.URL, error) {
	switch s = unwrap(s); {
	case s == "":
		return urlkit.URL{}, errEmpty
	case strings.HasPrefix(s, "https://") || strings.HasPrefix(s, "http://") || !startsWithHost(s):
		return lenient(s)
	}
	if err := checkText(s); err != nil {
		return urlkit.URL{}, err
	}
	u, err := guess(s)
	if err == nil && !u.HasAuthority() {
		return lenient(s) // what looked like a host was a scheme
	}
	return u, err
}

// autoReference is auto next to a base, where nothing gains a scheme.
func autoReference(s string) (urlkit.URL, error) { return lenient(unwrap(s)) }

// lenient escapes what is illegal in text that has the shape of a URL. Other
// text, such as a title or a comment, stays an error.
func lenient(s string) (urlkit.URL, error) {
	u, err := urlkit.ParseExtended(s)
	if err == nil {
		return u, nil
	}
	return mend(s, err)
}

func mend(s string, parseErr error) (u urlkit.URL, err error) {
	if err := checkText(s); err != nil {
		return u, err
	}
	end := strings.IndexAny(s, "/?#")
	if end < 0 || s[end] == '#' {
		return u, parseErr
	}
	if strings.HasSuffix(s[:end], ":") && strings.HasPrefix(s[end:], "//") {
		err = u.Scan(s) // as UnmarshalText, for a string
		return u, err
	}
	if _, err := urlkit.ParseExtended(s[:end]); err != nil {
		return u, parseErr
	}
	return urlkit.ParseLenient(s)
}

// checkText refuses what escaping would turn into another URL than the one meant.
func checkText(s string) error {
	for i := range len(s) {
		if s[i] < ' ' || s[i] == 0x7F {
			return errControl
		}
	}
	if !utf8.ValidString(s) {
		return errNotUTF8
	}
	return nil
}

// unwrap removes blanks and quotes from around s.
func unwrap(s string) string {
	if s != "" && ascii.IsAlpha(s[0]) && isGraphic(s[len(s)-1]) {
		return s // as most lines are
	}
	text, _, _ := repair.Unwrap(s, isBlank)
	return text
}

// isBlank includes the characters of no width that come along with pasted text.
// Unlike Guess, auto keeps a control character, to refuse it, and a joiner, which may end a word.
func isBlank(r rune) bool {
	return unicode.IsSpace(r) || r >= '\u200B' && (r == '\u200B' || r == '\u2060' || r == '\uFEFF' || unicode.Is(unicode.Bidi_Control, r))
}
