package effect

import (
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/redact"
)

// Only a request's arguments can be withheld. What a Provider or definition spells out is shown in every review and
// record, so these checks refuse a credential there. Their errors never repeat a value.

const (
	headerRemedy = "holds a credential, and approvers see headers: " +
		"put it in a Secret, and name that in the Provider's auth.header or auth.bearer"
	valueRemedy = "holds a credential, which others could read: " +
		"put it in a Secret, and name that in the Provider's auth"
)

var (
	// credentialName adds names that APIs give their keys to those of redact.SensitiveKey.
	credentialName = regexp.MustCompile(`(?i)((api|app|application|auth|access|consumer|functions|licen[cs]e|master|` +
		`subscription|user)[-_]?(key|token)|(^|[-_])(auth|authentication|assertion|pass|pwd))$`)
	// These names are as often harmless, so the value must look random too.
	vagueName   = regexp.MustCompile(`(?i)(^|[-_])(key|sig|signature|code|appid)$`)
	randomValue = regexp.MustCompile(`^[\w+/=%-]{24,}$`)
	// cursorName matches the paging cursors that APIs call tokens.
	cursorName = regexp.MustCompile(`(?i)^(page|next|next[-_]?page|continuation|sync|pagination)[-_]?token$`)
	// settingValues are settings under a name that has a secret's word, such as X-Atlassian-Token: no-check.
	settingValues = []string{"", "0", "1", "true", "false", "none", "fetch", "no-check", "nocheck"}
)

// isCredential judges a header or parameter by its name and its literal value.
func isCredential(name, value string) bool {
	switch {
	case redact.CredentialShape(value), strings.EqualFold(name, "Authorization"):
		return true
	case slices.Contains(settingValues, strings.ToLower(value)), cursorName.MatchString(name):
		return false
	case redact.SensitiveKey(name), credentialName.MatchString(name):
		return true
	default:
		return vagueName.MatchString(name) && randomValue.MatchString(value) && strings.ContainsAny(value, "0123456789")
	}
}

// isCredentialTemplate lets a template such as "Bearer ${args.token}" have a secret's name.
func isCredentialTemplate(name, template string) bool {
	if strings.Contains(template, "${") {
		return redact.CredentialShape(template)
	}
	return isCredential(name, template)
}

// credentialSearch collects the fields that hold a credential.
type credentialSearch struct{ errs field.ErrorList }

func (s *credentialSearch) text(path *field.Path, value string) {
	if redact.CredentialShape(value) {
		s.errs = append(s.errs, field.Forbidden(path, valueRemedy))
	}
}

func (s *credentialSearch) entries(
	path *field.Path, entries map[string]string, holdsOne func(name, value string) bool, remedy string,
) {
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		if holdsOne(name, entries[name]) {
			s.errs = append(s.errs, field.Forbidden(path.Key(name), remedy))
		}
	}
}

func (s *credentialSearch) request(path *field.Path, request v1alpha1.HTTPRequest) {
	s.text(path.Child("path"), request.Path)
	s.entries(path.Child("query"), request.Query, isCredentialTemplate, valueRemedy)
	s.entries(path.Child("headers"), request.Headers, isCredentialTemplate, headerRemedy)
}

func (s *credentialSearch) endpoint(path *field.Path, web *v1alpha1.HTTPProvider) {
	if web == nil {
		return
	}
	s.url(path.Child("url"), web.URL)
	s.entries(path.Child("headers"), web.Headers, isCredential, headerRemedy)
	if web.Auth != nil && web.Auth.OAuth2 != nil {
		s.grant(path.Child("auth", "oauth2"), web.Auth.OAuth2)
	}
}

func (s *credentialSearch) url(path *field.Path, address string) {
	s.text(path, address)
	_, rawQuery, _ := strings.Cut(address, "?")
	query, _ := url.ParseQuery(rawQuery) // What parses is checked.
	if slices.ContainsFunc(slices.Collect(maps.Keys(query)), func(name string) bool {
		return isCredential(name, query.Get(name))
	}) {
		s.errs = append(s.errs, field.Forbidden(path, valueRemedy))
	}
}

func (s *credentialSearch) grant(path *field.Path, grant *v1alpha1.OAuth2Auth) {
	s.url(path.Child("tokenURL"), grant.TokenURL)
	for i, scope := range grant.Scopes {
		s.text(path.Child("scopes").Index(i), scope)
	}
	// Token exchange has parameters such as requested_token_use, whose values are plain words.
	s.entries(path.Child("parameters"), grant.Parameters, func(name, value string) bool {
		return isCredential(name, value) && name != "requested_token_use"
	}, "holds a credential, which others could read: put the client's secret in the Secret, as clientSecret")
}

// ValidateCredentials refuses a credential that is written into a definition.
func ValidateCredentials(spec v1alpha1.ActionDefinitionSpec) field.ErrorList {
	var search credentialSearch
	for _, protocol := range protocols {
		protocol.findCredentials(&search, spec)
	}
	return search.errs
}

// ValidateProviderCredentials refuses a credential that is written into a Provider, and not into its Secret.
func ValidateProviderCredentials(spec v1alpha1.ProviderSpec) field.ErrorList {
	var search credentialSearch
	for _, protocol := range protocols {
		protocol.findProviderCredentials(&search, spec)
	}
	return search.errs
}
