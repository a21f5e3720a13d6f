package uritemplate

import (
	"slices"

	"github.com/urlkit/urlkit/internal/pct"
)

// A Template is a parsed URI Template. It is immutable, and goroutines may
// share it. The zero Template is the empty one.
type Template struct {
	text  string
	specs []varspec
	tail  string   // the expanded literals after the last expression
	names []string // each once

	// What plan works out, for Expand's checks.
	settled      bool    // whether the first literals alone decide the scheme and the authority
	slashesAfter int     // the last varspec before the literal "//", or -1
	slashes      int     // how far after that the authority starts, or 0 if the literals have none
	guarded      []int32 // the varspecs that checkValue must see

	// What planMatch works out.
	head, query, fragment pattern
	params                map[string][]*param // the query by key, or nil if it is matched in order
	literalParams         int                 // how many of those a URL must have
}

// A varspec is one use of a variable, with the literals that come before it.
type varspec struct {
	literals string // expanded; empty unless first
	name     string
	decoded  string // the name without its escapes, if it has any
	op       *operator
	offset   int32  // of the name in the template
	slot     int32  // of the name in names
	prefix   uint16 // the max-length, or 0
	explode  bool
	first    bool // in its expression

	place          place
	opensAuthority bool   // whether it follows the literal "//"
	hostFollows    bool   // whether the next literals would go on with the authority
	isSegment      bool   // whether it ends a {x} that is a whole segment after a "/"
	swallowers     string // the delimiters that would make a later part of the template a part of its value
}

// An operator is a column of the table in appendix A.
type operator struct {
	first    byte // 0 for none
	sep      byte
	named    bool
	form     bool // whether an empty value keeps its "="
	reserved bool // whether reserved characters and escapes pass through
}

var (
	simple    = operator{sep: ','}
	operators = map[byte]*operator{
		'+': {sep: ',', reserved: true},
		'#': {first: '#', sep: ',', reserved: true},
		'.': {first: '.', sep: '.'},
		'/': {first: '/', sep: '/'},
		';': {first: ';', sep: ';', named: true},
		'?': {first: '?', sep: '&', named: true, form: true},
		'&': {first: '&', sep: '&', named: true, form: true},
	}
)

// isPlus reports whether op is "+", the one operator whose values can be any part of a URL.
func (op *operator) isPlus() bool { return op.reserved && op.first == 0 }

// lead returns the byte before a defined variable, or 0. opened says whether
// an earlier one of the expression is defined.
func (op *operator) lead(opened bool) byte {
	if opened {
		return op.sep
	}
	return op.first
}

// allow returns what a value may hold unescaped.
func (op *operator) allow() (*pct.Class, pct.Grammar) {
	if op.reserved {
		return &pct.Any, pct.URI
	}
	return &pct.Unreserved, pct.Plain
}

// Names returns the names of the variables, each once, in order of first use.
func (t *Template) Names() []string { return slices.Clone(t.names) }

// String returns the template as it was written.
func (t Template) String() string { return t.text }

// MarshalText implements [encoding.TextMarshaler] by [Template.String].
func (t Template) MarshalText() ([]byte, error) { return []byte(t.text), nil }

// UnmarshalText implements [encoding.TextUnmarshaler] by [Parse]. It is for a
// Template that is not yet in use. On an error t is left as it was.
func (t *Template) UnmarshalText(text []byte) error {
	if err := checkLength(len(text)); err != nil {
		return err
	}
	parsed, err := Parse(string(text))
	if err == nil {
		*t = *parsed
	}
	return err
}
