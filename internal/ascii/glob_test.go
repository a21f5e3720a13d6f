package ascii

import "testing"

func TestGlob(t *testing.T) {
	for want, cases := range map[bool][][2]string{
		true:  {{"", ""}, {"*", ""}, {"ids[]", "ids[]"}, {"a*", "a"}, {"*b", "abb"}, {"a*b*c", "acbbc"}, {"a**", "ab"}},
		false: {{"", "a"}, {"a", "ab"}, {"a*", "ba"}, {"*b", "ba"}, {"a*a", "a"}, {"a*b*b", "ab"}, {"*c*b", "ab"}},
	} {
		for _, c := range cases {
			if Glob(c[0], c[1]) != want {
				t.Errorf("%q on %q: want %v", c[0], c[1], want)
			}
		}
	}
}
