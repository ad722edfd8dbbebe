package archive

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"k8s.io/apimachinery/pkg/types"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit/index"
)

// SearchDepth is how many requests one search reads. No index can find a part of a word.
const SearchDepth = 10_000

// Tenants are those that a query may see. An empty name stands for all, and an empty list for none.
type Tenants []string

// Cursor is a request's place in a list. The latest time is first, and then the greatest key.
type Cursor struct {
	Time time.Time
	Key  string
}

// Compare is negative if c comes first.
func (c Cursor) Compare(other Cursor) int {
	if order := other.Time.Compare(c.Time); order != 0 {
		return order
	}
	return strings.Compare(other.Key, c.Key)
}

// Query selects requests. They are ordered by when they were made or, with a Basis, first sent.
type Query struct {
	Tenants Tenants
	Phase   v1alpha1.Phase
	// Notices keeps those that ran at level Notify.
	Notices bool
	Basis   *index.Basis
	Since   time.Time
	// Words come from index.Words.
	Words []string
	// After is the last place of the page before.
	After *Cursor
	Limit int
}

// Listed is a request with its latest entry.
type Listed struct {
	Cursor
	Tenant, Request string
	Phase           v1alpha1.Phase
	Entry
}

// Page is the answer to a Query.
type Page struct {
	Rows []Listed
	// Stopped is the last place that a search read, if it reached neither the limit nor the end.
	Stopped *Cursor
}

// statement collects the arguments of some SQL, so that no value is ever part of its text.
type statement struct{ arguments []any }

func (s *statement) bind(value any) string {
	s.arguments = append(s.arguments, value)
	return fmt.Sprint("$", len(s.arguments))
}

func (s *statement) within(tenants Tenants) string {
	if slices.Contains(tenants, "") {
		return "true"
	}
	return "tenant = ANY(" + s.bind([]string(tenants)) + ")"
}

// collect runs a query of the inbox's. Each has an index for its order, and the settings keep the planner to that.
func collect[T any](ctx context.Context, s *Store, sql string, st statement, scan pgx.RowToFunc[T]) ([]T, error) {
	options := pgx.TxOptions{BeginQuery: `BEGIN READ ONLY; SET LOCAL enable_sort = off; SET LOCAL jit = off;
		SET LOCAL plan_cache_mode = force_custom_plan; SET LOCAL statement_timeout = '10s'`}
	var found []T
	err := pgx.BeginTxFunc(ctx, s.pool, options, func(tx pgx.Tx) error {
		rows, err := tx.Query(ctx, sql, st.arguments...)
		if err == nil {
			found, err = pgx.CollectRows(rows, scan)
		}
		return err
	})
	return found, err
}

// conditions are the query's, but for its tenants and words. order is the column that it is ordered by.
func (q Query) conditions(st *statement) (where, order string) {
	terms, order := []string{"true"}, "created_at"
	if q.Basis != nil {
		terms, order = append(terms, "basis = "+st.bind(basisText(*q.Basis))), "ran_at"
	}
	if q.Phase != "" {
		terms = append(terms, "phase = "+st.bind(string(q.Phase)))
	}
	if q.Notices {
		terms = append(terms, "notice")
	}
	if !q.Since.IsZero() {
		terms = append(terms, order+" >= "+st.bind(q.Since))
	}
	if q.After != nil {
		terms = append(terms, fmt.Sprintf("(%s, key) < (%s, %s)", order, st.bind(q.After.Time), st.bind(q.After.Key)))
	}
	return strings.Join(terms, " AND "), order
}

// newest selects the query's first rows, with whether each has its words. Every tenant has an index scan of its own,
// and PostgreSQL merges those as it goes.
func (q Query) newest(st *statement, limit int) string {
	where, order := q.conditions(st)
	matches := "true"
	for _, word := range q.Words {
		matches += " AND coalesce(strpos(words, " + st.bind(word) + "), 0) > 0"
	}
	first := " ORDER BY at DESC, key DESC LIMIT " + st.bind(limit)
	scan := func(tenant string) string {
		return "(SELECT " + order + " AS at, key, tenant, request, phase, position, " + matches + " AS matches " +
			"FROM actiongate_requests WHERE " + where + tenant + first + ")"
	}
	if slices.Contains(q.Tenants, "") {
		return scan("")
	}
	var scans []string
	for _, tenant := range q.Tenants {
		scans = append(scans, scan(" AND tenant = "+st.bind(tenant)))
	}
	return "(SELECT * FROM (" + strings.Join(scans, " UNION ALL ") + ") AS merged" + first + ")"
}

// withEntries adds its entry to each row of a subquery named found. The limit keeps it a lookup for each.
const withEntries = ` AS found,
	LATERAL (SELECT digest, content FROM actiongate_log WHERE position = found.position LIMIT 1) AS entry`

const listedColumns = "at, key, tenant, request, phase, position, digest, content"

func (l *Listed) fields() []any {
	return []any{&l.Time, &l.Key, &l.Tenant, &l.Request, &l.Phase, &l.Position, &l.Digest, &l.Content}
}

func scanListed(row pgx.CollectableRow) (l Listed, err error) {
	err = row.Scan(l.fields()...)
	return l, err
}

// Page returns the first requests that match. It reads no more than SearchDepth, whatever the archive's size.
func (s *Store) Page(ctx context.Context, q Query) (page Page, err error) {
	if len(q.Tenants) == 0 {
		return page, nil
	}
	depth := q.Limit
	if len(q.Words) > 0 {
		depth = SearchDepth
	}
	type scanned struct {
		Listed
		matches, deepest bool
	}
	var st statement
	sql := `SELECT ` + listedColumns + `, matches, deepest FROM (
			SELECT * FROM (
				SELECT *, row_number() OVER (ORDER BY at DESC, key DESC ROWS UNBOUNDED PRECEDING)
					= ` + st.bind(depth) + ` AS deepest
				FROM ` + q.newest(&st, depth) + ` AS newest
			) AS numbered WHERE matches OR deepest ORDER BY at DESC, key DESC LIMIT ` + st.bind(q.Limit) + `
		)` + withEntries + ` ORDER BY at DESC, key DESC`
	rows, err := collect(ctx, s, sql, st, func(row pgx.CollectableRow) (r scanned, err error) {
		err = row.Scan(append(r.fields(), &r.matches, &r.deepest)...)
		return r, err
	})
	for _, r := range rows {
		if r.matches {
			page.Rows = append(page.Rows, r.Listed)
		}
		if r.deepest && len(page.Rows) < q.Limit {
			page.Stopped = &r.Cursor
		}
	}
	return page, err
}

// Keys returns the keys of the first requests of a query that has no words.
func (s *Store) Keys(ctx context.Context, q Query) ([]string, error) {
	if len(q.Tenants) == 0 {
		return nil, nil
	}
	var st statement
	sql := "SELECT key FROM " + q.newest(&st, q.Limit) + " AS newest"
	return collect(ctx, s, sql, st, pgx.RowTo[string])
}

// Named returns, in no order, the query's requests of any age that have exactly this name or operation key.
func (s *Store) Named(ctx context.Context, q Query, name string) ([]Listed, error) {
	var st statement
	where, order := q.conditions(&st)
	sql := `SELECT ` + listedColumns + ` FROM (
			SELECT *, ` + order + ` AS at FROM (
				SELECT * FROM actiongate_requests WHERE request = ` + st.bind(name) + ` OR key = ` + st.bind(name) + `
				OFFSET 0
			) AS named WHERE ` + where + ` AND ` + st.within(q.Tenants) + ` LIMIT ` + st.bind(q.Limit) + `
		)` + withEntries
	return collect(ctx, s, sql, st, scanListed)
}

// RequestOf names the request that had an Approval. It is empty if the archive has none.
func (s *Store) RequestOf(ctx context.Context, tenant, approval string) (string, error) {
	names, err := collect(ctx, s, `SELECT request FROM (
			SELECT tenant, request FROM actiongate_requests WHERE approvals @> $2 OFFSET 0
		) AS reviewed WHERE tenant = $1`, statement{[]any{tenant, []string{approval}}}, pgx.RowTo[string])
	if len(names) == 0 {
		return "", err
	}
	return names[0], err
}

// Used returns those of the names that an archived request of the tenants has used.
func (s *Store) Used(ctx context.Context, in Tenants, names []types.NamespacedName) ([]types.NamespacedName, error) {
	if len(names) == 0 {
		return nil, nil
	}
	var tenants, requests []string
	for _, name := range names {
		tenants, requests = append(tenants, name.Namespace), append(requests, name.Name)
	}
	st := statement{[]any{tenants, requests}}
	sql := `SELECT tenant, request FROM unnest($1::text[], $2::text[]) AS asked (tenant, request), LATERAL (
			SELECT FROM actiongate_log WHERE tenant = asked.tenant AND request = asked.request AND owns_name LIMIT 1
		) AS owner WHERE ` + st.within(in)
	return collect(ctx, s, sql, st, pgx.RowToStructByPos[types.NamespacedName])
}

// HasErased reports whether any record of the tenants was erased or, given a time, any that ran since then.
func (s *Store) HasErased(ctx context.Context, tenants Tenants, ranSince time.Time) (bool, error) {
	var st statement
	sql := "SELECT true FROM actiongate_requests WHERE words IS NULL AND " + st.within(tenants)
	if !ranSince.IsZero() {
		sql += " AND ran_at >= " + st.bind(ranSince)
	}
	found, err := collect(ctx, s, sql+" ORDER BY tenant, ran_at LIMIT 1", st, pgx.RowTo[bool])
	return len(found) > 0, err
}
