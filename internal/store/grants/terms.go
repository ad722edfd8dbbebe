package grants

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/policy"
)

// Rules are the objects that a grant's terms come from.
type Rules struct {
	// Definition is nil if the action has none.
	Definition   *v1alpha1.ActionDefinition
	Policies     []v1alpha1.ActionPolicy
	TenantLabels map[string]string
}

// ReadRules reads the rules of a grant's action in its tenant.
func ReadRules(ctx context.Context, source client.Reader, grant *v1alpha1.ActionGrant) (Rules, error) {
	var policies v1alpha1.ActionPolicyList
	if err := source.List(ctx, &policies, client.UnsafeDisableDeepCopy); err != nil {
		return Rules{}, err
	}
	rules, err := ReadOwnRules(ctx, source, grant)
	rules.Policies = policies.Items
	return rules, err
}

// ReadOwnRules is ReadRules without the policies.
func ReadOwnRules(ctx context.Context, source client.Reader, grant *v1alpha1.ActionGrant) (Rules, error) {
	definition, err := reader.Find[v1alpha1.ActionDefinition](ctx, source, "", grant.Spec.Action)
	if err != nil {
		return Rules{}, err
	}
	var tenant corev1.Namespace
	err = source.Get(ctx, client.ObjectKey{Name: grant.Namespace}, &tenant)
	return Rules{Definition: definition, TenantLabels: tenant.Labels}, err
}

// Terms are those of a grant that is made under the rules. With no definition they are empty, and match no grant's.
func (r Rules) Terms() v1alpha1.GrantTerms {
	if r.Definition == nil {
		return v1alpha1.GrantTerms{}
	}
	return policy.GrantTermsOf(r.Definition, r.Policies, r.TenantLabels)
}
