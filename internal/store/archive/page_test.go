package archive_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/audit/index"
	"actiongate.dev/actiongate/internal/store/archive"
)

var (
	everyone = archive.Tenants{""}
	noon     = time.Date(2026, 3, 4, 12, 0, 0, 0, time.UTC)
	granted  = index.Basis{Kind: index.ByGrant, Action: "refund", Name: "launch", By: "dana"}
)

// ran makes a record that of a request which a grant let run, some minutes after noon.
func ran(tenant string, minutes int, summary string) func(*audit.Record) {
	return func(record *audit.Record) {
		at := metav1.NewMicroTime(noon.Add(time.Duration(minutes) * time.Minute))
		record.Tenant, record.Origin.Action, record.Origin.CreatedAt = tenant, granted.Action, at
		record.State, record.View = v1alpha1.State{Phase: v1alpha1.PhaseConfirmed}, &v1alpha1.View{Summary: summary}
		record.Grant = &v1alpha1.SpentGrant{Name: granted.Name, By: granted.By}
		record.Attempts, record.AttemptCount = []v1alpha1.Attempt{{Number: 1, StartedAt: at}}, 1
		record.Authority = &v1alpha1.Authority{Level: v1alpha1.LevelNotify}
		record.Revisions = []v1alpha1.Revision{{Number: 1, Approval: "review-of-" + record.Request}}
	}
}

func (r *rig) page(q archive.Query) archive.Page {
	r.t.Helper()
	page, err := r.Page(r.ctx, q)
	r.Expect(err).NotTo(HaveOccurred())
	return page
}

func namesOf(rows []archive.Listed) (names []string) {
	for _, row := range rows {
		names = append(names, row.Request)
	}
	return names
}

func TestPagesHaveEachRequestOfTheirTenantsOnce(t *testing.T) {
	r := newRig(t)
	var records []*audit.Record
	for i := range 30 {
		// Six share each moment.
		records = append(records, r.record(fmt.Sprint("r-", i), ran(fmt.Sprint("t", i%3), i/6, "Refund")))
	}
	failed := r.edited(records[0], func(record *audit.Record) { record.Phase = v1alpha1.PhaseFailed })
	r.add(append(records, failed)...)

	for want, tenants := range map[int]archive.Tenants{30: everyone, 20: {"t0", "t2", "gone"}, 10: {"t1"}, 0: nil} {
		for _, q := range []archive.Query{{}, {Notices: true}, {Words: []string{"refund"}}} {
			q.Tenants, q.Limit = tenants, 4
			var all []archive.Listed
			for rows := r.page(q).Rows; len(rows) > 0; rows = r.page(q).Rows {
				all, q.After = append(all, rows...), &rows[len(rows)-1].Cursor
			}
			r.Expect(all).To(HaveLen(want))
			r.Expect(slices.Compact(slices.Sorted(slices.Values(namesOf(all))))).To(HaveLen(want))
			newestFirst := func(a, b archive.Listed) int { return a.Compare(b.Cursor) }
			r.Expect(slices.IsSortedFunc(all, newestFirst)).To(BeTrue())
		}
	}
	r.Expect(r.page(archive.Query{Tenants: everyone, Phase: v1alpha1.PhaseFailed, Limit: 9}).Rows).
		To(ConsistOf(HaveField("Digest", failed.Digest)))
	r.Expect(r.Keys(r.ctx, archive.Query{Tenants: archive.Tenants{"t1"}, Since: noon.Add(4 * time.Minute), Limit: 9})).
		To(ConsistOf(records[25].Key, records[28].Key))
	r.Expect(r.RequestOf(r.ctx, "t1", "review-of-r-1")).To(Equal("r-1"))
	r.Expect(r.RequestOf(r.ctx, "t0", "review-of-r-1")).To(BeEmpty())
	asked := []types.NamespacedName{{Namespace: "t0", Name: "r-0"}, {Namespace: "t1", Name: "r-1"}, named("r-2")}
	r.Expect(r.Used(r.ctx, archive.Tenants{"t0", tenant}, asked)).To(Equal(asked[:1]))
}

func TestASearchIsOnlyText(t *testing.T) {
	r := newRig(t)
	r.add(r.record("odd", ran(tenant, 0, "It's 100% ÉTÉ a_b c\\d \x00")),
		r.record("plain", ran(tenant, 1, "aXb 1000")))
	for search, want := range map[string][]string{
		"it's": {"odd"}, "100%": {"odd"}, "a_b": {"odd"}, `c\d`: {"odd"}, "été": {"odd"}, "\x00": {"odd"},
		"100": {"plain", "odd"}, "100 axb": {"plain"}, "') OR true --": nil, "$1": nil,
	} {
		page := r.page(archive.Query{Tenants: everyone, Words: index.Words(search), Limit: 9})
		r.Expect(namesOf(page.Rows)).To(Equal(want), "%q", search)
		r.Expect(page.Stopped).To(BeNil())
	}
}

func TestASearchSaysWhereItStopped(t *testing.T) {
	r := newRig(t)
	old := r.record("old", ran(tenant, 0, "Needle"))
	r.add(old)
	r.sql(`INSERT INTO actiongate_requests (key, position, tenant, request, phase, notice, created_at, words)
		SELECT n, 0, $1, 'hay', 'DENIED', false, now(), 'hay' FROM generate_series(1, $2) AS n`,
		tenant, archive.SearchDepth)
	for _, tenants := range []archive.Tenants{everyone, {tenant, "other"}} {
		q := archive.Query{Tenants: tenants, Words: []string{"needle"}, Limit: 9}
		page := r.page(q)
		r.Expect(page.Rows).To(BeEmpty())
		r.Expect(page.Stopped).NotTo(BeNil())
		q.After = page.Stopped
		r.Expect(r.page(q)).To(And(HaveField("Rows", HaveLen(1)), HaveField("Stopped", BeNil())))
		r.Expect(r.Named(r.ctx, q, "old")).To(HaveLen(1))
		r.Expect(r.Named(r.ctx, q, old.Key)).To(HaveLen(1))
	}
	r.Expect(r.Named(r.ctx, archive.Query{Tenants: archive.Tenants{"other"}, Limit: 9}, "old")).To(BeEmpty())
	r.Expect(r.Named(r.ctx, archive.Query{Limit: 9}, "old")).To(BeEmpty())
}

func TestCountsFollowChangesAndErasures(t *testing.T) {
	r := newRig(t)
	var records []*audit.Record
	for _, minutes := range []int{10, 30, 59, 60, 200} {
		records = append(records, r.record(fmt.Sprint("at-", minutes), ran(tenant, minutes, "Private words")))
	}
	r.add(append(records, r.record("theirs", ran("other", 90, "Refund")))...)
	own, group, since := archive.Tenants{tenant}, archive.Group{Tenant: tenant, Basis: granted}, noon.Add(time.Hour/2)
	counts := func(want int, except ...string) {
		t.Helper()
		r.Expect(r.Counts(r.ctx, own, since, except)).To(ConsistOf(archive.Count{Group: group, Requests: want}))
	}
	counts(4)
	counts(2, records[0].Key, records[1].Key, records[4].Key, "only-in-the-cluster")
	r.Expect(r.Counts(r.ctx, everyone, since, nil)).To(HaveLen(2))
	r.Expect(r.Counts(r.ctx, nil, since, nil)).To(BeEmpty())
	r.Expect(r.Latest(r.ctx, []archive.Group{group})).To(ConsistOf(HaveField("Request", "at-200")))
	r.Expect(namesOf(r.page(archive.Query{Tenants: own, Basis: &granted, Since: since, Limit: 9}).Rows)).
		To(Equal([]string{"at-200", "at-60", "at-59", "at-30"}))

	r.add(r.edited(records[3], func(record *audit.Record) { record.Phase = v1alpha1.PhaseFailed }))
	counts(3)

	r.Expect(r.HasErased(r.ctx, own, time.Time{})).To(BeFalse())
	r.sql(`UPDATE actiongate_log SET content = NULL WHERE tenant = $1`, tenant)
	r.Expect(r.Counts(r.ctx, own, since, nil)).To(BeEmpty())
	r.Expect(r.HasErased(r.ctx, own, since)).To(BeTrue())
	r.Expect(r.HasErased(r.ctx, own, noon.Add(24*time.Hour))).To(BeFalse())
	r.Expect(r.HasErased(r.ctx, archive.Tenants{"other"}, time.Time{})).To(BeFalse())
	r.Expect(r.page(archive.Query{Tenants: own, Limit: 9}).Rows).
		To(And(HaveLen(5), HaveEach(HaveField("Content", BeNil()))))
	var left string
	r.Expect(r.admin.QueryRow(r.ctx, `SELECT concat((SELECT json_agg(r) FROM actiongate_requests r WHERE tenant = $1),
		(SELECT json_agg(h) FROM actiongate_hours h WHERE tenant = $1))`, tenant).Scan(&left)).To(Succeed())
	r.Expect(left).To(And(ContainSubstring("at-200"), Not(MatchRegexp("(?i)private|dana|refund|launch"))))
}
