package integration

import (
	"context"
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/config"
	"actiongate.dev/actiongate/internal/doctor"
	"actiongate.dev/actiongate/internal/gateway/enrol"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/testenv"
)

var _ = Describe("doctor, on the gateway,", whileClusterIsSmall, func() {
	const cluster, authentication = "", "authentication.k8s.io"
	var t *fixture.Tenant
	// Each spec has a gateway of its own, in home, since other specs rely on the real one's rights.
	var home string
	var gateway rbacv1.Subject

	account := func(name string) rbacv1.Subject {
		return rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Namespace: t.Name, Name: name}
	}
	enrolAgent := func(name string, flags ...string) {
		GinkgoHelper()
		t.CreateYAML(printEnrolment(t, name, append([]string{"--operator-namespace", home}, flags...)...))
	}
	// Naming the agents in --people spares the slow checks of each requester, and must hide nothing about the gateway.
	findings := func() []doctor.Finding {
		return doctorFindings(t, env.Admin, "--operator-namespace", home, "--people", "system:serviceaccounts:"+t.Name)
	}
	warning := HaveField("Severity", doctor.SeverityWarning)
	failure := HaveField("Severity", doctor.SeverityError)

	BeforeEach(func() {
		t = fixture.NewTenant(env)
		home = t.Unique("gate")
		gateway = rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Namespace: home, Name: enrol.GatewayAccount}
		t.Create(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: home}}, &rbacv1.ClusterRoleBinding{
			ObjectMeta: metav1.ObjectMeta{Name: home},
			RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: enrol.GatewayAccount},
			Subjects:   []rbacv1.Subject{gateway},
		})
	})

	It("passes a sound one with only the platform role, and finds a Deployment that isn't", func(ctx context.Context) {
		enrolAgent("all", "--oidc-subject", "one")
		enrolAgent("some", "--oidc-subject", "two", "--actions", t.Definition.Name)
		manifests, err := config.GatewayManifests(home, config.DefaultImage, "https://agents.example.com", "")
		Expect(err).NotTo(HaveOccurred())
		t.CreateYAML(manifests)
		t.CreateYAML(`{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: $TENANT},
  roleRef: {kind: ClusterRole, name: actiongate-platform}, subjects: [{kind: User, name: platform-$TENANT}]}`)
		platform := t.User("platform")
		Eventually(func() []doctor.Finding { return doctorFindings(t, platform, "--operator-namespace", home) }).
			Should(ConsistOf(And(failure,
				doctorFinding(doctor.GatewayUnavailable, home, "none of its replicas", "kubectl describe pods"))))

		deployment := &appsv1.Deployment{}
		Expect(env.Admin.Get(ctx, client.ObjectKey{Namespace: home, Name: gateway.Name}, deployment)).To(Succeed())
		deployment.Status = appsv1.DeploymentStatus{Replicas: 1, ReadyReplicas: 1, AvailableReplicas: 1}
		Expect(env.Admin.Status().Update(ctx, deployment)).To(Succeed())
		Expect(findings()).To(BeEmpty())

		Expect(fixture.PatchSpec(env.Admin, deployment,
			`{replicas: 0, template: {spec: {serviceAccountName: actiongate}}}`)).To(Succeed())
		Expect(findings()).To(ConsistOf(
			And(warning, doctorFinding(doctor.GatewayUnavailable, home, "scaled to zero", "Scale it up")),
			doctorFinding(doctor.GatewayTooPowerful, home, "runs as the ServiceAccount actiongate,", gateway.Name)))
	})

	It("finds each right that it doesn't need, and names the binding", func() {
		group := rbacv1.Subject{Kind: rbacv1.GroupKind, Name: "system:serviceaccounts:" + home}
		var expected []types.GomegaMatcher
		for i, excess := range []struct {
			holder    rbacv1.Subject
			namespace string
			rule      rbacv1.PolicyRule
			message   string
		}{
			{gateway, cluster, doctorRule("", "users", "impersonate", "founder"), "impersonate users founder"},
			{gateway, cluster, doctorRule("", "groups", "impersonate"), "impersonate groups"},
			{gateway, cluster, doctorRule(authentication, "uids", "impersonate"), "impersonate uids"},
			{gateway, cluster, doctorRule(authentication, "userextras/scopes", "impersonate"), "userextras/scopes"},
			{gateway, cluster, doctorRule("", "serviceaccounts", "impersonate", "bot"), "bot cluster-wide"},
			{gateway, t.Name, doctorRule("", "serviceaccounts", "impersonate"), "with no resourceNames"},
			{gateway, t.Name, doctorRule("", "serviceaccounts/token", "create"), "create serviceaccounts/token"},
			{gateway, home, doctorRule("", "secrets", "get", "actiongate-key"), "get secrets actiongate-key"},
			{gateway, t.Name, doctorRule(v1alpha1.Group, "actionrequests", "create"), "create actionrequests"},
			{gateway, cluster, doctorRule(v1alpha1.Group, "actiondefinitions", "patch"), "patch actiondefinitions"},
			{gateway, t.Name, doctorRule("apps", "*", "get"), "get *.apps"},
			{gateway, t.Name, doctorRule("", "configmaps", "*"), "* configmaps"},
			{group, t.Name, doctorRule("", "secrets", "list"), "list secrets"},
		} {
			name := fmt.Sprint("excess-", i)
			doctorGrant(t, name, excess.namespace, excess.holder, excess.rule)
			expected = append(expected,
				And(failure, doctorFinding(doctor.GatewayTooPowerful, home, excess.message, t.Unique(name))))
		}
		doctorGrant(t, "reader", t.Name, gateway, doctorRule(v1alpha1.Group, "approvals", "list"))
		Eventually(findings).Should(ConsistOf(append(expected,
			And(warning, doctorFinding(doctor.GatewayTooPowerful, home, "list approvals", t.Unique("reader"))))))
	})

	It("finds an enrolled ServiceAccount that is more than an agent", func() {
		doctorGrant(t, "names", t.Name, gateway,
			doctorRule("", "serviceaccounts", "impersonate", "gitops", "approver", "actor", "builder"))
		doctorGrant(t, "operator", home, gateway, doctorRule("", "serviceaccounts", "impersonate", "actiongate"))
		enrolAgent("reader")
		doctorGrant(t, "reader", "default", account("reader"), doctorRule("", "secrets", "get", "database"))
		doctorGrant(t, "approver", t.Name, account("approver"),
			doctorRule(v1alpha1.Group, "actiondefinitions", v1alpha1.VerbApprove))
		doctorGrant(t, "actor", cluster, account("actor"), doctorRule("", "users", "impersonate"))
		doctorGrant(t, "builder", t.Name, account("builder"), doctorRule("apps", "deployments", "patch"))
		borrows := func(name, power, fix string) types.GomegaMatcher {
			return And(failure, doctorFinding(doctor.GatewayTooPowerful, home, name+", which "+power, fix))
		}
		Eventually(findings).Should(ContainElements(
			borrows(home+"/actiongate", "belongs to the operator's namespace", "Take its name out"),
			borrows("/gitops", "may deliver", "deliverer"),
			borrows("/reader", "may get secrets database", t.Unique("reader")),
			borrows("/approver", "may approve", t.Unique("approver")),
			borrows("/actor", "may impersonate users", t.Unique("actor")),
			borrows("/builder", "may patch deployments", t.Unique("builder")),
		))
	})

	It("finds each enrolment that doesn't do what was meant", func() {
		enrolAgent("one", "--oidc-subject", "same")
		enrolAgent("two", "--oidc-subject", "same", "--actions", t.Definition.Name+",send-quot")
		enrolAgent("lost", "--operator-namespace", t.Unique("elsewhere"))
		// It already has every action from another binding.
		narrowed := testenv.Objects(
			printEnrolment(t, "sales-agent", "--operator-namespace", home, "--actions", t.Definition.Name))
		for _, object := range narrowed[1:] {
			t.Create(object)
		}
		t.CreateYAML(`{apiVersion: v1, kind: ServiceAccount, metadata: {name: idle}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: half, annotations: {actiongate.dev/oidc-subject: ""}}}`)
		doctorGrant(t, "half", t.Name, account("half"),
			doctorRule(v1alpha1.Group, "actiondefinitions", v1alpha1.VerbRequest))
		bot := rbacv1.Subject{Kind: rbacv1.UserKind, Name: t.Unique("bot")}
		doctorGrant(t, "annotate", t.Name, bot, doctorRule("", "serviceaccounts", "patch", "two"),
			doctorRule(v1alpha1.Group, "actiondefinitions", v1alpha1.VerbRequest))
		doctorGrant(t, "names", t.Name, gateway,
			doctorRule("", "serviceaccounts", "impersonate", "absent", "idle", "half"))
		Eventually(findings).Should(ConsistOf(
			doctorFinding(doctor.EnrolmentBroken, "Namespace "+t.Name, `one, two all name the OIDC subject "same"`,
				"all but one"),
			doctorFinding(doctor.EnrolmentBroken, "/two", "not defined: send-quot.", "--actions"),
			doctorFinding(doctor.EnrolmentBroken, "/lost", "not the gateway", "--operator-namespace "+home),
			doctorFinding(doctor.EnrolmentBroken, "/sales-agent", "but may request actiondefinitions", "requester"),
			doctorFinding(doctor.EnrolmentBroken, "/absent", "does not exist", "enrol absent -n "+t.Name),
			doctorFinding(doctor.EnrolmentBroken, "/idle", "may request no action", "enrol idle -n "+t.Name),
			doctorFinding(doctor.EnrolmentBroken, "/half", "may not create actionrequests", "enrol half"),
			doctorFinding(doctor.EnrolmentBroken, "/half", "subject is blank", enrol.SubjectAnnotation),
			doctorFinding(doctor.RequesterCanImpersonate, "bot", "patch serviceaccounts two", t.Unique("annotate")),
		))
	})
})
