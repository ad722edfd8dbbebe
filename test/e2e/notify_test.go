package e2e

import (
	"context"
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
)

var _ = Describe("Notifications", func() {
	It("survive a crash: what was cut off is repeated under its ID, what was delivered is not, and a failure still shows", func(ctx context.Context) {
		env := idleCluster()
		operator := env.StartOperator("--inbox-url=https://inbox.example/gate/")
		t := fixture.NewTenant(env)
		channel, slack := t.AddChannel(), t.AddChannel(fixture.Slack)
		t.Request("first")
		link := fmt.Sprintf("https://inbox.example/gate/reviews/%s/%s", t.Name, t.Review("first").Name)
		Expect(string(channel.AwaitEvent("review.requested first").Data)).To(ContainSubstring(`"link":"` + link + `"`))
		Eventually(slack.Receiver.Sends).Should(ConsistOf(HaveField("Body", ContainSubstring(link+"|Open the review"))))

		By("giving another channel a failure that has no message left to try")
		gone := t.AddChannel(fixture.Hears(v1alpha1.EventRequestEnded))
		gone.Receiver.OnSend(provider.Always(provider.Refuse(410)))
		fixture.Update(t, channel.NotificationChannel, func(c *v1alpha1.NotificationChannel) {
			c.Spec.Events = []v1alpha1.NotificationEvent{v1alpha1.EventReviewRequested}
		})
		Eventually(channel.Now).Should(HaveField("ObservedGeneration", BeEquivalentTo(2)))
		t.Request("ended", fixture.Targets("none"))
		t.Await("ended", v1alpha1.PhaseConflict)
		gone.AwaitReason(v1alpha1.ReasonEndpointGone)
		t.DeleteRequest("ended")
		Expect(env.Admin.Delete(ctx, t.Operation("ended"))).To(Succeed())
		Eventually(gone.Now).Should(HaveField("Pending", BeZero()))

		gate := provider.NewGate()
		channel.Receiver.NextSends(provider.Reply{After: gate})
		t.Request("second", fixture.Arguments("message: Another."))
		Eventually(gate.Reached()).Should(BeClosed())
		operator.Kill()
		Expect(operator.Start(ctx)).To(Succeed())

		Eventually(channel.Heard).Should(HaveLen(3))
		Consistently(channel.Heard).
			Should(Equal([]string{"review.requested first", "review.requested second", "review.requested second"}))
		events := channel.Accepted()
		Expect(events[2].ID).To(And(Equal(events[1].ID), Not(Equal(events[0].ID))))
		Expect(gone.Now().Shards).To(ConsistOf(HaveField("Reason", v1alpha1.ReasonEndpointGone)))
	})

	It("come once from each of two shards, and one shard's success hides no failure of the other", func() {
		env := idleCluster()
		env.StartOperator("--shard=east", "--namespace-selector=notify-side!=west")
		env.StartOperator("--shard=west", "--namespace-selector=notify-side=west")
		east, west := fixture.NewTenant(env), fixture.NewTenant(env)
		fixture.Update(west, fixture.Get[corev1.Namespace](west, west.Name), func(n *corev1.Namespace) {
			n.Labels["notify-side"] = "west"
		})
		channel := east.AddChannel(func(c *fixture.Channel) {
			c.Spec.NamespaceSelector, c.Spec.Actions = nil, []string{east.Definition.Name, west.Definition.Name}
		})
		channel.Receiver.OnSend(provider.Always(provider.Refuse(503)))
		west.Request("west")
		channel.AwaitReason(v1alpha1.ReasonDeliveryFailed)
		Eventually(channel.Now).Should(HaveField("Shards", HaveExactElements(
			And(HaveField("Name", "east"), HaveField("Reason", v1alpha1.ReasonReady)),
			And(HaveField("Name", "west"), HaveField("Pending", BeEquivalentTo(1))))))
		channel.AwaitReason(v1alpha1.ReasonDeliveryFailed)

		channel.Receiver.OnSend(nil)
		channel.AwaitEvent("review.requested west")
		east.Request("east")
		channel.AwaitEvent("review.requested east")
		channel.AwaitReason(v1alpha1.ReasonReady)
		Consistently(channel.Heard).Should(HaveLen(2))
	})
})
