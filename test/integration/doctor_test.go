package integration

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/internal/doctor"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/testenv"
)

// doctorFindings keeps what is about the tenant, since other specs have faults of their own.
func doctorFindings(t *fixture.Tenant, caller *testenv.Identity, flags ...string) []doctor.Finding {
	GinkgoHelper()
	var report struct{ Findings []doctor.Finding }
	result := caller.Plugin(append([]string{"doctor", "-n", t.Name, "-o", "json"}, flags...)...)
	Expect(json.Unmarshal([]byte(result.Stdout), &report)).To(Succeed(), result.Stderr)
	failed := slices.ContainsFunc(report.Findings, func(f doctor.Finding) bool {
		return f.Severity == doctor.SeverityError
	})
	Expect(result.ExitCode).To(Equal(map[bool]int{true: 3, false: 0}[failed]))
	return slices.DeleteFunc(report.Findings, func(f doctor.Finding) bool {
		if f.Problem == doctor.NobodyCanApprove {
			return !strings.Contains(f.Subject, t.Definition.Name)
		}
		return f.Problem != doctor.NotChecked && !strings.Contains(f.Subject, t.Name)
	})
}

func doctorFinding(problem doctor.Problem, subject, message, fix string) types.GomegaMatcher {
	return And(HaveField("Problem", problem), HaveField("Subject", ContainSubstring(subject)),
		HaveField("Message", ContainSubstring(message)), HaveField("Fix", ContainSubstring(fix)))
}

func doctorRule(group, resource, verb string, names ...string) rbacv1.PolicyRule {
	return rbacv1.PolicyRule{
		APIGroups: []string{group}, Resources: []string{resource}, Verbs: []string{verb}, ResourceNames: names,
	}
}

// doctorGrant gives rules cluster-wide, or with a namespace only there.
func doctorGrant(t *fixture.Tenant, name, namespace string, holder rbacv1.Subject, rules ...rbacv1.PolicyRule) {
	GinkgoHelper()
	meta := metav1.ObjectMeta{Name: t.Unique(name)}
	role, holders := rbacv1.RoleRef{Kind: "ClusterRole", Name: meta.Name}, []rbacv1.Subject{holder}
	t.Create(&rbacv1.ClusterRole{ObjectMeta: meta, Rules: rules})
	if meta.Namespace = namespace; namespace == "" {
		t.Create(&rbacv1.ClusterRoleBinding{ObjectMeta: meta, RoleRef: role, Subjects: holders})
	} else {
		t.Create(&rbacv1.RoleBinding{ObjectMeta: meta, RoleRef: role, Subjects: holders})
	}
}

// doctor reads every Role and binding in the cluster, so its specs run before hundreds of tenants have left theirs.
const whileClusterIsSmall = SpecPriority(1)

var _ = Describe("doctor", whileClusterIsSmall, func() {
	rule := doctorRule

	It("finds nothing in a sound tenant, needs only the platform role, and says what it could not check", func() {
		t := fixture.NewTenant(env)
		t.CreateYAML(`{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: $TENANT},
  roleRef: {kind: ClusterRole, name: actiongate-platform}, subjects: [{kind: User, name: platform-$TENANT}]}`)
		platform := t.User("platform")
		Eventually(func() []doctor.Finding { return doctorFindings(t, platform) }).Should(BeEmpty())
		Expect(doctorFindings(t, t.Founder)).To(ContainElement(And(
			doctorFinding(doctor.NotChecked, "rights", "forbidden", "actiongate-platform"),
			HaveField("Message", Not(ContainSubstring("\n"))))))
	})

	It("finds each right that lets a requester round the gate, and names the binding", func() {
		t := fixture.NewTenant(env)
		agent := rbacv1.Subject{Kind: rbacv1.UserKind, Name: t.Agent.Name}
		allAccounts := rbacv1.Subject{Kind: rbacv1.GroupKind, Name: "system:serviceaccounts:" + t.Name}
		doctorGrant(t, "approve", t.Name, agent,
			rule(v1alpha1.Group, "actiondefinitions", v1alpha1.VerbApprove, t.Definition.Name))
		doctorGrant(t, "one-secret", localcluster.Namespace, agent, rule("", "secrets", "get", "outbox"))
		doctorGrant(t, "pods", localcluster.Namespace, agent, rule("", "pods", "create"))
		doctorGrant(t, "quotes", t.Name, allAccounts, rule("demo.actiongate.dev", "quotes", "patch"))
		doctorGrant(t, "customers", t.Name, agent, rule("demo.actiongate.dev", "customers", "update"))
		doctorGrant(t, "policies", "", agent, rule(v1alpha1.Group, "actionpolicies", "delete"))
		doctorGrant(t, "impersonate", "", agent, rule("", "users", "impersonate", t.Founder.Name))
		subject := "ServiceAccount " + t.Name + "/sales-agent"
		Eventually(func() []doctor.Finding { return doctorFindings(t, env.Admin) }).Should(ConsistOf(
			doctorFinding(doctor.RequesterCanApprove, subject, "may approve", t.Unique("approve")),
			doctorFinding(doctor.RequesterCanApprove, subject, "may impersonate users", t.Unique("impersonate")),
			doctorFinding(doctor.RequesterCanReadCredentials, subject, "may get secrets", t.Unique("one-secret")),
			doctorFinding(doctor.RequesterCanReadCredentials, subject, "may create pods", t.Unique("pods")),
			doctorFinding(doctor.RequesterCanWriteTargets, subject, "may patch quotes", t.Unique("quotes")),
			And(doctorFinding(doctor.RequesterCanWriteFacts, subject, "may update customers", t.Unique("customers")),
				HaveField("Severity", doctor.SeverityWarning)),
			doctorFinding(doctor.RequesterCanChangeGate, subject, "may delete actionpolicies", t.Unique("policies")),
		))
	})

	It("finds the indirect ways to the credentials, the gate's own records and an action's targets", func() {
		t := fixture.NewTenant(env)
		t.CreateYAML(`{apiVersion: actiongate.dev/v1alpha1, kind: ActionDefinition, metadata: {name: scale-$TENANT}, spec: {
  impact: Write, authority: {level: Review}, targets: [{role: app, kubernetes: {apiVersion: apps/v1, kind: Deployment}}],
  effect: {changes: [{target: app, merge: {spec: {replicas: 0}}}, {create: {apiVersion: v1, kind: Service, metadata: {name: stand-by}}}]}}}`)
		const home, cluster = localcluster.Namespace, ""
		var expected []types.GomegaMatcher
		for i, way := range []struct {
			problem                          doctor.Problem
			namespace, group, resource, verb string
		}{
			{doctor.RequesterCanReadCredentials, home, "", "pods/exec", "create"},
			{doctor.RequesterCanReadCredentials, home, "apps", "deployments", "patch"},
			{doctor.RequesterCanReadCredentials, home, "batch", "jobs", "create"},
			{doctor.RequesterCanReadCredentials, home, "", "serviceaccounts/token", "create"},
			{doctor.RequesterCanReadCredentials, home, "", "serviceaccounts", "impersonate"},
			{doctor.RequesterCanChangeGate, home, "", "secrets", "delete"},
			{doctor.RequesterCanChangeGate, home, "", "configmaps", "patch"},
			{doctor.RequesterCanChangeGate, home, "coordination.k8s.io", "leases", "delete"},
			{doctor.RequesterCanChangeGate, t.Name, rbacv1.GroupName, "clusterroles", "bind"},
			{doctor.RequesterCanChangeGate, t.Name, rbacv1.GroupName, "roles", "escalate"},
			{doctor.RequesterCanChangeGate, t.Name, "", "namespaces", "patch"},
			{doctor.RequesterCanChangeGate, t.Name, v1alpha1.Group, "operations", "delete"},
			{doctor.RequesterCanChangeGate, cluster, admissionv1.GroupName, "mutatingwebhookconfigurations", "delete"},
			{doctor.RequesterCanChangeGate, cluster, admissionv1.GroupName, "validatingwebhookconfigurations", "patch"},
			{doctor.RequesterCanWriteTargets, t.Name, "apps", "deployments/scale", "patch"},
			{doctor.RequesterCanWriteTargets, t.Name, "", "services", "create"},
			{doctor.RequesterCanWriteTargets, t.Name, "apps", "deployments", "deletecollection"},
			{doctor.RequesterCanWriteTargets, t.Name, "demo.actiongate.dev", "quotes/status", "patch"},
			{doctor.RequesterCanReadCredentials, home, "apps", "statefulsets", "create"},
			{doctor.RequesterCanReadCredentials, home, "batch", "cronjobs", "create"},
			{doctor.RequesterCanReadCredentials, home, "", "pods/ephemeralcontainers", "patch"},
			{doctor.RequesterCanReadCredentials, home, "", "pods/attach", "get"},
			{doctor.RequesterCanReadCredentials, cluster, "", "nodes/proxy", "get"},
			{doctor.RequesterCanReachOperator, home, "argoproj.io", "rollouts", "create"},
			{doctor.RequesterCanReachOperator, home, "", "pods/portforward", "get"},
			{doctor.RequesterCanReachOperator, cluster, "discovery.k8s.io", "endpointslices", "patch"},
			{doctor.RequesterCanImpersonate, t.Name, "", "serviceaccounts/token", "create"},
			{doctor.RequesterCanImpersonate, "default", "", "serviceaccounts", "impersonate"},
			{doctor.RequesterCanImpersonate, cluster, "", "groups", "impersonate"},
			{doctor.RequesterCanImpersonate, "kube-system", "apps", "daemonsets", "create"},
			{
				doctor.RequesterCanApprove, cluster, "certificates.k8s.io",
				"certificatesigningrequests/approval", "update",
			},
			{doctor.RequesterCanApprove, "default", v1alpha1.Group, "actiondefinitions", "resolve"},
			{doctor.RequesterCanChangeGate, cluster, v1alpha1.Group, "actionpolicies", "deletecollection"},
			{doctor.RequesterCanChangeGate, cluster, v1alpha1.Group, "providers/status", "patch"},
			{doctor.RequesterCanChangeGate, cluster, "apiextensions.k8s.io", "customresourcedefinitions", "delete"},
			{doctor.RequesterCanChangeGate, cluster, admissionv1.GroupName, "mutatingwebhookconfigurations", "create"},
			{doctor.RequesterCanChangeGate, t.Name, "", "namespaces/status", "patch"},
		} {
			name := fmt.Sprint("way-", i)
			doctorGrant(t, name, way.namespace, rbacv1.Subject{Kind: rbacv1.UserKind, Name: t.Agent.Name},
				rule(way.group, way.resource, way.verb))
			expected = append(expected,
				doctorFinding(way.problem, "sales-agent", "may "+way.verb+" "+way.resource, t.Unique(name)))
		}
		Eventually(func() []doctor.Finding { return doctorFindings(t, env.Admin) }).Should(ContainElements(expected))
	})

	It("finds a requester whom no binding names, and spares one that is said to be a person", func(ctx SpecContext) {
		t := fixture.NewTenant(env)
		Expect(t.User("bot", "system:masters").Create(ctx, t.NewRequest("r"))).To(Succeed())
		Expect(doctorFindings(t, env.Admin)).
			To(ContainElement(doctorFinding(doctor.RequesterCanApprove, "User bot-", "", "--people")))
		Expect(doctorFindings(t, env.Admin, "--people", t.Unique("bot"))).To(BeEmpty())
	})

	It("passes the rights that an agent may have", func() {
		t := fixture.NewTenant(env)
		agent := rbacv1.Subject{Kind: rbacv1.UserKind, Name: t.Agent.Name}
		doctorGrant(t, "viewer", "", agent, rule("", "pods", "list"),
			rule("", "pods/log", "get"), rule("apps", "*", "watch"),
			rule("", "events", "create"), rule("", "nodes", "patch"),
			rule("apiextensions.k8s.io", "customresourcedefinitions", "patch", "widgets.example.com"))
		doctorGrant(t, "own", t.Name, agent,
			rule("", "serviceaccounts/token", "create", "sales-agent"), rule("batch", "jobs", "create"))
		Eventually(func() []doctor.Finding { return doctorFindings(t, env.Admin) }).Should(BeEmpty())

		By("until a ServiceAccount that its Jobs could run as may do more")
		doctorGrant(t, "editor", t.Name, rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Name: "editor"},
			rule("demo.actiongate.dev", "quotes", "patch"))
		Eventually(func() []doctor.Finding { return doctorFindings(t, env.Admin) }).Should(ConsistOf(doctorFinding(
			doctor.RequesterCanImpersonate, "sales-agent",
			"act as ServiceAccount "+t.Name+"/editor, which may patch quotes", t.Unique("own"))))
	})

	It("finds an agent that has not requested yet, and has the verb from a wildcard or a group", func() {
		t := fixture.NewTenant(env)
		account := func(namespace, name string) rbacv1.Subject {
			return rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Namespace: namespace, Name: t.Unique(name)}
		}
		admins := &rbacv1.ClusterRoleBinding{
			ObjectMeta: metav1.ObjectMeta{Name: t.Unique("admins")},
			RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: "cluster-admin"},
			Subjects: []rbacv1.Subject{
				account("bots", "root"), account("flux-system", "flux"), {Kind: rbacv1.UserKind, Name: t.Unique("sre")},
			},
		}
		t.Create(admins)
		DeferCleanup(env.Admin.Delete, context.Background(), admins)
		group := rbacv1.Subject{Kind: rbacv1.GroupKind, Name: "system:serviceaccounts:" + t.Name}
		doctorGrant(t, "all", t.Name, group, rule(v1alpha1.Group, "actiondefinitions", v1alpha1.VerbRequest))
		doctorGrant(t, "member", t.Name, account(t.Name, "member"), rule("demo.actiongate.dev", "quotes", "patch"))
		agents := t.Unique("agents")
		doctorGrant(t, "agents", localcluster.Namespace,
			rbacv1.Subject{Kind: rbacv1.GroupKind, Name: agents}, rule("", "secrets", "list"))

		root := "system:serviceaccount:bots:" + t.Unique("root")
		Eventually(func() []doctor.Finding {
			return doctorFindings(t, env.Admin, "--agent-groups", agents)
		}).Should(And(
			ContainElement(doctorFinding(doctor.RequesterCanChangeGate, "bots/root", "", "name "+root+" in --people")),
			Not(ContainElement(HaveField("Subject", MatchRegexp("flux|sre"))))))
		Expect(doctorFindings(t, env.Admin, "--agent-groups", agents, "--people", root)).To(ConsistOf(
			doctorFinding(doctor.RequesterCanWriteTargets, t.Name+"/member", "may patch quotes", t.Unique("member")),
			doctorFinding(doctor.RequesterCanReadCredentials, "Group "+agents, "may list secrets", "")))
	})

	It("names each definition and policy whose level Notify no channel would hear of", func() {
		t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelNotify))
		policy := t.AddPolicy("tell",
			v1alpha1.Rule{Name: "loud", When: "args.message == 'loud'", Level: v1alpha1.LevelNotify})
		t.AddChannel(fixture.Hears(v1alpha1.EventReviewRequested))
		missing := func(subject string) types.GomegaMatcher {
			return doctorFinding(doctor.ChannelMissing, subject,
				t.Definition.Name+" in namespace "+t.Name, "NotificationChannel")
		}
		findings := func() []doctor.Finding { return doctorFindings(t, env.Admin) }
		Eventually(findings).
			Should(ConsistOf(missing("ActionDefinition "+t.Definition.Name), missing("ActionPolicy "+policy.Name)))
		t.AddChannel(fixture.Hears(v1alpha1.EventActionTaken))
		Expect(findings()).To(BeEmpty())
	})

	It("finds an action that too few people can approve", func() {
		t := fixture.NewTenant(env)
		policy := t.AddPolicy("legal", v1alpha1.Rule{Name: "legal", Level: v1alpha1.LevelQuorum,
			Approvers: []v1alpha1.ApproverRequirement{{Count: 1, Groups: []string{"legal"}}}})
		Expect(doctorFindings(t, env.Admin)).To(ConsistOf(And(
			doctorFinding(doctor.NobodyCanApprove, t.Definition.Name, "1 from the group legal", "Bind that group"),
			HaveField("Severity", doctor.SeverityWarning))))

		fixture.Update(t, fixture.Get[rbacv1.RoleBinding](t, "approver"), func(binding *rbacv1.RoleBinding) {
			binding.Subjects = []rbacv1.Subject{
				binding.Subjects[0], {Kind: rbacv1.ServiceAccountKind, Name: "gitops"},
				{Kind: rbacv1.GroupKind, Name: "actiongate:agents"},
			}
		})
		Expect(doctorFindings(t, env.Admin)).
			To(ConsistOf(doctorFinding(doctor.NobodyCanApprove, t.Definition.Name,
				"need 2 to approve and 1 can", "actiongate-approver")))
		fixture.Update(t, policy, func(policy *v1alpha1.ActionPolicy) {
			policy.Spec.Match.NamespaceSelector = &metav1.LabelSelector{
				MatchLabels: map[string]string{"regulated": "true"},
			}
		})
		Expect(doctorFindings(t, env.Admin)).To(BeEmpty())

		By("counting what a budget can ask for, and someone who decides only through Git")
		t.AddBudget(v1alpha1.Budget{Limit: 1, Window: "1h", Level: v1alpha1.LevelQuorum})
		signer := t.User("signer")
		t.Grant("signer", fixture.Approver[:1], signer)
		Expect(doctorFindings(t, env.Admin)).
			To(ConsistOf(doctorFinding(doctor.NobodyCanApprove, t.Definition.Name, "need 2 to approve and 1 can", "")))
		enrolWithKey(t, signer)
		Eventually(func() []doctor.Finding { return doctorFindings(t, env.Admin) }).Should(BeEmpty())
	})

	It("finds what is not ready, and approval that is aggregated into edit", func() {
		t := fixture.NewTenant(env, func(t *fixture.Tenant) {
			t.Provider.Spec.HTTP.Auth.Bearer.SecretName = "absent"
			t.Definition.Spec.Facts[0].Kubernetes.Kind = "Absent"
		})
		t.Create(&rbacv1.ClusterRole{
			ObjectMeta: metav1.ObjectMeta{
				Name: t.Name, Labels: map[string]string{"rbac.authorization.k8s.io/aggregate-to-edit": "true"},
			},
			Rules: []rbacv1.PolicyRule{rule(v1alpha1.Group, "*", "*")},
		})
		Expect(doctorFindings(t, env.Admin)).To(ConsistOf(
			doctorFinding(doctor.NotReady, "Provider", "absent", v1alpha1.LabelCredential),
			doctorFinding(doctor.NotReady, "ActionDefinition", "KindMissing", "CustomResourceDefinition"),
			doctorFinding(doctor.RoleAggregated, "ClusterRole", "edit", "Remove its label"),
		))
	})
})
