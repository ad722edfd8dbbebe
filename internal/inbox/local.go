package inbox

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"strconv"

	"k8s.io/client-go/rest"
)

// Local is the inbox of one person on their own machine.
type Local struct {
	// Link signs a browser in. Its token is good for this run only.
	Link string
	// User is who the API server takes the credentials for.
	User string

	listener      net.Listener
	hosts         []string
	token, cookie string
	session       *session
}

// ListenLocal opens an inbox on a loopback port, or on any free one for port 0, that acts with config's credentials.
func ListenLocal(ctx context.Context, config *rest.Config, port uint16, scope Scope) (*Local, error) {
	s, err := newSession(ctx, config, scope)
	if err != nil {
		return nil, fmt.Errorf("asking the cluster who you are: %w", err)
	}
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return nil, err
	}
	chosen := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	l := &Local{
		User: s.user.Username, listener: listener, hosts: []string{"127.0.0.1:" + chosen, "localhost:" + chosen},
		// Browsers share cookies between ports, so two inboxes need two names.
		token: rand.Text(), cookie: "actiongate-" + chosen, session: s,
	}
	l.Link = "http://" + l.hosts[0] + "/?token=" + l.token
	return l, nil
}

// Serve answers until ctx ends.
func (l *Local) Serve(ctx context.Context) error {
	defer l.session.feeds.stopAll()
	return Serve(ctx, l.listener, guarded(l.hosts, routes(l)))
}

func (l *Local) enter(w http.ResponseWriter, r *http.Request) *session {
	query := r.URL.Query()
	switch {
	case navigating(r) && sameSecret(query.Get("token"), l.token):
		// The token leaves the address bar, so that it isn't passed on with a link.
		query.Del("token")
		target := *r.URL
		target.RawQuery = query.Encode()
		http.SetCookie(w, newCookie(l.cookie, l.token, false))
		http.Redirect(w, r, localPath(target.RequestURI()), http.StatusSeeOther)
	case sameSecret(cookieValue(r, l.cookie), l.token):
		return l.session
	default:
		(&problem{
			Status: http.StatusUnauthorized, Title: "Open the link from your terminal",
			Message: "This inbox acts with your kubeconfig, so it opens only with the link that was printed when it started.",
			Remedy:  "Open that link once in this browser, then come back to this page.",
		}).show(w, r, nil)
	}
	return nil
}
