package e2e

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/apitap"
	"actiongate.dev/actiongate/test/fixture"
)

var _ = DescribeTable("An operator whose cache has an approval, but not the Reject that followed, denies the request",
	func(meanwhile func(*fixture.Tenant)) {
		tap, lag := startBehindTap()
		t := fixture.NewTenant(idleCluster())
		t.Request("send")
		approval := t.Review("send")
		// The hold is taken between the cached evaluation and the live one.
		taking := tap.Trap(apitap.Write{Path: "/leases", Body: `"name":"send"`}.In(t.Name), apitap.HoldBefore)
		t.Approve("send")
		Eventually(taking.Sprung).Should(BeClosed())

		lag.Freeze("approvals", time.Hour)
		Expect(fixture.Decide(t.Partner, approval, v1alpha1.VerdictReject, "Wrong price.")).To(Succeed())
		meanwhile(t)
		taking.Release()

		ended := t.AwaitUnsent("send", v1alpha1.PhaseDenied, v1alpha1.ReasonRejected)
		Expect(ended.Revisions).To(HaveLen(1))
	},
	Entry("where it would send", func(*fixture.Tenant) {}),
	Entry("where it would ask people again", func(t *fixture.Tenant) { t.EditQuote("amountCents: 650000") }),
	Entry("where it would wait", func(t *fixture.Tenant) { t.Freeze("pause") }),
	Entry("where it would end as cancelled", func(t *fixture.Tenant) { Expect(t.Cancel(t.Agent, "send")).To(Succeed()) }),
)
