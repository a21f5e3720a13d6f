package content

import (
	"strings"

	"github.com/urlkit/urlkit/internal/fault"
	"github.com/urlkit/urlkit/internal/host"
	"github.com/urlkit/urlkit/internal/split"
)

// Check checks the path of a tel, sip, sips, acct or pkg URL.
func Check(scheme, path string) *fault.Fault {
	var rule string
	switch scheme {
	case "tel":
		return checkTel(path)
	case "acct": // RFC 7565, 7
		if user, name, _ := strings.Cut(path, "@"); user == "" || name == "" || strings.Contains(name, "@") {
			rule = "an account is one user@host"
		}
	case "pkg":
		if kind, name, _ := strings.Cut(path, "/"); kind == "" || strings.Trim(name, "/") == "" {
			rule = "a package URL has a type and a name, as in pkg:npm/name"
		}
	default:
		if name, port := sipHost(path); name == "" || !host.InRange(port) {
			rule = "a sip URL has a host, and any port is at most 65535"
		}
	}
	if rule == "" {
		return nil
	}
	return fault.New(fault.Path, 0, fault.ErrMalformed).Because(rule)
}

// SIPPort returns the digits of the port in the path of a sip URL, or "".
func SIPPort(path string) string {
	_, port := sipHost(path)
	return strings.TrimPrefix(port, ":")
}

// SIP-URI = "sip:" [ userinfo "@" ] hostport *( ";" uri-parameter )    ; RFC 3261, 25.1
func sipHost(path string) (name, port string) {
	hostPort, _, _ := strings.Cut(path[strings.LastIndexByte(path, '@')+1:], ";")
	return split.Port(hostPort)
}
