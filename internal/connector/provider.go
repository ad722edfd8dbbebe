package connector

import (
	"fmt"
	"maps"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/net/http/httpguts"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/spelling"
)

const maxTimeout = 10 * time.Minute

// ValidateProvider finds the mistakes in a Provider that its schema can't.
func ValidateProvider(provider *v1alpha1.Provider) field.ErrorList {
	spec, path := provider.Spec, field.NewPath("spec")
	errs := metavalidation.ValidateLabelSelector(spec.NamespaceSelector,
		metavalidation.LabelSelectorValidationOptions{}, path.Child("namespaceSelector"))
	errs = append(errs, policy.ValidateProviderCredentials(spec)...)
	errs = append(errs, validateReferences(provider, path)...)
	switch {
	case (spec.HTTP == nil) == (spec.SMTP == nil):
		return append(errs, field.Required(path, "set exactly one of http and smtp"))
	case spec.HTTP != nil:
		return append(errs, validateHTTP(spec.HTTP, path.Child("http"))...)
	default:
		return append(errs, validateSMTP(spec.SMTP, path.Child("smtp"))...)
	}
}

// validateReferences catches a credential in the place of its Secret's name or key, which messages would repeat.
func validateReferences(provider *v1alpha1.Provider, path *field.Path) (errs field.ErrorList) {
	for _, name := range SecretNames(provider) {
		if len(validation.IsDNS1123Subdomain(name)) > 0 || redact.CredentialShape(name) {
			errs = append(errs, field.Forbidden(path, "a secretName must be the name of a Secret, and not its value"))
		}
	}
	auth, trust := referencesOf(provider)
	entries := []*v1alpha1.SecretKey{auth.Bearer, trust.CA}
	if auth.Header != nil {
		entries = append(entries, &auth.Header.SecretKey)
	}
	for _, entry := range entries {
		if entry != nil && (len(validation.IsConfigMapKey(entry.Key)) > 0 || redact.CredentialShape(entry.Key)) {
			errs = append(errs, field.Forbidden(path, "a key must be the name of an entry in its Secret, and not its value"))
		}
	}
	return errs
}

func validateHTTP(web *v1alpha1.HTTPProvider, path *field.Path) field.ErrorList {
	errs := ValidateURL(web.URL, web.AllowInsecure, path.Child("url"))
	if strings.Contains(web.URL, "?") {
		errs = append(errs, field.Forbidden(path.Child("url"), "must have no query: put parameters in the action, and secrets in auth"))
	}
	errs = append(errs, validateTimeout(web.Timeout, path.Child("timeout"))...)

	// Each header has one source, so that what an approver sees is what is sent.
	var taken []string
	claim := func(name string, path *field.Path) {
		switch {
		case !httpguts.ValidHeaderFieldName(name):
			errs = append(errs, field.Invalid(path, name, "is not the name of a header"))
		case policy.TransportHeader(name), slices.Contains(taken, strings.ToLower(name)):
			errs = append(errs, field.Invalid(path, name, "this header is set elsewhere, or by the gate"))
		}
		taken = append(taken, strings.ToLower(name))
	}
	if auth := web.Auth; auth != nil {
		ways := []bool{auth.Bearer != nil, auth.Header != nil, auth.Basic != nil, auth.OAuth2 != nil}
		if len(slices.DeleteFunc(ways, func(set bool) bool { return !set })) != 1 {
			errs = append(errs, field.Required(path.Child("auth"), "set exactly one of bearer, header, basic and oauth2"))
		}
		if auth.Header != nil {
			claim(auth.Header.Name, path.Child("auth", "header", "name"))
		}
		if auth.OAuth2 != nil {
			errs = append(errs, ValidateURL(auth.OAuth2.TokenURL, web.AllowInsecure, path.Child("auth", "oauth2", "tokenURL"))...)
		}
	}
	if promise := web.Idempotency; promise != nil {
		claim(promise.Header, path.Child("idempotency", "header"))
		// A provider ignores a misspelt header, and the gate would resend in the belief that it didn't.
		usual := []string{"idempotency-key", "x-idempotency-key"}
		if meant := spelling.Mistyped(strings.ToLower(promise.Header), usual); meant != "" {
			errs = append(errs, field.Invalid(path.Child("idempotency", "header"), promise.Header, fmt.Sprintf("did you mean %q?", meant)))
		}
		if promise.Retention.Or(0) <= 0 {
			errs = append(errs, field.Invalid(path.Child("idempotency", "retention"), promise.Retention, "must be longer than 0s"))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(web.Headers)) {
		at := path.Child("headers").Key(name)
		claim(name, at)
		if !httpguts.ValidHeaderFieldValue(web.Headers[name]) {
			errs = append(errs, field.Forbidden(at, "must be one line of text"))
		}
	}
	if web.TLS != nil && strings.HasPrefix(strings.ToLower(web.URL), "http:") {
		errs = append(errs, field.Forbidden(path.Child("tls"), "has no effect unless the URL is https"))
	}
	return errs
}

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
	case policy.Climbs(parsed.Path):
		return forbid(`must have no "." or ".." in its path`)
	case parsed.Scheme == "http" && !allowInsecure && !isLocal(parsed.Hostname()):
		return forbid("plain http is only for loopback and names that end in .svc or .cluster.local: use https, or set allowInsecure")
	}
	return nil
}

func validateSMTP(relay *v1alpha1.SMTPProvider, path *field.Path) field.ErrorList {
	errs := validateTimeout(relay.Timeout, path.Child("timeout"))
	if _, err := netip.ParseAddr(relay.Host); err != nil && len(validation.IsDNS1123Subdomain(canonicalHost(relay.Host))) > 0 {
		errs = append(errs, field.Forbidden(path.Child("host"), "must be a host's name or address, with no scheme or port"))
	}
	if relay.EHLOName != "" && len(validation.IsFullyQualifiedDomainName(path, canonicalHost(relay.EHLOName))) > 0 {
		errs = append(errs, field.Forbidden(path.Child("ehloName"), "must be a fully qualified name, such as gate.example.com"))
	}
	if login := relay.OAuth2; login != nil {
		at := path.Child("oauth2")
		errs = append(errs, ValidateURL(login.TokenURL, relay.AllowInsecure, at.Child("tokenURL"))...)
		if relay.Auth != nil {
			errs = append(errs, field.Forbidden(at, "set at most one of auth and oauth2"))
		}
		if strings.ContainsFunc(login.Username, unicode.IsControl) {
			errs = append(errs, field.Forbidden(at.Child("username"), "must be one line of text"))
		}
	}
	if relay.Security != v1alpha1.SMTPNone {
		return errs
	}
	if !relay.AllowInsecure && !isLocal(relay.Host) {
		errs = append(errs, field.Forbidden(path.Child("security"),
			"None is only for loopback and names that end in .svc or .cluster.local: use StartTLS or TLS, or set allowInsecure"))
	}
	if relay.TLS != nil {
		errs = append(errs, field.Forbidden(path.Child("tls"), "has no effect with security None"))
	}
	return errs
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
