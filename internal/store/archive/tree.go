package archive

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
	"golang.org/x/mod/sumdb/tlog"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit/proof"
)

// tree is a tlog.HashReader over the log's rows. It reads each row once, so a hash that was checked against a
// checkpoint is the same one that a later hash is built on, whatever the database answers.
type tree struct {
	ctx      context.Context
	database querier
	// rows has the hashes of each leaf that has been read or added.
	rows map[int64][]byte
}

func newTree(ctx context.Context, database querier) *tree {
	return &tree{ctx, database, map[int64][]byte{}}
}

// placeOf says which leaf completed the subtree of a stored hash, and at which level that is.
func placeOf(index int64) (position int64, level int) {
	level, number := tlog.SplitStoredHashIndex(index)
	return (number+1)<<level - 1, level
}

func (t *tree) ReadHashes(indexes []int64) ([]tlog.Hash, error) {
	if err := t.load(indexes); err != nil {
		return nil, err
	}
	hashes := make([]tlog.Hash, len(indexes))
	for i, index := range indexes {
		position, level := placeOf(index)
		stored := t.rows[position]
		if len(stored) < (level+1)*tlog.HashSize {
			return nil, fmt.Errorf("%w: entry %d is missing, or lacks a hash", ErrDamaged, position)
		}
		hashes[i] = tlog.Hash(stored[level*tlog.HashSize:])
	}
	return hashes, nil
}

func (t *tree) load(indexes []int64) error {
	var unread []int64
	for _, index := range indexes {
		if position, _ := placeOf(index); t.rows[position] == nil {
			unread = append(unread, position)
		}
	}
	if len(unread) == 0 {
		return nil
	}
	slices.Sort(unread)
	unread = slices.Compact(unread)
	rows, err := t.database.Query(t.ctx, `SELECT position, hashes FROM actiongate_log WHERE position = ANY($1)`, unread)
	if err != nil {
		return err
	}
	var position int64
	var hashes []byte
	_, err = pgx.ForEachRow(rows, []any{&position, &hashes}, func() error {
		if t.rows[position] == nil {
			t.rows[position] = hashes
		}
		return nil
	})
	return err
}

// add appends a leaf, and returns the hashes to store with it.
func (t *tree) add(position int64, digest v1alpha1.Hash) (stored []byte, err error) {
	hashes, err := tlog.StoredHashesForRecordHash(position, proof.Leaf(digest), t)
	for _, hash := range hashes {
		stored = append(stored, hash[:]...)
	}
	t.rows[position] = stored
	return stored, err
}

// checkRoot verifies the hashes on the tree's right edge, which are all that appending builds on.
func (t *tree) checkRoot(head proof.Checkpoint) error {
	root, err := tlog.TreeHash(head.N, t)
	if err == nil && head.N > 0 && root != head.Hash {
		return fmt.Errorf("%w: its hashes don't match its checkpoint", ErrDamaged)
	}
	return err
}

// checkExtends verifies that the log at head still begins with all that it had at an earlier checkpoint.
func (t *tree) checkExtends(head, earlier proof.Checkpoint) error {
	switch {
	case earlier.N == 0 || head.Tree == earlier.Tree:
		return nil
	case head.N < earlier.N:
		return fmt.Errorf("%w: it has %d entries, and had %d", ErrRolledBack, head.N, earlier.N)
	}
	path, err := tlog.ProveTree(head.N, earlier.N, t)
	if err == nil && tlog.CheckTree(path, head.N, head.Hash, earlier.N, earlier.Hash) != nil {
		return fmt.Errorf("%w: its first %d entries are not those that it had", ErrRolledBack, earlier.N)
	}
	return err
}

// checkIncludes verifies that the log at head has a digest at a position.
func (t *tree) checkIncludes(head proof.Checkpoint, position int64, digest v1alpha1.Hash) error {
	unproved := fmt.Errorf("%w: entry %d is not one that the gate signed", ErrDamaged, position)
	if position < 0 || position >= head.N {
		return unproved
	}
	path, err := tlog.ProveRecord(head.N, position, t)
	if err == nil && tlog.CheckRecord(path, head.N, head.Hash, position, proof.Leaf(digest)) != nil {
		return unproved
	}
	return err
}
