package main

import (
	"strings"
	"testing"
)

// TestFindInLongLines checks that cutting a line into blocks changes no match.
func TestFindInLongLines(t *testing.T) {
	for _, c := range []struct{ open, unit, want string }{
		{"[", `"x://a/b.",`, "x://a/b."},
		{"", "<x://a/b!>", "x://a/b!"},
		{"", `'x://a/<b>.' `, "x://a/%3Cb%3E."},
		{`"`, `\" x:\/\/a\/b `, "x://a/b"},
	} {
		n := 3 * bufferSize / len(c.unit)
		if got := runWith(c.open+strings.Repeat(c.unit, n), "find"); got.Stdout != strings.Repeat(c.want+"\n", n) {
			t.Errorf("%s: want only %s, %d times; got %d lines", c.unit, c.want, n, strings.Count(got.Stdout, "\n"))
		}
	}
}

func TestCutInEndlessString(t *testing.T) {
	line := `"` + strings.Repeat("a", maxString) + " b"
	if got, want := cutBetweenURLs(line), len(line)-len(" b"); got != want {
		t.Errorf("cut at %d, want %d", got, want)
	}
}
