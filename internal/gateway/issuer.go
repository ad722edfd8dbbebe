package gateway

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/go-jose/go-jose/v4/jwt"
	"k8s.io/client-go/rest"
)

// issuer verifies an OIDC issuer's tokens. It reads the issuer's configuration when the first one arrives.
type issuer struct {
	url      string
	client   *http.Client
	verifier atomic.Pointer[oidc.IDTokenVerifier]
}

// newIssuer returns nil for an empty URL.
func newIssuer(url, caFile string) (*issuer, error) {
	if url == "" && caFile != "" {
		return nil, errors.New("--oidc-ca-file needs --oidc-issuer-url")
	} else if url == "" {
		return nil, nil
	}
	parsed, err := parseWebURL(url)
	if err != nil {
		return nil, fmt.Errorf("--oidc-issuer-url: %w", err)
	}
	if parsed.Scheme != "https" && !isLoopback(parsed.Hostname()) {
		return nil, errors.New("--oidc-issuer-url must begin with https://, since the signing keys come from there")
	}
	client, err := rest.HTTPClientFor(&rest.Config{
		TLSClientConfig: rest.TLSClientConfig{CAFile: caFile}, Timeout: checkTimeout,
	})
	if err != nil {
		return nil, fmt.Errorf("--oidc-ca-file: %w", err)
	}
	return &issuer{url: url, client: client}, nil
}

// issued reports whether a token claims to be from this issuer.
func (i *issuer) issued(claims jwt.Claims) bool { return i != nil && claims.Issuer == i.url }

// verify leaves the audience to its caller.
func (i *issuer) verify(ctx context.Context, token string) (*oidc.IDToken, error) {
	if i.verifier.Load() == nil {
		if err := i.discover(ctx); err != nil {
			return nil, fmt.Errorf("reading the configuration of issuer %s: %w", i.url, err)
		}
	}
	verified, err := i.verifier.Load().Verify(ctx, token)
	// go-oidc keeps only the text of that error.
	if err != nil && strings.HasPrefix(err.Error(), "failed to verify signature: fetching keys") {
		return nil, fmt.Errorf("issuer %s: %w", i.url, err)
	}
	if err != nil {
		return nil, errNotValid
	}
	return verified, nil
}

func (i *issuer) discover(ctx context.Context) error {
	provider, err := oidc.NewProvider(oidc.ClientContext(ctx, i.client), i.url)
	if err != nil {
		return err
	}
	// The issuer lists only the algorithms of its ID tokens, and these are access tokens.
	config := &oidc.Config{SkipClientIDCheck: true}
	for _, algorithm := range algorithms {
		config.SupportedSigningAlgs = append(config.SupportedSigningAlgs, string(algorithm))
	}
	i.verifier.CompareAndSwap(nil, provider.Verifier(config))
	return nil
}
