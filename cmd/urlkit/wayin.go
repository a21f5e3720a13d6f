package main

import "github.com/urlkit/urlkit"

// A wayIn reads a URL.
type wayIn func(string) (urlkit.URL, error)

var waysIn = map[string]wayIn{
	"auto":    auto,
	"strict":  urlkit.Parse,
	"iri":     urlkit.ParseExtended,
	"lenient": urlkit.ParseLenient,
	"web":     urlkit.ParseWeb,
	"repair":  urlkit.Repair,
	"guess":   guess,
}

func guess(s string) (urlkit.URL, error) {
	u, _, err := urlkit.Guess(s)
	return u, err
}

// eachURL reads each input by read and hands it to do.
func (a *app) eachURL(args []string, read wayIn, do func(urlkit.URL) error) error {
	return a.each(args, func(s string) error {
		// Blanks after a line are unseen in an editor, and never part of a URL.
		for len(args) == 0 && s != "" && (s[len(s)-1] == ' ' || s[len(s)-1] == '\t') {
			s = s[:len(s)-1]
		}
		u, err := read(s)
		if err != nil {
			return err
		}
		return do(u)
	})
}

// printEach prints what change makes of each input.
func (a *app) printEach(args []string, read wayIn, change func(urlkit.URL) urlkit.URL) error {
	return a.eachURL(args, read, func(u urlkit.URL) error {
		a.out.println(change(u).String())
		return nil
	})
}
