// Package inbox is the web interface for approvers. It has no rights of its own:
// every read and write reaches the API server with the credentials of the person at the browser.
package inbox

import (
	"context"
	"crypto/subtle"
	"embed"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation"

	"actiongate.dev/actiongate/internal/store/archive"
)

//go:embed assets templates/*.html
var files embed.FS

const (
	readTimeout     = 30 * time.Second
	shutdownTimeout = 15 * time.Second
	// operatorTimeout is how long a posted form waits for the operator. The page that follows shows the rest live.
	operatorTimeout = 10 * time.Second
)

// authenticator returns the visitor's session. Where there is none it has written the response, and returns nil.
type authenticator func(http.ResponseWriter, *http.Request) *session

// handler serves a signed-in person. Its error becomes a page.
type handler func(http.ResponseWriter, *http.Request, *session) error

// routes are the pages that both forms of the inbox have. Notifications link to /reviews/… and /requests/….
func routes(authenticate authenticator) *http.ServeMux {
	mux := http.NewServeMux()
	mux.Handle("GET /assets/{file}", http.FileServerFS(files))
	for pattern, serve := range map[string]handler{
		"GET /{$}":     showList("waiting", "Reviews", (*session).waiting, inOrder(soonestToExpire)),
		"GET /unknown": showList("unknown", "Unknown outcomes", (*session).unresolved, inOrder(oldestFirst)),
		"GET /notices": showList("notices", "Notices", (*session).notices, withArchived(archive.Query{Notices: true})),
		"GET /history": showList("history", "History", (*session).history, withArchived(archive.Query{})),

		"GET /overview":  showOverview,
		"GET /controls":  showControls,
		"POST /controls": changeFreezes,

		"GET /grants/new":                 showGrantForm,
		"POST /grants/new":                postGrant,
		"POST /grants/{namespace}/{name}": revokeGrant,

		"GET /reviews/{namespace}/{name}":      showReview,
		"GET /reviews/{namespace}/{name}/mail": showMail,
		"POST /reviews/{namespace}/{name}":     decide,
		"GET /batches/{namespace}/{name}":      showBatch,
		"POST /batches/{namespace}/{name}":     decideBatch,
		"GET /requests/{namespace}/{name}":     showRequest,
		"POST /requests/{namespace}/{name}":    liftOrResolve,
		"GET /":                                showNoPage,
	} {
		mux.Handle(pattern, signedIn(authenticate, serve))
	}
	return mux
}

func showNoPage(http.ResponseWriter, *http.Request, *session) error { return errNoPage }

func signedIn(authenticate authenticator, serve handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s := authenticate(w, r)
		if s == nil {
			return
		}
		ctx, cancel := context.WithTimeout(r.Context(), readTimeout)
		defer cancel()
		r = r.WithContext(ctx)
		err := checkNames(r)
		if err == nil && r.Method == http.MethodPost {
			err = readForm(w, r, s)
		}
		if err == nil {
			err = serve(w, r, s)
		}
		if err != nil {
			if apierrors.IsUnauthorized(err) {
				s.refused.Store(true)
			}
			problemOf(err).show(w, r, s)
		}
	}
}

func checkNames(r *http.Request) error {
	for _, part := range []string{"namespace", "name"} {
		if value := r.PathValue(part); value != "" && len(validation.IsDNS1123Subdomain(value)) > 0 {
			return errNoPage
		}
	}
	return nil
}

// Serve answers on the listener until ctx ends, and then lets open requests finish.
func Serve(ctx context.Context, listener net.Listener, inbox http.Handler) error {
	server := &http.Server{
		Handler: inbox, ReadTimeout: readTimeout, WriteTimeout: 2 * readTimeout, IdleTimeout: 2 * time.Minute,
	}
	stopped := make(chan error, 1)
	go func() { stopped <- server.Serve(listener) }()
	select {
	case err := <-stopped:
		return fmt.Errorf("serving the inbox: %w", err)
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

const (
	contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; " +
		"require-trusted-types-for 'script'"

	// pollHeader marks the script's requests, which can't follow a redirect to a login page.
	pollHeader = "Inbox-Poll"

	maxFormBytes = 64 << 10
)

// guarded sets the headers that every reply has, and makes the checks that come before any session.
func guarded(hosts []string, mux http.Handler) http.Handler {
	next := http.NewCrossOriginProtection().Handler(mux)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Frame-Options", "DENY")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		// Other names are refused, so that a page whose own name is pointed at this address can't read the inbox.
		if !slices.Contains(hosts, strings.ToLower(r.Host)) {
			http.Error(w, "This inbox answers only at "+hosts[0]+".", http.StatusMisdirectedRequest)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// readForm parses a posted form and checks that it came from one of the session's own pages.
func readForm(w http.ResponseWriter, r *http.Request, s *session) error {
	r.Body = http.MaxBytesReader(w, r.Body, maxFormBytes)
	err := r.ParseForm()
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return newProblem(http.StatusRequestEntityTooLarge, "That form is too large",
			"A form may hold 64 KiB. Nothing was changed.")
	}
	if err != nil {
		return newProblem(http.StatusBadRequest, "That form can't be read", err.Error())
	}
	if !sameSecret(r.PostForm.Get("csrf"), s.csrf) {
		return &problem{
			Status: http.StatusForbidden, Title: "That form is not from this session",
			Message: "Nothing was changed.", Remedy: "Open the page again and repeat your answer.",
		}
	}
	return nil
}

// typed returns what a person wrote in a text area, whose line ends browsers send as CRLF.
func typed(r *http.Request, field string) string {
	return strings.TrimSpace(strings.ReplaceAll(r.PostForm.Get(field), "\r\n", "\n"))
}

func sameSecret(given, wanted string) bool {
	return wanted != "" && subtle.ConstantTimeCompare([]byte(given), []byte(wanted)) == 1
}

// localPath keeps a redirect on this site.
func localPath(target string) string {
	parsed, err := url.ParseRequestURI(target)
	if err != nil || parsed.IsAbs() || strings.HasPrefix(parsed.RequestURI(), "//") {
		return "/"
	}
	return parsed.RequestURI()
}

// navigating reports whether a request can be answered with a redirect to another site.
func navigating(r *http.Request) bool {
	return r.Method == http.MethodGet && r.Header.Get(pollHeader) == ""
}

// newCookie is Lax, not Strict, so that a link in a mail or a chat arrives signed in.
func newCookie(name, value string, secure bool) *http.Cookie {
	return &http.Cookie{
		Name: name, Value: value, Path: "/", HttpOnly: true, Secure: secure, SameSite: http.SameSiteLaxMode,
	}
}

func cookieValue(r *http.Request, name string) string {
	cookie, err := r.Cookie(name)
	if err != nil {
		return ""
	}
	return cookie.Value
}
