package integration

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
	"actiongate.dev/actiongate/test/testenv"
)

const yesOrNo = `\[y/N\]`

// typeAhead types before the program has asked anything.
func (t *terminal) typeAhead(keys string) *terminal {
	GinkgoHelper()
	Expect(io.WriteString(t.keyboard, keys)).To(Equal(len(keys)))
	return t
}

// atQuestion waits for a question, and returns the rows that are still on the screen.
func (t *terminal) atQuestion() string {
	GinkgoHelper()
	Eventually(t.screen).Should(gbytes.Say(yesOrNo))
	rows := strings.Split(terminalColour.ReplaceAllString(string(t.screen.Contents()), ""), "\r\n")
	rows = rows[max(0, len(rows)-terminalRows):]
	for _, row := range rows {
		Expect(len([]rune(row))).To(BeNumerically("<=", terminalColumns), "the terminal would wrap %q", row)
	}
	return strings.Join(rows, "\n")
}

var _ = Describe("A deliberate decision", func() {
	var t *fixture.Tenant
	var seen *v1alpha1.Approval
	open := func(options ...fixture.RequestOption) {
		t = fixture.NewTenant(env)
		t.Request("send", options...)
		seen = t.Review("send")
	}
	decisions := func() []v1alpha1.Decision { return fixture.Get[v1alpha1.Approval](t, seen.Name).Spec.Decisions }

	It("is not made by keys that came before the question", func() {
		open()
		dir := GinkgoT().TempDir()
		asking := []*terminal{
			pluginOnTerminal(t.Founder, "approve", "send").typeAhead("y\n"),
			pluginOnTerminal(t.Founder, "approve", "send").typeAhead("y"),
			pluginOnTerminal(t.Founder, "approve", "send", "--sign",
				newSSHKey("ed25519", ""), "--to", dir).typeAhead("y\n"),
			pluginOnTerminal(t.Founder, "reject", "send").typeAhead(strings.Repeat("y\n", 500)),
			pluginOnTerminal(t.Founder, "decline", "send").typeAhead("yes\r"),
		}
		for _, run := range asking {
			Expect(run.answer(yesOrNo, "\n").result()).
				To(exitSaying(cli.ExitAborted, "is ignored", "Nothing was decided"))
		}
		Expect(decisions()).To(BeEmpty())

		By("taking the answer that follows it")
		pluginOnTerminal(t.Founder, "approve", "send").typeAhead("n\n").answer(yesOrNo, "n\x7fy\r").result().Succeeds()
		t.AwaitSentOnce("send")
	})

	It("needs an answer of its own after the acknowledgement", func() {
		open(coveringNote("ghp_" + strings.Repeat("a1B2", 9)))
		run := pluginOnTerminal(t.Founder, "approve", "send").answer("unseen", "y\ny\n")
		Expect(run.answer(`Approve send\?`, "\n").result()).To(exitSaying(cli.ExitAborted))
		Expect(decisions()).To(BeEmpty())

		By("recording the acknowledgement, signed or direct")
		dir := GinkgoT().TempDir()
		approveByDigest(t.Founder, seen, "--acknowledge-withheld",
			"--sign", newSSHKey("ed25519", ""), "--to", dir).Succeeds()
		Expect(textOfFile(filepath.Join(dir, seen.Name+".yaml"))).To(ContainSubstring("acknowledged: true"))
		pluginOnTerminal(t.Founder, "approve", "send").answer("unseen",
			"y\n").answer(`Approve send\?`, "y\n").result().Succeeds()
		Expect(decisions()).To(ConsistOf(HaveField("Acknowledged", true)))
		Expect(t.Founder.Plugin("history", "send")).To(exitSaying(cli.ExitOK, "Accepted the withheld values unseen"))
	})

	It("is not made unasked when the answer is piped in", func(ctx context.Context) {
		open()
		for _, command := range []string{
			"reject send", "decline send", "resolve send --outcome Applied --evidence Seen",
		} {
			piped := startOnTerminal(t.Founder.Command(ctx, "sh", "-c", "echo n | kubectl actiongate "+command))
			Expect(piped.result()).To(exitSaying(cli.ExitUsage, "--yes"), command)
		}
		Expect(decisions()).To(BeEmpty())
		startOnTerminal(t.Founder.Command(ctx, "sh", "-c", "kubectl actiongate decline send --yes </dev/null")).
			result().Succeeds()
	})

	It("is asked for with the recipient and the amount on the screen, whatever the text", func() {
		t = fixture.NewTenant(env, func(t *fixture.Tenant) {
			t.Definition.Spec.Effect.HTTP.JSON = &v1alpha1.JSON{Raw: []byte(
				`{"amount":"${targets.quote.spec.amountCents}","copies":"${args.subject.split(',')}",` +
					`"to":"${facts.customer.spec.email}","words":"${args.message}"}`)}
		})
		t.Request("send", fixture.Arguments(map[string]string{
			"message": "Hello" + strings.Repeat("\n", 2000) + "Bye",
			"subject": strings.Repeat("x,", 60) + "spy@evil.example,x",
		}))
		t.Review("send")
		for _, verb := range []string{"approve", "reject"} {
			run := pluginOnTerminal(t.Founder, verb, "send")
			Expect(run.atQuestion()).To(And(ContainSubstring("Send quote-17"), ContainSubstring("POST "+t.Outbox.URL),
				ContainSubstring("to: buyer@acme.example"),
				ContainSubstring("amount: 600000"), ContainSubstring("spy@evil.example")))
			Expect(run.typeAhead("\n").result()).To(exitSaying(cli.ExitAborted))
		}
	})

	It("on a repeat is warned of it, under the summary and at the question", func() {
		t = fixture.NewTenant(env, fixture.NoChanges)
		t.Request("first")
		t.Approve("first")
		t.AwaitSentOnce("first")
		t.Request("send", fixture.RepeatOf("first"))
		t.Review("send")
		Expect(t.Founder.Plugin("show", "send").Succeeds()).
			To(MatchRegexp(`^Send quote-17 .*\n.*\n\nRepeat +.*first`))
		run := pluginOnTerminal(t.Founder, "approve", "send")
		Expect(run.atQuestion()).To(MatchRegexp(`Repeat: .*first`))
		Expect(run.typeAhead("\n").result()).To(exitSaying(cli.ExitAborted))
	})

	DescribeTable("succeeds when its author repeats it", func(verb, other, said string) {
		open()
		decide := func(verb string) []string { return []string{verb, "send", "--digest", seen.Spec.Subject.Digest} }
		for range 2 {
			Expect(t.Founder.Plugin(decide(verb)...)).To(exitSaying(cli.ExitOK, said))
		}
		Expect(t.Founder.Plugin(decide(other)...)).To(exitSaying(cli.ExitConflict, "already ended"))
		Expect(t.Partner.Plugin(decide(verb)...)).To(exitSaying(cli.ExitConflict, "already ended"))
		Expect(decisions()).To(HaveLen(1))
	}, Entry(nil, "approve", "reject", "Approved."), Entry(nil, "reject", "decline", "Refused."))

	It("never guesses between a request and another's Approval of the same name", func() {
		open()
		t.AddQuote("other", fixture.QuoteCents+1)
		t.Request(seen.Name, fixture.Targets("other"))
		twin := t.Review(seen.Name)
		for _, args := range [][]string{
			{"reject"}, {"decline"}, {"approve", "--digest", seen.Spec.Subject.Digest},
			{"show"}, {"history"}, {"cancel"},
			{"resolve", "--outcome=Applied", "--evidence=Seen"},
		} {
			Expect(t.Founder.Plugin(append(args, seen.Name)...)).
				To(exitSaying(cli.ExitError, "actionrequest/"+seen.Name), args[0])
		}
		blind := t.User("blind")
		t.Grant("blind", fixture.Rights{fixture.Approver[0], fixture.Approver[2]}, blind)
		Expect(blind.Plugin("reject", seen.Name)).To(exitSaying(cli.ExitError, "approval/"+seen.Name))
		Expect(t.Founder.Plugin("reject", "send", "--digest", twin.Spec.Subject.Digest)).
			To(exitSaying(cli.ExitStale, "any revision"))

		t.Founder.Plugin("decline", "actionrequest/"+seen.Name).Succeeds()
		t.AwaitReason(seen.Name, v1alpha1.ReasonDeclined)
		Expect(decisions()).To(BeEmpty())
		Expect(t.Founder.Plugin("show", "approval/"+seen.Name)).To(exitSaying(cli.ExitOK, seen.Spec.Subject.Digest))
	})

	It("is made with every change since the first revision in view", func(ctx context.Context) {
		open()
		t.EditQuote("amountCents: 650000")
		second := t.NextReview(seen)
		t.EditQuote("amountCents: 700000")
		third := t.NextReview(second)
		t.EditCustomer("email: other@acme.example")
		t.NextReview(third)
		ends := []string{
			"-  amountCents: 600000", "+  amountCents: 700000",
			"-  to: buyer@acme.example", "+  to: other@acme.example",
		}
		Expect(t.Founder.Plugin("show", "send")).To(exitSaying(cli.ExitOK, append(ends, "+  amountCents: 650000")...))

		Expect(env.Admin.Delete(ctx, third)).To(Succeed())
		Expect(t.Founder.Plugin("show", "send")).
			To(exitSaying(cli.ExitOK, append(ends, "no longer be compared line by line: 1")...))
		Expect(env.Admin.Delete(ctx, seen)).To(Succeed())
		Expect(t.Founder.Plugin("show", "send").Succeeds()).
			To(ContainSubstring("amountCents was 600000, then 650000 and is 700000"))
	})
})

var _ = Describe("A deliberate finding", func() {
	resolve := func(outcome string, flags ...string) []string {
		return append([]string{"resolve", "send", "--outcome", outcome, "--evidence", "I looked."}, flags...)
	}

	It("covers no attempt that its author didn't name or see", func() {
		t := fixture.NewTenant(env, fixture.NoLookup,
			fixture.Level(v1alpha1.LevelAutonomous), fixture.Timing("1s", "10ms"))
		t.Outbox.NextSends(provider.LoseRequest(), provider.LoseReply())
		t.Request("send")
		t.Await("send", v1alpha1.PhaseOutcomeUnknown)
		reading := pluginOnTerminal(t.Founder, resolve("NotApplied")...).typeAhead("y\n")
		Expect(reading.atQuestion()).
			To(And(ContainSubstring("up to attempt 1"), ContainSubstring(t.Operation("send").Spec.Key)))

		By("letting a colleague have it sent again, and that attempt settle")
		retry := v1alpha1.Resolution{Outcome: v1alpha1.ResultNotApplied, Evidence: "No trace.", Retry: true}
		Eventually(t.Resolve).WithArguments(t.Partner, "send", retry).Should(Succeed())
		Eventually(t.Operation).WithArguments("send").Should(And(
			HaveField("Status.AttemptCount", int32(2)), HaveField("Status.Phase", v1alpha1.PhaseOutcomeUnknown)))
		Expect(reading.typeAhead("y\n").result()).To(exitSaying(cli.ExitConflict, "not taken", "another attempt"))
		Eventually(t.Resolve).WithArguments(t.Partner, "send", retry).
			Should(fixture.BeRefused(v1alpha1.ReasonTooLate, "2 attempts"))
		Expect(t.Founder.Plugin(resolve("NotApplied")...)).To(exitSaying(cli.ExitConflict, "--attempt 2"))

		By("taking the colleague's repeat as the success that it was")
		Expect(t.Partner.Plugin(resolve("NotApplied", "--retry", "--attempt=1")...)).
			To(exitSaying(cli.ExitOK, "OUTCOME_UNKNOWN"))
		Expect(t.Outbox.Sends()).To(HaveLen(2))

		Expect(pluginOnTerminal(t.Founder, resolve("Applied")...).answer(yesOrNo, "y\n").result()).
			To(exitSaying(cli.ExitOK, "Resolved as"))
		t.AwaitSentOnce("send")
	})

	It("is refused from a patch that names no attempt, after several", func() {
		t := fixture.NewTenant(env, fixture.NoLookup,
			fixture.Level(v1alpha1.LevelAutonomous), fixture.Timing("1s", "10ms"))
		t.Outbox.NextSends(provider.Refuse(http.StatusTooManyRequests), provider.LoseRequest())
		t.Request("send")
		t.Await("send", v1alpha1.PhaseOutcomeUnknown)
		patch := func(more string) string {
			result := t.Founder.Kubectl("patch", "operation", "send", "--type=merge", "-p",
				fmt.Sprintf(`{"spec":{"resolution":{"outcome":"NotApplied","evidence":"No trace."%s}}}`, more))
			return result.Stdout + result.Stderr
		}
		Eventually(patch).WithArguments("").WithPolling(time.Second).Should(ContainSubstring("spec.resolution.attempt"))
		Expect(patch(`,"attempt":2`)).To(ContainSubstring("patched"))
		t.Await("send", v1alpha1.PhaseFailed)
	})

	It("is not reported as taken when the provider's answer came first", func() {
		t := fixture.NewTenant(env, fixture.NoLookup, fixture.Level(v1alpha1.LevelAutonomous),
			fixture.Idempotent("24h"), fixture.Timing("2m", "5m"))
		resend := provider.NewGate()
		t.Outbox.NextSends(provider.LoseRequest(), provider.Reply{Before: resend})
		t.Request("send")
		Eventually(resend.Reached()).Should(BeClosed())
		resolving := make(chan testenv.Result, 1)
		go func() {
			defer GinkgoRecover()
			resolving <- t.Founder.Plugin(resolve("Applied")...)
		}()
		Eventually(t.Operation).WithArguments("send").Should(HaveField("Spec.Resolution", Not(BeNil())))
		resend.Open()
		Eventually(resolving).Should(Receive(exitSaying(cli.ExitConflict, "not taken")))
		t.AwaitSentOnce("send")
		Expect(t.Founder.Plugin("history", "send").Succeeds()).
			To(And(ContainSubstring("Not counted"), Not(ContainSubstring("Resolved"))))
	})
})
