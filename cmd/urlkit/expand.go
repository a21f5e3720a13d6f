package main

import (
	"errors"
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/urlkit/urlkit"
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
		vars, err := a.readVars(args[1:], t.Names())
		if err != nil {
			return err
		}
		u, err := t.Expand(vars)
		if a.report(err); err == nil {
			a.noteMissing(t, vars)
			a.out.println(u.String())
		}
		return nil
	}
}

// readVars names an argument by its number, since a mistyped one may be a secret.
func (a *app) readVars(args, known []string) (uritemplate.Vars, error) {
	vars := uritemplate.Vars{}
	for i, arg := range args {
		name, err := addVar(vars, arg)
		if err != nil {
			return nil, fmt.Errorf("value %d: %w", i+1, err)
		}
		if !slices.ContainsFunc(known, func(k string) bool { return k == name || decoded(k) == name }) {
			a.note(fmt.Sprintf("value %d is for a name that the template does not have", i+1))
		}
	}
	return vars, nil
}

// addVar adds "name=value", which makes a list if it is repeated, or "name[key]=value".
func addVar(vars uritemplate.Vars, arg string) (name string, err error) {
	name, value, hasValue := strings.Cut(arg, "=")
	name, key, opened := strings.Cut(name, "[")
	key, closed := strings.CutSuffix(key, "]")
	pairs, isMap := vars[name].(uritemplate.Pairs)
	switch {
	case !hasValue || name == "" || opened != closed:
		return "", errors.New("want a name, an equals sign and a value")
	case vars[name] != nil && isMap != (key != ""):
		return "", errors.New("a name is a list or a map, not both")
	case key != "":
		vars[name] = append(pairs, [2]string{key, value})
	default:
		vars[name] = withValue(vars[name], value)
	}
	return name, nil
}

func withValue(earlier any, value string) any {
	switch earlier := earlier.(type) {
	case string:
		return []string{earlier, value}
	case []string:
		return append(earlier, value)
	}
	return value
}

// noteMissing tells of variables without a value, but for those that are
// written with a name or a "#", whose absence leaves no hole.
func (a *app) noteMissing(t *uritemplate.Template, vars uritemplate.Vars) {
	optional := regexp.MustCompile(`\{[?&;#][^}]*\}`)
	for _, name := range uritemplate.MustParse(optional.ReplaceAllString(t.String(), "")).Names() {
		if vars[name] == nil && vars[decoded(name)] == nil {
			a.note("{" + name + "} has no value, and is left out")
		}
	}
}

// decoded returns a variable's name without its escapes, which Vars takes too.
func decoded(name string) string {
	name, _ = urlkit.Unescape(name) // Parse has checked them
	return name
}
