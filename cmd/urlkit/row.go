package main

import (
	"strings"

	"github.com/urlkit/urlkit/internal/ascii"
)

// maxCells bounds the memory of a row. Spreadsheets stop at 16,384.
const maxCells = 1 << 16

// A row is a record of a table, as in RFC 4180. It is not read by encoding/csv, which
// follows a stray quote to the end of the input, and keeps 40 bytes for each cell.
type row struct {
	text  string   // with its line end
	cells []string // without their quotes
	end   int      // the offset after it, for one of the first rows
	open  bool     // whether its last quote is not closed in the text that has come
	stray bool     // whether a cell starts with a quote that is only text
}

// read makes r the row at the start of s.
func (r *row) read(s string, separator byte) {
	*r = row{cells: r.cells[:0]}
	for start, lineEnd := 0, -1; ; {
		for separator != '\t' && ascii.At(s, start, ' ') { // as people type "a, b"
			start++
		}
		cell, n := r.quoted(s[start:], separator)
		end := start + n
		if end > lineEnd {
			lineEnd = end + ascii.IndexOrLen(s[end:], '\n')
		}
		if end += ascii.IndexOrLen(s[end:lineEnd], separator); n == 0 {
			cell = strings.TrimSuffix(s[start:end], "\r")
		}
		// Past the limit, one cell with text is enough to show that the row is too wide.
		if len(r.cells) < maxCells || len(r.cells) == maxCells && cell != "" {
			r.cells = append(r.cells, cell)
		}
		if start = end + 1; end == lineEnd {
			r.text = s[:min(start, len(s))]
			return
		}
	}
}

// quoted returns the text and the length of the cell that s starts with, if that is in quotes.
func (r *row) quoted(s string, separator byte) (cell string, n int) {
	inner, ok := strings.CutPrefix(strings.TrimLeft(s, " "), `"`)
	for rest := inner; ok; {
		if _, rest, ok = strings.Cut(rest, `"`); !ok {
			r.open = true
			return inner, len(s)
		}
		if after := strings.TrimLeft(rest, " \r"); after == "" || after[0] == '\n' || after[0] == separator {
			cell = inner[:len(inner)-len(rest)-1]
			return strings.ReplaceAll(strings.ReplaceAll(cell, `""`, `"`), "\r\n", "\n"), len(s) - len(rest)
		}
		rest, ok = strings.CutPrefix(rest, `"`) // a doubled quote goes on
		r.stray = r.stray || !ok
	}
	return "", 0
}

// cell returns a cell without the blanks around it, or "" if the row is too short.
func (r *row) cell(index int) string {
	if index >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(r.cells[index])
}

// filled counts the cells with text, from an index on.
func (r *row) filled(from int) (n int) {
	for i := from; i < len(r.cells); i++ {
		if r.cell(i) != "" {
			n++
		}
	}
	return n
}

// isAddressLike reports whether the first word of a cell has the punctuation of a URL, valid or not.
func isAddressLike(cell string) bool {
	word, _, _ := strings.Cut(cell, " ")
	return strings.ContainsAny(strings.TrimRight(word, ".:?#"), "/.:?#")
}
