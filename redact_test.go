package urlkit_test

import (
	"bytes"
	"database/sql/driver"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/urlkit/urlkit"
)

func TestErrorsHideSecrets(t *testing.T) {
	for text, shown := range map[string]bool{
		"x://h/a§": true, "x://u:p@h/§": true, "x://h:1/?§&token=b": true,
		"x://u:1/§@h": false, "x://u:1/§%40h": false, "?token=§": false, "?password=a&§": false, "?a=%3Fsig%3D§": false, "/bot1:§": false,
		"x://h;pwd=§": false, "x://u:1/§%2540h": false, "?a=%253Fsig%253D§": false, "?%2574oken%253D§": false,
	} {
		if _, err := urlkit.Parse(text); err == nil || strings.Contains(err.Error(), `\u00a7`) != shown {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

const secretText, secretShown = "db://app:FAKE@h/x", "db://xxxxx@h/x"

func TestSecretIsMaskedEverywhere(t *testing.T) {
	u := urlkit.MustParse(secretText)
	secret := urlkit.NewSecret(u)
	settings := struct {
		DB, hidden urlkit.Secret
		List       []urlkit.Secret
		Map        map[string]*urlkit.Secret
	}{secret, secret, []urlkit.Secret{secret}, map[string]*urlkit.Secret{"a": &secret}}
	var out bytes.Buffer
	for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q", "%d", "%x"} {
		fmt.Fprintf(&out, verb+verb+verb, settings, &settings, secret)
	}
	for _, handler := range []slog.Handler{slog.NewTextHandler(&out, nil), slog.NewJSONHandler(&out, nil)} {
		slog.New(handler).Info("", "url", u, "secret", secret, "all", settings, "list", urlkit.HostList{u})
	}
	got := out.String()
	if strings.Contains(got, "FAKE") || strings.Contains(got, fmt.Sprintf("%x", "FAKE")) ||
		!strings.Contains(got, "url="+secretShown) || !strings.Contains(got, `"DB":"`+secretShown) {
		t.Errorf("got:\n%s", got)
	}
}

func TestSecretStoredForms(t *testing.T) {
	type settings struct {
		DB, Unset urlkit.Secret `json:",omitzero"`
	}
	want := settings{DB: urlkit.NewSecret(urlkit.MustParse(secretText))}
	if want.DB.IsZero() || !want.Unset.IsZero() || want.DB.Reveal().String() != secretText || !urlkit.NewSecret(urlkit.URL{}).Equal(want.Unset) {
		t.Errorf("got %v", want)
	}

	var fromJSON, fromGob settings
	if err := json.Unmarshal([]byte(`{"DB":"`+secretText+`"}`), &fromJSON); err != nil || fromJSON != want {
		t.Errorf("JSON: got %v, %v", fromJSON, err)
	}
	if saved, err := json.Marshal(want); err != nil || string(saved) != `{"DB":"`+secretShown+`"}` {
		t.Errorf("JSON: got %s, %v", saved, err)
	}
	var wire bytes.Buffer
	if err := errors.Join(gob.NewEncoder(&wire).Encode(want), gob.NewDecoder(&wire).Decode(&fromGob)); err != nil || fromGob != want {
		t.Errorf("gob: got %v, %v", fromGob, err)
	}
	for secret, column := range map[urlkit.Secret]driver.Value{want.DB: secretText, want.Unset: nil} {
		value, err := driver.DefaultParameterConverter.ConvertValue(secret)
		back := urlkit.NewSecret(urlkit.MustParse("x:old"))
		if err := errors.Join(err, back.Scan(value)); err != nil || value != column || back != secret {
			t.Errorf("SQL: got %v, then %v, %v", value, back, err)
		}
	}
}

// Each row of the manual's tables of examples is a test.
func TestSecretsPage(t *testing.T) {
	page, err := os.ReadFile("docs/secrets.md")
	rows := regexp.MustCompile("(?m)\\| `([^`]+)` \\| `([^`]+)` \\|\r?$").FindAllStringSubmatch(string(page), -1)
	if err != nil || len(rows) == 0 {
		t.Fatalf("%d rows, error %v", len(rows), err)
	}
	for _, row := range rows {
		if got := urlkit.Redact(row[1]); got != row[2] {
			t.Errorf("%s gives %s, want %s", row[1], got, row[2])
		}
	}
}

// FuzzRedacted tests that no valid URL's password survives, whatever surrounds it.
func FuzzRedacted(f *testing.F) {
	for _, userinfo := range []string{"app:123;abc=", "a,b&c", ":", "a=b;c:", "'a:(", "a.example:80,"} {
		f.Add("postgres://", userinfo, "db.example/app")
		f.Add("//", userinfo, "tcp(db)/?a=b@c")
	}
	f.Fuzz(func(t *testing.T, head, userinfo, tail string) {
		const secret = "FAKE"
		u, err := urlkit.ParseExtended(head + userinfo + secret + "@" + tail)
		if err != nil || !strings.Contains(u.RawUserinfo(), secret) || strings.Contains(u.WithoutUserinfo().String(), secret) {
			return
		}
		list := urlkit.HostList{u, u.WithPort(1)}
		shown := fmt.Sprintf("%v %v %v %+v %#v %+v %#v", u.Redacted(), urlkit.NewSecret(u), list.LogValue(), u, []urlkit.URL{u}, list, &list)
		if strings.Contains(shown, secret) || urlkit.Redact(u.String()) != u.Redacted() {
			t.Fatalf("%s gives %s", u, shown)
		}
	})
}

func TestFormat(t *testing.T) {
	u := urlkit.MustParse(secretText)
	list := urlkit.HostList{u, u.WithPort(1)}
	for format, want := range map[string]string{
		"%v|%s":      secretText + "|db://app:FAKE@h,h:1/x",
		"%q|%.5s":    `"` + secretText + `"|db://`,
		"%-18v|%.1x": secretText + " |64",
		"%+16v|%+v":  "  " + secretShown + "|db://xxxxx@h,h:1/x",
		"%#v|%#v":    `urlkit.URL("` + secretShown + `")|urlkit.HostList("db://xxxxx@h,h:1/x")`,
	} {
		eq(t, fmt.Sprintf(format, u, list), want)
	}
	eq(t, fmt.Sprintf("%+v", urlkit.HostList{u, u.WithPath("y")}), secretShown+" db://xxxxx@h/y")
	var out bytes.Buffer
	slog.New(slog.NewTextHandler(&out, nil)).Info("", "all", struct{ U, V any }{u, map[string]*urlkit.URL{"a": &u}})
	if want := "{U:" + secretShown + " V:map[a:" + secretShown + "]}"; !strings.Contains(out.String(), want) {
		t.Errorf("got %s", &out)
	}
}
