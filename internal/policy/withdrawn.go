package policy

import (
	"context"
	"errors"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/policy/match"
	"actiongate.dev/actiongate/internal/status"
)

// ExpiresAt is when a request made at a time expires. An action with no definition has the default.
func ExpiresAt(definition *v1alpha1.ActionDefinition, created time.Time) time.Time {
	lifetime := v1alpha1.DefaultExpiresAfter
	if definition != nil {
		lifetime = definition.Spec.ExpiresAfter.Or(lifetime)
	}
	return created.Add(lifetime).Truncate(time.Second)
}

// CheckStillAllowed refuses to retry a later part of an effect if the action is now forbidden or gone, or its requester lost the right.
// Preconditions don't count, and nor does a target that is gone, since the parts that were applied may be the cause.
func CheckStillAllowed(ctx context.Context, world World, request *v1alpha1.ActionRequest, vault *seal.Vault, now time.Time) error {
	e := laterEvaluation(ctx, world, request, vault, now)
	return e.checkForbidden(ctx, func(ctx context.Context) error {
		err := e.readTargets(ctx)
		if err == nil {
			err = e.readFacts(ctx)
		}
		if err != nil && status.Of(err).Phase.Final() {
			return nil
		}
		return err
	})
}

// ForbiddenOutright is the refusal of a rule that forbids a request whatever its targets and facts, or nil.
// Rules on those were written for the state before the effect, and might stop every effect halfway.
func ForbiddenOutright(ctx context.Context, world World, request *v1alpha1.ActionRequest, vault *seal.Vault, now time.Time) *status.Stop {
	err := laterEvaluation(ctx, world, request, vault, now).checkForbidden(ctx, func(context.Context) error { return nil })
	if stop, isStop := errors.AsType[*status.Stop](err); isStop && stop.Reason == v1alpha1.ReasonForbidden {
		return stop
	}
	return nil
}

// laterEvaluation is of a request whose effect has begun: its pinned versions have moved, and its Operation knows its expiry.
func laterEvaluation(ctx context.Context, world World, request *v1alpha1.ActionRequest, vault *seal.Vault, now time.Time) *evaluation {
	request = request.DeepCopy()
	request.CreationTimestamp.Time = now.Add(time.Second)
	for i := range request.Spec.Targets {
		request.Spec.Targets[i].Version = ""
	}
	return &evaluation{world: world, request: request, vault: vault, now: now, budget: expr.NewBudget(ctx)}
}

func (e *evaluation) checkForbidden(ctx context.Context, readObjects func(context.Context) error) (err error) {
	for _, step := range []func(context.Context) error{e.loadDefinition, e.loadScope, readObjects, e.matchForbidding} {
		if err == nil {
			err = step(ctx)
		}
	}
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
	for _, policy := range policies {
		if applies, _ := match.Selects(policy.Spec.Match.NamespaceSelector, e.tenantLabels); !applies || !match.Covers(&policy, e.definition) {
			continue
		}
		for _, rule := range policy.Spec.Rules {
			if rule.Level == v1alpha1.LevelForbidden {
				_, _ = e.matchRules(v1alpha1.SourcePolicy, policy.Name, []v1alpha1.Rule{rule})
			}
		}
	}
	return err
}
