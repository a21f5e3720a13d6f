package main

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// separators are in the order of preference: a URL is likelier to hold a later one.
const separators = "\t;,"

// usualHeader matches a header for URLs, such as "Final URL" or "links".
var usualHeader = regexp.MustCompile(`(?i)^\W*(\w+[ _-]+)?(address|domain|host|href|link|page|site|ur[il]|website)s?\W*$`)

var (
	errColumns      = errors.New("the input has several columns: choose one with --column NAME or --column N")
	errNoSuchName   = errors.New("--column: no header near the start has that name; give the header's text, or a number from 1")
	errNoSuchNumber = errors.New("--column: the input has no column with that number; the first is 1")
	errSameName     = errors.New("--column: several columns have that name; give a number, from 1")
)

// A layout says where in a table the wanted cells are.
type layout struct {
	separator byte
	index     int
	header    row  // the zero row if there is none
	sure      bool // whether later rows could not change the layout
}

// findLayout finds a column, or with "" the only one, from the first lines of a table.
func findLayout(sample, column string) (layout, error) {
	number, err := strconv.Atoi(cmp.Or(column, "1"))
	if err != nil {
		return layoutByName(sample, column)
	}
	separator := likeliestSeparator(sample)
	rows := firstRows(sample, separator)
	if column == "" && slices.ContainsFunc(rows, func(r row) bool { return r.filled(1) > 0 }) {
		return layout{}, errColumns
	}
	exists := number == 1 || number > 1 && slices.ContainsFunc(rows, func(r row) bool { return len(r.cells) >= number })
	if !exists || strings.HasPrefix(column, "0") {
		// The number may be a name, such as "2027", but not in a row of data.
		if l, err := layoutByName(sample, column); err != errNoSuchName && !slices.ContainsFunc(l.header.cells, isAddressLike) {
			return l, err
		}
	}
	if !exists {
		return layout{}, errNoSuchNumber
	}
	return layoutByNumber(rows, separator, number-1), nil
}

// firstRows returns the first rows that are not empty.
func firstRows(sample string, separator byte) (rows []row) {
	const enough = 200
	for end := 0; end < len(sample) && len(rows) < enough; {
		var r row
		r.read(sample[end:], separator)
		end += len(r.text)
		if r.end = end; r.filled(0) > 0 {
			rows = append(rows, r)
		}
	}
	return rows
}

// likeliestSeparator returns the one that gives the most rows of one width. Where most
// rows would stay whole there is one column, and the tab leaves a URL's commas alone.
func likeliestSeparator(sample string) byte {
	best, most := byte('\t'), 0
	for _, separator := range []byte(separators) {
		widths, split, whole, even := map[int]int{}, 0, 0, 0
		for _, r := range firstRows(sample, separator) {
			if width := len(r.cells); width > 1 {
				widths[width]++
				split, even = split+1, max(even, widths[width])
			} else if !r.open && (split > 0 || isAddressLike(r.cell(0))) { // or else it is a title
				whole++
			}
		}
		if split > whole && even > most {
			best, most = separator, even
		}
	}
	return best
}

func layoutByName(sample, name string) (l layout, _ error) {
	isNamed := func(cell string) bool { return headerKey(cell) == headerKey(name) }
	for _, separator := range []byte(separators) {
		rows := firstRows(sample, separator)
		if header := pickHeader(rows, func(r row) bool { return slices.ContainsFunc(r.cells, isNamed) }); isLikelierHeader(header, l.header) {
			l = layout{separator: separator, header: header, index: slices.IndexFunc(header.cells, isNamed)}
			l.sure = header.filled(0) > 1 || firstAddress(rows, l.index) >= 0
		}
	}
	switch {
	case l.header.cells == nil:
		return l, errNoSuchName
	case slices.ContainsFunc(l.header.cells[l.index+1:], isNamed):
		return l, errSameName
	}
	return l, nil
}

// headerKey is the same for "Page URL" and "page_url".
func headerKey(cell string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(strings.ToLower(cell), "_", " ")), " ")
}

// layoutByNumber looks for a header above the first cell that is like an address.
func layoutByNumber(rows []row, separator byte, index int) layout {
	const mostAbove = 20
	rows = rows[:min(len(rows), mostAbove)]
	first := firstAddress(rows, index)
	if first >= 0 {
		rows = rows[:first]
	}
	header := pickHeader(rows, func(r row) bool { return first >= 0 && usualHeader.MatchString(r.cell(index)) })
	if header.cells == nil {
		header = pickHeader(rows, func(r row) bool { return r.cell(index) != "" })
	}
	return layout{separator, index, header, first >= 0}
}

// pickHeader returns the first row that fits. It passes over a title of one cell if a wider row of words fits too.
func pickHeader(rows []row, fits func(row) bool) (header row) {
	for _, r := range rows {
		isData := header.cells != nil && isAddressLike(r.cell(0))
		if !r.open && !isData && isLikelierHeader(r, header) && fits(r) {
			header = r
		}
	}
	return header
}

// isLikelierHeader prefers a row of several cells, then the earlier row, and then the wider.
func isLikelierHeader(a, b row) bool {
	return cmp.Or(min(a.filled(0), 2)-min(b.filled(0), 2), b.end-a.end, a.filled(0)-b.filled(0)) > 0 && a.cells != nil
}

func firstAddress(rows []row, index int) int {
	return slices.IndexFunc(rows, func(r row) bool { return isAddressLike(r.cell(index)) })
}
