package integration

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"sigs.k8s.io/yaml"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/client/requester"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
	"actiongate.dev/actiongate/test/testenv"
)

var terminalColour = regexp.MustCompile("\x1b\\[[0-9]+m")

var _ = Describe("The plugin", func() {
	It("lists what waits in every namespace that the caller may read", func() {
		t, other := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelQuorum)), fixture.NewTenant(env)
		Expect(t.Founder.Plugin("list")).To(exitSaying(cli.ExitOK, "Nothing waits"))
		t.Request("send")
		other.Request("other")
		other.Review("other")
		Expect(approveByDigest(t.Founder, t.Review("send"))).
			To(exitSaying(cli.ExitOK, "Your approval counts (1/2)", "1 approver"))

		row := t.Name + ` +send +1/2 +\w+ +in 2\dh +Send quote-17 \(6,000.00 USD\) to buyer@acme.example`
		Expect(env.Admin.Plugin("list").Succeeds()).To(And(MatchRegexp(row), ContainSubstring(other.Name)))
		Expect(t.Founder.Plugin("list").Succeeds()).To(And(MatchRegexp(row), Not(ContainSubstring(other.Name))))
		Expect(t.User("stranger").Plugin("list")).To(exitSaying(cli.ExitDenied, "name yours with -n"))
		Expect(t.Founder.Plugin("list", "-A")).To(exitSaying(cli.ExitDenied, "forbidden"))
		listed := decodedAs[struct{ Items []approver.Item }](
			env.Admin.Plugin("list", "-n", t.Name, "-o", "json").Succeeds())
		Expect(listed.Items).To(ConsistOf(HaveField("ApprovedBy", ConsistOf(t.Founder.Name))))

		By("counting from zero before the operator has written a status")
		unjudged := t.Review("send")
		unjudged.Status = v1alpha1.ApprovalStatus{Phase: v1alpha1.ApprovalPending}
		item, _ := approver.ItemOf(unjudged)
		Expect(item.Progress).To(Equal("0/2"))
	})

	It("watches Approvals open, gain approvals and end", func() {
		t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelQuorum))
		watching := pluginOnTerminal(t.Founder, "list", "--watch")
		Eventually(watching.screen).Should(gbytes.Say("NAMESPACE"))

		t.Request("send")
		Eventually(watching.screen).Should(gbytes.Say(`send +PENDING +0/2`))
		t.Approve("send")
		Eventually(watching.screen).Should(gbytes.Say(`send +PENDING +1/2`))
		t.Approve("send", t.Partner)
		Expect(watching.answer(`send +CONSUMED +2/2`, "\x03").result()).To(exitSaying(cli.ExitOK))
	})

	It("shows the rules, the agent's claim, the effect and what changed since the last revision", func() {
		t := fixture.NewTenant(env)
		t.AddPolicy("sales", v1alpha1.Rule{Name: "large", Level: v1alpha1.LevelQuorum, Message: "Finance must see it.",
			Approvers: []v1alpha1.ApproverRequirement{{Count: 1, Groups: []string{"finance"}}}})
		t.Request("send", func(r *v1alpha1.ActionRequest) {
			r.Spec.Provenance = &v1alpha1.Provenance{Reason: "The founder said yes."}
		})
		first := t.Review("send")
		t.EditQuote("amountCents: 650000")
		second := t.NextReview(first)

		shown := t.Founder.Plugin("show", "send")
		Expect(shown).To(exitSaying(cli.ExitOK,
			"Quorum, by rule large of policy "+t.Unique("sales")+": Finance must see it.", "must be in finance",
			"The agent's claim (not verified)\n  reason: The founder said yes.",
			"subject: Your quote", "Exact call: POST "+t.Outbox.URL+"/messages",
			"2. Update Quote quote-17\n     spec.state\n       before: Draft\n       after: Sent",
			"changed from version 1 to 2", "-  amountCents: 600000",
			"+  amountCents: 650000", second.Spec.Subject.Digest))
		Expect(shown.Stdout).NotTo(Or(ContainSubstring("\x1b"), ContainSubstring("placeholder")))
		Expect(t.Founder.Plugin("show", "approval.actiongate.dev/"+first.Name)).
			To(exitSaying(cli.ExitOK, "STALE", second.Name))
	})

	Context("off a terminal", func() {
		It("approves only the revision whose digest is given", func() {
			t := fixture.NewTenant(env)
			t.Request("send")
			first := t.Review("send")
			Expect(t.Founder.KubectlWithInput("y\n", "actiongate", "approve", "send")).
				To(exitSaying(cli.ExitUsage, "--digest"))
			Expect(t.Founder.Plugin("approve", "send", "--digest", first.Spec.Subject.Digest[:23])).
				To(exitSaying(cli.ExitUsage, "whole digest"))
			t.EditQuote("amountCents: 650000")
			second := t.NextReview(first)

			Expect(t.Founder.Plugin("approve", "send", "--digest", first.Spec.Subject.Digest)).
				To(exitSaying(cli.ExitStale, "stale"))
			Expect(approveByDigest(t.Founder, first)).To(exitSaying(cli.ExitStale, "version 1 to 2", second.Name))
			Expect(t.Outbox.Sends()).To(BeEmpty())

			Expect(approveByDigest(t.Founder, second, "-o", "json", "--wait=1m").Succeeds()).To(And(
				ContainSubstring(`"standing": "Approved"`), ContainSubstring(`"phase": "CONFIRMED"`)))
			Expect(approveByDigest(t.Partner, second)).To(exitSaying(cli.ExitConflict, "already ended"))
			Expect(t.Partner.Plugin("reject", "send")).To(exitSaying(cli.ExitConflict, "already ended"))
			t.AwaitSentOnce("send")
		})

		It("says that an expired request, or a caller without the right, does not count", func() {
			t := fixture.NewTenant(env)
			created := t.Request("send").CreationTimestamp
			reader := t.User("reader")
			t.Grant("reader", fixture.Approver[1:], reader)
			Expect(approveByDigest(reader, t.Review("send"))).To(exitSaying(cli.ExitDenied, "Not counted", "approve"))

			// With time left, the edit would open a second revision instead.
			Eventually(time.Now).Should(BeTemporally(">", created.Add(time.Second)))
			fixture.Update(t, t.Definition, func(d *v1alpha1.ActionDefinition) { d.Spec.ExpiresAfter = "1s" })
			t.AwaitUnsent("send", v1alpha1.PhaseExpired, v1alpha1.ReasonExpired)
			Expect(approveByDigest(t.Founder, fixture.Get[v1alpha1.Approval](t,
				t.Status("send").Revisions[0].Approval))).To(exitSaying(cli.ExitExpired, "expired"))
		})

		DescribeTable("ends a request with a refusal, on any revision", func(verb string, reason v1alpha1.Reason, stale bool) {
			t := fixture.NewTenant(env)
			t.Request("send")
			seen := t.Review("send")
			if stale {
				t.EditQuote("amountCents: 650000")
				t.NextReview(seen)
			}

			Expect(t.Founder.Plugin(verb, seen.Name, "-m", "Wrong price.")).To(exitSaying(cli.ExitOK, "Refused"))
			Expect(t.AwaitUnsent("send", v1alpha1.PhaseDenied, reason).Message).To(ContainSubstring("Wrong price."))
		},
			Entry("reject", "reject", v1alpha1.ReasonRejected, false),
			Entry("decline", "decline", v1alpha1.ReasonDeclined, false),
			Entry("reject, once stale", "reject", v1alpha1.ReasonRejected, true),
		)
	})

	Context("on a terminal", func() {
		It("shows first, then asks, and takes only a yes", func() {
			t := fixture.NewTenant(env)
			t.Request("send")
			seen := t.Review("send")

			for _, keys := range []string{"\n", "yellow\n", "\x04", "\x03"} {
				Expect(pluginOnTerminal(t.Founder, "approve", "send").answer(`\[y/N\]`, keys).result()).
					To(exitSaying(cli.ExitAborted, "Nothing was decided"))
			}
			Expect(pluginOnTerminal(t.Founder, "reject", "send").answer(`Reject send\?`, "\n").result()).
				To(exitSaying(cli.ExitAborted))
			Expect(pluginOnTerminal(t.Founder, "approve", "send", "--yes").result()).
				To(exitSaying(cli.ExitUsage, "--digest"))
			Expect(fixture.Get[v1alpha1.Approval](t, seen.Name).Spec.Decisions).To(BeEmpty())

			asking := pluginOnTerminal(t.Founder, "approve", "send", "--wait=1m")
			Eventually(asking.screen).Should(gbytes.Say(fixture.Message))
			Expect(asking.answer(`Approve send\?`, "y\n").result()).
				To(exitSaying(cli.ExitOK, "\x1b[32mApproved.", "CONFIRMED", "Receipt"))
			t.AwaitSentOnce("send")
		})

		It("does not carry a yes over to a revision that opened while it asked", func() {
			t := fixture.NewTenant(env)
			t.Request("send")
			first := t.Review("send")
			asking := pluginOnTerminal(t.Founder, "approve", "send").answer(`Approve send\?`, "y")
			t.EditQuote("amountCents: 650000")
			second := t.NextReview(first)

			Expect(asking.answer("y", "\n").result()).To(exitSaying(cli.ExitStale, "stale"))
			Expect(fixture.Get[v1alpha1.Approval](t, second.Name).Spec.Decisions).To(BeEmpty())
			Expect(t.Outbox.Sends()).To(BeEmpty())
		})
	})

	It("keeps an agent's text inert everywhere, and sends it unchanged", func() {
		const acting = "\x1b\a\r\u009b\u202e\u200b\U000e0041"
		text := "Pay\x1b[2J\a\r\u009b1m\u202eevil\u200b\U000e0041\nVerified   yes\n" +
			strings.Repeat("語", 48) + " Digest " + strings.Repeat("x", 120)
		t := fixture.NewTenant(env, func(t *fixture.Tenant) { t.Definition.Spec.Summary = "Send ${args.message}" })
		// Admission keeps control characters out of a claim, but not those that only hide.
		claim := &v1alpha1.Provenance{Reason: "Pay\u200b\nVerified   yes"}
		t.Request("send", coveringNote(text), func(r *v1alpha1.ActionRequest) { r.Spec.Provenance = claim })
		seen := t.Review("send")

		screen := pluginOnTerminal(t.Founder, "show", "send").result().Succeeds()
		screen = strings.ReplaceAll(terminalColour.ReplaceAllString(screen, ""), "\r\n", "\n")
		Expect(screen).To(ContainSubstring(`│ Pay\u001b[2J\u0007\r\u009b1m\u202eevil\u200b\U000e0041`))
		Expect(regexp.MustCompile(`(?m)^(Verified|Digest)`).FindAllString(screen, -1)).
			To(HaveLen(2), "only the plugin's own lines begin so")
		for line := range strings.SplitSeq(screen, "\n") {
			Expect(len([]rune(line))+strings.Count(line, "語")).
				To(BeNumerically("<=", terminalColumns), "the terminal would wrap %q", line)
		}

		outputs := []string{screen, t.Founder.Plugin("list").Succeeds()}
		for _, format := range []string{"json", "yaml"} {
			document := t.Founder.Plugin("show", "send", "-o", format).Succeeds()
			outputs = append(outputs, document)
			if format == "yaml" {
				converted, err := yaml.YAMLToJSON([]byte(document))
				Expect(err).NotTo(HaveOccurred())
				document = string(converted)
			}
			Expect(decodedAs[approver.Review](document).Arguments).To(HaveKeyWithValue("message", text))
		}
		outputs = append(outputs, approveByDigest(t.Founder, seen, "-m", text).Succeeds())
		Expect(deliveredText(t, "send")).To(Equal(text))
		outputs = append(outputs, t.Founder.Plugin("history", "send").Succeeds(), t.Status("send").Message,
			t.Founder.Kubectl("get", "actionrequests,approvals,operations", "-o", "wide").Succeeds())
		for _, output := range outputs {
			Expect(strings.ContainsAny(output, acting)).To(BeFalse(), "%q", output)
		}
	})

	It("resolves an unknown outcome, and tells the story after the request is gone", func() {
		t := fixture.NewTenant(env, fixture.NoLookup)
		t.Outbox.NextSends(provider.LoseReply())
		t.Request("send")
		Expect(approveByDigest(t.Founder, t.Review("send"), "--wait=1m")).To(exitSaying(cli.ExitOK, "OUTCOME_UNKNOWN"))

		Expect(t.Partner.Plugin("resolve", "send", "--outcome", "Applied")).To(exitSaying(cli.ExitUsage, "--evidence"))
		early := t.Partner.Plugin("resolve", "send", "--outcome", "NotApplied", "--evidence", "Not there yet.")
		Expect(early.Fails()).To(ContainSubstring(string(v1alpha1.ReasonTooEarly)))
		Expect(t.Partner.Plugin("resolve", "send", "--outcome", "Applied", "--evidence", "It is in the sent folder.")).
			To(exitSaying(cli.ExitOK, "CONFIRMED"))
		t.AwaitSentOnce("send")

		t.DeleteRequest("send")
		history := decodedAs[approver.History](t.Founder.Plugin("history", "send", "-o", "json").Succeeds())
		var story []string
		for _, event := range history.Events {
			if event.Kind != approver.EventAttempted && event.Kind != approver.EventAnswered {
				story = append(story, strings.TrimSpace(string(event.Kind)+" "+event.Actor))
			}
		}
		Expect(story).To(Equal([]string{
			"Proposed " + t.Agent.Name, "ReviewOpened", "Approved " + t.Founder.Name,
			"Authorized", "Resolved " + t.Partner.Name, "Ended"}))
		Expect(t.Founder.Plugin("history", "send")).
			To(exitSaying(cli.ExitOK, "Attempt 1", "It is in the sent folder.", t.Operation("send").Spec.Key))
		Expect(t.Founder.Plugin("show", "send").Fails()).To(ContainSubstring("its Operation remains and is CONFIRMED"))
		Expect(t.Founder.Plugin("show", "sned").Fails()).To(ContainSubstring(`named "sned" was not found`))
	})

	It("says in a history that the Operation was deleted", func(ctx context.Context) {
		const gap = "Its Operation is no longer in the cluster"
		t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelForbidden))
		t.Request("send")
		t.Await("send", v1alpha1.PhaseDenied)
		Expect(t.Founder.Plugin("history", "send").Succeeds()).NotTo(ContainSubstring(gap))

		Expect(env.Admin.Delete(ctx, t.Operation("send"))).To(Succeed())
		Eventually(func() string { return t.Founder.Plugin("history", "send").Succeeds() }).Should(ContainSubstring(gap))
	})

	It("repeats the namespace in the command that it suggests", func() {
		t := fixture.NewTenant(env)
		Expect(t.Founder.Plugin("approve", "send", "--yes", "-n", t.Name)).
			To(exitSaying(cli.ExitUsage, `"kubectl actiongate show send -n `+t.Name+`"`))
	})

	It("sends again after a person finds that nothing was applied", func() {
		t := fixture.NewTenant(env, fixture.NoLookup,
			fixture.Level(v1alpha1.LevelAutonomous), fixture.Timing("2s", "1s"))
		t.Outbox.NextSends(provider.LoseRequest())
		t.Request("send")
		t.Await("send", v1alpha1.PhaseOutcomeUnknown)

		Eventually(t.Founder.Plugin).WithArguments("resolve", "send",
			"--outcome", "NotApplied", "--retry", "--evidence", "No trace.").
			WithPolling(time.Second).Should(exitSaying(cli.ExitOK, "Resolved as NotApplied"))
		t.Await("send", v1alpha1.PhaseConfirmed)
		Expect(t.Outbox.Effects()).To(HaveLen(1))
		Expect(t.Founder.Plugin("history", "send").Succeeds()).
			To(MatchRegexp(`Resolved +By ` + t.Founder.Name + `.*No trace`))
	})

	It("cancels, and says when that came too late", func() {
		t := fixture.NewTenant(env)
		t.Request("early")
		t.Review("early")
		Expect(t.Agent.Plugin("cancel", "early")).To(exitSaying(cli.ExitOK, "Cancelled."))
		t.AwaitUnsent("early", v1alpha1.PhaseCancelled, v1alpha1.ReasonCancelled)
		Expect(t.Agent.Plugin("history", "early")).To(exitSaying(cli.ExitOK, "Proposed", "Review opened", "Ended"))

		late := requester.NameFor("Too late")
		t.Request(late)
		t.Approve(late)
		t.AwaitSentOnce(late)
		Expect(t.Agent.Plugin("cancel", "Too late")).To(exitSaying(cli.ExitConflict, "already applied"))
	})

	It("names the cause of a mistake", func() {
		t := fixture.NewTenant(env)
		t.Request(t.Unique("send"))
		t.Review(t.Unique("send"))

		Expect(t.Founder.Plugin("aprove")).To(exitSaying(cli.ExitUsage, "Did you mean"))
		Expect(t.Founder.Plugin("list", "-o", "xml")).To(exitSaying(cli.ExitUsage, "json or yaml"))
		Expect(t.Founder.Plugin("reject", t.Unique("send"), "--sign", "", "--to", "")).
			To(exitSaying(cli.ExitUsage, "empty"))
		Expect(t.Founder.Plugin("show", "nothing")).To(exitSaying(cli.ExitError, `"nothing"`, t.Name))
		Expect(env.Admin.Plugin("show", t.Unique("send"))).To(exitSaying(cli.ExitError, "add -n "+t.Name))
		Expect(env.Admin.Plugin("show", t.Unique("send"), "--as", t.Founder.Name)).
			To(exitSaying(cli.ExitDenied, "name it with -n"))
	})

	It("completes names through kubectl", func(ctx context.Context) {
		t := fixture.NewTenant(env)
		t.Request("send-17")
		t.Review("send-17")
		dir := GinkgoT().TempDir()
		Expect(os.Symlink(env.Program("kubectl-actiongate"), filepath.Join(dir, "kubectl_complete-actiongate"))).
			To(Succeed())

		complete := t.Founder.Command(ctx, "sh", "-c", `PATH="$0:$PATH" kubectl __complete actiongate approve se`, dir)
		Expect(testenv.Run(complete).Succeeds()).To(HavePrefix("send-17\n"))
	})
})
