package e2e

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
)

var _ = Describe("BudgetUsages", func() {
	It("agree on a shared sum, and come to rest, under two shards that overlap", func() {
		env := idleCluster()
		env.StartOperator("--shard=east", "--namespace-selector=usage-side!=west")
		env.StartOperator("--shard=all")
		east, west := fixture.NewTenant(env), fixture.NewTenant(env)
		fixture.Update(west, fixture.Get[corev1.Namespace](west, west.Name), func(n *corev1.Namespace) {
			n.Labels["usage-side"] = "west"
		})
		fixture.Update(east, east.AddPolicy("shared"), func(policy *v1alpha1.ActionPolicy) {
			policy.Spec.Match.Actions = append(policy.Spec.Match.Actions, west.Definition.Name)
			policy.Spec.Budgets = []v1alpha1.Budget{
				{Name: "all", Per: "'all'", Limit: 10, Window: "1h", Level: v1alpha1.LevelReview},
			}
		})
		for _, t := range []*fixture.Tenant{east, west} {
			t.AwaitSentOnce(t.RequestQuote("small", 100))
		}
		Eventually(east.Spent).Should(Equal([]int64{2}))
		Eventually(west.Spent).Should(Equal([]int64{2}))
		both := func() []v1alpha1.BudgetUsage { return append(east.Usages(), west.Usages()...) }
		Consistently(both, "2s").Should(Equal(both()))
	})
})
