package throttle

import (
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/clock"

	"actiongate.dev/actiongate/api/v1alpha1"
)

var realTime clock.RealClock

func named(name string) types.NamespacedName { return types.NamespacedName{Name: name} }

func TestAnHourOfUnknownOutcomesRisksFewRequests(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := NewWithT(t)
		limiter, provider := NewProviderLimiter(NewWaitQueues(func(types.NamespacedName) {}, realTime), realTime), &v1alpha1.Provider{}
		var sent []time.Duration
		for began := time.Now(); time.Since(began) < time.Hour; time.Sleep(time.Second) {
			if limiter.Enter(provider, named("next")) == nil {
				sent = append(sent, time.Since(began)/time.Second)
				limiter.Observe(provider, v1alpha1.ResultUnknown, 0)
				limiter.Exit(provider)
			}
		}
		g.Expect(sent).To(Equal([]time.Duration{0, 1, 2, 3, 4, 34, 94, 214, 454, 934, 1894}))

		time.Sleep(maxPause)
		g.Expect(limiter.Enter(provider, named("probe"))).To(BeNil())
		g.Expect(limiter.Enter(provider, named("second"))).NotTo(BeNil(), "one probe at a time")
		limiter.Observe(provider, v1alpha1.ResultApplied, 0)
		g.Expect(limiter.Enter(provider, named("second"))).To(BeNil())
		until, unknown := limiter.Pause(provider)
		g.Expect(until).To(BeZero())
		g.Expect(unknown).To(BeZero())
	})
}

func TestSlotsGoInOrderAndAnUnusedTurnIsPassedOn(t *testing.T) {
	g := NewWithT(t)
	var woken []string
	queues := NewWaitQueues(func(request types.NamespacedName) { woken = append(woken, request.Name) }, realTime)
	limiter, provider := NewProviderLimiter(queues, realTime), &v1alpha1.Provider{Spec: v1alpha1.ProviderSpec{MaxInFlight: 1}}
	g.Expect(limiter.Enter(provider, named("a"))).To(BeNil())
	g.Expect(limiter.Enter(provider, named("b"))).NotTo(BeNil())
	g.Expect(limiter.Enter(provider, named("c"))).NotTo(BeNil())
	limiter.Exit(provider)
	g.Expect(limiter.Enter(provider, named("newcomer"))).NotTo(BeNil())
	queues.Leave(named("b"))
	g.Expect(woken).To(Equal([]string{"b", "c"}))
	g.Expect(limiter.Enter(provider, named("c"))).To(BeNil())
}

func TestTheNextInTheQueueIsWokenOnlyForAFreeSlot(t *testing.T) {
	g := NewWithT(t)
	var woken []string
	limiter := NewProviderLimiter(NewWaitQueues(func(request types.NamespacedName) { woken = append(woken, request.Name) }, realTime), realTime)
	provider := &v1alpha1.Provider{Spec: v1alpha1.ProviderSpec{MaxInFlight: 2}}
	for _, name := range []string{"a", "b", "c", "d", "e"} {
		limiter.Enter(provider, named(name))
	}
	limiter.Exit(provider)
	limiter.Exit(provider)
	woken = nil
	g.Expect(limiter.Enter(provider, named("c"))).To(BeNil())
	g.Expect(limiter.Enter(provider, named("d"))).To(BeNil())
	g.Expect(woken).To(Equal([]string{"d"}))
}
