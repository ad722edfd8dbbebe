package policy

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"strconv"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/status"
)

// provider finds the Provider that a template names, and checks that this tenant may use it.
func (e *evaluation) provider(ctx context.Context, scope expr.Scope, template string, mail bool) (*v1alpha1.Provider, error) {
	name, err := scope.Secretless().Text(template)
	if err != nil {
		return nil, failed("the provider's name", err)
	}
	if len(validation.IsDNS1123Subdomain(name)) > 0 {
		return nil, invalidEffect(fmt.Errorf("%.253q can't be a Provider's name", name))
	}
	provider, err := e.world.Provider(ctx, name)
	switch {
	case err != nil:
		return nil, err
	case provider == nil:
		return nil, status.Wait(v1alpha1.ReasonProviderUnavailable,
			fmt.Sprintf("Provider %s does not exist.", name),
			"Ask the platform team to create it; the request then goes on.")
	case mail && provider.Spec.SMTP == nil, !mail && provider.Spec.HTTP == nil:
		return nil, status.Wait(v1alpha1.ReasonProviderUnavailable,
			fmt.Sprintf("Provider %s speaks another protocol than the action needs.", name),
			"Ask the platform team to correct the Provider or the ActionDefinition.")
	}
	serves, err := selects(provider.Spec.NamespaceSelector, e.tenantLabels)
	if err != nil || !serves {
		return nil, status.Deny(v1alpha1.ReasonWrongTenant,
			fmt.Sprintf("Provider %s does not serve tenant %s.", name, e.request.Namespace),
			"Ask the platform team for a Provider that serves this tenant.")
	}
	// One that was stored unchecked must not get as far as a view.
	if leaks := ValidateProviderCredentials(provider.Spec); len(leaks) > 0 {
		return nil, status.Wait(v1alpha1.ReasonProviderUnavailable,
			fmt.Sprintf("Provider %s can't be used, as %s holds a credential.", name, leaks[0].Field),
			"Ask the platform team to move it into a Secret; the request then goes on.")
	}
	return provider, nil
}

// selects treats no selector as one that matches all.
func selects(selector *metav1.LabelSelector, tenantLabels map[string]string) (bool, error) {
	if selector == nil {
		return true, nil
	}
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	return err == nil && parsed.Matches(labels.Set(tenantLabels)), err
}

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
