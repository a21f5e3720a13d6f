package redact_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/urlkit/urlkit"
)

// promised holds the examples that an earlier manual gave. Users rely on them, so each secret in them stays masked.
var promised = [][2]string{
	{`https://ci:pw@registry.example/@scope/pkg`, `https://xxxxx@registry.example/@scope/pkg`},
	{`<td>https://ci:pw@shop.example<br>bob@mail.example`, `<td>https://xxxxx@shop.example<br>bob@mail.example`},
	{`postgres://app:12/ab@db.example/app`, `postgres://xxxxx/xxxxx@db.example/app`},
	{`db://app:my pw@host`, `db://xxxxx@host`},
	{`postgres://app:pw%40db/x`, `postgres://app:xxxxx/x`},
	{`https://proxy.example/https%3A%2F%2Fu%3Apw%40h`, `https://proxy.example/https%3A%2F%2Fxxxxx%40h`},
	{`open app:p@ss/word@tcp(db:3306)/app`, `open xxxxx@tcp(db:3306)/app`},
	{`jdbc:oracle:thin:app/pw@db:1521/app`, `jdbc:oracle:thin:xxxxx@db:1521/app`},
	{`app:pw@v2/db`, `xxxxx@v2/db`},
	{`user:bob@example.com`, `xxxxx@example.com`},
	{`GET /cb?code=abc&state=1 200`, `GET /cb?code=xxxxx&state=1 200`},
	{`(https://h/?token=abc)and`, `(https://h/?token=xxxxx)and`},
	{`msg=a;b password=abc user=bob`, `msg=a;b password=xxxxx user=bob`},
	{`host=db password='a \' b' dbname=app`, `host=db password='xxxxx' dbname=app`},
	{`Server = db;Password = a b;User Id = app`, `Server = db;Password = xxxxx;User Id = app`},
	{`jdbc:sqlserver://db:1433;password={a;b};user=a@b`, `jdbc:sqlserver://db:1433;password={xxxxx};user=a@b`},
	{`https://api.telegram.org/bot123:abc/getMe`, `https://api.telegram.org/bot123:xxxxx/getMe`},
	{`https://hooks.slack.com/services/T0/B0/abc`, `https://hooks.slack.com/services/T0/B0/xxxxx`},
	{`discord.com/api/webhooks/123/abc`, `discord.com/api/webhooks/123/xxxxx`},
	{`redis://db:6379"bob@mail.example`, `redis://xxxxx@mail.example`},
	{`https://shop.example,bob@mail.example`, `https://xxxxx@mail.example`},
	{`https://h.example/to/team:bob@mail.example`, `https://h.example/to/xxxxx@mail.example`},
	{`https://h/?password=abc<br>more`, `https://h/?password=xxxxx`},
	{`msg=a;password=abc user=bob`, `msg=a;password=xxxxx`},
}

func TestPromisedSecretsStayMasked(t *testing.T) {
	for _, row := range promised {
		pattern := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(row[1]), "xxxxx", "(.+)") + "$")
		masked := make([]bool, len(row[0]))
		for start, end := range urlkit.SecretSpans(row[0]) {
			copy(masked[start:end], slices.Repeat([]bool{true}, end-start))
		}
		for secret := range slices.Chunk(pattern.FindStringSubmatchIndex(row[0])[2:], 2) {
			if slices.Contains(masked[secret[0]:secret[1]], false) {
				t.Errorf("%s gives %s", row[0], urlkit.Redact(row[0]))
			}
		}
	}
}
