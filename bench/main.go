// Command bench times urlkit beside its peers and prints tables of ratios.
//
//	go run . [-data DIR] [-run REGEXP] [-time DURATION] [targets | calls | text | optional | allow | growth | command | FILE]...
//
// With no argument it prints the targets table. A FILE holds one URL a line.
// docs/performance.md explains the tables and the method.
package main

import (
	"cmp"
	"flag"
	"log"
	"os"
	"regexp"
	"runtime/pprof"
	"time"
)

var (
	dataDir = flag.String("data", cmp.Or(os.Getenv("URLKIT_DATA"), "../../shared"), "the `folder` that holds urls/")
	budget  = flag.Duration("time", 300*time.Millisecond, "how long to time each contender in a row")
	length  = flag.Int("length", 2_000_000, "the longer input of the growth table, in `bytes`")
	profile = flag.String("cpuprofile", "", "write a CPU profile to this `file`")
	only    = regexp.MustCompile("")
)

func main() {
	log.SetFlags(0)
	flag.Func("run", "time only the rows that match this `regexp`", func(s string) (err error) {
		only, err = regexp.Compile(s)
		return err
	})
	flag.Parse()
	if *profile != "" {
		check(pprof.StartCPUProfile(must(os.Create(*profile))))
		defer pprof.StopCPUProfile()
	}
	names := flag.Args()
	if len(names) == 0 {
		names = []string{"targets"}
	}
	for _, name := range names {
		if printTable := tables[name]; printTable != nil {
			printTable()
		} else {
			printRows(fileRows(name))
		}
	}
}

var tables = map[string]func(){
	"targets":  func() { printRows(targetRows()) },
	"calls":    printCalls,
	"text":     func() { printRows(textRows()) },
	"optional": func() { printRows(append(canonRows(), templateRows()...)) },
	"allow":    printAllow,
	"growth":   printGrowth,
	"command":  printCommand,
}

func check(err error) {
	if err != nil {
		log.Fatal("bench: ", err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}
