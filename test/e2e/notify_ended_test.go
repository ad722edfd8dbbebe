package e2e

import (
	"context"
	"encoding/json"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
)

var _ = It("Channels hear once of what ended before a restart, and of more as a filter widens", func(ctx context.Context) {
	env := idleCluster()
	operator := env.StartOperator()
	t, other := fixture.NewTenant(env), fixture.NewTenant(env)
	end := func(t *fixture.Tenant, name string) {
		t.Request(name, fixture.Targets("none"))
		t.Await(name, v1alpha1.PhaseConflict)
	}
	end(other, "elsewhere")
	end(t, "early")
	durable := t.AddChannel(fixture.Durable, func(c *fixture.Channel) {
		c.Spec.NamespaceSelector.MatchLabels = map[string]string{"audited-by": t.Name}
	})
	audit := func(tenant *fixture.Tenant) {
		fixture.Update(tenant, fixture.Get[corev1.Namespace](tenant, tenant.Name), func(n *corev1.Namespace) {
			n.Labels["audited-by"] = t.Name
		})
	}
	audit(t)
	durable.AwaitEvent("request.ended early")
	down := t.AddChannel(fixture.Hears(v1alpha1.EventRequestEnded), func(c *fixture.Channel) {
		c.Receiver.OnSend(provider.Always(provider.Refuse(503)))
	})
	end(t, "late")
	durable.AwaitEvent("request.ended late")
	down.AwaitReason(v1alpha1.ReasonDeliveryFailed)
	Expect(operator.Stop()).To(Succeed())

	down.Receiver.OnSend(nil)
	Expect(operator.Start(ctx)).To(Succeed())
	var record struct{ Request string }
	Expect(json.Unmarshal(down.AwaitEvent("request.ended late").Data, &record)).To(Succeed())
	Expect(record.Request).To(Equal("late"))
	audit(other)
	durable.AwaitEvent("request.ended elsewhere")
	Consistently(durable.Heard).Should(HaveLen(3))
})
