package effect

import (
	"encoding/json"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy/expr"
)

// httpRecord is a resource that is read with GET.
type httpRecord struct{ *v1alpha1.HTTPSource }

var (
	headerShape       = &expr.Shape{Type: expr.TypeObject, Open: true, Key: expr.LowerCase, Elem: textShape}
	httpResponseShape = expr.Object(map[string]*expr.Shape{
		"status": {Type: expr.TypeInteger}, "headers": headerShape, "body": expr.AnyJSON,
	})
)

func (httpKind) record(source v1alpha1.Source) *Record {
	web := source.HTTP
	if web == nil {
		return nil
	}
	return &Record{Call{Protocol: HTTP, Provider: web.Provider}, web.Kind, web.PollInterval, httpRecord{web}}
}

func (h httpRecord) validate(l Linter, path *field.Path, variables []string) {
	validatePath(l, path.Child("path"), h.Path, variables)
}

func (h httpRecord) query(r renderer, provider *v1alpha1.Provider) (Query, error) {
	request, err := r.request(provider, v1alpha1.HTTPRequest{Path: h.Path}, "GET")
	if err != nil {
		return Query{}, err
	}
	return Query{
		HTTP: request, Path: strings.TrimPrefix(request.URL, strings.TrimSuffix(Endpoint(provider), "/")),
		// The headers can choose the account that a URL means.
		Place: binding.HashOf("record", request.URL, fmt.Sprint(request.Headers)),
	}, nil
}

func (httpRecord) found(_ expr.Scope, provider string, reply *Reply) (*Found, error) {
	if reply.Status/100 != 2 {
		return nil, fmt.Errorf("the Provider %s answered %d", provider, reply.Status)
	}
	response := reply.Value()
	return &Found{map[string]any{"headers": response["headers"], "body": response["body"]}, response}, nil
}

func (httpRecord) replyWith(body []byte) *Reply {
	if text := ""; json.Unmarshal(body, &text) == nil {
		body = []byte(text)
	}
	return &Reply{Status: 200, Headers: map[string]string{}, Body: body}
}

func (httpRecord) shapes() (map[string]*expr.Shape, *expr.Shape) {
	return map[string]*expr.Shape{"headers": headerShape, "body": expr.AnyJSON}, httpResponseShape
}
