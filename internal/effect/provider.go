package effect

import (
	"cmp"
	"net"
	"strconv"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
)

// Endpoint is the URL that a Provider's calls go to.
func Endpoint(provider *v1alpha1.Provider) string {
	switch spec := provider.Spec; {
	case spec.HTTP != nil:
		return spec.HTTP.URL
	case spec.SMTP == nil:
		return ""
	case spec.SMTP.Security == v1alpha1.SMTPTLS:
		return "smtps://" + RelayAddress(spec.SMTP)
	default:
		return "smtp://" + RelayAddress(spec.SMTP)
	}
}

// RelayAddress is the host and port that a mail is bound to, and handed to.
func RelayAddress(relay *v1alpha1.SMTPProvider) string {
	defaultPort := 587
	if relay.Security == v1alpha1.SMTPTLS {
		defaultPort = 465
	}
	return net.JoinHostPort(relay.Host, strconv.Itoa(cmp.Or(int(relay.Port), defaultPort)))
}

// Timeout bounds one call to a Provider. With none, it bounds a call to the API server.
func Timeout(provider *v1alpha1.Provider) time.Duration {
	switch {
	case provider != nil && provider.Spec.HTTP != nil:
		return provider.Spec.HTTP.Timeout.Or(v1alpha1.DefaultTimeout)
	case provider != nil && provider.Spec.SMTP != nil:
		return provider.Spec.SMTP.Timeout.Or(v1alpha1.DefaultTimeout)
	default:
		return v1alpha1.DefaultTimeout
	}
}

// Identity says which account at which endpoint a Provider is. It leaves out the credentials' values and the pace.
func Identity(provider *v1alpha1.Provider) *v1alpha1.ProviderIdentity {
	if provider == nil {
		return nil
	}
	var identity struct {
		Headers     map[string]string           `json:"headers,omitempty"`
		Auth        *v1alpha1.HTTPAuth          `json:"auth,omitempty"`
		Login       *v1alpha1.PasswordAuth      `json:"login,omitempty"`
		OAuth2      *v1alpha1.SMTPOAuth2        `json:"oauth2,omitempty"`
		Certificate *v1alpha1.ClientCertificate `json:"certificate,omitempty"`
	}
	var tls *v1alpha1.TLS
	if http := provider.Spec.HTTP; http != nil {
		identity.Headers, identity.Auth, tls = http.Headers, http.Auth, http.TLS
	} else if smtp := provider.Spec.SMTP; smtp != nil {
		identity.Login, identity.OAuth2, tls = smtp.Auth, smtp.OAuth2, smtp.TLS
	}
	if tls != nil {
		identity.Certificate = tls.ClientCertificate
	}
	// It holds only strings, so it hashes.
	account, _ := binding.Hash(identity)
	return &v1alpha1.ProviderIdentity{
		Name: provider.Name, UID: string(provider.UID), Hash: binding.HashOf("provider", Endpoint(provider), account), Idempotency: Idempotency(provider),
	}
}

// Idempotency is the Provider's promise to apply a key once, if it makes one.
func Idempotency(provider *v1alpha1.Provider) *v1alpha1.Idempotency {
	if provider == nil || provider.Spec.HTTP == nil {
		return nil
	}
	return provider.Spec.HTTP.Idempotency
}
