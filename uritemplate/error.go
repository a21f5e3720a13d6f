package uritemplate

import (
	"errors"
	"fmt"
	"strconv"
)

// The causes of an [Error] that are about templates. Where the fault is one of
// URLs, the cause is urlkit's: [urlkit.ErrCharacter], [urlkit.ErrEscape],
// [urlkit.ErrTooLong], [urlkit.ErrDotSegment], [urlkit.ErrHost] and so on. Test
// for one with [errors.Is].
var (
	ErrBrace    = errors.New("unmatched brace")
	ErrOperator = errors.New("reserved operator")
	ErrName     = errors.New("invalid variable name")
	ErrModifier = errors.New(`modifier other than "*" or ":1" to ":9999"`)

	ErrType      = errors.New("value of an unsupported type")
	ErrComposite = errors.New("prefix of a list or a map")
	// ErrMarshal is for a value whose MarshalText failed. errors.Is and errors.As
	// find that error too, but the message leaves it out, as it may quote the value.
	ErrMarshal = errors.New("value whose MarshalText failed")
)

// An Error says what is wrong with a template or a value, and where. Every
// error of this package is an *Error. It never holds a value, so it is safe to log.
type Error struct {
	Offset int    // in bytes, into the template
	Name   string // the variable at fault, or "" if it is the template
	Err    error  // the cause

	hint string // fixed text, never from a value
}

// Error returns the cause, the variable and the offset.
func (e *Error) Error() string {
	text := "uritemplate: " + fmt.Sprint(e.Err)
	if e.Name != "" {
		text += " from variable " + strconv.Quote(e.Name)
	}
	text += " at byte " + strconv.Itoa(e.Offset) + " of the template"
	if e.hint != "" {
		text += ": " + e.hint
	}
	return text
}

// Unwrap returns e.Err.
func (e *Error) Unwrap() error { return e.Err }

func (e *Error) because(hint string) *Error {
	e.hint = hint
	return e
}

func (v *varspec) fault(cause error) *Error {
	return &Error{Offset: int(v.offset), Name: v.name, Err: cause}
}

// A marshalError keeps the error of a MarshalText out of the message.
type marshalError struct{ err error }

func (*marshalError) Error() string     { return ErrMarshal.Error() }
func (e *marshalError) Unwrap() []error { return []error{ErrMarshal, e.err} }
