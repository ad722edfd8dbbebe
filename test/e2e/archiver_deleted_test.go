package e2e

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/internal/store/anchor"
	"actiongate.dev/actiongate/test/apitap"
	"actiongate.dev/actiongate/test/fixture"
)

var _ = Describe("A request that is deleted while Operations are refused", Ordered, longSpecs, long, func() {
	var c *archivingCluster
	BeforeAll(func(ctx context.Context) {
		c = startArchivingCluster()
		Expect(c.operator.Start(ctx)).To(Succeed())
	})

	// leaveApprovals ends with no operator running, and nothing left of each request but its consumed Approval.
	leaveApprovals := func(t *fixture.Tenant, names ...string) {
		GinkgoHelper()
		c.tap.SetHooks(apitap.Hooks{Before: func(call apitap.Call) *apierrors.StatusError {
			if call.Method == http.MethodPost && strings.HasSuffix(call.Path, "/operations") {
				return apierrors.NewInternalError(errors.New("the spec refuses Operations"))
			}
			return nil
		}})
		for _, name := range names {
			approval := t.Approve(say(t, name))
			Eventually(func() v1alpha1.ApprovalPhase {
				return fixture.Get[v1alpha1.Approval](t, approval.Name).Status.Phase
			}).Should(Equal(v1alpha1.ApprovalConsumed))
			t.DeleteRequest(name)
		}
		Eventually(t.Holds).Should(BeEmpty())
		c.operator.Kill()
	}
	decidedBy := func(t *fixture.Tenant) OmegaMatcher {
		return HaveField("Decisions", ConsistOf(HaveField("Approver", t.Founder.Name)))
	}

	It("keeps its Approval across a restart, and gets its record even if its name is taken", func(ctx context.Context) {
		t := c.messageTenant(fixture.Level(v1alpha1.LevelReview))
		leaveApprovals(t, "gone", "reused")
		// An operator that serves no tenant only admits the request.
		admitting := c.database.GiveTo(c.NewOperator("--shard=idle", "--namespace-selector=served-by=nobody"))
		DeferCleanup(admitting.Kill)
		Expect(admitting.Start(ctx)).To(Succeed())
		say(t, "reused", saying("Another."))
		admitting.Kill()

		Expect(c.operator.Start(ctx)).To(Succeed())
		t.Review("reused")
		// That is longer than an ended Approval stays.
		Consistently(retained(t)).WithTimeout(8 * time.Second).
			Should(ConsistOf("approval gone", "approval reused", "approval reused", "request reused"))
		Expect(c.logged(t)(Default)).To(BeEmpty())

		c.tap.SetHooks(apitap.Hooks{})
		t.Approve("reused")
		Eventually(retained(t)).WithTimeout(time.Minute).Should(BeEmpty())
		Expect(c.logged(t)(Default)).To(ConsistOf("gone Deleted", "reused Applied", "reused Deleted"))
		Expect(c.records(Default, t.Name)).To(HaveEach(decidedBy(t)))
		t.AwaitReason(say(t, "gone"), v1alpha1.ReasonDeleted)
		t.Await(say(t, "reused", saying("Another.")), v1alpha1.PhaseConfirmed)
		Expect(t.Outbox.Effects()).To(HaveLen(1))
	})

	It("leaves a record of the review of a retry that it overtook", func(ctx context.Context) {
		t := c.messageTenant(fixture.Level(v1alpha1.LevelReview))
		closing := c.tap.Trap(apitap.Write{Path: "/operations", Body: `"name":"send"`}, apitap.HoldBefore)
		say(t, "send", func(request *v1alpha1.ActionRequest) { request.Spec.Cancel = true })
		Eventually(closing.Sprung).Should(BeClosed())
		t.DeleteRequest("send")
		say(t, "send")
		other := c.database.GiveTo(c.NewOperator())
		DeferCleanup(other.Kill)
		Expect(other.Start(ctx)).To(Succeed())
		review := t.Review("send")
		other.Kill()
		Expect(fixture.Decide(t.Founder, review, v1alpha1.VerdictReject, "Not this.")).To(Succeed())
		closing.Release()

		t.Await("send", v1alpha1.PhaseCancelled)
		Eventually(retained(t)).WithTimeout(time.Minute).Should(BeEmpty())
		Expect(c.logged(t)(Default)).To(ConsistOf("send Cancelled", "send Rejected"))
		Expect(c.records(Default, t.Name)).To(ContainElement(decidedBy(t)))
		t.Await(say(t, "send"), v1alpha1.PhaseCancelled)
	})

	It("is left to a person if it is older than the archive", func(ctx context.Context) {
		t := c.messageTenant(fixture.Level(v1alpha1.LevelReview))
		leaveApprovals(t, "old")
		c.tap.SetHooks(apitap.Hooks{})
		// The operator makes the ConfigMap again, with a time that is in whole seconds.
		time.Sleep(time.Second)
		c.Admin.Kubectl("delete", "configmap", anchor.ConfigMapName, "-n", localcluster.Namespace).Succeeds()
		Expect(c.operator.Start(ctx)).To(Succeed())

		Eventually(retained(t)).Should(ConsistOf("approval old", "operation old"))
		Eventually(func() v1alpha1.Phase { return t.Operation("old").Status.Phase }).
			Should(Equal(v1alpha1.PhaseOutcomeUnknown))
		Expect(t.Resolve(t.Founder, "old",
			v1alpha1.Resolution{Outcome: v1alpha1.ResultApplied, Evidence: "The customer has it."})).To(Succeed())
		Eventually(retained(t)).Should(BeEmpty())
		Expect(c.records(Default, t.Name)).
			To(ConsistOf(And(decidedBy(t), HaveField("Phase", v1alpha1.PhaseConfirmed), HaveField("Restored", true))))
		Expect(t.Outbox.Effects()).To(BeEmpty())
	})
})
