package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urlkit/urlkit/internal/ascii"
	"github.com/urlkit/urlkit/internal/split"
)

// maxQuoted is how far a row may go on after its first line, since a stray quote may never close.
const maxQuoted = 1 << 20

var (
	errWideRow   = errors.New("the row has more cells than the header: put quotes around a cell that holds the separator")
	errOpenQuote = errors.New("a cell's opening quote is never closed, so the rest of the file was not read")
	errLongQuote = errors.New("a cell's opening quote is not closed within 1 MiB, so the rest of the input was not read")
)

// A table hands the cells of one column to do, as its lines arrive.
type table struct {
	*app
	layout
	do      func(string) error
	pending []byte // the first lines, until the layout is sure, and then an open row
	row     row
	hasData bool
}

// eachCell calls do with each cell of the chosen column, or of the only one.
func (a *app) eachCell(in text, do func(string) error) error {
	t := table{app: a, do: do}
	err := in.eachBlock(cutOverLimit, func(block string) error { return t.add(block, false) })
	if err == nil {
		err = t.add("", true)
	}
	if err == nil && len(t.pending) > 0 {
		a.report(errOpenQuote)
	} else if err == nil && !t.hasData {
		a.at.number = 0
		a.note("the table has no rows of data")
	}
	return err
}

func (t *table) add(block string, last bool) (err error) {
	if isOverLimit(block) {
		return fmt.Errorf("%w, so the rest of the input was not read", errLongLine)
	}
	t.pending = append(t.pending, block...)
	if t.row.open && len(t.pending) <= maxQuoted && !strings.Contains(block, `"`) {
		return nil // spares reading the row again for each line
	}
	s := ascii.AsString(t.pending)
	if !t.sure {
		if s, err = t.start(s, last); err != nil {
			return err
		}
	}
	for t.sure && s != "" {
		if t.row.read(s, t.separator); t.row.open {
			if _, below, _ := strings.Cut(s, "\n"); len(below) > maxQuoted {
				return errLongQuote
			}
			break
		}
		next := t.at.number + strings.Count(t.row.text, "\n")
		t.report(t.use(&t.row))
		t.at.number, s = next, s[len(t.row.text):]
	}
	t.pending = append(t.pending[:0], s...)
	return nil
}

// start returns what follows the header, or all of s while more lines are needed to find the layout.
func (t *table) start(s string, last bool) (_ string, err error) {
	if s = strings.TrimPrefix(s, bom); !strings.Contains(s, "\n") {
		s = strings.ReplaceAll(s, "\r", "\n") // as "CSV (Macintosh)" ends its lines
	}
	if last && strings.TrimSpace(s) == "" {
		return "", nil
	}
	// The header outlives the block, and a row's cells take many times the memory of its text.
	sample := strings.Clone(s[:min(len(s), maxQuoted)])
	t.layout, err = findLayout(sample, t.column)
	if t.sure = last || len(s) >= bufferSize || err == nil && t.sure; !t.sure {
		return s, nil
	} else if err != nil {
		return "", err
	}
	t.at.number = 1 + strings.Count(s[:t.header.end-len(t.header.text)], "\n")
	if name := t.header.cell(t.index); name != "" && headerKey(name) != headerKey(t.column) {
		above := firstRows(s[:t.header.end-len(t.header.text)], t.separator)
		if n := len(above); n > 1 && above[n-1].filled(0) >= t.header.filled(0) { // more than a title
			t.note("this row is taken for the header, and the rows above it are skipped")
		} else if !usualHeader.MatchString(name) {
			t.note("this row is taken for the header")
		}
	}
	t.report(t.checkSpan(&t.header))
	t.at.pass(t.header.text)
	return s[t.header.end:], nil
}

func (t *table) use(r *row) error {
	t.report(t.checkSpan(r))
	cell, width := r.cell(t.index), len(t.header.cells)
	switch {
	case r.filled(0) == 0, cell == t.header.cell(t.index) && slices.Equal(r.cells, t.header.cells): // joined files repeat it
		return nil
	case r.stray && t.separator != '\t':
		t.note("a cell's opening quote has no partner at its end, and is read as text")
	}
	switch t.hasData = true; {
	case width > 0 && r.filled(width) > 0:
		return errWideRow
	case cell == "":
		t.note("the cell is empty; such rows have no line of output")
		return nil
	case t.takes == values:
		cell = r.cells[t.index]
	case t.takes != prose && strings.ContainsAny(cell, "\t\r\n"):
		return errors.New("tab or line break within the cell")
	case t.takes == urls && !isAddressLike(cell):
		t.note("the cell does not look like a URL")
	}
	if t.separator != '\t' && (t.header.cell(t.index+1) == "" || len(r.cells) > width) && r.cell(t.index+1) != "" && strings.Contains(r.text, cell+string(t.separator)) {
		t.note("the cell is cut at a separator, in a row with more cells than a header names; if the text goes on, put quotes around it")
	}
	return t.do(cell)
}

// checkSpan tells of a row of several lines that are likely rows themselves, joined by two stray quotes.
func (t *table) checkSpan(r *row) error {
	breaks := strings.Count(trimLineEnd(r.text), "\n")
	if breaks == 0 || t.takes == prose && len(r.cells) == 1 || !t.hasRowsInside(r) {
		return nil
	}
	return fmt.Errorf("a quoted cell takes in lines %d to %d, which look like rows: if its quote is text, double it and put quotes around the cell",
		t.at.number, t.at.number+breaks)
}

// hasRowsInside reports whether a URL stands in the chosen column of a line inside r's quotes, or of two lines
// that are as wide as the header once their quotes are gone. Where cells need not be URLs, all lines being so wide is enough.
func (t *table) hasRowsInside(r *row) bool {
	lines, full, withURL := 0, 0, 0
	for line := range strings.Lines(r.text) {
		var bare row
		inside, _, _ := strings.Cut(line, `"`)
		bare.read(inside, t.separator)
		if lines > 0 && len(bare.cells) > 1 && split.HasSchemeAndSlashes(bare.cell(t.index)) {
			return true
		}
		if line = strings.ReplaceAll(line, `"`, ""); !strings.Contains(t.header.text, ", ") {
			line = withoutProseCommas.Replace(line)
		}
		bare.read(line, t.separator)
		if lines++; len(bare.cells) >= max(len(t.header.cells), len(r.cells)) {
			full++
			if cell := bare.cell(t.index); t.takes == values || isAddressLike(cell) || strings.Contains(cell, "://") {
				withURL++
			}
		}
	}
	return withURL >= 2 || withURL == 1 && r.cell(t.index) == "" || t.takes != urls && full == lines
}

var withoutProseCommas = strings.NewReplacer(", http", ",http", ", ", " ")
