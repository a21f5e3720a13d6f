package uritemplate

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/urlkit/urlkit"
	"github.com/urlkit/urlkit/internal/segment"
)

// FuzzMatch checks that whatever Match returns has the types of the template, and leads back to itself.
func FuzzMatch(f *testing.F) {
	for _, c := range matches {
		f.Add(c.template, c.url)
	}
	for _, c := range expansions {
		f.Add(c.template, c.want)
	}
	f.Add("{?a,b}{&c*}", "?b=[1]|%&a=%%34%31&k[]={}")
	f.Add("?a={+a}", "?a=[%%34%31|")
	f.Fuzz(func(t *testing.T, text, url string) {
		template, err := Parse(text)
		if err != nil {
			if e, ok := errors.AsType[*Error](err); !ok || e.Offset >= len(text) {
				t.Fatalf("%q: error %v", text, err)
			}
			return
		}
		if u, err := urlkit.ParseExtended(url); err == nil {
			checkMatch(t, template, u)
		}
		vars := Vars{}
		for i, value := range strings.Split(url, "|") {
			if i < len(template.names) {
				vars[template.names[i]] = value
			}
		}
		if u, err := template.Expand(vars); err == nil {
			checkMatch(t, template, u)
		}
	})
}

// checkMatch reports whether template matches u, and checks the values if so.
func checkMatch(t *testing.T, template *Template, u urlkit.URL) bool {
	t.Helper()
	vars, ok := template.Match(u)
	if !ok {
		return false
	}
	for _, v := range template.specs {
		_, isList := vars[v.name].([]string)
		_, isString := vars[v.name].(string)
		if vars[v.name] != nil && len(template.names) == len(template.specs) && (isList != v.explode || isString == v.explode) {
			t.Fatalf("%s on %s gives %#v", template, u, vars)
		}
	}
	// Plain text is no URL text, so only values without a delimiter expand as they were found.
	if back, err := template.Expand(vars); err == nil && !strings.ContainsAny(u.String(), "%?#") {
		if want, got := meaning(u), meaning(back); want != got && !strings.Contains(u.String(), "=") {
			t.Fatalf("%s on %s gives %q, which expands to %s", template, u, vars, back)
		}
	}
	return true
}

// meaning returns the decoded parts of u before its query.
func meaning(u urlkit.URL) string {
	path, _ := urlkit.Unescape(u.RawPath())
	return fmt.Sprintf("%q %v", []string{u.Scheme(), u.Username(), u.Hostname(), u.Port(), path}, u.HasAuthority())
}

// FuzzExpand checks that no value changes the host that the template or its base wrote, or leaves its literal prefix.
func FuzzExpand(f *testing.F) {
	for i, s := range []string{"../a", ".evil.example", "@evil.example", "", "/", "a?b#c", "%2e%2e/", `..\`, ":8", "."} {
		f.Add(uint8(i), []byte{byte(i), byte(3 * i), 1}, s+"|a|"+s)
	}
	prefixes := []string{"https://api.example/v1/", "https://api.example", "{+base}", "{+base}/v1/", "/v1/", "https://{host}"}
	pieces := strings.Fields("{+%s} {/%s} {?%s} {&%s} {;%s} {#%s} {/%s*} /{%s} /{%s}/ {+%s:2} {%s} {.%s} {%s}.{%s} /a%.0s")
	f.Fuzz(func(t *testing.T, start uint8, choices []byte, data string) {
		prefix, values := prefixes[int(start)%len(prefixes)], strings.Split(data, "|")
		text, vars := prefix, Vars{"base": "https://api.example", "host": "api.example"}
		for i, choice := range choices[:min(len(choices), 6)] {
			piece := pieces[int(choice)%len(pieces)]
			if text == "https://api.example" && (piece[1] == '%' || piece[1] == '.') || piece == "{%s}.{%s}" && !strings.Contains(text[len("http"):], "/v1/") {
				piece = "/" + piece // or the template itself goes on with the host
			}
			name := fmt.Sprint("v", i)
			if text += strings.NewReplacer("%s", name, "%.0s", "").Replace(piece); i < len(values) {
				vars[name] = values[i]
			}
		}
		u, err := MustParse(text).Expand(vars)
		if err != nil {
			return
		}
		site := urlkit.MustParse("https://api.example")
		root, _ := MustParse(prefix).Expand(vars)
		if u.HasAuthority() != root.HasAuthority() || u.Host() != root.Host() || u.HasUserinfo() ||
			!site.WithRawPath(u.RawPath()).Within(site.WithRawPath(root.RawPath())) {
			t.Fatalf("%s with %q gives %s", text, vars, u)
		}
	})
}

// FuzzRoundTrip checks that an expansion whose variables are set apart by
// delimiters matches with the same values, in whatever order its pairs are.
func FuzzRoundTrip(f *testing.F) {
	f.Add([]byte{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, "a|b/c|é,| |%41|&=+|#?|;|1|2|3|4|5|6")
	f.Add([]byte{23, 10, 9, 8, 19, 7}, strings.Repeat("long é", 50)+"||x")
	f.Fuzz(func(t *testing.T, choices []byte, data string) {
		text, vars := delimited(choices, strings.Split(data, "|"))
		template := MustParse(text)
		u, err := template.Expand(vars)
		if errors.Is(err, urlkit.ErrDotSegment) || errors.Is(err, urlkit.ErrEmptySegment) || slices.ContainsFunc(strings.Split(data, "|"), holdsDots) {
			return
		}
		for _, u := range []urlkit.URL{u, u.WithSortedParams()} {
			got, _ := template.Match(u)
			if diff := cmp.Diff(vars, got); err != nil || diff != "" {
				t.Fatalf("%s on %s, error %v (-want +got):\n%s", text, u, err, diff)
			}
		}
	})
}

// withoutDelimiters keeps a {+…} value from ending itself, or from holding an escape.
func withoutDelimiters(r rune) rune {
	if strings.ContainsRune("%?#).", r) {
		return -1
	}
	return r
}

func holdsDots(value string) bool { return segment.HoldsDots(urlkit.Escape(value)) }

// delimited builds a template that is not ambiguous, and values for it.
func delimited(choices []byte, data []string) (string, Vars) {
	path, query, vars := "https://h.example/", "?fixed=1", Vars{}
	next := func() string {
		data = append(data[1:], data[0])
		return data[0]
	}
	for i, choice := range choices[:min(len(choices), 40)] {
		name := fmt.Sprint("v", i)
		forms := []struct {
			to         *string
			expression string
			value      any
			optional   bool
		}{
			{&path, "/{%s}/", next(), false},
			{&path, "/{%s*}:", list{next(), next()}, false},
			{&path, "/{%s:9999}@", next(), false},
			{&path, "{/%s}!", next(), false},
			{&path, "{/%s*}$", list{next(), next(), next()}, false},
			{&path, "({+%s})", strings.Map(withoutDelimiters, next()), false},
			{&path, "/a{.%s}/", next(), true},
			{&path, "/a{;%s}/", next(), true},
			{&query, "&%[1]s={%[1]s}", next(), false},
			{&query, "{&%s}", next(), true},
			{&path, "/a{;%s*}/", list{next(), next()}, true},
			{&query, "{&%s*}", list{next(), next()}, true},
		}
		form := forms[int(choice)%len(forms)]
		*form.to += fmt.Sprintf(form.expression, name)
		if s, _ := form.value.(string); len(s) < 9999 && (!form.optional || int(choice)/len(forms)%2 == 0) {
			vars[name] = form.value
		} else if !form.optional {
			vars[name] = ""
		}
	}
	return path + query, vars
}
