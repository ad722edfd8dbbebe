package doctor

import (
	"encoding/json"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"actiongate.dev/actiongate/api/v1alpha1"
)

const operatorAccount = "actiongate"

var (
	writes = []string{"create", "update", "patch", "delete"}
	// ruleResources decide what the gate does.
	ruleResources = []string{definitionsResource, "actionpolicies", "providers", "approvers", "notificationchannels"}
)

// danger is a right that no agent should have.
type danger struct {
	problem Problem
	right
	// consequence finishes the sentence "It may VERB RESOURCE, so it can".
	consequence string
}

// waysAround are the rights that get an action's effect without its authority.
func (e *examination) waysAround(definition *v1alpha1.ActionDefinition, tenant string) ([]danger, error) {
	dangers := []danger{{RequesterCanApprove, onAction(tenant, definition.Name, v1alpha1.VerbApprove, v1alpha1.VerbResolve),
		"decide on other agents' requests under any name that passes for a person's"}}
	var failure error
	add := func(problem Problem, kind *v1alpha1.KubernetesSource, verbs []string, consequence string) {
		if kind == nil {
			return
		}
		mapping, err := e.client.RESTMapper().RESTMapping(schema.FromAPIVersionAndKind(kind.APIVersion, kind.Kind).GroupKind())
		if err != nil {
			// The definition's readiness reports a missing kind.
			if !meta.IsNoMatchError(err) {
				failure = err
			}
			return
		}
		r := right{verbs: verbs, group: mapping.Resource.Group, resource: mapping.Resource.Resource}
		if mapping.Scope.Name() == meta.RESTScopeNameNamespace {
			r.namespace = tenant
		}
		dangers = append(dangers, danger{problem, r, consequence})
		if problem == RequesterCanWriteTargets && mapping.Resource.Group == "apps" {
			r.resource += "/scale"
			dangers = append(dangers, danger{problem, r, consequence})
		}
	}
	for _, fact := range definition.Spec.Facts {
		add(RequesterCanWriteFacts, fact.Kubernetes, writes, "change the facts that "+definition.Name+" relies on")
	}
	if definition.Spec.Impact == v1alpha1.ImpactRead {
		return dangers, failure
	}
	for _, target := range definition.Spec.Targets {
		add(RequesterCanWriteTargets, target.Kubernetes, []string{"update", "patch", "delete"}, "change the targets of "+definition.Name+" without the gate")
	}
	for _, change := range definition.Spec.Effect.Changes {
		var created metav1.TypeMeta
		if change.Create != nil && json.Unmarshal(change.Create.Raw, &created) == nil {
			add(RequesterCanWriteTargets, &v1alpha1.KubernetesSource{APIVersion: created.APIVersion, Kind: created.Kind},
				[]string{"create"}, "make what "+definition.Name+" makes without the gate")
		}
	}
	return dangers, failure
}

// waysIn are the rights that defeat the gate for every action.
func (e *examination) waysIn(tenant string) []danger {
	const (
		readThem  = "read the credentials and the installation's key"
		switchOff = "switch the webhooks off"
	)
	home, impersonate := e.operatorNamespace(), []string{"impersonate"}
	dangers := []danger{
		{RequesterCanReadCredentials, right{[]string{"get", "list", "watch"}, "", "secrets", home, ""}, readThem},
		{RequesterCanReadCredentials, right{[]string{"create"}, "", "pods", home, ""}, readThem},
		{RequesterCanReadCredentials, right{[]string{"create"}, "", "pods/exec", home, ""}, readThem},
		{RequesterCanReadCredentials, right{[]string{"create", "update", "patch"}, "apps", "deployments", home, ""}, readThem},
		{RequesterCanReadCredentials, right{[]string{"create"}, "batch", "jobs", home, ""}, readThem},
		{RequesterCanReadCredentials, right{[]string{"create"}, "", "serviceaccounts/token", home, operatorAccount}, readThem},
		{RequesterCanReadCredentials, right{impersonate, "", "serviceaccounts", home, operatorAccount}, readThem},
		{RequesterCanApprove, right{impersonate, "", "users", "", ""}, "approve under someone else's name"},
		{RequesterCanChangeGate, right{[]string{"bind", "escalate"}, rbacv1.GroupName, "clusterroles", tenant, ""}, "give itself more rights"},
		{RequesterCanChangeGate, right{[]string{"bind", "escalate"}, rbacv1.GroupName, "roles", tenant, ""}, "give itself more rights"},
		{RequesterCanChangeGate, right{[]string{"update", "patch"}, "", "namespaces", tenant, tenant}, "relabel its tenant out of a policy, or into another tenant's Provider"},
		{RequesterCanChangeGate, right{writes, "", "secrets", home, ""}, "replace the installation's key"},
		{RequesterCanChangeGate, right{writes, "", "configmaps", home, ""}, "reset budgets and erase refusals"},
		{RequesterCanChangeGate, right{writes, "coordination.k8s.io", "leases", home, ""}, "free the targets of unknown outcomes"},
		{RequesterCanChangeGate, right{[]string{"create", "delete"}, v1alpha1.Group, "operations", tenant, ""}, "restore or erase the record that keeps a request from running twice"},
		{RequesterCanChangeGate, right{writes[1:], admissionv1.GroupName, "mutatingwebhookconfigurations", "", configurationName}, switchOff},
		{RequesterCanChangeGate, right{writes[1:], admissionv1.GroupName, "validatingwebhookconfigurations", "", configurationName}, switchOff},
	}
	for _, resource := range ruleResources {
		dangers = append(dangers, danger{RequesterCanChangeGate, right{writes, v1alpha1.Group, resource, "", ""}, "rewrite the rules that bind it"})
	}
	return dangers
}
