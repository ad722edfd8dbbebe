package postgres

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"actiongate.dev/actiongate/api/v1alpha1"
)

const (
	// beginWrite keeps the database's own isolation level, which its invariants may rely on.
	beginWrite = "BEGIN"
	beginKey   = "BEGIN ISOLATION LEVEL READ COMMITTED"
	beginRead  = "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY"
)

// settings last for one transaction. The timeouts have the server end one whose sender is gone, which a lookup waits
// for. The styles make values read the same whatever the server's defaults. A setting that it lacks is skipped.
const settings = `SELECT pg_catalog.set_config(name, value, true) FROM (VALUES
	('application_name', $1), ('statement_timeout', $2), ('lock_timeout', $3),
	('idle_in_transaction_session_timeout', '3s'), ('tcp_user_timeout', '10s'), ('tcp_keepalives_idle', '5s'),
	('tcp_keepalives_interval', '2s'), ('tcp_keepalives_count', '3'),
	('synchronous_commit', pg_catalog.replace(pg_catalog.current_setting('synchronous_commit'), 'off', 'on')),
	('standard_conforming_strings', 'on'), ('DateStyle', 'ISO'), ('IntervalStyle', 'iso_8601'),
	('extra_float_digits', '3'), ('bytea_output', 'hex')
) AS wanted (name, value) WHERE pg_catalog.current_setting(name, true) IS NOT NULL`

// transaction is one that is open.
type transaction struct {
	conn *pgconn.PgConn
	// types are those that have been looked up in the catalog.
	types map[uint32]sqlType
	// received counts the bytes of rows.
	received int
}

func (t *transaction) begin(ctx context.Context, begin, application string) error {
	if _, err := t.own(ctx, begin); err != nil {
		return err
	}
	left := v1alpha1.DefaultTimeout
	if deadline, limited := ctx.Deadline(); limited {
		left = time.Until(deadline)
	}
	// Zero would turn a timeout off.
	milliseconds := func(d time.Duration) string { return strconv.FormatInt(max(1, d.Milliseconds()), 10) }
	_, err := t.own(ctx, settings, application, milliseconds(left), milliseconds(left/2))
	return err
}

// own runs one of the gate's own statements, and returns its rows as text.
func (t *transaction) own(ctx context.Context, sql string, parameters ...string) ([][][]byte, error) {
	values := make([][]byte, len(parameters))
	for i, parameter := range parameters {
		values[i] = []byte(parameter)
	}
	result := t.conn.ExecParams(ctx, sql, values, nil, nil, nil).Read()
	return result.Rows, result.Err
}

// ownRow is own for a statement that gives one row, of so many columns.
func (t *transaction) ownRow(ctx context.Context, columns int, sql string, parameters ...string) ([][]byte, error) {
	rows, err := t.own(ctx, sql, parameters...)
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, errors.New("its row is gone")
	}
	if len(rows) != 1 || len(rows[0]) != columns {
		return nil, errors.New("the server's answer to a query of the gate's own is not the one row expected")
	}
	return rows[0], nil
}

// errInDoubt marks the failure of a COMMIT that may have been applied all the same.
var errInDoubt = errors.New("its outcome was lost")

// doubtfulStates begin the SQLSTATEs that a pooler or a failing server may give for a COMMIT that went through.
var doubtfulStates = []string{"08", "40003", "53", "57", "58", "XX"}

func (t *transaction) commit(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	tag, err := t.conn.ExecParams(ctx, "COMMIT", nil, nil, nil, nil).Close()
	if refusal, refused := errors.AsType[*pgconn.PgError](err); refused && !isFatal(refusal) {
		begins := func(state string) bool { return strings.HasPrefix(refusal.Code, state) }
		if !slices.ContainsFunc(doubtfulStates, begins) {
			return refusalOf(err)
		}
	}
	if err == nil && tag.String() != "COMMIT" {
		err = fmt.Errorf("the server answered %.64q", tag)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", errInDoubt, err)
	}
	return nil
}

func isFatal(err *pgconn.PgError) bool { return err.SeverityUnlocalized != "ERROR" }

// close rolls back, which lets a pooler keep its own connection. If that fails, the server does so by itself.
func (t *transaction) close(ctx context.Context) {
	if !t.conn.IsClosed() && !t.conn.IsBusy() && t.conn.TxStatus() != 'I' {
		_, _ = t.own(ctx, "ROLLBACK")
	}
	_ = t.conn.Close(ctx)
	// After an error pgx would keep the socket for a while, past the Provider's limit.
	_ = t.conn.Conn().Close()
}
