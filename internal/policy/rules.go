package policy

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/policy/levels"
	"actiongate.dev/actiongate/internal/policy/match"
	"actiongate.dev/actiongate/internal/policy/validate"
	"actiongate.dev/actiongate/internal/spelling"
	"actiongate.dev/actiongate/internal/status"
)

// conditions is the scope of rules and preconditions. Only they may read `now`, so that rendering is repeatable.
func (e *evaluation) conditions() expr.Scope { return e.scope.With(expr.Now, e.now) }

// message fills in a message. One that fails to render must not change the verdict that it explains.
func (e *evaluation) message(template, fallback string) string {
	if text, err := e.conditions().Redacting().Text(template); err == nil && text != "" {
		return text
	}
	return fallback
}

// applyRules applies the definition's own rules, and then the policies in order of name.
func (e *evaluation) applyRules(ctx context.Context) error {
	if err := e.applyOwnRules(); err != nil {
		return err
	}
	policies, err := e.world.Policies(ctx)
	if err != nil {
		return err
	}
	byName := func(a, b v1alpha1.ActionPolicy) int { return cmp.Compare(a.Name, b.Name) }
	for _, policy := range slices.SortedFunc(slices.Values(policies), byName) {
		if policy.InShadow() {
			e.shadows = append(e.shadows, policy)
			continue
		}
		if err := e.applyPolicy(ctx, &policy); err != nil {
			return err
		}
	}
	return nil
}

// applies reports whether a policy is about the request. It returns an error if a mistake keeps it from being used.
func (e *evaluation) applies(ctx context.Context, policy *v1alpha1.ActionPolicy) (_ bool, err error) {
	var typo string
	if !match.Covers(policy, e.definition) {
		typo, err = e.nearMiss(ctx, policy)
		if err != nil || typo == "" {
			return false, err
		}
	}
	selected, err := match.Selects(policy.Spec.Match.NamespaceSelector, e.tenantLabels)
	switch {
	case err != nil:
		return false, deny.Failed("the namespaceSelector of policy "+policy.Name, err)
	case !selected:
		return false, nil
	case typo != "":
		return false, awaitCorrection("ActionPolicy", policy.Name, typo)
	}
	return true, requireSafe("ActionPolicy", policy)
}

func (e *evaluation) applyPolicy(ctx context.Context, policy *v1alpha1.ActionPolicy) error {
	if applies, err := e.applies(ctx, policy); err != nil || !applies {
		return err
	}
	e.policies = append(e.policies, *policy)
	reference := v1alpha1.PolicyReference{Name: policy.Name, Version: policy.Spec.Version}
	e.authority.Policies = append(e.authority.Policies, reference)
	if err := e.checkPreconditions(policy.Spec.Preconditions, " of policy "+policy.Name); err != nil {
		return err
	}
	matched, err := e.matchRules(v1alpha1.SourcePolicy, policy.Name, policy.Spec.Rules...)
	for _, rule := range matched {
		e.policyRules = append(e.policyRules, policyRule{policy.Name, rule})
	}
	return err
}

func (e *evaluation) applyOwnRules() error {
	own, name := e.definition.Spec.Authority, e.definition.Name
	// A stored rule may have lost its condition. It never replaces the default, but it does outweigh a laxer rule.
	var sound, lostCondition []v1alpha1.Rule
	for _, rule := range own.Rules {
		if !validate.AlwaysLowers(rule, own) {
			sound = append(sound, rule)
		} else if rule.Level != v1alpha1.LevelAutonomous {
			lostCondition = append(lostCondition, rule)
		}
	}
	e.authority.Level = v1alpha1.LevelAutonomous
	matched, err := e.matchRules(v1alpha1.SourceDefinition, name, sound...)
	if err != nil {
		return err
	}
	if len(matched) == 0 {
		e.raise(v1alpha1.MatchedRule{Source: v1alpha1.SourceDefinition, Owner: name, Level: own.Level}, own.Approvers)
		return nil
	}
	_, err = e.matchRules(v1alpha1.SourceDefinition, name, lostCondition...)
	return err
}

// matchRules raises the authority by each rule whose condition holds, and returns those rules.
func (e *evaluation) matchRules(
	source v1alpha1.RuleSource, owner string, rules ...v1alpha1.Rule,
) (matched []v1alpha1.Rule, err error) {
	for _, rule := range rules {
		e.judging = "rule " + rule.Name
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
		e.raise(v1alpha1.MatchedRule{
			Source: source, Owner: owner, Name: rule.Name, Level: rule.Level, Message: e.message(rule.Message, ""),
		}, rule.Approvers)
	}
	return matched, nil
}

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
