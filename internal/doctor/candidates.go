package doctor

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"

	"actiongate.dev/actiongate/api/v1alpha1"
)

const catalogRole = "actiongate-catalog"

// requester may request in a tenant, or with none in all of them.
type requester struct {
	identity
	tenant string
}

func (r requester) key() string {
	return fmt.Sprintf("%q", append([]string{r.tenant, r.user}, slices.Sorted(slices.Values(r.groups))...))
}

// candidate is someone to examine as an agent.
type candidate struct {
	requester
	// intended is true where a request was made or a role names the verb, which makes the namespace a tenant.
	// Others only have the right through a wildcard or a group.
	intended bool
}

// candidates are all who may request, as far as the bindings and the stored requests show.
func (e *examination) candidates() []candidate {
	found := map[string]candidate{}
	add := func(who identity, tenant string, intended bool) {
		next := requester{who, cmp.Or(tenant, e.Tenant)}
		if e.Tenant == "" || next.tenant == e.Tenant {
			found[next.key()] = candidate{next, intended || found[next.key()].intended}
		}
	}
	addWhereItMayRequest := func(who identity, wildcardsCount bool) {
		held := e.grantsOf(who)
		for _, g := range held {
			explicit := grantsExplicitly(g.rule, v1alpha1.VerbRequest)
			if !explicit && (!wildcardsCount || !allows(g.rule, onAction("", "", v1alpha1.VerbRequest))) {
				continue
			}
			byName := g.holder.String() == who.String()
			if !byName && !wildcardsCount && e.infrastructure(who) {
				continue
			}
			add(who, g.namespace, explicit && byName)
			// Someone who may request anywhere may have more rights in some namespaces.
			for _, other := range held {
				if g.namespace == "" {
					add(who, other.namespace, false)
				}
			}
		}
	}
	for _, principal := range e.principals {
		add(principal.identity, principal.tenant, true)
		addWhereItMayRequest(principal.identity, true)
	}
	for _, grants := range e.grantsByHolder {
		who := e.withApproverGroups(grants[0].holder)
		discovers := slices.ContainsFunc(grants, func(g grant) bool { return g.role == catalogRole })
		addWhereItMayRequest(who, discovers || e.couldBeAgent(who))
	}
	// An agent may get the verb from one group and a dangerous right from this one.
	for _, group := range e.AgentGroups {
		who := identityOf(rbacv1.Subject{Kind: rbacv1.GroupKind, Name: group}, "")
		if e.grantsByHolder[who.String()] != nil {
			add(who, "", false)
		}
	}
	return slices.Collect(maps.Values(found))
}

// withApproverGroups adds the groups that an Approver lists for a user, which is all that a cluster knows of them.
func (e *examination) withApproverGroups(who identity) identity {
	for _, approver := range e.approvers.Items {
		if who.user != "" && approver.Spec.Username == who.user {
			who.groups = slices.Concat(who.groups, approver.Spec.Groups)
		}
	}
	return who
}

// couldBePerson is false for what the operator never counts as a person.
func (e *examination) couldBePerson(who identity) bool {
	return !strings.HasPrefix(who.user, "system:") && !who.among(e.AgentGroups) &&
		!who.among([]string{allServiceAccounts})
}

// couldBeAgent is true of an identity that belongs to a program, unless that runs the cluster.
// A user or group with a wildcard role is taken for an administrator.
func (e *examination) couldBeAgent(who identity) bool {
	return who.isGroup() && who.groups[0] == everyone || !e.couldBePerson(who) && !e.infrastructure(who)
}

// infrastructure is true of the control plane, the operator, the gateway, and the system namespaces' ServiceAccounts.
func (e *examination) infrastructure(who identity) bool {
	if who.among([]string{allServiceAccounts}) {
		inSystem := func(namespace string) bool { return who.among([]string{allServiceAccounts + ":" + namespace}) }
		return who.user == serviceaccount.MakeUsername(e.operatorNamespace(), operatorAccount) ||
			who.user == e.gateway().user || slices.ContainsFunc(e.SystemNamespaces, inSystem)
	}
	return strings.HasPrefix(cmp.Or(who.user, who.groups[0]), "system:")
}

// tenants lists the namespaces in which someone is meant to request or decide.
func (e *examination) tenants() []string {
	if e.Tenant != "" {
		return []string{e.Tenant}
	}
	found := map[string]bool{}
	for _, principal := range e.principals {
		found[principal.tenant] = true
	}
	for _, g := range e.grants {
		approvesHere := g.namespace != "" && grantsExplicitly(g.rule, v1alpha1.VerbApprove)
		if approvesHere || grantsExplicitly(g.rule, v1alpha1.VerbRequest) {
			found[g.namespace] = true
		}
	}
	return e.expandTenants(slices.Collect(maps.Keys(found)))
}

// expandTenants takes an empty name for every namespace but the system's. The result is sorted.
func (e *examination) expandTenants(tenants []string) (expanded []string) {
	everywhere := slices.Contains(tenants, "")
	for namespace := range e.namespaceLabels {
		system := strings.HasPrefix(namespace, "kube-") || namespace == e.operatorNamespace() ||
			slices.Contains(e.SystemNamespaces, namespace)
		if everywhere && !system || slices.Contains(tenants, namespace) {
			expanded = append(expanded, namespace)
		}
	}
	slices.Sort(expanded)
	return expanded
}

// describeTenants names the first few.
func describeTenants(tenants []string) string {
	const named = 5
	switch {
	case len(tenants) == 1:
		return describeTenant(tenants[0])
	case len(tenants) > named:
		return fmt.Sprintf("namespaces %s and %d more", strings.Join(tenants[:named], ", "), len(tenants)-named)
	}
	return "namespaces " + strings.Join(tenants, ", ")
}
