package policy

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/lru"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/spelling"
	"actiongate.dev/actiongate/internal/status"
)

// An object may be stored with a mistake: an earlier version admitted it, or it came before what shows the mistake.
// Requests wait for its correction if the mistake could make the gate laxer. They are not denied, since they did no wrong.

func awaitCorrection(kind, name, mistake string) error {
	return status.Wait(v1alpha1.ReasonInvalid,
		fmt.Sprintf("%s %s has a mistake that could let too much through: %s", kind, name, mistake),
		"Ask the platform team to correct it; the request then goes on.")
}

func trustDefinition(definition *v1alpha1.ActionDefinition) error {
	return trust("ActionDefinition", definition, definition.Status, func() field.ErrorList {
		mistakes, _ := lintDefinition(definition, Surroundings{})
		return append(ValidateStored(definition), mistakes...)
	})
}

func trustPolicy(policy *v1alpha1.ActionPolicy) error {
	return trust("ActionPolicy", policy, policy.Status, func() field.ErrorList {
		mistakes, _ := policyMistakes(policy, nil)
		return append(ValidateStored(policy), mistakes...)
	})
}

func trustProvider(provider *v1alpha1.Provider) error {
	if provider == nil {
		return nil
	}
	return trust("Provider", provider, provider.Status.Observed, func() field.ErrorList {
		return append(ValidateStored(provider), ValidateProviderTenants(provider, nil).Mistakes...)
	})
}

var knownMistakes = lru.New(4096)

func trust(kind string, object metav1.Object, status v1alpha1.Observed, validate func() field.ErrorList) error {
	// The cache's copy lacks the annotation that a live read has.
	_, annotated := object.GetAnnotations()[corev1.LastAppliedConfigAnnotation]
	key := [4]any{kind, object.GetUID(), object.GetResourceVersion(), annotated}
	mistake, found := knownMistakes.Get(key)
	if !found {
		mistake = ""
		errs := validate()
		if at := slices.IndexFunc(errs, failsOpen); at >= 0 {
			mistake = errs[at].Field + ": " + errs[at].Detail
		}
		// One that was read from a file has no version to know it by.
		if object.GetUID() != "" && object.GetResourceVersion() != "" {
			knownMistakes.Add(key, mistake)
		}
	}
	if mistake := cmp.Or(mistake.(string), NeverMatches(object, status)); mistake != "" {
		return awaitCorrection(kind, object.GetName(), mistake)
	}
	return nil
}

// NeverMatches returns the conflict that the operator found in an object's current spec, if it is one that stops requests.
// It comes from the status because finding it takes every definition and schema, which is too much for each evaluation.
func NeverMatches(object metav1.Object, status v1alpha1.Observed) string {
	ready := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionReady)
	current := ready != nil && status.ObservedGeneration == object.GetGeneration()
	if !current || ready.Reason != string(v1alpha1.ReasonNeverMatches) {
		return ""
	}
	return ready.Message
}

// nearMiss says how a policy that does not cover the action would do so, but for a typo in its match.
func (e *evaluation) nearMiss(ctx context.Context, policy *v1alpha1.ActionPolicy) (string, error) {
	if defersCheck(policy) {
		return "", nil
	}
	match := policy.Spec.Match
	if conflict := NeverMatches(policy, policy.Status); conflict != "" {
		if slices.ContainsFunc(match.TargetKinds, func(kind string) bool { return kindMeant(e.definition, kind) != "" }) {
			match.TargetKinds = nil
		}
		if matches(match, e.definition) {
			return conflict, nil
		}
	}
	match.Actions = nil
	for i, name := range policy.Spec.Match.Actions {
		if !spelling.Typo(name, e.definition.Name) || !matches(match, e.definition) {
			continue
		}
		mistake := fmt.Sprintf("spec.match.actions[%d]: no ActionDefinition is named %s; did you mean %q? If it was retired, remove it from the policy.",
			i, name, e.definition.Name)
		if len(validation.IsDNS1123Subdomain(name)) > 0 {
			return mistake, nil
		}
		if named, err := e.world.Definition(ctx, name); err != nil || named == nil {
			return mistake, err
		}
	}
	return "", nil
}
