package e2e

import (
	"context"
	"encoding/json"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/internal/store/anchor"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
	"actiongate.dev/actiongate/test/testenv"
)

var _ = It("Channels hear once of what ended before a restart, or outside their filter", func(ctx context.Context) {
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

var _ = It("Channels get checkpoints, and what was archived unsent", long, func(ctx context.Context) {
	env := testenv.Start(testenv.Options{NoOperator: true})
	operator, _ := env.StartOperatorWithArchive("--archive-after=1s")
	t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelNotify))
	durable := t.AddChannel(fixture.Durable)
	wanted := fixture.Hears(v1alpha1.EventActionTaken, v1alpha1.EventRequestEnded)
	refusing := func(c *fixture.Channel) { c.Receiver.OnSend(provider.Always(provider.Refuse(503))) }
	beforeRestart, afterRestart := t.AddChannel(wanted, refusing), t.AddChannel(wanted, refusing)
	t.Request("sent")
	record := durable.AwaitEvent("request.ended sent").Data
	Eventually(func() error { return env.Admin.Get(ctx, t.Key("sent"), &v1alpha1.Operation{}) }).
		Should(MatchError(apierrors.IsNotFound, "IsNotFound"))

	var sent struct{ Checkpoint string }
	Expect(json.Unmarshal(durable.AwaitEvent("archive.checkpoint "+anchor.ConfigMapName).Data, &sent)).To(Succeed())
	known, err := anchor.Read(ctx, env.Admin, localcluster.Namespace)
	Expect(err).NotTo(HaveOccurred())
	Expect(known.PublicKey.Open(sent.Checkpoint)).To(HaveField("Tree.N", BeEquivalentTo(1)))

	catchUp := func(channel *fixture.Channel) {
		GinkgoHelper()
		channel.Receiver.OnSend(nil)
		channel.SetSecret("key", fixture.SigningKey())
		Eventually(channel.Heard).Should(ConsistOf("action.taken sent", "request.ended sent"))
		Expect([]byte(channel.AwaitEvent("request.ended sent").Data)).To(MatchJSON([]byte(record)))
	}
	catchUp(beforeRestart)
	Eventually(recordsOf).WithArguments(t, "deliveries").
		Should(ContainElement(And(HaveField("ObjectMeta.Name", ContainSubstring(string(afterRestart.UID))),
			HaveField("Data", HaveLen(2)))))
	Expect(operator.Stop()).To(Succeed())
	Expect(operator.Start(ctx)).To(Succeed())
	catchUp(afterRestart)
	Consistently(durable.Heard).Should(HaveLen(2))
	t.EffectsMayRepeat = true // The Operation that accounts for the effect has left the cluster.
	Expect(t.Outbox.Effects()).To(HaveLen(1))
})
