package inbox

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/client-go/rest"

	"actiongate.dev/actiongate/internal/store/archive"
)

const (
	sessionLifetime = 12 * time.Hour
	loginLifetime   = 10 * time.Minute
	maxSessions     = 5000
	callbackPath    = "/auth/callback"
)

// HostedOptions describe an inbox that people sign in to.
type HostedOptions struct {
	// URL is the address that people open.
	URL string
	// APIServer and APIServerCAFile say where the cluster is. There is no place for a credential.
	APIServer, APIServerCAFile string

	// IssuerURL and ClientID must be ones that the API server trusts.
	IssuerURL, ClientID, ClientSecret string
	// IssuerCAFile takes the place of the system's roots for the issuer.
	IssuerCAFile string
	// Scopes are asked for besides openid.
	Scopes []string

	// Namespaces are where to look for someone who may not list the whole cluster.
	Namespaces []string
	// Archive is nil where only the cluster is read.
	Archive *archive.Store
}

// hosted keeps its sessions in memory: tokens never reach the browser, and a restart signs everyone out.
type hosted struct {
	options  HostedOptions
	secure   bool
	oauth    *oauth2.Config
	verifier *oidc.IDTokenVerifier
	// issuer is the client for calls to the OIDC provider.
	issuer   *http.Client
	sessions *cache.LRUExpireCache
	feeds    *feeds
}

// NewHosted reads the issuer's configuration and returns the inbox, with a probe at /healthz.
func NewHosted(ctx context.Context, options HostedOptions) (http.Handler, error) {
	public, err := publicURL(options.URL)
	if err != nil {
		return nil, err
	}
	if !strings.HasPrefix(options.APIServer, "https://") || !strings.HasPrefix(options.IssuerURL, "https://") {
		return nil, errors.New("the API server's and the issuer's URLs must begin with https://, since people's tokens go there")
	}
	h := &hosted{
		options: options, secure: public.Scheme == "https", sessions: cache.NewLRUExpireCache(maxSessions),
		feeds: newFeeds(),
	}
	if _, err := rest.TLSConfigFor(h.cluster()); err != nil {
		return nil, fmt.Errorf("reading the API server's CA: %w", err)
	}
	issuerCA := rest.TLSClientConfig{CAFile: options.IssuerCAFile}
	if h.issuer, err = rest.HTTPClientFor(&rest.Config{TLSClientConfig: issuerCA, Timeout: readTimeout}); err != nil {
		return nil, fmt.Errorf("reading the issuer's CA: %w", err)
	}
	provider, err := oidc.NewProvider(oidc.ClientContext(ctx, h.issuer), options.IssuerURL)
	if err != nil {
		return nil, fmt.Errorf("reading the configuration of issuer %s: %w", options.IssuerURL, err)
	}
	h.verifier = provider.Verifier(&oidc.Config{ClientID: options.ClientID})
	scopes := slices.DeleteFunc(slices.Clone(options.Scopes), func(s string) bool { return s == oidc.ScopeOpenID })
	h.oauth = &oauth2.Config{
		ClientID: options.ClientID, ClientSecret: options.ClientSecret, Endpoint: provider.Endpoint(),
		RedirectURL: public.String() + callbackPath, Scopes: append([]string{oidc.ScopeOpenID}, scopes...),
	}

	pages := routes(h.authenticate)
	pages.HandleFunc("GET "+callbackPath, h.finishLogin)
	pages.Handle("POST /auth/sign-out", signedIn(h.authenticate, h.signOut))
	all := http.NewServeMux()
	all.Handle("/", guarded([]string{public.Host}, pages))
	// A kubelet calls the pod by its address, so the probe comes before the Host check.
	all.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	return all, nil
}

// publicURL returns the origin as a browser writes it.
func publicURL(text string) (*url.URL, error) {
	parsed, err := url.Parse(strings.ToLower(strings.TrimSuffix(text, "/")))
	if err != nil || parsed.Host == "" || *parsed != (url.URL{Scheme: parsed.Scheme, Host: parsed.Host}) {
		return nil, fmt.Errorf("the inbox's URL must be a scheme and a host with no path, such as https://inbox.example.com, not %q", text)
	}
	address, _ := netip.ParseAddr(parsed.Hostname())
	switch {
	case parsed.Scheme == "https":
		parsed.Host = strings.TrimSuffix(parsed.Host, ":443")
	case parsed.Scheme == "http" && (address.IsLoopback() || parsed.Hostname() == "localhost"):
		parsed.Host = strings.TrimSuffix(parsed.Host, ":80")
	default:
		return nil, fmt.Errorf("the inbox's URL must begin with https://, unless it is on loopback, not %q", text)
	}
	return parsed, nil
}

func (h *hosted) cluster() *rest.Config {
	return &rest.Config{
		Host: h.options.APIServer, TLSClientConfig: rest.TLSClientConfig{CAFile: h.options.APIServerCAFile},
		UserAgent: "actiongate-inbox", QPS: -1,
	}
}

// cookieName has the prefix that keeps a sibling domain from planting the cookie.
func (h *hosted) cookieName(purpose string) string {
	if h.secure {
		return "__Host-actiongate-" + purpose
	}
	return "actiongate-" + purpose
}

// setCookie removes the cookie if its lifetime is negative.
func (h *hosted) setCookie(w http.ResponseWriter, purpose, value string, lifetime time.Duration) {
	cookie := newCookie(h.cookieName(purpose), value, h.secure)
	cookie.MaxAge = int(lifetime.Seconds())
	http.SetCookie(w, cookie)
}

func (h *hosted) authenticate(w http.ResponseWriter, r *http.Request) *session {
	id := cookieValue(r, h.cookieName("session"))
	if stored, found := h.sessions.Get(id); found {
		current := stored.(*session)
		if current.signedIn() && !current.refused.Load() {
			return current
		}
		h.sessions.Remove(id)
		h.feeds.leave(current)
	}
	if navigating(r) {
		h.startLogin(w, r)
		return nil
	}
	(&problem{
		Status: http.StatusUnauthorized, Title: "You are signed out", Message: "Nothing was changed.",
		Remedy: "Sign in, then repeat your answer.",
		SignIn: localPath(strings.TrimSuffix(r.URL.RequestURI(), "auth/sign-out")),
	}).show(w, r, nil)
	return nil
}

func (h *hosted) signOut(w http.ResponseWriter, r *http.Request, s *session) error {
	h.sessions.Remove(cookieValue(r, h.cookieName("session")))
	h.feeds.leave(s)
	h.setCookie(w, "session", "", -time.Second)
	(&problem{
		Status: http.StatusOK, Title: "You are signed out", SignIn: "/",
		Message: "You may still be signed in at your identity provider.",
	}).show(w, r, nil)
	return nil
}

// startLogin keeps the login's secrets in a cookie named for its state, so that a visit costs the server
// nothing and several tabs can sign in at once.
func (h *hosted) startLogin(w http.ResponseWriter, r *http.Request) {
	state, nonce, verifier := rand.Text(), rand.Text(), oauth2.GenerateVerifier()
	pending := url.Values{"nonce": {nonce}, "verifier": {verifier}, "return": {r.URL.RequestURI()}}
	h.setCookie(w, "login-"+state, pending.Encode(), loginLifetime)
	issuer := h.oauth.AuthCodeURL(state, oidc.Nonce(nonce), oauth2.S256ChallengeOption(verifier))
	http.Redirect(w, r, issuer, http.StatusFound)
}

func (h *hosted) finishLogin(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	purpose := "login-" + query.Get("state")
	pending, _ := url.ParseQuery(cookieValue(r, h.cookieName(purpose)))
	back := localPath(pending.Get("return"))
	failure := &problem{Status: http.StatusUnauthorized, Title: "You could not be signed in", SignIn: back}
	if !pending.Has("verifier") {
		failure.Message = "This login was not started in this browser, or took longer than ten minutes."
		failure.show(w, r, nil)
		return
	}
	h.setCookie(w, purpose, "", -time.Second)
	entered, err := h.redeem(r.Context(), query, pending)
	if err != nil {
		failure.Message = err.Error()
		if apierrors.IsUnauthorized(err) {
			failure.Message = "Your identity provider knows you, but the cluster does not accept its token."
			failure.Remedy = fmt.Sprintf("The API server must trust issuer %s with audience %s. Tell the platform team.",
				h.options.IssuerURL, h.options.ClientID)
		}
		failure.show(w, r, nil)
		return
	}
	id := rand.Text()
	h.sessions.Add(id, entered, sessionLifetime)
	h.setCookie(w, "session", id, sessionLifetime)
	http.Redirect(w, r, back, http.StatusSeeOther)
}

// redeem turns the provider's reply into a session whose every call carries the person's own ID token.
func (h *hosted) redeem(ctx context.Context, reply, pending url.Values) (*session, error) {
	if reply.Has("error") {
		return nil, fmt.Errorf("the identity provider said: %s",
			strings.TrimSpace(reply.Get("error")+" "+reply.Get("error_description")))
	}
	ctx, cancel := context.WithTimeout(oidc.ClientContext(ctx, h.issuer), readTimeout)
	defer cancel()
	granted, err := h.oauth.Exchange(ctx, reply.Get("code"), oauth2.VerifierOption(pending.Get("verifier")))
	if err != nil {
		return nil, fmt.Errorf("the identity provider gave no token: %w", err)
	}
	bearer, identity, err := h.idToken(ctx, granted)
	if err != nil {
		return nil, err
	}
	if !sameSecret(identity.Nonce, pending.Get("nonce")) {
		return nil, errors.New("the ID token belongs to another login")
	}
	tokens := oauth2.ReuseTokenSource(bearer, &renewer{h, identity.Subject, granted.RefreshToken})
	config := h.cluster()
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { return &oauth2.Transport{Source: tokens, Base: next} })
	s, err := newSession(ctx, config, Scope{Namespaces: h.options.Namespaces, Archive: h.options.Archive}, h.feeds)
	if err == nil {
		s.tokens = tokens
	}
	return s, err
}

// idToken verifies the ID token in a grant and makes it the bearer token, which is what Kubernetes expects.
func (h *hosted) idToken(ctx context.Context, granted *oauth2.Token) (*oauth2.Token, *oidc.IDToken, error) {
	raw, _ := granted.Extra("id_token").(string)
	identity, err := h.verifier.Verify(ctx, raw)
	if err != nil {
		return nil, nil, fmt.Errorf("the ID token is not valid: %w", err)
	}
	return &oauth2.Token{AccessToken: raw, Expiry: identity.Expiry}, identity, nil
}

// renewer gets the next ID token, which at some providers is due every five minutes.
type renewer struct {
	*hosted
	subject, refreshToken string
}

// Token is called by one goroutine at a time.
func (n *renewer) Token() (*oauth2.Token, error) {
	ctx := oidc.ClientContext(context.Background(), n.issuer)
	granted, err := n.oauth.TokenSource(ctx, &oauth2.Token{RefreshToken: n.refreshToken}).Token()
	if err != nil {
		return nil, err
	}
	n.refreshToken = granted.RefreshToken
	bearer, identity, err := n.idToken(ctx, granted)
	if err == nil && identity.Subject != n.subject {
		return nil, errors.New("the renewed ID token is someone else's")
	}
	return bearer, err
}
