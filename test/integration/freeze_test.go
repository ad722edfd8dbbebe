package integration

import (
	"context"
	"net/http"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/internal/cli"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
)

// staysUnsent asserts that a request goes on waiting for a reason, and that the provider gets no further call.
func staysUnsent(t *fixture.Tenant, name string, reason v1alpha1.Reason, sends int) {
	GinkgoHelper()
	t.AwaitReason(name, reason)
	Consistently(t.Outbox.Sends).Should(HaveLen(sends))
	Expect(t.Status(name).Reason).To(Equal(reason))
}

var _ = Describe("A freeze", func() {
	const frozen = v1alpha1.ReasonFrozen

	It("keeps a review's decisions, takes more, and once lifted sends with no new approval", func() {
		t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelQuorum))
		t.Grant("freezer", fixture.Freezer, t.Founder, t.Partner)
		t.Request("send")
		review := t.Approve("send")

		Expect(t.Founder.Plugin("freeze", "--requester", t.Name+"/sales-agent", "-m", "Wrong prices.").Succeeds()).
			To(And(ContainSubstring(t.Agent.Name), ContainSubstring("holds back: 1")))
		Expect(t.AwaitReason("send", frozen).Status.State).To(And(
			HaveField("Phase", v1alpha1.PhaseAwaitingApproval),
			HaveField("Message", And(ContainSubstring(t.Founder.Name), ContainSubstring("Wrong prices.")))))
		t.Partner.Plugin("approve", "send", "--digest", review.Spec.Subject.Digest).Succeeds()
		t.Await("send", v1alpha1.PhasePending)
		staysUnsent(t, "send", frozen, 0)
		Expect(fixture.Get[v1alpha1.Approval](t, review.Name).Status.Phase).To(Equal(v1alpha1.ApprovalPending))

		Expect(t.Partner.Plugin("unfreeze", "--requester", t.Agent.Name).Succeeds()).To(HavePrefix("Lifted"))
		t.AwaitSentOnce("send")
		Expect(t.Status("send").Revisions).To(HaveLen(1))
		Expect(t.Operation("send").Spec).To(And(
			HaveField("Subject.Digest", review.Spec.Subject.Digest), HaveField("Decisions", HaveLen(2)),
			HaveField("Freezes", ConsistOf(HaveField("By", t.Founder.Name)))))
		Eventually(func() string {
			return env.Admin.Kubectl("get", "events", "-n", t.Name, "--field-selector=reason=Lifted").Stdout
		}).Should(ContainSubstring("Lifted by " + t.Partner.Name))
		Expect(env.OperatorLog()).To(MatchRegexp(`lifts or narrows a freeze.*"by":"%s"`, t.Partner.Name))
	})

	It("stops a first attempt, tells the agent to wait, and remembers nothing of a cancelled request", func() {
		t := sendingTenant()
		lift := t.Freeze("incident")
		told := And(ContainSubstring("Frozen"), ContainSubstring("Only a person can lift it"))
		ask := []string{"request", t.Definition.Name, "--target", "quote=" + fixture.Quote, "--arg", "message=Hello"}
		Eventually(func() string { return t.Agent.Plugin(append(ask, "--key=dry", "--dry-run")...).Stdout }).
			Should(told)
		Expect(mcpConnect(t, t.Agent).call(t.Definition.Name,
			`{"key": "first", "targets": {"quote": "quote-17"}, "arguments": {"message": %q}}`,
			fixture.Message)).To(And(HaveField("IsError", false), HaveField("Text", told)))
		staysUnsent(t, "first", frozen, 0)
		Expect(t.Agent.Plugin("wait", "first", "--timeout=300ms")).
			To(And(HaveField("ExitCode", int(cli.ExitPending)), HaveField("Stdout", told)))

		Expect(t.Cancel(t.Agent, "first")).To(Succeed())
		t.AwaitUnsent("first", v1alpha1.PhaseCancelled, v1alpha1.ReasonCancelled)
		lift()
		t.Request("again")
		t.AwaitSentOnce("again")
	})

	DescribeTable("stops a resend", func(first provider.Reply, reason v1alpha1.Reason, options ...fixture.Option) {
		t := sendingTenant(append(options, fixture.NoLookup)...)
		answer := sendAndHold(t, first)
		lift := t.Freeze("incident")
		answer.Open()
		Eventually(t.Status).WithArguments("send").Should(HaveField("Message", ContainSubstring("Frozen by")))
		staysUnsent(t, "send", reason, 1)
		lift()
		t.AwaitSentOnce("send")
		Expect(t.Outbox.Sends()).To(HaveLen(2))
	},
		Entry("of a call that was not applied", provider.Refuse(http.StatusTooManyRequests), frozen),
		Entry("under an idempotency key", provider.LoseRequest(), v1alpha1.ReasonNoEvidence, fixture.Idempotent("24h")),
	)

	It("lets a lookup go on, and stops the change that records the call", func() {
		t := sendingTenant()
		answer := sendAndHold(t, provider.LoseReply())
		lift := t.Freeze("incident")
		answer.Open()
		staysUnsent(t, "send", frozen, 1)
		Expect(t.Outbox.Lookups()).NotTo(BeEmpty())
		Expect(t.Operation("send").Status.Parts[0].Result).To(Equal(v1alpha1.ResultApplied))
		Expect(t.QuoteState()).To(Equal("Draft"))
		lift()
		t.AwaitSentOnce("send")
		Expect(t.QuoteState()).To(Equal("Sent"))
		Expect(t.Status("send").Freezes).To(ConsistOf(HaveField("Name", "incident")))
	})

	It("lets requests expire", func() {
		t := sendingTenant(fixture.ExpiresAfter("3s"))
		t.Freeze("incident")
		t.Request("send")
		t.AwaitUnsent("send", v1alpha1.PhaseExpired, v1alpha1.ReasonExpired)
	})

	It("ends by itself at its time, and spares what it doesn't match", func() {
		t := sendingTenant()
		other, timed := t.NewFreeze("other"), t.NewFreeze("timed")
		other.Spec.Match.Requesters = []string{t.GitOps.Name}
		timed.Spec.Until = new(metav1.NewTime(time.Now().Add(4 * time.Second).Truncate(time.Second)))
		t.Create(other, timed)
		t.Request("send")
		t.AwaitSentOnce("send")
		Expect(t.Operation("send").Status.Attempts[0].StartedAt.Time).To(BeTemporally(">=", timed.Spec.Until.Time))
		phase := func(name string) v1alpha1.FreezePhase {
			return fixture.Get[v1alpha1.ActionFreeze](t, name).Status.Phase
		}
		Eventually(phase).WithArguments("timed").Should(Equal(v1alpha1.FreezeEnded))
		Expect(phase("other")).To(Equal(v1alpha1.FreezeActive))

		By("clearing away one that ended over a week ago")
		fixture.Update(t, timed, func(f *v1alpha1.ActionFreeze) { f.Spec.Until.Time = time.Now().AddDate(0, 0, -8) })
		Eventually(func() error { return env.Admin.Get(context.Background(), t.Key("timed"), timed) }).
			Should(MatchError(ContainSubstring("not found")))
	})

	// Every other spec's channels would hear of this freeze.
	It("covers every tenant from the operator's namespace", Serial, func() {
		t := sendingTenant()
		action := []string{"--all-tenants", "--action", t.Definition.Name}
		Expect(env.Admin.Plugin(append([]string{"freeze", "--operator-namespace", t.Name}, action...)...).Fails()).
			To(ContainSubstring("which is " + localcluster.Namespace))
		Expect(env.Admin.Plugin(append([]string{"freeze"}, action...)...).Succeeds()).
			To(ContainSubstring("every tenant"))
		t.Request("send")
		staysUnsent(t, "send", frozen, 0)

		t.Freeze("local")
		Expect(env.Admin.Plugin("unfreeze", "local", "-n", t.Name).Succeeds()).
			To(MatchRegexp(`(?s)Still frozen.*all tenants.*%s`, t.Definition.Name))
		Expect(t.Outbox.Sends()).To(BeEmpty())
		env.Admin.Plugin(append([]string{"unfreeze"}, action...)...).Succeeds()
		t.AwaitSentOnce("send")
	})
})
