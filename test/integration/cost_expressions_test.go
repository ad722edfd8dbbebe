package integration

import (
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
)

const longListSchema = `
type: object
properties:
  subject: {type: string, default: Hello}
  message: {type: string}
  xs: {type: array, items: {type: integer}}
`

var _ = Describe("A long list among the arguments", func() {
	requestWith := func(rule string, items int) *fixture.Tenant {
		GinkgoHelper()
		t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous), func(t *fixture.Tenant) {
			t.Definition.Spec.Arguments = fixture.JSON(longListSchema)
			t.Definition.Spec.Authority.Rules = []v1alpha1.Rule{
				{Name: "odd", When: rule, Level: v1alpha1.LevelForbidden},
			}
		})
		t.Request("long", fixture.Arguments(map[string]any{"message": "Hello", "xs": slices.Repeat([]int{1}, items)}))
		return t
	}

	It("is passed over, and the request is sent", func() {
		requestWith("args.xs.exists(x, x > 100)", 40_000).AwaitSentOnce("long")
	})

	It("is refused by the stated limit where each item is compared with every other", func() {
		t := requestWith("args.xs.exists(x, x + 1 in args.xs)", 3_000)
		status := t.AwaitUnsent("long", v1alpha1.PhaseDenied, v1alpha1.ReasonExpressionFailed)
		Expect(status.Message).To(ContainSubstring("limit of 5,000,000 steps"))
	})
})
