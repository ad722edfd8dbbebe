package integration

import (
	"context"
	"crypto/ed25519"
	"fmt"
	"regexp"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/crypto/ssh"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/testenv"
)

const statusTicketAction = `
apiVersion: actiongate.dev/v1alpha1
kind: ActionDefinition
metadata: {name: close-$TENANT}
spec:
  impact: Write
  targets:
  - {role: ticket, kubernetes: {apiVersion: $TENANT.example/v1, kind: Ticket}}
  authority: {level: Autonomous}
  effect:
    changes:
    - {target: ticket, merge: {spec: {closed: true}}}
`

const statusTicketKind = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: tickets.$TENANT.example}
spec:
  group: $TENANT.example
  scope: Namespaced
  names: {kind: Ticket, plural: tickets}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
`

const statusOperatorRole = `
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: $TENANT}
rules: [%s]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: $TENANT}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: $TENANT}
subjects: [{kind: ServiceAccount, name: actiongate, namespace: actiongate-system}]
`

var _ = Describe("The status", func() {
	var t *fixture.Tenant
	ctx := context.Background()
	BeforeEach(func() { t = fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous)) })

	It("of a definition names a missing kind, then the RBAC rule to add, and recovers with the request that waited", func() {
		definition := testenv.Objects(t.Expand(statusTicketAction))[0]
		t.Create(definition)
		closeTicket := func(name string) {
			GinkgoHelper()
			t.Request(name, fixture.Action(definition.GetName()), fixture.Targets("ticket"), fixture.Arguments("{}"))
		}
		Expect(awaitReadiness(definition, v1alpha1.ReasonKindMissing)).
			To(ContainSubstring("no kind Ticket in %s.example/v1", t.Name))
		closeTicket("early")
		t.AwaitReason("early", v1alpha1.ReasonReadFailed)

		t.CreateYAML(statusTicketKind)
		rule := regexp.MustCompile(`\{apiGroups.*\}`).
			FindString(awaitReadiness(definition, v1alpha1.ReasonAccessMissing))
		Expect(rule).To(
			Equal(t.Expand("{apiGroups: [$TENANT.example], resources: [tickets], verbs: [get, list, watch, patch]}")))
		t.CreateYAML("{apiVersion: $TENANT.example/v1, kind: Ticket, metadata: {name: ticket}}")
		t.CreateYAML(fmt.Sprintf(statusOperatorRole, rule))
		awaitReadiness(definition, v1alpha1.ReasonReady)
		t.Await("early", v1alpha1.PhaseConfirmed)

		By("noticing, through a request, a right that was taken away")
		role := fixture.Get[rbacv1.ClusterRole](t, t.Name)
		fixture.Update(t, role, func(role *rbacv1.ClusterRole) {
			role.Rules[0].Verbs = []string{"get", "list", "watch"}
		})
		Eventually(func() testenv.Result {
			return env.Admin.Kubectl("auth", "can-i", "patch", "tickets."+t.Name+".example",
				"--as", "system:serviceaccount:actiongate-system:actiongate")
		}).Should(HaveField("Stdout", "no\n"))
		closeTicket("late")
		Expect(awaitReadiness(definition, v1alpha1.ReasonAccessMissing)).To(ContainSubstring("verbs: [patch]"))
		Expect(t.AwaitReason("late", v1alpha1.ReasonReadFailed).Status.Message).To(ContainSubstring("verbs: [patch]"))
		fixture.Update(t, role, func(role *rbacv1.ClusterRole) {
			role.Rules[0].Verbs = []string{"get", "list", "watch", "patch"}
		})
		t.Await("late", v1alpha1.PhaseConfirmed)
	})

	It("of a definition follows its Provider, and is not written again while nothing changes", func() {
		spec := t.Provider.Spec
		Expect(env.Admin.Delete(ctx, t.Provider)).To(Succeed())
		Expect(awaitReadiness(t.Definition, v1alpha1.ReasonProviderMissing)).To(ContainSubstring(t.Provider.Name))
		t.AwaitReason(t.Request("once").Name, v1alpha1.ReasonProviderUnavailable)
		version := func() string { return fixture.Get[v1alpha1.ActionDefinition](t, t.Definition.Name).ResourceVersion }
		Consistently(version).WithTimeout(1500 * time.Millisecond).Should(Equal(version()))

		t.Create(&v1alpha1.Provider{ObjectMeta: metav1.ObjectMeta{Name: t.Name}, Spec: spec})
		awaitReadiness(t.Definition, v1alpha1.ReasonReady)
		t.Await("once", v1alpha1.PhaseConfirmed)
	})

	It("of a definition catches up with a burst of edits, and logs no error for the races that it loses", func() {
		for i := range 10 {
			Expect(fixture.PatchSpec(env.Admin, t.Definition, fmt.Sprint("description: Draft ", i))).To(Succeed())
		}
		awaitReadiness(t.Definition, v1alpha1.ReasonReady)
		Expect(strings.Split(env.OperatorLog(), "\n")).
			NotTo(ContainElement(And(ContainSubstring(`"level":"error"`), ContainSubstring(t.Definition.Name))))
	})

	It("of a definition asks who owns a record at a Provider that may serve several tenants", func() {
		Expect(fixture.PatchSpec(env.Admin, t.Provider, "namespaceSelector: null")).To(Succeed())
		fixture.Update(t, t.Definition, func(definition *v1alpha1.ActionDefinition) {
			account := v1alpha1.Source{HTTP: &v1alpha1.HTTPSource{Provider: t.Provider.Name, Path: "/account"}}
			definition.Spec.Facts = append(definition.Spec.Facts, v1alpha1.FactRole{Role: "account", Source: account})
		})
		Expect(awaitReadiness(t.Definition, v1alpha1.ReasonInvalid)).To(ContainSubstring("who owns role account"))

		own := "namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: " + t.Name + "}}"
		Expect(fixture.PatchSpec(env.Admin, t.Provider, own)).To(Succeed())
		awaitReadiness(t.Definition, v1alpha1.ReasonReady)
	})

	It("of a definition asks for the tenant of a cluster-scoped target", func() {
		fixture.Update(t, t.Definition, func(definition *v1alpha1.ActionDefinition) {
			node := v1alpha1.Source{Kubernetes: &v1alpha1.KubernetesSource{APIVersion: "v1", Kind: "Node"}}
			definition.Spec.Targets = append(definition.Spec.Targets, v1alpha1.TargetRole{Role: "node", Source: node})
		})
		Expect(awaitReadiness(t.Definition, v1alpha1.ReasonInvalid)).
			To(ContainSubstring("role node needs a tenant expression"))
	})

	It("of a policy shows an action that it no longer fits, or that doesn't exist", func() {
		policy := t.AddPolicy("subjects",
			v1alpha1.Rule{Name: "urgent", When: "args.subject == 'Urgent'", Level: v1alpha1.LevelReview})
		awaitReadiness(policy, v1alpha1.ReasonReady)
		fixture.Update(t, t.Definition, func(definition *v1alpha1.ActionDefinition) {
			definition.Spec.Arguments = fixture.JSON("{type: object, properties: {message: {type: string}}}")
			definition.Spec.Effect.HTTP.JSON = nil
		})
		Expect(awaitReadiness(policy, v1alpha1.ReasonInvalid)).
			To(And(ContainSubstring("args.subject is not declared"), ContainSubstring(t.Definition.Name)))
		t.AwaitReason(t.Request("once").Name, v1alpha1.ReasonExpressionFailed)

		Expect(env.Admin.Delete(ctx, t.Definition)).To(Succeed())
		Eventually(awaitReadiness).WithArguments(policy, v1alpha1.ReasonInvalid).
			Should(ContainSubstring("no ActionDefinition is named " + t.Definition.Name))
	})

	It("of an Approver shows when its last key expires", func() {
		public, _, err := ed25519.GenerateKey(nil)
		Expect(err).NotTo(HaveOccurred())
		key, err := ssh.NewPublicKey(public)
		Expect(err).NotTo(HaveOccurred())
		approver := &v1alpha1.Approver{
			ObjectMeta: metav1.ObjectMeta{Name: t.Name},
			Spec: v1alpha1.ApproverSpec{
				Username: t.Founder.Name, SSHKeys: []v1alpha1.SSHKey{{Key: string(ssh.MarshalAuthorizedKey(key))}},
			},
		}
		t.Create(approver)
		Expect(awaitReadiness(approver, v1alpha1.ReasonReady)).To(ContainSubstring("1 of 1"))
		fixture.Update(t, approver, func(approver *v1alpha1.Approver) {
			approver.Spec.SSHKeys[0].NotAfter = &metav1.Time{Time: time.Now().Add(2 * time.Second)}
		})
		awaitReadiness(approver, v1alpha1.ReasonExpired)
	})
})
