package integration

import (
	"context"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/internal/gateway/enrol"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/testenv"
)

// printEnrolment returns what the plugin prints for an agent of the tenant.
func printEnrolment(t *fixture.Tenant, name string, flags ...string) string {
	GinkgoHelper()
	return env.Admin.Plugin(append([]string{"enrol", name, "-n", t.Name}, flags...)...).Succeeds()
}

var _ = Describe("Enrolling an agent", func() {
	type access = authorizationv1.ResourceAttributes
	var t *fixture.Tenant
	var gateway *testenv.Identity

	BeforeEach(func() {
		t, gateway = fixture.NewTenant(env), env.ServiceAccount(localcluster.Namespace, enrol.GatewayAccount)
	})
	apply := func(manifests string, flags ...string) {
		GinkgoHelper()
		env.Admin.KubectlWithInput(manifests, append([]string{"apply", "-f", "-"}, flags...)...).Succeeds()
	}
	gatewayMay := func(ctx context.Context, attributes access) (bool, error) {
		review := &authorizationv1.SelfSubjectAccessReview{}
		review.Spec.ResourceAttributes = &attributes
		err := gateway.Create(ctx, review)
		return review.Status.Allowed, err
	}
	gatewayAs := func(agent string) client.Client {
		GinkgoHelper()
		config := rest.CopyConfig(gateway.Config)
		config.Impersonate.UserName = serviceaccount.MakeUsername(t.Name, agent)
		as, err := client.New(config, client.Options{Scheme: gateway.Scheme(), Mapper: env.Admin.RESTMapper()})
		Expect(err).NotTo(HaveOccurred())
		return as
	}
	tryAs := func(ctx context.Context, agent string) error {
		return gatewayAs(agent).Create(ctx, t.NewRequest("try"), client.DryRunAll)
	}

	It("lets the gateway request as that agent, and do nothing else", func(ctx context.Context) {
		cannotImpersonate := MatchError(ContainSubstring("cannot impersonate"))
		Expect(tryAs(ctx, "helper")).To(cannotImpersonate)
		apply(printEnrolment(t, "helper"))
		Eventually(func() error { return gatewayAs("helper").Create(ctx, t.NewRequest("r")) }).Should(Succeed())
		Expect(t.Review("r").Spec.Subject.Requester).To(Equal(serviceaccount.MakeUsername(t.Name, "helper")))
		t.Approve("r")
		t.Await("r", v1alpha1.PhaseConfirmed)
		Expect(t.Outbox.Effects()).To(HaveLen(1))

		Expect(tryAs(ctx, "gitops")).To(cannotImpersonate)
		Expect(gateway.Create(ctx, t.NewRequest("own"))).To(MatchError(ContainSubstring("cannot create")))
		const home, ours = localcluster.Namespace, v1alpha1.Group
		for attributes, allowed := range map[access]bool{
			{Verb: "create", Group: "authentication.k8s.io", Resource: "tokenreviews"}:               true,
			{Verb: "watch", Group: ours, Resource: "actiondefinitions"}:                              true,
			{Verb: "list", Resource: "serviceaccounts", Namespace: t.Name}:                           true,
			{Verb: "impersonate", Resource: "serviceaccounts", Namespace: "default", Name: "helper"}: false,
			{Verb: "impersonate", Resource: "serviceaccounts", Namespace: home, Name: "actiongate"}:  false,
			{Verb: "impersonate", Resource: "users", Name: t.Founder.Name}:                           false,
			{Verb: "impersonate", Resource: "groups", Name: "system:masters"}:                        false,
			{Verb: "impersonate", Group: "authentication.k8s.io", Resource: "uids"}:                  false,
			{Verb: "create", Resource: "serviceaccounts", Subresource: "token", Namespace: t.Name}:   false,
			{Verb: "patch", Resource: "serviceaccounts", Namespace: t.Name, Name: "helper"}:          false,
			{Verb: "get", Resource: "secrets", Namespace: home, Name: "actiongate-key"}:              false,
			{Verb: "list", Group: ours, Resource: "actionrequests", Namespace: t.Name}:               false,
			{Verb: "approve", Group: ours, Resource: "actiondefinitions", Namespace: t.Name}:         false,
			{Verb: "update", Group: ours, Resource: "actiondefinitions", Name: t.Definition.Name}:    false,
		} {
			Expect(gatewayMay(ctx, attributes)).To(Equal(allowed), "%+v", attributes)
		}
	})

	It("is not mistaken for the operator by the webhooks", func(ctx context.Context) {
		t.Grant("mistake", fixture.Rights{fixture.Allow("actionrequests", "create")}, gateway)
		Expect(gateway.Create(ctx, t.NewRequest("r"))).To(fixture.BeRefused(v1alpha1.ReasonNotAuthorized))
	})

	DescribeTable("again takes rights away, and leaves other agents alone", func(ctx context.Context, flags []string) {
		subject := func() map[string]string { return fixture.Get[corev1.ServiceAccount](t, "first").Annotations }
		apply(printEnrolment(t, "first", "--oidc-subject", "0123456789")+
			printEnrolment(t, "second", "--actions", t.Definition.Name+",other"), flags...)
		Expect(subject()).To(HaveKeyWithValue(enrol.SubjectAnnotation, "0123456789"))
		Eventually(tryAs).WithArguments(ctx, "first").Should(Succeed())
		Eventually(tryAs).WithArguments(ctx, "second").Should(Succeed())

		apply(printEnrolment(t, "first", "--actions", "other"), flags...)
		Eventually(tryAs).WithArguments(ctx, "first").Should(fixture.BeRefused(v1alpha1.ReasonNotAuthorized))
		Expect(subject()).NotTo(HaveKey(enrol.SubjectAnnotation))

		By("withdrawing it with the command that the plugin gives")
		_, withdraw, found := strings.Cut(env.Admin.Plugin("enroll", "first", "-n", t.Name).Stderr, "kubectl delete")
		Expect(found).To(BeTrue())
		env.Admin.Kubectl(strings.Fields("delete" + withdraw)...).Succeeds()
		Eventually(tryAs).WithArguments(ctx, "first").Should(MatchError(ContainSubstring("cannot impersonate")))
		Expect(tryAs(ctx, "second")).To(Succeed())
	},
		Entry("with client-side apply", []string{}),
		Entry("with server-side apply", []string{"--server-side"}),
	)

	It("completes each of --actions", func() {
		Expect(env.Admin.Plugin("__complete", "enrol", "a", "--actions", "other,send-quote-t").Succeeds()).
			To(ContainSubstring("other," + t.Definition.Name + "\n"))
	})
})
