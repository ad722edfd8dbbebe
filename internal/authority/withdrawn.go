package authority

import (
	"context"
	"errors"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/expr"
	"actiongate.dev/actiongate/internal/outcome"
	"actiongate.dev/actiongate/internal/seal"
)

// ExpiresAt is when a request made at a time expires. An action with no definition has the default.
func ExpiresAt(definition *v1alpha1.ActionDefinition, created time.Time) time.Time {
	lifetime := v1alpha1.DefaultExpiresAfter
	if definition != nil {
		lifetime = definition.Spec.ExpiresAfter.Or(lifetime)
	}
	return created.Add(lifetime).Truncate(time.Second)
}

// CheckStillAllowed refuses the rest of an effect that has begun, if the action is now forbidden or its requester lost the right.
// No other refusal counts, since the parts that were applied may have caused it. A passing fault is returned as it is.
func CheckStillAllowed(ctx context.Context, world World, request *v1alpha1.ActionRequest, vault *seal.Vault, now time.Time) error {
	request = request.DeepCopy()
	for i := range request.Spec.Targets {
		request.Spec.Targets[i].Version = ""
	}
	e := &evaluation{world: world, request: request, vault: vault, now: now, budget: expr.NewBudget(ctx)}
	err := e.loadDefinition(ctx)
	if err == nil {
		err = e.loadScope(ctx)
	}
	if err == nil {
		// A rule that reads neither still holds where a target or fact is gone.
		if e.readTargets(ctx) == nil {
			_ = e.readFacts(ctx)
		}
		err = e.applyRules(ctx)
	}
	switch {
	case e.budget.TimedOut():
		return timedOut()
	case e.authority.Level == v1alpha1.LevelForbidden:
		return e.enforceLevel(ctx)
	}
	if stop, isStop := errors.AsType[*outcome.Stop](err); isStop && stop.Phase.Final() && stop.Reason != v1alpha1.ReasonNotAuthorized {
		return nil
	}
	return err
}
