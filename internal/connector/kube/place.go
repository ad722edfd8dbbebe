package kube

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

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

// place is where a change's object is served.
type place struct {
	rest    rest.Interface
	mapping *meta.RESTMapping
	change  Change
}

func (c *Client) locate(change Change) (place, error) {
	kind := schema.FromAPIVersionAndKind(change.APIVersion, change.Kind)
	mapping, err := c.mapper.RESTMapping(kind.GroupKind(), kind.Version)
	return place{rest: c.rest, mapping: mapping, change: change}, err
}

func (p place) namespaced() bool { return p.mapping.Scope.Name() == meta.RESTScopeNameNamespace }

// request addresses the kind's collection. Left to itself, client-go resends any request that is answered with Retry-After.
func (p place) request(method string) *rest.Request {
	resource := p.mapping.Resource
	prefix := []string{"apis", resource.Group, resource.Version}
	if resource.Group == "" {
		prefix = []string{"api", resource.Version}
	}
	return p.rest.Verb(method).MaxRetries(0).AbsPath(prefix...).
		NamespaceIfScoped(p.change.Namespace, p.namespaced()).Resource(resource.Resource)
}

// read returns the object, or nil if there is none.
func (p place) read(ctx context.Context) (*unstructured.Unstructured, error) {
	current, err := decode(p.request(http.MethodGet).Name(p.change.Name).Do(ctx))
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

// write makes the change on condition that the object is still current. It returns the RBAC verb that it used.
func (p place) write(ctx context.Context, current *unstructured.Unstructured, dryRun bool) (verb string, err error) {
	var request *rest.Request
	var body any
	switch p.change.Type {
	case v1alpha1.ChangeCreate:
		verb, request = "create", p.request(http.MethodPost)
		body, err = newObject(p.change)
	case v1alpha1.ChangeMerge, v1alpha1.ChangeStrategic:
		patchType := types.MergePatchType
		if p.change.Type == v1alpha1.ChangeStrategic {
			patchType = types.StrategicMergePatchType
		}
		verb, request = "patch", p.request(http.MethodPatch).Name(p.change.Name).SetHeader("Content-Type", string(patchType))
		body, err = conditionalPatch(p.change, current)
	case v1alpha1.ChangeDelete:
		return "delete", p.delete(ctx, current, dryRun)
	default:
		err = fmt.Errorf("%q is not a change to a Kubernetes object", p.change.Type)
	}
	var raw []byte
	if err == nil {
		raw, err = json.Marshal(body)
	}
	if err != nil {
		return verb, fmt.Errorf("%w: %w", errUnfit, err)
	}

	// Without strict validation a misspelt field is dropped, and the change would be confirmed without having been made.
	request = request.Param("fieldManager", "actiongate").Param("fieldValidation", metav1.FieldValidationStrict).Body(raw)
	if !dryRun {
		return verb, request.Do(ctx).Error()
	}
	would, err := decode(request.Param("dryRun", metav1.DryRunAll).Do(ctx))
	if err != nil {
		return verb, err
	}
	return verb, checkStatus(raw, would)
}

// checkStatus refuses a write to a status that the API server would silently drop.
func checkStatus(body []byte, would *unstructured.Unstructured) error {
	var asked struct {
		Status any `json:"status"`
	}
	if err := utiljson.Unmarshal(body, &asked); err != nil {
		return err
	}
	if status, ok := asked.Status.(map[string]any); ok && len(status) > 0 && !equality.Semantic.DeepDerivative(status, would.Object["status"]) {
		return fmt.Errorf("%w: the API server ignores writes to this kind's status", errUnfit)
	}
	return nil
}

func (p place) delete(ctx context.Context, current *unstructured.Unstructured, dryRun bool) error {
	options := metav1.DeleteOptions{
		TypeMeta:      metav1.TypeMeta{APIVersion: "v1", Kind: "DeleteOptions"},
		Preconditions: &metav1.Preconditions{UID: new(current.GetUID()), ResourceVersion: new(current.GetResourceVersion())},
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
	return p.request(http.MethodDelete).Name(p.change.Name).Body(raw).Do(ctx).Error()
}
