package doctor

import (
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// unlistedRights are an identity's rights in the operator's namespace that are not known to be harmless.
// No list of dangers is complete there, since any add-on's kind may run a Pod or copy a Secret.
func (e *examination) unlistedRights(who identity) ([]danger, error) {
	home := e.operatorNamespace()
	var dangers []danger
	for _, g := range e.grantsOf(who) {
		if g.namespace != "" && g.namespace != home {
			continue
		}
		for _, r := range harmfulRights(g.rule) {
			reaches, err := e.namespaced(r)
			if err != nil {
				return nil, err
			}
			if reaches || g.namespace == home {
				dangers = append(dangers, danger{RequesterCanReachOperator, r.in(home),
					"do more than read beside the operator and its credentials"})
				break
			}
		}
	}
	return dangers, nil
}

// harmfulRights are those of a rule that are not on the allow-list.
func harmfulRights(rule rbacv1.PolicyRule) (rights []right) {
	for _, group := range rule.APIGroups {
		for _, resource := range rule.Resources {
			verbs := slices.DeleteFunc(slices.Clone(rule.Verbs), func(verb string) bool { return harmless(verb, group, resource) })
			if len(verbs) > 0 {
				rights = append(rights, may(verbs, group, resource))
			}
		}
	}
	return rights
}

// harmless is the allow-list: requesting, leaving Events, and reading anything but a Secret or a connection.
func harmless(verb, group, resource string) bool {
	core := group == "" || group == "*"
	_, subresource, _ := strings.Cut(resource, "/")
	switch {
	case verb == v1alpha1.VerbRequest, group == v1alpha1.Group && resource == "actionrequests":
		return true
	case resource == "events" && (group == "" || group == "events.k8s.io"):
		return true
	case core && (resource == "secrets" || resource == "*"):
		return false
	}
	return slices.Contains(reads, verb) && slices.Contains([]string{"", "status", "scale", "log"}, subresource)
}

// namespaced reports whether a right, given cluster-wide, applies to anything in a namespace.
func (e *examination) namespaced(r right) (bool, error) {
	resource, _, _ := strings.Cut(r.resource, "/")
	if r.group == "*" || resource == "*" {
		return true, nil
	}
	mapper := e.client.RESTMapper()
	kinds, err := mapper.KindsFor(schema.GroupVersionResource{Group: r.group, Resource: resource})
	if err != nil && !meta.IsNoMatchError(err) {
		return false, err
	}
	// The mapper takes the core group's empty name for any group.
	at := slices.IndexFunc(kinds, func(kind schema.GroupVersionKind) bool { return kind.Group == r.group })
	if at < 0 {
		return false, nil
	}
	mapping, err := mapper.RESTMapping(kinds[at].GroupKind())
	return err == nil && mapping.Scope.Name() == meta.RESTScopeNameNamespace, err
}
