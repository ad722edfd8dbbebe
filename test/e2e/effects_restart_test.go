package e2e

import (
	"context"
	"fmt"
	"net/http"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/rand"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
)

var _ = Describe("Limits on effects", func() {
	It("hold a budget under 50 concurrent requests and two operators, and survive a kill with pauses and refusals", func(ctx context.Context) {
		env := idleCluster()
		first, second := env.StartOperator(), env.StartOperator()
		t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous))
		t.AddBudget(v1alpha1.Budget{
			Amount: "targets.quote.spec.amountCents", Limit: 10500, Window: "24h", Level: v1alpha1.LevelReview,
		})
		var requests []*v1alpha1.ActionRequest
		for i := range 50 {
			name := fmt.Sprint("quote-", 100+i)
			t.AddQuote(name, 1000)
			requests = append(requests, t.NewRequest(name, fixture.Targets(name)))
		}
		var creating errgroup.Group
		for _, request := range requests {
			creating.Go(func() error { return t.Agent.Create(ctx, request) })
		}
		Expect(creating.Wait()).To(Succeed())
		Eventually(func(g Gomega) map[v1alpha1.Phase]int {
			var list v1alpha1.ActionRequestList
			g.Expect(env.Admin.List(ctx, &list, t.InNamespace())).To(Succeed())
			phases := map[v1alpha1.Phase]int{}
			for _, request := range list.Items {
				phases[request.Status.Phase]++
			}
			return phases
		}).Should(Equal(map[v1alpha1.Phase]int{v1alpha1.PhaseConfirmed: 10, v1alpha1.PhaseAwaitingApproval: 40}))
		Expect(t.Outbox.Effects()).To(HaveLen(10))
		second.Kill()

		Expect(fixture.Decide(t.Founder, t.Review(t.Request("rejected").Name),
			v1alpha1.VerdictReject, "Not this one.")).To(Succeed())
		t.Await("rejected", v1alpha1.PhaseDenied)
		sick := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous))
		sick.Outbox.NextSends(provider.Reply{
			Ignore: true, Status: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {"600"}},
		})
		sick.Request("first")
		Eventually(func() v1alpha1.ProviderStatus {
			return fixture.Get[v1alpha1.Provider](sick, sick.Name).Status
		}).Should(HaveField("PausedUntil", Not(BeNil())))

		first.Kill()
		Expect(first.Start(context.Background())).To(Succeed())

		t.AddQuote("too-much", 501)
		t.AddQuote("the-rest", 500)
		t.Await(t.Request("too-much", fixture.Targets("too-much")).Name, v1alpha1.PhaseAwaitingApproval)
		t.Await(t.Request("the-rest", fixture.Targets("the-rest")).Name, v1alpha1.PhaseConfirmed)
		t.AwaitReason(t.Request("rejected-again").Name, v1alpha1.ReasonPreviouslyRefused)
		Expect(t.Outbox.Effects()).To(HaveLen(11))
		sick.AddQuote("second", 1000)
		sick.AwaitReason(sick.Request("second", fixture.Targets("second")).Name, v1alpha1.ReasonProviderUnavailable)
		Expect(sick.Outbox.Sends()).To(HaveLen(1))
	})

	It("forget a rejection after --refusal-memory, and remove its record", func(ctx context.Context) {
		const memory = 2 * time.Second
		env := idleCluster()
		env.StartOperator("--refusal-memory=" + memory.String())
		t := fixture.NewTenant(env)
		review := t.Review(t.Request("first").Name)
		rejected := time.Now()
		Expect(fixture.Decide(t.Founder, review, v1alpha1.VerdictReject, "Not this one.")).To(Succeed())
		t.Await("first", v1alpha1.PhaseDenied)

		// An operator that stalls may be asked late, but must never forget early.
		var again string
		Eventually(func() v1alpha1.Reason {
			again = t.Request("again-" + rand.String(8)).Name
			Eventually(t.Status).WithArguments(again).ShouldNot(HaveField("Phase", v1alpha1.PhasePending))
			return t.Status(again).Reason
		}).WithPolling(memory / 4).ShouldNot(Equal(v1alpha1.ReasonPreviouslyRefused))
		Expect(time.Since(rejected)).To(BeNumerically(">=", memory))
		Expect(t.Review(again).Spec.Authority.Rules).NotTo(ContainElement(HaveField("Source", v1alpha1.SourceRefusal)))
		record := client.ObjectKey{Namespace: localcluster.Namespace, Name: "refusals-" + t.Name}
		Eventually(func() error {
			return env.Admin.Get(ctx, record, &corev1.ConfigMap{})
		}).Should(Satisfy(apierrors.IsNotFound))
	})
})
