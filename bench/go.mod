module github.com/urlkit/urlkit/bench

go 1.26.0

require (
	github.com/PuerkitoBio/purell v1.2.1
	github.com/bmatcuk/doublestar/v4 v4.10.7
	github.com/fredbi/uri v1.1.1
	github.com/nlnwa/whatwg-url v0.6.2
	github.com/urlkit/urlkit v0.0.0
	github.com/std-uritemplate/std-uritemplate/go/v2 v2.0.13
	github.com/valyala/fasthttp v1.80.0
	github.com/yosida95/uritemplate/v3 v3.0.2
	golang.org/x/net v0.64.0
	mvdan.cc/xurls/v2 v2.7.0
)

require (
	github.com/bits-and-blooms/bitset v1.20.0 // indirect
	github.com/klauspost/compress v1.20.4 // indirect
	github.com/molecule-man/go-brrr v1.3.1 // indirect
	github.com/valyala/bytebufferpool v1.0.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)

replace github.com/urlkit/urlkit => ../
