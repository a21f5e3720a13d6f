package urlkit

import (
	"fmt"
	"io"
	"strconv"
	"strings"
)

// Format implements [fmt.Formatter]. The verbs %+v and %#v are for people, and
// slog's text handler uses the first inside a struct, so they print
// [URL.Redacted]. The others print [URL.String], which programs send and store.
//
// fmt calls no method of a struct's unexported field: use [Secret] there.
func (u URL) Format(f fmt.State, verb rune) {
	text := u.text
	if isForPeople(f, verb) {
		text = u.Redacted()
	}
	format(f, verb, "URL", text)
}

// Format implements [fmt.Formatter] as [URL.Format] does.
func (l HostList) Format(f fmt.State, verb rune) {
	if isForPeople(f, verb) {
		format(f, verb, "HostList", l.redacted())
	} else {
		format(f, verb, "HostList", l.String())
	}
}

func (l HostList) redacted() string {
	if len(l) > 0 && l.differsInHostsAlone() {
		return redactAround(l.String(), l[0].userinfoSpan())
	}
	texts := make([]string, len(l))
	for i, u := range l {
		texts[i] = u.Redacted()
	}
	return strings.Join(texts, " ")
}

func isForPeople(f fmt.State, verb rune) bool { return verb == 'v' && (f.Flag('+') || f.Flag('#')) }

func format(f fmt.State, verb rune, typeName, text string) {
	_, padded := f.Width()
	_, cut := f.Precision()
	switch {
	case verb == 'v' && f.Flag('#'):
		io.WriteString(f, "urlkit."+typeName+"("+strconv.Quote(text)+")")
	case (verb == 'v' || verb == 's') && !padded && !cut:
		io.WriteString(f, text)
	default:
		fmt.Fprintf(f, fmt.FormatString(f, verb), text)
	}
}
