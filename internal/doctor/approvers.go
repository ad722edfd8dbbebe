package doctor

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/levels"
	"actiongate.dev/actiongate/internal/policy/match"
)

// tenantAction is an action that someone may request in a tenant.
type tenantAction struct {
	tenant     string
	definition *v1alpha1.ActionDefinition
}

func (e *examination) checkApprovers(ctx context.Context) error {
	for action := range e.requested {
		needs := e.needs(action)
		if len(needs) == 0 {
			continue
		}
		people, err := e.whoApproves(ctx, action)
		if err != nil {
			return err
		}
		e.checkShortfall(action, needs, people)
	}
	return nil
}

// needs lists all that some request for the action could need.
func (e *examination) needs(action tenantAction) (needs []v1alpha1.ApproverRequirement) {
	own := action.definition.Spec.Authority
	rules := append([]v1alpha1.Rule{{Level: own.Level, Approvers: own.Approvers}}, own.Rules...)
	for _, policy := range e.policies.Items {
		selected := e.selects(policy.Spec.Match.NamespaceSelector, action.tenant)
		if policy.InShadow() || !selected || !match.Covers(&policy, action.definition) {
			continue
		}
		rules = append(rules, policy.Spec.Rules...)
		for _, budget := range policy.Spec.Budgets {
			rules = append(rules, v1alpha1.Rule{Level: budget.Level})
		}
	}
	for _, rule := range rules {
		if count := levels.Approvals[rule.Level]; count > 0 {
			needs = append(append(needs, v1alpha1.ApproverRequirement{Count: count}), rule.Approvers...)
		}
	}
	return needs
}

// selects is true where there is no selector, or a malformed one. An unknown tenant has no labels.
func (e *examination) selects(selector *metav1.LabelSelector, tenant string) bool {
	selected, err := match.Selects(selector, e.namespaceLabels[tenant])
	return selected || err != nil
}

// whoApproves returns the users and groups that can decide, leaving out cluster administrators.
func (e *examination) whoApproves(ctx context.Context, action tenantAction) ([]identity, error) {
	found := map[string]identity{}
	for _, g := range e.grants {
		inTenant := g.namespace == "" || action.tenant == "" || g.namespace == action.tenant
		if !inTenant || !grantsExplicitly(g.rule, v1alpha1.VerbApprove) || !e.couldBePerson(g.holder) {
			continue
		}
		who, tenant := g.holder, cmp.Or(action.tenant, g.namespace)
		isRegistered := func(a v1alpha1.Approver) bool { return a.Spec.Username == who.user }
		signs := false
		if at := slices.IndexFunc(e.approvers.Items, isRegistered); at >= 0 {
			person := e.approvers.Items[at].Spec
			who.groups, signs = slices.Concat(who.groups, person.Groups), len(person.SSHKeys) > 0
		}
		approves, err := e.accessReview(ctx, who, onAction(tenant, action.definition.Name, v1alpha1.VerbApprove))
		if err != nil {
			return nil, err
		}
		patches, err := e.accessReview(ctx, who, may([]string{"patch"}, v1alpha1.Group, "approvals").in(tenant))
		if err != nil {
			return nil, err
		}
		// The members of a group may all decide through Git.
		signs = signs || slices.ContainsFunc(e.approvers.Items, func(a v1alpha1.Approver) bool {
			return who.isGroup() && len(a.Spec.SSHKeys) > 0 && slices.Contains(a.Spec.Groups, who.groups[0])
		})
		if approves.held() && (patches.held() || signs) && e.couldBePerson(who) {
			found[who.String()] = who
		}
	}
	return slices.Collect(maps.Values(found)), nil
}

// checkShortfall assumes that a group has enough members, since the cluster can't say who is in one.
func (e *examination) checkShortfall(action tenantAction, needs []v1alpha1.ApproverRequirement, people []identity) {
	enough := func(count int32, people []identity) bool {
		return len(people) >= int(count) || slices.ContainsFunc(people, identity.isGroup)
	}
	subject := "ActionDefinition " + action.definition.Name + " in " + describeTenant(action.tenant)
	most := slices.MaxFunc(needs, func(a, b v1alpha1.ApproverRequirement) int { return int(a.Count - b.Count) }).Count
	if !enough(most, people) {
		e.report(Finding{SeverityError, NobodyCanApprove, subject,
			fmt.Sprintf("A request can need %d to approve and %d can, cluster administrators aside. "+
				"It would wait until it expires.", most, len(people)),
			"Bind people to the ClusterRole actiongate-approver there. A ServiceAccount or an agent never counts."})
		return
	}
	for _, need := range needs {
		members := slices.DeleteFunc(slices.Clone(people), func(who identity) bool { return !who.among(need.Groups) })
		if len(need.Groups) > 0 && !enough(need.Count, members) {
			e.report(Finding{SeverityWarning, NobodyCanApprove, subject,
				fmt.Sprintf("A request can need %d from the group %s, and %d of its approvers are known to be in it.",
					need.Count, strings.Join(need.Groups, " or "), len(members)),
				"Bind that group to the ClusterRole actiongate-approver there, or list it in its members' Approvers."})
			return
		}
	}
}
