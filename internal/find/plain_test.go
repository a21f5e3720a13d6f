package find

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestPlainLinkAgreesWithTheRules(t *testing.T) {
	pieces := strings.Split(` | |`+"\n|\x00|\x1b["+`|(|](|)|)|"|"|<|>|'|\|\/|&quot;|&|@|:|,|.|*|_|?|/|/|a|a|s|1|é|URL:|http://|https://|http://a|https://a.b/`, "|")
	pieces = append(pieces, "|", strings.Repeat("a", 55))
	random, taken := rand.New(rand.NewPCG(3986, 3)), 0
	for range 300_000 {
		var text string
		for range 2 + random.IntN(10) {
			text += pieces[random.IntN(len(pieces))]
		}
		for i := range len(text) {
			quick, slow := New(text), New(text)
			start, end, ok := quick.plainLink(i)
			if !ok {
				continue
			}
			taken++
			var a address
			if !slow.startAt(&a, i) || !slow.take(&a, func(string, bool) bool { return true }) || a.start != start || slow.from != end ||
				slow.decoded(start, end) != text[start:end] {
				t.Fatalf("%q: the shortcut takes %q, the rules %q", text, text[start:end], text[a.start:max(slow.from, a.start)])
			}
		}
	}
	if taken < 1000 {
		t.Errorf("the shortcut took only %d links", taken)
	}
}
