package e2e

import (
	"context"
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/test/apitap"
	"actiongate.dev/actiongate/test/fixture"
)

var _ = Describe("A grant", Ordered, ContinueOnFailure, func() {
	var (
		t        *fixture.Tenant
		operator *localcluster.Operator
		tap      *apitap.Tap
	)
	ctx := context.Background()
	BeforeAll(func() { operator, tap = startTappedOperator(idleCluster()) })
	BeforeEach(func() {
		t = fixture.NewTenant(idleCluster(), fixture.NoTarget, fixture.Level(v1alpha1.LevelReview), fixture.AllowGrants)
	})

	It("spends one use on a request whose operator dies before the Operation", func() {
		t.MakeGrant("g", 1)
		use := apitap.Write{Path: "/actiongrants/g/status", Body: `"request":"send"`}
		spent := tap.Trap(use.In(t.Name), apitap.HoldAfter)
		t.Request("send", fixture.Targets())
		Eventually(spent.Sprung).Should(BeClosed())
		operator.Kill()
		Expect(t.Outbox.Sends()).To(BeEmpty())
		Expect(operator.Start(ctx)).To(Succeed())
		Expect(t.AwaitSentOnce("send").Grant).To(HaveField("Use", BeEquivalentTo(1)))
		Expect(t.AwaitGrant("g", v1alpha1.GrantUsed, v1alpha1.ReasonConsumed).Status.Uses).To(HaveLen(1))
	})

	It("gives nothing if it was stored past admission, and is cleared away a week after its expiry", func() {
		// The operator's own writes bypass the webhooks.
		insider := idleCluster().ServiceAccount(localcluster.Namespace, "actiongate")
		t.Grant("insider", fixture.Rights{fixture.Allow("actiongrants", "create")}, insider)
		forged := t.MakeGrant("real", 5)
		Expect(t.Founder.Delete(ctx, forged)).To(Succeed())
		forged.ObjectMeta = metav1.ObjectMeta{Namespace: t.Name, Name: "forged"}
		old := forged.DeepCopy()
		old.Name, old.Spec.ExpiresAt = "old", metav1.NewTime(time.Now().AddDate(0, 0, -8))
		keyless := forged.DeepCopy()
		keyless.Name, keyless.Spec.Stamp.Seal.KeyID = "keyless", "gone"
		Expect(insider.Create(ctx, keyless)).To(Succeed())
		Expect(insider.Create(ctx, forged)).To(Succeed())
		Expect(insider.Create(ctx, old)).To(Succeed())
		t.Request("send", fixture.Targets())
		t.Review("send")
		t.AwaitGrant("forged", v1alpha1.GrantStale, v1alpha1.ReasonUnsealed)
		t.AwaitGrant("keyless", v1alpha1.GrantActive, v1alpha1.ReasonKeyUnavailable)
		Eventually(func() error { return t.Founder.Get(ctx, t.Key("old"), old) }).
			Should(MatchError(HaveSuffix("not found")))
		Expect(t.Outbox.Sends()).To(BeEmpty())

		By("counting toward the tenant's limit all the same")
		DeferCleanup(func() error { return t.Env.Admin.DeleteAllOf(ctx, old, t.InNamespace()) })
		for i := range 198 {
			Expect(insider.Create(ctx, t.NewActionGrant(fmt.Sprint("g-", i), 1))).To(Succeed())
		}
		Expect(t.Founder.Create(ctx, t.NewActionGrant("more", 1))).
			To(fixture.BeRefused(v1alpha1.ReasonLimitExceeded, "200"))
	})

	It("of 10 uses gives 50 requests that race across two operators 10 effects and 40 reviews", func() {
		idleCluster().StartOperator()
		t.MakeGrant("g", 10)
		var agent errgroup.Group
		for i := range 50 {
			name := fmt.Sprint("r-", i)
			request := t.NewRequest(name, fixture.Targets(), fixture.Arguments("message: "+name))
			agent.Go(func() error { return t.Agent.Create(ctx, request) })
		}
		Expect(agent.Wait()).To(Succeed())
		Eventually(func() map[v1alpha1.Phase]int {
			var requests v1alpha1.ActionRequestList
			Expect(t.Agent.List(ctx, &requests, t.InNamespace())).To(Succeed())
			phases := map[v1alpha1.Phase]int{}
			for _, request := range requests.Items {
				phases[request.Status.Phase]++
			}
			return phases
		}).WithPolling(time.Second).
			Should(Equal(map[v1alpha1.Phase]int{v1alpha1.PhaseConfirmed: 10, v1alpha1.PhaseAwaitingApproval: 40}))
		Expect(t.AwaitGrant("g", v1alpha1.GrantUsed, v1alpha1.ReasonConsumed).Status.Uses).To(HaveLen(10))
		Expect(t.Outbox.Effects()).To(HaveLen(10))
	})
})
