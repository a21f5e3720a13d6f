package main

import (
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/urlkit/urlkit/internal/ascii"
	"github.com/urlkit/urlkit/internal/host"
	"github.com/urlkit/urlkit/internal/repair"
	"github.com/urlkit/urlkit/internal/split"
)

var (
	// fileEndings are top-level domains that more often end the name of a file.
	fileEndings = []string{"cab", "cc", "data", "java", "map", "md", "mk", "mov", "pm", "properties", "ps", "pub", "py", "rs", "sh", "so", "tf", "zip"}
	// reservedEndings are not public, but name hosts as well as files such as "env.local".
	reservedEndings = []string{"example", "internal", "invalid", "local", "test"}
)

// startsWithHost reports whether s is an address that lacks its scheme, rather
// than a relative reference or a URL. docs/command.md states the model.
func startsWithHost(s string) bool {
	authority, rest := cutAuthority(s)
	if authority == "" || strings.HasSuffix(authority, ":") && strings.HasPrefix(rest, "//") {
		return false
	}
	// Guess mends an IPv6 address, or says what is wrong with it.
	if host.IsLiteral(authority) && strings.Contains(authority, ":") || repair.IsBareIPv6(authority) {
		return true
	}
	userinfo, name, port := split.Authority(authority)
	more := port != "" || strings.HasPrefix(rest, "/")
	if userinfo != "" && !more {
		return false // a mail address, or "acct:ana@example.com"
	}
	return name != "" && isPort(port) || host.Judge(name) == host.Likely && !mayBeFile(name, more)
}

func cutAuthority(s string) (authority, rest string) {
	for i := range len(s) {
		if c := s[i]; c == '/' || c == '?' || c == '#' || c == '\\' {
			return s[:i], s[i:]
		}
	}
	return s, ""
}

// isPort reports whether port, which is "" or has its ":", is a number of up to five digits.
func isPort(port string) bool {
	return port != "" && len(port) <= len(":65535") && ascii.IsDigits(port[1:])
}

// mayBeFile reports whether a likely host has an ending that makes it a file's
// name instead. more is whether a port or a path follows it.
func mayBeFile(name string, more bool) bool {
	name = strings.TrimSuffix(strings.ToLower(name), ".")
	ending := name[strings.LastIndexByte(name, '.')+1:]
	switch {
	case ending == "com" || ending == "org" || ending == "net": // spares most names the look-up
		return false
	case ending == "localhost", ascii.IsDigits(ending), host.IsLiteral(name):
		return false
	}
	more = more || strings.HasPrefix(name, "www.")
	if slices.Contains(reservedEndings, ending) {
		return !more
	}
	if !isGraphic(ending[0]) {
		name, _ = host.ToASCII(name) // Guess refuses a name that this does
	}
	// To publicsuffix, any last label is a suffix; a listed one is ICANN's or has several labels.
	suffix, icann := publicsuffix.PublicSuffix(name)
	return !strings.Contains(suffix, ".") && (!icann || !more && slices.Contains(fileEndings, suffix))
}
