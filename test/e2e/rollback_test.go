package e2e

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/internal/store/heartbeat"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
	"actiongate.dev/actiongate/test/testenv"
)

const (
	shortGap      = 3 * time.Second
	mayBeSent     = "May already have been sent"
	noticedMetric = "actiongate_rollback_noticed_timestamp_seconds"
)

var quickHeartbeat = []string{"--heartbeat-period=1s", "--rollback-gap=" + shortGap.String()}

// snapshotEtcd saves the whole store, and returns the function that restores it.
func snapshotEtcd(env *testenv.Env, tenants ...*fixture.Tenant) (restore func()) {
	GinkgoHelper()
	dir := GinkgoT().TempDir()
	Expect(env.Cluster.SnapshotEtcd(dir)).To(Succeed())
	return func() {
		GinkgoHelper()
		Expect(env.Cluster.RestoreEtcd(dir)).To(Succeed())
		for _, t := range tenants {
			t.ForgetPhases()
		}
	}
}

// requestFrozen makes automatic requests that wait for the returned function, which works again after a restore.
func requestFrozen(t *fixture.Tenant, names ...string) (lift func()) {
	GinkgoHelper()
	lift = t.Freeze("wait")
	for _, name := range names {
		t.Request(name, ownQuote(t, name, 100))
		t.AwaitReason(name, v1alpha1.ReasonFrozen)
	}
	return lift
}

// requestInFlight makes a request whose effect is applied, and whose reply waits for the returned gate.
func requestInFlight(t *fixture.Tenant, name string) *provider.Gate {
	GinkgoHelper()
	reply := provider.NewGate()
	t.Outbox.NextSends(provider.Reply{After: reply})
	t.Request(name, ownQuote(t, name, 100))
	Eventually(reply.Reached()).Should(BeClosed())
	return reply
}

func warnedReview(t *fixture.Tenant, request string) (review *v1alpha1.Approval) {
	GinkgoHelper()
	Eventually(func() string {
		review = t.Review(request)
		return review.Spec.View.Summary
	}).Should(HavePrefix(mayBeSent))
	return review
}

var _ = Describe("A rollback of etcd", Ordered, longSpecs, long, func() {
	var env *testenv.Env
	BeforeAll(func() { env = testenv.Start(testenv.Options{NoOperator: true}) })
	start := func(flags ...string) *localcluster.Operator {
		operator := env.StartOperator(flags...)
		// A kill would leave the next spec a gap.
		DeferCleanup(operator.Stop)
		return operator
	}

	// This comes before any kill: a process that died just before an outage can't account for it.
	It("is not suspected after an outage that costs the leader its lease", func(ctx context.Context) {
		operator := start(append([]string{"--leader-elect=true"}, quickHeartbeat...)...)
		t := fixture.NewTenant(env, fixture.NoLookup)
		lift := requestFrozen(t, "frozen")
		resume := pauseAPIServer(env)
		Eventually(operator.Log).Should(ContainSubstring("Stopping once"))
		resume()
		Eventually(operator.Exited()).Should(BeClosed())

		operator.Flags = quickHeartbeat
		Expect(operator.Start(ctx)).To(Succeed())
		lift()
		t.AwaitSentOnce("frozen")
	})

	It("is not suspected after a clean stop, an outage or a quick crash", func(ctx context.Context) {
		operator := start(quickHeartbeat...)
		t := fixture.NewTenant(env, fixture.NoLookup)
		t.Request("reviewed")
		review := t.Review("reviewed")

		Expect(operator.Stop()).To(Succeed())
		time.Sleep(shortGap + time.Second)
		Expect(operator.Start(ctx)).To(Succeed())
		t.Request("before", ownQuote(t, "before", 100))
		t.Await("before", v1alpha1.PhaseConfirmed)
		lift := requestFrozen(t, "frozen")

		Expect(env.Cluster.PauseEtcd()).To(Succeed())
		time.Sleep(shortGap + time.Second)
		Expect(env.Cluster.ResumeEtcd()).To(Succeed())
		lift()
		t.Await("frozen", v1alpha1.PhaseConfirmed)

		operator.Kill()
		operator.Flags = nil
		Expect(operator.Start(ctx)).To(Succeed())
		Expect(t.Approve("reviewed").Name).To(Equal(review.Name))
		t.Await("reviewed", v1alpha1.PhaseConfirmed)
		Expect(t.Outbox.Effects()).To(HaveLen(3))
		Expect(metricsAt(operator.MetricsAddress)).To(HaveKeyWithValue(noticedMetric, 0.0))
		Expect(env.Admin.Plugin("doctor").Stdout).NotTo(ContainSubstring("RollbackNoticed"))
	})

	It("is noticed by an operator that runs through it, however short the gap", func(ctx context.Context) {
		operator := start("--heartbeat-period=20s", "--rollback-gap=1h")
		t := fixture.NewTenant(env, fixture.NoLookup)
		granted := fixture.NewTenant(env, fixture.NoTarget, fixture.Level(v1alpha1.LevelReview), fixture.AllowGrants)
		granted.MakeGrant("g", 5)
		lift := requestFrozen(t, "sent")
		restore := snapshotEtcd(env, t)
		lift()
		t.Await("sent", v1alpha1.PhaseConfirmed)

		restore()
		Eventually(operator.Exited()).Should(BeClosed())
		// Which of these it is depends on whether it had a beat after the send.
		Expect(operator.Log()).To(MatchRegexp("operator had recorded is gone|heartbeat went backwards"))
		Expect(operator.Start(ctx)).To(Succeed())
		lift()
		warnedReview(t, "sent")
		granted.AwaitGrant("g", v1alpha1.GrantStale, v1alpha1.ReasonRestored)
		Expect(t.Outbox.Sends()).To(HaveLen(1))
	})

	It("repeats no effect, and claims of none that it didn't happen", func(ctx context.Context) {
		operator := start(quickHeartbeat...)
		t := fixture.NewTenant(env, fixture.NoLookup, fixture.Timing("2m", "5m"))
		found := fixture.NewTenant(env, fixture.NoChanges)
		keyed := fixture.NewTenant(env, fixture.NoLookup, fixture.Idempotent("24h"))
		reply := requestInFlight(t, "in-flight")
		lifts := []func(){
			requestFrozen(t, "declined", "cancelled", "deleted"),
			requestFrozen(found, "sent"), requestFrozen(keyed, "sent"),
		}
		t.Request("approved")
		earlier := t.Approve("approved")
		t.Await("approved", v1alpha1.PhasePending)
		t.Request("unsent", ownQuote(t, "unsent", fixture.QuoteCents))
		t.Review("unsent")
		restore := snapshotEtcd(env, t, found, keyed)

		By("sending all but one in the time that is lost")
		reply.Open()
		for _, lift := range lifts {
			lift()
		}
		for _, name := range []string{"in-flight", "declined", "cancelled", "deleted", "approved"} {
			t.Await(name, v1alpha1.PhaseConfirmed)
		}
		found.AwaitSentOnce("sent")
		keyed.AwaitSentOnce("sent")
		Expect(operator.Stop()).To(Succeed())
		time.Sleep(shortGap)
		restore()
		Expect(operator.Start(ctx)).To(Succeed())
		for _, lift := range lifts {
			lift()
		}

		By("confirming what a lookup finds")
		found.AwaitSentOnce("sent")
		Expect(found.Outbox.Sends()).To(HaveLen(1))

		By("asking people again about the rest")
		t.AwaitReason("in-flight", v1alpha1.ReasonRestored)
		review := warnedReview(t, "approved")
		t.AwaitApproval(earlier.Name, v1alpha1.ApprovalStale)
		Expect(t.Status("approved").Message).To(ContainSubstring("may already have been sent"))
		Expect(t.Founder.Plugin("show", review.Name, "-n", t.Name).Succeeds()).To(ContainSubstring(mayBeSent))

		By("keeping the warning through a restart")
		Expect(operator.Stop()).To(Succeed())
		Expect(operator.Start(ctx)).To(Succeed())
		Expect(fixture.Decide(t.Founder, warnedReview(t, "declined"), v1alpha1.VerdictDecline, "")).To(Succeed())
		warnedReview(t, "cancelled")
		Expect(t.Cancel(t.Agent, "cancelled")).To(Succeed())
		warnedReview(t, "deleted")
		t.DeleteRequest("deleted")
		for _, name := range []string{"declined", "cancelled", "deleted"} {
			Eventually(func() string {
				return env.Admin.Kubectl("get", "operation", name, "-n", t.Name, "-o=jsonpath={.status.phase}").Stdout
			}).WithPolling(time.Second).Should(BeEquivalentTo(v1alpha1.PhaseOutcomeUnknown), name)
		}
		Expect(t.Operation("declined").Spec.Decisions).To(ConsistOf(HaveField("Verdict", v1alpha1.VerdictDecline)))
		Expect(t.Resolve(t.Founder, "deleted", v1alpha1.Resolution{
			Outcome: v1alpha1.ResultApplied, Evidence: "It is in the outbox.", Abandon: true,
		})).To(Succeed())
		Eventually(func() bool { return t.Operation("deleted").Status.Phase.Final() }).Should(BeTrue())
		Expect(t.Outbox.Sends()).To(HaveLen(5))

		By("sending what they approve, under the same key, and what is new")
		warnedReview(t, "unsent")
		t.Approve("unsent")
		t.Await("unsent", v1alpha1.PhaseConfirmed)
		t.Request("new", ownQuote(t, "new", 100))
		t.Await("new", v1alpha1.PhaseConfirmed)
		Expect(t.Outbox.Effects()).To(HaveLen(7))
		warnedReview(keyed, "sent")
		keyed.Approve("sent")
		keyed.AwaitSentOnce("sent")
		Expect(keyed.Outbox.Sends()).To(HaveLen(2))

		By("telling the platform team")
		Expect(metricsAt(operator.MetricsAddress)).To(HaveKeyWithValue(noticedMetric, BeNumerically(">", 0)))
		Expect(env.Admin.Plugin("doctor").Stdout).To(MatchRegexp(`(?s)RollbackNoticed.*heartbeat\s+broke\s+off`))
		Expect(env.Admin.Kubectl("get", "events", "-n", localcluster.Namespace,
			"--field-selector=reason="+heartbeat.EventReason).Succeeds()).To(ContainSubstring("broke off"))
	})
})
