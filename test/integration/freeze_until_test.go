package integration

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
)

var _ = Describe("A freeze's until", func() {
	It("lifts no freeze by a wrong time zone or year, and says when it brings none back", func() {
		t := fixture.NewTenant(env)
		t.Grant("freezer", fixture.Freezer, t.Founder)
		t.Freeze("incident")
		until := func(ago time.Duration) string {
			return fmt.Sprintf(`{"until": %q}`, time.Now().Add(-ago).UTC().Format(time.RFC3339))
		}
		inForce := func() bool { return fixture.Get[v1alpha1.ActionFreeze](t, "incident").InForce(time.Now()) }

		for _, ago := range []time.Duration{30 * time.Minute, 365 * 24 * time.Hour} {
			Expect(fixture.PatchSpec(t.Founder, t.NewFreeze("incident"), until(ago))).
				To(MatchError(ContainSubstring("the freeze would be lifted")))
		}
		Expect(inForce()).To(BeTrue())

		Expect(fixture.PatchSpec(t.Founder, t.NewFreeze("incident"), until(0))).To(Succeed())
		Expect(inForce()).To(BeFalse())
		patch := `{"spec": ` + until(time.Hour) + `}`
		again := t.Founder.Kubectl("patch", "actionfreeze", "incident", "--type=merge", "-p", patch)
		again.Succeeds()
		Expect(again.Stderr).To(ContainSubstring("still holds nothing back"))
	})
})
