package postgres

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5/pgtype"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
)

// forUpdate is a query that also locks its row. The line break ends a comment.
func forUpdate(query string) string { return "SELECT * FROM (" + query + "\n) AS target FOR UPDATE" }

// checkTargets reads each target again. A read-only transaction can't lock them, and its one snapshot does as well.
func (t *transaction) checkTargets(ctx context.Context, targets []effect.Target, lock bool) error {
	for _, target := range targets {
		query, doing := *target.Query.SQL, "reading"
		if lock {
			query.SQL, doing = forUpdate(query.SQL), "locking"
		}
		reply, err := t.readRow(ctx, query)
		switch {
		case err != nil:
			return fmt.Errorf("%s %s %.253s: %w", doing, target.Kind, target.Name, err)
		case !effect.RowUnchanged(target, reply):
			// This is no refusal: the next attempt's evaluation says what changed, and ends the request.
			return fmt.Errorf("%s %.253s changed after the last check", target.Kind, target.Name)
		}
	}
	if !lock || len(targets) == 0 {
		return nil
	}
	return t.requireLocks(ctx)
}

// unlockedTables finds the tables that the transaction has read without FOR UPDATE. That clause passes silently over
// a WITH query, a subquery in an expression and a function, whose tables then get only an AccessShareLock.
// Objects below 16384 are the server's own.
const unlockedTables = `SELECT c.relname FROM pg_catalog.pg_locks l JOIN pg_catalog.pg_class c ON c.oid = l.relation
	WHERE l.pid = pg_catalog.pg_backend_pid() AND l.mode = 'AccessShareLock' AND c.relkind IN ('r', 'f', 'm')
	AND c.oid >= 16384 AND c.relnamespace::regnamespace::text <> 'actiongate' ORDER BY 1 LIMIT 1`

func (t *transaction) requireLocks(ctx context.Context) error {
	rows, err := t.own(ctx, unlockedTables)
	if err == nil && len(rows) > 0 {
		return refuse("a target's query reads the table %s where FOR UPDATE locks nothing, such as in WITH, "+
			"a subquery or a function; join that table, or read it as a fact", bytes.Join(rows[0], nil))
	}
	return err
}

// vetTarget finds what is wrong with a target before a person is asked about it. It must come before any other read.
func (t *transaction) vetTarget(ctx context.Context, query effect.Query) error {
	if query.WillBeLocked {
		if err := t.checkLockable(ctx, *query.SQL); err != nil {
			return err
		}
	}
	if query.OfTarget {
		return t.checkName(ctx, query)
	}
	return nil
}

// checkLockable only plans the locking read, which even a read-only transaction may. That locks no row.
func (t *transaction) checkLockable(ctx context.Context, query v1alpha1.RenderedStatement) error {
	const notSupported, notPermitted = "0A000", "42501"
	query.SQL = "EXPLAIN (COSTS OFF) " + forUpdate(query.SQL)
	_, err := t.run(ctx, query)
	t.received = 0
	switch stateOf(err) {
	case notSupported:
		return fmt.Errorf("its row can't be locked: %w; select from tables with inner joins, "+
			"and read the rest as a fact", err)
	case notPermitted:
		return fmt.Errorf("%w; to read and lock a target, the role needs SELECT, and UPDATE on some column, "+
			"of each table in the query", err)
	}
	if err != nil {
		return err
	}
	return t.requireLocks(ctx)
}

// checkName refuses a name that the server writes otherwise, such as 017 for the integer 17. Holds, twins and
// refusals go by the name, so a second one for the same row would get round them.
func (t *transaction) checkName(ctx context.Context, query effect.Query) error {
	described, err := t.conn.Prepare(ctx, "", query.SQL.SQL, nil)
	if err != nil {
		return refusalOf(err)
	}
	values, err := effect.ParametersOf(*query.SQL)
	if err != nil || len(values) != len(described.ParamOIDs) {
		return err // The read says that the numbers differ.
	}
	number, notANumber := strconv.ParseInt(query.Name, 10, 64)
	for i, value := range values {
		if value != query.Name && (notANumber != nil || value != number) {
			continue
		}
		written, err := t.written(ctx, fmt.Sprint(value), described.ParamOIDs[i])
		if err != nil {
			return err
		}
		if written != query.Name {
			return &misfitError{refuse("the database writes that name as %.253q", written)}
		}
	}
	return nil
}

// written gives the one text that stands for a value of a type.
func (t *transaction) written(ctx context.Context, text string, oid uint32) (string, error) {
	kind, err := t.typeOf(ctx, oid)
	if err != nil || kind.oid == pgtype.TextOID || kind.isArray || kind.isJSON() {
		return text, err
	}
	result := t.conn.ExecParams(ctx, "SELECT $1", [][]byte{[]byte(text)}, []uint32{oid}, nil, nil).Read()
	if result.Err != nil || len(result.Rows) != 1 {
		return "", misfitIfAboutAValue(cmp.Or(refusalOf(result.Err), errors.New("the server gave no row")))
	}
	raw := bytes.Join(result.Rows[0], nil)
	text, isText := kind.decode(raw).(string)
	switch {
	case !isText:
		return string(raw), nil
	// These two types keep an ending that they ignore when they compare.
	case kind.oid == pgtype.BPCharOID:
		return strings.TrimRight(text, " "), nil
	case kind.oid == pgtype.NumericOID && strings.Contains(text, "."):
		return strings.TrimSuffix(strings.TrimRight(text, "0"), "."), nil
	}
	return text, nil
}
