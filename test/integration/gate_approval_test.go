package integration

import (
	"context"
	"fmt"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
)

var _ = Describe("An approval", func() {
	var t *fixture.Tenant
	var approval *v1alpha1.Approval

	open := func(options ...fixture.Option) {
		GinkgoHelper()
		t = fixture.NewTenant(env, options...)
		t.Request("send")
		approval = t.Review("send")
	}
	approveWhileSuspended := func() {
		GinkgoHelper()
		t.Suspend(true)
		Expect(fixture.Decide(t.Founder, approval, v1alpha1.VerdictApprove, "")).To(Succeed())
		Eventually(func() []v1alpha1.DecisionStatus {
			return fixture.Get[v1alpha1.Approval](t, approval.Name).Status.Decisions
		}).Should(ConsistOf(HaveField("Counted", true)))
	}

	It("binds the request, its target and the effect, and is spent once", func() {
		open()
		subject, request := approval.Spec.Subject, fixture.Get[v1alpha1.ActionRequest](t, "send")
		Expect(approval.Name).To(Equal("send-" + strings.TrimPrefix(subject.Digest, "sha256:")[:16]))
		Expect(*subject).To(And(
			HaveField("RequestUID", request.UID), HaveField("Requester", t.Agent.Name), HaveField("Tenant", t.Name),
			HaveField("Action", t.Definition.Name), HaveField("Revision", BeEquivalentTo(1)),
			HaveField("Targets", ConsistOf(And(HaveField("Name", fixture.Quote), HaveField("Version", "1")))),
			HaveField("ExpiresAt.Time", BeTemporally("~", request.CreationTimestamp.Add(24*time.Hour), time.Minute)),
		))
		Expect(approval.Spec.View.Summary).To(Equal("Send quote-17 (6,000.00 USD) to buyer@acme.example"))
		Expect(t.Outbox.Sends()).To(BeEmpty())

		t.Approve("send")
		t.AwaitSentOnce("send")
		t.AwaitApproval(approval.Name, v1alpha1.ApprovalConsumed)
		Expect(t.Operation("send").Spec.Subject).To(Equal(subject))
		Expect(fixture.Decide(t.Partner, approval, v1alpha1.VerdictApprove, "")).
			To(fixture.BeRefused(v1alpha1.ReasonTooLate))
		Expect(t.Outbox.Sends()).To(HaveLen(1))
	})

	It("takes a decision only from the person it names, with the right and the current digest", func() {
		open()
		clerk, bot := t.User("clerk"), t.User("bot", "actiongate:agents")
		robot := env.ServiceAccount(t.Name, "robot")
		t.Grant("clerk", fixture.Rights{fixture.Allow("approvals", "patch")}, clerk)
		t.Grant("machines", fixture.Approver, bot, robot)
		digest := approval.Spec.Subject.Digest

		Expect(fixture.SendDecision(t.Partner, approval,
			v1alpha1.Decision{Approver: t.Founder.Name, Verdict: v1alpha1.VerdictApprove, Digest: digest})).
			To(fixture.BeRefused(v1alpha1.ReasonForgedPrincipal))
		Expect(fixture.SendDecision(t.Founder, approval, v1alpha1.Decision{
			Approver: t.Founder.Name, Verdict: v1alpha1.VerdictApprove, Digest: "sha256:" + strings.Repeat("0", 64),
		})).
			To(fixture.BeRefused(v1alpha1.ReasonWrongDigest))
		Expect(fixture.Decide(clerk, approval, v1alpha1.VerdictApprove, "")).
			To(fixture.BeRefused(v1alpha1.ReasonNotAuthorized))
		Expect(fixture.Decide(bot, approval, v1alpha1.VerdictApprove, "")).
			To(fixture.BeRefused(v1alpha1.ReasonNotAPerson))
		Expect(fixture.Decide(robot, approval, v1alpha1.VerdictApprove, "")).
			To(fixture.BeRefused(v1alpha1.ReasonNotAPerson))
		Expect(fixture.Get[v1alpha1.Approval](t, approval.Name).Spec.Decisions).To(BeEmpty())
		Expect(t.Outbox.Sends()).To(BeEmpty())
	})

	It("keeps its subject and view, whoever patches them", func() {
		open()
		for _, change := range []string{
			"view: {summary: Something harmless}", "subject: {expiresAt: '2099-01-01T00:00:00Z'}",
		} {
			Expect(fixture.PatchSpec(env.Admin, approval, change)).To(fixture.BeRefused(v1alpha1.ReasonImmutable))
		}
	})

	DescribeTable("ends the request on one refusal, with the person's comment",
		func(verdict v1alpha1.Verdict, reason v1alpha1.Reason) {
			open(fixture.Level(v1alpha1.LevelQuorum))
			t.Approve("send", t.Partner)
			Expect(fixture.Decide(t.Founder, approval, verdict, "The price is wrong.")).To(Succeed())
			Expect(t.AwaitUnsent("send", v1alpha1.PhaseDenied, reason).Message).
				To(ContainSubstring("The price is wrong."))
			t.AwaitApproval(approval.Name, v1alpha1.ApprovalRejected)
		},
		Entry("Reject", v1alpha1.VerdictReject, v1alpha1.ReasonRejected),
		Entry("Decline", v1alpha1.VerdictDecline, v1alpha1.ReasonDeclined),
	)

	It("lets a person take back an Approve, and never a refusal", func() {
		open()
		approveWhileSuspended()
		Expect(fixture.Decide(t.Founder, approval, v1alpha1.VerdictReject, "")).To(Succeed())
		Expect(fixture.Decide(t.Founder, approval, v1alpha1.VerdictApprove, "")).
			To(MatchError(apierrors.IsForbidden, "IsForbidden"))
		t.Suspend(false)
		t.AwaitUnsent("send", v1alpha1.PhaseDenied, v1alpha1.ReasonRejected)
	})

	It("puts back the decisions that a patch leaves out", func() {
		open(fixture.Level(v1alpha1.LevelQuorum))
		t.Approve("send")
		decided := fixture.Get[v1alpha1.Approval](t, approval.Name).Spec.Decisions
		Expect(fixture.PatchSpec(t.Partner, approval, "decisions: null")).To(Succeed())
		Expect(fixture.Get[v1alpha1.Approval](t, approval.Name).Spec.Decisions).To(And(HaveLen(1), Equal(decided)))
	})

	It("expires, since silence never approves", func() {
		t = fixture.NewTenant(env, fixture.ExpiresAfter("3s"))
		t.Request("send")
		for _, revision := range t.AwaitUnsent("send", v1alpha1.PhaseExpired, v1alpha1.ReasonExpired).Revisions {
			approval = t.AwaitApproval(revision.Approval, v1alpha1.ApprovalExpired)
			Expect(fixture.Decide(t.Founder, approval, v1alpha1.VerdictApprove, "")).
				To(fixture.BeRefused(v1alpha1.ReasonTooLate))
		}
	})

	It("is cancelled with its request", func() {
		open()
		Expect(t.Cancel(t.Agent, "send")).To(Succeed())
		t.AwaitUnsent("send", v1alpha1.PhaseCancelled, v1alpha1.ReasonCancelled)
		t.AwaitApproval(approval.Name, v1alpha1.ApprovalCancelled)
	})

	It("is cancelled when its request is deleted, and leaves a closed Operation", func() {
		open()
		t.DeleteRequest("send")
		t.AwaitApproval(approval.Name, v1alpha1.ApprovalCancelled)
		Eventually(func() v1alpha1.Phase {
			return t.Operation("send").Status.Phase
		}).Should(Equal(v1alpha1.PhaseCancelled))
	})

	It("is followed by a new revision when it is deleted", func(ctx context.Context) {
		open()
		Expect(env.Admin.Delete(ctx, approval)).To(Succeed())
		next := t.NextReview(approval)
		Expect(next.Spec.Subject.Revision).To(BeEquivalentTo(2))
		Expect(next.Spec.Subject.Digest).NotTo(Equal(approval.Spec.Subject.Digest))
	})

	It("gives no authority when it is made by hand", func() {
		open()
		t.Create(&v1alpha1.Approval{
			ObjectMeta: metav1.ObjectMeta{Name: "send-0123456789abcdef"},
			Spec: v1alpha1.ApprovalSpec{
				Decisions: []v1alpha1.Decision{
					{Approver: t.Founder.Name, Verdict: v1alpha1.VerdictApprove, Digest: approval.Spec.Subject.Digest},
				},
			},
		})
		t.AwaitApproval("send-0123456789abcdef", v1alpha1.ApprovalOrphaned)
		t.Stays("send", v1alpha1.PhaseAwaitingApproval)
		Expect(t.Outbox.Sends()).To(BeEmpty())
	})

	Describe("when the world changes", func() {
		It("goes stale, says what changed, and only the new revision sends the new amount", func() {
			open()
			t.EditQuote("amountCents: 650000")
			Expect(t.AwaitApproval(approval.Name, v1alpha1.ApprovalStale).Status.Message).
				To(ContainSubstring("Quote quote-17 changed from version 1 to 2"))
			next := t.NextReview(approval)
			Expect(next.Spec.Previous).To(Equal(approval.Name))
			Expect(next.Spec.Differences).To(ContainElement(ContainSubstring("650000")))
			Expect(fixture.Decide(t.Founder, approval, v1alpha1.VerdictApprove, "")).
				To(fixture.BeRefused(v1alpha1.ReasonTooLate))
			Expect(t.Outbox.Sends()).To(BeEmpty())

			t.Approve("send")
			t.AwaitSentOnce("send")
			Expect(t.Outbox.Effects()[0].Body).To(ContainSubstring(`"amountCents":650000`))
		})

		DescribeTable("is void, though given, once its binding differs",
			func(change func()) {
				open()
				approveWhileSuspended()
				change()
				t.Suspend(false)
				t.AwaitApproval(approval.Name, v1alpha1.ApprovalStale)
				Expect(t.NextReview(approval).Spec.Decisions).To(BeEmpty())
				Expect(t.Outbox.Sends()).To(BeEmpty())
			},
			Entry("the amount", func() { t.EditQuote("amountCents: 650000") }),
			Entry("an amount that would have needed no review", func() { t.EditQuote("amountCents: 100") }),
			Entry("the recipient, a fact", func() { t.EditCustomer("email: someone@elsewhere.example") }),
			Entry("the destination", func() {
				fixture.Update(t, t.Provider, func(p *v1alpha1.Provider) { p.Spec.HTTP.URL += "/v2" })
			}),
			Entry("the definition", func() {
				fixture.Update(t, t.Definition, func(d *v1alpha1.ActionDefinition) {
					d.Spec.Preconditions = d.Spec.Preconditions[:1]
				})
			}),
			Entry("a new policy", func() {
				t.AddPolicy("later", v1alpha1.Rule{Name: "two", Level: v1alpha1.LevelQuorum})
			}),
		)

		It("is voided by a policy's version, and not by edits that don't bear on it", func() {
			t = fixture.NewTenant(env)
			policy := t.AddPolicy("sales", v1alpha1.Rule{
				Name: "huge", When: "targets.quote.spec.amountCents > 9000000", Level: v1alpha1.LevelQuorum,
			})
			t.Request("send")
			approval = t.Review("send")
			fixture.Update(t, policy, func(p *v1alpha1.ActionPolicy) { p.Spec.Version = "2" })
			approval = t.NextReview(approval)

			fixture.Update(t, policy, func(p *v1alpha1.ActionPolicy) { p.Spec.Rules[0].When += " + 1" })
			fixture.Update(t, t.Definition, func(d *v1alpha1.ActionDefinition) { d.Spec.Description = "Reworded." })
			env.Admin.Kubectl("label", "-n", t.Name, "quote/"+fixture.Quote, "seen=yes").Succeeds()
			Expect(fixture.Decide(t.Founder, approval, v1alpha1.VerdictApprove, "")).To(Succeed())
			Expect(t.AwaitSentOnce("send").Revisions).To(HaveLen(2))
		})

		It("is overruled by an opt-out", func() {
			open()
			approveWhileSuspended()
			t.EditCustomer("emailOptOut: true")
			t.Suspend(false)
			t.AwaitUnsent("send", v1alpha1.PhaseDenied, v1alpha1.ReasonPreconditionFailed)
		})

		It("is worthless once the requester has lost the right to ask", func() {
			open()
			approveWhileSuspended()
			t.Revoke("requester")
			t.Suspend(false)
			t.AwaitUnsent("send", v1alpha1.PhaseDenied, v1alpha1.ReasonNotAuthorized)
		})

		It("stops counting a person who has lost the right to approve", func() {
			open(fixture.Level(v1alpha1.LevelQuorum))
			newcomer := t.User("newcomer")
			t.Grant("newcomer", fixture.Approver, newcomer)
			t.Approve("send", t.Founder)
			t.Revoke("approver")
			t.Approve("send", newcomer)
			Eventually(func() []v1alpha1.DecisionStatus {
				return fixture.Get[v1alpha1.Approval](t, approval.Name).Status.Decisions
			}).Should(ConsistOf(
				And(HaveField("Approver", t.Founder.Name), HaveField("Reason", v1alpha1.ReasonNotAuthorized)),
				And(HaveField("Approver", newcomer.Name), HaveField("Counted", true)),
			))
			Expect(t.Outbox.Sends()).To(BeEmpty())
		})

		It("ends a request that pinned the old version", func() {
			t = fixture.NewTenant(env)
			t.Request("send", func(r *v1alpha1.ActionRequest) { r.Spec.Targets[0].Version = "1" })
			t.Review("send")
			t.EditQuote("amountCents: 650000")
			Expect(t.Await("send", v1alpha1.PhaseStale).Status.Revisions).To(HaveLen(1))
		})

		It("ends a request whose precondition no longer holds", func() {
			open()
			t.EditQuote("state: Sent")
			Expect(t.Await("send", v1alpha1.PhaseStale).Status.Message).To(ContainSubstring("already Sent"))
		})

		It("still ends the request on a refusal of an earlier revision", func() {
			open()
			t.EditQuote("amountCents: 650000")
			t.NextReview(approval)
			Expect(fixture.Decide(t.Founder, approval, v1alpha1.VerdictReject, "")).To(Succeed())
			t.AwaitUnsent("send", v1alpha1.PhaseDenied, v1alpha1.ReasonRejected)
		})

		It("opens ten revisions at most", func() {
			open()
			for revision := 2; revision <= v1alpha1.MaxRevisions; revision++ {
				t.EditQuote(fmt.Sprint("amountCents: ", fixture.QuoteCents+revision))
				approval = t.NextReview(approval)
			}
			t.EditQuote("amountCents: 700000")
			t.AwaitUnsent("send", v1alpha1.PhaseStale, v1alpha1.ReasonTooManyRevisions)
		})
	})
})
