package archive

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
	"k8s.io/apimachinery/pkg/types"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/audit/proof"
)

// ErrNothingToErase means that the archive has no record of a name, or none that still has its contents.
var ErrNothingToErase = errors.New("the archive has no record of that name with contents to erase")

// Erase removes the contents of every record of the erasure's request, and appends the erasure, which it completes.
// The name stays used.
func (l *Log) Erase(ctx context.Context, known proof.Checkpoint, erasure *audit.Erasure) (proof.Checkpoint, error) {
	name := types.NamespacedName{Namespace: erasure.Tenant, Name: erasure.Request}
	return l.write(ctx, known, func(tx pgx.Tx) ([]row, error) {
		entries, err := queryEntries(ctx, tx, `SELECT position, digest, content FROM actiongate_log
			WHERE tenant = $1 AND request = $2 AND key <> '' AND content IS NOT NULL ORDER BY position`,
			name.Namespace, name.Name)
		if err != nil {
			return nil, err
		}
		if len(entries) == 0 {
			return nil, ErrNothingToErase
		}
		erasure.Erases = nil
		for _, entry := range entries {
			// Or whoever can edit the columns could have the key sign away another request's record.
			if _, err := entry.recordOf(name); err != nil {
				return nil, err
			}
			erasure.Erases = append(erasure.Erases, entry.Digest)
		}
		if err := erasure.Finish(); err != nil {
			return nil, err
		}
		content, err := json.Marshal(erasure)
		if err != nil {
			return nil, err
		}
		_, err = tx.Exec(ctx, `UPDATE actiongate_log
			SET content = NULL, action = '', requester = '', phase = '', ended_at = $2 WHERE digest = ANY($1)`,
			erasure.Erases, erasure.Time.Time)
		return []row{{
			digest: erasure.Digest, content: content, tenant: name.Namespace, request: name.Name,
			endedAt: erasure.Time.Time,
		}}, err
	})
}

// findErasure finds the erasure that accounts for an entry with no contents, and its position. It is unproved.
func findErasure(
	ctx context.Context, database querier, name types.NamespacedName, position int64, digest v1alpha1.Hash,
) (*audit.Erasure, int64, error) {
	entries, err := queryEntries(ctx, database, `SELECT position, digest, content FROM actiongate_log
		WHERE tenant = $1 AND request = $2 AND NOT owns_name AND key = ''`, name.Namespace, name.Name)
	if err != nil {
		return nil, 0, err
	}
	for _, entry := range entries {
		if erasure, err := audit.OpenErasure(entry.Content); err == nil && slices.Contains(erasure.Erases, digest) {
			return erasure, entry.Position, nil
		}
	}
	return nil, 0, fmt.Errorf("%w: the contents of entry %d are gone, and no erasure accounts for that",
		ErrDamaged, position)
}
