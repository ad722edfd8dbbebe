package integration

import (
	"context"
	"fmt"
	"net/http"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/internal/store/holds"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
)

func repeatRule(name, owner string) OmegaMatcher {
	return ContainElement(And(
		HaveField("Source", v1alpha1.SourceRepeat), HaveField("Name", name), HaveField("Owner", owner)))
}

var _ = Describe("A twin", func() {
	sendOnce := func(t *fixture.Tenant, options ...fixture.RequestOption) {
		GinkgoHelper()
		t.Request("send", options...)
		t.AwaitSentOnce("send")
	}

	DescribeTable("of an applied request is a duplicate, with its receipt",
		func(option fixture.Option, options ...fixture.RequestOption) {
			t := sendingTenant(option)
			sendOnce(t, options...)
			t.Request("again", options...)
			status := t.AwaitDuplicate("again", "send")
			Expect(status.Receipt.Raw).To(MatchJSON(`{"id":"msg-1"}`))
			Expect(status.Remedy).To(ContainSubstring("repeatOf: send"))
			Expect(t.Outbox.Sends()).To(HaveLen(1))
		},
		Entry("with no target", fixture.NoTarget, fixture.Targets()),
		Entry("with a target", fixture.NoChanges),
		Entry("whose effect broke its own precondition", func(*fixture.Tenant) {}),
		Entry("whose effect outdated the pinned version", func(*fixture.Tenant) {}, func(r *v1alpha1.ActionRequest) {
			r.Spec.Targets[0].Version = "1"
		}),
		Entry("whose effect quotes a version that has since moved", func(t *fixture.Tenant) {
			t.Definition.Spec.Preconditions = nil
			t.Definition.Spec.Effect.HTTP.Headers = map[string]string{
				"If-Match": "${targets.quote.metadata.resourceVersion}",
			}
		}),
	)

	It("is known by its effect, whatever the action, the unused arguments or the requester, who alone gets the receipt", func() {
		t := sendingTenant(fixture.NoTarget)
		sendOnce(t, fixture.Targets())
		other := &v1alpha1.ActionDefinition{Spec: t.Definition.Spec}
		other.Name = t.Unique("say")
		t.Create(other)
		t.Request("reworded", fixture.Targets(), fixture.Action(other.Name),
			fixture.Arguments(map[string]string{"message": fixture.Message, "subject": "Unused"}))
		t.AwaitDuplicate("reworded", "send")

		colleague := env.ServiceAccount(t.Name, "colleague")
		t.Grant("colleague", fixture.Requester, colleague)
		Expect(colleague.Create(context.Background(), t.NewRequest("theirs", fixture.Targets()))).To(Succeed())
		Expect(t.AwaitDuplicate("theirs", "send").Receipt).To(BeNil())
		Expect(t.Outbox.Sends()).To(HaveLen(1))
	})

	It("is a duplicate, and not over its budget, when the first used that up", func() {
		t := sendingTenant(fixture.NoChanges)
		t.AddBudget(v1alpha1.Budget{Limit: 1, Window: "1h", Level: v1alpha1.LevelForbidden})
		sendOnce(t)
		t.Request("again")
		t.AwaitDuplicate("again", "send")
	})

	It("is still known when the first request and its Operation have been deleted", func() {
		t := sendingTenant(fixture.NoChanges)
		sendOnce(t)
		t.DeleteRequest("send")
		Expect(env.Admin.Delete(context.Background(), t.Operation("send"))).To(Succeed())
		t.Request("again")
		t.AwaitDuplicate("again", "send")
	})

	It("waits behind a review with none of its own, also when the target changes", func() {
		t := fixture.NewTenant(env, fixture.NoChanges)
		t.Request("send")
		first := t.Review("send")
		t.Request("again")
		t.AwaitTwin("again", "send")
		t.EditQuote("amountCents: 650000")
		t.NextReview(first)
		t.AwaitTwin("again", "send")

		t.Approve("send")
		Expect(t.AwaitDuplicate("again", "send").Revisions).To(BeEmpty())
		Expect(t.Outbox.Sends()).To(HaveLen(1))
	})

	It("goes on when the first is not applied", func() {
		t := fixture.NewTenant(env)
		t.Request("send")
		t.Review("send")
		t.Request("again")
		t.AwaitTwin("again", "send")
		Expect(t.Cancel(t.Agent, "send")).To(Succeed())
		t.Approve("again")
		t.AwaitSentOnce("again")
	})

	It("shares the first one's rejection", func() {
		t := fixture.NewTenant(env)
		t.Request("send")
		review := t.Review("send")
		t.Request("again")
		t.AwaitTwin("again", "send")
		Expect(fixture.Decide(t.Founder, review, v1alpha1.VerdictReject, "")).To(Succeed())
		t.AwaitUnsent("again", v1alpha1.PhaseDenied, v1alpha1.ReasonPreviouslyRefused)
	})

	It("is sent on purpose only by naming the latest, under a review that says so", func() {
		t := fixture.NewTenant(env, fixture.NoChanges)
		t.Request("send")
		t.Approve("send")
		t.AwaitSentOnce("send")

		t.Request("declined", fixture.RepeatOf("send"))
		Expect(fixture.Decide(t.Founder, t.Review("declined"), v1alpha1.VerdictDecline, "")).To(Succeed())
		t.Await("declined", v1alpha1.PhaseDenied)
		t.Request("slip", fixture.RepeatOf("declined"))
		t.AwaitDuplicate("slip", "send")

		t.Request("second", fixture.RepeatOf("send"))
		Expect(t.Review("second").Spec.Authority.Rules).To(repeatRule(v1alpha1.RuleRepeat, "send"))
		Expect(fixture.PatchSpec(t.Agent, t.NewRequest("second"), "repeatOf: other")).
			To(fixture.BeRefused(v1alpha1.ReasonImmutable, "repeatOf"))
		t.Approve("second")
		t.Await("second", v1alpha1.PhaseConfirmed)
		Expect(t.Operation("second").Spec.Origin.RepeatOf).To(Equal("send"))

		t.Request("second-retried", fixture.RepeatOf("send"))
		Expect(t.AwaitDuplicate("second-retried", "second").Message).To(ContainSubstring("not the latest"))
		Expect(t.Outbox.Effects()).To(HaveLen(2))
	})

	It("differs from a request with another secret, and not from one with the same", func() {
		t := sendingTenant(fixture.NoTarget, func(t *fixture.Tenant) {
			t.Definition.Spec.Arguments = fixture.JSON(
				`{type: object, properties: {message: {type: string, format: password}}}`)
		})
		sendOnce(t, fixture.Targets(), fixture.Arguments("message: first-pin"))
		Expect(t.Agent.Plugin("request", t.Definition.Name, "--arg", "message=first-pin", "--dry-run").Succeeds()).
			NotTo(
				ContainSubstring("Duplicate"), "a dry run must not confirm a guess")
		t.Request("same", fixture.Targets(), fixture.Arguments("message: first-pin"))
		t.AwaitDuplicate("same", "send")
		t.Request("other", fixture.Targets(), fixture.Arguments("message: second-pin"))
		t.Await("other", v1alpha1.PhaseConfirmed)
		Expect(t.Outbox.Effects()).To(HaveLen(2))
	})

	It("that waited is a duplicate, though the first changed what it would send", func() {
		t := sendingTenant(func(t *fixture.Tenant) {
			t.Definition.Spec.Preconditions = nil
			t.Definition.Spec.Effect.HTTP.Query = map[string]string{"state": "${targets.quote.spec.state}"}
		})
		gate := sendAndHold(t, provider.Reply{})
		t.Request("again")
		t.AwaitTwin("again", "send")
		gate.Open()
		t.AwaitDuplicate("again", "send")
		Expect(t.Outbox.Sends()).To(HaveLen(1))
	})

	It("of a patch goes on after waiting, since another patch may have come between", func() {
		t := fixture.NewTenant(env, func(t *fixture.Tenant) {
			t.Definition.Spec.Preconditions, t.Definition.Spec.Effect.HTTP = nil, nil
		})
		t.Request("send")
		t.Review("send")
		t.Request("again")
		t.AwaitTwin("again", "send")
		t.Approve("send")
		t.Review("again")
	})

	It("may have the amended text that was really sent", func() {
		t := fixture.NewTenant(env, fixture.NoChanges, func(t *fixture.Tenant) {
			t.Definition.Spec.Amendable = []v1alpha1.Amendable{{Argument: "message", MaxEdits: 2}}
		})
		t.Request("send", fixture.Arguments("message: Helo"))
		t.Review("send")
		Expect(fixture.PatchSpec(t.Agent, t.NewRequest("send"), "amendments: {message: Hello}")).To(Succeed())
		t.Approve("send")
		t.AwaitSentOnce("send")
		t.Request("again", fixture.Arguments("message: Hello"))
		t.AwaitDuplicate("again", "send")
	})

	It("is none at another account of the same URL", func() {
		t := sendingTenant(fixture.NoTarget, func(t *fixture.Tenant) {
			t.Definition.Spec.Effect.HTTP.Provider = "${args.subject}"
		})
		other := &v1alpha1.Provider{Spec: *t.Provider.Spec.DeepCopy()}
		other.Name = t.Unique("second")
		other.Spec.HTTP.Auth.Bearer.SecretName = createCredential(t,
			other.Name, map[string]string{"token": "second"}).Name
		t.Create(other)
		for _, account := range []string{t.Provider.Name, other.Name} {
			t.Request(account, fixture.Targets(), fixture.Arguments("{message: Hello, subject: "+account+"}"))
			t.Await(account, v1alpha1.PhaseConfirmed)
		}
	})

	It("is none on another target, or in another tenant", func() {
		t := sendingTenant(fixture.NoChanges)
		sendOnce(t)
		t.AddQuote("quote-18", fixture.QuoteCents)
		t.Request("other-quote", fixture.Targets("quote-18"))
		t.Await("other-quote", v1alpha1.PhaseConfirmed)

		neighbour := sendingTenant()
		neighbour.CountEffects(t.Outbox.URL, fixture.EffectsOf(t.Outbox))
		neighbour.Request("send", fixture.Action(t.Definition.Name))
		neighbour.Await("send", v1alpha1.PhaseConfirmed)
		Expect(t.Outbox.Effects()).To(HaveLen(3))
	})

	DescribeTable("is none once the first has ended",
		func(options ...fixture.Option) {
			t := sendingTenant(append(options, func(t *fixture.Tenant) { t.Definition.Spec.Preconditions = nil })...)
			t.Request("send")
			t.Await("send", v1alpha1.PhaseConfirmed)
			t.Request("again")
			t.Await("again", v1alpha1.PhaseConfirmed)
		},
		Entry("with a window of 0s", fixture.RepeatWindow("0s")),
		Entry("for a repeatable call", fixture.NoChanges, func(t *fixture.Tenant) {
			t.Definition.Spec.Effect.HTTP.Repeatable = new(true)
		}),
		Entry("for a patch", func(t *fixture.Tenant) { t.Definition.Spec.Effect.HTTP = nil }),
	)

	It("is none after the window, and its record is then swept away", func(ctx context.Context) {
		t := sendingTenant(fixture.NoChanges, fixture.RepeatWindow("1s"))
		sendOnce(t)
		Eventually(time.Now).Should(BeTemporally(">", t.Operation("send").Status.EndedAt.Add(time.Second)))
		t.Request("again")
		t.Await("again", v1alpha1.PhaseConfirmed)
		Expect(t.Outbox.Effects()).To(HaveLen(2))

		// Other specs' records must stay, so the sweep gets a copy in the tenant.
		record := &coordinationv1.Lease{}
		Expect(env.Admin.Get(ctx, client.ObjectKey{
			Namespace: localcluster.Namespace, Name: t.Operation("again").Spec.Dispatch.Twin.Hold,
		}, record)).To(Succeed())
		record.Namespace, record.UID, record.ResourceVersion = t.Name, "", ""
		t.Create(record)
		Expect(holds.SweepApplied(ctx, env.Admin, env.Admin, t.Name, time.Now())).To(Succeed())
		Expect(env.Admin.Get(ctx, t.Key(record.Name), record)).To(Succeed())
		Expect(holds.SweepApplied(ctx, env.Admin, env.Admin, t.Name, time.Now().Add(time.Hour))).To(Succeed())
		Expect(env.Admin.Get(ctx, t.Key(record.Name), record)).To(Satisfy(apierrors.IsNotFound))
	})

	It("of a read under review waits, and then reads afresh", func() {
		t := fixture.NewTenant(env, fixture.NoChanges, fixture.NoLookup, func(t *fixture.Tenant) {
			t.Definition.Spec.Impact, t.Definition.Spec.Effect.HTTP.Repeatable = v1alpha1.ImpactRead, new(true)
		})
		t.Request("read")
		t.Review("read")
		t.Request("again")
		t.AwaitTwin("again", "read")
		t.Approve("read")
		t.Approve("again")
		t.Await("again", v1alpha1.PhaseConfirmed)
		Expect(t.Outbox.Effects()).To(HaveLen(2))
	})

	It("among many made at once is sent alone", func() {
		t := sendingTenant(fixture.NoTarget)
		const requests = 12
		for i := range requests {
			t.Request(fmt.Sprint("send-", i), fixture.Targets())
		}
		Eventually(func() (receipts []*v1alpha1.ActionRequestStatus) {
			for i := range requests {
				receipts = append(receipts, new(t.Status(fmt.Sprint("send-", i))))
			}
			return receipts
		}).Should(HaveEach(HaveField("Receipt", Not(BeNil()))))
		Expect(t.Outbox.Sends()).To(HaveLen(1))
	})

	It("is found by the plugin's dry run, and repeated with --repeat-of and the first key", func() {
		t := sendingTenant(fixture.NoTarget)
		ask := func(flags ...string) []string {
			return append([]string{"request", t.Definition.Name, "--arg", "message=Hello"}, flags...)
		}
		t.Agent.Plugin(ask("--key", "Order #1", "--wait")...).Succeeds()
		Expect(t.Agent.Plugin(ask("--dry-run")...).Stdout).To(ContainSubstring("DuplicateEffect"))
		retried := t.Agent.Plugin(ask("--key", "Order #1 again", "--wait")...)
		Expect(retried.ExitCode).NotTo(BeZero())
		Expect(retried.Stdout).To(And(ContainSubstring("DuplicateEffect"), ContainSubstring("msg-1")))
		t.Agent.Plugin(ask("--key", "Order #2", "--repeat-of", "Order #1", "--wait")...).Succeeds()
		Expect(t.Outbox.Effects()).To(HaveLen(2))
	})

	It("tells an MCP client that lost its key that the work is done", func() {
		t := sendingTenant(fixture.NoChanges)
		const input = `{"key": %q, "repeatOf": %q, "targets": {"quote": "quote-17"}, "arguments": {"message": "Hello"}}`
		lost := mcpConnect(t, t.Agent)
		lost.call(t.Definition.Name, mcpQuoteInput, "First try", `{"message": "Hello"}`)
		Expect(lost.Close()).To(Succeed())

		session := mcpConnect(t, t.Agent)
		session.call(t.Definition.Name, mcpQuoteInput, "second-try", `{"message": "Hello"}`)
		retried := session.call("wait_for_request", `{"request": "second-try"}`)
		Expect(retried).
			To(And(mcpOutcome(v1alpha1.OutcomeConflict, false), HaveField("DuplicateOf", HavePrefix("first-try-"))))
		Expect(retried.Receipt.Raw).To(MatchJSON(`{"id":"msg-1"}`))
		Expect(retried.Next).To(ContainSubstring("already done"))
		Expect(t.Outbox.Sends()).To(HaveLen(1))

		Expect(session.call(t.Definition.Name, input, "second-try", "First try").Reason).
			To(Equal(v1alpha1.ReasonKeyReused))
		session.call(t.Definition.Name, input, "on-purpose", "First try")
		t.Await("on-purpose", v1alpha1.PhaseConfirmed)
		Expect(t.Outbox.Effects()).To(HaveLen(2))
	})
})

var _ = Describe("A request made while its requester has an unknown outcome", func() {
	reworded := fixture.Arguments("message: The same in other words")
	holdKey := func(t *fixture.Tenant) { t.Definition.Spec.Effect.HoldKey = "${args.subject}" }
	// askTwice loses the first request's reply, and returns the review of the second.
	askTwice := func(t *fixture.Tenant, reply provider.Reply, options ...fixture.RequestOption) *v1alpha1.Approval {
		GinkgoHelper()
		t.Outbox.NextSends(reply)
		t.Request("send", options...)
		t.Await("send", v1alpha1.PhaseOutcomeUnknown)
		t.Request("again", append(options, reworded)...)
		review := t.Review("again")
		Expect(review.Spec.Authority.Rules).To(repeatRule(v1alpha1.RuleUnknownOutcome, "send"))
		return review
	}

	DescribeTable("needs a review, which lasts when the other turns out applied",
		func(tenant []fixture.Option, options ...fixture.RequestOption) {
			t := sendingTenant(append(tenant, fixture.NoLookup)...)
			askTwice(t, provider.LoseReply(), options...)
			Expect(t.Resolve(t.Founder, "send", finding(v1alpha1.ResultApplied))).To(Succeed())
			t.Await("send", v1alpha1.PhaseConfirmed)
			t.Stays("again", v1alpha1.PhaseAwaitingApproval)
			Expect(t.Outbox.Sends()).To(HaveLen(1))

			t.Approve("again")
			t.Await("again", v1alpha1.PhaseConfirmed)
			t.Request("later", append(options, fixture.Arguments("message: Something new"))...)
			t.Await("later", v1alpha1.PhaseConfirmed)
		},
		Entry("with nothing to hold", []fixture.Option{fixture.NoTarget}, fixture.Targets()),
		Entry("with a holdKey", []fixture.Option{fixture.NoTarget, holdKey}, fixture.Targets()),
		Entry("with a target", []fixture.Option{fixture.NoChanges}),
	)

	It("goes on unreviewed when the other turns out not applied", func() {
		t := sendingTenant(fixture.NoTarget, fixture.Timing("1s", "100ms"))
		t.Outbox.OnLookup(provider.Always(provider.Refuse(http.StatusServiceUnavailable)))
		review := askTwice(t, provider.LoseRequest(), fixture.Targets())
		t.Outbox.OnLookup(nil)
		Expect(t.Cancel(t.Agent, "send")).To(Succeed())
		t.AwaitSentOnce("again")
		Expect(t.AwaitApproval(review.Name, v1alpha1.ApprovalCancelled).Status.Message).
			To(ContainSubstring("No review is needed"))
		Expect(t.Operation("again").Spec.Authority.Level).To(Equal(v1alpha1.LevelAutonomous))
	})

	It("keeps a review that a policy also asked for, though both causes go", func() {
		t := sendingTenant(fixture.NoTarget, fixture.Timing("1s", "100ms"))
		t.Outbox.OnLookup(provider.Always(provider.Refuse(http.StatusServiceUnavailable)))
		first := askTwice(t, provider.LoseRequest(), fixture.Targets())
		policy := t.AddPolicy("strict", v1alpha1.Rule{Name: "all", When: "true", Level: v1alpha1.LevelReview})
		second := t.NextReview(first)
		Expect(t.Cancel(t.Agent, "send")).To(Succeed())
		t.Outbox.OnLookup(nil)
		t.Await("send", v1alpha1.PhaseCancelled)
		Expect(env.Admin.Delete(context.Background(), policy)).To(Succeed())
		t.NextReview(second)
		Expect(t.Outbox.Effects()).To(BeEmpty())
	})

	It("is reviewed though it came while the call was still under way, and a lookup settled that at once", func() {
		t := sendingTenant(fixture.NoChanges)
		gate := sendAndHold(t, provider.LoseReply())
		t.Request("again", reworded)
		t.AwaitReason("again", v1alpha1.ReasonTargetHeld)
		gate.Open()
		t.Await("send", v1alpha1.PhaseConfirmed)
		t.Review("again")
		Expect(t.Outbox.Sends()).To(HaveLen(1))
	})

	It("is reviewed again if its approver could not have known", func() {
		t := fixture.NewTenant(env, fixture.NoChanges, fixture.NoLookup, fixture.Timing("2m", "5m"))
		gate := provider.NewGate()
		t.Outbox.NextSends(provider.Reply{After: gate, Drop: true})
		t.Request("send")
		t.Approve("send")
		Eventually(gate.Reached()).Should(BeClosed())
		t.Request("again", reworded)
		unaware := t.Approve("again")
		t.AwaitReason("again", v1alpha1.ReasonTargetHeld)
		gate.Open()
		Expect(t.NextReview(unaware).Spec.Authority.Rules).To(repeatRule(v1alpha1.RuleUnknownOutcome, "send"))
	})

	It("is reviewed again when a second request that it may repeat becomes unknown", func() {
		t := sendingTenant(fixture.NoTarget, fixture.NoLookup)
		gate := provider.NewGate()
		t.Outbox.NextSends(provider.Reply{After: gate, Drop: true})
		t.Request("slow", fixture.Targets(), fixture.Arguments("message: Slow"))
		Eventually(gate.Reached()).Should(BeClosed())
		first := askTwice(t, provider.LoseReply(), fixture.Targets())
		gate.Open()
		Expect(t.NextReview(first).Spec.Authority.Rules).To(repeatRule(v1alpha1.RuleUnknownOutcome, "slow"))
	})

	It("needs none on another hold, or from another requester", func() {
		t := sendingTenant(fixture.NoTarget, fixture.NoLookup, holdKey)
		askTwice(t, provider.LoseReply(), fixture.Targets())
		t.Request("elsewhere", fixture.Targets(), fixture.Arguments("{message: Hello, subject: Another key}"))
		t.Await("elsewhere", v1alpha1.PhaseConfirmed)

		colleague := env.ServiceAccount(t.Name, "colleague")
		t.Grant("colleague", fixture.Requester, colleague)
		Expect(colleague.Create(context.Background(),
			t.NewRequest("theirs", fixture.Targets(), fixture.Arguments("message: Hi")))).To(Succeed())
		t.AwaitReason("theirs", v1alpha1.ReasonTargetHeld)
		Expect(t.Resolve(t.Founder, "send", finding(v1alpha1.ResultApplied))).To(Succeed())
		t.Await("theirs", v1alpha1.PhaseConfirmed)
	})

	It("sends no second mail when the relay's last reply was lost", func() {
		relay := startMailpit(false)
		s := relay.install(relay.swallowLast250(), v1alpha1.SMTPTLS, "correct-horse")
		s.ask("first", "send-email", "{to: [ops@studio.example], subject: Outage, body: The shop is down.}")
		s.Await("first", v1alpha1.PhaseOutcomeUnknown)
		review := s.Review(s.ask("second", "send-email",
			"{to: [ops@studio.example], subject: Shop outage, body: Our shop is down.}"))
		Expect(review.Spec.Authority.Rules).
			To(ContainElement(HaveField("Message", ContainSubstring("first (Email ops@studio.example: Outage)"))))
		Expect(relay.messages()).To(HaveLen(1))
	})
})
