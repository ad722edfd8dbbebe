package inbox

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
)

const (
	week = 7 * recent
	// maxBars bounds each chart. What is left out is counted under it.
	maxBars = 20
)

// The kinds of authority that a request can run on.
const (
	byPeople = "people"
	byGrant  = "grant"
	byRule   = "rule"
)

// basis is whose authority a request ran on. The zero one is for a request that never ran.
type basis struct {
	Kind, Action string
	// Name is the grant's or the rule's, and is empty for an action's default level. By made the grant.
	Name, By string
}

// basisOf also says when the request was first sent.
func basisOf(operation *v1alpha1.Operation) (basis, time.Time) {
	spec, status := operation.Spec, operation.Status
	appliedNothing := status.Phase.Final() && status.Phase != v1alpha1.PhaseConfirmed &&
		status.Phase != v1alpha1.PhasePartial
	if len(status.Attempts) == 0 || appliedNothing {
		return basis{}, time.Time{}
	}
	found := basis{Kind: byRule, Action: spec.Origin.Action}
	switch {
	case spec.Grant != nil:
		found.Kind, found.Name, found.By = byGrant, spec.Grant.Name, spec.Grant.By
	case len(spec.Decisions) > 0:
		found.Kind = byPeople
	case spec.Authority != nil && len(spec.Authority.Rules) > 0:
		// The definition's come first, and only they can let a request run.
		found.Name = spec.Authority.Rules[0].Name
	}
	return found, status.Attempts[0].StartedAt.Time
}

// bar is the requests of one tenant that ran on one basis.
type bar struct {
	basis
	Namespace string
	Count     int
	// Width is in percent of the longest bar.
	Width  float64
	Latest *row
	Link   string
}

func (b bar) key() string {
	return strings.Join([]string{b.Kind, b.Namespace, b.Action, b.Name, b.By}, "/")
}

// chart is the bars of one kind of authority.
type chart struct {
	Kind string
	Bars []*bar
	// Total includes the requests that are Omitted for want of room.
	Total, Omitted int
	// Start and Width are its part of all requests, in percent.
	Start, Width float64
}

type overviewPage struct {
	listPage
	Week              bool
	DayLink, WeekLink string
	// Chosen is the bar whose requests are listed, in place of the charts.
	Chosen *bar

	Rules, Grants, People chart
	Ran, Unreviewed       int
	// Unseen are the namespaces whose reviews the person may list, and not what ran there.
	Unseen  []string
	Budgets budgetsPart
}

// Charts are in the order of the page.
func (p overviewPage) Charts() []chart { return []chart{p.Rules, p.Grants, p.People} }

// showOverview counts the rows that the history already holds.
func showOverview(w http.ResponseWriter, r *http.Request, s *session) error {
	f, err := readFilter(r, s)
	if err != nil {
		return err
	}
	query := r.URL.Query()
	period, known := map[string]time.Duration{"": recent, "day": recent, "week": week}[query.Get("period")]
	if !known {
		return newProblem(http.StatusBadRequest, "There is no such period", "The period must be day or week.")
	}
	found, err := s.list(r.Context(), allOperations, firstLoad)
	if err != nil {
		return err
	}
	f, since := filter{Namespace: f.Namespace, page: f.page}, time.Now().Add(-period)
	found.rows = slices.DeleteFunc(f.apply(found.rows), func(r *row) bool { return r.ranAt.Before(since) })
	p := overviewPage{
		Week: period == week, DayLink: overviewLink(f, "day", ""), WeekLink: overviewLink(f, "week", ""),
	}
	for _, b := range p.count(found.rows) {
		b.Link = overviewLink(f, query.Get("period"), b.key())
		if b.key() == query.Get("on") {
			p.Chosen = b
		}
	}
	found.rows = slices.DeleteFunc(found.rows, func(r *row) bool {
		return p.Chosen == nil || r.basis != p.Chosen.basis || r.Namespace != p.Chosen.Namespace
	})
	p.listPage = paginate(r, found, f, newestFirst)
	reviewed, err := s.namespaces(r.Context(), openApprovals.resource)
	if err != nil {
		return err
	}
	p.Unseen = uncovered(reviewed, found.Namespaces, f)
	if p.Budgets, err = loadBudgets(r.Context(), s, f, slices.Concat(reviewed, found.Namespaces)); err != nil {
		return err
	}
	render(w, r, s, page{Template: "overview", Section: "overview", Title: "Overview", Body: p})
	return nil
}

func overviewLink(f filter, period, on string) string {
	query := url.Values{}
	for name, value := range map[string]string{"namespace": f.Namespace, "period": period, "on": on} {
		if value != "" {
			query.Set(name, value)
		}
	}
	return "/overview?" + query.Encode()
}

// uncovered names those of the wanted namespaces that were not looked in. An empty name stands for all.
func uncovered(wanted, lookedIn []string, f filter) (missing []string) {
	if f.Namespace != "" {
		wanted = []string{f.Namespace}
	}
	for _, namespace := range slices.Compact(slices.Sorted(slices.Values(wanted))) {
		if !slices.Contains(lookedIn, "") && !slices.Contains(lookedIn, namespace) {
			missing = append(missing, cmp.Or(namespace, "other teams"))
		}
	}
	return missing
}

// count fills in the charts, and returns every bar. All have one scale, so that they can be compared.
func (p *overviewPage) count(rows []*row) (bars []*bar) {
	found := map[bar]*bar{}
	for _, r := range rows {
		key := bar{basis: r.basis, Namespace: r.Namespace}
		if found[key] == nil {
			found[key] = &bar{basis: r.basis, Namespace: r.Namespace, Latest: r}
			bars = append(bars, found[key])
		}
		b := found[key]
		b.Count++
		if r.ranAt.After(b.Latest.ranAt) {
			b.Latest = r
		}
	}
	slices.SortFunc(bars, func(a, b *bar) int { return cmp.Or(b.Count-a.Count, strings.Compare(a.key(), b.key())) })
	p.Rules.Kind, p.Grants.Kind, p.People.Kind = byRule, byGrant, byPeople
	for _, c := range []*chart{&p.Rules, &p.Grants, &p.People} {
		for _, b := range bars {
			if b.Kind != c.Kind {
				continue
			}
			b.Width = percent(int64(b.Count), int64(bars[0].Count))
			c.Total += b.Count
			if len(c.Bars) < maxBars {
				c.Bars = append(c.Bars, b)
			} else {
				c.Omitted += b.Count
			}
		}
		c.Start, c.Width = percent(int64(p.Ran), int64(len(rows))), percent(int64(c.Total), int64(len(rows)))
		p.Ran += c.Total
	}
	p.Unreviewed = p.Ran - p.People.Total
	return bars
}

// percent is at most 100.
func percent(part, whole int64) float64 { return min(100, 100*float64(part)/float64(max(whole, 1))) }
