package doctor

import (
	"cmp"
	"context"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"

	"actiongate.dev/actiongate/api/v1alpha1"
)

const (
	serviceAccountPrefix = "system:serviceaccount:"
	allServiceAccounts   = "system:serviceaccounts"
	everyone             = "system:authenticated"
	definitionsResource  = "actiondefinitions"
)

// identity is a user, or with no user any member of its first group.
type identity struct {
	user   string
	groups []string
}

func identityOf(subject rbacv1.Subject, bindingNamespace string) identity {
	switch subject.Kind {
	case rbacv1.GroupKind:
		if strings.HasPrefix(subject.Name, allServiceAccounts+":") {
			return identity{groups: []string{subject.Name, allServiceAccounts, everyone}}
		}
		return identity{groups: []string{subject.Name, everyone}}
	case rbacv1.ServiceAccountKind:
		subject.Name = serviceaccount.MakeUsername(cmp.Or(subject.Namespace, bindingNamespace), subject.Name)
	}
	who := identity{subject.Name, []string{everyone}}
	if namespace, _, isAccount := who.account(); isAccount {
		who.groups = append(serviceaccount.MakeGroupNames(namespace), everyone)
	}
	return who
}

func (i identity) account() (namespace, name string, isAccount bool) {
	account, isAccount := strings.CutPrefix(i.user, serviceAccountPrefix)
	if !isAccount {
		return "", "", false
	}
	return strings.Cut(account, ":")
}

func (i identity) isGroup() bool { return i.user == "" }

func (i identity) String() string {
	if i.isGroup() {
		return "Group " + i.groups[0]
	}
	if namespace, name, isAccount := i.account(); isAccount {
		return "ServiceAccount " + namespace + "/" + name
	}
	return "User " + i.user
}

// among reports whether the user or one of its groups is named.
func (i identity) among(names []string) bool {
	return slices.Contains(names, i.user) || sets.New(i.groups...).HasAny(names...)
}

// grant is one rule that a binding gives to one subject. Grants only suggest which access reviews to make:
// the API server decides each.
type grant struct {
	holder identity
	// namespace is empty for a ClusterRoleBinding.
	namespace string
	role      string
	rule      rbacv1.PolicyRule
}

// grantsOf lists what is given to an identity by name, and through its groups.
func (e *examination) grantsOf(who identity) (held []grant) {
	if who.user != "" {
		held = slices.Clone(e.grantsByHolder[who.String()])
	}
	for _, group := range who.groups {
		held = append(held, e.grantsByHolder[identity{groups: []string{group}}.String()]...)
	}
	return held
}

// allows reports whether a rule gives a right on some object, wildcards included.
func allows(rule rbacv1.PolicyRule, r right) bool {
	_, subresource, _ := strings.Cut(r.resource, "/")
	return listsOrWildcard(rule.APIGroups, r.group) &&
		(listsOrWildcard(rule.Resources, r.resource) || slices.Contains(rule.Resources, "*/"+subresource)) &&
		slices.ContainsFunc(r.verbs, func(verb string) bool { return listsOrWildcard(rule.Verbs, verb) })
}

// grantsExplicitly is true of a rule that names the verb or our API group, and so not of a cluster administrator's.
func grantsExplicitly(rule rbacv1.PolicyRule, verb string) bool {
	return allows(rule, onAction("", "", verb)) &&
		(slices.Contains(rule.APIGroups, v1alpha1.Group) || slices.Contains(rule.Verbs, verb))
}

func listsOrWildcard(list []string, item string) bool {
	return slices.Contains(list, item) || slices.Contains(list, "*")
}

func (e *examination) loadGrants(ctx context.Context) error {
	var roles rbacv1.RoleList
	var clusterRoles rbacv1.ClusterRoleList
	var bindings rbacv1.RoleBindingList
	var clusterBindings rbacv1.ClusterRoleBindingList
	if err := e.list(ctx, &roles, &clusterRoles, &bindings, &clusterBindings); err != nil {
		return err
	}
	rules := map[string][]rbacv1.PolicyRule{}
	for _, role := range roles.Items {
		rules[role.Namespace+"/"+role.Name] = role.Rules
	}
	for _, role := range clusterRoles.Items {
		rules[role.Name] = role.Rules
		e.checkAggregation(role)
	}
	e.grantsByHolder = map[string][]grant{}
	bind := func(namespace string, role rbacv1.RoleRef, subjects []rbacv1.Subject) {
		if role.Kind == "Role" {
			role.Name = namespace + "/" + role.Name
		}
		for _, subject := range subjects {
			holder := identityOf(subject, namespace)
			key := holder.String()
			for _, rule := range rules[role.Name] {
				given := grant{holder, namespace, role.Name, rule}
				e.grants, e.grantsByHolder[key] = append(e.grants, given), append(e.grantsByHolder[key], given)
			}
		}
	}
	for _, binding := range bindings.Items {
		bind(binding.Namespace, binding.RoleRef, binding.Subjects)
	}
	for _, binding := range clusterBindings.Items {
		bind("", binding.RoleRef, binding.Subjects)
	}
	return nil
}

func (e *examination) checkAggregation(role rbacv1.ClusterRole) {
	dangerous := slices.ContainsFunc(role.Rules, func(rule rbacv1.PolicyRule) bool {
		writable := func(resource string) bool { return allows(rule, may(writes, v1alpha1.Group, resource)) }
		return allows(rule, onAction("", "", v1alpha1.VerbApprove, v1alpha1.VerbResolve)) ||
			writable("operations") || slices.ContainsFunc(ruleResources, writable)
	})
	for _, into := range []string{"view", "edit", "admin"} {
		label := "rbac.authorization.k8s.io/aggregate-to-" + into
		// The built-in roles carry these labels too, but only pass on what they were given.
		if dangerous && role.AggregationRule == nil && role.Labels[label] == "true" {
			e.report(Finding{SeverityError, RoleAggregated, "ClusterRole " + role.Name,
				"It lets everyone with the role " + into + " approve, define actions or write Operations.",
				"Remove its label " + label + "."})
		}
	}
}
