package policy

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/textproto"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	effects "actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/status"
)

func (r renderer) http(provider *v1alpha1.Provider, template v1alpha1.HTTPRequest, method string) (*v1alpha1.RenderedHTTP, error) {
	// A definition that was stored unchecked must not get its credential into a view.
	var search credentialSearch
	if search.request(field.NewPath("http"), template); len(search.errs) > 0 {
		return nil, status.Deny(v1alpha1.ReasonInvalidEffect,
			fmt.Sprintf("The action can't be used, as its %s holds a credential.", search.errs[0].Field),
			"Ask the platform team to move it into the Provider's Secret.")
	}
	rendered := &v1alpha1.RenderedHTTP{Provider: provider.Name, Method: cmp.Or(template.Method, method)}
	var err error
	if rendered.URL, err = r.url(provider.Spec.HTTP.URL, template); err != nil {
		return nil, err
	}
	if rendered.Headers, err = r.headers(template.Headers, provider.Spec.HTTP.Headers); err != nil {
		return nil, err
	}
	switch {
	case template.JSON != nil:
		value, err := r.tree(template.JSON.Raw)
		if err != nil {
			return nil, err
		}
		rendered.JSON, err = body(value)
		return rendered, err
	case template.Form != nil:
		value, err := r.tree(template.Form.Raw)
		if err != nil {
			return nil, err
		}
		rendered.Form = map[string]string{}
		return rendered, r.flatten(rendered.Form, "", value, new(formRoom))
	default:
		return rendered, nil
	}
}

func (r renderer) url(base string, template v1alpha1.HTTPRequest) (string, error) {
	path, err := r.scope.Escaped(template.Path, escapeSegment)
	if err != nil {
		return "", err
	}
	if !strings.HasPrefix(path, "/") || Climbs(path) {
		return "", invalidEffect(errors.New("the path must stay below the Provider's URL"))
	}
	query := url.Values{}
	for _, name := range slices.Sorted(maps.Keys(template.Query)) {
		value, err := r.scope.Value(template.Query[name])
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
		return "", invalidEffect(errors.New("a value in the path is empty"))
	case Climbs(value):
		return "", invalidEffect(errors.New("a value in the path has a segment . or .., which would leave its place"))
	default:
		return url.PathEscape(value), nil
	}
}

// Climbs reports whether a decoded path has a segment that some server would read as "." or "..".
// Proxies decode %2F before they normalise, IIS splits at backslashes, and Tomcat drops what follows a semicolon.
func Climbs(path string) bool {
	for segment := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '/' || r == '\\' }) {
		if name, _, _ := strings.Cut(segment, ";"); name == "." || name == ".." {
			return true
		}
	}
	return false
}

// textsOf gives a list's items or a single value as text, leaving out nulls.
func textsOf(value any) (texts []string) {
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	for _, item := range items {
		if text, err := expr.Text(item); err == nil {
			texts = append(texts, text)
		}
	}
	return texts
}

// headers lets the Provider's own win, since they may choose the account.
func (r renderer) headers(templates, fixed map[string]string) (map[string]string, error) {
	headers := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(templates)) {
		value, err := r.scope.Value(templates[name])
		if err != nil {
			return nil, err
		}
		texts := textsOf(value)
		text := strings.Join(texts, ", ")
		if strings.ContainsFunc(text, unicode.IsControl) {
			return nil, invalidEffect(fmt.Errorf("header %s would hold a line break or another control character", name))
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

// formRoom stops a long name from being written out for each of many items. It is ample for any form within the limit.
const formRoom = 32 * v1alpha1.MaxEffectBytes

// flatten writes nested values as a[b] and a[0].
func (r renderer) flatten(form map[string]string, name string, value any, room *int) error {
	if *room -= len(name); *room < 0 {
		return effects.TooLarge("The names of the form's fields alone are past the limit of 256 KiB on the rendered effect.")
	}
	switch value := value.(type) {
	case nil:
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			child := key
			if name != "" {
				// A bracket would let a value choose which field it lands in.
				if (key == "" || strings.ContainsAny(key, "[]")) && !r.redacted {
					return invalidEffect(errors.New("a nested key of the form is empty or holds a square bracket"))
				}
				child = name + "[" + key + "]"
			}
			if err := r.flatten(form, child, value[key], room); err != nil {
				return err
			}
		}
	case []any:
		for i, item := range value {
			if err := r.flatten(form, fmt.Sprintf("%s[%d]", name, i), item, room); err != nil {
				return err
			}
		}
	default:
		if _, taken := form[name]; taken && !r.redacted {
			return invalidEffect(errors.New("two fields of the form have the same name"))
		}
		text, err := expr.Text(value)
		form[name] = text
		return err
	}
	return nil
}
