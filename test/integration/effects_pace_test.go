package integration

import (
	"fmt"
	"net/http"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
)

var _ = Describe("A sick provider", func() {
	var t *fixture.Tenant
	tenantWith := func(edit func(*v1alpha1.ProviderSpec)) {
		GinkgoHelper()
		t = fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous), fixture.NoLookup, fixture.NoChanges,
			fixture.Timing("2m", "5m"), func(t *fixture.Tenant) { edit(&t.Provider.Spec) })
	}
	requestMany := func(count int) (names []string) {
		GinkgoHelper()
		for i := range count {
			names = append(names, fmt.Sprint("quote-", 100+i))
			t.AddQuote(names[i], 1000)
			t.Request(names[i], fixture.Targets(names[i]))
		}
		return names
	}
	reasons := func(names []string) func() map[v1alpha1.Reason]int {
		return func() map[v1alpha1.Reason]int {
			counts := map[v1alpha1.Reason]int{}
			for _, name := range names {
				counts[t.Status(name).Reason]++
			}
			return counts
		}
	}
	othersKeepTheirPace := func() {
		GinkgoHelper()
		healthy := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous))
		healthy.Await(healthy.Request("meanwhile").Name, v1alpha1.PhaseConfirmed)
	}

	It("gets no more than maxInFlight calls while it hangs, and delays no other provider", func() {
		tenantWith(func(spec *v1alpha1.ProviderSpec) { spec.MaxInFlight = 3 })
		stuck := provider.NewGate()
		t.Outbox.OnSend(provider.Always(provider.Reply{Before: stuck}))
		names := requestMany(12)
		Eventually(t.Outbox.Sends).Should(HaveLen(3))
		othersKeepTheirPace()
		Expect(t.Outbox.Sends()).To(HaveLen(3))

		stuck.Open()
		Eventually(reasons(names)).Should(HaveKeyWithValue(v1alpha1.ReasonApplied, 12))
		Expect(t.Outbox.Sends()).To(HaveLen(12))
	})

	It("gets nothing while it is suspended, and what waited afterwards", func() {
		tenantWith(func(spec *v1alpha1.ProviderSpec) { spec.Suspend = true })
		awaitReadiness(t.Provider, v1alpha1.ReasonSuspended)
		Expect(t.AwaitReason(t.Request("once").Name, v1alpha1.ReasonProviderUnavailable).Status.Message).
			To(ContainSubstring("suspended"))
		Expect(t.Outbox.Sends()).To(BeEmpty())

		fixture.Update(t, t.Provider, func(provider *v1alpha1.Provider) { provider.Spec.Suspend = false })
		t.Await("once", v1alpha1.PhaseConfirmed)
		awaitReadiness(t.Provider, v1alpha1.ReasonReady)
	})

	It("is left alone, by every request, for as long as its Retry-After asks", func() {
		tenantWith(func(spec *v1alpha1.ProviderSpec) { spec.MaxInFlight = 1 })
		t.Outbox.NextSends(provider.Reply{
			Ignore: true, Status: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {"2"}},
		})
		Eventually(reasons(requestMany(3))).Should(HaveKeyWithValue(v1alpha1.ReasonApplied, 3))
		sends := t.Outbox.Sends()
		Expect(sends[1:]).
			To(And(HaveLen(3), HaveEach(HaveField("Time", BeTemporally(">=", sends[0].Time.Add(2*time.Second))))))
		awaitReadiness(t.Provider, v1alpha1.ReasonReady)

		date := time.Now().Add(20 * time.Minute).UTC()
		t.Outbox.NextSends(provider.Reply{
			Ignore: true, Status: http.StatusTooManyRequests,
			Header: http.Header{"Retry-After": {date.Format(http.TimeFormat)}},
		})
		t.Request("later")
		Expect(awaitReadiness(t.Provider, v1alpha1.ReasonPaused)).To(ContainSubstring("Retry-After"))
		Expect(fixture.Get[v1alpha1.Provider](t, t.Provider.Name).Status.PausedUntil.Time).
			To(BeTemporally("~", date, time.Minute))
	})

	It("is paused by a run of 503s, which leaves a few requests to resolve and the rest waiting", func() {
		tenantWith(func(spec *v1alpha1.ProviderSpec) { spec.MaxInFlight, spec.PauseAfterUnknown = 1, 3 })
		t.Outbox.OnSend(provider.Always(provider.Refuse(http.StatusServiceUnavailable)))
		names := requestMany(12)
		Expect(awaitReadiness(t.Provider, v1alpha1.ReasonPaused)).To(ContainSubstring("3 unknown outcomes in a row"))
		Expect(fixture.Get[v1alpha1.Provider](t, t.Provider.Name).Status.PausedUntil.Time).
			To(BeTemporally(">", time.Now()))
		Eventually(reasons(names)).
			Should(Equal(map[v1alpha1.Reason]int{v1alpha1.ReasonNoEvidence: 3, v1alpha1.ReasonProviderUnavailable: 9}))
		othersKeepTheirPace()
		Expect(t.Outbox.Sends()).To(HaveLen(3))

		t.Outbox.OnSend(nil)
		fixture.Update(t, t.Provider, func(provider *v1alpha1.Provider) { provider.Spec.MaxInFlight = 2 })
		Eventually(reasons(names)).
			Should(Equal(map[v1alpha1.Reason]int{v1alpha1.ReasonNoEvidence: 3, v1alpha1.ReasonApplied: 9}))
		awaitReadiness(t.Provider, v1alpha1.ReasonReady)
	})
})
