// Package inbox is the web interface for approvers. It has no rights of its own:
// every read and write reaches the API server with the credentials of the person at the browser.
package inbox

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation"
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
		"GET /{$}":     showList("waiting", "Reviews", (*session).waiting, soonestToExpire),
		"GET /unknown": showList("unknown", "Unknown outcomes", (*session).unresolved, oldestFirst),
		"GET /notices": showList("notices", "Notices", (*session).notices, newestFirst),
		"GET /history": showList("history", "History", (*session).history, newestFirst),

		"GET /reviews/{namespace}/{name}":      showReview,
		"GET /reviews/{namespace}/{name}/mail": showMail,
		"POST /reviews/{namespace}/{name}":     decide,
		"GET /requests/{namespace}/{name}":     showRequest,
		"POST /requests/{namespace}/{name}":    resolve,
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
