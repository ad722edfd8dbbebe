package integration

import (
	"context"
	"encoding/json"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli"
	"actiongate.dev/actiongate/internal/client/requester"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
	"actiongate.dev/actiongate/test/testenv"
)

func agentRequest(t *fixture.Tenant, flags ...string) testenv.Result {
	GinkgoHelper()
	return t.Agent.Plugin(
		append([]string{"request", t.Definition.Name, "--target", "quote=" + fixture.Quote}, flags...)...)
}

var _ = Describe("The agent's commands", func() {
	It("list and describe only the actions that the caller may request", func() {
		t, other := fixture.NewTenant(env), fixture.NewTenant(env)
		who := agentLimitedTo(t, t.Definition.Name)
		agentGrantCatalog(t, who)

		Expect(who.Plugin("actions").Succeeds()).
			To(MatchRegexp(`^NAME.*\n%s +Write +Review +quote=Quote +Send a customer.*\n$`, t.Definition.Name))
		Expect(who.Plugin("actions", t.Definition.Name).Succeeds()).
			To(MatchRegexp(`--arg message= +string +<required> +The covering note`))
		Expect(who.Plugin("actions", other.Definition.Name)).To(exitSaying(cli.ExitError, "no action named"))
		Expect(who.Plugin("actions", "-n", other.Name, "-o", "json").Succeeds()).To(MatchJSON(`[]`))
	})

	It("show progress until a reviewed request is confirmed", func(ctx context.Context) {
		t := fixture.NewTenant(env)
		Expect(agentRequest(t, "--key", "r", "--arg", "message=a=b, c")).To(exitSaying(cli.ExitOK, "Request    r"))
		t.Review("r")
		Expect(t.Agent.Plugin("wait", "r", "--timeout", "200ms")).To(exitSaying(cli.ExitReview, "AWAITING_APPROVAL"))

		waiting, err := gexec.Start(t.Agent.Command(ctx, env.Program("kubectl-actiongate"),
			"request", t.Definition.Name, "--key", "r", "--target", fixture.Quote, "--arg",
			"message=a=b, c", "--wait", "-o", "json"), GinkgoWriter, GinkgoWriter)
		Expect(err).NotTo(HaveOccurred())
		Eventually(waiting.Err).Should(gbytes.Say("AWAITING_APPROVAL"))
		t.Approve("r")
		Eventually(waiting).Should(gexec.Exit(0))

		var answer requester.Report
		Expect(json.Unmarshal(waiting.Out.Contents(), &answer)).To(Succeed())
		Expect(t.Outbox.Effects()).To(HaveExactElements(HaveField("Body", ContainSubstring(`"text":"a=b, c"`))))
		Expect(string(answer.Receipt.Raw)).To(ContainSubstring(t.Outbox.Effects()[0].ID))
		t.Agent.Kubectl("wait", "--for=condition=Ready", "actionrequest/r").Succeeds()

		By("not passing one caller's request off as another's")
		Expect(agentLimitedTo(t, t.Definition.Name).Plugin("request", t.Definition.Name,
			"--key", "r", "--target", fixture.Quote, "--arg", "message=a=b, c")).
			To(exitSaying(cli.ExitConflict, "another requester"))

		By("giving the stored result after the request is deleted")
		t.DeleteRequest("r")
		Expect(t.Agent.Plugin("wait", "r")).To(exitSaying(cli.ExitError, "no such request"))
		Expect(agentRequest(t, "--key", "r", "--arg", "message=a=b, c", "--wait")).
			To(exitSaying(cli.ExitOK, t.Outbox.Effects()[0].ID))
		Expect(t.Outbox.Sends()).To(HaveLen(1))
	})

	It("exit with a code for each outcome", func() {
		t := fixture.NewTenant(env, agentPayments, fixture.NoLookup)
		Expect(agentRequest(t, "--arg-json", "cents=5")).To(exitSaying(cli.ExitUsage, "--key"))
		Expect(agentRequest(t, "--key", "a", "--arg", "cents=5")).To(exitSaying(cli.ExitDenied, "cents", "--arg-json"))
		Expect(agentRequest(t, "--key", "a", "--arg", "note=No cents.")).
			To(And(exitSaying(cli.ExitDenied, "cents"), HaveField("Stderr", Not(ContainSubstring("--arg-json")))))
		Expect(agentRequest(t, "--key", "a", "--arg-json", "cents=5", "--pin", "other=1")).
			To(exitSaying(cli.ExitUsage, "--pin"))
		Expect(agentRequest(t, "--key", "a", "--arg-json", "cents=5", "-n", "default")).
			To(exitSaying(cli.ExitDenied, "NotAuthorized"))
		Expect(agentRequest(t, "--key", "a", "--arg-json", "cents=5", "--pin", "quote=7", "--wait")).
			To(exitSaying(cli.ExitConflict, "VersionOutdated"))

		t.Outbox.NextSends(provider.Refuse(422), provider.LoseReply())
		Expect(agentRequest(t, "--key", "b", "--arg-json", "cents=5", "--wait")).
			To(exitSaying(cli.ExitFailed, "ProviderRejected"))
		note := scratchFile("note.txt", "\ufeffGrüße\n")
		agentRequest(t, "--key", "c", "--arg-json", "cents=6", "--arg-file", "note="+note).Succeeds()
		t.Await("c", v1alpha1.PhaseOutcomeUnknown)
		Expect(t.Agent.Plugin("wait", "actionrequest.actiongate.dev/c", "--timeout", "200ms")).
			To(exitSaying(cli.ExitUnknown, "may or may not"))
		Expect(t.Agent.Plugin("cancel", "areq/c")).To(exitSaying(cli.ExitUnknown, "one had already left"))
		Expect(t.Outbox.Effects()).To(HaveExactElements(HaveField("Body", ContainSubstring(`"note":"Grüße\n"`))))
	})

	It("read a request file as people save it", func() {
		t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous))
		file := t.Expand(`# A request.
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata: {name: r, namespace: $TENANT}
spec:
  action: $ACTION
  targets: [{name: quote-17}]
  arguments:
    message: |
      Two
      lines
---
`)
		request := func(text string, flags ...string) testenv.Result {
			return t.Agent.PluginWithInput(text, append([]string{"request", "-f", "-"}, flags...)...)
		}
		Expect(request(strings.Replace(file, "targets", "target", 1))).
			To(exitSaying(cli.ExitError, `standard input:3: unknown field "spec.target"`))
		Expect(request(file + file)).To(exitSaying(cli.ExitError, "holds 2 documents"))
		Expect(request(file, "-n", "default")).To(exitSaying(cli.ExitUsage, "namespace"))
		Expect(request("\ufeff"+strings.ReplaceAll(file, "\n", "\r\n"), "--wait")).
			To(exitSaying(cli.ExitOK, "CONFIRMED"))
		Expect(request(file)).To(exitSaying(cli.ExitOK, "CONFIRMED"))
		Expect(t.Outbox.Effects()).To(HaveExactElements(HaveField("Body", ContainSubstring(`"text":"Two\nlines\n"`))))
	})

	It("say in a dry run what the gate would decide, and create nothing", func() {
		t := fixture.NewTenant(env)
		policy := t.AddPolicy("sales", v1alpha1.Rule{
			Name: "large", When: "targets.quote.spec.amountCents > 500000", Level: v1alpha1.LevelQuorum,
			Approvers: []v1alpha1.ApproverRequirement{{Count: 1, Groups: []string{"finance"}}},
		})
		dryRun := func() testenv.Result { return agentRequest(t, "--arg", "message=Hi\x1b[2J", "--dry-run") }

		Expect(dryRun()).To(exitSaying(cli.ExitReview, "Quorum", "rule large of policy "+policy.Name,
			"finance", "to: buyer@acme.example", `text: Hi\u001b[2J`))
		t.EditQuote("amountCents: 100")
		Expect(dryRun()).To(exitSaying(cli.ExitOK, "allowed", "small-quote"))
		t.EditCustomer("emailOptOut: true")
		Expect(dryRun()).
			To(exitSaying(cli.ExitDenied, "Failed     precondition customer-accepts-email", "Ask the account owner"))
		Expect(agentRequest(t, "--dry-run")).To(exitSaying(cli.ExitDenied, "InvalidArguments", "message"))

		Expect(env.Admin.Kubectl("get", "actionrequests,approvals,operations", "-n", t.Name, "-o", "name").Succeeds()).
			To(BeEmpty())
		Expect(t.Outbox.Sends()).To(BeEmpty())
	})
})
