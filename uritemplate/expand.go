package uritemplate

import (
	"reflect"
	"unicode/utf8"

	"github.com/urlkit/urlkit"
	"github.com/urlkit/urlkit/internal/ascii"
)

// Expand returns the URL that t gives with these values. It is in ASCII, and
// relative if t is. With strings, numbers, bools, []string and [Pairs], and up
// to 64 uses of variables, the URL is its one allocation, unless a long segment has a dot.
//
// The RFC lets a {+…} or {#…} value bring brackets into a path or a fragment,
// and a second "#". No URL may have them there, so they are escaped, which
// allocates more.
//
// An error names the variable. It is an error if:
//
//   - A value has a type that [Vars] does not list, or is a list or a map under a prefix modifier.
//   - A value would change the shape of the URL: the package comment has the list.
//   - The result is no URL, as with a port that is not a number.
//   - The result is longer than [urlkit.MaxLength].
func (t *Template) Expand(vars Vars) (urlkit.URL, error) {
	var values []any
	var spans []span
	// Room on the stack has to be cleared, so take little where little is needed.
	switch n := len(t.specs); {
	case n <= 8:
		values, spans = make([]any, 8), make([]span, 8)
	case n <= 64:
		values, spans = make([]any, 64), make([]span, 64)
	default:
		values, spans = make([]any, len(t.names)), make([]span, n)
	}
	spans = spans[:len(t.specs)]
	if err := t.resolveAll(values, vars); err != nil {
		return urlkit.URL{}, err
	}
	// The first pass writes a short result, and measures a long one.
	var room [256]byte
	w := writer{buf: room[:]}
	if err := t.write(&w, values, spans); err != nil {
		return urlkit.URL{}, err
	}
	if w.n <= len(room) {
		return t.check(string(room[:w.n]), spans)
	}
	text := make([]byte, w.n)
	_ = t.write(&writer{buf: text}, values, spans)
	return t.check(ascii.AsString(text), spans)
}

// resolveAll fills values, which has a slot for each name.
func (t *Template) resolveAll(values []any, vars Vars) (cause error) {
	next := int32(0)
	for i := range t.specs {
		v := &t.specs[i]
		if v.slot == next {
			value := vars[v.name]
			if value == nil && v.decoded != "" {
				value = vars[v.decoded]
			}
			if _, isString := value.(string); !isString && value != nil {
				if value, cause = resolve(value); cause != nil {
					return v.fault(cause)
				}
			}
			values[next] = value
			next++
		}
		if v.prefix > 0 && isComposite(values[v.slot]) {
			return v.fault(ErrComposite)
		}
	}
	return nil
}

func isComposite(value any) bool {
	switch value.(type) {
	case []string, Pairs:
		return true
	}
	return false
}

// write is section 3.2.1. It notes in spans where each variable went.
func (t *Template) write(w *writer, values []any, spans []span) error {
	opened := false
	for i := range t.specs {
		v := &t.specs[i]
		if v.first {
			w.put(v.literals)
			opened = false
		}
		start := w.n
		if value := values[v.slot]; value != nil {
			if lead := v.op.lead(opened); lead != 0 {
				w.putByte(lead)
			}
			opened = true
			if s, isString := value.(string); isString {
				w.stringValue(v, s)
			} else {
				w.otherValue(v, value)
			}
		}
		if w.n > urlkit.MaxLength {
			return v.fault(urlkit.ErrTooLong)
		}
		spans[i] = span{int32(start), int32(w.n)}
	}
	w.put(t.tail)
	if w.n > urlkit.MaxLength {
		return &Error{Offset: len(t.text), Err: urlkit.ErrTooLong}
	}
	return nil
}

func (w *writer) otherValue(v *varspec, value any) {
	switch x := value.(type) {
	case []string:
		w.list(v, x)
	case Pairs:
		w.pairs(v, x)
	default:
		var room [32]byte
		w.stringValue(v, basicText(room[:0], reflect.ValueOf(value)))
	}
}

func (w *writer) stringValue(v *varspec, s string) {
	if v.prefix > 0 {
		s = s[:prefixLen(s, int(v.prefix), v.op.reserved)]
	}
	if v.op.named {
		w.put(v.name)
		w.assign(v.op, s)
	} else {
		w.putEscaped(v.op, s)
	}
}

// assign writes what follows a name.
func (w *writer) assign(op *operator, s string) {
	if s != "" || op.form {
		w.putByte('=')
		w.putEscaped(op, s)
	}
}

func (w *writer) list(v *varspec, list []string) {
	for i, member := range list {
		w.beforeMember(v, i)
		if v.explode {
			w.stringValue(v, member)
		} else {
			w.putEscaped(v.op, member)
		}
	}
}

func (w *writer) pairs(v *varspec, pairs Pairs) {
	for i, pair := range pairs {
		w.beforeMember(v, i)
		w.putEscaped(v.op, pair[0])
		if v.explode {
			w.assign(v.op, pair[1])
		} else {
			w.putByte(',')
			w.putEscaped(v.op, pair[1])
		}
	}
}

func (w *writer) beforeMember(v *varspec, i int) {
	switch {
	case i > 0 && v.explode:
		w.putByte(v.op.sep)
	case i > 0:
		w.putByte(',')
	case v.op.named && !v.explode:
		w.put(v.name)
		w.putByte('=')
	}
}

// prefixLen returns the length of the first n characters of s (2.4.1). In URL
// text, the escapes of a character count as that character.
func prefixLen(s string, n int, urlText bool) (end int) {
	for ; n > 0 && end < len(s); n-- {
		if urlText {
			end += charLen(s[end:])
		} else {
			_, size := utf8.DecodeRuneInString(s[end:])
			end += size
		}
	}
	return end
}
