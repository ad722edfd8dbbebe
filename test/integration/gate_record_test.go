package integration

import (
	"context"
	"net/http"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	rbacv1 "k8s.io/api/rbac/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
)

// ledgerStory is the kinds of the events in a request's history, from its first attempt on.
func ledgerStory(t *fixture.Tenant, request string) (kinds []approver.EventKind) {
	GinkgoHelper()
	history, err := approver.LoadHistory(context.Background(), t.Founder, t.Name, request)
	Expect(err).NotTo(HaveOccurred())
	for _, event := range history.Events {
		if len(kinds) > 0 || event.Kind == approver.EventAttempted {
			kinds = append(kinds, event.Kind)
		}
	}
	return kinds
}

// deletingTenant's action deletes the quote after its call.
func deletingTenant() *fixture.Tenant {
	GinkgoHelper()
	t := sendingTenant(func(t *fixture.Tenant) {
		t.Definition.Spec.Effect.Changes = []v1alpha1.Change{{Target: "quote", Delete: true}}
	})
	gateMayDelete := rbacv1.PolicyRule{
		APIGroups: []string{"demo.actiongate.dev"}, Resources: []string{"quotes"}, Verbs: []string{"delete"},
	}
	t.Grant("gate", fixture.Rights{gateMayDelete}, env.ServiceAccount(localcluster.Namespace, "actiongate"))
	return t
}

var _ = Describe("The record", func() {
	It("keeps the provider's answer, a finding on it and a later one on the rest, each in its place", func() {
		t := sendingTenant(fixture.NoLookup)
		sendIntoUnknown(t, provider.Reply{Status: http.StatusBadGateway})
		answered := t.Operation("send").Status.Attempts[0]
		t.EditQuote("amountCents: 1")
		Expect(t.Resolve(t.Founder, "send",
			v1alpha1.Resolution{Outcome: v1alpha1.ResultApplied, Evidence: "It is in the sent folder."})).To(Succeed())
		t.Await("send", v1alpha1.PhasePartial)
		Expect(t.Resolve(t.Partner, "send",
			v1alpha1.Resolution{Outcome: v1alpha1.ResultNotApplied, Evidence: "It stays a draft."})).To(Succeed())

		record, err := audit.FromOperation(t.Operation("send"))
		Expect(err).NotTo(HaveOccurred())
		Expect(record.Attempts).To(HaveExactElements(Equal(answered), HaveField("Result", v1alpha1.ResultRejected)))
		Expect(record.Findings).To(HaveExactElements(And(
			HaveField("By", t.Founder.Name), HaveField("Result", v1alpha1.ResultApplied),
			HaveField("Message", "It is in the sent folder."))))
		Expect(record.Resolution).To(HaveField("By", t.Partner.Name))
		Expect(ledgerStory(t, "send")).
			To(HaveExactElements(approver.EventAttempted, approver.EventAnswered, approver.EventResolved,
				approver.EventAttempted, approver.EventAnswered, approver.EventEnded, approver.EventResolved))
	})

	It("shows a finding before the retry that it asked for", func() {
		t := sendingTenant(fixture.NoLookup, fixture.NoChanges, fixture.Timing("1s", "100ms"))
		sendIntoUnknown(t, provider.LoseRequest())
		retry := v1alpha1.Resolution{Outcome: v1alpha1.ResultNotApplied, Retry: true, Evidence: "No trace."}
		Eventually(t.Resolve).WithArguments(t.Founder, "send", retry).WithPolling(time.Second).Should(Succeed())
		t.AwaitSentOnce("send")
		Expect(ledgerStory(t, "send")).
			To(HaveExactElements(approver.EventAttempted, approver.EventAnswered, approver.EventResolved,
				approver.EventAttempted, approver.EventAnswered, approver.EventEnded))
	})

	It("keeps a finding that a lookup overtook, and does not send again on its word", func() {
		t, slow := sendingTenant(fixture.Timing("8s", "100ms")), provider.NewGate()
		t.Outbox.OnLookup(provider.Always(provider.Refuse(http.StatusServiceUnavailable)))
		sendIntoUnknown(t, provider.LoseReply())
		Eventually(func() string { return t.Status("send").Message }).Should(ContainSubstring("The lookup fails"))
		settled := t.Operation("send").Status.Attempts[0].Deadline.Add(100 * time.Millisecond)
		t.Outbox.OnLookup(func(call provider.Call) provider.Reply {
			if call.Time.Before(settled) {
				return provider.Refuse(http.StatusServiceUnavailable)
			}
			return provider.Reply{After: slow}
		})
		Eventually(slow.Reached()).Should(BeClosed())
		Expect(t.Resolve(t.Founder, "send",
			v1alpha1.Resolution{Outcome: v1alpha1.ResultNotApplied, Retry: true, Evidence: "No trace."})).To(Succeed())
		slow.Open()

		t.AwaitSentOnce("send")
		Expect(t.Operation("send").Status.Findings).To(HaveExactElements(
			And(HaveField("Witness", v1alpha1.WitnessLookup), HaveField("Result", v1alpha1.ResultApplied)),
			And(HaveField("Message", "No trace."), HaveField("Discarded", "Other evidence came first."))))
	})

	It("has the reply to a call that left just before its request expired", func() {
		t := sendingTenant(fixture.NoLookup, fixture.ExpiresAfter("5s"), fixture.Timing("20s", "5m"))
		answer := provider.NewGate()
		t.Outbox.NextSends(provider.Reply{After: answer})
		t.Request("send")
		Eventually(answer.Reached()).Should(BeClosed())
		expiry := t.Operation("send").Spec.Subject.ExpiresAt.Time
		Eventually(time.Now).Should(BeTemporally(">", expiry.Add(time.Second)))
		answer.Open()
		t.AwaitSentOnce("send")
		Expect(t.QuoteState()).To(Equal("Sent"))
	})

	It("does not claim a deletion that someone else made", func(ctx context.Context) {
		t := deletingTenant()
		gate := sendAndHold(t, provider.Reply{})
		Expect(env.Admin.Delete(ctx, t.Record("Quote", fixture.Quote))).To(Succeed())
		gate.Open()
		Expect(t.Await("send", v1alpha1.PhasePartial).Status.Parts[1]).To(And(
			HaveField("Result", v1alpha1.ResultRejected), HaveField("Message", "Quote quote-17 no longer exists.")))
	})
})
