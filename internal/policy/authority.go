package policy

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/levels"
	"actiongate.dev/actiongate/internal/status"
)

// maxListed is the API's bound on each list in an Authority.
const maxListed = 256

// Stricter returns an authority that asks for all that either one does.
func Stricter(a, b v1alpha1.Authority) v1alpha1.Authority {
	return v1alpha1.Authority{
		Level: levels.All[max(levels.Rank(a.Level), levels.Rank(b.Level))], Approvals: max(a.Approvals, b.Approvals),
		Notify: a.Notify || b.Notify, Approvers: union(a.Approvers, b.Approvers),
		Rules: union(a.Rules, b.Rules), Policies: union(a.Policies, b.Policies),
	}
}

// Reviewed returns an authority that asks for at least one approval.
func Reviewed(need v1alpha1.Authority) v1alpha1.Authority {
	return Stricter(need, v1alpha1.Authority{Level: v1alpha1.LevelReview, Approvals: 1})
}

func union[T any](a, b []T) []T {
	all := slices.Clone(a)
	for _, item := range b {
		if !slices.ContainsFunc(all, func(other T) bool { return reflect.DeepEqual(item, other) }) {
			all = append(all, item)
		}
	}
	return all
}

// raise adds one rule's requirements.
func (e *evaluation) raise(rule v1alpha1.MatchedRule, approvers []v1alpha1.ApproverRequirement) {
	rule.Message = status.Text(rule.Message)
	asked := v1alpha1.Authority{
		Level: rule.Level, Approvals: levels.Approvals[rule.Level], Notify: rule.Level == v1alpha1.LevelNotify,
		Approvers: approvers, Rules: []v1alpha1.MatchedRule{rule},
	}
	for _, requirement := range approvers {
		asked.Approvals = max(asked.Approvals, requirement.Count)
	}
	e.authority = Stricter(e.authority, asked)
}

// enforceLevel refuses what no approval can allow.
func (e *evaluation) enforceLevel(ctx context.Context) error {
	if max(len(e.authority.Rules), len(e.authority.Policies), len(e.authority.Approvers)) > maxListed {
		e.authority = v1alpha1.Authority{}
		return status.Deny(v1alpha1.ReasonLimitExceeded,
			fmt.Sprintf("More than %d policies, rules or requirements apply.", maxListed),
			"Ask the platform team to merge some.")
	}
	level := e.authority.Level
	if levels.Below(level, v1alpha1.LevelHumanOnly) {
		return nil
	}
	atLevel := func(rule v1alpha1.MatchedRule) bool { return levels.Rank(rule.Level) == levels.Rank(level) }
	cause := e.authority.Rules[slices.IndexFunc(e.authority.Rules, atLevel)]
	reason, why := v1alpha1.ReasonForbidden, "is forbidden"
	remedy := "Don't try it another way. Only the platform team can change the rule."
	switch {
	case level == v1alpha1.LevelHumanOnly:
		person, err := e.world.IsPerson(ctx, e.request.Spec.Principal, e.request.Namespace, e.definition.Name)
		if err != nil || person {
			return err
		}
		reason, why = v1alpha1.ReasonHumanOnly, "may be requested only by a person"
		remedy = "Ask a person to make the request; another must approve it."
	case cause.Source == v1alpha1.SourceBudget:
		reason = v1alpha1.ReasonBudgetExceeded
		remedy = "Wait for the budget's window to move on. Don't split the action."
	}
	e.deniedByPolicy = true
	return status.Deny(reason, fmt.Sprintf("%s %s, by %s", e.definition.Name, why, Explain(cause)),
		cmp.Or(e.remedy, remedy))
}

// Explain names a matched rule and gives its message.
func Explain(rule v1alpha1.MatchedRule) string {
	var name string
	switch {
	case rule.Source == v1alpha1.SourceRefusal:
		name = "the refusal of request " + rule.Owner
	case rule.Source == v1alpha1.SourceRepeat && rule.Name == v1alpha1.RuleRollback:
		name = "a possible rollback of the cluster"
	case rule.Source == v1alpha1.SourceRepeat:
		name = "the earlier request " + rule.Owner
	case rule.Source == v1alpha1.SourceBudget:
		name = fmt.Sprintf("budget %s of policy %s", rule.Name, rule.Owner)
	case rule.Source == v1alpha1.SourcePolicy:
		name = fmt.Sprintf("rule %s of policy %s", rule.Name, rule.Owner)
	case rule.Name != "":
		name = fmt.Sprintf("rule %s of the definition", rule.Name)
	default:
		name = "the definition's default level"
	}
	if rule.Message == "" {
		return name + "."
	}
	return name + ": " + rule.Message
}
