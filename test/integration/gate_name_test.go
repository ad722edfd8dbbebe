package integration

import (
	"context"
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
)

var _ = Describe("A request's name", func() {
	saying := func(message string) fixture.RequestOption {
		return fixture.Arguments(map[string]string{"message": message})
	}

	It("gives the stored result only for the same secret", func() {
		t := sendingTenant()
		first, other := saying("Use sk_test_0000000000000000."), saying("Use sk_test_1111111111111111.")
		t.Request("send", first)
		t.AwaitSentOnce("send")
		t.DeleteRequest("send")
		t.Request("send", other)
		Expect(t.Await("send", v1alpha1.PhaseConflict).Status.Reason).To(Equal(v1alpha1.ReasonKeyReused))
		t.DeleteRequest("send")
		t.Request("send", first)
		t.AwaitSentOnce("send")
	})

	It("doesn't keep an Operation open once another request has ended under it", func() {
		t := sendingTenant(fixture.NoLookup)
		gate := sendAndHold(t, provider.Refuse(http.StatusTooManyRequests))
		t.DeleteRequest("send")
		t.Request("send", saying("Other words."))
		t.Await("send", v1alpha1.PhaseConflict)
		gate.Open()
		Eventually(func() v1alpha1.Phase {
			return t.Operation("send").Status.Phase
		}).Should(Equal(v1alpha1.PhaseCancelled))
		Expect(t.Outbox.Effects()).To(BeEmpty())
	})

	It("is not used up by a dry run, whose output is a new request and no backup", func(ctx context.Context) {
		t := sendingTenant()
		request := t.NewRequest("send")
		Expect(t.Agent.Create(ctx, request, client.DryRunAll)).To(Succeed())
		Expect(request.Spec.Seal.MAC).To(BeEmpty())
		Expect(t.Agent.Create(ctx, request)).To(Succeed())
		t.AwaitSentOnce("send")
	})

	It("may be applied server-side after it was created, and cancelled that way", func() {
		t := fixture.NewTenant(env)
		manifest := t.NewRequest("send")
		manifest.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind("ActionRequest"))
		Expect(t.Request("send").ManagedFields).To(BeEmpty())
		t.Review("send")
		manifest.Spec.Cancel = true
		t.Agent.KubectlWithInput(string(fixture.JSON(manifest).Raw), "apply", "--server-side", "-f", "-").Succeeds()
		t.AwaitUnsent("send", v1alpha1.PhaseCancelled, v1alpha1.ReasonCancelled)
	})

	It("is refused with the type that an argument has and the type that it needs", func(ctx context.Context) {
		t := sendingTenant()
		request := t.NewRequest("send", fixture.Arguments(map[string]int{"message": 7}))
		Expect(t.Agent.Create(ctx, request)).
			To(fixture.BeRefused(v1alpha1.ReasonInvalidArguments,
				"arguments.message: must be of type string, not integer"))
	})
})
