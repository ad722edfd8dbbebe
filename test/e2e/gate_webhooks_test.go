package e2e

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
)

var _ = Describe("With the operator down", func() {
	It("ActionGate's kinds are refused, and no others", func(ctx context.Context) {
		env := idleCluster()
		operator := env.StartOperator()
		t := fixture.NewTenant(env)
		Expect(operator.Stop()).To(Succeed())
		Expect(t.Agent.Create(ctx, t.NewRequest("send"))).To(MatchError(ContainSubstring("failed calling webhook")))
		t.EditQuote("amountCents: 1")
	})
})

var _ = Describe("With the webhooks removed", Ordered, ContinueOnFailure, func() {
	var (
		t      *fixture.Tenant
		sealed *v1alpha1.ActionRequest
	)
	BeforeAll(func(ctx context.Context) {
		env := idleCluster()
		env.StartOperator()
		t = fixture.NewTenant(env)
		t.AddQuote("small", 100)
		for _, name := range []string{"decided", "altered"} {
			sealed = t.Request(name, fixture.Arguments("message: "+name))
			t.Review(name)
		}
		probe := func() error {
			return t.Agent.Create(context.Background(),
				t.NewRequest("probe", fixture.Action("unknown")), client.DryRunAll)
		}
		DeferCleanup(func() { Eventually(probe).Should(fixture.BeRefused(v1alpha1.ReasonUnknownAction)) })
		for _, webhooks := range []client.Object{
			&admissionv1.MutatingWebhookConfiguration{}, &admissionv1.ValidatingWebhookConfiguration{},
		} {
			Expect(env.Admin.Get(ctx, client.ObjectKey{Name: "actiongate"}, webhooks)).To(Succeed())
			Expect(env.Admin.Delete(ctx, webhooks)).To(Succeed())
			webhooks.SetResourceVersion("")
			DeferCleanup(func(ctx context.Context) error { return env.Admin.Create(ctx, webhooks) })
		}
		Eventually(probe).Should(Succeed())
	})

	It("a request that names its own principal is denied", func() {
		t.Request("unsealed", fixture.Targets("small"), func(r *v1alpha1.ActionRequest) {
			r.Spec.Principal = sealed.Spec.Principal
		})
		t.AwaitUnsent("unsealed", v1alpha1.PhaseDenied, v1alpha1.ReasonUnsealed)
	})

	It("a seal copied from another request is worthless", func() {
		t.Request("copied", func(r *v1alpha1.ActionRequest) { r.Spec = sealed.Spec })
		t.AwaitUnsent("copied", v1alpha1.PhaseDenied, v1alpha1.ReasonUnsealed)
	})

	It("a request that is altered loses its authority", func() {
		Expect(fixture.PatchSpec(t.Agent, sealed, "targets: [{name: small}]")).To(Succeed())
		t.AwaitUnsent("altered", v1alpha1.PhaseDenied, v1alpha1.ReasonUnsealed)
	})

	It("a decision does not count", func() {
		approval := t.Approve("decided")
		Eventually(func() []v1alpha1.DecisionStatus {
			return fixture.Get[v1alpha1.Approval](t, approval.Name).Status.Decisions
		}).Should(ConsistOf(And(HaveField("Counted", false), HaveField("Reason", v1alpha1.ReasonUnsealed))))
		Expect(t.Outbox.Sends()).To(BeEmpty())
	})

	It("nor does marking the Approval consumed by hand", func(ctx context.Context) {
		consumed := client.RawPatch(types.MergePatchType, []byte(`{"status":{"phase":"CONSUMED"}}`))
		Expect(t.Env.Admin.Status().Patch(ctx, t.Review("decided"), consumed)).To(Succeed())
		Consistently(t.Outbox.Sends, 2*time.Second).Should(BeEmpty())
	})
})
