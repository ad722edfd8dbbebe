package archive

import (
	"context"
	"encoding/json"
	"time"

	"github.com/jackc/pgx/v5"

	"actiongate.dev/actiongate/internal/audit/index"
)

// Group is the requests of one tenant that ran on one basis.
type Group struct {
	Tenant string
	Basis  index.Basis
}

// Count is the size of a Group.
type Count struct {
	Group
	Requests int
}

// Counts says what ran since a time, without the requests of some keys, which the caller has counted already.
// Whole hours come from their sums, so only the first hour's requests are read.
func (s *Store) Counts(ctx context.Context, tenants Tenants, since time.Time, except []string) ([]Count, error) {
	st := statement{[]any{since, since.Truncate(time.Hour).Add(time.Hour), except}}
	sql := `SELECT tenant, basis, sum(requests)::bigint FROM (
			SELECT tenant, basis, requests FROM actiongate_hours WHERE hour >= $2
			UNION ALL
			SELECT tenant, basis, 1 FROM actiongate_requests WHERE basis IS NOT NULL AND ran_at >= $1 AND ran_at < $2
			UNION ALL
			SELECT tenant, basis, -1 FROM unnest($3::text[]) AS excepted (key), LATERAL (
				SELECT tenant, basis, ran_at FROM actiongate_requests WHERE key = excepted.key LIMIT 1
			) AS twice WHERE basis IS NOT NULL AND ran_at >= $1
		) AS counted WHERE ` + st.within(tenants) + ` GROUP BY tenant, basis HAVING sum(requests) > 0`
	return collect(ctx, s, sql, st, func(row pgx.CollectableRow) (c Count, err error) {
		var basis []byte
		if err = row.Scan(&c.Tenant, &basis, &c.Requests); err == nil {
			err = json.Unmarshal(basis, &c.Basis)
		}
		return c, err
	})
}

// Latest returns the request of each group that ran last.
func (s *Store) Latest(ctx context.Context, groups []Group) ([]Listed, error) {
	var tenants, bases []string
	for _, group := range groups {
		tenants, bases = append(tenants, group.Tenant), append(bases, basisText(group.Basis))
	}
	return collect(ctx, s, `SELECT `+listedColumns+` FROM (
			SELECT latest.* FROM unnest($1::text[], $2::text[]) AS wanted (tenant, basis), LATERAL (
				SELECT *, ran_at AS at FROM actiongate_requests WHERE tenant = wanted.tenant AND basis = wanted.basis
				ORDER BY ran_at DESC, key DESC LIMIT 1
			) AS latest
		)`+withEntries, statement{[]any{tenants, bases}}, scanListed)
}
