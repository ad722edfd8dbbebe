package archive

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/audit/index"
)

// requestRow is a row of actiongate_requests. What is left out is NULL.
type requestRow struct {
	Key       string         `json:"key"`
	Position  int64          `json:"position"`
	Tenant    string         `json:"tenant"`
	Request   string         `json:"request"`
	Phase     v1alpha1.Phase `json:"phase"`
	Notice    bool           `json:"notice"`
	CreatedAt time.Time      `json:"created_at"`
	RanAt     time.Time      `json:"ran_at,omitzero"`
	Basis     string         `json:"basis,omitempty"`
	Approvals []string       `json:"approvals,omitempty"`
	Words     string         `json:"words"`
}

func requestRowOf(record *audit.Record, position int64) requestRow {
	operation := record.Operation()
	r := requestRow{
		Key: record.Key, Position: position, Tenant: record.Tenant, Request: record.Request, Phase: record.Phase,
		Notice: index.Notice(operation), CreatedAt: record.Origin.CreatedAt.Truncate(time.Microsecond),
		Words: index.Text(operation),
	}
	if basis, ranAt := index.BasisOf(operation); !ranAt.IsZero() {
		r.Basis, r.RanAt = basisText(basis), ranAt.Truncate(time.Microsecond)
	}
	for _, revision := range record.Revisions {
		r.Approvals = append(r.Approvals, revision.Approval)
	}
	return r
}

func basisText(basis index.Basis) string {
	text, _ := json.Marshal(basis) // It has only strings.
	return string(text)
}

// listRequests puts the records among rows, which end just before position size, in the inbox's lists.
func listRequests(ctx context.Context, tx pgx.Tx, size int64, rows []row) error {
	latest := map[string]requestRow{}
	for i, r := range rows {
		if r.record != nil {
			latest[r.record.Key] = requestRowOf(r.record, size-int64(len(rows)-i))
		}
	}
	if len(latest) == 0 {
		return nil
	}
	_, err := tx.Exec(ctx, `INSERT INTO actiongate_requests
		SELECT * FROM json_populate_recordset(NULL::actiongate_requests, $1)
		ON CONFLICT (key) DO UPDATE SET (position, phase, notice, ran_at, basis, approvals, words) = (excluded.position,
			excluded.phase, excluded.notice, excluded.ran_at, excluded.basis, excluded.approvals, excluded.words)`,
		slices.Collect(maps.Values(latest)))
	return err
}
