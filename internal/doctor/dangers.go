package doctor

import (
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	certificatesv1 "k8s.io/api/certificates/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
)

const operatorAccount = "actiongate"

var (
	reads        = []string{"get", "list", "watch"}
	creates      = []string{"create"}
	edits        = []string{"update", "patch"}
	deletes      = []string{"delete", "deletecollection"}
	impersonates = []string{"impersonate"}
	// A connection to a container or a kubelet is a create, or over a WebSocket a get.
	connects = []string{"create", "get"}
	stores   = slices.Concat(creates, edits)
	changes  = slices.Concat(edits, deletes)
	writes   = slices.Concat(creates, changes)

	// ruleResources decide what the gate does.
	ruleResources = []string{definitionsResource, "actionpolicies", "providers", "approvers", "notificationchannels"}
	// tenantResources have a namespace and a status.
	tenantResources = []string{"actionrequests", "approvals", "operations", "actionfreezes", "actiongrants"}
)

// danger is a right that no agent should have.
type danger struct {
	problem Problem
	right
	// consequence finishes the sentence "It may VERB RESOURCE, so it can".
	consequence string
}

func dangersOf(problem Problem, consequence string, rights ...right) (dangers []danger) {
	for _, r := range rights {
		dangers = append(dangers, danger{problem, r, consequence})
	}
	return dangers
}

// actionBypasses are the rights that get an action's effect without its authority.
func (e *examination) actionBypasses(action tenantAction) (dangers []danger, failure error) {
	definition := action.definition
	add := func(problem Problem, kind *v1alpha1.KubernetesSource, rights rightsOn, consequence string) {
		if kind == nil {
			return
		}
		groupKind := schema.FromAPIVersionAndKind(kind.APIVersion, kind.Kind).GroupKind()
		mapping, err := e.client.RESTMapper().RESTMapping(groupKind)
		if err != nil {
			// The definition's readiness reports a missing kind.
			if !meta.IsNoMatchError(err) {
				failure = err
			}
			return
		}
		for _, r := range rights(mapping.Resource.Group, mapping.Resource.Resource) {
			if mapping.Scope.Name() == meta.RESTScopeNameNamespace {
				r = r.in(action.tenant)
			}
			dangers = append(dangers, danger{problem, r, consequence})
		}
	}
	for _, fact := range definition.Spec.Facts {
		add(RequesterCanWriteFacts, fact.Kubernetes, writeRights, "change the facts that "+definition.Name+" relies on")
	}
	if definition.Spec.Impact == v1alpha1.ImpactRead {
		return dangers, failure
	}
	for _, target := range definition.Spec.Targets {
		add(RequesterCanWriteTargets, target.Kubernetes, changeRights,
			"change the targets of "+definition.Name+" without the gate")
	}
	for _, write := range effect.ClusterWrites(definition.Spec) {
		if write.Verb == "create" {
			add(RequesterCanWriteTargets, &write.Kind, createRights,
				"make what "+definition.Name+" makes without the gate")
		}
	}
	return dangers, failure
}

// rightsOn lists some rights on a resource.
type rightsOn func(group, resource string) []right

func createRights(group, resource string) []right { return []right{may(creates, group, resource)} }

// changeRights change an object that exists, directly or through a subresource.
func changeRights(group, resource string) []right {
	rights := []right{may(changes, group, resource), may(edits, group, resource+"/status"),
		may(edits, group, resource+"/scale")}
	if group == "" && resource == "pods" {
		rights = append(rights, may(creates, "", "pods/eviction"))
	}
	return rights
}

func writeRights(group, resource string) []right {
	return append(createRights(group, resource), changeRights(group, resource)...)
}

// podRights run the holder's code in a namespace, where it can mount any Secret and be any ServiceAccount.
var podRights = []right{
	may(stores, "", "pods"), may(connects, "", "pods/exec"), may(connects, "", "pods/attach"),
	may(edits, "", "pods/ephemeralcontainers"), may(stores, "", "replicationcontrollers"),
	may(stores, "apps", "deployments"), may(stores, "apps", "replicasets"), may(stores, "apps", "statefulsets"),
	may(stores, "apps", "daemonsets"), may(stores, "batch", "jobs"), may(stores, "batch", "cronjobs"),
}

// gateBypasses are the rights that defeat the gate for every action.
func (e *examination) gateBypasses(who requester) []danger {
	return slices.Concat(e.credentialDangers(), e.impersonationDangers(who), e.takeoverDangers(who),
		e.tamperingDangers(who))
}

// anywhere is a right in the requester's tenant, and in each other namespace where a RoleBinding may give it.
func (e *examination) anywhere(who requester, rights ...right) (placed []right) {
	for _, r := range rights {
		for _, namespace := range append([]string{who.tenant}, e.namespacesGranting(who.identity, r)...) {
			placed = append(placed, r.in(namespace))
		}
	}
	return placed
}

func (e *examination) credentialDangers() []danger {
	operator := e.operatorNamespace()
	notOurs := func(name string) bool { return name != configurationName }
	rights := []right{may(reads, "", "secrets").in(operator)}
	for _, r := range podRights {
		rights = append(rights, r.in(operator))
	}
	return dangersOf(RequesterCanReadCredentials, "read the credentials and the installation's key", append(rights,
		may(creates, "", "serviceaccounts/token").in(operator).on(operatorAccount),
		may(impersonates, "", "serviceaccounts").in(operator).on(operatorAccount),
		may(connects, "", "nodes/proxy"),
		// A webhook of its own is sent every Secret that is written.
		may(stores, admissionv1.GroupName, "validatingwebhookconfigurations").onAny(notOurs),
	)...)
}

func (e *examination) impersonationDangers(who requester) []danger {
	accounts := e.anywhere(who, may(creates, "", "serviceaccounts/token"), may(impersonates, "", "serviceaccounts"),
		may([]string{"impersonate:serviceaccount"}, authenticationv1.GroupName, "serviceaccounts"))
	for i, r := range accounts {
		accounts[i] = r.onAny(func(name string) bool {
			return who.user != serviceaccount.MakeUsername(r.namespace, name)
		})
	}
	return slices.Concat(
		dangersOf(RequesterCanApprove, "decide on other agents' requests under any name that passes for a person's",
			e.anywhere(who, onAction("", "", v1alpha1.VerbApprove, v1alpha1.VerbResolve))...),
		dangersOf(RequesterCanApprove, "approve under someone else's name",
			may(impersonates, "", "users"),
			may([]string{"impersonate:user-info"}, authenticationv1.GroupName, "users"),
			may(edits, certificatesv1.GroupName, "certificatesigningrequests/approval"),
			// On EKS this says which user and groups an IAM role is.
			may(edits, "", "configmaps").in(metav1.NamespaceSystem).on("aws-auth")),
		dangersOf(RequesterCanImpersonate, "take that group's rights", may(impersonates, "", "groups")),
		dangersOf(RequesterCanImpersonate, "act as another ServiceAccount", accounts...),
	)
}

func (e *examination) tamperingDangers(who requester) []danger {
	operator, escalates := e.operatorNamespace(), []string{"bind", "escalate"}
	var rules, statuses []right
	for _, resource := range ruleResources {
		rules = append(rules, may(writes, v1alpha1.Group, resource))
		statuses = append(statuses, may(edits, v1alpha1.Group, resource+"/status"))
	}
	for _, resource := range tenantResources {
		statuses = append(statuses, e.anywhere(who, may(edits, v1alpha1.Group, resource+"/status"))...)
	}
	tenant := func(verbs []string, resource string) right {
		return may(verbs, "", resource).in(who.tenant).on(who.tenant)
	}
	to := func(consequence string, rights ...right) []danger {
		return dangersOf(RequesterCanChangeGate, consequence, rights...)
	}
	return slices.Concat(
		to("give itself more rights", e.anywhere(who,
			may(escalates, rbacv1.GroupName, "clusterroles"), may(escalates, rbacv1.GroupName, "roles"))...),
		to("relabel its tenant out of a policy, or into another tenant's Provider",
			tenant(edits, "namespaces"), tenant(edits, "namespaces/status"), tenant(edits, "namespaces/finalize")),
		to("erase the gate's records", tenant(deletes, "namespaces"),
			may(deletes, "", "namespaces").in(operator).on(operator)),
		to("replace the installation's key", may(writes, "", "secrets").in(operator)),
		to("reset budgets and erase refusals", may(writes, "", "configmaps").in(operator)),
		to("free the targets of unknown outcomes", may(writes, "coordination.k8s.io", "leases").in(operator)),
		to("restore or erase the record that keeps a request from running twice",
			e.anywhere(who, may(slices.Concat(creates, deletes), v1alpha1.Group, "operations"))...),
		to("make or lift a freeze, with only admission to stop it",
			e.anywhere(who, may(writes, v1alpha1.Group, "actionfreezes"))...),
		to("make or revoke a grant, with only admission to stop it",
			e.anywhere(who, may(writes, v1alpha1.Group, "actiongrants"))...),
		to("falsify what people see of a budget", e.anywhere(who, may(writes, v1alpha1.Group, "budgetusages"))...),
		to("switch the webhooks off",
			may(changes, admissionv1.GroupName, "mutatingwebhookconfigurations").on(configurationName),
			may(changes, admissionv1.GroupName, "validatingwebhookconfigurations").on(configurationName)),
		to("rewrite what other people store, rules and decisions included",
			may(stores, admissionv1.GroupName, "mutatingwebhookconfigurations"),
			may(stores, admissionv1.GroupName, "mutatingadmissionpolicies"),
			may(stores, "apiregistration.k8s.io", "apiservices")),
		to("erase every policy or record of a kind, or drop their fields",
			may(changes, "apiextensions.k8s.io", "customresourcedefinitions").onAny(isOurCRD)),
		to("rewrite the rules that bind it", rules...),
		to("say in the operator's place what happened", statuses...),
	)
}

func isOurCRD(name string) bool {
	_, group, _ := strings.Cut(name, ".")
	return group == v1alpha1.Group
}

// unlistedRights are an identity's rights in the operator's namespace that are not known to be harmless.
// No list of dangers is complete there, since any add-on's kind may run a Pod or copy a Secret.
func (e *examination) unlistedRights(who identity) ([]danger, error) {
	operator := e.operatorNamespace()
	var dangers []danger
	for _, g := range e.grantsOf(who) {
		if g.namespace != "" && g.namespace != operator {
			continue
		}
		for _, r := range harmfulRights(g.rule) {
			reaches, err := e.namespaced(r)
			if err != nil {
				return nil, err
			}
			if reaches || g.namespace == operator {
				dangers = append(dangers, danger{RequesterCanReachOperator, r.in(operator),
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
			verbs := slices.DeleteFunc(slices.Clone(rule.Verbs), func(verb string) bool {
				return harmless(verb, group, resource)
			})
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
