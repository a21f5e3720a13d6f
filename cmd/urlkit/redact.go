package main

import (
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/urlkit/urlkit"
	"github.com/urlkit/urlkit/internal/ascii"
)

const mask = "xxxxx"

// A redaction is a run of the command redact.
type redaction struct {
	*app
	urlkit.Redactor
	to     io.Writer // in the encoding of the input
	passed int       // the bytes of a long line that earlier blocks had
}

func defineRedact(a *app, flags *flag.FlagSet) runner {
	r := redaction{app: a, to: a.out}
	flags.Func("key", "also mask the values of these `keys`, between commas", listed(&r.Keys))
	flags.Func("keep", "do not mask the values of these `keys`, between commas", listed(&r.Keep))
	flags.Func("after", "also mask the token after this `text`, in which \"*\" is one path segment; may be repeated", repeated(&r.After))
	check := flags.Bool("check", false, "print only file:line:column: for each secret, and exit with 1 if there is one")
	return func(args []string) error {
		use := r.write
		if *check {
			use = r.locate
		}
		// Each line is a text of its own, so that the result does not depend on how the lines arrive.
		eachLine := func(block string) error {
			for line := range strings.Lines(block) {
				rest := strings.TrimPrefix(line, bom)
				content := trimLineEnd(rest)
				use(line[:len(line)-len(rest)], content, rest[len(content):])
			}
			return nil
		}
		return a.read(args, func(s string) error { return eachLine(s + "\n") }, func(t text) error {
			r.to, r.passed, r.at.number = a.out, 0, 1
			if t.from != nil && !a.out.terminal {
				r.to = t.from.NewEncoder().Writer(a.out)
			}
			return t.eachBlock(r.cut, eachLine)
		})
	}
}

// write writes a line's byte-order mark, its masked content and its end.
func (r *redaction) write(mark, content, end string) {
	masked := r.Redact(content)
	if r.out.terminal {
		masked = escapeRunes(masked, func(c rune) bool { return c != '\t' && isControl(c) })
		mark, end = "", strings.TrimPrefix(end, "\r")
	}
	for _, s := range [...]string{mark, masked, end} {
		r.to.Write(ascii.AsBytes(s))
	}
}

// locate prints where the secrets of a line are, but for those that are masked already.
func (r *redaction) locate(_, content, end string) {
	if r.Redact(content) != content { // which is quicker for most lines
		for from, to := range r.SecretSpans(content) {
			if content[from:to] != mask {
				r.failed = true
				fmt.Fprintf(r.out, "%s%d: secret\n", r.at.where(), r.passed+from+1)
			}
		}
	}
	if r.passed += len(content) + len(end); strings.HasSuffix(end, "\n") {
		r.passed = 0
	}
	r.at.pass(end)
}

// cut cuts a very long line at a blank or a comma, where the two parts are masked
// as the whole is. Enough stays behind to show a secret that starts before the cut.
func (r *redaction) cut(line string) int {
	const longLine, tries = 1 << 20, 4
	if len(line) < longLine {
		return 0
	}
	whole := r.Redact(line)
	for try, at := 0, len(line)-bufferSize; try < tries; try++ {
		if at = strings.LastIndexAny(line[:at], " \t\r,"); at <= 0 {
			break
		}
		if rest, ok := strings.CutSuffix(whole, r.Redact(line[at:])); ok && rest == r.Redact(line[:at]) {
			return at
		}
	}
	return 0
}
