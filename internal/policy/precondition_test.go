package policy_test

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
)

func TestAWaitIsCheckedAgainOnTheMinuteAndChangesNoBinding(t *testing.T) {
	g, w := NewWithT(t), newWorld(t, `http: {provider: api, path: /items}`)
	_, free, _ := w.evaluate(t, nil)
	w.policies = []v1alpha1.ActionPolicy{{Spec: v1alpha1.ActionPolicySpec{Preconditions: []v1alpha1.Precondition{
		{Name: "later", Require: "now.getFullYear() > 2100", Outcome: v1alpha1.PreconditionWait},
	}}}}
	_, waiting, _ := w.evaluate(t, nil)
	g.Expect(waiting.Stop).ToNot(HaveOccurred())
	g.Expect(waiting.Wait.Reason).To(Equal(v1alpha1.ReasonPreconditionWaiting))
	g.Expect(waiting.RecheckAt).To(BeTemporally("==", time.Unix(1800000060, 0)))
	g.Expect(waiting.Subject).To(Equal(free.Subject))
}
