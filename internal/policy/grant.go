package policy

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/policy/levels"
	"actiongate.dev/actiongate/internal/policy/match"
)

// GrantTermsOf are the terms of a grant that is made now, in a tenant with these labels.
func GrantTermsOf(
	definition *v1alpha1.ActionDefinition, policies []v1alpha1.ActionPolicy, tenantLabels map[string]string,
) v1alpha1.GrantTerms {
	terms := v1alpha1.GrantTerms{DefinitionUID: definition.UID, DefinitionGeneration: definition.Generation}
	for _, policy := range enforcedOn(definition, policies, tenantLabels) {
		if policy.Spec.Version != "" {
			terms.Policies = append(terms.Policies,
				v1alpha1.PolicyReference{Name: policy.Name, Version: policy.Spec.Version})
		}
	}
	slices.SortFunc(terms.Policies, func(a, b v1alpha1.PolicyReference) int { return cmp.Compare(a.Name, b.Name) })
	return terms
}

func enforcedOn(
	definition *v1alpha1.ActionDefinition, policies []v1alpha1.ActionPolicy, tenantLabels map[string]string,
) []v1alpha1.ActionPolicy {
	return slices.DeleteFunc(slices.Clone(policies), func(policy v1alpha1.ActionPolicy) bool {
		// A selector that can't be read stops every request, so it makes no difference here.
		selected, _ := match.Selects(policy.Spec.Match.NamespaceSelector, tenantLabels)
		return policy.InShadow() || !selected || !match.Covers(&policy, definition)
	})
}

// ChangedTerms says what has changed since a grant was made. It is empty if nothing has.
func ChangedTerms(grant *v1alpha1.ActionGrant, now v1alpha1.GrantTerms) string {
	then := grant.Spec.Terms
	if then == nil || then.DefinitionUID != now.DefinitionUID || then.DefinitionGeneration != now.DefinitionGeneration {
		return fmt.Sprintf("ActionDefinition %s has changed", grant.Spec.Action)
	}
	for _, policy := range slices.Concat(then.Policies, now.Policies) {
		if slices.Contains(then.Policies, policy) != slices.Contains(now.Policies, policy) {
			return ChangedPolicy(policy.Name)
		}
	}
	return ""
}

// ChangedPolicy is what ChangedTerms says of a policy.
func ChangedPolicy(name string) string {
	return fmt.Sprintf("ActionPolicy %s has changed its version, or begun or ceased to apply", name)
}

// GrantOpenTo reports whether a grant has not ended for a request: it has a use for it, and is neither stale nor
// expired. Its seal, its terms and its maker's right are checked apart.
func GrantOpenTo(grant *v1alpha1.ActionGrant, request types.UID, now time.Time) bool {
	ended := grant.Status.Phase == v1alpha1.GrantStale || grant.Status.Phase == v1alpha1.GrantExpired ||
		grant.DeletionTimestamp != nil || !now.Before(grant.Spec.ExpiresAt.Time)
	return !ended && (grant.UsesLeft() > 0 || grant.UseBy(request) > 0)
}

// findGrants keeps the grants that stand, and cover the request. Whether one serves depends on all that the request
// turns out to need; see GrantFor.
func (e *evaluation) findGrants(ctx context.Context) error {
	needsOne := e.authority.Level == v1alpha1.LevelReview || e.request.Status.ReviewRequired
	// Nobody could acknowledge a value that is withheld only because it looks like a secret.
	if e.definition.Spec.Authority.Grants == nil || !needsOne || len(redact.Undeclared(e.view)) > 0 {
		return nil
	}
	grants, err := e.world.Grants(ctx, e.request.Namespace, e.definition.Name)
	if err != nil {
		return err
	}
	terms := GrantTermsOf(e.definition, e.policies, e.tenantLabels)
	// The conditions have steps of their own, so that a costly one can't make a rule fail and deny the request.
	conditions := e.conditions().Secretless().Within(expr.NewBudget(ctx))
	for i := range grants {
		grant := &grants[i]
		own := grant.Spec.Requester == e.request.Spec.Principal.Username
		if !own || !GrantOpenTo(grant, e.request.UID, e.now) || ChangedTerms(grant, terms) != "" {
			continue
		}
		// A condition that fails covers nothing, and the request gets its usual review.
		if covers, _ := conditions.Condition(grant.Spec.When); !covers {
			continue
		}
		if stands, err := e.world.GrantStands(ctx, grant, e.request.Spec.Principal); err != nil {
			return err
		} else if stands {
			e.grants = append(e.grants, grant)
		}
	}
	if conditions.Budget().TimedOut() {
		return timedOut()
	}
	// A request stays with the grant that it has spent a use of. Otherwise the one that expires first is used up first.
	slices.SortFunc(e.grants, func(a, b *v1alpha1.ActionGrant) int {
		return cmp.Or(cmp.Compare(b.UseBy(e.request.UID), a.UseBy(e.request.UID)),
			a.Spec.ExpiresAt.Compare(b.Spec.ExpiresAt.Time), cmp.Compare(a.Name, b.Name))
	})
	return nil
}

// GrantsFor lists those of the verdict's grants that can stand for all the approval that is needed, best first.
func (v Verdict) GrantsFor(need v1alpha1.Authority) []*v1alpha1.ActionGrant {
	return slices.DeleteFunc(slices.Clone(v.Grants), func(grant *v1alpha1.ActionGrant) bool {
		return !GrantCouldServe(grant.Spec.Stamp.By, need)
	})
}

// GrantCouldServe reports whether a grant of this maker's can stand for all the approval that is needed.
func GrantCouldServe(maker v1alpha1.Principal, need v1alpha1.Authority) bool {
	// A budget, a refusal or a repeat calls for a review so that a person looks at this very request.
	needsAPerson := slices.ContainsFunc(need.Rules, func(rule v1alpha1.MatchedRule) bool {
		ordinary := rule.Source == v1alpha1.SourceDefinition || rule.Source == v1alpha1.SourcePolicy
		return !ordinary && !levels.Below(rule.Level, v1alpha1.LevelReview)
	})
	return !needsAPerson && need.Level == v1alpha1.LevelReview && countMaker(maker, need).Approved()
}

// countMaker counts a grant as its maker's approval.
func countMaker(maker v1alpha1.Principal, need v1alpha1.Authority) binding.Tally {
	return binding.Count(need, []binding.Judged{{
		Decision: v1alpha1.Decision{Approver: maker.Username, Verdict: v1alpha1.VerdictApprove},
		Reason:   v1alpha1.ReasonCounted, Groups: maker.Groups,
	}})
}

// SpentGrant is what a record keeps of the grant that served it.
func SpentGrant(grant *v1alpha1.ActionGrant, use int32, need v1alpha1.Authority) *v1alpha1.SpentGrant {
	spec := grant.Spec
	approval := countMaker(spec.Stamp.By, need).Counted[0]
	return &v1alpha1.SpentGrant{
		Name: grant.Name, UID: grant.UID, By: spec.Stamp.By.Username, Groups: approval.Groups,
		MadeAt: spec.Stamp.Seal.Time, ExpiresAt: spec.ExpiresAt, When: spec.When, Comment: spec.Comment,
		Use: use, MaxUses: spec.MaxUses,
	}
}
