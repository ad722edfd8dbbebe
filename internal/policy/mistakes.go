package policy

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/match"
	"actiongate.dev/actiongate/internal/policy/validate"
	"actiongate.dev/actiongate/internal/spelling"
	"actiongate.dev/actiongate/internal/status"
)

// awaitCorrection makes a request wait while an object has a mistake that could make the gate laxer.
// The request is not denied, since the mistake is not the requester's.
func awaitCorrection(kind, name, mistake string) error {
	if mistake == "" {
		return nil
	}
	return status.Wait(v1alpha1.ReasonInvalid,
		fmt.Sprintf("%s %s has a mistake that could let too much through: %s", kind, name, mistake),
		"Ask the platform team to correct it; the request then goes on.")
}

func requireSafe(kind string, object metav1.Object) error {
	return awaitCorrection(kind, object.GetName(), validate.Unsafe(object))
}

// nearMiss says how a policy that does not cover the action would do so, but for a typo in its match.
func (e *evaluation) nearMiss(ctx context.Context, policy *v1alpha1.ActionPolicy) (string, error) {
	if validate.DefersCheck(policy) {
		return "", nil
	}
	terms := policy.Spec.Match
	if conflict := validate.NeverMatches(policy, policy.Status); conflict != "" {
		terms = match.ForgiveKinds(terms, e.definition)
		if match.Fits(terms, e.definition) {
			return conflict, nil
		}
	}
	terms.Actions = nil
	for i, name := range policy.Spec.Match.Actions {
		if !spelling.Typo(name, e.definition.Name) || !match.Fits(terms, e.definition) {
			continue
		}
		mistake := fmt.Sprintf("spec.match.actions[%d]: no ActionDefinition is named %s; did you mean %q? "+
			"If it was retired, remove it from the policy.", i, name, e.definition.Name)
		if len(validation.IsDNS1123Subdomain(name)) > 0 {
			return mistake, nil
		}
		if named, err := e.world.Definition(ctx, name); err != nil || named == nil {
			return mistake, err
		}
	}
	return "", nil
}
