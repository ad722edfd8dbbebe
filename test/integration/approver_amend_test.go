package integration

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/testenv"
)

var _ = Describe("An amendment", func() {
	const (
		misspelt  = "Plese pay 600 by Friday, at https://pay.example/a or to bob@acme.example."
		corrected = "Please pay 600 by Friday, at https://pay.example/a or to bob@acme.example."
	)
	amendable := func(t *fixture.Tenant) {
		t.Definition.Spec.Amendable = []v1alpha1.Amendable{{Argument: "message", MaxEdits: 2}}
	}
	amend := func(t *fixture.Tenant, who *testenv.Identity, argument, text string) error {
		return fixture.PatchSpec(who, t.NewRequest("send"),
			map[string]map[string]string{"amendments": {argument: text}})
	}

	It("is refused without the allowance", func() {
		t := fixture.NewTenant(env)
		t.Request("send", coveringNote(misspelt))
		t.Review("send")

		Expect(amend(t, t.Agent, "message", corrected)).
			To(fixture.BeRefused(v1alpha1.ReasonInvalidAmendment, "amendable"))
		t.Approve("send")
		Expect(deliveredText(t, "send")).To(Equal(misspelt))
	})

	It("keeps the approvals given, is shown to approvers, and is recorded beside the original", func() {
		t := fixture.NewTenant(env, amendable, fixture.Level(v1alpha1.LevelQuorum))
		t.Request("send", coveringNote(misspelt))
		seen := t.Approve("send")
		Expect(t.Founder.Plugin("show", "send")).To(exitSaying(cli.ExitOK, "up to 2 letters of message"))

		Expect(amend(t, t.Agent, "message", corrected)).To(Succeed())
		Expect(t.Partner.Plugin("show", "send")).
			To(exitSaying(cli.ExitOK, "message: "+misspelt, "message now reads: "+corrected))
		Expect(approveByDigest(t.Partner, seen)).To(exitSaying(cli.ExitOK, "Approved."))

		Expect(deliveredText(t, "send")).To(Equal(corrected))
		record := t.Operation("send").Spec
		Expect(record.Amendments).To(Equal(map[string]string{"message": corrected}))
		Expect(string(record.View.Arguments.Raw)).To(ContainSubstring(misspelt))

		By("refusing another once it has been sent")
		Expect(amend(t, t.Agent, "message", misspelt)).To(fixture.BeRefused(v1alpha1.ReasonTooLate))
	})

	It("is refused beyond the allowance, and from anyone but the requester", func() {
		t := fixture.NewTenant(env, amendable)
		t.Request("send", fixture.Arguments(map[string]string{"message": misspelt, "subject": "Your qoute"}))
		t.Review("send")

		for what, text := range map[string]string{
			"three letters":    "Pleaseee pay 600 by Friday, at https://pay.example/a or to bob@acme.example.",
			"a digit":          "Plese pay 900 by Friday, at https://pay.example/a or to bob@acme.example.",
			"a unit":           "Plese pay 600k by Friday, at https://pay.example/a or to bob@acme.example.",
			"punctuation":      "Plese pay 600 by Friday? at https://pay.example/a or to bob@acme.example.",
			"a link":           "Plese pay 600 by Friday, at https://pay.example/b or to bob@acme.example.",
			"an address":       "Plese pay 600 by Friday, at https://pay.example/a or to rob@acme.example.",
			"a hidden control": "Plese\u202e pay 600 by Friday, at https://pay.example/a or to bob@acme.example.",
		} {
			Expect(amend(t, t.Agent, "message", text)).To(fixture.BeRefused(v1alpha1.ReasonInvalidAmendment), what)
		}
		Expect(amend(t, t.Agent, "subject", "Your quote")).
			To(fixture.BeRefused(v1alpha1.ReasonInvalidAmendment, "subject"))
		colleague := t.User("colleague")
		t.Grant("colleague", fixture.Requester, colleague)
		Expect(amend(t, colleague, "message", corrected)).To(fixture.BeRefused(v1alpha1.ReasonNotAuthorized))

		By("measuring each against the approved text, so that small steps don't add up")
		Expect(amend(t, t.Agent, "message", "Pleasee"+misspelt[5:])).To(Succeed())
		Expect(amend(t, t.Agent, "message", "Pleaseee"+misspelt[5:])).
			To(fixture.BeRefused(v1alpha1.ReasonInvalidAmendment))
	})

	It("goes through policy", func() {
		t := fixture.NewTenant(env, amendable)
		t.AddPolicy("no-gifts",
			v1alpha1.Rule{Name: "no-gifts", When: "args.message.contains('free')", Level: v1alpha1.LevelForbidden})
		t.Request("send", coveringNote("It is a fee."))
		t.Review("send")

		Expect(amend(t, t.Agent, "message", "It is a free.")).To(Succeed())
		t.AwaitUnsent("send", v1alpha1.PhaseDenied, v1alpha1.ReasonForbidden)
	})
})
