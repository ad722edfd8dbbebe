package integration

import (
	"context"
	"net/http"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/clock"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/store/budgets"
	"actiongate.dev/actiongate/internal/store/configmaps"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
)

var _ = Describe("A budget", func() {
	var t *fixture.Tenant
	BeforeEach(func() { t = fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous), fixture.NoLookup) })
	send := func(quote string, cents int) string {
		GinkgoHelper()
		return t.RequestQuote(quote, cents)
	}

	It("keeps the amount of an unknown outcome, and frees it once that was not applied", func() {
		fixture.Update(t, t.Definition, func(definition *v1alpha1.ActionDefinition) {
			definition.Spec.Effect.SettleAfter = "1ms"
		})
		fixture.Update(t, t.Provider, func(provider *v1alpha1.Provider) { provider.Spec.HTTP.Timeout = "1s" })
		t.AddBudget(v1alpha1.Budget{
			Amount: "targets.quote.spec.amountCents", Limit: 1000, Window: "1s", Level: v1alpha1.LevelForbidden,
		})
		t.Outbox.NextSends(provider.Refuse(http.StatusBadGateway))
		t.Await(send("unknown", 600), v1alpha1.PhaseOutcomeUnknown)
		// By now the window has passed, which frees only what was applied.
		t.Stays("unknown", v1alpha1.PhaseOutcomeUnknown)
		Expect(t.Await(send("too-much", 401), v1alpha1.PhaseDenied).Status.Reason).
			To(Equal(v1alpha1.ReasonBudgetExceeded))

		Eventually(t.Resolve).WithArguments(t.Founder, "unknown",
			v1alpha1.Resolution{Outcome: v1alpha1.ResultNotApplied, Evidence: "Not in the outbox."}).Should(Succeed())
		t.Await("unknown", v1alpha1.PhaseFailed)
		t.Await(send("all-of-it", 1000), v1alpha1.PhaseConfirmed)
		t.Stays("all-of-it", v1alpha1.PhaseConfirmed)
		t.Await(send("next-window", 1000), v1alpha1.PhaseConfirmed)
	})

	It("never lowers a request's debit, since another worker may be sending the larger amount", func(ctx context.Context) {
		store := budgets.NewStore(&configmaps.Client{
			Live: env.Admin, Writer: env.Admin, Namespace: t.Name, Clock: clock.RealClock{},
		})
		request := &v1alpha1.ActionRequest{ObjectMeta: metav1.ObjectMeta{Namespace: t.Name, Name: "send", UID: "send"}}
		charge := policy.Charge{Policy: "policy", Budget: "total", Limit: 40000, Window: time.Hour}
		sumAfterDebiting := func(amount int64) (int64, error) {
			charge.Amount = amount
			Expect(store.Debit(ctx, request, []policy.Charge{charge}, nil)).To(Succeed())
			return store.Spent(ctx, env.Admin, charge, "another", time.Now())
		}
		Expect(sumAfterDebiting(5000)).To(BeEquivalentTo(5000))
		Expect(sumAfterDebiting(19000)).To(BeEquivalentTo(19000))
		Expect(sumAfterDebiting(2000)).To(BeEquivalentTo(19000))
		Expect(store.Settle(ctx, budgets.Name(charge), request.UID, true)).To(Succeed())
		Expect(sumAfterDebiting(2000)).To(BeEquivalentTo(19000))
	})

	It("gets back a debit that is all that is left of a deleted request", func(ctx context.Context) {
		store := budgets.NewStore(&configmaps.Client{
			Live: env.Admin, Writer: env.Admin, Namespace: localcluster.Namespace, Clock: clock.RealClock{},
		})
		gone := &v1alpha1.ActionRequest{ObjectMeta: metav1.ObjectMeta{Namespace: t.Name, Name: "gone", UID: "gone"}}
		charge := policy.Charge{Policy: t.Name, Budget: "total", Amount: 600, Limit: 1000, Window: time.Hour}
		Expect(store.Debit(ctx, gone, []policy.Charge{charge}, nil)).To(Succeed())

		Eventually(func() (int64, error) { return store.Spent(ctx, env.Admin, charge, "another", time.Now()) }).
			Should(BeZero())
		Expect(t.Operation("gone").Status.Reason).To(Equal(v1alpha1.ReasonDeleted))
		Expect(t.Outbox.Sends()).To(BeEmpty())
	})

	It("keeps a sum for each value of per, which deleting a request doesn't lower and a negative amount can't", func() {
		t.AddBudget(v1alpha1.Budget{
			Amount: "targets.quote.spec.amountCents", Per: "targets.quote.metadata.name.split('-')[0]",
			Limit: 1000, Window: "1h", Level: v1alpha1.LevelReview,
		})
		t.Await(send("north-1", 1000), v1alpha1.PhaseConfirmed)
		t.DeleteRequest("north-1")
		Expect(t.Await(send("north-2", -1000), v1alpha1.PhaseDenied).Status.Reason).
			To(Equal(v1alpha1.ReasonExpressionFailed))
		review := t.Review(send("north-3", 1))
		t.Await(send("south-1", 1000), v1alpha1.PhaseConfirmed)

		By("voiding no approval as the total grows")
		t.Approve(send("north-4", 500))
		t.Await("north-4", v1alpha1.PhaseConfirmed)
		t.Approve("north-3")
		Expect(t.Await("north-3", v1alpha1.PhaseConfirmed).Status.Approval).To(Equal(review.Name))
	})
})
