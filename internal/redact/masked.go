package redact

import (
	"strings"

	"github.com/urlkit/urlkit/internal/ascii"
)

// MaskIndex returns the index of a mask that stands in a secret's place in s, or -1.
func MaskIndex(s string) int { return maskIndex(s, &Rules{}, true) }

// StoredMaskIndex is MaskIndex for what a Secret stored. That may hold the same
// letters and must keep opening, so it leaves out the keys that were added later, and
// all paths but Telegram's and those under Slack's and Discord's hosts. It still follows
// Redact's syntax: a rule that masks more makes Scan refuse more.
func StoredMaskIndex(s string) int {
	inPaths := strings.Contains(s, "/bot") || strings.Contains(ascii.Lower(s), "hooks.slack") || strings.Contains(ascii.Lower(s), "discord")
	return maskIndex(s, &Rules{Keep: []string{"sid", "ticket", "pin", "samlresponse", "code_verifier"}}, inPaths)
}

func maskIndex(s string, r *Rules, inPaths bool) int {
	if !strings.Contains(s, Mask) {
		return -1
	}
	for start, end := range r.Spans(s, Span{}) {
		if s[start:end] == Mask && (inPaths || !ascii.At(s, start-1, '/')) {
			return start
		}
	}
	// A masked "name:text" or authority has lost the ":" that made it a secret.
	for i := 0; ; i += len(Mask) {
		n := strings.Index(s[i:], Mask)
		if n < 0 {
			return -1
		}
		if i += n; replacesLogin(s[:i], s[i+len(Mask):]) {
			return i
		}
	}
}

// replacesLogin reports whether a mask between two texts is a whole user name, password or authority.
func replacesLogin(before, after string) bool {
	if rest, ok := strings.CutPrefix(after, "%"); ok {
		return strings.HasPrefix(strings.TrimPrefix(strings.TrimPrefix(rest, "25"), "25"), "40")
	}
	if before != "" && ascii.IsAlnum(before[len(before)-1]) {
		return false
	}
	return ascii.StartsWith(after, '@') || before == "" && after == "" || strings.HasSuffix(before, "//") && isAt(after, 0, "/?#")
}
