package main

import (
	"errors"
	"flag"

	"github.com/urlkit/urlkit"
)

var charsets = map[string]urlkit.Charset{
	"any": urlkit.UnreservedChars(), "userinfo": urlkit.UserinfoChars(), "host": urlkit.HostChars(),
	"segment": urlkit.SegmentChars(), "path": urlkit.PathChars(), "param": urlkit.ParamChars(),
	"fragment": urlkit.FragmentChars(), "form": urlkit.FormChars(),
}

// defineCoding is escape and unescape, which differ in one call.
func defineCoding(a *app, flags *flag.FlagSet) runner {
	place := flags.String("for", "any", "the `place` of the text: "+names(charsets)+"; form has \"+\" for a space")
	return func(args []string) error {
		charset, ok := charsets[*place]
		if !ok {
			return errors.New("--for takes one of " + names(charsets))
		}
		code := charset.Unescape
		if flags.Name() == "escape" {
			code = func(s string) (string, error) { return charset.Escape(s), nil }
		}
		return a.each(args, func(s string) (err error) {
			if s, err = code(s); err == nil {
				a.out.println(s)
			}
			return err
		})
	}
}
