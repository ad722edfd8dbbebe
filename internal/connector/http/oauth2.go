package http

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
	"golang.org/x/sync/semaphore"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/effect"
)

// tokenSlots holds a *tokenSlot for each Provider's name, since a Client lasts for one attempt and a token for many.
var tokenSlots sync.Map

type tokenSlot struct {
	// lock lets one caller ask for a token while the others wait for it.
	lock *semaphore.Weighted
	// grant is what the token was asked for with. lock guards it.
	grant clientcredentials.Config
	token atomic.Pointer[oauth2.Token]
}

type Token struct {
	Value string
	// Forget drops a token that the Provider no longer takes, unless a newer one has taken its place.
	Forget func()
}

// GetToken returns a Provider's token, and asks for one if it has none that is valid.
func GetToken(
	ctx context.Context, provider *v1alpha1.Provider, spec *v1alpha1.OAuth2Auth, identity connector.Identity,
) (Token, error) {
	stored, _ := tokenSlots.LoadOrStore(provider.Name, &tokenSlot{lock: semaphore.NewWeighted(1)})
	slot, web := stored.(*tokenSlot), singleShot(identity.TLS.Clone())
	web.Timeout = effect.Timeout(provider)
	token, err := slot.get(ctx, web, spec, identity)
	if err != nil {
		return Token{}, err
	}
	return Token{Value: token.AccessToken, Forget: func() { slot.token.CompareAndSwap(token, nil) }}, nil
}

// get returns the stored token while it is valid and its grant is unchanged, else a new one.
func (s *tokenSlot) get(
	ctx context.Context, web *http.Client, spec *v1alpha1.OAuth2Auth, identity connector.Identity,
) (*oauth2.Token, error) {
	grant := clientcredentials.Config{
		ClientID: identity.Username, ClientSecret: identity.Secret,
		TokenURL: spec.TokenURL, Scopes: spec.Scopes, EndpointParams: url.Values{},
	}
	for name, value := range spec.Parameters {
		grant.EndpointParams.Set(name, value)
	}
	ctx, cancel := context.WithTimeout(ctx, web.Timeout)
	defer cancel()
	if err := s.lock.Acquire(ctx, 1); err != nil {
		return nil, fmt.Errorf("waiting for an OAuth2 token: %w", err)
	}
	defer s.lock.Release(1)
	if token := s.token.Load(); token.Valid() && reflect.DeepEqual(grant, s.grant) {
		return token, nil
	}

	s.grant = grant // Before use, which changes it.
	s.token.Store(nil)
	token, err := grant.Token(context.WithValue(ctx, oauth2.HTTPClient, web))
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		// The library's own message holds the whole reply, which may repeat the secret.
		code := strings.TrimSpace(fmt.Sprintf("%d %.64s", refusal.Response.StatusCode, refusal.ErrorCode))
		return nil, errors.New("the OAuth2 token endpoint answered " + code)
	}
	if err != nil {
		return nil, fmt.Errorf("getting an OAuth2 token: %w", withoutURL(err))
	}
	s.token.Store(token)
	return token, nil
}
