package integration

import (
	"encoding/json"
	"os"
	"strings"

	"github.com/fluxcd/pkg/ssa"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli"
	"actiongate.dev/actiongate/internal/client/decisionfile"
	"actiongate.dev/actiongate/test/fixture"
)

var _ = Describe("A suggestion", Ordered, ContinueOnFailure, func() {
	const secret = "correct-horse"
	var (
		t   *fixture.Tenant
		key string
	)
	BeforeAll(func() {
		t = fixture.NewTenant(env, agentPayments, fixture.Level(v1alpha1.LevelReview), func(t *fixture.Tenant) {
			t.Definition.Spec.Arguments = fixture.JSON(`{type: object, required: [cents, pin], properties: {
				cents: {type: integer, minimum: 1}, rate: {type: number, default: 1.5},
				note: {type: string}, pin: {type: string, format: password}}}`)
		})
		key = enrolWithKey(t, t.Founder)
	})
	// ask reviews a request for a Quote, which is made unless it is an earlier request's.
	ask := func(name, quote string, cents int, note string) *v1alpha1.Approval {
		GinkgoHelper()
		if quote == name {
			t.AddQuote(quote, 100)
		}
		t.Request(name, fixture.Targets(quote),
			fixture.Arguments(map[string]any{"cents": cents, "note": note, "pin": secret}))
		return t.Review(name)
	}
	decision := func(seen *v1alpha1.Approval, verdict v1alpha1.Verdict, suggestion any) v1alpha1.Decision {
		made := v1alpha1.Decision{Approver: t.Founder.Name, Verdict: verdict, Digest: seen.Spec.Subject.Digest}
		if suggestion != nil {
			made.Suggestion = fixture.JSON(suggestion)
		}
		return made
	}
	signed := func(made v1alpha1.Decision) v1alpha1.Decision {
		GinkgoHelper()
		signer, err := decisionfile.OpenKey(key, "", nil)
		Expect(err).NotTo(HaveOccurred())
		Expect(signer.SignDecision(&made)).To(Succeed())
		return made
	}

	It("is refused with its cause unless it is a Decline's, fits, and holds no secret", func() {
		seen := ask("bad", "bad", 900, "")
		suggest := func(verdict v1alpha1.Verdict, suggestion any) error {
			return fixture.SendDecision(t.Founder, seen, decision(seen, verdict, suggestion))
		}
		for _, verdict := range []v1alpha1.Verdict{v1alpha1.VerdictApprove, v1alpha1.VerdictReject} {
			Expect(suggest(verdict, "cents: 5")).
				To(fixture.BeRefused(v1alpha1.ReasonInvalidArguments, "Only a Decline"))
		}
		for suggestion, cause := range map[string]string{
			"cents: 0": "cents", "note: only": "cents", "{cents: 5, cnets: 5}": "cnets",
			"{cents: 5, pin: mine}":                                   "arguments.pin",
			"{cents: 5, note: ghp_" + strings.Repeat("a1B2", 9) + "}": "arguments.note",
		} {
			Expect(suggest(v1alpha1.VerdictDecline, suggestion)).
				To(fixture.BeRefused(v1alpha1.ReasonInvalidArguments, cause))
		}
		Expect(suggest(v1alpha1.VerdictDecline, map[string]any{"cents": 5, "note": strings.Repeat("a ", 70<<10)})).
			To(MatchError(ContainSubstring("the limit is 128 KiB")))

		own := decision(seen, v1alpha1.VerdictDecline, "cents: 5")
		own.Approver = t.Agent.Name
		t.Grant("patching", fixture.Rights{fixture.Allow("approvals", "patch")}, t.Agent)
		Expect(fixture.SendDecision(t.Agent, seen, own)).To(fixture.BeRefused(v1alpha1.ReasonOwnRequest))

		for flags, ending := range map[string]OmegaMatcher{
			"--suggest":                       exitSaying(cli.ExitUsage, "needs a change"),
			"--arg-json cents=5":              exitSaying(cli.ExitUsage, "add --suggest"),
			"--suggest --arg cents=5":         exitSaying(cli.ExitDenied, "cents", "use --arg-json"),
			"--suggest --arg-json cents=900":  exitSaying(cli.ExitDenied, "changes no argument"),
			"--suggest --without noet":        exitSaying(cli.ExitDenied, `no argument "noet"`),
			"--suggest --arg pin=other-horse": exitSaying(cli.ExitDenied, "arguments.pin"),
		} {
			Expect(t.Founder.Plugin(strings.Fields("decline bad "+flags)...)).To(ending, flags)
		}
		Expect(fixture.Get[v1alpha1.Approval](t, seen.Name).Spec.Decisions).To(BeEmpty())

		By("inviting the change that a bare comment asks for")
		t.Founder.Plugin("decline", "bad", "-m", "Ask for less.").Succeeds()
		told := t.Agent.Plugin("wait", "bad")
		Expect(told).To(exitSaying(cli.ExitDenied, "Ask for less.", "you may make it"))
		Expect(told.Stdout).NotTo(ContainSubstring("reword"))
	})

	It("reaches the agent, whose next request is reviewed as usual and compared with it", func() {
		long := strings.Repeat("A long note. ", 60)
		ask("first", "first", 900, long)
		for range 2 {
			t.Founder.Plugin("decline", "first", "--suggest", "--arg-json", "cents=250").Succeeds()
		}
		Expect(t.Founder.Plugin("decline", "first", "--suggest", "--arg-json", "cents=1")).
			To(exitSaying(cli.ExitConflict))
		status := t.AwaitUnsent("first", v1alpha1.PhaseDenied, v1alpha1.ReasonDeclined)
		Expect(status.Suggestion.Raw).To(MatchJSON(`{"cents": 250, "rate": 1.5, "note": "` + long + `"}`))
		Expect(status.Remedy).To(ContainSubstring("under a new key"))
		Expect(t.Agent.Plugin("wait", "first")).
			To(exitSaying(cli.ExitDenied, `"cents":250`, "with exactly the arguments"))
		answer := mcpConnect(t, t.Agent).call("wait_for_request", `{"request": "first"}`)
		Expect(answer.Suggestion.Raw).To(MatchJSON(status.Suggestion.Raw))

		Expect(ask("near", "first", 251, long+"And more.").Spec.Suggested).To(Equal(
			&v1alpha1.Suggested{Request: "first", By: t.Founder.Name, Differing: []string{"cents", "note"}}))
		Expect(t.Partner.Plugin("show", "near").Stdout).To(ContainSubstring("It differs in cents, note."))
		Expect(ask("elsewhere", "elsewhere", 250, long).Spec.Suggested).To(Equal(
			&v1alpha1.Suggested{Request: "first", By: t.Founder.Name}))
		Expect(ask("unrelated", "unrelated", 7, "").Spec.Suggested).To(BeNil())

		exact := ask("exact", "first", 250, long)
		Expect(exact.Spec.Suggested).To(Equal(&v1alpha1.Suggested{Request: "first", By: t.Founder.Name, Exact: true}))
		Expect(t.Partner.Plugin("show", "exact").Stdout).To(ContainSubstring("This is exactly what " + t.Founder.Name))
		Expect(t.Outbox.Sends()).To(BeEmpty())
		t.Approve("exact")
		t.AwaitSentOnce("exact")
	})

	It("goes through Git under the signature, with no drift", func() {
		repo, seen := newDecisionRepo(t), ask("git", "git", 900, "")
		Expect(repo.sign(t.Founder, key, "decline", seen, "--suggest", "--arg", "note=a\u0085b").Fails()).
			To(ContainSubstring("control character"))
		note := "no: ${x}\r\n\té \"0123\""
		repo.sign(t.Founder, key, "decline", seen, "--suggest", "--arg", "note="+note, "--arg-json", "rate=1e-7").
			Succeeds()
		Expect(textOfFile(repo.fileOf(seen))).NotTo(ContainSubstring(secret))
		repo.deliver()
		Expect(t.AwaitReason("git", v1alpha1.ReasonDeclined).Status.Suggestion.Raw).
			To(MatchJSON(fixture.JSON(map[string]any{"cents": 900, "rate": 1e-7, "note": note}).Raw))
		Expect(repo.reconcile()).To(HaveEach(ssa.UnchangedAction))
	})

	It("can't be made up or changed by a deliverer, and doesn't void a Decline if it is bad", func() {
		seen := ask("changed", "changed", 900, "")
		changed := signed(decision(seen, v1alpha1.VerdictDecline, "cents: 5"))
		changed.Suggestion = fixture.JSON("cents: 5000")
		Expect(fixture.SendDecision(t.GitOps, seen, changed)).To(Succeed())
		awaitJudgement(t, seen, t.Founder, v1alpha1.ReasonBadSignature)
		Expect(fixture.SendDecision(t.GitOps, seen, signed(decision(seen, v1alpha1.VerdictApprove, "cents: 5")))).
			To(Succeed())
		awaitJudgement(t, seen, t.Founder, v1alpha1.ReasonInvalidArguments)

		added := signed(decision(seen, v1alpha1.VerdictDecline, nil))
		added.Suggestion = fixture.JSON("cents: 5000")
		Expect(fixture.SendDecision(t.GitOps, seen, added)).To(Succeed())
		Expect(t.AwaitReason("changed", v1alpha1.ReasonDeclined).Status).
			To(And(HaveField("Suggestion", BeNil()), HaveField("Remedy", Not(ContainSubstring("suggest")))))

		seen = ask("unfit", "unfit", 900, "")
		for range 2 {
			unfit := signed(decision(seen, v1alpha1.VerdictDecline, "{cents: 5, pin: other-horse}"))
			Expect(fixture.SendDecision(t.GitOps, seen, unfit)).To(Succeed())
		}
		Expect(t.AwaitReason("unfit", v1alpha1.ReasonDeclined).Status).
			To(And(HaveField("Suggestion", BeNil()), HaveField("Remedy", ContainSubstring("were dropped"))))
		Expect(json.Marshal([]any{fixture.Get[v1alpha1.Approval](t, seen.Name), t.Operation("unfit")})).
			NotTo(ContainSubstring("other-horse"))

		By("verifying all these signatures in the audit record")
		export := t.Founder.Plugin("audit", "--phase", "DENIED").Succeeds()
		Expect(t.Founder.PluginWithInput(export, "audit", "verify", "-", "--kubeconfig", os.DevNull, "-o", "json")).
			To(exitSaying(cli.ExitOK, `"signedDecisions": 3`))
	})
})
