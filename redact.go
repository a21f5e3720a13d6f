package urlkit

import (
	"iter"
	"strings"

	"github.com/urlkit/urlkit/internal/redact"
	"github.com/urlkit/urlkit/internal/split"
)

// Redacted returns u's text for a log or a message. It masks the userinfo,
// whatever that holds, and all else that [Redact] masks.
func (u URL) Redacted() string { return redactAround(u.text, u.userinfoSpan()) }

func redactAround(s string, userinfo redact.Span) string { return redact.Text(s, userinfo) }

func (u URL) userinfoSpan() redact.Span {
	start := int(u.at.Authority) + len("//")
	return redact.Span{Start: start, End: start + len(u.RawUserinfo())}
}

// knownUserinfo returns where the userinfo is, if s is one valid URL that has one.
func knownUserinfo(s string) redact.Span {
	if _, rest := split.Scheme(s); !strings.HasPrefix(rest, "//") {
		return redact.Span{}
	}
	u, _ := parse(s, extended|probe)
	return u.userinfoSpan()
}

// Redact returns s with "xxxxx" in place of each secret. s may be a URL, valid
// or not, a database driver's connection string or a whole log line, in colour or not.
//
//   - Secrets go: a userinfo, a "user:password" before "@host", the value after a
//     key such as "password=" or "access_token=", the token of a Telegram, Slack
//     or Discord URL, and all these inside an escaped URL, three levels deep.
//   - No false host appears. Where a password may have run over a "/", "?" or
//     "#", both readings are masked: "postgres://app:12/ab@db.example/app" gives
//     "postgres://xxxxx/xxxxx@db.example/app".
//   - All else stays, byte for byte. Redacting again changes nothing, and a line
//     of JSON stays JSON.
//
// It does not know secrets in other forms, such as a header field or the JSON
// member "password". docs/secrets.md has the exact rules. Text with no secret
// is returned without allocating.
func Redact(s string) string { return redact.Text(s, knownUserinfo(s)) }

// SecretSpans yields the start and end of each text[start:end] that [Redact]
// replaces with one mask, in order. The spans are not empty and do not touch.
func SecretSpans(text string) iter.Seq2[int, int] { return redact.Spans(text, knownUserinfo(text)) }
