package main

import (
	"errors"
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/urlkit/urlkit/internal/pct"
	"github.com/urlkit/urlkit/uritemplate"
)

func defineExpand(a *app, _ *flag.FlagSet) runner {
	return func(args []string) error {
		if len(args) == 0 {
			return errors.New("the TEMPLATE argument is missing")
		}
		t, err := uritemplate.Parse(args[0])
		if err != nil {
			return fmt.Errorf("TEMPLATE: %w", err)
		}
		vars := uritemplate.Vars{}
		isKnown := func(name string) bool {
			return slices.ContainsFunc(t.Names(), func(known string) bool { return known == name || pct.Decode(known) == name })
		}
		for i, arg := range args[1:] { // named by its number, since a mistyped one may be a secret
			name, err := addVar(vars, arg, isKnown)
			if err != nil {
				return fmt.Errorf("value %d: %w", i+1, err)
			}
			if !isKnown(name) {
				a.note(fmt.Sprintf("value %d is for a name that the template does not have", i+1))
			}
		}
		u, err := t.Expand(vars)
		if a.report(err); err == nil {
			a.noteMissing(t, vars)
			a.out.println(u.String())
		}
		return nil
	}
}

// addVar adds "name=value", which makes a list if it is repeated, or "name[key]=value".
func addVar(vars uritemplate.Vars, arg string, isKnown func(string) bool) (name string, err error) {
	name, value, hasValue := strings.Cut(arg, "=")
	key, opened := "", false
	if !isKnown(name) { // as "page[size]" is, of "{?page%5Bsize%5D}"
		name, key, opened = strings.Cut(name, "[")
	}
	key, closed := strings.CutSuffix(key, "]")
	first, isText := vars[name].(string)
	list, isList := vars[name].([]string)
	pairs, isMap := vars[name].(uritemplate.Pairs)
	switch {
	case !hasValue || name == "" || opened != closed:
		return "", errors.New("want a name, an equals sign and a value")
	case vars[name] != nil && isMap != (key != ""):
		return "", errors.New("a name is a list or a map, not both")
	case key != "":
		vars[name] = append(pairs, [2]string{key, value})
	case isList:
		vars[name] = append(list, value)
	case isText:
		vars[name] = []string{first, value}
	default:
		vars[name] = value
	}
	return name, nil
}

// noteMissing tells of variables without a value, but for those that are
// written with a name or a "#", whose absence leaves no hole.
func (a *app) noteMissing(t *uritemplate.Template, vars uritemplate.Vars) {
	optional := regexp.MustCompile(`\{[?&;#][^}]*\}`)
	for _, name := range uritemplate.MustParse(optional.ReplaceAllString(t.String(), "")).Names() {
		if vars[name] == nil && vars[pct.Decode(name)] == nil {
			a.note("{" + name + "} has no value, and is left out")
		}
	}
}
