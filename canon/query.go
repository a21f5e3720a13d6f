package canon

import (
	"bytes"
	"strings"

	"github.com/urlkit/urlkit/internal/ascii"
	"github.com/urlkit/urlkit/internal/form"
	"github.com/urlkit/urlkit/internal/pct"
)

// hasSemicolon reports whether a server that also splits at ";" finds more
// pairs in s than we do. To drop, move or respell s would change those.
func hasSemicolon(s string) bool { return strings.IndexByte(s, ';') >= 0 }

// appendQuery appends the key of a raw query with its "?", or nothing.
func (w *workspace) appendQuery(dst []byte, r Rules, query string) []byte {
	start, dropped := len(dst), false
	if dst = append(dst, '?'); r.hasAny(SortParams | RespellQuery) {
		dst, dropped = w.appendPairs(dst, r, query)
	} else {
		dst, dropped = w.appendInPlace(dst, r, query)
	}
	if (dropped || r.hasAny(DropEmptyQuery)) && strings.TrimLeft(ascii.AsString(dst[start+len("?"):]), "&") == "" {
		return dst[:start]
	}
	return dst
}

// appendInPlace appends query with each "&" where it was, and reports whether it dropped a pair.
func (w *workspace) appendInPlace(dst []byte, r Rules, query string) (_ []byte, dropped bool) {
	w.normal = appendNormal(w.normal[:0], query)
	query = ascii.AsString(w.normal)
	for start, end := range form.Pairs(query) {
		if r.hasAny(DropTracking) && isTracking(query[start:end]) {
			return form.AppendWithout(append(dst, query[:start]...), query[start:], isTracking), true
		}
	}
	return append(dst, query...), false
}

// appendPairs appends the pairs of query with one "&" between them, and reports whether it dropped one.
func (w *workspace) appendPairs(dst []byte, r Rules, query string) (_ []byte, dropped bool) {
	w.spans = form.Spans(w.spans, query)
	semicolon := hasSemicolon(query)
	if r.hasAny(SortParams) && !semicolon {
		form.Sort(w.spans, query)
	}
	for _, span := range w.spans {
		pair, start := query[span.Start:span.End], len(dst)
		if !r.hasAny(RespellQuery) || semicolon && hasSemicolon(pair) {
			dst = appendNormal(dst, pair)
		} else {
			dst = pct.AppendRespelledPair(dst, pair)
		}
		if r.hasAny(DropTracking) && isTracking(ascii.AsString(dst[start:])) {
			dst, dropped = dst[:start], true
		} else {
			dst = append(dst, '&')
		}
	}
	return bytes.TrimSuffix(dst, []byte("&")), dropped
}

// appendNormal appends text of a query or a fragment as Normalize writes it.
func appendNormal(dst []byte, s string) []byte {
	dst, _ = pct.AppendNormal(dst, s, true)
	return dst
}
