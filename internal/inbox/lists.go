package inbox

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"

	"actiongate.dev/actiongate/api/v1alpha1"
)

const (
	rowsPerPage = 25
	// firstLoad is how long a list waits for its records before it says that it is still reading them.
	firstLoad      = 1500 * time.Millisecond
	maxSearchBytes = 256
)

// filter is the query of a list's URL.
type filter struct {
	Search, Namespace string
	Phase             v1alpha1.Phase
	// Others asks for the reviews that wait for other people.
	Others bool
	page   int
}

// readFilter also takes a namespace in the query as one to look in from now on.
func readFilter(r *http.Request, s *session) (filter, error) {
	query := r.URL.Query()
	f := filter{
		Search: strings.TrimSpace(query.Get("q")), Namespace: strings.TrimSpace(query.Get("namespace")),
		Phase: v1alpha1.Phase(query.Get("phase")), Others: query.Get("for") == "others",
	}
	bad := func(message string) error {
		return &problem{Status: http.StatusBadRequest, Title: "That search can't be made", Message: message}
	}
	var err error
	if f.page, err = strconv.Atoi(cmp.Or(query.Get("page"), "1")); err != nil || f.page < 1 {
		return f, bad("The page must be a number from 1.")
	}
	switch {
	case len(f.Search) > maxSearchBytes:
		return f, bad("A search may be " + strconv.Itoa(maxSearchBytes) + " bytes long.")
	case f.Phase != "" && !slices.Contains(phases, f.Phase):
		return f, bad("There is no phase " + string(f.Phase) + ".")
	case f.Namespace == "":
		return f, nil
	case len(validation.IsDNS1123Label(f.Namespace)) > 0:
		return f, bad("A namespace's name has only lower-case letters, digits and hyphens.")
	}
	allowed, err := s.visit(r.Context(), f.Namespace)
	if err == nil && !allowed {
		err = &problem{
			Status: http.StatusForbidden, Title: "You don't have access to " + f.Namespace,
			Message: "You may list neither approvals nor operations there.", Remedy: "Check the name, or ask the platform team for the role actiongate-approver.",
		}
	}
	return f, err
}

// Narrowed reports whether the filter can leave rows out.
func (f filter) Narrowed() bool { return f.Search != "" || f.Namespace != "" || f.Phase != "" }

func (f filter) apply(rows []*row) []*row {
	words := strings.Fields(strings.ToLower(f.Search))
	return slices.DeleteFunc(rows, func(r *row) bool {
		return f.Namespace != "" && r.Namespace != f.Namespace || f.Phase != "" && r.Phase != f.Phase ||
			slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(r.text, word) })
	})
}

// listPage is one page of a list.
type listPage struct {
	listing
	Filter filter
	Rows   []*row
	// First and Last count from 1, among Total.
	First, Last, Total int
	Previous, Next     string
	// Mine and Others count the reviews under each tab.
	Mine, Others int
}

// Everywhere reports whether the whole cluster was looked in.
func (l listPage) Everywhere() bool { return slices.Contains(l.Namespaces, "") }

func paginate(r *http.Request, found listing, f filter, order func(a, b *row) int) listPage {
	rows := f.apply(found.rows)
	slices.SortFunc(rows, func(a, b *row) int {
		if first := order(a, b); first != 0 {
			return first
		}
		return cmp.Or(strings.Compare(a.Namespace, b.Namespace), strings.Compare(a.Name, b.Name))
	})
	pages := max(1, (len(rows)+rowsPerPage-1)/rowsPerPage)
	number := min(f.page, pages)
	from, to := (number-1)*rowsPerPage, min(number*rowsPerPage, len(rows))
	l := listPage{listing: found, Filter: f, Rows: rows[from:to], First: from + 1, Last: to, Total: len(rows)}
	link := func(number int) string {
		query := r.URL.Query()
		query.Set("page", strconv.Itoa(number))
		return (&url.URL{Path: r.URL.Path, RawQuery: query.Encode()}).String()
	}
	if number > 1 {
		l.Previous = link(number - 1)
	}
	if number < pages {
		l.Next = link(number + 1)
	}
	return l
}

// waiting splits the open reviews into those that this person can still approve, and the rest.
func (s *session) waiting(ctx context.Context, patience time.Duration) (mine listing, others []*row, err error) {
	if mine, err = s.list(ctx, openApprovals, patience); err != nil {
		return mine, nil, err
	}
	all := mine.rows
	mine.rows = nil
	for _, r := range all {
		allowed, err := s.may(ctx, onAction(v1alpha1.VerbApprove, r.Namespace, r.Action))
		if err != nil {
			return mine, nil, err
		}
		if allowed && r.Requester != s.user.Username && !slices.Contains(r.Deciders, s.user.Username) {
			mine.rows = append(mine.rows, r)
		} else {
			others = append(others, r)
		}
	}
	return mine, others, nil
}

func (s *session) unresolved(ctx context.Context, patience time.Duration) (listing, error) {
	found, err := s.list(ctx, unsureOperations, patience)
	found.rows = slices.DeleteFunc(found.rows, func(r *row) bool { return !r.Unresolved })
	return found, err
}

// history has every Operation, and the open requests that have none yet.
func (s *session) history(ctx context.Context) (listing, error) {
	found, err := s.list(ctx, allOperations, firstLoad)
	if err != nil {
		return found, err
	}
	requests, err := s.list(ctx, openRequests, firstLoad)
	if err != nil {
		return found, err
	}
	reviews, err := s.list(ctx, openApprovals, firstLoad)
	if err != nil {
		return found, err
	}
	found.Loading, found.Failure = found.Loading || requests.Loading || reviews.Loading, cmp.Or(found.Failure, requests.Failure)

	key := func(r *row) types.NamespacedName {
		return types.NamespacedName{Namespace: r.Namespace, Name: r.Request}
	}
	open := map[types.NamespacedName]*row{}
	for _, r := range requests.rows {
		open[key(r)] = r
	}
	for _, r := range reviews.rows {
		if request := open[key(r)]; request != nil {
			summarised := *request
			summarised.Summary, summarised.text = r.Summary, request.text+" "+r.text
			open[key(r)] = &summarised
		}
	}
	for _, r := range found.rows {
		delete(open, key(r))
	}
	for _, r := range open {
		found.rows = append(found.rows, r)
	}
	return found, nil
}

func showWaiting(w http.ResponseWriter, r *http.Request, s *session) error {
	f, err := readFilter(r, s)
	if err != nil {
		return err
	}
	found, others, err := s.waiting(r.Context(), firstLoad)
	if err != nil {
		return err
	}
	mine := len(found.rows)
	if f.Others {
		found.rows = others
	}
	list := paginate(r, found, f, func(a, b *row) int { return a.ExpiresAt.Compare(b.ExpiresAt) })
	list.Mine, list.Others = mine, len(others)
	render(w, r, s, page{Template: "waiting", Section: "waiting", Title: "Reviews", Body: list})
	return nil
}

func showUnknown(w http.ResponseWriter, r *http.Request, s *session) error {
	f, err := readFilter(r, s)
	if err != nil {
		return err
	}
	found, err := s.unresolved(r.Context(), firstLoad)
	if err != nil {
		return err
	}
	list := paginate(r, found, f, func(a, b *row) int { return a.Since.Compare(b.Since) })
	render(w, r, s, page{Template: "unknown", Section: "unknown", Title: "Unknown outcomes", Body: list})
	return nil
}

func showHistory(w http.ResponseWriter, r *http.Request, s *session) error {
	f, err := readFilter(r, s)
	if err != nil {
		return err
	}
	found, err := s.history(r.Context())
	if err != nil {
		return err
	}
	list := paginate(r, found, f, func(a, b *row) int { return b.Since.Compare(a.Since) })
	render(w, r, s, page{Template: "history", Section: "history", Title: "History", Body: list})
	return nil
}
