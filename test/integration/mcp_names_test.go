package integration

import (
	"context"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
)

var _ = Describe("A strict MCP client", func() {
	It("gets a tool for an action whose name has dots or is long", func(ctx context.Context) {
		t := fixture.NewTenant(env)
		dotted, long := t.Unique("stripe.refund"), t.Unique(strings.Repeat("long-", 30)+"name")
		for _, name := range []string{dotted, long} {
			t.Create(&v1alpha1.ActionDefinition{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: t.Definition.Spec})
		}
		who := agentLimitedTo(t, dotted, long)
		c := mcpConnect(t, who)
		toolOf := map[string]string{}
		for name, tool := range c.tools() {
			toolOf[tool.Title] = name
		}
		Expect(toolOf).To(HaveKeyWithValue(dotted, t.Unique("stripe_refund")))

		Expect(callAsStrictClient(ctx, who,
			quoteToolCall(toolOf[dotted], "dotted", `{"message": "One"}`),
			quoteToolCall(toolOf[long], "long", `{"message": "Two"}`),
		)).To(HaveEach(HaveField("IsError", false)))
		Expect(t.Await("dotted", v1alpha1.PhaseAwaitingApproval).Spec.Action).To(Equal(dotted))
		Expect(t.Await("long", v1alpha1.PhaseAwaitingApproval).Spec.Action).To(Equal(long))

		By("taking the action's own name too, and dropping the tools with the right")
		Expect(c.call(dotted, mcpQuoteInput, "dotted", `{"message": "One"}`)).
			To(mcpOutcome(v1alpha1.OutcomeRequiresReview, false))
		t.Revoke("limited")
		Expect(c.tools()).To(HaveLen(2))
	})
})
