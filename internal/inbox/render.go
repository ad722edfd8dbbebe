package inbox

import (
	"cmp"
	"html/template"
	"io"
	"net/http"
	"strings"
	"sync"

	"actiongate.dev/actiongate/internal/safetext"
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
	// Entrance marks a local inbox's sign-in page, whose script redirects a browser that already knows Base.
	Entrance bool

	// render fills in the rest.
	User, CSRF, Base          string
	Hosted                    bool
	Waiting, Unknown, Notices int
	// Source is the URL from which the script reloads the page.
	Source string
}

var templates = sync.OnceValue(func() map[string]*template.Template {
	parsed := map[string]*template.Template{}
	for _, name := range []string{"waiting", "unknown", "notices", "history", "review", "request", "problem"} {
		parsed[name] = template.Must(template.New("layout.html").Funcs(functions).ParseFS(files,
			"templates/layout.html", "templates/icons.html", "templates/parts.html", "templates/list.html", "templates/"+name+".html"))
	}
	return parsed
})

func render(w http.ResponseWriter, r *http.Request, s *session, p page) {
	if s != nil {
		p.User, p.CSRF, p.Base, p.Hosted = s.user.Username, s.csrf, s.base, s.hosted
	}
	if p.Section != "" {
		p.Source = r.URL.RequestURI()
		// If a list can't be read its count is left out. The list's own page shows the error.
		waiting, _ := s.waiting(r.Context())
		unknown, _ := s.unresolved(r.Context())
		p.Waiting, p.Unknown, p.Notices = len(waiting.rows), len(unknown.rows), s.recentNotices(r.Context())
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
	// Hidden and reordering characters are escaped in the whole page at once, so that no template can forget to.
	_, _ = io.WriteString(w, safetext.InertLines(underBase(html.String(), p.Base)))
}

// underBase puts base before each path that a page names. No one's text can match, since its quotes are escaped.
func underBase(html, base string) string {
	var pairs []string
	for _, attribute := range []string{"href", "src", "action", "data-source"} {
		pairs = append(pairs, " "+attribute+`="/`, " "+attribute+`="`+base+"/")
	}
	return strings.NewReplacer(pairs...).Replace(html)
}
