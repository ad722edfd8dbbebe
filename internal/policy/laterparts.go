package policy

import (
	"context"
	"errors"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/status"
)

// CheckStillAllowed refuses to retry a later part of an effect if the action is now forbidden or gone, or its
// requester has lost the right to it. Preconditions and missing targets don't count, since the parts that were
// applied may be their cause.
func CheckStillAllowed(
	ctx context.Context, world World, request *v1alpha1.ActionRequest, vault *seal.Vault, now time.Time,
) error {
	e := laterEvaluation(ctx, world, request, vault, now)
	return e.checkForbidden(ctx, func(ctx context.Context) error {
		err := inOrder(ctx, e.readTargets, e.readFacts)
		if err != nil && status.Of(err).Phase.Final() {
			return nil
		}
		return err
	})
}

// ForbiddenOutright is the refusal of a rule that forbids a request whatever its targets and facts, or nil.
// Rules that read targets or facts were written for their state before the effect, and might stop every effect halfway.
func ForbiddenOutright(
	ctx context.Context, world World, request *v1alpha1.ActionRequest, vault *seal.Vault, now time.Time,
) *status.Stop {
	readNothing := func(context.Context) error { return nil }
	err := laterEvaluation(ctx, world, request, vault, now).checkForbidden(ctx, readNothing)
	if stop, isStop := errors.AsType[*status.Stop](err); isStop && stop.Reason == v1alpha1.ReasonForbidden {
		return stop
	}
	return nil
}

// laterEvaluation is for a request whose effect has begun. It ignores the pinned versions, which the effect has
// changed, and the expiry, which the Operation enforces.
func laterEvaluation(
	ctx context.Context, world World, request *v1alpha1.ActionRequest, vault *seal.Vault, now time.Time,
) *evaluation {
	request = request.DeepCopy()
	request.CreationTimestamp.Time = now.Add(time.Second)
	for i := range request.Spec.Targets {
		request.Spec.Targets[i].Version = ""
	}
	return &evaluation{world: world, request: request, vault: vault, now: now, budget: expr.NewBudget(ctx)}
}

func (e *evaluation) checkForbidden(ctx context.Context, readObjects func(context.Context) error) error {
	err := inOrder(ctx, e.loadDefinition, e.loadScope, readObjects, e.matchForbidding)
	switch {
	case e.budget.TimedOut():
		return timedOut()
	case err == nil && e.authority.Level == v1alpha1.LevelForbidden:
		return e.enforceLevel(ctx)
	}
	return err
}

// matchForbidding tries each rule by itself, so that one which reads what is gone can't hide another.
func (e *evaluation) matchForbidding(ctx context.Context) error {
	_ = e.applyOwnRules()
	policies, err := e.world.Policies(ctx)
	for _, policy := range enforcedOn(e.definition, policies, e.tenantLabels) {
		for _, rule := range policy.Spec.Rules {
			if rule.Level == v1alpha1.LevelForbidden {
				_, _ = e.matchRules(v1alpha1.SourcePolicy, policy.Name, rule)
			}
		}
	}
	return err
}
