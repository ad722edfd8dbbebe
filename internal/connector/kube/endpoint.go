package kube

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/client-go/rest"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// errUnfit marks a change that no retry can make work.
var errUnfit = errors.New("the change can't be made as written")

// endpoint is where a change's object is served.
type endpoint struct {
	rest    rest.Interface
	mapping *meta.RESTMapping
	change  Change
}

func (c *Client) locate(change Change) (endpoint, error) {
	kind := schema.FromAPIVersionAndKind(change.APIVersion, change.Kind)
	mapping, err := c.mapper.RESTMapping(kind.GroupKind(), kind.Version)
	return endpoint{rest: c.rest, mapping: mapping, change: change}, err
}

func (e endpoint) namespaced() bool { return e.mapping.Scope.Name() == meta.RESTScopeNameNamespace }

// request addresses the kind's collection. By default client-go resends any request that is answered with Retry-After.
func (e endpoint) request(method string) *rest.Request {
	resource := e.mapping.Resource
	prefix := []string{"apis", resource.Group, resource.Version}
	if resource.Group == "" {
		prefix = []string{"api", resource.Version}
	}
	return e.rest.Verb(method).MaxRetries(0).AbsPath(prefix...).
		NamespaceIfScoped(e.change.Namespace, e.namespaced()).Resource(resource.Resource)
}

// read returns the object, or nil if there is none.
func (e endpoint) read(ctx context.Context) (*unstructured.Unstructured, error) {
	current, err := decode(e.request(http.MethodGet).Name(e.change.Name).Do(ctx))
	// A 404 that is no Status is about the route, and says nothing of the object.
	if apierrors.IsNotFound(err) && !apierrors.IsUnexpectedServerError(err) {
		return nil, nil
	}
	return current, err
}

func decode(result rest.Result) (*unstructured.Unstructured, error) {
	if err := result.Error(); err != nil {
		return nil, err
	}
	raw, _ := result.Raw()
	object := &unstructured.Unstructured{}
	return object, object.UnmarshalJSON(raw)
}

// write makes the change on condition that the object is still current.
func (e endpoint) write(ctx context.Context, current *unstructured.Unstructured, dryRun bool) error {
	var request *rest.Request
	switch e.change.Type {
	case v1alpha1.ChangeCreate:
		request = e.request(http.MethodPost)
	case v1alpha1.ChangeMerge, v1alpha1.ChangeStrategic:
		patchType := types.MergePatchType
		if e.change.Type == v1alpha1.ChangeStrategic {
			patchType = types.StrategicMergePatchType
		}
		request = e.request(http.MethodPatch).Name(e.change.Name).SetHeader("Content-Type", string(patchType))
	case v1alpha1.ChangeDelete:
		return e.delete(ctx, current, dryRun)
	default:
		return fmt.Errorf("%w: %q is not a change to a Kubernetes object", errUnfit, e.change.Type)
	}
	body, err := markedBody(e.change, current)
	var raw []byte
	if err == nil {
		raw, err = json.Marshal(body)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", errUnfit, err)
	}

	// Without strict validation a misspelt field is dropped, and a change that was not made would be confirmed.
	request = request.Param("fieldValidation", metav1.FieldValidationStrict).Param("fieldManager", "actiongate")
	if !dryRun {
		return request.Body(raw).Do(ctx).Error()
	}
	would, err := decode(request.Param("dryRun", metav1.DryRunAll).Body(raw).Do(ctx))
	if err != nil {
		return err
	}
	// The API server would drop a write to the status in silence.
	status, _ := body["status"].(map[string]any)
	if len(status) > 0 && !equality.Semantic.DeepDerivative(status, would.Object["status"]) {
		return fmt.Errorf("%w: the API server ignores writes to this kind's status", errUnfit)
	}
	return nil
}

func (e endpoint) delete(ctx context.Context, current *unstructured.Unstructured, dryRun bool) error {
	options := metav1.DeleteOptions{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "DeleteOptions"},
		Preconditions: &metav1.Preconditions{
			UID: new(current.GetUID()), ResourceVersion: new(current.GetResourceVersion()),
		},
		// As kubectl does. The API's own default would orphan a Job's Pods.
		PropagationPolicy: new(metav1.DeletePropagationBackground),
	}
	if dryRun {
		options.DryRun = []string{metav1.DryRunAll}
	}
	raw, err := json.Marshal(options)
	if err != nil {
		return err
	}
	return e.request(http.MethodDelete).Name(e.change.Name).Body(raw).Do(ctx).Error()
}

// keptMarks is how many operations' keys an object's annotation keeps.
const keptMarks = 8

func marks(object *unstructured.Unstructured) []string {
	keys := object.GetAnnotations()[v1alpha1.AnnotationOperations]
	return strings.FieldsFunc(keys, func(r rune) bool { return r == ',' })
}

func marked(object *unstructured.Unstructured, key string) bool {
	return slices.Contains(marks(object), key)
}

func parseBody(change Change) (*unstructured.Unstructured, error) {
	body := &unstructured.Unstructured{}
	if change.Body == nil || utiljson.Unmarshal(change.Body.Raw, &body.Object) != nil || body.Object == nil {
		return nil, errors.New("its body is not a JSON object")
	}
	return body, nil
}

// hasPatchValues reports whether an object has the values that a patch would give it.
func hasPatchValues(change Change, current *unstructured.Unstructured) bool {
	body, err := parseBody(change)
	return err == nil && contains(current.Object, body.Object)
}

// contains reports true when in doubt: a list may be merged by key, so its items are not compared.
func contains(value, patch any) bool {
	switch wanted := patch.(type) {
	case map[string]any:
		fields, _ := value.(map[string]any)
		for name, inner := range wanted {
			if !strings.HasPrefix(name, "$") && !contains(fields[name], inner) {
				return false
			}
		}
		return true
	case []any:
		return value != nil || len(wanted) == 0
	default:
		// The API server omits many zero values.
		return fmt.Sprint(value) == fmt.Sprint(wanted) || value == nil && reflect.ValueOf(wanted).IsZero()
	}
}

// markedBody returns the object to create, or a patch that applies only to the object as it was read.
// A new object's kind, name and namespace are the change's, whatever the body says.
func markedBody(change Change, current *unstructured.Unstructured) (map[string]any, error) {
	body, err := parseBody(change)
	if err != nil {
		return nil, err
	}
	keys := []string{change.Key}
	if change.Type == v1alpha1.ChangeCreate {
		body.SetAPIVersion(change.APIVersion)
		body.SetKind(change.Kind)
		body.SetNamespace(change.Namespace)
		body.SetName(change.Name)
	} else {
		body.SetUID(current.GetUID())
		body.SetResourceVersion(current.GetResourceVersion())
		keys = append(marks(current), change.Key)
	}
	kept := strings.Join(keys[max(0, len(keys)-keptMarks):], ",")
	if unstructured.SetNestedField(body.Object, kept, "metadata", "annotations", v1alpha1.AnnotationOperations) != nil {
		return nil, errors.New("its metadata and annotations must be objects")
	}
	return body.Object, nil
}
