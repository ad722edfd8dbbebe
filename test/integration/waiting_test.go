package integration

import (
	"context"
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
)

var _ = Describe("A waiting precondition", func() {
	const waiting = v1alpha1.ReasonPreconditionWaiting
	policyOf := func(t *fixture.Tenant, preconditions ...v1alpha1.Precondition) *v1alpha1.ActionPolicy {
		return &v1alpha1.ActionPolicy{
			ObjectMeta: metav1.ObjectMeta{Name: t.Unique("hours")},
			Spec: v1alpha1.ActionPolicySpec{
				Match: v1alpha1.PolicyMatch{Actions: []string{t.Definition.Name}}, Preconditions: preconditions,
			},
		}
	}
	waitFor := func(require string) v1alpha1.Precondition {
		return v1alpha1.Precondition{
			Name: "ready", Require: require, Outcome: v1alpha1.PreconditionWait, Message: "Not yet.",
		}
	}

	It("lets a review open meanwhile, keeps the approval, and goes on when a fact changes", func() {
		t := fixture.NewTenant(env)
		t.EditCustomer("emailOptOut: true")
		fixture.Update(t, t.Definition, func(d *v1alpha1.ActionDefinition) {
			d.Spec.Preconditions[1].Outcome = v1alpha1.PreconditionWait
		})
		t.Request("send")
		Expect(t.Await("send", v1alpha1.PhaseAwaitingApproval).Status.Message).To(ContainSubstring("opted out"))
		review := t.Approve("send")
		staysUnsent(t, "send", waiting, 0)
		t.EditCustomer("emailOptOut: false")
		t.AwaitSentOnce("send")
		Expect(t.Operation("send").Spec.Subject.Digest).To(Equal(review.Spec.Subject.Digest))
	})

	It("may be all that a policy has, and hides no later precondition that denies", func() {
		t := sendingTenant()
		t.Create(policyOf(t, waitFor("args.message == 'Ready'"),
			v1alpha1.Precondition{Name: "polite", Require: "args.message != 'Rude'"}))
		t.Request("rude", fixture.Arguments("message: Rude"))
		Expect(t.AwaitUnsent("rude", v1alpha1.PhaseDenied, v1alpha1.ReasonPreconditionFailed).Message).
			To(ContainSubstring("precondition polite of policy " + t.Unique("hours")))
		t.Request("send")
		Expect(t.AwaitReason("send", waiting).Status.State).
			To(And(HaveField("Phase", v1alpha1.PhasePending), HaveField("Message", HavePrefix("Not yet."))))
		Expect(env.Admin.Delete(context.Background(), policyOf(t))).To(Succeed())
		t.AwaitSentOnce("send")
	})

	It("goes on when the time comes", func() {
		t, opens := sendingTenant(), time.Now().Add(4*time.Second).Truncate(time.Second)
		t.Create(policyOf(t, waitFor(fmt.Sprintf("now >= timestamp(%q)", opens.UTC().Format(time.RFC3339)))))
		t.Request("send")
		t.AwaitSentOnce("send")
		Expect(t.Operation("send").Status.Attempts[0].StartedAt.Time).To(BeTemporally(">=", opens))
	})

	It("doesn't keep a request from expiring", func() {
		t := sendingTenant(fixture.ExpiresAfter("3s"))
		t.Create(policyOf(t, waitFor("now > timestamp('2200-01-01T00:00:00Z')")))
		t.Request("send")
		t.AwaitUnsent("send", v1alpha1.PhaseExpired, v1alpha1.ReasonExpired)
	})

	It("is checked in a policy as it is in a definition", func() {
		t := fixture.NewTenant(env)
		for require, advice := range map[string]string{
			"args.mesage == 'x'": `did you mean "message"`,
			"size(args.message)": "spec.preconditions[0].require",
			"response.ok":        "is not available here",
			"(now > now)":        "wholly in brackets",
		} {
			Expect(env.Admin.Create(context.Background(), policyOf(t, waitFor(require)))).
				To(MatchError(ContainSubstring(advice)), require)
		}
		for precondition, advice := range map[string]string{
			"{name: a, require: 'true', outcom: wait}": `did you mean "outcome"`,
			"{name: a, require: 'true', outcome: }":    "outcome: Unsupported value: null",
		} {
			manifest := fmt.Sprintf("apiVersion: actiongate.dev/v1alpha1\nkind: ActionPolicy\n"+
				"metadata: {name: $TENANT}\nspec: {match: {actions: [$ACTION]}, preconditions: [%s]}", precondition)
			Expect(env.Admin.KubectlWithInput(t.Expand(manifest), "create", "--dry-run=server", "-f", "-").Fails()).
				To(ContainSubstring(advice))
		}
	})
})
