package integration

import (
	"context"
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/internal/cli"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/client/auditor"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/store/budgets"
	"actiongate.dev/actiongate/test/fixture"
)

const quoteAmount = "targets.quote.spec.amountCents"

// policyYAML is a policy on the tenant's action, named after the tenant.
func policyYAML(spec string) string {
	return "{apiVersion: actiongate.dev/v1alpha1, kind: ActionPolicy, metadata: {name: $TENANT}, " +
		"spec: {match: {actions: [$ACTION]}, " + spec + "}}"
}

func editPolicy(t *fixture.Tenant, edit func(*v1alpha1.ActionPolicySpec)) {
	GinkgoHelper()
	fixture.Update(t, fixture.Get[v1alpha1.ActionPolicy](t, t.Name), func(p *v1alpha1.ActionPolicy) { edit(&p.Spec) })
}

var _ = Describe("A shadow policy", func() {
	would := func(change v1alpha1.ShadowChange, cause string) OmegaMatcher {
		return ConsistOf(And(HaveField("Change", change), HaveField("Cause", cause)))
	}

	It("changes no outcome and voids no approval, and is reported", func(ctx context.Context) {
		t := fixture.NewTenant(env)
		review := t.Review(t.RequestQuote("reviewed", 90000))
		waiting := fixture.Get[v1alpha1.ActionRequest](t, "reviewed")
		t.CreateYAML(policyYAML(`mode: Shadow, version: "1", rules: [{name: all, level: Forbidden}]`))
		t.Await(t.RequestQuote("before-the-edit", 100), v1alpha1.PhaseConfirmed)
		editPolicy(t, func(spec *v1alpha1.ActionPolicySpec) {
			spec.Version, spec.Rules = "2", []v1alpha1.Rule{
				{Name: "large", When: quoteAmount + " > 1000", Level: v1alpha1.LevelForbidden, Message: "Over ten dollars."},
				{Name: "broken", When: "7 / (" + quoteAmount + " - 7) > 99", Level: v1alpha1.LevelReview},
			}
		})
		for name, cents := range map[string]int{"small": 100, "large": 2000, "fails": 7} {
			t.Await(t.RequestQuote(name, cents), v1alpha1.PhaseConfirmed)
		}
		Expect(t.Status("small").Shadow).To(would(v1alpha1.ShadowNone, ""))
		Expect(t.Status("fails").Shadow).To(would(v1alpha1.ShadowError, "rule broken"))
		Expect(t.Status("large").Shadow).To(And(would(v1alpha1.ShadowDeny, "rule large"), HaveEach(HaveField("Message", ""))))
		Expect(t.Operation("large").Spec.Shadow[0].Message).To(ContainSubstring("Over ten dollars."))

		dry := t.NewRequest("dry")
		dry.Annotations = map[string]string{v1alpha1.AnnotationPreview: "true"}
		Expect(t.Agent.Create(ctx, dry, client.DryRunAll)).To(Succeed())
		preview := dry.Annotations[v1alpha1.AnnotationPreview]
		Expect(decodedAs[v1alpha1.Preview](preview).Shadow).To(would(v1alpha1.ShadowDeny, "rule large"))
		Expect(preview).NotTo(ContainSubstring("Over ten dollars."))

		By("leaving a request that waits alone")
		Expect(fixture.Get[v1alpha1.ActionRequest](t, "reviewed").Status.Shadow).To(BeEmpty())
		Expect(fixture.Decide(t.Founder, review, v1alpha1.VerdictApprove, "")).To(Succeed())
		sent := t.Await("reviewed", v1alpha1.PhaseConfirmed).Status
		Expect(sent.Approval).To(Equal(waiting.Status.Approval))
		Expect(sent.Shadow).To(would(v1alpha1.ShadowDeny, "rule large"))
		Expect(t.Outbox.Effects()).To(HaveLen(5))

		By("reporting, and saying what the report lacks")
		t.DeleteRequest("large")
		report := decodedAs[auditor.ShadowReport](env.Admin.Plugin("shadow", t.Name, "-n", t.Name, "-o", "json").Succeeds())
		Expect(report.Applied).To(Equal(4))
		Expect(report.Totals).To(Equal([]auditor.ShadowTotal{
			{Change: v1alpha1.ShadowDeny, Cause: "rule large", Requests: 2},
			{Change: v1alpha1.ShadowError, Cause: "rule broken", Requests: 1},
		}))
		Expect(report.Incomplete).To(ConsistOf(ContainSubstring("another generation of the policy are left out: 1")))
		Expect(t.Founder.Plugin("shadow", t.Name, "--all-generations")).To(exitSaying(cli.ExitOK,
			"changed 4 of the 5 requests", "Over ten dollars.", "may not list policies", "Only namespace "+t.Name))
		Expect(t.Agent.Plugin("shadow", t.Name, "-n", t.Name)).To(exitSaying(cli.ExitOK, "may not list Operations"))
		Expect(env.Admin.Plugin("shadow", t.Name+"x", "-n", t.Name).Fails()).To(ContainSubstring("no ActionPolicy named"))

		By("being deleted under an open review")
		review = t.Review(t.RequestQuote("last", 90001))
		Expect(t.Status("last").Shadow).To(would(v1alpha1.ShadowDeny, "rule large"))
		Expect(env.Admin.Delete(ctx, fixture.Get[v1alpha1.ActionPolicy](t, t.Name))).To(Succeed())
		Expect(fixture.Decide(t.Founder, review, v1alpha1.VerdictApprove, "")).To(Succeed())
		Expect(t.Await("last", v1alpha1.PhaseConfirmed).Status.Approval).To(Equal(review.Name))
	})

	It("keeps sums of its own, which can stop nothing and are not carried over", func() {
		t := fixture.NewTenant(env)
		t.CreateYAML(policyYAML(`mode: Shadow, budgets: [{name: b, amount: ` + quoteAmount +
			`, limit: 1000, window: 1h, level: Forbidden}]`))
		t.Await(t.RequestQuote("first", 600), v1alpha1.PhaseConfirmed)
		Eventually(t.Spent).Should(Equal([]int64{600}))
		Expect(t.Await(t.RequestQuote("over", 601), v1alpha1.PhaseConfirmed).Status.Shadow).
			To(would(v1alpha1.ShadowDeny, "budget b"))
		t.Await(t.RequestQuote("fits", 300), v1alpha1.PhaseConfirmed)
		Eventually(t.Spent).Should(Equal([]int64{900}))

		sum := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{
			Namespace: localcluster.Namespace,
			Name:      budgets.Name(policy.Charge{Policy: t.Name, Budget: "b", Per: t.Name, Shadow: true}),
		}}
		fixture.Update(t, sum, func(sum *corev1.ConfigMap) { sum.Data = nil })
		DeferCleanup(func(ctx context.Context) error { return env.Admin.Delete(ctx, sum) })
		t.Await(t.RequestQuote("damaged", 1), v1alpha1.PhaseConfirmed)

		editPolicy(t, func(spec *v1alpha1.ActionPolicySpec) { spec.Mode = v1alpha1.ModeEnforce })
		Expect(t.Await(t.RequestQuote("enforced", 1000), v1alpha1.PhaseConfirmed).Status.Shadow).To(BeEmpty())
		t.AwaitReason(t.RequestQuote("refused", 2), v1alpha1.ReasonBudgetExceeded)
		Eventually(t.Spent).Should(Equal([]int64{1000}))
		Expect(t.Outbox.Effects()).To(HaveLen(5))

		By("refusing slips")
		const budget = "budgets: [{name: b, limit: 1, window: 1h, level: Review, %s}]"
		for spec, complaint := range map[string]string{
			"mode: shadow, version: v":                "spec.mode",
			"mode: null, version: v":                  "spec.mode: Required value: is blank",
			fmt.Sprintf(budget, "counts: null"):       "counts: Required value: is blank",
			fmt.Sprintf(budget, "counts: unreviewed"): "counts: Unsupported value",
			fmt.Sprintf(budget, "currency: EUE"):      "is not a currency",
		} {
			manifest := t.Expand(strings.Replace(policyYAML(spec), "$TENANT", "slip-$TENANT", 1))
			Expect(env.Admin.KubectlWithInput("---\n"+manifest, "apply", "--dry-run=server", "-f", "-").Fails()).
				To(ContainSubstring(complaint))
		}
	})
})

var _ = Describe("A budget's usage", func() {
	It("counts what ran by rule or grant, and not what people approved, if it counts only the unreviewed", func() {
		t := fixture.NewTenant(env, fixture.AllowGrants)
		t.CreateYAML(policyYAML(`budgets: [{name: alone, amount: ` + quoteAmount +
			`, limit: 100000, currency: USD, window: 24h, level: Forbidden, counts: Unreviewed}]`))
		Expect(env.Admin.Plugin("budgets", "-n", t.Name).Succeeds()).
			To(MatchRegexp(t.Name + `/alone +- +0.00 USD +1,000.00 USD`))
		t.Await(t.RequestQuote("by-rule", 10000), v1alpha1.PhaseConfirmed)
		t.Approve(t.RequestQuote("approved", 500000))
		t.Await("approved", v1alpha1.PhaseConfirmed)

		t.MakeGrant("hour", 5)
		Expect(t.Await(t.RequestQuote("granted", 60000), v1alpha1.PhaseConfirmed).Status.Grant).NotTo(BeNil())
		t.Review(t.RequestQuote("past-the-limit", 60001))
		Expect(t.Status("past-the-limit").Message).
			To(ContainSubstring("Another 600.01 USD would pass the limit of 1,000.00 USD in 24h."))
		t.Approve("past-the-limit")
		Expect(t.Await("past-the-limit", v1alpha1.PhaseConfirmed).Status.Grant).To(BeNil())
		Expect(fixture.Get[v1alpha1.ActionGrant](t, "hour").Status.Used).To(BeEquivalentTo(1))
		t.AwaitReason(t.RequestQuote("too-much", 30001), v1alpha1.ReasonBudgetExceeded)
		t.Await(t.RequestQuote("fits", 29000), v1alpha1.PhaseConfirmed)
		Expect(t.Outbox.Effects()).To(HaveLen(5))

		Eventually(t.Spent).Should(Equal([]int64{99000}))
		t.Grant("budgets", fixture.Rights{fixture.Allow("budgetusages", "list")}, t.Founder)
		Expect(t.Founder.Plugin("budgets")).
			To(exitSaying(cli.ExitOK, "990.00 USD   10.00 USD", "Only namespace "+t.Name, "may not list policies"))
		listed := decodedAs[approver.Budgets](t.Founder.Plugin("budgets", "-n", t.Name, "-o", "json").Succeeds())
		Expect(listed.Items).To(ConsistOf(HaveField("Sums", ConsistOf(HaveField("Left", BeEquivalentTo(1000))))))
		Expect(t.Agent.Plugin("budgets", "-n", t.Name).ExitCode).To(BeEquivalentTo(cli.ExitDenied))
	})

	It("shows a tenant only the sums that it drew on, falls with the window, and goes with its budget", func() {
		t, other := fixture.NewTenant(env), fixture.NewTenant(env)
		t.CreateYAML(policyYAML(`version: v, budgets: [{name: By Region!, amount: ` + quoteAmount +
			`, per: "targets.quote.metadata.name.split('-')[0]", limit: 1000, window: 1h, level: Review}]`))
		editPolicy(t, func(spec *v1alpha1.ActionPolicySpec) {
			spec.Match.Actions = append(spec.Match.Actions, other.Definition.Name)
		})
		t.Await(t.RequestQuote("north-1", 100), v1alpha1.PhaseConfirmed)
		t.Await(t.RequestQuote("south-1", 7), v1alpha1.PhaseConfirmed)
		other.Await(other.RequestQuote("north-2", 200), v1alpha1.PhaseConfirmed)
		Eventually(t.Spent).Should(Equal([]int64{300, 7}))
		Eventually(other.Spent).Should(Equal([]int64{300}))

		editPolicy(t, func(spec *v1alpha1.ActionPolicySpec) { spec.Budgets[0].Window = "3s" })
		Eventually(t.Spent).Should(BeEmpty())
		Expect(t.Usages()).To(HaveLen(1))
		editPolicy(t, func(spec *v1alpha1.ActionPolicySpec) { spec.Budgets = nil })
		Eventually(t.Usages).Should(BeEmpty())
		Eventually(other.Usages).Should(BeEmpty())
	})
})
