package archive

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"k8s.io/apimachinery/pkg/types"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/audit/proof"
)

// Entry is one leaf of the log.
type Entry struct {
	Position int64
	Digest   v1alpha1.Hash
	// Content is JSON, or nil once it has been erased.
	Content []byte
}

// Record decodes an entry that is an audit record, and checks it against its digest. It is nil for an erased one.
func (e Entry) Record() (*audit.Record, error) {
	if e.Content == nil {
		return nil, nil
	}
	record, err := audit.Open(e.Content)
	if err != nil {
		return nil, fmt.Errorf("%w: entry %d: %w", ErrDamaged, e.Position, err)
	}
	if record.Digest != e.Digest {
		return nil, fmt.Errorf("%w: entry %d doesn't match its digest", ErrDamaged, e.Position)
	}
	return record, nil
}

// recordOf is Record for an entry that was found by its name, which nothing but its contents can prove.
func (e Entry) recordOf(name types.NamespacedName) (*audit.Record, error) {
	record, err := e.Record()
	if record != nil && (record.Tenant != name.Namespace || record.Request != name.Name) {
		return nil, misfiled(e.Position)
	}
	return record, err
}

func misfiled(position int64) error {
	return fmt.Errorf("%w: the columns of entry %d don't match its contents", ErrDamaged, position)
}

func queryEntries(ctx context.Context, database querier, sql string, args ...any) ([]Entry, error) {
	rows, err := database.Query(ctx, sql, args...)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, pgx.RowToStructByPos[Entry])
}

// ownerQuery finds the latest entry of the first Operation that had a name. A record can gain a late answer or a lift.
const ownerQuery = `
	WITH named AS (SELECT * FROM actiongate_log WHERE tenant = $1 AND request = $2 AND owns_name)
	SELECT position, digest, content FROM named
	WHERE key = (SELECT key FROM named ORDER BY position LIMIT 1)
	ORDER BY position DESC LIMIT 1`

// Owner is the entry that keeps a name used, unproved. It is nil if the archive has none.
func (s *Store) Owner(ctx context.Context, name types.NamespacedName) (*Entry, error) {
	entries, err := queryEntries(ctx, s.pool, ownerQuery, name.Namespace, name.Name)
	if len(entries) == 0 {
		return nil, err
	}
	return &entries[0], err
}

// Record is the latest record of the request that used a name, unproved, or nil if the archive has none.
// For an erased one the error is an audit.ErasedError.
func (s *Store) Record(ctx context.Context, name types.NamespacedName) (*audit.Record, error) {
	entry, err := s.Owner(ctx, name)
	if entry == nil {
		return nil, err
	}
	if entry.Content != nil {
		return entry.recordOf(name)
	}
	erasure, _, err := findErasure(ctx, s.pool, name, entry.Position, entry.Digest)
	if err != nil {
		return nil, err
	}
	return nil, audit.ErasedError{Erasure: erasure}
}

// ProvedOwner is Owner for the gate. It also returns the checkpoint as of which the answer holds.
func (l *Log) ProvedOwner(
	ctx context.Context, known proof.Checkpoint, name types.NamespacedName,
) (*Entry, proof.Checkpoint, error) {
	// One statement, so that the checkpoint and the absence of a row are of one moment.
	var text string
	var position *int64
	var digest *string
	var content []byte
	err := l.pool.QueryRow(ctx, `SELECT checkpoint, position, digest, content
		FROM actiongate_head LEFT JOIN (`+ownerQuery+`) AS owner ON true`, name.Namespace, name.Name).
		Scan(&text, &position, &digest, &content)
	if err != nil {
		return nil, known, asDamage(err)
	}
	hashes := newTree(ctx, l.pool)
	head, err := l.open(hashes, text, known)
	if err != nil {
		return nil, known, err
	}
	if position == nil {
		return nil, head, nil
	}
	entry := &Entry{*position, *digest, content}
	if _, err := entry.recordOf(name); err != nil {
		return nil, known, err
	}
	if err := hashes.checkIncludes(head, entry.Position, entry.Digest); err != nil {
		return nil, known, err
	}
	return entry, head, nil
}
