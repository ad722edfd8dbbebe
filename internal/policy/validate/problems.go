// Package validate finds the mistakes in definitions, policies and Providers, before they can affect a request.
package validate

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/lru"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/expr"
)

// Surroundings are the other objects that a definition or policy must agree with. The zero value knows of none.
type Surroundings struct {
	Definitions []v1alpha1.ActionDefinition
	// Kind gives the shape of a Kubernetes kind, or nil where that is not known.
	Kind func(schema.GroupVersionKind) *expr.Shape
	// Tenants are the namespaces that exist.
	Tenants Tenants
}

// Problems are what is wrong with a definition or policy. With any, it is not Ready.
type Problems struct {
	// Mistakes are in the object itself.
	Mistakes field.ErrorList
	// Conflicts are mismatches with other objects that are nearly always typos. Admission refuses them.
	Conflicts field.ErrorList
	// Misfits are mismatches with other objects that a later apply may well fix. Admission lets them in.
	Misfits field.ErrorList
}

// Refused returns the problems that admission refuses.
func (p Problems) Refused() field.ErrorList { return slices.Concat(p.Mistakes, p.Conflicts) }

func (p Problems) All() field.ErrorList { return slices.Concat(p.Mistakes, p.Conflicts, p.Misfits) }

// NeverMatches reports whether a conflict could let a request through unnoticed.
func (p Problems) NeverMatches() bool { return slices.ContainsFunc(p.Conflicts, failsOpen) }

// conflict adds a conflict, or only a misfit if the object defers its check.
func (p *Problems) conflict(object metav1.Object, err *field.Error, unless string) {
	if DefersCheck(object) {
		p.Misfits = append(p.Misfits, err)
		return
	}
	err.Detail += fmt.Sprintf(` (if %s later, add the annotation %s: "true")`, unless, v1alpha1.AnnotationDeferCheck)
	p.Conflicts = append(p.Conflicts, err)
}

// DefersCheck reports whether an object asks to be admitted ahead of what it depends on.
func DefersCheck(object metav1.Object) bool {
	return object.GetAnnotations()[v1alpha1.AnnotationDeferCheck] == "true"
}

const originFailsClosed = "contained"

// failsClosed marks a mistake that can't make the gate laxer: it is harmless, or an evaluation fails closed on it
// anyway. Admission refuses it all the same, but an object that is stored with it stays in use.
func failsClosed(err *field.Error) *field.Error { return err.WithOrigin(originFailsClosed) }

func failsOpen(err *field.Error) bool { return err.Origin != originFailsClosed }

// Without returns the errors that are not among the known ones.
func Without(errs, known field.ErrorList) field.ErrorList {
	seen := map[string]bool{}
	for _, err := range known {
		seen[err.Error()] = true
	}
	return slices.DeleteFunc(slices.Clone(errs), func(err *field.Error) bool { return seen[err.Error()] })
}

// Unsafe returns a mistake in a stored definition, policy or Provider that could make the gate laxer, or "".
// An object can have one if an earlier release admitted it, or if it came before the object that shows the mistake.
func Unsafe(object metav1.Object) string {
	switch object := object.(type) {
	case *v1alpha1.ActionDefinition:
		return firstUnsafe(object, object.Status, func() field.ErrorList {
			mistakes, _ := lintDefinition(object, Surroundings{})
			return append(Stored(object), mistakes...)
		})
	case *v1alpha1.ActionPolicy:
		return firstUnsafe(object, object.Status, func() field.ErrorList {
			mistakes, _ := policyMistakes(object, nil)
			return append(Stored(object), mistakes...)
		})
	case *v1alpha1.Provider:
		return firstUnsafe(object, object.Status.Observed, func() field.ErrorList {
			return append(Stored(object), ProviderTenants(object, nil).Mistakes...)
		})
	default:
		return "it is of a kind that can't be checked"
	}
}

var knownMistakes = lru.New(4096)

// firstUnsafe validates each version of an object once.
func firstUnsafe(object metav1.Object, status v1alpha1.Observed, validate func() field.ErrorList) string {
	// The informer's copy lacks the annotation that a live read has.
	_, annotated := object.GetAnnotations()[corev1.LastAppliedConfigAnnotation]
	key := [4]any{reflect.TypeOf(object), object.GetUID(), object.GetResourceVersion(), annotated}
	mistake, found := knownMistakes.Get(key)
	if !found {
		mistake = ""
		errs := validate()
		if at := slices.IndexFunc(errs, failsOpen); at >= 0 {
			mistake = errs[at].Field + ": " + errs[at].Detail
		}
		// An object that was read from a file has no version to cache it under.
		if object.GetUID() != "" && object.GetResourceVersion() != "" {
			knownMistakes.Add(key, mistake)
		}
	}
	return cmp.Or(mistake.(string), NeverMatches(object, status))
}

// NeverMatches returns the conflict that the operator found in an object's current spec, if it stops requests.
// It comes from the status because finding it takes every definition and schema, which is too slow for an evaluation.
func NeverMatches(object metav1.Object, status v1alpha1.Observed) string {
	ready := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionReady)
	current := ready != nil && status.ObservedGeneration == object.GetGeneration()
	if !current || ready.Reason != string(v1alpha1.ReasonNeverMatches) {
		return ""
	}
	return ready.Message
}
