package urlkit_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/urlkit/urlkit"
)

func ExampleURL_Redacted() {
	fmt.Println(urlkit.MustParse("https://app:pw@example.com/?page=2&access_token=abc").Redacted())
	// Output: https://xxxxx@example.com/?page=2&access_token=xxxxx
}

func ExampleRedact() {
	fmt.Println(urlkit.Redact("GET /callback?code=abc 200 for bob@example.com"))
	fmt.Println(urlkit.Redact("Server=db.example;Password='a;b';User Id=app"))
	fmt.Println(urlkit.Redact("postgres://app:un/escaped@db.example/app"))
	// Output:
	// GET /callback?code=xxxxx 200 for bob@example.com
	// Server=db.example;Password='xxxxx';User Id=app
	// postgres://xxxxx/xxxxx@db.example/app
}

func ExampleSecretSpans() {
	for start, end := range urlkit.SecretSpans("redis://:pw@cache?token=abc") {
		fmt.Println(start, end)
	}
	// Output:
	// 8 11
	// 24 27
}

func ExampleFind() {
	text := "Read [this](https://example.com/a_(b)), or see www.example.org."
	for m := range urlkit.Find(text) {
		fmt.Println(text[m.Start:m.End], m.URL.Scheme(), m.URL.Hostname())
	}
	// Output:
	// https://example.com/a_(b) https example.com
	// www.example.org https www.example.org
}

func ExampleFind_markup() {
	text := `<a href="https://example.com/Yahoo!?a&amp;b"> {"next":"https:\/\/example.com\/?a\u0026b"}`
	for m := range urlkit.Find(text) {
		fmt.Println(text[m.Start:m.End], "is", m.URL)
	}
	// Output:
	// https://example.com/Yahoo!?a&amp;b is https://example.com/Yahoo!?a&b
	// https:\/\/example.com\/?a\u0026b is https://example.com/?a&b
}

func ExampleSecret() {
	var settings struct{ Database urlkit.Secret }
	if err := json.Unmarshal([]byte(`{"Database": "postgres://app:pw@db.example/app"}`), &settings); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", settings)
	fmt.Println(settings.Database.Reveal().Password())
	// Output:
	// {Database:postgres://xxxxx@db.example/app}
	// pw true
}

func ExampleRedactor() {
	r := urlkit.Redactor{Keys: []string{"appid"}, Keep: []string{"sort_key"}, After: []string{"rpc.example/v3/"}}
	fmt.Println(r.Redact("GET https://rpc.example/v3/abc?appid=def&sort_key=name 200"))
	// Output: GET https://rpc.example/v3/xxxxx?appid=xxxxx&sort_key=name 200
}
