package e2e

import (
	"path/filepath"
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
		kubeconfig := filepath.Join(GinkgoT().TempDir(), "kubeconfig")
		var err error
		tap, err = apitap.Start(idleCluster().Access, kubeconfig)
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(tap.Close)
		lag = tap.Lag()
		idleCluster().StartOperator("--kubeconfig=" + kubeconfig)
		t = fixture.NewTenant(idleCluster(), fixture.Level(v1alpha1.LevelAutonomous), fixture.NoTarget, fixture.NoLookup, fixture.Timing("2m", "5m"))
	})

	// overtaken has the operator about to take a hold for the request "again", with caches that will stay as they were then.
	// Another operator sends the request "send" meanwhile.
	overtaken := func(reply provider.Reply, phase v1alpha1.Phase, options ...fixture.RequestOption) {
		GinkgoHelper()
		first := tap.Trap(apitap.Write{Path: "/leases", Body: `/send"`}, apitap.HoldBefore)
		t.Request("send", fixture.Targets())
		Eventually(first.Sprung).Should(BeClosed())
		for _, resource := range []string{"operations", "leases", "configmaps"} {
			lag.Freeze(resource, 8*time.Second)
		}
		t.Outbox.NextSends(reply)
		other := idleCluster().StartOperator()
		t.Await("send", phase)
		other.Kill()
		t.Request("again", append(options, fixture.Targets())...)
	}

	It("still finds that a twin was applied", func() {
		overtaken(provider.Reply{}, v1alpha1.PhaseConfirmed)
		t.AwaitDuplicate("again", "send")
		Expect(t.Outbox.Sends()).To(HaveLen(1))
	})

	It("still finds that the requester has an unknown outcome", func() {
		overtaken(provider.LoseReply(), v1alpha1.PhaseOutcomeUnknown, fixture.Arguments("message: In other words"))
		t.Review("again")
		Expect(t.Outbox.Sends()).To(HaveLen(1))
	})
})
