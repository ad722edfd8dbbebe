package inbox

import (
	"cmp"
	"errors"
	"html/template"
	"io"
	"net/http"
	"strings"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/status"
)

// page is what the layout is given.
type page struct {
	Template, Section, Title string
	Status                   int
	// Binding is the digest that the page's form decides on. The script never swaps in another's content.
	Binding string
	// Alert says why a posted form was turned down.
	Alert *problem
	Body  any
	// Still keeps the script from refreshing the page.
	Still bool
	// Entrance marks a local inbox's sign-in page, whose script redirects a browser that already knows Base.
	Entrance bool

	// render fills in the rest.
	User, CSRF, Base          string
	Hosted                    bool
	Waiting, Unknown, Notices int
	// MoreNotices is true where not all could be counted.
	MoreNotices bool
	// Source is the URL from which the script reloads the page.
	Source string
}

var templates = sync.OnceValue(func() map[string]*template.Template {
	parsed := map[string]*template.Template{}
	for _, name := range []string{
		"waiting", "unknown", "notices", "history", "review", "request", "problem",
		"controls", "overview", "batch", "grant",
	} {
		parsed[name] = template.Must(template.New("layout.html").Funcs(functions).ParseFS(files,
			"templates/layout.html", "templates/effect.html", "templates/frozen.html", "templates/refusals.html",
			"templates/together.html", "templates/grants.html",
			"templates/icons.html", "templates/parts.html", "templates/list.html", "templates/"+name+".html"))
	}
	return parsed
})

func render(w http.ResponseWriter, r *http.Request, s *session, p page) {
	if s != nil {
		p.User, p.CSRF, p.Base, p.Hosted = s.user.Username, s.csrf, s.base, s.tokens != nil
	}
	if p.Section != "" {
		p.Source = r.URL.RequestURI()
		// If a list can't be read its count is left out. The list's own page shows the error.
		waiting, _ := s.waiting(r.Context())
		unknown, _ := s.unresolved(r.Context())
		p.Waiting, p.Unknown = len(waiting.rows), len(unknown.rows)
		p.Notices, p.MoreNotices = s.recentNotices(r.Context())
	}
	if p.Still {
		p.Source = ""
	}
	if p.Alert != nil {
		p.Status = p.Alert.Status
	}
	var html strings.Builder
	if err := templates()[p.Template].Execute(&html, p); err != nil {
		http.Error(w, "The page could not be made: "+err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(cmp.Or(p.Status, http.StatusOK))
	_, _ = io.WriteString(w, markHidden(underBase(html.String(), p.Base)))
}

// underBase puts base before each path that a page names. No one's text can match, since its quotes are escaped.
func underBase(html, base string) string {
	var pairs []string
	for _, attribute := range []string{"href", "src", "action", "data-source"} {
		pairs = append(pairs, " "+attribute+`="/`, " "+attribute+`="`+base+"/")
	}
	return strings.NewReplacer(pairs...).Replace(html)
}

// problem is an error as a person reads it.
type problem struct {
	Status                 int
	Title, Message, Remedy string
	// SignIn, if set, is a page whose visit starts a login.
	SignIn string
}

func newProblem(code int, title, message string) *problem {
	return &problem{Status: code, Title: title, Message: message}
}

var errNoPage = newProblem(http.StatusNotFound, "There is no such page", "Check that the whole link was copied.")

func (p *problem) Error() string { return p.Title + ": " + p.Message }

const askForRole = "Ask the platform team for the role actiongate-approver in that namespace."

func problemOf(err error) *problem {
	if known, ok := errors.AsType[*problem](err); ok {
		return known
	}
	if refusal, ok := status.FromAdmission(err); ok {
		return &problem{http.StatusForbidden, "The gate refused that", refusal.Message, refusal.Remedy, ""}
	}
	explained := func(code int, title, remedy string) *problem {
		return &problem{Status: code, Title: title, Message: status.Plain(err), Remedy: remedy}
	}
	_, erased := errors.AsType[audit.ErasedError](err)
	switch {
	case erased:
		return explained(http.StatusGone, "That record was erased", "")
	case errors.Is(err, errNotYourTenant):
		return explained(http.StatusForbidden, "You don't have access to this", askForRole)
	case errors.Is(err, approver.ErrArchiveUnread):
		return explained(http.StatusServiceUnavailable, "That record may be in the archive",
			"Try again later. If it lasts, tell the platform team.")
	case errors.Is(err, approver.ErrNotFound), apierrors.IsNotFound(err):
		return explained(http.StatusNotFound, "That record was not found",
			"Old records are cleaned up. The history has those that remain.")
	case apierrors.IsUnauthorized(err):
		return explained(http.StatusUnauthorized, "The cluster no longer accepts your login",
			"Sign in again, then reload this page.")
	case apierrors.IsForbidden(err):
		return explained(http.StatusForbidden, "You don't have access to this", askForRole)
	case apierrors.IsInvalid(err):
		return explained(http.StatusUnprocessableEntity, "The cluster refused that as invalid", "")
	}
	return explained(http.StatusBadGateway, "The cluster could not be asked",
		"Reload to see where things stand before you try again.")
}

// show responds with the problem as a page. The session is nil for someone who has not signed in.
func (p *problem) show(w http.ResponseWriter, r *http.Request, s *session) {
	render(w, r, s, page{Template: "problem", Title: p.Title, Status: p.Status, Body: p})
}
