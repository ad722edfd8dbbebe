package integration

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/internal/cli"
	"actiongate.dev/actiongate/internal/client/granter"
	"actiongate.dev/actiongate/test/fixture"
)

var _ = Describe("The plugin's grants", Ordered, func() {
	var t *fixture.Tenant
	var name string
	BeforeAll(func() {
		t = grantTenant()
		name = t.Definition.Name + "-1"
		expectReview(t, "web-1")
		expectReview(t, "db-1")
	})
	grant := func(flags ...string) []string {
		return append([]string{"grant", t.Definition.Name, "--requester", t.Name + "/sales-agent", "--for", "8h",
			"--max-uses", "3", "--when", "args.message.startsWith('web')"}, flags...)
	}
	standing := func() []granter.Item {
		return decodedAs[struct{ Items []granter.Item }](t.Partner.Plugin("grants", "-o", "json").Succeeds()).Items
	}

	It("make nothing of a slip, a dry run or a no", func() {
		Expect(t.Founder.Plugin(grant()...)).To(exitSaying(cli.ExitUsage, "needs --yes"))
		Expect(t.Founder.Plugin(grant("-y", "--when", "")...)).To(exitSaying(cli.ExitUsage, "--when is empty"))
		Expect(t.Founder.Plugin(grant("-y", "--for", "8")...)).To(exitSaying(cli.ExitUsage, "a duration"))
		Expect(t.Founder.Plugin(grant("-y", "--for", "2d")...)).To(exitSaying(cli.ExitDenied, "at most 8h"))
		Expect(t.Founder.Plugin(grant("--dry-run", "--requester", "sales-agent")...)).
			To(exitSaying(cli.ExitOK, "Check the spelling", "covers no request"))
		plan := decodedAs[granter.Plan](t.Founder.Plugin(grant("--dry-run", "-o", "json")...).Succeeds())
		Expect(plan.Covered).To(ConsistOf(HaveField("Summary", "Say web-1")))
		Expect(pluginOnTerminal(t.Founder, grant()...).answer(`Grant this\?`, "n\r").result()).
			To(exitSaying(cli.ExitAborted, "Say web-1", "up to 3 requests", t.Agent.Name))
		Expect(standing()).To(BeEmpty())
	})

	It("grant once, however often the command is run", func() {
		Expect(t.Founder.Plugin(grant("-y")...)).To(exitSaying(cli.ExitOK, "Granted: "+name))
		expectServed(t, "web-1", name)
		Expect(t.Founder.Plugin(grant("-y")...)).To(exitSaying(cli.ExitConflict, "2 of 3 uses left", "--additional"))
		Expect(standing()).To(ConsistOf(And(HaveField("By", t.Founder.Name), HaveField("Left", BeEquivalentTo(2)))))
		Expect(t.Founder.Plugin(grant("-y", "--additional", "--name", "more")...)).
			To(exitSaying(cli.ExitOK, "on top of those of "+name))
		Expect(t.Partner.Plugin("grants")).To(exitSaying(cli.ExitOK, "2 of 3", "3 of 3"))
	})

	It("complete names, and revoke", func() {
		Expect(t.Partner.Plugin("__complete", "grant", "").Succeeds()).To(ContainSubstring(t.Definition.Name))
		Expect(t.Partner.Plugin("__complete", "revoke", "").Succeeds()).To(ContainSubstring("more"))
		Expect(t.Partner.Plugin("revoke", name)).To(exitSaying(cli.ExitOK, "after 1 of its 3", "more still stands"))
		Expect(t.Partner.Plugin("revoke", "less", "more")).
			To(exitSaying(cli.ExitError, "no grant less", "Revoked more"))
		Expect(standing()).To(BeEmpty())
		expectReview(t, "web-2")
		Expect(t.Outbox.Effects()).To(HaveLen(1))
	})
})
