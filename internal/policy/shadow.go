package policy

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/policy/levels"
	"actiongate.dev/actiongate/internal/safetext"
	"actiongate.dev/actiongate/internal/status"
)

const (
	// shadowSteps keeps all the shadow policies of a request within the cost of one evaluation.
	shadowSteps = expr.MaxSteps / v1alpha1.MaxShadowResults
	// The API's bounds on a ShadowResult.
	maxShadowCause, maxShadowMessage = 128, 512
)

// SlowWorld is a World whose reads can take time, which a shadow policy must not cost a request.
type SlowWorld interface {
	// ForShadows returns a World that answers at once, or nil if no shadow policy is to be tried.
	ForShadows() World
}

// WithoutMessages is what a requester may read of shadow results. A message may quote values that it has no right to,
// and would tell an agent to obey a rule that is not in force.
func WithoutMessages(results []v1alpha1.ShadowResult) []v1alpha1.ShadowResult {
	results = slices.Clone(results)
	for i := range results {
		results[i].Message = ""
	}
	return results
}

// tryShadows tries each shadow policy by itself, as if it alone were enforced, on a request that is allowed.
func (e *evaluation) tryShadows(ctx context.Context, verdict *Verdict) {
	world := e.world
	if slow, isSlow := world.(SlowWorld); isSlow {
		world = slow.ForShadows()
	}
	if world == nil || len(e.shadows) == 0 {
		return
	}
	clock := expr.NewTrialBudget(ctx)
	for i := 0; i < len(e.shadows) && len(verdict.Shadow) < v1alpha1.MaxShadowResults; i++ {
		t := newTrial(verdict.sent, world, *verdict, clock.ForkWith(shadowSteps))
		result, applies := t.try(ctx, &e.shadows[i])
		if !applies {
			continue
		}
		verdict.Shadow = append(verdict.Shadow, result)
		// A shadow sum holds what the enforced one would: nothing of a request that would have been refused.
		for _, charge := range t.charges {
			refused := result.Change == v1alpha1.ShadowDeny || result.Change == v1alpha1.ShadowError
			if !refused && (!charge.Unreviewed || !t.needsMoreApproval()) {
				verdict.ShadowCharges = append(verdict.ShadowCharges, charge)
			}
		}
	}
}

// trial is a copy of an evaluation that shares nothing which a policy can change.
type trial struct {
	evaluation
	enforced Verdict
}

func newTrial(sent *evaluation, world World, enforced Verdict, budget *expr.Budget) *trial {
	return &trial{enforced: enforced, evaluation: evaluation{
		world: world, request: sent.request, now: sent.now, budget: budget, scope: sent.scope.Apart(budget),
		definition: sent.definition, tenantLabels: sent.tenantLabels,
		authority: *enforced.Authority.DeepCopy(), grants: enforced.Grants,
	}}
}

func (t *trial) try(ctx context.Context, policy *v1alpha1.ActionPolicy) (result v1alpha1.ShadowResult, applies bool) {
	if applies, err := t.applies(ctx, policy); err != nil {
		result = t.stopped(err, "a mistake in the policy")
	} else if applies {
		result = t.judge(ctx, policy)
	} else {
		return result, false
	}
	result.Policy, result.Generation = policy.Name, policy.Generation
	result.Cause = safetext.Clip(status.Text(result.Cause), maxShadowCause)
	result.Message = safetext.Clip(result.Message, maxShadowMessage)
	return result, true
}

func (t *trial) judge(ctx context.Context, policy *v1alpha1.ActionPolicy) v1alpha1.ShadowResult {
	t.policies = []v1alpha1.ActionPolicy{*policy}
	for _, precondition := range policy.Spec.Preconditions {
		if err := t.checkPreconditions([]v1alpha1.Precondition{precondition}, ""); err != nil {
			return t.stopped(err, "precondition "+precondition.Name)
		}
	}
	_, err := t.matchRules(v1alpha1.SourcePolicy, policy.Name, policy.Spec.Rules...)
	if err == nil && t.authority.Level != v1alpha1.LevelForbidden {
		err = t.applyBudgets(ctx)
	}
	if err != nil {
		return t.stopped(err, t.judging)
	}
	result := t.strictestRule()
	switch err := t.enforceLevel(ctx); {
	case err != nil:
		stopped := t.stopped(err, result.Cause)
		stopped.Level = t.authority.Level
		return stopped
	case t.waiting != nil:
		result.Change, result.Message = v1alpha1.ShadowWait, t.waiting.Message
		result.Cause = "precondition " + t.precondition
	case t.needsMoreApproval():
		result.Change = v1alpha1.ShadowReview
	case t.authority.Notify && !t.enforced.Authority.Notify:
		result.Change = v1alpha1.ShadowNotify
	default:
		result = v1alpha1.ShadowResult{Change: v1alpha1.ShadowNone}
	}
	result.Level = t.authority.Level
	return result
}

// strictestRule gives the cause and message of the strictest rule or budget that the trial added.
func (t *trial) strictestRule() (result v1alpha1.ShadowResult) {
	level := v1alpha1.LevelAutonomous
	for _, rule := range t.authority.Rules[len(t.enforced.Authority.Rules):] {
		if !levels.Below(level, rule.Level) {
			continue
		}
		level, result.Cause, result.Message = rule.Level, "rule "+rule.Name, rule.Message
		if rule.Source == v1alpha1.SourceBudget {
			result.Cause = "budget " + rule.Name
		}
	}
	return result
}

func (t *trial) needsMoreApproval() bool {
	was, now := *t.enforced.Authority, t.authority
	losesGrant := len(t.enforced.GrantsFor(was)) > 0 && len(t.enforced.GrantsFor(now)) == 0
	return losesGrant || now.Approvals > was.Approvals || len(now.Approvers) > len(was.Approvers)
}

// stopped is the result of a policy that would have refused the request, or made it wait.
func (t *trial) stopped(err error, cause string) v1alpha1.ShadowResult {
	state := status.Of(err)
	result := v1alpha1.ShadowResult{Change: v1alpha1.ShadowDeny, Cause: cause, Message: state.Message}
	switch {
	case state.Reason != v1alpha1.ReasonExpressionFailed && !state.Phase.Final():
		result.Change = v1alpha1.ShadowWait
	case state.Reason != v1alpha1.ReasonExpressionFailed:
	case t.budget.Exhausted() || t.budget.TimedOut():
		result.Change, result.Cause = v1alpha1.ShadowError, strings.TrimSpace(cause+" (too costly to try)")
		result.Message = fmt.Sprintf("A shadow policy may use %d steps, and all of them together %s. "+
			"An enforced one may use more.", shadowSteps, expr.TrialDeadline)
	default:
		result.Change = v1alpha1.ShadowError
	}
	return result
}
