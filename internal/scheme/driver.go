package scheme

import "github.com/urlkit/urlkit/internal/ascii"

// DriverOf returns the row of the driver's scheme that name is, or is a variant
// of, or nil. A variant is another product's name for it, such as "mariadb", or
// adds a client or a transport after a "+", as "postgresql+psycopg2" does.
func DriverOf(name string) *Scheme {
	if name == "" || name[0] == 'h' { // inlined, so that http pays for no call
		return nil
	}
	return driverOf(name)
}

func driverOf(name string) *Scheme {
	name = name[:ascii.IndexOrLen(name, '+')]
	for _, alias := range &driverAliases {
		if ascii.EqualFold(name, alias.name) {
			name = alias.of
		}
	}
	if s := Lookup(name); s.Has(Driver) {
		return s
	}
	return nil
}

var driverAliases = [...]struct{ name, of string }{
	{"mariadb", "mysql"}, {"mysql2", "mysql"}, {"mssql", "sqlserver"}, {"valkey", "redis"}, {"valkeys", "rediss"},
}
