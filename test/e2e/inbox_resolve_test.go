package e2e

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
)

func inboxResolveSpecs(s *inboxStage) {
	const resolveButton, retryChoice = `id="resolve"`, `value="retry"`
	automatic := fixture.Level(v1alpha1.LevelAutonomous)
	open := func(t *fixture.Tenant) (v *inboxVisitor, path string) {
		return s.enter(t.Founder), "/requests/" + t.Name + "/r"
	}

	It("keeps a finding's text when it is refused, and sends nothing again", func() {
		t := fixture.NewTenant(s.env, fixture.NoLookup)
		t.Outbox.NextSends(provider.LoseReply())
		t.Request("r")
		t.Approve("r")
		t.Await("r", v1alpha1.PhaseOutcomeUnknown)
		v, path := open(t)
		Expect(v.get(path).Body).To(ContainSubstring("could still arrive late"))

		Expect(v.post(path, v.form(path, "finding", "retry", "evidence", "Not in the log"))).To(And(
			HaveField("Status", 403), HaveField("Body", ContainSubstring("Not in the log</textarea>"))))
		Expect(v.post(path, v.form(path, "finding", "applied", "evidence", " ")).Status).To(Equal(422))
		Expect(v.post(path, v.form(path, "finding", "applied", "evidence", "Seen", "attempts", "0")).Status).
			To(Equal(409))
		Expect(t.Operation("r").Spec.Resolution).To(BeNil())
		Expect(t.Outbox.Sends()).To(HaveLen(1))
	})

	It("takes \"it did not happen\" only for the attempts that the person saw", func() {
		t := fixture.NewTenant(s.env, automatic, fixture.NoLookup, fixture.Timing("1s", "10ms"))
		t.Outbox.OnSend(provider.Always(provider.LoseRequest()))
		// Two requests settle side by side, since that takes seconds.
		t.Request("r")
		t.AddQuote("other", 100)
		t.Request("retried", fixture.Targets("other"))
		v, path := open(t)
		retried := "/requests/" + t.Name + "/retried"
		for _, page := range []string{path, retried} {
			Eventually(v.page(page)).
				Should(And(ContainSubstring(retryChoice), Not(ContainSubstring("could still arrive late"))))
		}

		Expect(v.post(path, v.form(path, "finding", "not-applied", "evidence", "Not in the log")).Status).To(Equal(200))
		t.Await("r", v1alpha1.PhaseFailed)
		Expect(v.get(path).Body).To(And(ContainSubstring("Not in the log"), Not(ContainSubstring(resolveButton))))

		By("refusing a form that was filled in before a colleague had it sent again")
		early, seen := v.form(retried, "finding", "not-applied", "evidence", "Not in the log"),
			t.Operation("retried").Status.AttemptCount
		Expect(t.Resolve(t.Partner, "retried",
			v1alpha1.Resolution{Outcome: v1alpha1.ResultNotApplied, Evidence: "No trace.", Retry: true})).To(Succeed())
		Eventually(func() int32 { return t.Operation("retried").Status.AttemptCount }).Should(BeNumerically(">", seen))
		Expect(v.post(retried, early)).
			To(And(HaveField("Status", 409), HaveField("Body", ContainSubstring("another attempt"))))
		Expect(t.Operation("retried").Status.Phase.Final()).To(BeFalse())
		Expect(t.Outbox.Effects()).To(BeEmpty())
	})

	It("takes a finding on a partial outcome, which stays partial", func() {
		t := fixture.NewTenant(s.env, automatic, fixture.Timing("2m", "5m"))
		gate := provider.NewGate()
		t.Outbox.NextSends(provider.Reply{After: gate})
		t.Request("r")
		Eventually(gate.Reached()).Should(BeClosed())
		t.EditQuote("amountCents: 650000")
		gate.Open()
		t.Await("r", v1alpha1.PhasePartial)
		v, path := open(t)
		Eventually(v.page("/unknown")).Should(ContainSubstring(path))
		Expect(v.get(path).Body).To(And(ContainSubstring("The rest stays undone"), Not(ContainSubstring(retryChoice))))

		Expect(v.post(path, v.form(path, "finding", "applied", "evidence", "Seen", "partial", "false"))).To(And(
			HaveField("Status", 409), HaveField("Body", ContainSubstring("has become partial"))))
		Expect(v.post(path, v.form(path, "finding", "not-applied", "evidence", "It stays a draft")).Body).To(And(
			ContainSubstring(`data-state="PARTIAL"`),
			ContainSubstring("It stays a draft"), saysNone(resolveButton, "actiongate resolve")))
		Eventually(v.page("/unknown")).Should(ContainSubstring("Every outcome is known"))
		Expect(t.Outbox.Sends()).To(HaveLen(1))
	})

	It("abandons a later step that keeps failing, whatever tries came since the page was shown", func() {
		t := fixture.NewTenant(s.env, automatic)
		t.BreakWebhookOn("quotes")
		t.Request("r")
		t.Await("r", v1alpha1.PhaseOutcomeUnknown)
		v, path := open(t)
		Expect(v.get(path).Body).To(And(ContainSubstring("only about one step"), ContainSubstring(`value="abandon"`)))
		Expect(v.post(path, v.form(path, "finding", "abandon", "evidence", "By hand", "attempts", "1")).Status).
			To(Equal(200))
		Eventually(v.page(path)).Should(And(
			ContainSubstring(`data-state="PARTIAL"`),
			ContainSubstring("Abandoned the remaining parts. By hand"), Not(ContainSubstring(resolveButton))))
	})

	It("does not offer to send a restored record again", func(ctx SpecContext) {
		t := fixture.NewTenant(s.env, automatic, fixture.NoLookup)
		t.Request("r")
		t.AwaitSentOnce("r")
		saved := t.Operation("r")
		t.DeleteRequest("r")
		Expect(s.env.Admin.Delete(ctx, saved)).To(Succeed())
		t.Create(&v1alpha1.Operation{ObjectMeta: metav1.ObjectMeta{Name: "r"}, Spec: saved.Spec})

		v, path := open(t)
		Eventually(v.page(path)).Should(ContainSubstring(resolveButton))
		Expect(v.get(path).Body).To(And(ContainSubstring(`value="not-applied"`), Not(ContainSubstring(retryChoice))))
	})
}
