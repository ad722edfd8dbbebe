package validate

import (
	"cmp"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/lru"

	"actiongate.dev/actiongate/api/v1alpha1"
)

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
