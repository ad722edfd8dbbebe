package e2e

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	coordinationv1 "k8s.io/api/coordination/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/internal/store/holds"
	"actiongate.dev/actiongate/test/apitap"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
	"actiongate.dev/actiongate/test/testenv"
)

// The operator's writes on the way from an approval to a receipt, in order.
var (
	holdWrite    = apitap.Write{Path: "/leases"}
	consumeWrite = apitap.Write{Path: "/approvals/send-", Body: `"phase":"CONSUMED"`}
	recordWrite  = apitap.Write{Path: "/operations", Body: `"firstAttempt"`}
	// rerecordWrite records the attempt at the change, which follows the call.
	rerecordWrite = apitap.Write{Path: "/operations/send/status", Body: `"part":1`}
	storeWrite    = apitap.Write{Path: "/operations/send/status", Body: `"result":"Applied"`}
	changeWrite   = apitap.Write{Path: "/quotes/"}
	closeWrite    = apitap.Write{Path: "/operations/send/status", Body: `"phase":"CONFIRMED"`}
)

// quickSettling lets absence count about ten seconds after an attempt begins.
var quickSettling = fixture.Timing("3s", "2s")

func startTappedOperator(env *testenv.Env) (*localcluster.Operator, *apitap.Tap) {
	GinkgoHelper()
	kubeconfig := filepath.Join(GinkgoT().TempDir(), "kubeconfig")
	tap, err := apitap.Start(env.Access, kubeconfig)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(tap.Close)
	return env.StartOperator("--kubeconfig=" + kubeconfig), tap
}

var _ = Describe("An operator", func() {
	var (
		t        *fixture.Tenant
		operator *localcluster.Operator
		tap      *apitap.Tap
	)
	BeforeEach(func() { operator, tap = startTappedOperator(idleCluster()) })

	review := func(options ...fixture.Option) {
		GinkgoHelper()
		t = fixture.NewTenant(idleCluster(), options...)
		t.Request("send")
		t.Review("send")
	}
	approveUntil := func(write apitap.Write, fault apitap.Fault) *apitap.Trap {
		GinkgoHelper()
		trap := tap.Trap(write.In(t.Name), fault)
		t.Approve("send")
		Eventually(trap.Sprung).Should(BeClosed())
		return trap
	}
	restart := func() {
		GinkgoHelper()
		Expect(operator.Start(context.Background())).To(Succeed())
	}
	expectOneSend := func() {
		GinkgoHelper()
		Expect(t.AwaitSentOnce("send").Receipt.Raw).To(MatchJSON(`{"id":"msg-1"}`))
		Expect(t.Outbox.Sends()).To(HaveLen(1))
		Expect(t.QuoteState()).To(Equal("Sent"))
	}

	Describe("that is killed", func() {
		DescribeTable("leaves one effect and a receipt",
			func(write apitap.Write, fault apitap.Fault, effectsAtDeath int) {
				review(quickSettling)
				approveUntil(write, fault)
				operator.Kill()
				Expect(t.Outbox.Effects()).To(HaveLen(effectsAtDeath))
				restart()
				expectOneSend()
			},
			Entry("before the send, holding the target", holdWrite, apitap.HoldAfter, 0),
			Entry("before the send, having consumed the approval", consumeWrite, apitap.HoldAfter, 0),
			Entry("before the send, having recorded the attempt", recordWrite, apitap.HoldAfter, 0),
			Entry("after the send, with the result not stored", storeWrite, apitap.HoldBefore, 1),
			Entry("after the send, with the quote changed", changeWrite, apitap.HoldAfter, 1),
			Entry("after the send, with the Operation closed", closeWrite, apitap.HoldAfter, 1),
		)

		It("during the send, with no lookup, says that it does not know and sends no more", func() {
			review(quickSettling, fixture.NoLookup)
			gate := provider.NewGate()
			t.Outbox.NextSends(provider.Reply{After: gate})
			t.Approve("send")
			Eventually(gate.Reached()).Should(BeClosed())
			operator.Kill()
			restart()

			t.Await("send", v1alpha1.PhaseOutcomeUnknown)
			t.Stays("send", v1alpha1.PhaseOutcomeUnknown)
			Expect(t.Outbox.Sends()).To(HaveLen(1))
		})

		It("just after creating the Operation shows the attempt to every reader, and lets no cancel deny it", func() {
			review(quickSettling, fixture.NoLookup)
			approveUntil(recordWrite, apitap.HoldAfter)
			operator.Kill()
			Expect(t.Operation("send").Status.Phase).To(Equal(v1alpha1.PhasePending))
			token := t.Operation("send").Spec.Dispatch.FirstAttempt.Token
			Expect(t.Founder.Plugin("history", "send", "-n", t.Name).Succeeds()).To(ContainSubstring("Attempt 1"))
			Expect(t.Founder.Plugin("audit", "-n", t.Name).Succeeds()).To(ContainSubstring(token))
			restart()
			Expect(t.Cancel(t.Agent, "send")).To(Succeed())

			t.Await("send", v1alpha1.PhaseOutcomeUnknown)
			Expect(t.Operation("send").Status.Attempts).To(ConsistOf(HaveField("Token", token)))
			Expect(t.Outbox.Sends()).To(BeEmpty())
		})

		It("before it deletes a freed hold makes no false record from that, once the real ones are deleted", func() {
			review()
			recording := approveUntil(recordWrite, apitap.HoldBefore)
			// A deletion names no tenant, so it is caught by the Lease's name.
			onTargets := slices.DeleteFunc(t.HoldLeases(), func(lease coordinationv1.Lease) bool {
				return !holds.OwnerOf(&lease).HasTwinHold
			})
			Expect(onTargets).To(HaveLen(1))
			deleting := tap.Trap(apitap.Write{Path: onTargets[0].Name, Body: "DeleteOptions"}, apitap.HoldBefore)
			recording.Release()
			Eventually(deleting.Sprung).Should(BeClosed())
			expectOneSend()
			t.DeleteRequest("send")
			Expect(idleCluster().Admin.Delete(context.Background(), t.Operation("send"))).To(Succeed())
			operator.Kill()
			Expect(t.Holds()).To(ConsistOf("send"))
			restart()

			Eventually(t.Holds).Should(BeEmpty())
			var operations v1alpha1.OperationList
			Expect(idleCluster().Admin.List(context.Background(), &operations, t.InNamespace())).To(Succeed())
			Expect(operations.Items).To(BeEmpty())
		})

		It("after consuming an approval resumes at the check", func() {
			review()
			approveUntil(consumeWrite, apitap.HoldAfter)
			operator.Kill()
			t.EditCustomer("emailOptOut: true")
			restart()
			t.AwaitUnsent("send", v1alpha1.PhaseDenied, v1alpha1.ReasonPreconditionFailed)
		})
	})

	DescribeTable("whose write fails, or lands but seems to fail, sends once",
		func(write apitap.Write, fault apitap.Fault) {
			// With no lookup, only the operator's own bookkeeping can reach CONFIRMED.
			review(fixture.NoLookup)
			approveUntil(write, fault)
			expectOneSend()
		},
		Entry("consuming", consumeWrite, apitap.FailAfter),
		Entry("creating the Operation, in vain", recordWrite, apitap.FailBefore),
		Entry("creating the Operation, and so recording the attempt", recordWrite, apitap.FailAfter),
		Entry("recording a later attempt", rerecordWrite, apitap.FailAfter),
		Entry("storing the result", storeWrite, apitap.FailBefore),
		Entry("changing the quote", changeWrite, apitap.FailAfter),
	)

	It("that wakes after its attempt's deadline sends nothing under it", func() {
		review(fixture.NoLookup, fixture.Timing("2s", "5m"))
		trap := approveUntil(recordWrite, apitap.HoldAfter)
		Eventually(time.Now).Should(BeTemporally(">", t.Operation("send").Spec.Dispatch.FirstAttempt.Deadline.Time))
		trap.Release()
		expectOneSend()
		Expect(t.Results("send")).To(HaveExactElements(v1alpha1.ResultNotApplied, v1alpha1.ResultApplied))
	})

	It("whose check leaves too little time for the call checks again, and records no attempt for the slow one", func() {
		review(fixture.NoLookup, fixture.Timing("2s", "5m"))
		trap := approveUntil(apitap.Write{Path: "/subjectaccessreviews", Body: v1alpha1.VerbRequest}, apitap.HoldBefore)
		// The attempt would have 2 s for the call and 5 s for the check.
		Consistently(t.Outbox.Sends, "7s").Should(BeEmpty())
		trap.Release()
		expectOneSend()
		Expect(t.Results("send")).To(HaveExactElements(v1alpha1.ResultApplied))
	})

	It("starts over when a person changes their mind between its check and consuming", func() {
		review()
		approval := t.Review("send")
		trap := approveUntil(consumeWrite, apitap.HoldBefore)
		Expect(fixture.Decide(t.Founder, approval, v1alpha1.VerdictReject, "")).To(Succeed())
		trap.Release()
		t.AwaitUnsent("send", v1alpha1.PhaseDenied, v1alpha1.ReasonRejected)
	})

	It("sends nothing unreviewed once an Approval has existed, though it died before the request named it", func() {
		t = fixture.NewTenant(idleCluster(), fixture.Level(v1alpha1.LevelAutonomous))
		policy := t.AddPolicy("strict", v1alpha1.Rule{Name: "all", Level: v1alpha1.LevelReview})
		trap := tap.Trap(apitap.Write{Path: "/approvals"}.In(t.Name), apitap.HoldAfter)
		t.Request("send")
		Eventually(trap.Sprung).Should(BeClosed())
		var approvals v1alpha1.ApprovalList
		Expect(idleCluster().Admin.List(context.Background(), &approvals, t.InNamespace())).To(Succeed())
		Expect(approvals.Items).To(HaveLen(1))
		// Deleting it stands for any reason not to see it, such as a watch that lags. The webhook must be up for that.
		Expect(idleCluster().Admin.Delete(context.Background(), &approvals.Items[0])).To(Succeed())
		operator.Kill()
		Expect(idleCluster().Admin.Delete(context.Background(), policy)).To(Succeed())
		restart()

		t.Review("send")
		Expect(t.Outbox.Sends()).To(BeEmpty())
		t.Approve("send")
		expectOneSend()
	})

	It("still needs a quorum for a request past its budget, though an earlier revision was debited", func() {
		t = fixture.NewTenant(idleCluster())
		t.AddBudget(v1alpha1.Budget{
			Amount: "targets.quote.spec.amountCents", Limit: 1000, Window: "1h", Level: v1alpha1.LevelQuorum,
		})
		t.Request("send")
		trap := tap.Trap(consumeWrite.In(t.Name), apitap.HoldBefore)
		first := t.Approve("send", t.Founder, t.Partner)
		Eventually(trap.Sprung).Should(BeClosed())
		operator.Kill()
		t.EditCustomer("email: other@acme.example")
		restart()
		Expect(t.NextReview(first).Spec.Authority.Approvals).To(BeEquivalentTo(2))
	})

	It("tells a person who rejects an earlier revision that it is too late, once a later one is spent", func() {
		review()
		first := t.Review("send")
		t.EditQuote("amountCents: 650000")
		t.NextReview(first)
		trap := approveUntil(consumeWrite, apitap.HoldAfter)
		Expect(fixture.Decide(t.Partner, first, v1alpha1.VerdictReject, "")).
			To(fixture.BeRefused(v1alpha1.ReasonTooLate))
		trap.Release()
		expectOneSend()
	})

	Describe("that races another, with no leader election,", func() {
		DescribeTable("loses cleanly when the other overtakes it",
			func(write apitap.Write) {
				review()
				trap := approveUntil(write, apitap.HoldBefore)
				idleCluster().StartOperator()
				expectOneSend()
				trap.Release()
				Consistently(t.Outbox.Sends).Should(HaveLen(1))
			},
			Entry("while consuming", consumeWrite),
			Entry("while recording its attempt", recordWrite),
		)

		It("opens no second revision from an old check, once the other has spent the first", func(ctx context.Context) {
			t = fixture.NewTenant(idleCluster())
			opening := tap.Trap(apitap.Write{Path: "/approvals"}.In(t.Name), apitap.HoldBefore)
			t.Request("send")
			Eventually(opening.Sprung).Should(BeClosed())
			_, tap = startTappedOperator(idleCluster())
			approveUntil(consumeWrite, apitap.HoldAfter)
			opening.Release()
			expectOneSend()
			var approvals v1alpha1.ApprovalList
			Expect(idleCluster().Admin.List(ctx, &approvals, t.InNamespace())).To(Succeed())
			Expect(approvals.Items).To(HaveLen(1))
		})

		It("can't add an attempt to an Operation that the other has closed", func() {
			review()
			trap := approveUntil(recordWrite, apitap.HoldBefore)
			Expect(t.Cancel(t.Agent, "send")).To(Succeed())
			idleCluster().StartOperator()
			t.AwaitUnsent("send", v1alpha1.PhaseCancelled, v1alpha1.ReasonCancelled)
			trap.Release()
			Consistently(t.Outbox.Sends).Should(BeEmpty())
		})

		It("spends each of many approvals once", func() {
			const requests = 15
			idleCluster().StartOperator()
			t = fixture.NewTenant(idleCluster())
			for i := range requests {
				t.AddQuote(fmt.Sprint("q-", i), fixture.QuoteCents)
				t.Request(fmt.Sprint("send-", i), fixture.Targets(fmt.Sprint("q-", i)))
			}
			for i := range requests {
				t.Approve(fmt.Sprint("send-", i))
			}
			var keys []string
			for i := range requests {
				Expect(t.Await(fmt.Sprint("send-", i), v1alpha1.PhaseConfirmed).Status.Revisions).To(HaveLen(1))
				keys = append(keys, t.Operation(fmt.Sprint("send-", i)).Spec.Key)
			}
			var sent []string
			for _, call := range t.Outbox.Sends() {
				sent = append(sent, call.Reference)
			}
			Expect(sent).To(ConsistOf(keys))
		})
	})
})
