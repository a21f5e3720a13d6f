//go:build !race

package redact_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/urlkit/urlkit"
	"github.com/urlkit/urlkit/internal/testinput"
)

func TestAllocations(t *testing.T) {
	for text, want := range map[string]float64{
		"GET https://example.com:8443/@a?to=b@c&d=%40%3D%2540 200":                       0,
		`{"at":"10:00:05","err":"Get \"https://h/?a=1\u0026b\"","user":"bob@h.example"}`: 0,
		"?%6Bind=" + strings.Repeat("%3Da", 500):                                         0,
		"postgres://app:pw@db.example/app":                                               1,
		`msg="host=db password=pw" url=https://h/?a=%3Fcode%3Db`:                         1,
	} {
		if got := testing.AllocsPerRun(20, func() { urlkit.Redact(text) }); got != want {
			t.Errorf("%s: %v allocations, want %v", text, got, want)
		}
	}
}

func TestMemory(t *testing.T) {
	for _, shape := range testinput.Shapes {
		text := shape.Text(100_000)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		out := urlkit.Redact(text)
		runtime.ReadMemStats(&after)
		if used := int(after.TotalAlloc - before.TotalAlloc); used > 12*len(text)+len(out) {
			t.Errorf("%s: %d bytes for %d", shape.Name, used, len(text))
		}
	}
}
