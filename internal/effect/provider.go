package effect

import (
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/redact"
)

const maxTimeout = 10 * time.Minute

// Connection is how a Provider is reached, whatever its protocol.
type Connection struct {
	// Endpoint is the URL that calls go to.
	Endpoint string
	Timeout  v1alpha1.Duration
	// Auth names the credentials. Another protocol's login is given as the HTTP one whose Secret has the same entries.
	Auth v1alpha1.HTTPAuth
	TLS  v1alpha1.TLS
	// Idempotency is the Provider's promise to apply a key once, if it makes one.
	Idempotency *v1alpha1.Idempotency
	// account holds the settings that choose an account. Its hash is stored, so its JSON must not change.
	account any
}

// ConnectionOf returns an empty Connection for no Provider.
func ConnectionOf(provider *v1alpha1.Provider) Connection {
	if provider != nil {
		for _, protocol := range protocols {
			if connection := protocol.connection(provider.Spec); connection != nil {
				return *connection
			}
		}
	}
	return Connection{account: struct{}{}}
}

func Speaks(provider *v1alpha1.Provider, protocol Protocol) bool {
	return protocol.connection(provider.Spec) != nil
}

func Endpoint(provider *v1alpha1.Provider) string { return ConnectionOf(provider).Endpoint }

// Timeout bounds one call to a Provider. With none, it bounds a call to the API server.
func Timeout(provider *v1alpha1.Provider) time.Duration {
	return ConnectionOf(provider).Timeout.Or(v1alpha1.DefaultTimeout)
}

// Identity says which account at which endpoint a Provider is. It leaves out the credentials' values and the limits.
func Identity(provider *v1alpha1.Provider) *v1alpha1.ProviderIdentity {
	if provider == nil {
		return nil
	}
	connection := ConnectionOf(provider)
	account, _ := binding.Hash(connection.account) // It holds only strings, so it hashes.
	return &v1alpha1.ProviderIdentity{
		Name: provider.Name, UID: string(provider.UID), Idempotency: connection.Idempotency,
		Hash: binding.HashOf("provider", connection.Endpoint, account),
	}
}

// SecretNames lists the Secrets that a Provider names.
func SecretNames(provider *v1alpha1.Provider) (names []string) {
	connection := ConnectionOf(provider)
	switch auth := connection.Auth; {
	case auth.Bearer != nil:
		names = append(names, auth.Bearer.SecretName)
	case auth.Header != nil:
		names = append(names, auth.Header.SecretName)
	case auth.Basic != nil:
		names = append(names, auth.Basic.SecretName)
	case auth.OAuth2 != nil:
		names = append(names, auth.OAuth2.SecretName)
	}
	if ca := connection.TLS.CA; ca != nil {
		names = append(names, ca.SecretName)
	}
	if certificate := connection.TLS.ClientCertificate; certificate != nil {
		names = append(names, certificate.SecretName)
	}
	return names
}

// ValidateProvider finds the mistakes in a Provider that its schema can't.
func ValidateProvider(provider *v1alpha1.Provider) field.ErrorList {
	spec, path := provider.Spec, field.NewPath("spec")
	errs := metavalidation.ValidateLabelSelector(spec.NamespaceSelector,
		metavalidation.LabelSelectorValidationOptions{}, path.Child("namespaceSelector"))
	errs = slices.Concat(errs, ValidateProviderCredentials(spec), validateReferences(provider, path))
	spoken := slices.DeleteFunc(slices.Clone(protocols), func(p Protocol) bool { return !Speaks(provider, p) })
	if len(spoken) != 1 {
		return append(errs, field.Required(path, "set exactly one of "+protocolNames(ProviderField)))
	}
	return append(errs, spoken[0].validateProvider(spec, path.Child(ProviderField(spoken[0])))...)
}

// validateReferences catches a credential in the place of its Secret's name or key, which messages would repeat.
func validateReferences(provider *v1alpha1.Provider, path *field.Path) (errs field.ErrorList) {
	for _, name := range SecretNames(provider) {
		if len(validation.IsDNS1123Subdomain(name)) > 0 || redact.CredentialShape(name) {
			errs = append(errs, field.Forbidden(path, "a secretName must be the name of a Secret, and not its value"))
		}
	}
	connection := ConnectionOf(provider)
	entries := []*v1alpha1.SecretKey{connection.Auth.Bearer, connection.TLS.CA}
	if header := connection.Auth.Header; header != nil {
		entries = append(entries, &header.SecretKey)
	}
	for _, entry := range entries {
		if entry != nil && (len(validation.IsConfigMapKey(entry.Key)) > 0 || redact.CredentialShape(entry.Key)) {
			errs = append(errs,
				field.Forbidden(path, "a key must be the name of an entry in its Secret, and not its value"))
		}
	}
	return errs
}

// onlyLocal begins the refusal of a connection that is not encrypted.
const onlyLocal = "is only for loopback and names that end in .svc or .cluster.local"

// ValidateURL checks a URL that credentials are sent to. Its errors don't repeat the URL, which may hold one.
func ValidateURL(raw string, allowInsecure bool, path *field.Path) field.ErrorList {
	forbid := func(why string) field.ErrorList { return field.ErrorList{field.Forbidden(path, why)} }
	parsed, err := url.Parse(raw)
	switch {
	case err != nil || parsed.Hostname() == "" || (parsed.Scheme != "https" && parsed.Scheme != "http"):
		return forbid("must be a URL such as https://api.example.com")
	case parsed.User != nil:
		return forbid("must have no user or password: put them in a Secret and name it in auth")
	case strings.Contains(raw, "#"):
		return forbid("must have no fragment")
	case HasDotSegment(parsed.Path):
		return forbid(`must have no "." or ".." in its path`)
	case parsed.Scheme == "http" && !allowInsecure && !isLocal(parsed.Hostname()):
		return forbid("plain http " + onlyLocal + ": use https, or set allowInsecure")
	}
	return nil
}

func validateHost(host string, path *field.Path) field.ErrorList {
	_, notAddress := netip.ParseAddr(host)
	if notAddress != nil && len(validation.IsDNS1123Subdomain(canonicalHost(host))) > 0 {
		return field.ErrorList{field.Forbidden(path, "must be a host's name or address, with no scheme or port")}
	}
	return nil
}

func validateTimeout(timeout v1alpha1.Duration, path *field.Path) field.ErrorList {
	if length := timeout.Or(v1alpha1.DefaultTimeout); length <= 0 || length > maxTimeout {
		return field.ErrorList{field.Invalid(path, timeout, "must be longer than 0s and at most 10m")}
	}
	return nil
}

// isLocal reports whether traffic to a host stays on this machine or in this cluster.
// A bare name doesn't count: the resolver's search list can take it anywhere.
func isLocal(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsLoopback()
	}
	host = canonicalHost(host)
	return host == "localhost" || strings.HasSuffix(host, ".svc") || strings.HasSuffix(host, ".cluster.local")
}

func canonicalHost(host string) string {
	return strings.ToLower(strings.TrimSuffix(host, "."))
}
