package inbox

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit/index"
	"actiongate.dev/actiongate/internal/client/caller"
	"actiongate.dev/actiongate/internal/store/archive"
)

const (
	// firstLoad is how long a list waits for its rows before it says that it is still reading them.
	firstLoad = 1500 * time.Millisecond
	// recent is how long a notice is counted in the navigation.
	recent = 24 * time.Hour
)

type loader func(*session, context.Context) (listing, error)

// pager cuts one page out of a listing.
type pager func(*http.Request, *session, listing, filter) (listPage, error)

// inOrder is the pager of a list of open work, which is never archived.
func inOrder(order func(a, b *row) int) pager {
	return func(r *http.Request, _ *session, found listing, f filter) (listPage, error) {
		return paginate(r, found, f, order), nil
	}
}

// showList serves one of the lists. name is both its template and its section of the navigation.
func showList(name, title string, load loader, cut pager) handler {
	return func(w http.ResponseWriter, r *http.Request, s *session) error {
		f, err := readFilter(r, s)
		if err != nil {
			return err
		}
		found, err := load(s, r.Context())
		if err != nil {
			return err
		}
		if found.Gaps, err = s.gaps(r.Context(), name); err != nil {
			return err
		}
		mine := len(found.rows)
		if f.Others && name == "waiting" {
			found.rows = found.others
		}
		list, err := cut(r, s, found, f)
		if err != nil {
			return err
		}
		list.Mine, list.Others = mine, len(found.others)
		render(w, r, s, page{Template: name, Section: name, Title: title, Body: list})
		return nil
	}
}

func soonestToExpire(a, b *row) int { return a.ExpiresAt.Compare(b.ExpiresAt) }
func oldestFirst(a, b *row) int     { return a.Since.Compare(b.Since) }
func newestFirst(a, b *row) int     { return b.Since.Compare(a.Since) }

// waiting splits the open reviews into those that this person can still approve, and the others.
func (s *session) waiting(ctx context.Context) (listing, error) {
	found, err := s.list(ctx, openApprovals, firstLoad)
	all := found.rows
	found.rows = nil
	for _, r := range all {
		allowed, err := s.may(ctx, caller.OnAction(v1alpha1.VerbApprove, r.Namespace, r.Action))
		if err != nil {
			return found, err
		}
		if allowed && r.Requester != s.user.Username && !slices.Contains(r.Deciders, s.user.Username) {
			found.rows = append(found.rows, r)
		} else {
			found.others = append(found.others, r)
		}
	}
	return found, err
}

func (s *session) unresolved(ctx context.Context) (listing, error) {
	found, err := s.list(ctx, uncertainOperations, firstLoad)
	found.rows = slices.DeleteFunc(found.rows, func(r *row) bool { return !r.Unresolved })
	return found, err
}

func (r *row) requestName() types.NamespacedName {
	return types.NamespacedName{Namespace: r.Namespace, Name: r.Request}
}

// history has every Operation, and the requests that have none of their own.
func (s *session) history(ctx context.Context) (listing, error) {
	found, err := s.list(ctx, allOperations, firstLoad)
	if err != nil {
		return found, err
	}
	requests, err := s.list(ctx, unsentRequests, firstLoad)
	if err != nil {
		return found, err
	}
	reviews, err := s.list(ctx, openApprovals, firstLoad)
	if err != nil {
		return found, err
	}
	found.Loading = found.Loading || requests.Loading || reviews.Loading
	found.Failure = cmp.Or(found.Failure, requests.Failure)

	open := map[types.NamespacedName]*row{}
	for _, r := range requests.rows {
		open[r.requestName()] = r
	}
	for _, r := range reviews.rows {
		if request := open[r.requestName()]; request != nil {
			open[r.requestName()] = request.summarisedBy(r)
		}
	}
	for i, r := range found.rows {
		request := open[r.requestName()]
		// A request that was refused for its name has no Operation: that one is the earlier request's.
		if request == nil || request.Reason == v1alpha1.ReasonKeyReused {
			continue
		}
		delete(open, r.requestName())
		// The Operation of a request that was refused early doesn't name its targets.
		if r.Summary == "" {
			found.rows[i] = r.summarisedBy(request)
		}
	}
	found.rows = slices.AppendSeq(found.rows, maps.Values(open))
	return found, nil
}

// notices are the requests that went ahead at level Notify. They are listed even if no channel announces them.
func (s *session) notices(ctx context.Context) (listing, error) {
	found, err := s.list(ctx, allOperations, firstLoad)
	found.rows = slices.DeleteFunc(found.rows, func(r *row) bool { return !r.Notify })
	return found, err
}

// recentNotices doesn't wait for a long history to be read: the next refresh has the count. With more, it is a minimum.
func (s *session) recentNotices(ctx context.Context) (count int, more bool) {
	found, _ := s.list(ctx, allOperations, firstLoad/10) // The list's own page shows any error.
	since := time.Now().Add(-recent)
	keys, more := s.archivedNotices(ctx, since)
	for _, r := range found.rows {
		if r.Notify && r.Since.After(since) {
			keys.Insert(r.Key)
		}
	}
	return len(keys), more
}

const (
	rowsPerPage    = 25
	maxSearchBytes = 256
)

// filter is the query of a list's URL.
type filter struct {
	Search, Namespace string
	Phase             v1alpha1.Phase
	// Others asks for the reviews that wait for other people.
	Others bool
	page   int
	// after takes the place of page in a list with archived requests.
	after *archive.Cursor
}

// readFilter also adds a namespace in the query to those that the session's lists look in.
func readFilter(r *http.Request, s *session) (filter, error) {
	query := r.URL.Query()
	f := filter{
		Search: strings.TrimSpace(query.Get("q")), Namespace: strings.TrimSpace(query.Get("namespace")),
		Phase: v1alpha1.Phase(query.Get("phase")), Others: query.Get("for") == "others",
	}
	bad := func(message string) error {
		return newProblem(http.StatusBadRequest, "That search can't be made", message)
	}
	var err error
	f.page, err = strconv.Atoi(cmp.Or(query.Get("page"), "1"))
	after, validPlace := parseCursor(query.Get("after"))
	f.after = after
	switch {
	case !validPlace:
		return f, bad("That is no place in a list. Check that the whole link was copied.")
	case err != nil || f.page < 1:
		return f, bad("The page must be a number from 1.")
	case len(f.Search) > maxSearchBytes:
		return f, bad("A search may be " + strconv.Itoa(maxSearchBytes) + " bytes long.")
	case f.Phase != "" && !slices.Contains(phases, f.Phase):
		return f, bad("There is no phase " + string(f.Phase) + ".")
	case f.Namespace == "":
		return f, nil
	case len(validation.IsDNS1123Label(f.Namespace)) > 0:
		return f, bad("A namespace's name has only lower-case letters, digits and hyphens.")
	}
	if s.scope.Only && !slices.Contains(s.scope.Namespaces, f.Namespace) {
		return f, &problem{
			Status: http.StatusBadRequest, Title: "This inbox doesn't look in " + f.Namespace,
			Message: "It was started for " + strings.Join(s.scope.Namespaces, ", ") + " only.",
			Remedy:  "Start it again without -n.",
		}
	}
	allowed, err := s.visit(r.Context(), f.Namespace)
	if err == nil && !allowed {
		err = &problem{
			Status: http.StatusForbidden, Title: "You don't have access to " + f.Namespace,
			Message: "You may list neither approvals nor operations there.",
			Remedy:  "Check the name, or ask the platform team for the role actiongate-approver.",
		}
	}
	return f, err
}

// Narrowed reports whether the filter can leave rows out.
func (f filter) Narrowed() bool { return f.Search != "" || f.Namespace != "" || f.Phase != "" }

func (f filter) apply(rows []*row) []*row {
	words := index.Words(f.Search)
	return slices.DeleteFunc(rows, func(r *row) bool {
		selected := cmp.Or(f.Namespace, r.Namespace) == r.Namespace && cmp.Or(f.Phase, r.Phase) == r.Phase
		missing := func(word string) bool { return !strings.Contains(r.text, word) }
		return !selected || slices.ContainsFunc(words, missing)
	})
}

type listPage struct {
	listing
	Filter filter
	Rows   []*row
	// First and Last count from 1, among Total. All are 0 where the archive has more, which is not counted.
	First, Last, Total     int
	Newest, Previous, Next string
	// SearchedTo is how far back a search went, if it stopped early.
	SearchedTo time.Time
	// Mine and Others count the reviews under each tab.
	Mine, Others int
}

// Everywhere reports whether the whole cluster was looked in.
func (l listPage) Everywhere() bool { return slices.Contains(l.Namespaces, "") }

func paginate(r *http.Request, found listing, f filter, order func(a, b *row) int) listPage {
	rows := f.apply(found.rows)
	slices.SortFunc(rows, func(a, b *row) int {
		return cmp.Or(order(a, b), strings.Compare(a.Namespace, b.Namespace), strings.Compare(a.Name, b.Name))
	})
	pages := max(1, (len(rows)+rowsPerPage-1)/rowsPerPage)
	number := min(f.page, pages)
	from, to := (number-1)*rowsPerPage, min(number*rowsPerPage, len(rows))
	l := listPage{listing: found, Filter: f, Rows: rows[from:to], First: from + 1, Last: to, Total: len(rows)}
	link := func(number int) string { return linkWith(r, "page", strconv.Itoa(number)) }
	if number > 1 {
		l.Previous = link(number - 1)
	}
	if number < pages {
		l.Next = link(number + 1)
	}
	return l
}

// linkWith leads to the same page with one parameter changed or, if the value is empty, removed.
func linkWith(r *http.Request, name, value string) string {
	query := r.URL.Query()
	query.Set(name, value)
	if value == "" {
		query.Del(name)
	}
	return (&url.URL{Path: r.URL.Path, RawQuery: query.Encode()}).String()
}
