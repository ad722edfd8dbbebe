// Package archive keeps audit records in PostgreSQL, as an append-only Merkle log. A Store reads it. A Log has the
// signing key too, and believes nothing in the database that a signed checkpoint doesn't prove.
package archive

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

const connectTimeout = 5 * time.Second

//go:embed migrations/*.sql
var migrations embed.FS

// Store is a pool of connections to an archive.
type Store struct{ pool *pgxpool.Pool }

// Open checks a postgres:// URL, and connects only once there is a query.
// Whatever the URL leaves out, and always the password, comes from the environment, as for psql.
func Open(ctx context.Context, address string) (*Store, error) {
	// Neither parser's error is passed on, since it could quote a password.
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "postgres" && parsed.Scheme != "postgresql" {
		return nil, errors.New("the archive's URL must look like postgres://user@host:5432/database")
	}
	if _, has := parsed.User.Password(); has || parsed.Query().Has("password") || parsed.Query().Has("sslpassword") {
		return nil, errors.New("the archive's URL has a password, which anyone who lists processes could read. " +
			"Put it in the environment variable PGPASSWORD instead")
	}
	config, err := pgxpool.ParseConfig(address)
	if err != nil {
		return nil, fmt.Errorf("the archive's URL: %w", err)
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = connectTimeout
	}
	config.MaxConns = max(config.MaxConns, 2) // A filtered export reads rows and hashes at once.
	pool, err := pgxpool.NewWithConfig(ctx, config)
	return &Store{pool}, err
}

// Close ends the connections.
func (s *Store) Close() { s.pool.Close() }

// Migrate brings the tables up to this version's. Any number of processes may call it at once.
// It needs no write where they are up to date, and refuses those of a later version.
func (s *Store) Migrate(ctx context.Context) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 300))
	if err != nil {
		return err
	}
	database := stdlib.OpenDBFromPool(s.pool)
	defer database.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, database, files,
		goose.WithTableName("actiongate_migrations"), goose.WithSessionLocker(locker))
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrating the archive: %w", err)
	}
	stored, known, err := provider.GetVersions(ctx)
	if err == nil && stored > known {
		return fmt.Errorf("the archive's tables have version %d, and this program knows only up to %d", stored, known)
	}
	return err
}

// querier is the pool or a transaction.
type querier interface {
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
}

// Checkpoint is the text of the latest checkpoint, unverified. It is empty for an empty log.
func (s *Store) Checkpoint(ctx context.Context) (string, error) { return readCheckpoint(ctx, s.pool) }

func readCheckpoint(ctx context.Context, database querier) (text string, err error) {
	err = database.QueryRow(ctx, `SELECT checkpoint FROM actiongate_head`).Scan(&text)
	return text, asDamage(err)
}
