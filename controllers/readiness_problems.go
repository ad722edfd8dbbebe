package controllers

import (
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/validation/field"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
)

// unfitBy turns the problems of a definition, policy or Provider into its readiness. There must be some.
func unfitBy(problems policy.Problems) readiness {
	found := readiness{status.Reconciling, v1alpha1.ReasonInvalid, problems.All().ToAggregate().Error()}
	if len(problems.Mistakes) > 0 {
		found.health = status.Stalled
	}
	if problems.NeverMatches() {
		found.reason = v1alpha1.ReasonNeverMatches
	}
	return found
}

// withManifest adds the blanks and unknown fields that an earlier version stored.
func withManifest(manifest field.ErrorList, problems policy.Problems) policy.Problems {
	problems.Mistakes = slices.Concat(manifest, problems.Mistakes)
	return problems
}

// trustChanges reports whether a write that left the spec alone may have mended a mistake or shown one.
func trustChanges(was, now client.Object) bool {
	before, after := observedOf(was), observedOf(now)
	if before == nil || was.GetResourceVersion() == now.GetResourceVersion() {
		return false
	}
	// The cache drops kubectl's annotation, so a change to that shows only as a write that changed nothing else.
	metadataOnly := equality.Semantic.DeepEqual(before, after)
	if provider, isProvider := was.(*v1alpha1.Provider); isProvider {
		metadataOnly = equality.Semantic.DeepEqual(provider.Status, now.(*v1alpha1.Provider).Status)
	}
	return metadataOnly || (policy.NeverMatches(was, *before) == "") != (policy.NeverMatches(now, *after) == "")
}

func observedOf(object client.Object) *v1alpha1.Observed {
	switch object := object.(type) {
	case *v1alpha1.ActionDefinition:
		return &object.Status
	case *v1alpha1.ActionPolicy:
		return &object.Status
	case *v1alpha1.Provider:
		return &object.Status.Observed
	default:
		return nil
	}
}

var labelChanges = builder.WithPredicates(predicate.LabelChangedPredicate{})

// testsTenant reports whether a rule's condition may name a namespace or its labels.
func testsTenant(rule v1alpha1.Rule) bool { return strings.Contains(rule.When, "tenant") }

// schemaRecheck is how often an object that fits is looked at again, since the operator can't watch CRDs.
const schemaRecheck = 10 * time.Minute

// lookAgain schedules the next pass. What is missing usually comes with the same `kubectl apply`, so that is soon at first.
func lookAgain(status v1alpha1.Observed, waiting bool) ctrl.Result {
	if !waiting {
		return ctrl.Result{RequeueAfter: schemaRecheck}
	}
	lasted := time.Since(meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionReady).LastTransitionTime.Time)
	return ctrl.Result{RequeueAfter: min(max(lasted/4, time.Second), 30*time.Second)}
}
