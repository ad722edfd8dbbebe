package effect

import (
	"cmp"
	"fmt"
	"maps"
	"net/textproto"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/http/httpguts"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/status"
)

func validateRequest(l Linter, path *field.Path, request v1alpha1.HTTPRequest, variables []string) {
	validatePath(l, path.Child("path"), request.Path, variables)
	validateTemplates(l, path.Child("query"), request.Query, variables)
	validateTemplates(l, path.Child("headers"), request.Headers, variables)
	for _, name := range slices.Sorted(maps.Keys(request.Headers)) {
		if !httpguts.ValidHeaderFieldName(name) || isTransportHeader(name) || strings.EqualFold(name, "Authorization") {
			l.Invalid(path.Child("headers", name), name, "is not a header that an action may set")
		}
	}
	if request.JSON != nil && request.Form != nil {
		l.Add(field.Forbidden(path.Child("form"), "a request has json or form, not both"))
		return
	}
	validateTree(l, path.Child("json"), request.JSON, variables)
	if request.Form != nil {
		validateTree(l, path.Child("form"), &v1alpha1.JSON{Raw: request.Form.Raw}, variables)
	}
}

// isTransportHeader reports whether a header chooses the host, frames the message or is meant for a proxy.
// No manifest may set one.
func isTransportHeader(name string) bool {
	return slices.Contains([]string{
		"host", "connection", "content-length", "transfer-encoding", "te", "trailer", "upgrade", "expect",
		"proxy-authorization",
	}, strings.ToLower(name))
}

func validatePath(l Linter, path *field.Path, template string, variables []string) {
	l.Template(path, template, variables)
	segments, _ := expr.Parse(template)
	var outline strings.Builder
	for _, segment := range segments {
		if segment.IsExpression {
			segment.Text = "x"
		}
		outline.WriteString(segment.Text)
	}
	decoded, err := url.PathUnescape(outline.String())
	staysBelow := err == nil && strings.HasPrefix(template, "/") && !HasDotSegment(decoded)
	if len(segments) > 0 && (!staysBelow || strings.ContainsAny(outline.String(), "?# \t\r\n")) {
		l.Invalid(path, template, "must begin with / and have no .., space, ? or #; parameters go in query")
	}
}

// request renders a request to a Provider. method is the default.
func (r renderer) request(
	provider *v1alpha1.Provider, template v1alpha1.HTTPRequest, method string,
) (rendered *v1alpha1.RenderedHTTP, err error) {
	// A definition that was stored while the webhooks were down must not get its credential into a view.
	var search credentialSearch
	search.request(field.NewPath("http"), template)
	if len(search.errs) > 0 {
		return nil, status.Deny(v1alpha1.ReasonInvalidEffect,
			fmt.Sprintf("The action can't be used, as its %s holds a credential.", search.errs[0].Field),
			"Ask the platform team to move it into the Provider's Secret.")
	}
	rendered = &v1alpha1.RenderedHTTP{Provider: provider.Name, Method: cmp.Or(template.Method, method)}
	if rendered.URL, err = r.url(provider.Spec.HTTP.URL, template); err != nil {
		return nil, err
	}
	if rendered.Headers, err = r.headers(template.Headers, provider.Spec.HTTP.Headers); err != nil {
		return nil, err
	}
	switch {
	case template.JSON != nil:
		rendered.JSON, err = r.body(template.JSON.Raw)
	case template.Form != nil:
		value, err := renderTree(r.Scope, template.Form.Raw)
		if err != nil {
			return nil, err
		}
		rendered.Form = map[string]string{}
		return rendered, r.addToForm(rendered.Form, "", value, new(formRoom))
	}
	return rendered, err
}

func (r renderer) url(base string, template v1alpha1.HTTPRequest) (string, error) {
	path, err := r.Scope.Escaped(template.Path, escapeSegment)
	if err != nil {
		return "", err
	}
	if !strings.HasPrefix(path, "/") || HasDotSegment(path) {
		return "", deny.InvalidEffect("the path must stay below the Provider's URL")
	}
	query := url.Values{}
	for _, name := range slices.Sorted(maps.Keys(template.Query)) {
		value, err := r.Scope.Value(template.Query[name])
		if err != nil {
			return "", err
		}
		if texts := textsOf(value); len(texts) > 0 {
			query[name] = texts
		}
	}
	address := strings.TrimSuffix(base, "/") + path
	if len(query) > 0 {
		address += "?" + query.Encode()
	}
	if r.redacted {
		address = strings.ReplaceAll(address, url.PathEscape(redact.Redacted), redact.Redacted)
	}
	return address, nil
}

// escapeSegment also refuses what a server that decodes before it routes would take for another path.
func escapeSegment(value string) (string, error) {
	switch {
	case value == "":
		return "", deny.InvalidEffect("a value in the path is empty")
	case HasDotSegment(value):
		return "", deny.InvalidEffect("a value in the path has a segment . or .., which would leave its place")
	default:
		return url.PathEscape(value), nil
	}
}

// HasDotSegment reports whether a decoded path has a segment that some server would read as "." or "..".
// Proxies decode %2F before they normalise, IIS splits at backslashes, and Tomcat drops what follows a semicolon.
func HasDotSegment(path string) bool {
	for segment := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '/' || r == '\\' }) {
		if name, _, _ := strings.Cut(segment, ";"); name == "." || name == ".." {
			return true
		}
	}
	return false
}

// headers lets the Provider's own headers win, since they may choose the account.
func (r renderer) headers(templates, fixed map[string]string) (map[string]string, error) {
	headers := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(templates)) {
		value, err := r.Scope.Value(templates[name])
		if err != nil {
			return nil, err
		}
		texts := textsOf(value)
		text := strings.Join(texts, ", ")
		if strings.ContainsFunc(text, unicode.IsControl) {
			return nil, deny.InvalidEffect("header %s would hold a line break or another control character", name)
		}
		if len(texts) > 0 {
			headers[textproto.CanonicalMIMEHeaderKey(name)] = text
		}
	}
	for name, value := range fixed {
		headers[textproto.CanonicalMIMEHeaderKey(name)] = value
	}
	return headers, nil
}

// formRoom bounds the bytes of a form's field names, since a long name is repeated for each item below it.
// It is ample for any form within the limit on an effect.
const formRoom = 32 * v1alpha1.MaxEffectBytes

// addToForm writes nested values as a[b] and a[0].
func (r renderer) addToForm(form map[string]string, name string, value any, room *int) error {
	*room -= len(name)
	if *room < 0 {
		return deny.TooLarge(
			"The names of the form's fields alone are past the limit of 256 KiB on the rendered effect.")
	}
	switch value := value.(type) {
	case nil:
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			child := key
			if name != "" {
				// A bracket would let a value choose which field it lands in.
				if (key == "" || strings.ContainsAny(key, "[]")) && !r.redacted {
					return deny.InvalidEffect("a nested key of the form is empty or holds a square bracket")
				}
				child = name + "[" + key + "]"
			}
			if err := r.addToForm(form, child, value[key], room); err != nil {
				return err
			}
		}
	case []any:
		for i, item := range value {
			if err := r.addToForm(form, fmt.Sprintf("%s[%d]", name, i), item, room); err != nil {
				return err
			}
		}
	default:
		if _, taken := form[name]; taken && !r.redacted {
			return deny.InvalidEffect("two fields of the form have the same name")
		}
		text, err := expr.Text(value)
		form[name] = text
		return err
	}
	return nil
}

func describeRequest(about string, call *v1alpha1.RenderedHTTP) Step {
	step := Step{Title: about + call.Method + " " + call.URL, Provider: call.Provider}
	verbs := map[string]string{"GET": "Read from", "PUT": "Update at", "PATCH": "Update at", "DELETE": "Delete at"}
	step.Plain = cmp.Or(verbs[call.Method], "Send to") + " " + call.Provider
	for _, name := range slices.Sorted(maps.Keys(call.Headers)) {
		step.Fields = append(step.Fields, Field{"header " + name, call.Headers[name]})
	}
	for _, name := range slices.Sorted(maps.Keys(call.Form)) {
		step.Fields = append(step.Fields, Field{"form " + name, call.Form[name]})
	}
	if call.JSON != nil {
		step.Fields = append(step.Fields, FieldsOfJSON(call.JSON.Raw)...)
	}
	return step
}

func omitFromRequest(call *v1alpha1.RenderedHTTP, detail Detail) {
	switch {
	case call == nil:
	case detail == Content:
		call.JSON, call.Form = nil, nil
		call.URL, _, _ = strings.Cut(call.URL, "?")
	case detail == Headers:
		call.Headers = nil
	}
}
