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
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/spelling"
)

// httpKind is a request to a Provider. The other http_*.go files hold its requests and its reply rules.
type httpKind struct{}

func (httpKind) Name() string { return "http" }

func (httpKind) call(spec v1alpha1.ActionDefinitionSpec) *Call {
	call := spec.Effect.HTTP
	if call == nil {
		return nil
	}
	repeatable := ptr.Deref(call.Repeatable, spec.Impact == v1alpha1.ImpactRead)
	return &Call{Protocol: HTTP, Provider: call.Provider, Repeatable: repeatable}
}

func (httpKind) validate(l Linter, path *field.Path, spec v1alpha1.ActionDefinitionSpec) {
	call, path, onReply := spec.Effect.HTTP, path.Child("http"), With(inEffects, expr.Response)
	l.UseResponse(httpResponseShape)
	l.Template(path.Child("provider"), call.Provider, InRequests)
	validateRequest(l, path, call.HTTPRequest, inEffects)
	validateReplyRules(l, path, call.ReplyRules, onReply)
	validateTemplates(l, path.Child("receipt"), call.Receipt, onReply)
	validateTree(l, path.Child("result"), call.Result, onReply)
	if lookup := call.Lookup; lookup != nil {
		at := path.Child("lookup")
		validateRequest(l, at, lookup.HTTPRequest, inEffects)
		l.Condition(at.Child("appliedWhen"), lookup.AppliedWhen, onReply)
		l.Condition(at.Child("absentWhen"), lookup.AbsentWhen, onReply)
		validateTemplates(l, at.Child("receipt"), lookup.Receipt, onReply)
		if !slices.Contains([]string{"", "GET", "POST"}, lookup.Method) {
			l.Add(field.NotSupported(at.Child("method"), lookup.Method, []string{"GET", "POST"}))
		}
	}
}

// validateRead catches a write that was copied from a read: it would be resent after a lost reply, and have no twins.
func (httpKind) validateRead(l Linter, path *field.Path, effect v1alpha1.Effect) {
	call, path := effect.HTTP, path.Child("http", "method")
	switch {
	case slices.Contains([]string{"", "GET"}, call.Method):
	case slices.Contains([]string{"PUT", "PATCH", "DELETE"}, call.Method):
		l.Invalid(path, call.Method, "changes something, so the impact must be Write or Destructive, not Read")
	case call.Repeatable == nil:
		l.Invalid(path, call.Method, "would be sent again freely, since the impact is Read; "+
			"set the impact to Write, or `repeatable: true` if this POST only reads")
	}
}

func (httpKind) findCredentials(search *credentialSearch, spec v1alpha1.ActionDefinitionSpec) {
	root := field.NewPath("spec")
	for i, role := range spec.Targets {
		if role.HTTP != nil {
			search.text(root.Child("targets").Index(i).Child("http", "path"), role.HTTP.Path)
		}
	}
	for i, role := range spec.Facts {
		if role.HTTP != nil {
			search.text(root.Child("facts").Index(i).Child("http", "path"), role.HTTP.Path)
		}
	}
	if call := spec.Effect.HTTP; call != nil {
		search.request(root.Child("effect", "http"), call.HTTPRequest)
		if call.Lookup != nil {
			search.request(root.Child("effect", "http", "lookup"), call.Lookup.HTTPRequest)
		}
	}
	for i, change := range spec.Effect.Changes {
		if change.HTTP != nil {
			search.request(root.Child("effect", "changes").Index(i).Child("http"), change.HTTP.HTTPRequest)
		}
	}
}

func (httpKind) render(r renderer, into *v1alpha1.RenderedEffect) (err error) {
	call, method := r.Definition.Spec.Effect.HTTP, "POST"
	if call == nil {
		return nil
	}
	if r.Definition.Spec.Impact == v1alpha1.ImpactRead {
		method = "GET"
	}
	into.HTTP, err = r.request(r.Provider, call.HTTPRequest, method)
	if err == nil && call.Lookup != nil {
		// A lookup that can't be rendered must fail now, and not when an unknown outcome depends on it.
		_, err = r.request(r.Provider, call.Lookup.HTTPRequest, "GET")
	}
	return err
}

func (k httpKind) plan(r renderer, plain, _ v1alpha1.RenderedEffect, into *Plan) (err error) {
	if plain.HTTP == nil {
		return nil
	}
	spec := r.Definition.Spec
	call, isRead, repeatable := spec.Effect.HTTP, spec.Impact == v1alpha1.ImpactRead, k.call(spec).Repeatable
	part := Part{
		Name: "the call to " + r.Provider.Name, Provider: Identity(r.Provider), Call: plain.HTTP,
		Repeatable: repeatable, ReadOnly: repeatable && isRead,
		Rules: call.ReplyRules, Receipt: call.Receipt, Result: call.Result,
	}
	if part.Result == nil && isRead {
		part.Result = &v1alpha1.JSON{Raw: []byte(`"${response.body}"`)}
	}
	if lookup := call.Lookup; lookup != nil {
		part.Lookup = &Lookup{AppliedWhen: lookup.AppliedWhen, AbsentWhen: lookup.AbsentWhen, Receipt: lookup.Receipt}
		if part.Lookup.Request, err = r.request(r.Provider, lookup.HTTPRequest, "GET"); err != nil {
			return err
		}
		into.ShownLookup, err = r.redacting().request(r.Provider, lookup.HTTPRequest, "GET")
	}
	into.Parts = append(into.Parts, part)
	return err
}

func (httpKind) applies(part Part) bool {
	return part.HTTP() != nil || part.Lookup != nil && part.Lookup.Request != nil
}

func (httpKind) describe(rendered v1alpha1.RenderedEffect) []Step {
	if rendered.HTTP == nil {
		return nil
	}
	return []Step{describeRequest("", rendered.HTTP)}
}

func (httpKind) omit(rendered *v1alpha1.RenderedEffect, detail Detail) {
	if rendered.HTTP != nil && detail == ProviderName {
		rendered.HTTP.Provider = ""
	}
	omitFromRequest(rendered.HTTP, detail)
}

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
	search.endpoint(field.NewPath("spec", "http"), spec.HTTP)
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
