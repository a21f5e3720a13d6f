package urlkit

import (
	"database/sql/driver"
	"log/slog"
	"net/url"
	"strings"
	"unicode"

	"github.com/urlkit/urlkit/internal/host"
	"github.com/urlkit/urlkit/internal/pct"
	"github.com/urlkit/urlkit/internal/sloppy"
	"github.com/urlkit/urlkit/internal/split"
)

// AppendText implements [encoding.TextAppender]. The text form is u's String,
// password included; see [Secret]. A URL that edits have grown past
// [MaxLength] is an error, since it could not be read back.
func (u URL) AppendText(b []byte) ([]byte, error) {
	if len(u.text) > MaxLength {
		return b, errTooLong()
	}
	return append(b, u.text...), nil
}

// MarshalText implements [encoding.TextMarshaler]; see [URL.AppendText].
func (u URL) MarshalText() ([]byte, error) { return u.AppendText([]byte{}) }

// UnmarshalText implements [encoding.TextUnmarshaler] by [ParseExtended].
// Empty text gives the zero URL. On an error u is left as it was.
//
// So that one sloppy link does not fail a whole document, text that starts with
// a scheme and "://" is also trimmed and escaped as by [Repair], with a loose query
// kept. A control character inside it and a host in doubt stay errors. For
// strict input, unmarshal a string and call [ParseIRI].
func (u *URL) UnmarshalText(text []byte) error {
	if len(text) > MaxLength {
		return errTooLong()
	}
	return u.set(string(text))
}

// readLink reads text as UnmarshalText does.
func readLink(s string) (URL, error) {
	if u, err := parse(s, extended|probe); err == nil || len(s) > MaxLength {
		return u, err
	}
	text, start := sloppy.Trim(s)
	if name, rest := split.Scheme(text); name == "" || !strings.HasPrefix(rest, "//") {
		return ParseExtended(s)
	}
	if i := strings.IndexFunc(text, unicode.IsControl); i >= 0 {
		return URL{}, newError(ComponentNone, start+i, ErrCharacter).because("a link has no control characters")
	}
	u, err := repair(text, start, &pct.LooseQuery)
	if err == nil && len(u.text) > len(text) && host.InDoubt(u.rawScheme(), u.text[int(u.at.Authority)+len("//"):]) {
		return URL{}, errInDoubt(start + int(u.at.Authority) + len("//"))
	}
	return u, err
}

func (u *URL) set(s string) error {
	v, err := readLink(s)
	if err == nil {
		*u = v
	}
	return err
}

// AppendBinary implements [encoding.BinaryAppender]. The binary form is the text form.
func (u URL) AppendBinary(b []byte) ([]byte, error) { return u.AppendText(b) }

// MarshalBinary implements [encoding.BinaryMarshaler], which encoding/gob uses.
func (u URL) MarshalBinary() ([]byte, error) { return u.MarshalText() }

// UnmarshalBinary implements [encoding.BinaryUnmarshaler].
func (u *URL) UnmarshalBinary(data []byte) error { return u.UnmarshalText(data) }

// Value implements [driver.Valuer]. The zero URL is NULL, and any other its text.
func (u URL) Value() (driver.Value, error) {
	switch {
	case u.IsZero():
		return nil, nil
	case len(u.text) > MaxLength:
		return nil, errTooLong()
	}
	return u.text, nil
}

// Scan implements [database/sql.Scanner] for a text column, as
// [URL.UnmarshalText] reads text. NULL gives the zero URL.
func (u *URL) Scan(src any) error {
	switch src := src.(type) {
	case nil:
		return u.set("")
	case string:
		return u.set(src)
	case []byte:
		return u.UnmarshalText(src)
	}
	return newError(ComponentNone, 0, ErrMalformed).because("the column is not text")
}

// EncodeValues adds u's text to v under key. It is the method by which
// github.com/google/go-querystring encodes a field, which it would else omit.
func (u URL) EncodeValues(key string, v *url.Values) error {
	if len(u.text) > MaxLength {
		return errTooLong()
	}
	if *v == nil {
		*v = url.Values{}
	}
	v.Add(key, u.text)
	return nil
}

// LogValue implements [slog.LogValuer] with [URL.Redacted]. Inside a slice, map
// or struct, slog's text handler uses [URL.Format], but its JSON handler writes
// the whole URL; see [Secret].
func (u URL) LogValue() slog.Value { return slog.StringValue(u.Redacted()) }
