package integration

import (
	"context"
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/test/fixture"
)

var _ = Describe("Authority", func() {
	It("sends exactly the rendered call, with the credential, and never expands an agent's text", func() {
		const text = `${facts.customer.spec.email} "quoted" <b>é</b>`
		t := fixture.NewTenant(env)
		t.EditQuote("amountCents: 50000")
		t.Request("send", fixture.Arguments(map[string]string{"message": text}))

		status := t.AwaitSentOnce("send")
		Expect(status.Authority.Level).To(Equal(v1alpha1.LevelAutonomous))
		Expect(status.Approval).To(BeEmpty())
		Expect(status.Receipt.Raw).To(MatchJSON(`{"id":"msg-1"}`))
		Expect(t.QuoteState()).To(Equal("Sent"))
		Expect(t.Outbox.Sends()).To(ConsistOf(And(
			HaveField("Method", "POST"),
			HaveField("Path", "/messages"),
			HaveField("Header", HaveKeyWithValue("Authorization", []string{"Bearer demo-only"})),
			HaveField("Body",
				MatchJSON(fmt.Sprintf(
					`{"reference":%q,"to":"buyer@acme.example","subject":"Your quote","text":%q,"amountCents":50000}`,
					t.Operation("send").Spec.Key, text))),
		)))
	})

	Describe("levels", func() {
		It("runs Notify without a review", func() {
			t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelNotify))
			t.Request("send")
			Expect(t.AwaitSentOnce("send").Authority.Notify).To(BeTrue())
		})

		It("needs two different people for Quorum", func() {
			t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelQuorum))
			t.Request("send")
			approval := t.Approve("send", t.Founder, t.Founder)
			Eventually(func() string {
				return fixture.Get[v1alpha1.Approval](t, approval.Name).Status.Progress
			}).Should(Equal("1/2"))
			t.Stays("send", v1alpha1.PhaseAwaitingApproval)
			Expect(t.Outbox.Sends()).To(BeEmpty())

			t.Approve("send", t.Partner)
			t.AwaitSentOnce("send")
			Expect(t.Operation("send").Spec.Decisions).
				To(ConsistOf(HaveField("Approver", t.Founder.Name), HaveField("Approver", t.Partner.Name)))
		})

		It("denies HumanOnly to an agent", func() {
			t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelHumanOnly))
			t.Request("send")
			t.AwaitUnsent("send", v1alpha1.PhaseDenied, v1alpha1.ReasonHumanOnly)
		})

		It("runs HumanOnly for a person once another approves", func(ctx context.Context) {
			t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelHumanOnly))
			t.Grant("founder-requests", fixture.Requester, t.Founder)
			Expect(t.Founder.Create(ctx, t.NewRequest("send"))).To(Succeed())
			Expect(fixture.Decide(t.Founder, t.Review("send"), v1alpha1.VerdictApprove, "")).
				To(fixture.BeRefused(v1alpha1.ReasonOwnRequest))
			t.Approve("send", t.Partner)
			t.AwaitSentOnce("send")
		})

		It("never opens a review for Forbidden", func() {
			t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelForbidden))
			t.Request("send")
			Expect(t.AwaitUnsent("send", v1alpha1.PhaseDenied, v1alpha1.ReasonForbidden).Revisions).To(BeEmpty())
		})

		It("takes the strictest of the definition's matching rules", func() {
			t := fixture.NewTenant(env, func(t *fixture.Tenant) {
				t.Definition.Spec.Authority.Rules = []v1alpha1.Rule{
					{Name: "loose", When: "true", Level: v1alpha1.LevelAutonomous},
					{Name: "strict", When: "args.message.contains('revised')", Level: v1alpha1.LevelQuorum},
					{Name: "middle", Level: v1alpha1.LevelReview},
					{Name: "unmatched", When: "targets.quote.spec.amountCents < 0", Level: v1alpha1.LevelForbidden},
				}
			})
			t.Request("send")
			Expect(t.Review("send").Spec.Authority.Level).To(Equal(v1alpha1.LevelQuorum))
		})
	})

	Describe("policies", func() {
		It("can't lower a level", func() {
			t := fixture.NewTenant(env)
			t.AddPolicy("lenient", v1alpha1.Rule{Name: "just-tell", Level: v1alpha1.LevelNotify})
			t.Request("send")
			Expect(t.Review("send").Spec.Authority.Level).To(Equal(v1alpha1.LevelReview))
		})

		It("deny with the rule's own message and remedy", func() {
			t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous))
			t.AddPolicy("freeze", v1alpha1.Rule{
				Name: "frozen", Level: v1alpha1.LevelForbidden,
				Message: "Quotes to ${facts.customer.spec.email} are frozen.", Remedy: "Ask again in January.",
			})
			t.Request("send")
			status := t.AwaitUnsent("send", v1alpha1.PhaseDenied, v1alpha1.ReasonForbidden)
			Expect(status.Message).To(ContainSubstring("Quotes to buyer@acme.example are frozen."))
			Expect(status.Remedy).To(ContainSubstring("Ask again in January."))
		})

		It("accumulate every requirement on approvers", func() {
			t := fixture.NewTenant(env)
			lawyer := t.User("lawyer", "legal")
			t.Grant("lawyer", fixture.Approver, lawyer)
			t.AddPolicy("finance",
				v1alpha1.Rule{
					Name: "finance", Level: v1alpha1.LevelQuorum,
					Approvers: []v1alpha1.ApproverRequirement{{Count: 1, Groups: []string{"finance"}}},
				})
			t.AddPolicy("legal", v1alpha1.Rule{
				Name: "legal", Level: v1alpha1.LevelReview,
				Approvers: []v1alpha1.ApproverRequirement{{Count: 1, Groups: []string{"legal"}}},
			})
			t.Request("send")
			t.Approve("send", t.Founder, t.Partner, t.Accountant)
			t.Stays("send", v1alpha1.PhaseAwaitingApproval)
			Expect(t.Outbox.Sends()).To(BeEmpty())

			t.Approve("send", lawyer)
			t.AwaitSentOnce("send")
		})

		It("let one person satisfy two groups but count once", func() {
			t := fixture.NewTenant(env)
			both := t.User("counsel", "legal", "finance")
			t.Grant("counsel", fixture.Approver, both)
			t.AddPolicy("both", v1alpha1.Rule{Name: "both",
				Level: v1alpha1.LevelQuorum, Approvers: []v1alpha1.ApproverRequirement{
					{Count: 1, Groups: []string{"finance"}}, {Count: 1, Groups: []string{"legal"}},
				}})
			t.Request("send")
			t.Approve("send", both)
			t.Stays("send", v1alpha1.PhaseAwaitingApproval)
			t.Approve("send", t.Founder)
			t.AwaitSentOnce("send")
		})

		It("apply only where every part of the match holds", func() {
			t := fixture.NewTenant(env)
			here := metav1.SetAsLabelSelector(map[string]string{corev1.LabelMetadataName: t.Name})
			for name, match := range map[string]v1alpha1.PolicyMatch{
				"impact":       {NamespaceSelector: here, Impacts: []v1alpha1.Impact{v1alpha1.ImpactWrite}},
				"kind":         {NamespaceSelector: here, TargetKinds: []string{"Quote"}},
				"other-impact": {NamespaceSelector: here, Impacts: []v1alpha1.Impact{v1alpha1.ImpactDestructive}},
				"other-kind":   {NamespaceSelector: here, TargetKinds: []string{"Customer"}},
				"other-action": {NamespaceSelector: here, Actions: []string{t.Unique("refund")}},
				"other-tenant": {
					NamespaceSelector: metav1.SetAsLabelSelector(map[string]string{"tier": t.Name}),
					Actions:           []string{t.Definition.Name},
				},
			} {
				t.Create(&v1alpha1.ActionPolicy{
					ObjectMeta: metav1.ObjectMeta{Name: t.Unique(name)},
					Spec: v1alpha1.ActionPolicySpec{
						Match: match, Rules: []v1alpha1.Rule{{Name: "two", Level: v1alpha1.LevelQuorum}},
					},
				})
			}
			t.Request("send")
			Expect(t.Review("send").Spec.Authority.Policies).
				To(ConsistOf(HaveField("Name", t.Unique("impact")), HaveField("Name", t.Unique("kind"))))
		})
	})

	DescribeTable("ends a request that does not hold, and says why",
		func(arrange func(*fixture.Tenant), phase v1alpha1.Phase, reason v1alpha1.Reason, phrase string) {
			t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous))
			arrange(t)
			t.Request("send", func(r *v1alpha1.ActionRequest) { r.Spec.Targets[0].Version = "1" })
			Expect(t.AwaitUnsent("send", phase, reason).Message).To(ContainSubstring(phrase))
			Expect(t.Outbox.Sends()).To(BeEmpty())
		},
		Entry("a denied precondition", func(t *fixture.Tenant) { t.EditCustomer("emailOptOut: true") },
			v1alpha1.PhaseDenied, v1alpha1.ReasonPreconditionFailed, "The customer opted out of email."),
		Entry("an outdated pinned version", func(t *fixture.Tenant) { t.EditQuote("amountCents: 1") },
			v1alpha1.PhaseConflict, v1alpha1.ReasonVersionOutdated, fixture.Quote),
		Entry("a missing target", func(t *fixture.Tenant) {
			Expect(env.Admin.Delete(context.Background(), t.Record("Quote", fixture.Quote))).To(Succeed())
		}, v1alpha1.PhaseConflict, v1alpha1.ReasonTargetMissing, fixture.Quote),
		Entry("a rule that can't be evaluated", func(t *fixture.Tenant) {
			t.AddPolicy("broken", v1alpha1.Rule{
				Name: "discount", When: "targets.quote.metadata.labels.discount == 'deep'", Level: v1alpha1.LevelReview,
			})
		}, v1alpha1.PhaseDenied, v1alpha1.ReasonExpressionFailed, "discount"),
		Entry("another tenant's provider", func(t *fixture.Tenant) {
			fixture.Update(t, t.Provider, func(p *v1alpha1.Provider) {
				p.Spec.NamespaceSelector = metav1.SetAsLabelSelector(map[string]string{
					corev1.LabelMetadataName: "elsewhere",
				})
			})
		}, v1alpha1.PhaseDenied, v1alpha1.ReasonWrongTenant, "Provider"),
	)

	It("answers a conflict precondition with the definition's words", func() {
		t := fixture.NewTenant(env)
		t.EditQuote("state: Sent")
		t.Request("send")
		status := t.AwaitUnsent("send", v1alpha1.PhaseConflict, v1alpha1.ReasonPreconditionFailed)
		Expect(status.Message).To(ContainSubstring("The quote is already Sent."))
		Expect(status.Remedy).To(Equal("Create a new draft."))
	})

	It("waits while a read fails, and serves other requests meanwhile", func() {
		blind := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous), func(t *fixture.Tenant) {
			t.Definition.Spec.Facts = append(t.Definition.Spec.Facts, v1alpha1.FactRole{
				Role: "limits", Name: "limits", Optional: true,
				Source: v1alpha1.Source{Kubernetes: &v1alpha1.KubernetesSource{APIVersion: "v1", Kind: "LimitRange"}},
			})
		})
		blind.Request("send")
		Expect(blind.AwaitReason("send", v1alpha1.ReasonReadFailed).Status.Phase).To(Equal(v1alpha1.PhasePending))

		other := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous))
		other.Request("send")
		other.AwaitSentOnce("send")
		Expect(blind.Outbox.Sends()).To(BeEmpty())
	})

	It("sends no Secret that is not labelled as a credential", func() {
		t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous), func(t *fixture.Tenant) {
			t.Provider.Spec.HTTP.Auth.Bearer.SecretName = t.Name
		})
		t.Create(&corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Namespace: localcluster.Namespace, Name: t.Name},
			StringData: map[string]string{"token": "private"},
		})
		t.Request("send")
		t.AwaitReason("send", v1alpha1.ReasonProviderUnavailable)
		Expect(t.Outbox.Sends()).To(BeEmpty())
	})
})
