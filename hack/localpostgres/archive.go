package localpostgres

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"actiongate.dev/actiongate/hack/localcluster"
)

// Archive is an empty database with the two roles of docs/archive.md. The operator makes its tables.
type Archive struct {
	Server *Server
	// Name is that of the database and of its owner.
	Name string
	// URL and Password are the owner's. ReaderURL and ReaderPassword are those of a role that can only read.
	URL, Password             string
	ReaderURL, ReaderPassword string
}

// NewArchive makes one more database.
func (s *Server) NewArchive(ctx context.Context) (*Archive, error) {
	name := uniqueName("archive")
	reader := name + "_reader"
	address := func(role string) string {
		return "postgres://" + role + "@" + s.Address + "/" + name + "?sslmode=disable"
	}
	a := &Archive{
		Server: s, Name: name,
		URL: address(name), Password: rand.Text(), ReaderURL: address(reader), ReaderPassword: rand.Text(),
	}
	err := s.Exec(ctx, "postgres",
		fmt.Sprintf("CREATE ROLE %s LOGIN PASSWORD '%s'", name, a.Password),
		fmt.Sprintf("CREATE ROLE %s LOGIN PASSWORD '%s'", reader, a.ReaderPassword),
		fmt.Sprintf("CREATE DATABASE %s OWNER %[1]s", name))
	if err != nil {
		return nil, err
	}
	return a, a.Exec(ctx,
		fmt.Sprintf("ALTER DEFAULT PRIVILEGES FOR ROLE %s GRANT SELECT ON TABLES TO %s", name, reader))
}

// StartFor runs a server with an empty archive, and makes a cluster refuse deletions that its operator can't check, as
// the chart does. The caller must stop the archive's Server.
func StartFor(ctx context.Context, cluster *localcluster.Access) (*Archive, error) {
	server, err := Start(ctx)
	if err != nil {
		return nil, err
	}
	archive, err := server.NewArchive(ctx)
	if err == nil {
		_, err = cluster.Kubectl(ctx, "patch", "validatingwebhookconfiguration", "actiongate", "-p",
			`{"webhooks": [{"name": "validate-actionrequest-deletion.actiongate.dev", "failurePolicy": "Fail"}]}`)
	}
	if err != nil {
		return nil, errors.Join(err, server.Stop())
	}
	return archive, nil
}

func uniqueName(prefix string) string { return prefix + "_" + strings.ToLower(rand.Text()[:8]) }

// GiveTo makes an operator use the archive from its next Start, and returns the operator.
func (a *Archive) GiveTo(operator *localcluster.Operator) *localcluster.Operator {
	operator.Flags = append(operator.Flags, "--archive-url="+a.URL)
	operator.Env = append(operator.Env, "PGPASSWORD="+a.Password)
	return operator
}

// Exec runs statements in the archive as the superuser.
func (a *Archive) Exec(ctx context.Context, statements ...string) error {
	return a.Server.Exec(ctx, a.Name, statements...)
}

// Exec runs statements in a database as the superuser, each in a transaction of its own.
func (s *Server) Exec(ctx context.Context, database string, statements ...string) error {
	conn, err := pgx.Connect(ctx, s.AdminURL(database))
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	for _, statement := range statements {
		if _, err := conn.Exec(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}

// Copy backs the database up, and returns the name of the copy. It ends the connections that are open.
func (a *Archive) Copy(ctx context.Context) (backup string, err error) {
	backup = uniqueName("backup")
	return backup, a.Server.Exec(ctx, "postgres",
		"ALTER DATABASE "+a.Name+" ALLOW_CONNECTIONS false", a.disconnect(),
		"CREATE DATABASE "+backup+" TEMPLATE "+a.Name,
		"ALTER DATABASE "+a.Name+" ALLOW_CONNECTIONS true")
}

// Restore replaces the database with a Copy, which can be used again.
func (a *Archive) Restore(ctx context.Context, backup string) error {
	return a.Server.Exec(ctx, "postgres", "DROP DATABASE "+a.Name+" WITH (FORCE)",
		"CREATE DATABASE "+a.Name+" OWNER "+a.Name+" TEMPLATE "+backup)
}

// Swap puts a Copy in the database's place. It keeps the database as a Copy, with all that was ever committed to it.
func (a *Archive) Swap(ctx context.Context, backup string) (former string, err error) {
	former = uniqueName("backup")
	return former, a.Server.Exec(ctx, "postgres",
		"ALTER DATABASE "+a.Name+" ALLOW_CONNECTIONS false", a.disconnect(),
		"ALTER DATABASE "+a.Name+" RENAME TO "+former,
		"ALTER DATABASE "+backup+" OWNER TO "+a.Name, "ALTER DATABASE "+backup+" RENAME TO "+a.Name,
		"ALTER DATABASE "+a.Name+" ALLOW_CONNECTIONS true")
}

// SetReadOnly makes the database refuse writes as a standby does, or take them again.
func (a *Archive) SetReadOnly(ctx context.Context, readOnly bool) error {
	return a.Server.Exec(ctx, "postgres",
		fmt.Sprintf("ALTER DATABASE %s SET default_transaction_read_only = %t", a.Name, readOnly), a.disconnect())
}

func (a *Archive) disconnect() string {
	return "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '" + a.Name + "'"
}
