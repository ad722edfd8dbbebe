package integration

import (
	"context"
	"net/http"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
)

const deferCheck = `metadata: {annotations: {actiongate.dev/defer-check: "true"}, name:`

var _ = Describe("A slip that is stored", func() {
	var t *fixture.Tenant
	BeforeEach(func() { t = fixture.NewTenant(env) })
	const harmless = "{cents: 100, risky: false}"
	awaitCorrection := func(request, phrase string) {
		GinkgoHelper()
		Expect(t.AwaitReason(request, v1alpha1.ReasonInvalid).Status.Message).To(ContainSubstring(phrase))
		Expect(t.Outbox.Sends()).To(BeEmpty())
	}

	It("matches nothing if it is a lowering rule with no condition, and can still be labelled and deleted", func(ctx context.Context) {
		mistaken := slip(payPlatform, `"!args.risky"`, "!args.risky")
		storeUnchecked(t, mistaken)
		definition := objectOf(t, payDefinition)
		Expect(t.Review(pay(t, "risky", "{cents: 900000}")).Spec.Authority.Level).To(Equal(v1alpha1.LevelReview))
		Expect(awaitReadiness(definition, v1alpha1.ReasonInvalid)).To(ContainSubstring("spec.authority.rules[0].when"))
		Expect(t.Outbox.Sends()).To(BeEmpty())

		env.Admin.KubectlWithInput(t.Expand(slip(mistaken, "{name: pay-", "{labels: {team: sales}, name: pay-")),
			"apply", "-f", "-").Succeeds()
		Expect(fixture.PatchSpec(env.Admin, definition, "expiresAfter: 1h")).
			To(MatchError(ContainSubstring("rules[0].when")))
		Expect(env.Admin.Delete(ctx, definition)).To(Succeed())
	})

	DescribeTable("keeps requests waiting until it is corrected", func(manifest, right, wrong, path string, reason v1alpha1.Reason) {
		storeUnchecked(t, slip(payPlatform, manifest, slip(manifest, right, wrong)))
		Expect(awaitReadiness(objectOf(t, manifest), reason)).To(ContainSubstring(path))
		awaitCorrection(pay(t, "waiting", `{cents: 100, risky: false, pin: "4711"}`), path)
		Expect(string(fixture.Get[v1alpha1.ActionRequest](t, "waiting").Spec.Arguments.Raw)).
			NotTo(ContainSubstring(`"4711"`))

		applyManifests(t, payPlatform).Succeeds()
		t.Await("waiting", v1alpha1.PhaseConfirmed)
		Expect(t.Outbox.Effects()).To(HaveLen(1))
	},
		Entry("a blank that kubectl dropped", payDefinition, "maximum: 1000000",
			"maximum:", "[cents].maximum", v1alpha1.ReasonInvalid),
		Entry("a misspelt format", payDefinition, "password", "pasword", "[pin].format", v1alpha1.ReasonInvalid),
		Entry("a lost negation", payPolicy, "args.cents > 950000",
			"! (args.cents < 5)", "rules[0].when", v1alpha1.ReasonInvalid),
		Entry("a value outside an enum", payPolicy, "args.cents > 950000",
			"args.country == 'ru'", "rules[0].when", v1alpha1.ReasonNeverMatches),
		Entry("a misspelt action", payPolicy, "[pay-", "[pya-", "actions[0]", v1alpha1.ReasonInvalid),
		Entry("a kind's short name", payPolicy, "actions: [pay-$TENANT]",
			"targetKinds: [quo]", "targetKinds[0]", v1alpha1.ReasonNeverMatches),
		Entry("a Provider's blank", payProvider, "suspend: false", "suspend:", "spec.suspend", v1alpha1.ReasonInvalid),
	)

	It("is mended by a patch, though kubectl's annotation still has the blank", func(ctx context.Context) {
		storeUnchecked(t, slip(payPlatform, "suspend: false", "suspend:"))
		provider := objectOf(t, payProvider)
		awaitReadiness(provider, v1alpha1.ReasonInvalid)
		Expect(env.Admin.Patch(ctx, provider,
			client.RawPatch(types.MergePatchType, []byte(`{"spec":{"maxInFlight":2}}`)))).To(Succeed())
		Expect(fixture.PatchSpec(env.Admin, provider, "suspend: true")).To(Succeed())
		awaitReadiness(provider, v1alpha1.ReasonSuspended)
	})

	It("is mended by applying the file without the blank, which changes no spec", func() {
		storeUnchecked(t, slip(payPlatform, "expiresAfter: 24h", "expiresAfter:"))
		awaitCorrection(pay(t, "waiting", harmless), "spec.expiresAfter")
		applyManifests(t, slip(payDefinition, "  expiresAfter: 24h\n", "")).Succeeds()
		awaitReadiness(objectOf(t, payDefinition), v1alpha1.ReasonReady)
		t.Await("waiting", v1alpha1.PhaseConfirmed)
	})

	It("stops nothing if it is harmless", func() {
		storeUnchecked(t, slip(payPlatform, "level: Forbidden", "level: Autonomous"))
		Expect(awaitReadiness(objectOf(t, payPolicy), v1alpha1.ReasonInvalid)).To(ContainSubstring("can only tighten"))
		t.Await(pay(t, "small", harmless), v1alpha1.PhaseConfirmed)
	})

	It("shows once the definition arrives after its policy, and fails doctor and a policy test", func(ctx context.Context) {
		policy := slip(payPolicy, "[pay-", "[pya-")
		Expect(applyManifests(t, policy).Stderr).To(ContainSubstring("no ActionDefinition is named pya-"))
		applyManifests(t, payProvider+"---\n"+payDefinition).Succeeds()
		Eventually(awaitReadiness).WithArguments(objectOf(t, policy), v1alpha1.ReasonInvalid).
			Should(ContainSubstring("did you mean"))
		awaitCorrection(pay(t, "waiting", harmless), "did you mean")

		By("letting a name through that is said to come later, and is still not Ready")
		deferred := slip(policy, "metadata: {name:", deferCheck)
		applyManifests(t, deferred).Succeeds()
		t.Await("waiting", v1alpha1.PhaseConfirmed)
		doctor := env.Admin.Plugin("doctor", "-n", t.Name)
		Expect(doctor.ExitCode).NotTo(BeZero())
		Expect(doctor.Stdout).To(ContainSubstring("ActionPolicy " + t.Unique("payments")))
		Expect(testOffline(ctx, t, slip(payPlatform, payPolicy, slip(payPolicy, "[pay-", "[refund-")))).
			To(MatchError(ContainSubstring("no ActionDefinition is named refund-")))
	})

	It("shows once a CRD arrives after its definition, and goes when the CRD gains the field", func() {
		crd := slip(statusTicketKind, "x-kubernetes-preserve-unknown-fields: true",
			"properties: {spec: {type: object, properties: {closed: {type: boolean}}}}")
		definition := slip(statusTicketAction, "{level: Autonomous}",
			"{level: Autonomous, rules: [{name: vip, when: has(targets.ticket.spec.vip), level: Review}]}")
		applyManifests(t, definition).Succeeds()
		applyManifests(t, crd).Succeeds()
		Expect(awaitReadiness(objectOf(t, definition), v1alpha1.ReasonNeverMatches)).
			To(ContainSubstring("spec.vip is not declared"))
		t.Request("waiting", fixture.Action(t.Unique("close")), fixture.Targets("ticket"), fixture.Arguments("{}"))
		awaitCorrection("waiting", "spec.vip")

		applyManifests(t, slip(crd, "{closed:", "{vip: {type: boolean}, closed:")+
			"---"+slip(definition, "Review", "Quorum")).Succeeds()
		awaitReadiness(objectOf(t, definition), v1alpha1.ReasonAccessMissing)
		t.AwaitReason("waiting", v1alpha1.ReasonReadFailed)
	})

	It("shows a label that is nearly a namespace's", func() {
		existing, near := t.Unique("shop"), t.Unique("shpo")
		t.CreateYAML("{apiVersion: v1, kind: Namespace, metadata: {name: " + existing + "}}")
		policy := slip(payPolicy, "name: $TENANT}}", "name: "+near+"}}")
		provider := slip(payProvider, "matchLabels:\n      kubernetes.io/metadata.name: $TENANT",
			"matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: ["+near+"]}]")
		definition := slip(payDefinition, `"!args.risky"`, "tenant.name != '"+near+"'")
		applyManifests(t, strings.Join([]string{provider, definition, policy}, "---\n")).Succeeds()
		for _, manifest := range []string{provider, definition, policy} {
			Expect(awaitReadiness(objectOf(t, manifest), v1alpha1.ReasonInvalid)).
				To(ContainSubstring("did you mean %q", existing))
		}
		t.CreateYAML("{apiVersion: v1, kind: Namespace, metadata: {name: " + near + "}}")
		for _, manifest := range []string{provider, definition, policy} {
			awaitReadiness(objectOf(t, manifest), v1alpha1.ReasonReady)
		}
	})
})

var _ = Describe("What a manifest plainly means", func() {
	var t *fixture.Tenant
	BeforeEach(func() { t = fixture.NewTenant(env) })

	It("holds for a target's kind, written as kubectl takes it", func() {
		applyManifests(t, payProvider+"---\n"+payDefinition).Succeeds()
		var names []any
		for i, kind := range []string{"quote", "QUOTES", "quotes.demo.actiongate.dev", "Quote.v1.demo.actiongate.dev"} {
			name := string(rune('a'+i)) + "-" + t.Name
			t.CreateYAML(slip(payPolicy, "payments-$TENANT", name,
				"  match:\n", "  match:\n    targetKinds: ["+kind+"]\n"))
			names = append(names, HaveField("Name", name))
		}
		Expect(t.Review(pay(t, "large", "{cents: 960000, risky: false}")).Spec.Authority.Policies).
			To(ConsistOf(names...))
	})

	It("holds for arithmetic on whole and decimal numbers, and for a window of days", func() {
		rates := serveForSpec(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			answerJSON(w, http.StatusOK, map[string]any{"rate": map[string]float64{"/DE": 1, "/RU": 1.08}[r.URL.Path]})
		}))
		applyManifests(t, slip(payProvider, "bank-", "fx-", "$URL", rates)+"---\n"+slip(payPlatform,
			"  preconditions:",
			"  facts: [{role: fx, http: {provider: fx-$TENANT, path: '/${args.country}'}}]\n  preconditions:",
			`"!args.risky"`, "args.price * 2 < 21.5", "amount: args.cents", "amount: args.cents * facts.fx.body.rate",
			"limit: 2000000", "limit: 210", "window: 24h", "window: 7d",
			"expiresAfter: 24h", "expiresAfter: 1w")).Succeeds()
		t.Await(pay(t, "whole", "{cents: 100, price: 10}"), v1alpha1.PhaseConfirmed)
		// 101 at a rate of 1.08 is 109.08, which counts as 110.
		t.Await(pay(t, "decimal", "{cents: 101, price: 10.5, country: RU}"), v1alpha1.PhaseConfirmed)
		denied := t.Await(pay(t, "past-the-limit", "{cents: 1}"), v1alpha1.PhaseDenied)
		Expect(denied.Status.Message).To(ContainSubstring("limit of 210 in 7d"))
		Expect(t.Outbox.Effects()).To(HaveLen(2))
	})
})
