package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/urlkit/urlkit"
	"github.com/urlkit/urlkit/internal/ascii"
)

func (o output) printParams(u urlkit.URL) {
	for key, value := range u.Params() {
		o.WriteString(printable(key) + "\t")
		o.println(printable(value))
	}
}

type jsonPair struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

// jsonFormat prints the chosen fields, or all parts and the parameters. An absent part has
// no key. The members are encoded one by one, since a map would lose their order.
func jsonFormat(o output, chosen []field) format {
	withParams := chosen == nil
	if withParams {
		chosen = parts
	}
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	encode := func(value any, end byte) {
		encoder.Encode(value)            // strings always encode
		line.Bytes()[line.Len()-1] = end // in place of a line feed
	}
	keys := make([]string, len(chosen))
	for i, f := range chosen {
		encode(f.name, ':')
		keys[i] = string(line.Next(line.Len()))
	}
	value, pairs := "", []jsonPair{} // shared, since the encoder would have each on the heap
	return func(u urlkit.URL) {
		line.Reset()
		for i, f := range chosen {
			if text, ok := f.get(u); ok {
				value = asUTF8(text)
				line.WriteString(keys[i])
				encode(&value, ',')
			}
		}
		if pairs = pairs[:0]; withParams && u.HasQuery() {
			for key, value := range u.Params() {
				pairs = append(pairs, jsonPair{asUTF8(key), asUTF8(value)})
			}
			line.WriteString(`"params":`)
			encode(&pairs, ',')
		}
		o.WriteByte('{')
		o.println(ascii.AsString(append(bytes.TrimSuffix(line.Bytes(), []byte(",")), '}')))
	}
}

// asUTF8 keeps bytes that are not UTF-8 percent-encoded, since JSON would lose them.
func asUTF8(s string) string { return escapeRunes(s, func(rune) bool { return false }) }

// csvFormat prints a header row now, and returns what prints the others.
func csvFormat(o output, chosen []field) format {
	if chosen == nil {
		chosen = parts
	}
	w, record := csv.NewWriter(o.Writer), make([]string, len(chosen)) // w writes straight to a bufio.Writer
	for i, f := range chosen {
		record[i] = printable(f.name)
	}
	w.Write(record)
	// Quotes can hold a tab or a line break, but a terminal would act on them.
	unsafe := func(r rune) bool { return isControl(r) && (o.terminal || r != '\t' && r != '\n' && r != '\r') }
	return func(u urlkit.URL) {
		for i, f := range chosen {
			value, _ := f.get(u)
			if record[i] = escapeRunes(value, unsafe); value != "" && mayBeFormula(record[i]) {
				record[i] = "'" + record[i]
			}
		}
		if len(record) == 1 && record[0] == "" {
			o.WriteString(`""`) // readers would skip a blank line
		}
		w.Write(record)
	}
}

// mayBeFormula reports whether a spreadsheet might run a cell. Some trim it
// first, and some take the full-width signs too.
func mayBeFormula(cell string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(cell, unicode.IsSpace))
	return cell[0] == '\t' || cell[0] == '\r' || cell[0] == '\n' || strings.ContainsRune("=+-@＝＋－＠", first)
}

// printTable prints the parts of the redacted URL, so that no secret is among them.
func (o output) printTable(u urlkit.URL) {
	if redacted := u.Redacted(); redacted != u.String() {
		shown, err := urlkit.ParseExtended(redacted)
		if err != nil || !haveSameParts(shown, u) {
			o.labeled("url", redacted)
			o.labeled("note", "what may be a secret spans several parts; --json shows them all")
			return
		}
		u = shown
	}
	for _, f := range parts {
		if value, ok := f.get(u); ok {
			o.labeled(f.name, value)
		}
		if f.name == "query" {
			for key, value := range u.Params() {
				o.labeled("param", key, " = ", value)
			}
		}
	}
}

// labeled prints a row of the table.
func (o output) labeled(name string, value ...string) {
	const column = "          "
	if o.WriteString(name); len(value) > 1 || value[0] != "" {
		o.WriteString(column[len(name):])
	}
	for _, s := range value {
		o.WriteString(printable(s))
	}
	o.WriteByte('\n')
}

// haveSameParts is true of a URL and its redacted form, unless one mask covers several parts.
func haveSameParts(u, v urlkit.URL) bool {
	return u.Scheme() == v.Scheme() && u.Host() == v.Host() && u.HasQuery() == v.HasQuery() && u.HasFragment() == v.HasFragment() &&
		strings.Count(u.RawPath(), "/") == strings.Count(v.RawPath(), "/")
}
