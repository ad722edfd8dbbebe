package integration

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	eventsv1 "k8s.io/api/events/v1"
	"k8s.io/client-go/rest"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
	"actiongate.dev/actiongate/test/testenv"
)

var _ = Describe("Two user names with one UID", func() {
	var monday, tuesday *testenv.Identity
	sessions := func(t *fixture.Tenant) {
		session := func(name string) *testenv.Identity {
			return env.Impersonating(rest.ImpersonationConfig{
				UserName: "arn:aws:sts::1:assumed-role/" + t.Name + "/" + name, UID: t.Unique("role"),
			})
		}
		monday, tuesday = session("monday"), session("tuesday")
		t.Grant("ops-approve", fixture.Approver, monday, tuesday)
		t.Grant("ops-request", fixture.Requester, monday, tuesday)
	}

	It("fill one place in a quorum", func() {
		t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelQuorum))
		sessions(t)
		t.Request("send")
		review := t.Approve("send", monday)
		Expect(fixture.Decide(tuesday, review, v1alpha1.VerdictApprove, "")).To(
			fixture.BeRefused(v1alpha1.ReasonSamePerson, "--shared-uids="+t.Unique("role")))
		Expect(t.Outbox.Sends()).To(BeEmpty())
		t.Approve("send", t.Founder)
		t.AwaitSentOnce("send")
	})

	It("can't approve or resolve each other's requests", func() {
		t := fixture.NewTenant(env, fixture.NoLookup)
		sessions(t)
		Expect(monday.Create(context.Background(), t.NewRequest("send"))).To(Succeed())
		Expect(fixture.Decide(tuesday, t.Review("send"), v1alpha1.VerdictApprove, "")).
			To(fixture.BeRefused(v1alpha1.ReasonOwnRequest, "--shared-uids"))
		t.Outbox.NextSends(provider.LoseReply())
		t.Approve("send")
		t.Await("send", v1alpha1.PhaseOutcomeUnknown)
		Expect(t.Resolve(tuesday, "send", finding(v1alpha1.ResultApplied))).
			To(fixture.BeRefused(v1alpha1.ReasonOwnRequest, "--shared-uids"))
	})

	It("share a refusal, so that a new session can't reword it away", func() {
		t := fixture.NewTenant(env)
		sessions(t)
		Expect(monday.Create(context.Background(), t.NewRequest("send"))).To(Succeed())
		Expect(fixture.Decide(t.Founder, t.Review("send"), v1alpha1.VerdictReject, "")).To(Succeed())
		t.Await("send", v1alpha1.PhaseDenied)
		Expect(tuesday.Create(context.Background(),
			t.NewRequest("again", fixture.Arguments("message: In other words")))).To(Succeed())
		Expect(t.Review("again").Spec.Authority.Rules).To(ContainElement(HaveField("Source", v1alpha1.SourceRefusal)))
	})
})

var _ = Describe("A withheld value that the schema doesn't declare", func() {
	const disguised = "sk-aaaaaaaaaaaaaaaaaaaa"

	It("must be acknowledged to the gate itself, which records that", func() {
		t := fixture.NewTenant(env)
		t.Request("send", fixture.Arguments("message: Pay "+disguised))
		review := t.Review("send")
		Expect(fixture.Decide(t.Founder, review, v1alpha1.VerdictApprove, "")).
			To(fixture.BeRefused(v1alpha1.ReasonUnacknowledged, "/message"))
		Expect(fixture.SendDecision(t.Founder, review, v1alpha1.Decision{
			Approver: t.Founder.Name, Verdict: v1alpha1.VerdictApprove,
			Digest: review.Spec.Subject.Digest, Acknowledged: true,
		})).To(Succeed())
		t.AwaitSentOnce("send")
		Expect(t.Operation("send").Spec.Decisions).To(ConsistOf(HaveField("Acknowledged", true)))
	})

	It("can't be a recipient", func() {
		relay := startMailpit(true)
		s := relay.install(relay.smtp, v1alpha1.SMTPStartTLS, "correct-horse")
		s.ask("hidden", "send-email", "{to: ["+disguised+"@studio.example], subject: Hi, body: Hello.}")
		Expect(s.AwaitUnsent("hidden", v1alpha1.PhaseDenied, v1alpha1.ReasonInvalidEffect).Message).To(
			And(ContainSubstring("args.to.0"), Not(ContainSubstring(disguised))))
		Expect(relay.messages()).To(BeEmpty())
	})

	It("can't be in a path, as a declared one can", func() {
		t := sendingTenant(fixture.NoChanges, func(t *fixture.Tenant) {
			t.Definition.Spec.Arguments = fixture.JSON(`{type: object, properties: {
				message: {type: string}, subject: {type: string, default: x, format: password}}}`)
			t.Definition.Spec.Effect.HTTP.Path = "/${args.message}/${args.subject}"
		})
		t.Request("hidden", fixture.Arguments("message: "+disguised))
		t.AwaitUnsent("hidden", v1alpha1.PhaseDenied, v1alpha1.ReasonInvalidEffect)
		t.Request("declared", fixture.Arguments("{message: plain, subject: "+disguised+"}"))
		t.AwaitSentOnce("declared")
	})
})

var _ = Describe("A later revision", func() {
	It("lists every value that has changed since the first", func() {
		t := fixture.NewTenant(env)
		t.Request("send")
		first := t.Review("send")
		t.EditQuote("amountCents: 700000")
		second := t.NextReview(first)
		t.EditCustomer("email: other@acme.example")
		third := t.NextReview(second)
		Expect(third.Spec.Differences).To(ContainElements(
			"amountCents was 600000 and is 700000",
			`to was "buyer@acme.example" and is "other@acme.example"`,
		))
		t.EditQuote("amountCents: 600000")
		Expect(t.NextReview(third).Spec.Differences).
			To(ContainElement("amountCents was 600000, then 700000 and is 600000"))
	})
})

var _ = Describe("Text that kubectl prints raw", func() {
	It("is refused with a control character, and taken with ordinary lines and scripts", func(ctx context.Context) {
		t := fixture.NewTenant(env)
		for control, name := range map[string]string{
			"\a": "U+0007", "\b": "U+0008", "\r": "U+000D", "\u009b": "U+009B", "\u202e": "U+202E",
		} {
			for field, edit := range map[string]fixture.RequestOption{
				"provenance.agent": func(r *v1alpha1.ActionRequest) {
					r.Spec.Provenance = &v1alpha1.Provenance{Agent: "a" + control}
				},
				"provenance.reason": func(r *v1alpha1.ActionRequest) {
					r.Spec.Provenance = &v1alpha1.Provenance{Reason: "a" + control}
				},
				"targets[0]": func(r *v1alpha1.ActionRequest) { r.Spec.Targets[0].Version = control },
				"annotation note": func(r *v1alpha1.ActionRequest) {
					r.Annotations = map[string]string{"note": control}
				},
			} {
				Expect(t.Agent.Create(ctx, t.NewRequest("send", edit))).
					To(fixture.BeRefused(v1alpha1.ReasonInvalidArguments, field, name))
			}
		}
		t.Request("send", func(r *v1alpha1.ActionRequest) {
			r.Spec.Provenance = &v1alpha1.Provenance{Reason: "One\r\n\ttwo ❤️ می\u200cخواهم"}
		})
	})
})

var _ = Describe("Level Notify", func() {
	It("makes an Event, with or without a channel", func(ctx context.Context) {
		t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelNotify))
		t.Request("send")
		t.AwaitSentOnce("send")
		Eventually(func() ([]eventsv1.Event, error) {
			var events eventsv1.EventList
			err := env.Admin.List(ctx, &events, t.InNamespace())
			return events.Items, err
		}).Should(ContainElement(And(
			HaveField("Reason", "ActionTaken"), HaveField("Regarding.Name", "send"),
			HaveField("Note", ContainSubstring(t.Agent.Name)),
		)))
	})
})
