package policy_test

import (
	"context"
	"strings"
	"testing"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/test/property"
)

func TestACredentialInAnActionIsRefusedAndReachesNoView(t *testing.T) {
	for fields, refusedAt := range map[string]string{
		`headers: {X-Api-Key: hunter2}`:                                     "http.headers[X-Api-Key]",
		`headers: {X-Auth: hunter2}`:                                        "http.headers[X-Auth]",
		`headers: {X-Note: "${'sk_live_hunter2hunter2'}"}`:                  "http.headers[X-Note]",
		`query: {access_token: hunter2}`:                                    "http.query[access_token]",
		`query: {key: hunter2hunter2hunter2hunter2}`:                        "http.query[key]",
		`lookup: {path: /a, query: {apikey: hunter2}, appliedWhen: "true"}`: "http.lookup.query[apikey]",
		`headers: {X-Api-Key: "Key ${operation.key}", X-CSRF-Token: Fetch}`: "",
		`query: {key: OPS, include_secrets: "false", token_type: bot}`:      "",
	} {
		w := newWorld(t, `http: {provider: api, path: /items, `+fields+`}`)
		errs := effect.ValidateCredentials(w.definition.Spec)
		_, verdict, err := w.evaluate(t, nil)
		if err != nil {
			t.Fatal(err)
		}
		shown := property.JSON(t, []any{errs, verdict.Preview()})
		switch {
		case refusedAt == "" && (len(errs) > 0 || verdict.Stop != nil), strings.Contains(shown, "hunter2"):
			t.Errorf("%s: got %s", fields, shown)
		case refusedAt != "" && (len(errs) != 1 || errs[0].Field != "spec.effect."+refusedAt || verdict.Stop == nil):
			t.Errorf("%s: want a refusal at %s, got %s", fields, refusedAt, shown)
		}
	}
}

type worldWithProvider struct {
	*world
	provider v1alpha1.Provider
}

func (w worldWithProvider) Provider(context.Context, string) (*v1alpha1.Provider, error) {
	return &w.provider, nil
}

func TestAStoredProviderWithACredentialReachesNoView(t *testing.T) {
	w := worldWithProvider{world: newWorld(t, `http: {provider: api, path: /items}`)}
	w.provider.Spec.HTTP = &v1alpha1.HTTPProvider{URL: baseURL, Headers: map[string]string{"X-Api-Key": "hunter2"}}
	request, _, err := w.evaluate(t, nil)
	if err != nil {
		t.Fatal(err)
	}
	preview := policy.Evaluate(t.Context(), w, request, nil, request.CreationTimestamp.Time).Preview()
	shown := property.JSON(t, preview)
	if preview.Reason != v1alpha1.ReasonProviderUnavailable || !strings.Contains(shown, "headers[X-Api-Key]") ||
		strings.Contains(shown, "hunter2") {
		t.Errorf("got %s", shown)
	}
}

func TestARelaysIdentityIsItsLoginAndNotItsGreeting(t *testing.T) {
	hashOf := func(relay v1alpha1.SMTPProvider) string {
		relay.Host = "mail.example"
		return effect.Identity(&v1alpha1.Provider{Spec: v1alpha1.ProviderSpec{SMTP: &relay}}).Hash
	}
	// Stored Operations hold this hash.
	const stored = "sha256:f8ce2aeaba6b3f240f27f1a81ebc9ddb206003795804b1a1c02a91783bfcc1ab"
	if got := hashOf(v1alpha1.SMTPProvider{Auth: &v1alpha1.PasswordAuth{SecretName: "s"},
		EHLOName: "a.example"}); got != stored {
		t.Errorf("got %s, want %s", got, stored)
	}
	mailbox := func(name string) v1alpha1.SMTPProvider {
		return v1alpha1.SMTPProvider{OAuth2: &v1alpha1.SMTPOAuth2{Username: name}}
	}
	if hashOf(mailbox("a@studio.example")) == hashOf(mailbox("b@studio.example")) {
		t.Error("two mailboxes have one identity")
	}
}
