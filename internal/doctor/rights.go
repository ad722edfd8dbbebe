package doctor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
)

const (
	serviceAccountPrefix = "system:serviceaccount:"
	definitionsResource  = "actiondefinitions"
	concurrentChecks     = 8
)

// identity is a user, or with no user any member of its first group.
type identity struct {
	user   string
	groups []string
}

func identityOf(subject rbacv1.Subject, bindingNamespace string) identity {
	const everyone = "system:authenticated"
	switch subject.Kind {
	case rbacv1.GroupKind:
		return identity{groups: []string{subject.Name, everyone}}
	case rbacv1.ServiceAccountKind:
		if subject.Namespace != "" {
			bindingNamespace = subject.Namespace
		}
		subject.Name = serviceAccountPrefix + bindingNamespace + ":" + subject.Name
	}
	if account, found := strings.CutPrefix(subject.Name, serviceAccountPrefix); found {
		namespace, _, _ := strings.Cut(account, ":")
		return identity{subject.Name, []string{"system:serviceaccounts", "system:serviceaccounts:" + namespace, everyone}}
	}
	return identity{subject.Name, []string{everyone}}
}

func (i identity) String() string {
	if i.user == "" {
		return "Group " + i.groups[0]
	}
	if account, found := strings.CutPrefix(i.user, serviceAccountPrefix); found {
		return "ServiceAccount " + strings.Replace(account, ":", "/", 1)
	}
	return "User " + i.user
}

// among reports whether the user or one of its groups is named.
func (i identity) among(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return name == i.user || slices.Contains(i.groups, name) })
}

// grant is one rule that a binding gives to one subject. Grants only say whom and what to ask about:
// every answer is the API server's.
type grant struct {
	holder identity
	// namespace is empty for a ClusterRoleBinding.
	namespace string
	rule      rbacv1.PolicyRule
}

func (g grant) heldBy(who identity) bool {
	if g.holder.user != "" {
		return g.holder.user == who.user
	}
	return slices.Contains(who.groups, g.holder.groups[0])
}

// gives is true of a rule that is about ActionGate, so not of a cluster administrator's.
func gives(rule rbacv1.PolicyRule, resource string, verbs ...string) bool {
	return slices.Contains(rule.APIGroups, v1alpha1.Group) && names(rule.Resources, resource) &&
		slices.ContainsFunc(verbs, func(verb string) bool { return names(rule.Verbs, verb) })
}

func names(list []string, item string) bool {
	return slices.Contains(list, item) || slices.Contains(list, "*")
}

func (e *examination) checkRights(ctx context.Context) error {
	if err := e.loadGrants(ctx); err != nil {
		return err
	}
	tenants := &tenantActions{}
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(concurrentChecks)
	for _, who := range e.requesters() {
		group.Go(func() error { return e.checkRequester(groupCtx, who, tenants) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return e.checkApprovers(ctx, tenants)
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
	bind := func(namespace string, role rbacv1.RoleRef, subjects []rbacv1.Subject) {
		if role.Kind == "Role" {
			role.Name = namespace + "/" + role.Name
		}
		for _, subject := range subjects {
			for _, rule := range rules[role.Name] {
				e.grants = append(e.grants, grant{identityOf(subject, namespace), namespace, rule})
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
		return gives(rule, definitionsResource, v1alpha1.VerbApprove, v1alpha1.VerbResolve) ||
			slices.ContainsFunc(append([]string{"operations"}, ruleResources...), func(resource string) bool { return gives(rule, resource, writes...) })
	})
	for _, into := range []string{"view", "edit", "admin"} {
		label := "rbac.authorization.k8s.io/aggregate-to-" + into
		// The built-in roles carry these labels too, but only pass on what they were given.
		if dangerous && role.AggregationRule == nil && role.Labels[label] == "true" {
			e.report(Finding{SeverityError, RoleAggregated, "ClusterRole " + role.Name,
				"It lets everyone with the role " + into + " approve, define actions or write Operations.", "Remove its label " + label + "."})
		}
	}
}

// right is any one of some verbs on a resource.
type right struct {
	verbs []string
	// resource may be resource/subresource.
	group, resource string
	// name, if empty, means any object.
	namespace, name string
}

// holds asks the API server. It returns the verb that is allowed, if any, and by which binding.
func (e *examination) holds(ctx context.Context, who identity, r right) (verb, binding string, err error) {
	objects := []string{r.name}
	for _, g := range e.grants {
		if r.name == "" && names(g.rule.APIGroups, r.group) && names(g.rule.Resources, r.resource) && g.heldBy(who) {
			objects = append(objects, g.rule.ResourceNames...)
		}
	}
	for _, object := range objects {
		for _, verb := range r.verbs {
			attributes := &authorizationv1.ResourceAttributes{Verb: verb, Group: r.group, Namespace: r.namespace, Name: object}
			attributes.Resource, attributes.Subresource, _ = strings.Cut(r.resource, "/")
			review := &authorizationv1.SubjectAccessReview{
				Spec: authorizationv1.SubjectAccessReviewSpec{User: who.user, Groups: who.groups, ResourceAttributes: attributes},
			}
			if err := e.client.Create(ctx, review); err != nil {
				return "", "", fmt.Errorf("asking what %s may do: %w", who, err)
			}
			if review.Status.Allowed {
				return verb, strings.TrimPrefix(review.Status.Reason, "RBAC: "), nil
			}
		}
	}
	return "", "", nil
}

func onAction(tenant, action string, verbs ...string) right {
	return right{verbs, v1alpha1.Group, definitionsResource, tenant, action}
}

func describeTenant(tenant string) string {
	if tenant == "" {
		return "every namespace"
	}
	return "namespace " + tenant
}
