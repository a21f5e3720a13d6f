package main

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/urlkit/urlkit"
	"github.com/urlkit/urlkit/canon"
	"github.com/urlkit/urlkit/internal/host"
)

// A field is one part of a URL. get reports whether the URL has it.
type field struct {
	name string
	get  func(urlkit.URL) (string, bool)
}

// parts are the fields that are printed unless others are chosen.
var parts = []field{
	{"url", func(u urlkit.URL) (string, bool) { return u.String(), true }},
	{"scheme", func(u urlkit.URL) (string, bool) { return u.Scheme(), u.IsAbs() }},
	{"user", func(u urlkit.URL) (string, bool) { return u.Username(), u.HasUserinfo() }},
	{"password", urlkit.URL.Password},
	{"host", func(u urlkit.URL) (string, bool) { return u.Hostname(), u.HasAuthority() }},
	{"port", func(u urlkit.URL) (string, bool) { return u.Port(), u.HasPort() }},
	{"path", func(u urlkit.URL) (string, bool) { return u.Path(), true }},
	{"query", func(u urlkit.URL) (string, bool) { return u.RawQuery(), u.HasQuery() }},
	{"fragment", func(u urlkit.URL) (string, bool) { return u.Fragment(), u.HasFragment() }},
}

var fields = slices.Concat(parts, []field{
	{"subdomain", subdomain}, {"domain", domain}, {"suffix", suffix},
	{"origin", func(u urlkit.URL) (string, bool) {
		origin, ok := u.Origin()
		return origin.String(), ok
	}},
	{"effective-port", func(u urlkit.URL) (string, bool) {
		if port, ok := u.EffectivePort(); ok {
			return strconv.Itoa(int(port)), true
		}
		return "", false
	}},
	{"raw-path", func(u urlkit.URL) (string, bool) { return u.RawPath(), true }},
})

// domain gives a host with no registrable domain as itself, so that a count keeps such hosts apart.
func domain(u urlkit.URL) (string, bool) {
	if name, ok := canon.Domain(u); ok {
		return name, true
	}
	name := strings.TrimSuffix(u.Normalize().Hostname(), ".")
	return name, name != ""
}

func subdomain(u urlkit.URL) (string, bool) {
	registrable, ok := canon.Domain(u)
	name, _ := host.ToASCII(u.RawHostname())
	if labels, found := strings.CutSuffix(strings.TrimSuffix(name, "."), "."+registrable); ok && found {
		return labels, true
	}
	return "", false
}

func suffix(u urlkit.URL) (string, bool) {
	if name, ok := canon.Domain(u); ok {
		return name[strings.IndexByte(name, '.')+1:], true
	}
	if name, _ := domain(u); listedSuffix(name) == name && name != "" {
		return name, true
	}
	return "", false
}

// listedSuffix returns the public suffix of name, or "" if it has none on the list.
func listedSuffix(name string) string {
	// To publicsuffix, any last label is a suffix, and so is an IP address.
	if suffix, icann := publicsuffix.PublicSuffix(name); icann || strings.Contains(suffix, ".") && !host.EndsInNumber(name) {
		return suffix
	}
	return ""
}

func fieldNames() (list string) {
	for _, f := range fields {
		list += f.name + ", "
	}
	return list + "param:KEY"
}

func (a *app) lookupFields(flag string, wanted []string) (chosen []field, _ error) {
	for _, name := range wanted {
		if key, ok := strings.CutPrefix(name, "param:"); ok {
			chosen = append(chosen, field{name, func(u urlkit.URL) (string, bool) { return a.firstValue(u, key) }})
		} else if i := slices.IndexFunc(fields, func(f field) bool { return f.name == name }); i >= 0 {
			chosen = append(chosen, fields[i])
		} else {
			return nil, errors.New(flag + " takes any of " + fieldNames())
		}
	}
	return chosen, nil
}

func (a *app) firstValue(u urlkit.URL, key string) (string, bool) {
	all := u.ParamValues(key)
	if len(all) == 0 {
		return "", false
	}
	if len(all) > 1 {
		a.note("a key is repeated, and param:KEY gives its first value; --params prints them all")
	}
	return all[0], true
}
