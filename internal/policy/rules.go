package policy

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/policy/levels"
	"actiongate.dev/actiongate/internal/policy/match"
	"actiongate.dev/actiongate/internal/policy/validate"
	"actiongate.dev/actiongate/internal/status"
)

// conditions is the scope of anything that decides. Only there is the time known, so that rendering is repeatable.
func (e *evaluation) conditions() expr.Scope { return e.scope.With(expr.Now, e.now) }

// message fills in a message. One that fails to render must not change the verdict that it explains.
func (e *evaluation) message(template, fallback string) string {
	text, err := e.conditions().Redacting().Text(template)
	if err != nil {
		return fallback
	}
	return cmp.Or(text, fallback)
}

func (e *evaluation) checkPreconditions(context.Context) error {
	for _, precondition := range e.definition.Spec.Preconditions {
		holds, err := e.conditions().Condition(precondition.Require)
		if err != nil {
			return deny.Failed("precondition "+precondition.Name, err)
		}
		if holds {
			continue
		}
		e.precondition = precondition.Name
		phase := v1alpha1.PhaseDenied
		if precondition.Outcome == v1alpha1.OutcomeConflict {
			phase = v1alpha1.PhaseConflict
		}
		return status.NewStop(phase, v1alpha1.ReasonPreconditionFailed,
			fmt.Sprintf("%s (precondition %s)", e.message(precondition.Message, "A precondition does not hold."), precondition.Name),
			e.message(precondition.Remedy, "Make a new request once it holds."))
	}
	return nil
}

func (e *evaluation) applyRules(ctx context.Context) error {
	if err := e.applyOwnRules(); err != nil {
		return err
	}
	policies, err := e.world.Policies(ctx)
	if err != nil {
		return err
	}
	for _, policy := range slices.SortedFunc(slices.Values(policies), func(a, b v1alpha1.ActionPolicy) int { return cmp.Compare(a.Name, b.Name) }) {
		covers, nearMiss := match.Covers(&policy, e.definition), ""
		if !covers {
			if nearMiss, err = e.nearMiss(ctx, &policy); err != nil {
				return err
			}
		}
		if !covers && nearMiss == "" {
			continue
		}
		applies, err := match.Selects(policy.Spec.Match.NamespaceSelector, e.tenantLabels)
		if err != nil {
			return deny.Failed("the namespaceSelector of policy "+policy.Name, err)
		}
		if !applies {
			continue
		}
		if !covers {
			return awaitCorrection("ActionPolicy", policy.Name, nearMiss)
		}
		if err := requireSafe("ActionPolicy", &policy); err != nil {
			return err
		}
		e.policies = append(e.policies, policy)
		e.authority.Policies = append(e.authority.Policies, v1alpha1.PolicyReference{Name: policy.Name, Version: policy.Spec.Version})
		matched, err := e.matchRules(v1alpha1.SourcePolicy, policy.Name, policy.Spec.Rules)
		if err != nil {
			return err
		}
		for _, rule := range matched {
			e.policyRules = append(e.policyRules, policyRule{policy.Name, rule})
		}
	}
	return nil
}

func (e *evaluation) applyOwnRules() error {
	own, name := e.definition.Spec.Authority, e.definition.Name
	lostCondition := func(rule v1alpha1.Rule) bool { return validate.AlwaysLowers(rule, own) }
	e.authority.Level = v1alpha1.LevelAutonomous
	matched, err := e.matchRules(v1alpha1.SourceDefinition, name, slices.DeleteFunc(slices.Clone(own.Rules), lostCondition))
	if err != nil {
		return err
	}
	if len(matched) == 0 {
		e.raise(v1alpha1.MatchedRule{Source: v1alpha1.SourceDefinition, Owner: name, Level: own.Level}, own.Approvers)
		return nil
	}
	// A stored rule that lost its condition never replaces the default, but it still outweighs a laxer rule that did.
	_, err = e.matchRules(v1alpha1.SourceDefinition, name, slices.DeleteFunc(slices.Clone(own.Rules), func(rule v1alpha1.Rule) bool {
		return !lostCondition(rule) || rule.Level == v1alpha1.LevelAutonomous
	}))
	return err
}

func (e *evaluation) matchRules(source v1alpha1.RuleSource, owner string, rules []v1alpha1.Rule) (matched []v1alpha1.Rule, err error) {
	for _, rule := range rules {
		holds, err := e.conditions().Condition(rule.When)
		if err != nil {
			return nil, deny.Failed(fmt.Sprintf("rule %s of %s", rule.Name, owner), err)
		}
		if !holds {
			continue
		}
		matched = append(matched, rule)
		if levels.Below(e.authority.Level, rule.Level) {
			e.remedy = e.message(rule.Remedy, "")
		}
		e.raise(v1alpha1.MatchedRule{Source: source, Owner: owner, Name: rule.Name, Level: rule.Level, Message: e.message(rule.Message, "")}, rule.Approvers)
	}
	return matched, nil
}
