package archive

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/mod/sumdb/tlog"
	"k8s.io/apimachinery/pkg/types"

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
	// record is nil for an entry that is not a request's.
	record *audit.Record
}

var columns = []string{
	"position", "digest", "hashes", "content", "key", "tenant", "request", "owns_name", "action", "requester", "phase",
	"ended_at",
}

// storable replaces the one character that PostgreSQL refuses in text, so that no record can hold up the others.
func storable(text string) string { return strings.ReplaceAll(text, "\x00", "\ufffd") }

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

// CheckComplete fails for a record that Append refuses.
func CheckComplete(record *audit.Record) error {
	if record.Unresolved() || record.EndedAt == nil {
		return fmt.Errorf("the record of %s/%s is not complete", record.Tenant, record.Request)
	}
	return nil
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
		if err := CheckComplete(record); err != nil {
			return known, err
		}
		rows[i] = row{
			digest: record.Digest, content: content, key: record.Key, tenant: record.Tenant, request: record.Request,
			ownsName: record.OwnsName(), phase: string(record.Phase), endedAt: record.EndedAt.Time, record: record,
			action: storable(record.Origin.Action), requester: storable(record.Origin.Principal.Username),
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
		return known, asDamage(err)
	}
	return head, nil
}

// loggedRow is what the database has under a digest.
type loggedRow struct {
	Entry
	Key, Tenant, Request string
	OwnsName             bool
}

// check verifies that the row is in the log, is found under its name, and has its contents or a signed erasure.
// The cluster's copy is deleted on the strength of it.
func (found loggedRow) check(ctx context.Context, hashes *tree, head proof.Checkpoint, want row) error {
	if err := hashes.checkIncludes(head, found.Position, found.Digest); err != nil {
		return err
	}
	name := types.NamespacedName{Namespace: want.tenant, Name: want.request}
	switch {
	case found.Key != want.key, found.Tenant != want.tenant, found.Request != want.request,
		found.OwnsName != want.ownsName:
		return misfiled(found.Position)
	case bytes.Equal(found.Content, want.content):
		return nil
	case found.Content != nil:
		_, err := found.Record()
		return err
	}
	erasure, position, err := findErasure(ctx, hashes.database, name, found.Position, found.Digest)
	if err != nil {
		return err
	}
	return hashes.checkIncludes(head, position, erasure.Digest)
}

// unlogged leaves out the rows that the log provably has, and repeats among the rest.
func unlogged(ctx context.Context, tx pgx.Tx, hashes *tree, head proof.Checkpoint, rows []row) ([]row, error) {
	if len(rows) == 0 {
		return nil, nil
	}
	wanted := make(map[v1alpha1.Hash]row, len(rows))
	for _, r := range rows {
		wanted[r.digest] = r
	}
	result, err := tx.Query(ctx, `SELECT position, digest, content, key, tenant, request, owns_name
		FROM actiongate_log WHERE digest = ANY($1)`, slices.Collect(maps.Keys(wanted)))
	if err != nil {
		return nil, err
	}
	found, err := pgx.CollectRows(result, pgx.RowToStructByPos[loggedRow])
	if err != nil {
		return nil, err
	}
	logged := map[v1alpha1.Hash]bool{}
	for _, entry := range found {
		if err := entry.check(ctx, hashes, head, wanted[entry.Digest]); err != nil {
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
	if err := listRequests(ctx, tx, size, rows); err != nil {
		return head, err
	}
	_, err = tx.Exec(ctx, `UPDATE actiongate_head SET checkpoint = $1`, head.Note)
	return head, err
}
