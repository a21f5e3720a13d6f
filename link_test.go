package urlkit_test

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// linked returns the linker's reasons for keeping each symbol of a program in testdata, as lines of "from -> to".
func linked(t *testing.T, program string) string {
	if _, err := exec.LookPath("go"); err != nil || runtime.GOARCH != "amd64" {
		t.Skip("needs the go command; one architecture will do")
	}
	build := exec.Command("go", "build", "-ldflags=-dumpdep", "-o", filepath.Join(t.TempDir(), program), "./testdata/"+program)
	return string(try(build.CombinedOutput()).must(t))
}

func TestParsingLinksNoSchemes(t *testing.T) {
	out := linked(t, "parse")
	for symbol, want := range map[string]bool{"urlkit.parse": true, "content.ParseMail": false, "content.ParseData": false, "content.ParseURN": false} {
		if strings.Contains(out, symbol) != want {
			t.Errorf("%s: want linked to be %v", symbol, want)
		}
	}
}

func TestEndpointLinksNoRedaction(t *testing.T) {
	out := linked(t, "endpoint")
	if !strings.Contains(out, "urlkit.ParseEndpoint") {
		t.Fatal("the linker's output lacks ParseEndpoint")
	}
	for line := range strings.Lines(out) {
		if _, symbol, _ := strings.Cut(line, " -> "); strings.Contains(symbol, "internal/redact.") {
			t.Error(strings.TrimSpace(line))
		}
	}
}
