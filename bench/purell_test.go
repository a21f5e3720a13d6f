package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/PuerkitoBio/purell"
	"github.com/urlkit/urlkit"
	"github.com/urlkit/urlkit/canon"
)

// These tests hold the section "purell" of docs/migrating.md to both libraries.

func checkBoth(t *testing.T, in string, flags purell.NormalizationFlags, theirs string, rules canon.Rules, ours string) {
	t.Helper()
	if got, err := purell.NormalizeURLString(in, flags); got != theirs {
		t.Errorf("purell on %s: got %s, error %v; want %s", in, got, err, theirs)
	}
	if got := rules.Apply(urlkit.MustParse(in)).String(); got != ours {
		t.Errorf("%v on %s: got %s, want %s", rules, in, got, ours)
	}
}

func TestPurellFlags(t *testing.T) {
	const safe = purell.FlagsSafe | purell.FlagRemoveDotSegments | purell.FlagRemoveEmptyPortSeparator
	const sorted = canon.SortParams | canon.RespellQuery
	for _, c := range []struct {
		flags            purell.NormalizationFlags
		rules            canon.Rules
		in, theirs, ours string // ours is "" if it is the same
	}{
		{safe, 0, "HTTP://A.example:80/b/../%7e%c3%a9", "http://a.example/~%C3%A9", ""},
		{safe, 0, "http://a:/", "http://a/", ""},
		{0, canon.DropEmptyQuery, "http://a/?", "http://a/", ""},
		{purell.FlagRemoveEmptyQuerySeparator, canon.DropEmptyQuery, "http://a/?&", "http://a/?&", "http://a/"},
		{purell.FlagRemoveFragment, canon.DropFragment, "http://a/#b", "http://a/", ""},
		{purell.FlagSortQuery, sorted, "http://a/?c&b=%31", "http://a/?b=1&c=", ""},
		{purell.FlagSortQuery, sorted, "http://a/?b=2&b=1", "http://a/?b=1&b=2", "http://a/?b=2&b=1"},
		{purell.FlagSortQuery, sorted, "http://a/?b=1&c=;", "http://a/?b=1", "http://a/?b=1&c=;"},
		{purell.FlagSortQuery, sorted, "http://a/?b%26=c+d", "http://a/?b&=c+d", "http://a/?b%26=c%20d"},
		{purell.FlagRemoveWWW, canon.DropWWW, "http://www.www.a.com/", "http://www.a.com/", "http://a.com/"},
		{purell.FlagRemoveWWW, canon.DropWWW, "http://www.co.uk/", "http://co.uk/", "http://www.co.uk/"},
		{purell.FlagRemoveWWW, canon.DropWWW, "ftp://www.a.com/", "ftp://a.com/", "ftp://www.a.com/"},
		{purell.FlagForceHTTP, canon.ForceHTTPS, "https://a/", "http://a/", "https://a/"},
		{purell.FlagForceHTTP, canon.ForceHTTPS, "http://a/", "http://a/", "https://a/"},
		{purell.FlagForceHTTP, canon.ForceHTTPS, "wss://a/", "wss://a/", ""},
		{purell.FlagRemoveDuplicateSlashes, canon.MergeSlashes, "http://a//b///c", "http://a/b/c", ""},
		{purell.FlagRemoveDirectoryIndex, canon.DropIndex, "http://a/b/default.aspx", "http://a/b/", ""},
		{purell.FlagRemoveDirectoryIndex, canon.DropIndex, "http://a/index.js", "http://a/", "http://a/index.js"},
		{purell.FlagRemoveTrailingSlash, canon.DropTrailingSlash, "http://a/b//", "http://a/b/", "http://a/b"},
		{purell.FlagRemoveTrailingSlash, canon.DropTrailingSlash, "http://a/", "http://a", "http://a/"},
		{purell.FlagsAllGreedy, canon.DropTracking | canon.DropUserinfo, "http://u@a/b?gclid=1", "http://u@a/b?gclid=1", "http://a/b"},
	} {
		if c.ours == "" {
			c.ours = c.theirs
		}
		checkBoth(t, c.in, c.flags, c.theirs, c.rules, c.ours)
	}
}

func TestPurellNumericHosts(t *testing.T) {
	const flags = purell.FlagDecodeDWORDHost | purell.FlagDecodeOctalHost | purell.FlagDecodeHexHost
	for _, in := range []string{"http://3221225985/", "http://0300.00.02.01/", "http://0xC0000201/"} {
		theirs, ours := first(purell.NormalizeURLString(in, flags)), first(urlkit.ParseWeb(in)).String()
		if theirs != "http://192.0.2.1/" || ours != theirs {
			t.Errorf("%s: purell gives %s, and ParseWeb %s", in, theirs, ours)
		}
	}
}

func TestPurellTableOfDifferences(t *testing.T) {
	_, table, _ := strings.Cut(string(must(os.ReadFile("../docs/migrating.md"))), "| URL | purell | `Normalize` |")
	rows := regexp.MustCompile("\\| `(.*)` \\| `(.*)` \\| `(.*)` \\|").FindAllStringSubmatch(table, -1)
	if len(rows) == 0 {
		t.Fatal("the table is not in docs/migrating.md")
	}
	for _, row := range rows {
		checkBoth(t, row[1], purell.FlagsSafe, row[2], 0, row[3])
	}
}
