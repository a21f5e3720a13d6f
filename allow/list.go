package allow

import (
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/urlkit/urlkit"
	"github.com/urlkit/urlkit/internal/ascii"
	"github.com/urlkit/urlkit/internal/repair"
)

// The reasons that [List.Check] gives. Test for one with [errors.Is].
var (
	ErrExcluded  = errors.New("allow: the URL is excluded")
	ErrAmbiguous = errors.New("allow: programs may read the URL in different ways")
	ErrNotListed = errors.New("allow: the URL is not on the list")
)

const (
	maxPatterns = 1_000_000
	maxPattern  = 4096 // bytes
)

var errTooMany = fmt.Errorf("allow: %w: a list holds up to 1,000,000 patterns, in 64 MiB of text", urlkit.ErrTooLong)

// A List is a set of patterns. It is immutable, and goroutines may share it.
// The zero List and a nil one contain nothing.
type List struct {
	patterns          []string
	allowed, excluded index
}

// Parse returns the list of these patterns. An error names the first bad one,
// without its password, the offset in it and what to write instead. Its cause is
// one of urlkit's, such as [urlkit.ErrHost].
func Parse(patterns ...string) (*List, error) {
	if len(patterns) > maxPatterns {
		return nil, errTooMany
	}
	l := &List{patterns: make([]string, 0, len(patterns))}
	for _, text := range patterns {
		if err := l.add(strings.TrimSpace(text)); err != nil {
			return nil, fmt.Errorf("allow: %w", err)
		}
	}
	return l, nil
}

// MustParse is like [Parse] but panics on an error. It is for constants and tests.
func MustParse(patterns ...string) *List {
	l, err := Parse(patterns...)
	if err != nil {
		panic(err)
	}
	return l
}

func (l *List) add(text string) error {
	p, f := parsePattern(text)
	switch {
	case f != nil:
		return patternError(text, f)
	case p.excludes():
		l.excluded.add(p)
	default:
		l.allowed.add(p)
	}
	l.patterns = append(l.patterns, text)
	return nil
}

// UnmarshalText implements [encoding.TextUnmarshaler]. The text has one pattern a
// line. Blank lines, blanks around a pattern, a byte-order mark and lines that
// start with "#" are skipped. It is for a List that is not yet in use. On an
// error, which also names the line, l is left as it was.
func (l *List) UnmarshalText(text []byte) error {
	if len(text) > urlkit.MaxLength {
		return errTooMany
	}
	count := 0
	for range patternLines(ascii.AsString(text)) {
		if count++; count > maxPatterns {
			return errTooMany
		}
	}
	list := List{patterns: make([]string, 0, count)}
	for number, line := range patternLines(string(text)) {
		if err := list.add(line); err != nil {
			return fmt.Errorf("allow: line %d: %w", number, err)
		}
	}
	*l = list
	return nil
}

// patternLines yields each pattern of a text with the number of its line.
func patternLines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(text) {
			number++
			for line := range strings.SplitSeq(line, "\r") { // or a comment would hide the patterns after a lone CR
				if line, _ = repair.Trim(line); line != "" && line[0] != '#' && !yield(number, line) {
					return
				}
			}
		}
	}
}

// MarshalText implements [encoding.TextMarshaler] with one pattern a line, passwords included.
func (l List) MarshalText() ([]byte, error) { return []byte(strings.Join(l.patterns, "\n")), nil }

// Contains reports whether a pattern approves u and none excludes it. It does
// not allocate, but for an international or odd host and a path with dot segments.
func (l *List) Contains(u urlkit.URL) bool {
	if l == nil {
		return false
	}
	var t target
	t.init(u)
	ok := l.allowed.approves(&t) && t.ambiguity() == nil && l.excluded.exclusion(&t) == nil
	t.free()
	return ok
}

// Check returns nil if l contains u, and else why not: [ErrExcluded], with the
// pattern that excludes it; or else [ErrAmbiguous]; or else [ErrNotListed].
// The error never holds u.
func (l *List) Check(u urlkit.URL) error {
	if l == nil {
		l = &List{}
	}
	var t target
	t.init(u)
	defer t.free()
	if p := l.excluded.exclusion(&t); p != nil {
		return excludedError{p}
	}
	if err := t.ambiguity(); err != nil || l.allowed.approves(&t) {
		return err
	}
	return ErrNotListed
}

// An excludedError writes its message only when asked, since a filter meets one for most URLs.
type excludedError struct{ by *pattern }

func (e excludedError) Error() string {
	return fmt.Sprintf("%v by the pattern %q", ErrExcluded, withoutSecrets(e.by.text))
}

func (excludedError) Unwrap() error { return ErrExcluded }
