package e2e

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/apitap"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
)

var _ = Describe("An operator whose watches have stalled", func() {
	var (
		t   *fixture.Tenant
		tap *apitap.Tap
		lag *apitap.Lag
	)
	BeforeEach(func() {
		tap, lag = startBehindTap()
		t = fixture.NewTenant(idleCluster(), fixture.Level(v1alpha1.LevelAutonomous),
			fixture.NoTarget, fixture.NoLookup, fixture.Timing("2m", "5m"))
	})

	const stall = 5 * time.Second
	holdOf := func(request string) apitap.Write {
		return apitap.Write{Path: "/leases", Body: `"name":"` + request + `"`}.In(t.Name)
	}

	It("doesn't send a twin that was made while the first was in flight", func() {
		lag.Freeze("operations", stall)
		lag.Freeze("leases", stall)
		gate := provider.NewGate()
		t.Outbox.NextSends(provider.Reply{After: gate})
		t.Request("send", fixture.Targets())
		Eventually(gate.Reached()).Should(BeClosed())
		taking := tap.Trap(holdOf("again"), apitap.HoldBefore)
		t.Request("again", fixture.Targets())
		// On a slow machine the watches are back by now, and the request waits as usual.
		Eventually(func() bool { return taking.IsSprung() || t.Status("again").WaitingFor != nil }).Should(BeTrue())
		gate.Open()
		t.AwaitSentOnce("send")

		taking.Release()
		t.AwaitDuplicate("again", "send")
		Expect(t.Outbox.Sends()).To(HaveLen(1))
	})

	It("still finds that another operator left the requester with an unknown outcome", func() {
		stuck := tap.Trap(holdOf("send"), apitap.HoldBefore)
		t.Request("send", fixture.Targets())
		Eventually(stuck.Sprung).Should(BeClosed())
		for _, resource := range []string{"operations", "leases", "configmaps"} {
			lag.Freeze(resource, 2*stall)
		}
		t.Outbox.NextSends(provider.LoseReply())
		other := idleCluster().StartOperator()
		t.Await("send", v1alpha1.PhaseOutcomeUnknown)
		other.Kill()

		t.Request("again", fixture.Targets(), fixture.Arguments("message: In other words"))
		t.Review("again")
		Expect(t.Outbox.Sends()).To(HaveLen(1))
	})
})
