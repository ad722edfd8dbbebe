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

const (
	localCookie = "actiongate"
	// basePrefix begins the random part of a local inbox's paths. address.js knows it too.
	basePrefix = "/s/"
)

// Local is the inbox of one person on their own machine.
//
// A browser sends a cookie to every port of a host, but only under the cookie's path. So the pages live under a random
// path, which other servers on the machine can't know, and a request needs both that path and the cookie.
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
	s, err := newSession(ctx, config, scope, newFeeds())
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
		token: rand.Text(), cookie: rand.Text(), session: s,
	}
	s.base = basePrefix + rand.Text()
	l.Link = "http://" + l.hosts[0] + "/?token=" + l.token
	return l, nil
}

// Serve answers until ctx ends.
func (l *Local) Serve(ctx context.Context) error {
	defer l.session.feeds.leave(l.session)
	mux := http.NewServeMux()
	mux.Handle("GET /assets/{file}", http.FileServerFS(files))
	mux.Handle(l.session.base+"/", http.StripPrefix(l.session.base, routes(l.authenticate)))
	mux.HandleFunc("/", l.signIn)
	return Serve(ctx, l.listener, guarded(l.hosts, mux))
}

// signIn serves every path outside the random one, which it reveals only to someone who has the token.
func (l *Local) signIn(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	if !navigating(r) || !sameSecret(query.Get("token"), l.token) {
		showSignInPage(w, r)
		return
	}
	// The token leaves the address bar, so that it isn't passed on with a link.
	query.Del("token")
	target := *r.URL
	target.RawQuery = query.Encode()
	cookie := newCookie(localCookie, l.cookie, false)
	cookie.Path = l.session.base + "/"
	http.SetCookie(w, cookie)
	http.Redirect(w, r, l.session.base+localPath(target.RequestURI()), http.StatusSeeOther)
}

func (l *Local) authenticate(w http.ResponseWriter, r *http.Request) *session {
	if sameSecret(cookieValue(r, localCookie), l.cookie) {
		return l.session
	}
	showSignInPage(w, r)
	return nil
}

func showSignInPage(w http.ResponseWriter, r *http.Request) {
	p := &problem{
		Status: http.StatusUnauthorized, Title: "Open the link from your terminal",
		Message: "This inbox acts with your kubeconfig, so it opens only with the link that was printed when it started.",
		Remedy:  "Open that link once in this browser, then come back to this page. Without JavaScript, go on from that link.",
	}
	render(w, r, nil, page{Template: "problem", Title: p.Title, Status: p.Status, Body: p, Entrance: navigating(r)})
}
