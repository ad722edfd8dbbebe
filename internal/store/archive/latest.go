package archive

import (
	"context"
	"time"

	"k8s.io/utils/ptr"
)

// LastEnded is about when the latest archived request ended, or zero. It reads only the newest entries, unproved.
func (s *Store) LastEnded(ctx context.Context) (time.Time, error) {
	var ended *time.Time
	err := s.pool.QueryRow(ctx, `
		SELECT max(ended_at) FROM (
			SELECT ended_at FROM actiongate_log WHERE owns_name ORDER BY position DESC LIMIT 1000
		) AS newest`).Scan(&ended)
	return ptr.Deref(ended, time.Time{}), err
}
