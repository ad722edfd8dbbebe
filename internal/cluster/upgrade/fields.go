package upgrade

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	kjson "sigs.k8s.io/json"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/status"
)

// Decode decodes an object's JSON, and returns the paths of the fields that its Go type lacks.
func Decode(raw []byte, into any) (unknown []string, err error) {
	problems, err := kjson.UnmarshalStrict(raw, into, kjson.DisallowUnknownFields)
	for _, problem := range problems {
		field, isField := errors.AsType[kjson.FieldError](problem)
		// Kubernetes owns metadata, and may add to it.
		if isField && !strings.HasPrefix(field.FieldPath(), "metadata.") {
			unknown = append(unknown, field.FieldPath())
		}
	}
	return unknown, err
}

// CheckFields returns a Stop if an object has unknown fields.
func CheckFields(kind, name string, unknown []string) error {
	if len(unknown) == 0 {
		return nil
	}
	return status.Wait(v1alpha1.ReasonUpgradePending,
		fmt.Sprintf("%s %s has fields that this version of the operator doesn't know: %.500s.",
			kind, name, strings.Join(unknown, ", ")),
		"Wait for the upgrade to finish. If none is under way, the platform team must remove those fields.")
}

// Reader reads from the API server, and returns a Stop with a definition, Provider or policy that has unknown fields.
// To ignore one could make the gate laxer.
type Reader struct{ client.Reader }

// Get fills in the object even where it returns a Stop.
func (r Reader) Get(ctx context.Context, key client.ObjectKey, object client.Object, opts ...client.GetOption) error {
	var kind string
	switch object.(type) {
	case *v1alpha1.ActionDefinition:
		kind = "ActionDefinition"
	case *v1alpha1.ActionPolicy:
		kind = "ActionPolicy"
	case *v1alpha1.Provider:
		kind = "Provider"
	default:
		return r.Reader.Get(ctx, key, object, opts...)
	}
	var stored unstructured.Unstructured
	stored.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(kind))
	if err := r.Reader.Get(ctx, key, &stored, opts...); err != nil {
		return err
	}
	return convert(&stored, object)
}

// List checks every policy, since an unknown field may be one that says what it matches.
func (r Reader) List(ctx context.Context, list client.ObjectList, opts ...client.ListOption) error {
	policies, isPolicies := list.(*v1alpha1.ActionPolicyList)
	if !isPolicies {
		return r.Reader.List(ctx, list, opts...)
	}
	// Every live evaluation lists the policies, so read their CRD here: a stalled watch then can't hide an upgrade.
	crd := CRD()
	if err := r.Reader.Get(ctx, client.ObjectKey{Name: policiesCRD}, crd); err != nil {
		return err
	}
	if err := (Versions{policiesCRD: versionOf(crd)}).Check(); err != nil {
		return err
	}
	var stored unstructured.UnstructuredList
	stored.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind("ActionPolicyList"))
	if err := r.Reader.List(ctx, &stored, opts...); err != nil {
		return err
	}
	policies.ResourceVersion, policies.Continue = stored.GetResourceVersion(), stored.GetContinue()
	policies.Items = make([]v1alpha1.ActionPolicy, len(stored.Items))
	for i := range stored.Items {
		// A shadow policy decides nothing, whatever else it says.
		if err := convert(&stored.Items[i], &policies.Items[i]); err != nil && !policies.Items[i].InShadow() {
			return err
		}
	}
	return nil
}

func convert(stored *unstructured.Unstructured, into client.Object) error {
	raw, err := stored.MarshalJSON()
	if err != nil {
		return err
	}
	unknown, err := Decode(raw, into)
	if err != nil {
		return err
	}
	return CheckFields(stored.GetKind(), stored.GetName(), unknown)
}
