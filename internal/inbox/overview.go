package inbox

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"actiongate.dev/actiongate/internal/audit/index"
	"actiongate.dev/actiongate/internal/store/archive"
)

const (
	week = 7 * recent
	// maxBars bounds each chart. What is left out is counted under it.
	maxBars = 20
)

// bar is the requests of one tenant that ran on one basis.
type bar struct {
	archive.Group
	Count int
	// Width is in percent of the longest bar.
	Width float64
	// Latest may be nil.
	Latest *row
	Link   string
}

func (b bar) key() string {
	return strings.Join([]string{b.Basis.Kind, b.Tenant, b.Basis.Action, b.Basis.Name, b.Basis.By}, "/")
}

func (b *bar) offer(latest *row) {
	if b.Latest == nil || latest.ranAt.After(b.Latest.ranAt) {
		b.Latest = latest
	}
}

func (r *row) group() archive.Group { return archive.Group{Tenant: r.Namespace, Basis: r.basis} }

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

// showOverview counts the rows that the history already holds, and the archive's others.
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
	f, since := filter{Namespace: f.Namespace, page: f.page, after: f.after}, time.Now().Add(-period)
	found.rows = slices.DeleteFunc(f.apply(found.rows), func(r *row) bool { return r.ranAt.Before(since) })
	p := overviewPage{
		Week: period == week, DayLink: overviewLink(f, "day", ""), WeekLink: overviewLink(f, "week", ""),
	}
	archived, err := s.archivedCounts(r.Context(), &found, f, since)
	if err != nil {
		return err
	}
	for _, b := range p.count(found.rows, archived) {
		b.Link = overviewLink(f, query.Get("period"), b.key())
		if b.key() == query.Get("on") {
			p.Chosen = b
		}
	}
	if p.Chosen == nil {
		p.listPage = listPage{listing: found, Filter: f}
		s.addArchivedLatest(r.Context(), slices.Concat(p.Rules.Bars, p.Grants.Bars, p.People.Bars))
	} else {
		found.rows = slices.DeleteFunc(found.rows, func(r *row) bool { return r.group() != p.Chosen.Group })
		inTenant := f
		inTenant.Namespace = p.Chosen.Tenant
		p.listPage, err = withArchived(archive.Query{Basis: &p.Chosen.Basis, Since: since})(r, s, found, inTenant)
		if err != nil {
			return err
		}
		p.Filter = f
	}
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
func (p *overviewPage) count(rows []*row, archived []archive.Count) (bars []*bar) {
	found, total := map[archive.Group]*bar{}, int64(0)
	add := func(group archive.Group, count int) *bar {
		if found[group] == nil {
			found[group] = &bar{Group: group}
			bars = append(bars, found[group])
		}
		found[group].Count += count
		total += int64(count)
		return found[group]
	}
	for _, r := range rows {
		add(r.group(), 1).offer(r)
	}
	for _, count := range archived {
		add(count.Group, count.Requests)
	}
	slices.SortFunc(bars, func(a, b *bar) int { return cmp.Or(b.Count-a.Count, strings.Compare(a.key(), b.key())) })
	p.Rules.Kind, p.Grants.Kind, p.People.Kind = index.ByRule, index.ByGrant, index.ByPeople
	for _, c := range []*chart{&p.Rules, &p.Grants, &p.People} {
		for _, b := range bars {
			if b.Basis.Kind != c.Kind {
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
		c.Start, c.Width = percent(int64(p.Ran), total), percent(int64(c.Total), total)
		p.Ran += c.Total
	}
	p.Unreviewed = p.Ran - p.People.Total
	return bars
}

// percent is at most 100.
func percent(part, whole int64) float64 { return min(100, 100*float64(part)/float64(max(whole, 1))) }
