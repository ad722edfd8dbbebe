package e2e

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/shop"
)

var _ = Describe("A transaction in PostgreSQL", func() {
	It("changes a row once, with no person, if the operator is killed before, during or after COMMIT", func() {
		server, env := fixture.StartPostgres(), idleCluster()
		operator := env.StartOperator()
		tenants, stalls := map[shop.Point]*fixture.ShopTenant{}, map[shop.Point]*shop.Stall{}
		for _, point := range shop.Points {
			tenants[point] = fixture.NewShopTenant(env, server)
			stalls[point] = tenants[point].DB.StallAt(point)
			tenants[point].Correct("fix", "buyer@acme.example", "It bounced.")
		}
		for _, t := range tenants {
			t.Approve("fix")
		}
		for _, stall := range stalls {
			stall.Await()
		}

		operator.Kill()
		Expect(operator.Start(context.Background())).To(Succeed())

		stalls[shop.DuringCommit].Finish()
		for point, t := range tenants {
			t.AwaitSettled("fix", point)
			Expect(t.DB.Email()).To(Equal("buyer@acme.example"))
			Expect(t.Operation("fix").Status.Attempts[0].AnsweredAt).To(BeNil(), "its sender was killed")
			Expect(t.Status("fix").Revisions).To(HaveLen(1))
		}
	})
})
