package integration

import (
	"encoding/json"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	rbacv1 "k8s.io/api/rbac/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/doctor"
	"actiongate.dev/actiongate/internal/notify"
	"actiongate.dev/actiongate/test/fixture"
)

var _ = Describe("Freezes, grants and lifts", func() {
	It("are told to the channels that want them, and are on the audit record", func() {
		t := fixture.NewTenant(env, fixture.NoChanges, fixture.AllowGrants)
		t.Grant("freezer", fixture.Freezer, t.Founder, t.Partner)
		t.AddPolicy("tell", v1alpha1.Rule{Name: "loud", Level: v1alpha1.LevelNotify})
		channel := t.AddChannel()
		onlyEnds := t.AddChannel(fixture.Hears(v1alpha1.EventFreezeEnded))
		elsewhere := t.AddChannel(func(c *fixture.Channel) { c.Spec.Actions = []string{t.Unique("other")} })
		slack := t.AddChannel(fixture.Slack, fixture.Hears(v1alpha1.EventFreezeBegan, v1alpha1.EventGrantMade))
		told := func(c *fixture.Channel, line string) (message notify.Message) {
			GinkgoHelper()
			Expect(json.Unmarshal(c.AwaitEvent(line).Data, &message)).To(Succeed())
			return message
		}

		freeze := t.NewFreeze("prices")
		freeze.Spec.Match.Actions, freeze.Spec.Message = []string{t.Definition.Name}, "<!channel> see https://x.example"
		Expect(t.Founder.Create(GinkgoT().Context(), freeze)).To(Succeed())
		Expect(told(channel, "freeze.began prices")).To(And(HaveField("By", t.Founder.Name),
			HaveField("Comment", freeze.Spec.Message), HaveField("Freeze.Match", &freeze.Spec.Match)))
		t.Request("send")
		Expect(told(channel, "review.requested send").Frozen).To(ContainSubstring("Frozen by " + t.Founder.Name))

		By("lifting the freeze, for a grant to serve the review")
		grant := t.MakeGrant("quotes", 2)
		Expect(told(channel, "grant.made quotes")).
			To(And(HaveField("Grant.By", t.Founder.Name), HaveField("Requester", t.Agent.Name)))
		Eventually(func() (text string) {
			for _, call := range slack.Receiver.Effects() {
				text += string(call.Body)
			}
			return text
		}).Should(And(ContainSubstring("Freeze in force: prices in "+t.Name), ContainSubstring("Limit: 2 uses, until"),
			ContainSubstring("https[:]//x[.]example"), Not(ContainSubstring(`\u003c!channel`))))
		t.Partner.Plugin("unfreeze", "prices").Succeeds()
		Expect(told(onlyEnds, "freeze.ended prices").By).To(Equal(t.Partner.Name))
		Expect(told(channel, "action.taken send").Grant).To(And(HaveField("Name", "quotes"), HaveField("Use", int32(1))))

		By("rejecting another request and taking that back")
		Expect(t.Founder.Delete(GinkgoT().Context(), grant)).To(Succeed())
		t.Request("other", fixture.Arguments("message: Another."))
		channel.AwaitEvent("review.requested other")
		Expect(fixture.Decide(t.Founder, t.Review("other"), v1alpha1.VerdictReject, "")).To(Succeed())
		channel.AwaitEvent("request.ended other")
		Expect(fixture.PatchSpec(t.Founder, t.Operation("other"), "lift: {comment: Wrong row.}")).To(Succeed())
		Expect(told(channel, "reject.lifted other")).To(And(HaveField("By", t.Founder.Name), HaveField("Comment", "Wrong row.")))
		Eventually(channel.Heard).Should(ConsistOf(
			"freeze.began prices", "review.requested send", "grant.made quotes", "freeze.ended prices", "action.taken send",
			"request.ended send", "review.requested other", "request.ended other", "reject.lifted other",
			"request.ended other"))
		Expect(onlyEnds.Heard()).To(HaveLen(1))
		Expect(elsewhere.Heard()).To(BeEmpty())

		By("exporting the granted request's record, which outlives the grant")
		export := t.Founder.Plugin("audit", "--grant", "quotes").Succeeds()
		Expect(decodedAs[audit.Record](export)).To(And(HaveField("Request", "send"), HaveField("Grant.By", t.Founder.Name),
			HaveField("Freezes", ConsistOf(HaveField("Name", "prices")))))
		Expect(audit.Verifier{}.Verify(strings.NewReader(export))).
			To(And(HaveField("Problems", BeEmpty()), HaveField("Granted", 1)))
		Expect(t.Founder.Plugin("audit", "--approver", t.Founder.Name).Succeeds()).To(ContainSubstring(export))
	})

	It("are known to doctor", whileClusterIsSmall, func() {
		t := fixture.NewTenant(env, func(t *fixture.Tenant) {
			t.Definition.Spec.Authority.Grants = &v1alpha1.GrantLimits{MaxDuration: "720h", MaxUses: 10}
		})
		t.CreateYAML(`{apiVersion: actiongate.dev/v1alpha1, kind: ActionPolicy, metadata: {name: trial-$TENANT}, spec: {
  mode: Shadow, match: {actions: [$ACTION]}, rules: [{name: two, level: Quorum, approvers: [{count: 9}]}, {name: tell, level: Notify}]}}`)
		t.Freeze("prices")
		t.MakeGrant("quotes", 2)
		expected := []any{
			doctorFinding(doctor.FreezeInForce, "prices", "until it is lifted", "unfreeze prices -n "+t.Name),
			doctorFinding(doctor.GrantStanding, "quotes", t.Founder.Name, "revoke quotes -n "+t.Name),
			doctorFinding(doctor.GrantLimitsWide, t.Definition.Name, "720h", "authority.grants"),
			doctorFinding(doctor.PolicyInShadow, "trial", "Shadow", "Enforce"),
		}
		for _, resource := range []string{"actionfreezes", "actiongrants", "actiongrants/status", "budgetusages"} {
			name := strings.ReplaceAll(resource, "/", "-")
			doctorGrant(t, name, t.Name, rbacv1.Subject{Kind: rbacv1.UserKind, Name: t.Agent.Name},
				doctorRule(v1alpha1.Group, resource, "patch"))
			expected = append(expected,
				doctorFinding(doctor.RequesterCanChangeGate, "sales-agent", "may patch "+resource, t.Unique(name)))
		}
		Eventually(func() []doctor.Finding { return doctorFindings(t, env.Admin) }).Should(ConsistOf(expected...))
	})
})
