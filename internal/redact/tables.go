package redact

import (
	"slices"
	"strings"
	"sync"

	"github.com/urlkit/urlkit/internal/ascii"
	"github.com/urlkit/urlkit/internal/pct"
	"github.com/urlkit/urlkit/internal/scan"
)

// The tables are built at the first call. An initializer would be linked into,
// and run by, every program that only parses.
var (
	tablesOnce sync.Once

	triggers scan.Sieve // the delimiters of the rules, and the starts of escapes: "://", "%3D", "&amp;"
	leadIns  scan.Sieve // the first three bytes of each of pathLeadIns; the last two of each of portErrors, and a quote

	spaces, lineBreaks, quoteStops scan.Sieve
	keyChars                       pct.Class

	// wordStarts has, for the first two letters of a secret word, a bit for its third.
	// A letter's code modulo 32 has no case.
	wordStarts [32][32]uint32
)

func buildTables() {
	triggers = scan.NewSieve(
		scan.Trigram{"@=\\\x1b"},
		scan.Trigram{":", "/", "/"},
		scan.Trigram{"%", "234567", ascii.Hex},             // the escape of an ASCII character that shows
		scan.Trigram{"&", "#aqlg", "mptuxX" + ascii.Digit}, // a numeric reference, or an entity of XML
	)
	spaces = scan.NewSieve(scan.Trigram{" \t\r\n\x00"})
	lineBreaks = scan.NewSieve(scan.Trigram{"\r\n"})
	quoteStops = scan.NewSieve(scan.Trigram{"\"'\\\r\n"})
	keyChars = pct.NewClass(ascii.Alpha + ascii.Digit + "_-.[]")

	starts := []scan.Trigram{{"t:s", " ", `'"`}}
	for _, leadIn := range pathLeadIns {
		var start scan.Trigram
		for i := range start {
			start[i] = strings.ToLower(leadIn[i:i+1]) + strings.ToUpper(leadIn[i:i+1])
		}
		starts = append(starts, start)
	}
	leadIns = scan.NewSieve(slices.Compact(starts)...)

	for _, row := range secretWords {
		for _, word := range row.words {
			thirds := ^uint32(0)
			if len(word) > 2 {
				thirds = 1 << (word[2] % 32)
			}
			wordStarts[word[0]%32][word[1]%32] |= thirds
		}
	}
}
