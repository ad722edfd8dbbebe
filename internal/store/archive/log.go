package archive

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/mod/sumdb/tlog"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/audit/proof"
)

// Log appends to an archive, and answers from it. Each method takes the latest checkpoint that the caller knew of
// before the call, from outside the database, and fails with ErrRolledBack unless the log extends that.
type Log struct {
	*Store
	Key proof.Key
}

// row is an entry that is yet to be appended.
type row struct {
	digest                   v1alpha1.Hash
	content                  []byte
	key, tenant, request     string
	ownsName                 bool
	action, requester, phase string
	endedAt                  time.Time
}

var columns = []string{
	"position", "digest", "hashes", "content", "key", "tenant", "request", "owns_name", "action", "requester", "phase",
	"ended_at",
}

// open verifies the database's checkpoint, and that it extends the known one.
func (l *Log) open(hashes *tree, text string, known proof.Checkpoint) (proof.Checkpoint, error) {
	if text == known.Note {
		return known, nil
	}
	head, err := l.Key.Open(text)
	if err != nil {
		return head, fmt.Errorf("%w: its checkpoint is not signed by this installation's key: %w", ErrDamaged, err)
	}
	return head, hashes.checkExtends(head, known)
}

// Append adds the complete records that the log lacks, and returns a checkpoint that has them all.
// With none it only checks that the log is sound and can be written.
func (l *Log) Append(ctx context.Context, known proof.Checkpoint, records ...*audit.Record) (proof.Checkpoint, error) {
	rows := make([]row, len(records))
	for i, record := range records {
		content, err := json.Marshal(record)
		if err != nil {
			return known, err
		}
		if record.Unresolved() || record.EndedAt == nil {
			return known, fmt.Errorf("the record of %s/%s is not complete", record.Tenant, record.Request)
		}
		rows[i] = row{
			digest: record.Digest, content: content, key: record.Key, tenant: record.Tenant, request: record.Request,
			ownsName: record.OwnsName(), action: record.Origin.Action, requester: record.Origin.Principal.Username,
			phase: string(record.Phase), endedAt: record.EndedAt.Time,
		}
	}
	return l.write(ctx, known, func(pgx.Tx) ([]row, error) { return rows, nil })
}

// write appends the rows that edit returns, in the same transaction as whatever else edit does.
func (l *Log) write(
	ctx context.Context, known proof.Checkpoint, edit func(pgx.Tx) ([]row, error),
) (head proof.Checkpoint, err error) {
	err = pgx.BeginTxFunc(ctx, l.pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
		// The cluster's copy is deleted on the strength of this commit. A writer that hangs must not keep the lock.
		_, err := tx.Exec(ctx, `SELECT set_config('idle_in_transaction_session_timeout', '15s', true),
			set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), true)`)
		if err != nil {
			return err
		}
		var text string
		if err := tx.QueryRow(ctx, `SELECT checkpoint FROM actiongate_head FOR UPDATE`).Scan(&text); err != nil {
			return err
		}
		hashes := newTree(ctx, tx)
		if head, err = l.open(hashes, text, known); err != nil {
			return err
		}
		if err := hashes.checkRoot(head); err != nil {
			return err
		}
		rows, err := edit(tx)
		if err != nil {
			return err
		}
		if rows, err = unlogged(ctx, tx, hashes, head, rows); err != nil || len(rows) == 0 {
			return err
		}
		head, err = l.insert(ctx, tx, hashes, head.N, rows)
		return err
	})
	if err != nil {
		return known, err
	}
	return head, nil
}

// unlogged leaves out the rows that the log provably has, and repeats among the rest.
func unlogged(ctx context.Context, tx pgx.Tx, hashes *tree, head proof.Checkpoint, rows []row) ([]row, error) {
	digests := make([]string, len(rows))
	for i := range rows {
		digests[i] = rows[i].digest
	}
	result, err := tx.Query(ctx, `SELECT position, digest FROM actiongate_log WHERE digest = ANY($1)`, digests)
	if err != nil {
		return nil, err
	}
	found, err := pgx.CollectRows(result, pgx.RowToStructByPos[struct {
		Position int64
		Digest   v1alpha1.Hash
	}])
	if err != nil {
		return nil, err
	}
	logged := map[v1alpha1.Hash]bool{}
	for _, entry := range found {
		if err := hashes.checkIncludes(head, entry.Position, entry.Digest); err != nil {
			return nil, err
		}
		logged[entry.Digest] = true
	}
	return slices.DeleteFunc(rows, func(r row) bool {
		repeat := logged[r.digest]
		logged[r.digest] = true
		return repeat
	}), nil
}

func (l *Log) insert(ctx context.Context, tx pgx.Tx, hashes *tree, size int64, rows []row) (proof.Checkpoint, error) {
	values := make([][]any, len(rows))
	for i, r := range rows {
		stored, err := hashes.add(size, r.digest)
		if err != nil {
			return proof.Checkpoint{}, err
		}
		values[i] = []any{
			size, r.digest, stored, r.content, r.key, r.tenant, r.request, r.ownsName, r.action, r.requester, r.phase,
			r.endedAt,
		}
		size++
	}
	root, err := tlog.TreeHash(size, hashes)
	if err != nil {
		return proof.Checkpoint{}, err
	}
	head, err := l.Key.Sign(tlog.Tree{N: size, Hash: root})
	if err != nil {
		return head, err
	}
	if _, err := tx.CopyFrom(ctx, pgx.Identifier{"actiongate_log"}, columns, pgx.CopyFromRows(values)); err != nil {
		return head, err
	}
	_, err = tx.Exec(ctx, `UPDATE actiongate_head SET checkpoint = $1`, head.Note)
	return head, err
}
