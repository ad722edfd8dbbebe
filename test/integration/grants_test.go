package integration

import (
	"context"
	"net/http"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
)

// grantTenant has an action that sends a message, needs a review, and allows grants.
func grantTenant(options ...fixture.Option) *fixture.Tenant {
	GinkgoHelper()
	usual := []fixture.Option{fixture.NoTarget, fixture.Level(v1alpha1.LevelReview), fixture.AllowGrants}
	return fixture.NewTenant(env, append(usual, options...)...)
}

// askToSay makes a request whose message is its name, unless an option says otherwise.
func askToSay(t *fixture.Tenant, name string, options ...fixture.RequestOption) {
	GinkgoHelper()
	t.Request(name, append([]fixture.RequestOption{fixture.Targets(), coveringNote(name)}, options...)...)
}

// expectReview asserts that a new request goes to people. Only a live evaluation that found no grant opens a review.
func expectReview(t *fixture.Tenant, name string, options ...fixture.RequestOption) *v1alpha1.Approval {
	GinkgoHelper()
	effects := len(t.Outbox.Effects())
	askToSay(t, name, options...)
	approval := t.Review(name)
	Expect(t.Outbox.Effects()).To(HaveLen(effects))
	return approval
}

func expectServed(t *fixture.Tenant, name, grant string) {
	GinkgoHelper()
	Expect(t.Await(name, v1alpha1.PhaseConfirmed).Status.Grant).To(HaveField("Name", grant))
}

var _ = Describe("A grant", func() {
	ctx := context.Background()

	It("serves waiting and new requests until it is used up, and is on the record", func() {
		t := grantTenant()
		waiting := expectReview(t, "waiting")
		t.MakeGrant("g", 2, func(s *grantSpec) { s.Comment = "The incident." })
		expectServed(t, "waiting", "g")
		Expect(t.AwaitApproval(waiting.Name, v1alpha1.ApprovalConsumed).Status.Reason).To(Equal(v1alpha1.ReasonGranted))

		trial := t.NewRequest("trial", fixture.Targets())
		trial.Annotations = map[string]string{v1alpha1.AnnotationPreview: "true"}
		Expect(t.Agent.Create(ctx, trial, client.DryRunAll)).To(Succeed())
		Expect(decodedAs[v1alpha1.Preview](trial.Annotations[v1alpha1.AnnotationPreview]).Grant).To(Equal("g"))

		askToSay(t, "new")
		expectServed(t, "new", "g")
		Expect(t.Phases("new")).NotTo(ContainElement(v1alpha1.PhaseAwaitingApproval))
		Expect(t.Operation("new").Spec.Grant).To(And(HaveField("By", t.Founder.Name),
			HaveField("Use", BeEquivalentTo(2)), HaveField("Comment", "The incident.")))
		expectReview(t, "third")
		Expect(t.AwaitGrant("g", v1alpha1.GrantUsed, v1alpha1.ReasonConsumed).Status.Uses).To(HaveLen(2))
		Expect(t.Outbox.Effects()).To(HaveLen(2))
	})

	Describe("that has ended gives nothing:", Ordered, ContinueOnFailure, func() {
		var t *fixture.Tenant
		var policy *v1alpha1.ActionPolicy
		BeforeAll(func() {
			t = grantTenant()
			policy = t.AddPolicy("rules")
		})
		setVersion := func(version string) {
			Expect(fixture.PatchSpec(env.Admin, policy, map[string]string{"version": version})).To(Succeed())
		}
		expectNothing := func(name string) {
			GinkgoHelper()
			Expect(t.Cancel(t.Agent, expectReview(t, name).Spec.Subject.Request)).To(Succeed())
			t.AwaitUnsent(name, v1alpha1.PhaseCancelled, v1alpha1.ReasonCancelled)
		}

		It("revoked", func() {
			Expect(t.Partner.Delete(ctx, t.MakeGrant("revoked", 5))).To(Succeed())
			expectNothing("revoked")
		})
		It("revoked, but kept by the garbage collector's finalizer", func() {
			foreground := client.PropagationPolicy(metav1.DeletePropagationForeground)
			Expect(t.Partner.Delete(ctx, t.MakeGrant("kept", 5), foreground)).To(Succeed())
			expectNothing("kept")
		})
		It("expired", func() {
			t.MakeGrant("expired", 5, endingIn(4*time.Second))
			t.AwaitGrant("expired", v1alpha1.GrantExpired, v1alpha1.ReasonExpired)
			expectNothing("expired")
		})
		It("after a change to the definition", func() {
			t.MakeGrant("redefined", 5)
			Expect(fixture.PatchSpec(env.Admin, t.Definition, "expiresAfter: 2h")).To(Succeed())
			expectNothing("redefined")
			t.AwaitGrant("redefined", v1alpha1.GrantStale, v1alpha1.ReasonBindingChanged)
		})
		It("after a policy's new version", func() {
			t.MakeGrant("outdated", 5)
			setVersion("2")
			expectNothing("outdated")
			Expect(t.AwaitGrant("outdated", v1alpha1.GrantStale, v1alpha1.ReasonBindingChanged).Status.Message).
				To(ContainSubstring(policy.Name))
		})
		It("even if that is changed back at once", func() {
			t.MakeGrant("undone", 5)
			setVersion("3")
			setVersion("2")
			t.AwaitGrant("undone", v1alpha1.GrantStale, v1alpha1.ReasonBindingChanged)
			expectNothing("undone")
		})
		It("once its maker has lost the right", func() {
			t.MakeGrant("orphaned", 5)
			t.Revoke("approver")
			expectNothing("orphaned")
			// A new label brings the periodic check forward.
			env.Admin.Kubectl("label", "namespace", t.Name, "checked=again").Succeeds()
			Expect(t.AwaitGrant("orphaned", v1alpha1.GrantActive, v1alpha1.ReasonNotAuthorized).Status.Message).
				To(ContainSubstring(t.Founder.Name))
		})
	})

	It("leaves to people what it can't stand for", func() {
		t := grantTenant(func(t *fixture.Tenant) {
			t.Definition.Spec.Amendable = []v1alpha1.Amendable{{Argument: "message", MaxEdits: 2}}
			finance := []v1alpha1.ApproverRequirement{{Count: 1, Groups: []string{"finance"}}}
			t.Definition.Spec.Authority.Rules = []v1alpha1.Rule{
				{Name: "two", When: "args.message == 'quorum'", Level: v1alpha1.LevelQuorum},
				{Name: "person", When: "args.message == 'human'", Level: v1alpha1.LevelHumanOnly},
				{Name: "money", When: "args.message == 'finance'", Level: v1alpha1.LevelReview, Approvers: finance},
			}
		})
		t.AddBudget(v1alpha1.Budget{
			Limit: 1, Window: "1h", Level: v1alpha1.LevelReview, Amount: "args.message == 'budget' ? 2 : 0",
		})
		amended := "Dear customer, here is the plain answer"
		expectReview(t, "amended", coveringNote(amended))
		Expect(fixture.PatchSpec(t.Agent, t.NewRequest("amended"),
			"amendments: {message: 'Dear customer, here is the plan answer'}")).To(Succeed())
		t.MakeGrant("g", 20, onlyWhen("!args.message.contains('plan ')"))

		for _, name := range []string{"quorum", "finance", "budget"} {
			expectReview(t, name)
		}
		expectReview(t, "uncovered", coveringNote("a plan b"))
		askToSay(t, "human")
		t.AwaitUnsent("human", v1alpha1.PhaseDenied, v1alpha1.ReasonHumanOnly)
		t.Stays("amended", v1alpha1.PhaseAwaitingApproval)
		Expect(fixture.Get[v1alpha1.ActionGrant](t, "g").Status.Used).To(BeZero())
		Expect(t.Outbox.Sends()).To(BeEmpty())
	})

	It("serves no undeclared secret, no repeat, and nothing that follows an unknown outcome", func() {
		t := grantTenant(fixture.NoLookup)
		t.MakeGrant("g", 20)
		withheld := expectReview(t, "withheld", coveringNote("ghp_"+"a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"))
		Expect(withheld.Spec.View.Withheld).NotTo(BeEmpty())
		askToSay(t, "first")
		expectServed(t, "first", "g")
		expectReview(t, "repeat", coveringNote("first"), fixture.RepeatOf("first"))
		t.Outbox.NextSends(provider.LoseReply())
		askToSay(t, "lost")
		t.Await("lost", v1alpha1.PhaseOutcomeUnknown)
		expectReview(t, "in-other-words")
		Expect(fixture.Get[v1alpha1.ActionGrant](t, "g").Status.Used).To(BeEquivalentTo(2))
	})

	It("yields to a Reject, and serves no review that the refusal causes", func() {
		t := fixture.NewTenant(env, fixture.AllowGrants)
		t.Request("send")
		review := t.Review("send")
		t.Suspend(true)
		t.MakeGrant("g", 5)
		Expect(fixture.Decide(t.Partner, review, v1alpha1.VerdictReject, "No.")).To(Succeed())
		t.AwaitUnsent("send", v1alpha1.PhaseDenied, v1alpha1.ReasonRejected)
		t.Suspend(false)
		t.Request("reworded", coveringNote("In other words."))
		Expect(t.Review("reworded").Spec.Authority.Rules).
			To(ContainElement(HaveField("Source", v1alpha1.SourceRefusal)))
		Expect(fixture.Get[v1alpha1.ActionGrant](t, "g").Status.Used).To(BeZero())
	})

	It("covers the resend of its last use, but none after it is revoked", func() {
		t := grantTenant()
		busy := func(name string, meanwhile func()) {
			reply := provider.Refuse(http.StatusTooManyRequests)
			reply.After = provider.NewGate()
			t.Outbox.NextSends(reply)
			askToSay(t, name)
			Eventually(reply.After.Reached()).Should(BeClosed())
			meanwhile()
			reply.After.Open()
		}
		revoked := t.MakeGrant("revoked", 5)
		busy("stopped", func() { Expect(t.Partner.Delete(ctx, revoked)).To(Succeed()) })
		t.AwaitUnsent("stopped", v1alpha1.PhaseStale, v1alpha1.ReasonGrantEnded)
		Expect(t.Outbox.Sends()).To(HaveLen(1))

		t.MakeGrant("last", 1)
		busy("resent", func() { t.AwaitGrant("last", v1alpha1.GrantUsed, v1alpha1.ReasonConsumed) })
		t.AwaitSentOnce("resent")
		Expect(t.Outbox.Sends()).To(HaveLen(3))
	})
})
