package inbox

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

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
	s, err := newSession(ctx, config, Scope{Namespaces: h.options.Namespaces})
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
