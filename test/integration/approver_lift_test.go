package integration

import (
	"context"
	"os"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/clock"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/internal/cli"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/store/configmaps"
	"actiongate.dev/actiongate/internal/store/refusals"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/testenv"
)

var _ = Describe("Lifting a Reject", Ordered, ContinueOnFailure, func() {
	var (
		t       *fixture.Tenant
		channel *fixture.Channel
	)
	BeforeAll(func() {
		t = fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous), fixture.NoChanges)
		t.AddPolicy("words",
			v1alpha1.Rule{Name: "two", When: "args.message.startsWith('Big')", Level: v1alpha1.LevelQuorum},
			v1alpha1.Rule{Name: "never", When: "args.message == 'Rude'", Level: v1alpha1.LevelForbidden})
		channel = t.AddChannel(fixture.Durable)
	})
	ask := func(name, quote, message string) string {
		return t.Request(name, fixture.Targets(quote), coveringNote(message)).Name
	}
	// reject has the founder approve a request for a Quote of its own, and the partner reject it.
	reject := func(name string) {
		GinkgoHelper()
		t.AddQuote(name, 100)
		Expect(fixture.Decide(t.Partner, t.Approve(ask(name, name, "Big")), v1alpha1.VerdictReject, "No.")).
			To(Succeed())
		t.AwaitReason(name, v1alpha1.ReasonRejected)
	}
	lift := func(who *testenv.Identity, request string, lift any) error {
		return fixture.PatchSpec(who, t.Operation(request), map[string]any{"lift": lift})
	}
	slip := v1alpha1.Lift{Comment: "A slip."}

	It("is for another person with approve, who says why, and only of a Reject", func() {
		reject("kept")
		patch, outsider, robot := fixture.Allow("operations", "get", "patch"), t.User("outsider"), t.GitOps
		t.Grant("patching", fixture.Rights{patch}, outsider)
		t.Grant("overreach", fixture.Rights{patch, fixture.Approver[0]}, t.Agent, robot)
		Expect(lift(t.Agent, "kept", slip)).To(fixture.BeRefused(v1alpha1.ReasonNotAPerson))
		Expect(lift(robot, "kept", slip)).To(fixture.BeRefused(v1alpha1.ReasonNotAPerson))
		Expect(lift(outsider, "kept", slip)).To(fixture.BeRefused(v1alpha1.ReasonNotAuthorized))
		Expect(lift(t.Founder, "kept", v1alpha1.Lift{Comment: " "})).
			To(fixture.BeRefused(v1alpha1.ReasonInvalidArguments))
		Expect(t.Founder.Plugin("lift", "kept")).To(exitSaying(cli.ExitUsage, "--comment"))

		t.Grant("asking", fixture.Requester, t.Accountant)
		Expect(t.Accountant.Create(context.Background(), t.NewRequest("own", coveringNote("Big")))).To(Succeed())
		Expect(fixture.Decide(t.Partner, t.Review("own"), v1alpha1.VerdictReject, "")).To(Succeed())
		t.AwaitReason("own", v1alpha1.ReasonRejected)
		Expect(lift(t.Accountant, "own", slip)).To(fixture.BeRefused(v1alpha1.ReasonOwnRequest))

		t.Await(ask("forbidden", "kept", "Rude"), v1alpha1.PhaseDenied)
		Expect(lift(t.Founder, "forbidden", slip)).
			To(fixture.BeRefused(v1alpha1.ReasonInvalidArguments, "Nobody rejected"))

		By("removing a lift that didn't come through admission")
		stamp := fixture.Get[v1alpha1.Approval](t, t.Status("kept").Approval).Spec.Decisions[0].Stamp
		operator := env.ServiceAccount(localcluster.Namespace, "actiongate")
		Expect(lift(operator, "kept", v1alpha1.Lift{Comment: "Forged.", Stamp: stamp})).To(Succeed())
		Eventually(t.Operation).WithArguments("kept").Should(HaveField("Spec.Lift", BeNil()))
		denial := t.AwaitReason(ask("kept-again", "kept", "Big"), v1alpha1.ReasonPreviouslyRefused).Status
		Expect(denial.Remedy).To(ContainSubstring("by lifting the Reject of request kept."))
		Expect(t.Founder.Plugin("lift", "kept-again", "-m", "A slip.")).
			To(exitSaying(cli.ExitDenied, "nothing to lift", "rejected request kept"))
	})

	It("lets the same be asked for at once, revives nothing, and stays on the record", func(ctx context.Context) {
		reject("slip")
		before := channel.AwaitEvent("request.ended slip")
		for range 2 {
			Expect(t.Founder.Plugin("lift", "slip", "-m", slip.Comment)).To(exitSaying(cli.ExitOK, "Lifted."))
		}
		again := t.Review(ask("slip-again", "slip", "Big"))
		Expect(again.Spec.Decisions).To(BeEmpty())
		Expect(again.Spec.Authority.Rules).NotTo(ContainElement(HaveField("Source", v1alpha1.SourceRefusal)))
		t.AwaitUnsent("slip", v1alpha1.PhaseDenied, v1alpha1.ReasonRejected)
		t.AwaitReason(ask("kept-still", "kept", "Big"), v1alpha1.ReasonPreviouslyRefused)

		By("outlasting a slow worker that stores a Reject of that request")
		spec := t.Operation("slip").Spec
		late := policy.NewRefusal(spec.Subject, "", *spec.Likeness, spec.Subject.ExpiresAt.Time)
		late.Person = t.Accountant.Name
		Expect(refusals.NewStore(&configmaps.Client{
			Cache: env.Admin, Live: env.Admin, Writer: env.Admin,
			Namespace: localcluster.Namespace, Clock: clock.RealClock{},
		}).Remember(ctx, t.Name, late)).To(Succeed())
		t.AwaitSentOnce(ask("nearby", "slip", "Small"))

		for _, other := range []any{v1alpha1.Lift{Comment: "Other words."}, nil} {
			Expect(lift(t.Founder, "slip", other)).To(fixture.BeRefused(v1alpha1.ReasonImmutable))
		}
		Expect(t.Founder.Plugin("history", "slip").Stdout).
			To(MatchRegexp(`Lifted +By ` + t.Founder.Name + `\. A slip\.`))
		var after fixture.CloudEvent
		Eventually(channel.Accepted).Should(ContainElement(HaveField("Data", ContainSubstring(`"lift":`)), &after))
		Expect(after.ID).NotTo(Equal(before.ID))
		both := string(before.Data) + "\n" + string(after.Data) + "\n"
		t.Founder.PluginWithInput(both, "audit", "verify", "-", "--kubeconfig", os.DevNull).Succeeds()
	})

	It("comes back with a restored Operation, unless it was edited", func(ctx context.Context) {
		reject("restored")
		// A dry run gives a sealed lift that the operator has never seen, as after the loss of its ConfigMaps.
		saved := decodedAs[v1alpha1.Operation](t.Founder.Kubectl("patch", "operation", "restored", "--dry-run=server",
			"--type=merge", "-o=json", `--patch={"spec": {"lift": {"comment": "A slip."}}}`).Succeeds())
		t.DeleteRequest("restored")
		Expect(env.Admin.Delete(ctx, &saved)).To(Succeed())
		saved.ObjectMeta = metav1.ObjectMeta{Namespace: t.Name, Name: "restored"}
		edited := saved.DeepCopy()
		edited.Spec.Lift.Stamp.By.Username = t.Partner.Name
		Expect(env.Admin.Create(ctx, edited)).To(fixture.BeRefused(v1alpha1.ReasonUnsealed, "lift"))
		t.AwaitReason(ask("before-restore", "restored", "Big"), v1alpha1.ReasonPreviouslyRefused)

		Expect(env.Admin.Create(ctx, &saved)).To(Succeed())
		Eventually(t.Operation).WithArguments("restored").Should(HaveField("Status.Phase", v1alpha1.PhaseDenied))
		t.Review(ask("after-restore", "restored", "Big"))
	})
})
