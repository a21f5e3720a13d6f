package main

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/urlkit/urlkit"
	"github.com/urlkit/urlkit/internal/ascii"
)

// A step is one change to a URL.
type step func(urlkit.URL) (urlkit.URL, error)

// A stepMaker turns a flag's value into a step. Its error does not quote the value.
type stepMaker func(value string) (step, error)

var editFlags = []struct {
	name, usage string
	make        stepMaker
}{
	{"scheme", "set the `scheme`", mayFail(urlkit.URL.WithScheme)},
	{"user", "set the user `name`", setter(urlkit.URL.WithUsername)},
	{"password", "set the `password`", setter(urlkit.URL.WithPassword)},
	{"host", "set the `host`, keeping the port", mayFail(urlkit.URL.WithHostname)},
	{"port", "set the `port`", portStep},
	{"path", "set the path to this plain `text`", setter(urlkit.URL.WithPath)},
	{"join", "add this escaped `path` below the URL's own", mayFail(urlkit.URL.JoinPath)},
	{"query", "set the whole query to this escaped `text`", setter(urlkit.URL.WithRawQuery)},
	{"fragment", "set the fragment to this plain `text`", setter(urlkit.URL.WithFragment)},
	{"without", "remove a `part`: " + names(removals), removalStep},
	{"set", "set a parameter: `key=value`, in plain text", pairStep(urlkit.URL.WithParam)},
	{"add", "add a parameter: `key=value` or a bare key, in plain text", addStep},
	{"drop", "drop the parameters with these `keys`, between commas; \"*\" matches any text", dropStep},
}

var removals = map[string]func(urlkit.URL) urlkit.URL{
	"userinfo": urlkit.URL.WithoutUserinfo, "port": urlkit.URL.WithoutPort,
	"query": urlkit.URL.WithoutQuery, "fragment": urlkit.URL.WithoutFragment,
}

func defineEdit(a *app, flags *flag.FlagSet) runner {
	var steps []step
	var flagErr error // kept from the flag package, which would quote the value
	for _, f := range editFlags {
		flags.Func(f.name, f.usage, func(value string) error {
			s, err := f.make(value)
			if err != nil && flagErr == nil {
				flagErr = fmt.Errorf("--%s: %w", f.name, err)
			}
			steps = append(steps, s)
			return nil
		})
	}
	sorted := flags.Bool("sort", false, "sort the parameters by key, after all other changes")
	return func(args []string) error {
		if flagErr != nil {
			return flagErr
		}
		if *sorted {
			steps = append(steps, sure(urlkit.URL.WithSortedParams))
		}
		return a.eachURL(args, waysIn[a.wayIn], func(u urlkit.URL) error {
			u, err := edit(u, steps)
			if err == nil {
				a.out.println(u.String())
			}
			return err
		})
	}
}

var errNoHost = errors.New("the URL has no host to go with a port or a user: add --host")

func edit(u urlkit.URL, steps []step) (_ urlkit.URL, err error) {
	hadAuthority := u.HasAuthority()
	for _, s := range steps {
		if u, err = s(u); err != nil {
			return u, err
		}
	}
	if !hadAuthority && u.RawHostname() == "" && (u.HasPort() || u.HasUserinfo()) {
		return u, errNoHost
	}
	return u, nil
}

func sure(change func(urlkit.URL) urlkit.URL) step {
	return func(u urlkit.URL) (urlkit.URL, error) { return change(u), nil }
}

func setter(set func(urlkit.URL, string) urlkit.URL) stepMaker {
	return mayFail(func(u urlkit.URL, value string) (urlkit.URL, error) { return set(u, value), nil })
}

// mayFail tries the value once, so that a bad one is reported before any input is read.
func mayFail(set func(urlkit.URL, string) (urlkit.URL, error)) stepMaker {
	return func(value string) (step, error) {
		_, err := set(urlkit.URL{}, value)
		return func(u urlkit.URL) (urlkit.URL, error) { return set(u, value) }, err
	}
}

func portStep(value string) (step, error) {
	port, err := strconv.ParseUint(value, 10, 16)
	if err != nil {
		return nil, errors.New("want a number from 0 to 65535")
	}
	return sure(func(u urlkit.URL) urlkit.URL { return u.WithPort(uint16(port)) }), nil
}

func removalStep(part string) (step, error) {
	if removals[part] == nil {
		return nil, errors.New("want one of " + names(removals))
	}
	return sure(removals[part]), nil
}

func pairStep(set func(u urlkit.URL, key, value string) urlkit.URL) stepMaker {
	return func(pair string) (step, error) {
		key, value, ok := strings.Cut(pair, "=")
		if !ok {
			return nil, errors.New("want a key, an equals sign and a value")
		}
		return sure(func(u urlkit.URL) urlkit.URL { return set(u, key, value) }), nil
	}
}

func addStep(pair string) (step, error) {
	if pair == "" || strings.Contains(pair, "=") {
		return pairStep(urlkit.URL.WithAddedParam)(pair)
	}
	return setter(urlkit.URL.WithAddedQuery)(urlkit.ParamChars().Escape(pair))
}

func dropStep(list string) (step, error) {
	const comma = "\x00" // stands for an escaped one, since no argument can hold it
	var patterns []string
	for key := range strings.SplitSeq(strings.ReplaceAll(list, `\,`, comma), ",") {
		patterns = append(patterns, strings.ReplaceAll(strings.TrimSpace(key), comma, ","))
	}
	drop := func(key, _ string) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool { return ascii.Glob(pattern, key) })
	}
	return sure(func(u urlkit.URL) urlkit.URL { return u.WithoutParamsFunc(drop) }), nil
}
