package main

import (
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/urlkit/urlkit"
	"github.com/urlkit/urlkit/internal/testinput"
)

// printGrowth shows, for each operation, the hostile input on which ten times
// the length costs the most. Linear growth is a factor near 10.
func printGrowth() {
	small := *length / 10
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // cost collects between runs
	fmt.Println("| Operation | Worst time factor | On | Worst memory factor | Worst ns a byte | On |\n|---|--:|---|--:|--:|---|")
	for _, op := range testinput.Operations {
		if !only.MatchString(op.Name) {
			continue
		}
		var timeFactor, memoryFactor, perByte float64
		var steepest, slowest string
		for _, shape := range testinput.Shapes {
			t1, m1 := cost(op, shape.Text(small))
			t10, m10 := cost(op, shape.Text(10*small))
			// Below these floors the work does not depend on the length, and a factor is noise.
			if f := t10 / max(t1, 5000); f > timeFactor {
				timeFactor, steepest = f, shape.Name
			}
			memoryFactor = max(memoryFactor, m10/max(m1, 4096))
			if ns := t10 / float64(*length); ns > perByte {
				perByte, slowest = ns, shape.Name
			}
		}
		fmt.Printf("| %s | %.1f | %s | %.1f | %.1f | %s |\n", op.Name, timeFactor, steepest, memoryFactor, perByte, slowest)
	}
	tooLong := []string{testinput.Shapes[0].Text(urlkit.MaxLength + 100)}
	refusal := each("", tooLong, func(s string) error { _, err := urlkit.ParseWeb(s); return err })
	fmt.Printf("\nRefusing input past MaxLength takes %.0f ns.\n\n", refusal.nanos(10*time.Millisecond))
}

// cost returns the least time of a few runs, and the bytes allocated.
func cost(op testinput.Operation, text string) (nanos, bytes float64) {
	j := job{n: 1, run: op.Prepare(text)}
	_, bytes = j.allocated()
	nanos = math.Inf(1)
	for start, runs := time.Now(), 0; runs == 0 || runs < 10 && time.Since(start) < *budget; runs++ {
		runtime.GC()
		nanos = min(nanos, j.nanos(0))
	}
	return nanos, bytes
}
