package content

import (
	"strings"

	"github.com/urlkit/urlkit/internal/ascii"
	"github.com/urlkit/urlkit/internal/fault"
	"github.com/urlkit/urlkit/internal/form"
	"github.com/urlkit/urlkit/internal/pct"
)

// Mail has the fields of the root's Mailto.
type Mail struct {
	To, Cc, Bcc []string
	Subject     string
	Body        string
	Header      map[string][]string
}

// A mailReader reads the fields of a mailto URL.
type mailReader struct {
	Mail
	checkOnly bool // whether to keep no list, which takes many times the text's memory
}

// ParseMail reads the path and the query of a mailto URL. Offsets count from the path.
func ParseMail(path, query string) (Mail, *fault.Fault) {
	var m mailReader
	if f := m.read(path, query); f != nil {
		return Mail{}, f
	}
	return m.Mail, nil
}

// CheckMail returns the fault that ParseMail would.
func CheckMail(path, query string) *fault.Fault {
	return (&mailReader{checkOnly: true}).read(path, query)
}

func (m *mailReader) read(path, query string) *fault.Fault {
	if wrong := m.add("to", pct.Decode(path)); wrong != "" {
		return fault.New(fault.Path, 0, fault.ErrMalformed).Because(wrong)
	}
	for start, end := range form.Pairs(query) {
		if wrong := m.addField(query[start:end]); wrong != "" {
			return fault.New(fault.Query, len(path)+len("?")+start, fault.ErrMalformed).Because(wrong)
		}
	}
	return nil
}

// addField is add for a field as written.
func (m *mailReader) addField(field string) (wrong string) {
	name, value, ok := strings.Cut(field, "=")
	if !ok {
		return `a header field needs a "="`
	}
	name = ascii.Lower(pct.Decode(name))
	if list, _ := m.field(name); strings.Contains(field, "?") && (list != nil || m.hidesField(field)) {
		return `"&" separates header fields, and "?" is written "%3F"`
	}
	return m.add(name, pct.Decode(value))
}

// hidesField reports whether a "?" stands in field where an "&" was meant (RFC 6068, 6.1).
func (m *Mail) hidesField(field string) bool {
	for piece := range strings.SplitSeq(field[ascii.IndexOrLen(field, '?')+1:], "?") {
		name, _, ok := strings.Cut(piece, "=")
		if list, text := m.field(ascii.Lower(name)); ok && (list != nil || text != nil) {
			return true
		}
	}
	return false
}

// add sets one field, and returns what is wrong with it, or "".
func (m *mailReader) add(name, value string) (wrong string) {
	if wrong := fieldFault(name, value); wrong != "" {
		return wrong
	}
	switch list, text := m.field(name); {
	case list != nil && strings.Trim(value, " ") != "":
		return m.addAddresses(list, value)
	case list != nil, text == nil && m.checkOnly:
	case text == nil:
		if m.Header == nil {
			m.Header = map[string][]string{}
		}
		m.Header[name] = append(grow(m.Header[name], 1), value)
	case *text != "":
		return "a message has one subject and one body"
	default:
		*text = value
	}
	return ""
}

func (m *mailReader) addAddresses(list *[]string, value string) (wrong string) {
	if !m.checkOnly {
		*list = grow(*list, strings.Count(value, "@"))
	}
	for value != "" {
		var address string
		if address, value = cutAddress(value); !isAddress(address) {
			return addressFault
		}
		if !m.checkOnly {
			*list = append(*list, address)
		}
	}
	return ""
}

// field returns the struct field that holds the header field name, if one does.
func (m *Mail) field(name string) (list *[]string, text *string) {
	switch name {
	case "to":
		return &m.To, nil
	case "cc":
		return &m.Cc, nil
	case "bcc":
		return &m.Bcc, nil
	case "subject":
		return nil, &m.Subject
	case "body":
		return nil, &m.Body
	}
	return nil, nil
}

func fieldFault(name, value string) string {
	switch {
	case name == "" || strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r > '~' || r == ':' }):
		return `a header field's name is printable ASCII without ":"`
	case name != "body" && breaksField(value):
		return "a header field cannot hold a line break or a NUL"
	}
	return ""
}

func breaksField(value string) bool {
	return strings.Contains(value, "\n") || strings.Contains(value, "\r") || strings.Contains(value, "\x00")
}

const addressFault = "an address is one local@domain"

// cutAddress splits a list at its first comma outside quotes. An unclosed quote gives no address.
func cutAddress(list string) (address, rest string) {
	if address, rest, _ = strings.Cut(list, ","); !strings.Contains(address, `"`) {
		return strings.Trim(address, " "), rest
	}
	quoted := false
	for i := 0; i < len(list); i++ {
		switch c := list[i]; {
		case c == '\\' && quoted:
			i++
		case c == '"':
			quoted = !quoted
		case c == ',' && !quoted:
			return strings.Trim(list[:i], " "), list[i+1:]
		}
	}
	if quoted {
		return "", ""
	}
	return strings.Trim(list, " "), ""
}

// isAddress reports whether s has text on both sides of its one "@" outside quotes.
func isAddress(s string) bool {
	unquoted := s
	if strings.IndexByte(s, '"') >= 0 {
		unquoted = s[strings.LastIndex(s, `"@`)+1:]
	}
	return strings.Count(unquoted, "@") == 1 && s[0] != '@' && !ascii.EndsWith(s, '@')
}

// grow makes room for n more items, by doubling: the smaller steps of append
// would take five times the list's memory in all.
func grow(list []string, n int) []string {
	if cap(list)-len(list) >= n {
		return list
	}
	return append(make([]string, 0, max(len(list)+n, 2*len(list))), list...)
}

// lowerDomains lowers the domains in the path of a mailto URL, in place (RFC 3986, 6.2.3).
func lowerDomains(path []byte) {
	for len(path) > 0 {
		text, _, _ := strings.Cut(ascii.AsString(path), ",")
		address := path[:len(text)]
		path = path[min(len(text)+1, len(path)):]
		if strings.Count(text, "%22")%2 != 0 || strings.Contains(text, "%5C%22") {
			return // the next "," or "@" may be inside quotes
		}
		// An escaped delimiter would end the domain.
		if at := strings.LastIndexByte(text, '@'); at >= 0 && !pct.HasEscape(text[at:], "%2", "%3", "%4", "%5") {
			pct.LowerText(address[at:])
		}
	}
}
