// Command endpoint checks a setting and prints the error, to show what that links.
package main

import (
	"fmt"
	"os"

	"github.com/urlkit/urlkit"
)

func main() {
	if _, err := urlkit.ParseEndpoint(os.Args[len(os.Args)-1]); err != nil {
		fmt.Println(err)
	}
}
