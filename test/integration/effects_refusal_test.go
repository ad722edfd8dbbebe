package integration

import (
	"context"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
)

var _ = Describe("Refusal memory", func() {
	var t *fixture.Tenant
	// viaTwin asks for an action with the same effect as the tenant's own, under another name and with no review.
	var viaTwin fixture.RequestOption
	reworded := fixture.Arguments("message: In other words.")
	BeforeEach(func() {
		t = fixture.NewTenant(env)
		twin := &v1alpha1.ActionDefinition{
			ObjectMeta: metav1.ObjectMeta{Name: t.Unique("share-quote")}, Spec: *t.Definition.Spec.DeepCopy(),
		}
		twin.Spec.Authority = v1alpha1.AuthorityRules{Level: v1alpha1.LevelAutonomous}
		t.Create(twin)
		viaTwin = fixture.Action(twin.Name)
	})
	refuse := func(verdict v1alpha1.Verdict) {
		GinkgoHelper()
		Expect(fixture.Decide(t.Founder, t.Review(t.Request("first").Name), verdict, "The price is wrong.")).
			To(Succeed())
		t.Await("first", v1alpha1.PhaseDenied)
	}
	expectReviewBecauseOfFirst := func(name string) {
		GinkgoHelper()
		Expect(t.Review(name).Spec.Authority.Rules).
			To(ContainElement(And(HaveField("Source", v1alpha1.SourceRefusal), HaveField("Owner", "first"))))
	}

	It("denies a rejected effect under any request or action name, until the target changes", func() {
		refuse(v1alpha1.VerdictReject)
		t.DeleteRequest("first")
		t.Request("renamed")
		t.Request("other-action", viaTwin)
		t.Request("default-spelt-out",
			fixture.Arguments(map[string]string{"message": fixture.Message, "subject": "Your quote"}))
		colleague := env.ServiceAccount(t.Name, "second-agent")
		t.Grant("second-agent", fixture.Requester, colleague)
		Expect(colleague.Create(context.Background(), t.NewRequest("other-agent", viaTwin))).To(Succeed())
		for _, name := range []string{"renamed", "other-action", "default-spelt-out", "other-agent"} {
			Expect(t.AwaitReason(name, v1alpha1.ReasonPreviouslyRefused).Status.Message).
				To(ContainSubstring("The price is wrong."))
		}
		expectReviewBecauseOfFirst(t.Request("reworded", viaTwin, reworded).Name)
		Expect(t.Outbox.Sends()).To(BeEmpty())

		t.AddQuote("unrelated", 1000)
		t.Await(t.Request("unrelated", viaTwin, fixture.Targets("unrelated")).Name, v1alpha1.PhaseConfirmed)
		t.EditQuote("amountCents: 550000")
		t.Await(t.Request("corrected", viaTwin).Name, v1alpha1.PhaseConfirmed)
	})

	It("denies through another action what a policy forbade", func() {
		t.AddPolicy("freeze", v1alpha1.Rule{Name: "freeze", Level: v1alpha1.LevelForbidden})
		t.AwaitReason(t.Request("first").Name, v1alpha1.ReasonForbidden)
		t.AwaitReason(t.Request("other-action", viaTwin).Name, v1alpha1.ReasonPreviouslyRefused)
		expectReviewBecauseOfFirst(t.Request("reworded", viaTwin, reworded).Name)
		Expect(t.Outbox.Sends()).To(BeEmpty())
	})

	It("forgets a Decline", func() {
		refuse(v1alpha1.VerdictDecline)
		t.Await(t.Request("again", viaTwin).Name, v1alpha1.PhaseConfirmed)
	})

	It("covers an action with no target", func() {
		s := installSample("email", map[string]string{"username": "gate", "password": "unused"},
			"smtp.studio.example", "127.0.0.1\n    port: "+strings.TrimPrefix(t.Outbox.URL, "http://127.0.0.1:"))
		Expect(fixture.Decide(s.Founder, s.Review(s.example("kickoff-notes")), v1alpha1.VerdictReject, "")).
			To(Succeed())
		s.Await("kickoff-notes", v1alpha1.PhaseDenied)
		s.Request("renamed", func(r *v1alpha1.ActionRequest) {
			spec := fixture.Get[v1alpha1.ActionRequest](s.Tenant, "kickoff-notes").Spec
			r.Spec = v1alpha1.ActionRequestSpec{Action: spec.Action, Arguments: spec.Arguments}
		})
		s.AwaitReason("renamed", v1alpha1.ReasonPreviouslyRefused)
		s.Await(s.ask("to-a-colleague", "send-email",
			`{to: [founder@studio.example], subject: Please forward, body: Notes}`), v1alpha1.PhaseAwaitingApproval)
	})
})
