package inbox

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"actiongate.dev/actiongate/api/v1alpha1"
)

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
	switch {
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
	words := strings.Fields(strings.ToLower(f.Search))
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
		return cmp.Or(order(a, b), strings.Compare(a.Namespace, b.Namespace), strings.Compare(a.Name, b.Name))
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
