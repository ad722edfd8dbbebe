package inbox

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit/index"
	"actiongate.dev/actiongate/internal/store/archive"
)

const (
	// maxNotices is how many archived notices the navigation counts.
	maxNotices = 1000
	// countTimeout keeps an archive that hangs from holding up the pages that need it only for that count.
	countTimeout = 500 * time.Millisecond
)

// These stand for the phase of an archived request whose record can't be shown.
const (
	erasedRow     = "Erased"
	unreadableRow = "Unreadable"
)

var cursorText = regexp.MustCompile(`^(\d{1,17})\.([\w-]{1,64})$`)

// parseCursor returns nil for an empty text.
func parseCursor(text string) (_ *archive.Cursor, valid bool) {
	parts := cursorText.FindStringSubmatch(text)
	if parts == nil {
		return nil, text == ""
	}
	microseconds, err := strconv.ParseInt(parts[1], 10, 64)
	return &archive.Cursor{Time: time.UnixMicro(microseconds), Key: parts[2]}, err == nil
}

func formatCursor(c archive.Cursor) string { return fmt.Sprintf("%d.%s", c.Time.UnixMicro(), c.Key) }

// archivedRow shows only what the record itself says, and only if it is of the tenant that it was filed under.
func archivedRow(listed archive.Listed) *row {
	record, err := listed.Record()
	if record != nil && record.Tenant == listed.Tenant {
		return rowOf(record.Operation())
	}
	r := &row{
		Request: listed.Request, Key: listed.Key, Since: listed.Time, ranAt: listed.Time,
		Phase: erasedRow, Summary: "This record was erased",
	}
	r.Namespace, r.Name = listed.Tenant, listed.Request
	if record != nil || err != nil {
		r.Phase, r.Summary = unreadableRow, "This record is damaged, or needs a later version of the inbox"
	}
	return r
}

// withArchived is the pager of a list, newest first, that has the archive's answer to base besides the cluster's rows.
func withArchived(base archive.Query) pager {
	return func(r *http.Request, s *session, found listing, f filter) (listPage, error) {
		if s.scope.Archive != nil && f.page > 1 {
			return listPage{}, newProblem(http.StatusBadRequest, "This list has no page numbers",
				"It includes the archive. Open its first page, and follow Next.")
		}
		m := merger{query: base, rows: f.apply(found.rows)}
		m.query.Phase, m.query.Words, m.query.After = f.Phase, index.Words(f.Search), f.after
		err := s.readArchive(r.Context(), &found, f.Namespace, func(ctx context.Context, in archive.Tenants) error {
			m.query.Tenants = in
			return m.read(ctx, s.scope.Archive, &found)
		})
		if s.scope.Archive == nil {
			found.rows = m.rows
			return paginate(r, found, f, newestFirst), err
		}
		l := listPage{listing: found, Filter: f}
		var next *archive.Cursor
		if l.Rows, next = m.page(); next != nil {
			l.Next = linkWith(r, "after", formatCursor(*next))
		}
		if next != nil && next == m.archived.Stopped {
			l.SearchedTo = next.Time
		}
		if f.after != nil {
			l.Newest = linkWith(r, "after", "")
		} else if next == nil {
			l.First, l.Last, l.Total = 1, len(l.Rows), len(l.Rows)
		}
		return l, err
	}
}

// merger makes one page of the cluster's rows and the archive's. The cluster's were read first, and a request is
// archived before it is deleted, so one that is moving is never missed.
type merger struct {
	query    archive.Query
	rows     []*row
	archived archive.Page
	// named have exactly the name or the key that was searched for.
	named []archive.Listed
}

func (m *merger) read(ctx context.Context, store *archive.Store, found *listing) (err error) {
	m.query.Limit = rowsPerPage + 1
	if m.archived, err = store.Page(ctx, m.query); err != nil {
		return err
	}
	if len(m.query.Words) == 1 {
		anyAge := m.query
		anyAge.After = nil
		if m.named, err = store.Named(ctx, anyAge, m.query.Words[0]); err != nil {
			return err
		}
	}
	if len(m.query.Words) > 0 || m.query.Phase != "" || m.query.Notices {
		erased, err := store.HasErased(ctx, m.query.Tenants, time.Time{})
		if err != nil {
			return err
		}
		if erased {
			found.warn("Some records were erased, and can't be searched or filtered.")
		}
	}
	return m.dropRepeats(ctx, store)
}

// dropRepeats removes the requests that only repeat an archived one's result, since that one has the row.
func (m *merger) dropRepeats(ctx context.Context, store *archive.Store) error {
	mayRepeat := func(r *row) bool { return r.noOperation && r.Phase.Final() && r.Reason != v1alpha1.ReasonKeyReused }
	var names []types.NamespacedName
	for _, r := range m.rows {
		if mayRepeat(r) {
			names = append(names, r.requestName())
		}
	}
	used, err := store.Used(ctx, m.query.Tenants, names)
	archived := sets.New(used...)
	m.rows = slices.DeleteFunc(m.rows, func(r *row) bool { return mayRepeat(r) && archived.Has(r.requestName()) })
	return err
}

func (m *merger) place(r *row) archive.Cursor {
	if m.query.Basis != nil {
		return archive.Cursor{Time: r.ranAt, Key: r.Key}
	}
	return archive.Cursor{Time: r.Since, Key: r.Key}
}

// page also returns the place after which the next page begins, if there is one.
func (m *merger) page() (rows []*row, next *archive.Cursor) {
	after, next := m.query.After, m.archived.Stopped
	rows = slices.DeleteFunc(m.rows, func(r *row) bool {
		return after != nil && m.place(r).Compare(*after) <= 0 || next != nil && m.place(r).Compare(*next) > 0
	})
	// The cluster's copy of a request is the later one.
	rows = appendMissing(rows, m.archived.Rows)
	slices.SortFunc(rows, func(a, b *row) int { return m.place(a).Compare(m.place(b)) })
	if len(rows) > rowsPerPage {
		rows = rows[:rowsPerPage]
		next = new(m.place(rows[rowsPerPage-1]))
	}
	// The first page has the named ones, however old they are, and so no later page does.
	if after == nil {
		return appendMissing(rows, m.named), next
	}
	return slices.DeleteFunc(rows, func(r *row) bool {
		return slices.ContainsFunc(m.named, func(named archive.Listed) bool { return named.Key == r.Key })
	}), next
}

func appendMissing(rows []*row, archived []archive.Listed) []*row {
	for _, listed := range archived {
		if !slices.ContainsFunc(rows, func(r *row) bool { return r.Key == listed.Key }) {
			rows = append(rows, archivedRow(listed))
		}
	}
	return rows
}

// archivedNotices returns the keys of the notices since a time. With more, they may not be all.
func (s *session) archivedNotices(ctx context.Context, since time.Time) (_ sets.Set[string], more bool) {
	if s.scope.Archive == nil {
		return sets.New[string](), false
	}
	var keys []string
	tenants, err := s.tenants(ctx, "")
	if err == nil {
		ctx, cancel := context.WithTimeout(ctx, countTimeout)
		defer cancel()
		keys, err = s.scope.Archive.Keys(ctx,
			archive.Query{Tenants: tenants, Notices: true, Since: since, Limit: maxNotices})
	}
	return sets.New(keys...), err != nil || len(keys) == maxNotices
}

// archivedCounts says what ran since a time, besides the rows in found.
func (s *session) archivedCounts(
	ctx context.Context, found *listing, f filter, since time.Time,
) (counts []archive.Count, err error) {
	err = s.readArchive(ctx, found, f.Namespace, func(ctx context.Context, tenants archive.Tenants) (err error) {
		keys := make([]string, len(found.rows))
		for i, r := range found.rows {
			keys[i] = r.Key
		}
		if counts, err = s.scope.Archive.Counts(ctx, tenants, since, keys); err != nil {
			return err
		}
		erased, err := s.scope.Archive.HasErased(ctx, tenants, since)
		if erased {
			found.warn("Some records of this period were erased, and are not counted.")
		}
		return err
	})
	return counts, err
}

// addArchivedLatest is for bars that were counted from what the person may see.
func (s *session) addArchivedLatest(ctx context.Context, bars []*bar) {
	if s.scope.Archive == nil || len(bars) == 0 {
		return
	}
	var groups []archive.Group
	for _, b := range bars {
		groups = append(groups, b.Group)
	}
	ctx, cancel := context.WithTimeout(ctx, countTimeout)
	defer cancel()
	latest, _ := s.scope.Archive.Latest(ctx, groups) // A bar needs no example.
	for _, listed := range latest {
		r := archivedRow(listed)
		if i := slices.Index(groups, r.group()); i >= 0 {
			bars[i].offer(r)
		}
	}
}
