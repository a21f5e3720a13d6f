package urlkit_test

import (
	"testing"

	. "github.com/urlkit/urlkit"
)

func TestData(t *testing.T) {
	usASCII := map[string]string{"charset": "US-ASCII"}
	for s, want := range map[string]Data{
		// RFC 2397, section 4; the image is cut short.
		"data:,A%20brief%20note":                       {"text/plain", usASCII, []byte("A brief note")},
		"data:image/gif;base64,R0lGODdh":               {"image/gif", nil, []byte("GIF87a")},
		"data:text/plain;charset=iso-8859-7,%be%fg%be": {"text/plain", map[string]string{"charset": "iso-8859-7"}, []byte("\xbe%fg\xbe")},
		"data:application/vnd-xxx-query,select_vcount,fcol_from_fieldtable/local": {
			"application/vnd-xxx-query", nil, []byte("select_vcount,fcol_from_fieldtable/local")},

		`DATA:A/B; X="1;2"z;x=3;y;z=; BASE64,Y Q#f`: {"a/b", map[string]string{"x": "1;2"}, []byte("a")},
		"data:,?%%%%41|": {"text/plain", usASCII, []byte("?%%%A|")},
		"data:;a=b,c?d":  {"text/plain", map[string]string{"a": "b"}, []byte("c?d")},
	} {
		eq(t, try(webData(s)).must(t), want)
	}
	try(ext("x:,").Data()).fails(t, ErrWrongScheme)
	try(ext("data:a#,").Data()).failsAt(t, ErrMalformed, ComponentPath, 6)
	for _, body := range []string{"Y", "YQ=", "YQ==YQ==", "Y-Q_"} {
		try(ext("data:;base64,"+body).Data()).failsAt(t, ErrMalformed, ComponentPath, 13)
	}
}

func TestDataURL(t *testing.T) {
	try(Data{"a/b", map[string]string{"x": "1"}, []byte("c d")}.URL()).gives(t, "data:a/b;x=1,c%20d")
	try(Data{MediaType: "a"}.URL()).fails(t, ErrUnrepresentable)
}

// The examples of RFC 6068, sections 2 and 6.
func TestMailto(t *testing.T) {
	to := func(addresses ...string) []string { return addresses }
	for s, want := range map[string]Mailto{
		"chris@example.com":                                               {To: to("chris@example.com")},
		"addr1@an.example,addr2@an.example":                               {To: to("addr1@an.example", "addr2@an.example")},
		"majordomo@example.com?body=subscribe%20bamboo-l":                 {To: to("majordomo@example.com"), Body: "subscribe bamboo-l"},
		"user@example.org?subject=caf%C3%A9":                              {To: to("user@example.org"), Subject: "café"},
		"user@example.org?subject=%3D%3Fiso-8859-1%3FQ%3Fcaf%3DE9%3F%3D":  {To: to("user@example.org"), Subject: "=?iso-8859-1?Q?caf=E9?="},
		"?to=addr1@an.example,addr2@an.example":                           {To: to("addr1@an.example", "addr2@an.example")},
		"addr1@an.example?to=addr2@an.example":                            {To: to("addr1@an.example", "addr2@an.example")},
		"infobot@example.com?subject=current-issue":                       {To: to("infobot@example.com"), Subject: "current-issue"},
		"infobot@example.com?body=send%20current-issue":                   {To: to("infobot@example.com"), Body: "send current-issue"},
		"infobot@example.com?body=send%20current-issue%0D%0Asend%20index": {To: to("infobot@example.com"), Body: "send current-issue\r\nsend index"},
		"list@example.org?In-Reply-To=%3C3469A91.D10AF4C@example.com%3E": {
			To: to("list@example.org"), Header: map[string][]string{"in-reply-to": {"<3469A91.D10AF4C@example.com>"}}},
		"joe@example.com?cc=bob@example.com&body=hello":                  {To: to("joe@example.com"), Cc: to("bob@example.com"), Body: "hello"},
		"gorby%25kremvax@example.com":                                    {To: to("gorby%kremvax@example.com")},
		"unlikely%3Faddress@example.com?blat=foop":                       {To: to("unlikely?address@example.com"), Header: map[string][]string{"blat": {"foop"}}},
		"Mike%26family@example.org":                                      {To: to("Mike&family@example.org")},
		"%22not%40me%22@example.org":                                     {To: to(`"not@me"@example.org`)},
		"%22oh%5C%5Cno%22@example.org":                                   {To: to(`"oh\\no"@example.org`)},
		"%22%5C%5C%5C%22it's%5C%20ugly%5C%5C%5C%22%22@example.org":       {To: to(`"\\\"it's\ ugly\\\""@example.org`)},
		"user@example.org?subject=caf%C3%A9&body=caf%C3%A9":              {To: to("user@example.org"), Subject: "café", Body: "café"},
		"user@example.org?subject=%3D%3Futf-8%3FQ%3Fcaf%3DC3%3DA9%3F%3D": {To: to("user@example.org"), Subject: "=?utf-8?Q?caf=C3=A9?="},
		"user@%E7%B4%8D%E8%B1%86.example.org?subject=Test&body=NATTO":    {To: to("user@納豆.example.org"), Subject: "Test", Body: "NATTO"},
	} {
		m := try(ext("mailto:" + s).Mailto()).must(t)
		eq(t, m, want)
		eq(t, try(try(m.URL()).must(t).Mailto()).must(t), want)
	}
	eq(t, try(ext("mailto:?subject=why?&body=x:/?to&x=a?b=5%").Mailto()).must(t), Mailto{Subject: "why?", Body: "x:/?to", Header: map[string][]string{"x": {"a?b=5%"}}})
	try(ext("mailto:a@b?x=1&y").Mailto()).failsAt(t, ErrMalformed, ComponentQuery, 15)
	eq(t, try(ext("mailto:%20?body=a").Mailto()).must(t), Mailto{Body: "a"})
	eq(t, try(ext("mailto:%22a,b%22@c,%20d@e?bcc=f@g&subject=1+1").Mailto()).must(t), Mailto{To: to(`"a,b"@c`, "d@e"), Bcc: to("f@g"), Subject: "1+1"})
}

func TestMailtoErrors(t *testing.T) {
	try(ext("x:a@b").Mailto()).fails(t, ErrWrongScheme)
	try(ext("mailto://a@b").Mailto()).fails(t, ErrMalformed)
	try(Mailto{Subject: "a\r\nBcc: c@d"}.URL()).fails(t, ErrMalformed)
}

func TestMailtoURL(t *testing.T) {
	try(Mailto{To: []string{"a@b", "c&@d"}, Subject: "e f&cc=g", Body: "1\n2"}.URL()).gives(t, "mailto:a@b,c%26@d?subject=e%20f%26cc%3Dg&body=1%0D%0A2")
}

// All but the last are the examples of RFC 8141, section 2.
func TestURN(t *testing.T) {
	for s, want := range map[string]URN{
		"urn:example:1/406/47452/2":                    {NID: "example", NSS: "1/406/47452/2"},
		"urn:example:foo-bar-baz-qux?+CCResolve:cc=uk": {NID: "example", NSS: "foo-bar-baz-qux", R: "CCResolve:cc=uk"},
		"urn:example:weather?=op=map&lat=39.56":        {NID: "example", NSS: "weather", Q: "op=map&lat=39.56"},
		"urn:example:foo-bar-baz-qux#somepart":         {NID: "example", NSS: "foo-bar-baz-qux", F: "somepart"},
		"urn:example:a:b?+r?+s?=q?+t#f":                {"example", "a:b", "r?+s", "q?+t", "f"},
	} {
		eq(t, try(ext(s).URN()).must(t), want)
		try(want.URL()).gives(t, s)
	}
}

// The examples of section 3.2: equivalent within a group, and not across groups.
func TestURNEqual(t *testing.T) {
	groups := [][]string{
		{"urn:example:a123,z456", "URN:example:a123,z456", "urn:EXAMPLE:a123,z456",
			"urn:example:a123,z456?+abc", "urn:example:a123,z456?=xyz", "urn:example:a123,z456#789"},
		{"urn:example:a123,z456/foo"}, {"urn:example:a123,z456/bar"}, {"urn:example:a123,z456/baz"},
		{"urn:example:a123%2Cz456", "URN:EXAMPLE:a123%2cz456"},
		{"urn:example:A123,z456"}, {"urn:example:a123,Z456"}, {"urn:example:%D0%B0123,z456"},
	}
	group := map[URN]int{}
	for i, list := range groups {
		for _, s := range list {
			group[try(ext(s).URN()).must(t)] = i
		}
	}
	for a, i := range group {
		for b, j := range group {
			if a.Equal(b) != (i == j) {
				t.Errorf("%v and %v: want %v", a, b, i == j)
			}
		}
	}
}

func TestURNErrors(t *testing.T) {
	try(ext("urn:ab:c#é").URN()).failsAt(t, ErrMalformed, ComponentFragment, 8)
	try(ext("x:ab:c").URN()).fails(t, ErrWrongScheme)
	for _, s := range []string{"//ab", "a:b", "-a:b", "a-:b", "ab", "ab:", "ab:/c", "ab:é", "ab:c?", "ab:c?d", "ab:c?+", "ab:c?=", "ab:c?=/"} {
		try(ext("urn:"+s).URN()).fails(t, ErrMalformed)
	}
	for _, n := range []URN{{}, {NID: "ab", NSS: "c?+d"}, {NID: "ab", NSS: "c", R: "d?=e"}, {NID: "ab", NSS: "c", F: "#"}} {
		try(n.URL()).fails(t, ErrMalformed)
	}
}
