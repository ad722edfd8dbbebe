package effect

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/spelling"
)

func (httpKind) connection(spec v1alpha1.ProviderSpec) *Connection {
	web := spec.HTTP
	if web == nil {
		return nil
	}
	tls := ptr.Deref(web.TLS, v1alpha1.TLS{})
	return &Connection{
		Endpoint: web.URL, Timeout: web.Timeout, Idempotency: web.Idempotency,
		Auth: ptr.Deref(web.Auth, v1alpha1.HTTPAuth{}), TLS: tls,
		account: struct {
			Headers     map[string]string           `json:"headers,omitempty"`
			Auth        *v1alpha1.HTTPAuth          `json:"auth,omitempty"`
			Certificate *v1alpha1.ClientCertificate `json:"certificate,omitempty"`
		}{web.Headers, web.Auth, tls.ClientCertificate},
	}
}

func (httpKind) findProviderCredentials(search *credentialSearch, spec v1alpha1.ProviderSpec) {
	if web := spec.HTTP; web != nil {
		path := field.NewPath("spec", "http")
		search.url(path.Child("url"), web.URL)
		search.entries(path.Child("headers"), web.Headers, isCredential, headerRemedy)
		if web.Auth != nil && web.Auth.OAuth2 != nil {
			search.grant(path.Child("auth", "oauth2"), web.Auth.OAuth2)
		}
	}
}

func (httpKind) validateProvider(spec v1alpha1.ProviderSpec, path *field.Path) field.ErrorList {
	web := spec.HTTP
	errs := ValidateURL(web.URL, web.AllowInsecure, path.Child("url"))
	if strings.Contains(web.URL, "?") {
		errs = append(errs, field.Forbidden(path.Child("url"),
			"must have no query: put parameters in the action, and secrets in auth"))
	}
	errs = append(errs, validateTimeout(web.Timeout, path.Child("timeout"))...)

	// Each header has one source, so that what an approver sees is what is sent.
	var taken []string
	claim := func(name string, path *field.Path) {
		switch {
		case !httpguts.ValidHeaderFieldName(name):
			errs = append(errs, field.Invalid(path, name, "is not the name of a header"))
		case isTransportHeader(name), slices.Contains(taken, strings.ToLower(name)):
			errs = append(errs, field.Invalid(path, name, "this header is set elsewhere, or by the gate"))
		}
		taken = append(taken, strings.ToLower(name))
	}
	if auth, at := web.Auth, path.Child("auth"); auth != nil {
		if !exactlyOne(auth.Bearer != nil, auth.Header != nil, auth.Basic != nil, auth.OAuth2 != nil) {
			errs = append(errs, field.Required(at, "set exactly one of bearer, header, basic and oauth2"))
		}
		if auth.Header != nil {
			claim(auth.Header.Name, at.Child("header", "name"))
		}
		if auth.OAuth2 != nil {
			errs = append(errs, ValidateURL(auth.OAuth2.TokenURL, web.AllowInsecure, at.Child("oauth2", "tokenURL"))...)
		}
	}
	if promise, at := web.Idempotency, path.Child("idempotency"); promise != nil {
		claim(promise.Header, at.Child("header"))
		// A provider ignores a misspelt header, and the gate would resend in the belief that it didn't.
		usual := []string{"idempotency-key", "x-idempotency-key"}
		if meant := spelling.Mistyped(strings.ToLower(promise.Header), usual); meant != "" {
			advice := fmt.Sprintf("did you mean %q?", meant)
			errs = append(errs, field.Invalid(at.Child("header"), promise.Header, advice))
		}
		if promise.Retention.Or(0) <= 0 {
			errs = append(errs, field.Invalid(at.Child("retention"), promise.Retention, "must be longer than 0s"))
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
