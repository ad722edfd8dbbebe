package kube

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"actiongate.dev/actiongate/api/v1alpha1"
)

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
