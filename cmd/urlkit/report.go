package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/urlkit/urlkit"
)

// A place is where an input came from.
type place struct {
	file       string // fit to print, and "" for standard input
	number     int    // of the line or the argument, from 1; 0 is the file as a whole
	isArgument bool
}

// where starts a result, in the form that editors know from grep.
func (p place) where() string {
	if p.isArgument {
		p.file = "argument"
	}
	return fmt.Sprintf("%s:%d:", cmp.Or(p.file, "-"), p.number)
}

// pass moves p past some text.
func (p *place) pass(text string) {
	if !p.isArgument {
		p.number += strings.Count(text, "\n")
	}
}

// report tells of a bad input, if err is one.
func (a *app) report(err error) {
	if err != nil {
		a.fail(message(err))
	}
}

func (a *app) fail(text string) {
	a.failed = true
	a.tell(text)
}

// note tells of a result that may not be the one meant. It gives each text once for a file.
func (a *app) note(text string) {
	if !a.noted[text] {
		a.noted[text] = true
		a.tell("note: " + text)
	}
}

// tell writes a message about the input in hand.
func (a *app) tell(text string) {
	if a.at.isArgument {
		text = fmt.Sprintf("argument %d: %s", a.at.number, text)
	} else if a.at.number > 0 {
		text = fmt.Sprintf("line %d: %s", a.at.number, text)
	}
	if a.at.file != "" {
		text = a.at.file + ": " + text
	}
	a.out.Flush() // keeps the two streams in order
	fmt.Fprintln(a.stderr, "urlkit:", text)
}

// safeToShow is for text that holds an argument, which may be a URL with a password.
func safeToShow(s string) string { return printable(urlkit.Redact(s)) }

// inCommandTerms names flags where the library's messages name functions.
var inCommandTerms = strings.NewReplacer(
	"urlkit: ", "", "allow: ", "", "canon: ", "", "uritemplate: ", "", "use Repair", "use --as repair", "use Guess", "use --as guess",
	"use ParseIRI", "use --as iri", "use ParseExtended", "use --as iri", "use Resolve", "use resolve",
)

func message(err error) string { return inCommandTerms.Replace(err.Error()) }
