package integration

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
)

func notifySignedBy(key string, call provider.Call) error {
	verifier, err := standardwebhooks.NewWebhook(key)
	Expect(err).NotTo(HaveOccurred())
	return verifier.Verify(call.Body, call.Header)
}

var _ = Describe("Notifications", func() {
	It("tells of each revision's review and then the record, once each, signed, and writes nothing on the tenant's objects", func() {
		t := fixture.NewTenant(env)
		channel := t.AddChannel()
		t.Request("send.17")
		review := t.Review("send.17")

		event := channel.AwaitEvent("review.requested send.17")
		Expect(event).To(And(HaveField("SpecVersion", "1.0"),
			HaveField("Source", "/actiongate/tenants/"+t.Name), HaveField("ID", MatchRegexp(`^msg_[0-9a-f]{32}$`))))
		Expect(event.Call.Header.Get("Content-Type")).To(HavePrefix("application/cloudevents+json"))
		Expect(event.Call.Header.Get("webhook-id")).To(Equal(event.ID))
		Expect(event.Call.Query.Get("token")).To(Equal(channel.Token))
		Expect(notifySignedBy(channel.Key, event.Call)).To(Succeed())
		var data struct{ Approval, Summary, Requester, Level string }
		Expect(json.Unmarshal(event.Data, &data)).To(Succeed())
		Expect(data).To(And(HaveField("Approval", review.Name), HaveField("Summary", review.Spec.View.Summary),
			HaveField("Requester", t.Agent.Name), HaveField("Level", "Review")))
		Eventually(channel.Now).Should(HaveField("Shards", ConsistOf(HaveField("LastDeliveredAt", Not(BeNil())))))
		Expect(t.Review("send.17").ObjectMeta).
			To(And(HaveField("Annotations", review.Annotations), HaveField("Generation", review.Generation)))

		By("rotating the key, so that both sign")
		next := fixture.SigningKey()
		channel.SetSecret("key", channel.Key+"\n"+next)
		t.EditQuote("amountCents: 650000")
		t.NextReview(review)
		Eventually(channel.Heard).Should(HaveLen(2))
		t.Approve("send.17")
		ended := channel.AwaitEvent("request.ended send.17")
		Expect(notifySignedBy(channel.Key, ended.Call)).To(Succeed())
		Expect(notifySignedBy(next, ended.Call)).To(Succeed())
		Expect([]byte(ended.Data)).To(MatchJSON(t.Founder.Plugin("audit").Succeeds()))
		Consistently(channel.Heard).
			Should(Equal([]string{"review.requested send.17", "review.requested send.17", "request.ended send.17"}))

		By("keeping a delivery only while it could be repeated")
		Eventually(func(g Gomega) (entries []string) {
			var buckets corev1.ConfigMapList
			g.Expect(env.Admin.List(context.Background(), &buckets, client.InNamespace(localcluster.Namespace),
				client.MatchingLabels{"actiongate.dev/channel-uid": string(channel.UID)})).To(Succeed())
			for _, bucket := range buckets.Items {
				for entry := range bucket.Data {
					entries = append(entries, entry)
				}
			}
			return entries
		}).Should(ConsistOf(HavePrefix("RequestEnded.")))
	})

	It("reminds of a review that is about to expire, but not in the first half of its time", func() {
		t := fixture.NewTenant(env, fixture.ExpiresAfter("12s"))
		channel := t.AddChannel(fixture.Hears(v1alpha1.EventReviewExpiring))
		t.Request("send")
		review := t.Review("send")
		halfway := review.CreationTimestamp.Add(review.Spec.Subject.ExpiresAt.Sub(review.CreationTimestamp.Time) / 2)
		Expect(channel.AwaitEvent("review.expiring send").Call.Time).To(BeTemporally(">=", halfway))
	})

	It("tells of the Notify level, and not of what simply runs", func() {
		t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous), fixture.NoChanges)
		t.AddPolicy("tell", v1alpha1.Rule{Name: "loud", When: "args.message == 'loud'", Level: v1alpha1.LevelNotify})
		channel := t.AddChannel(fixture.Hears(v1alpha1.EventActionTaken))
		t.Request("quiet")
		t.Await("quiet", v1alpha1.PhaseConfirmed)
		t.Request("loud", fixture.Arguments("message: loud"))
		channel.AwaitEvent("action.taken loud")
		Expect(channel.Heard()).To(HaveLen(1))
	})

	It("tells of an outcome that stays unknown, and waits with the record until it is resolved", func() {
		t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous), fixture.NoLookup)
		channel := t.AddChannel(func(c *fixture.Channel) { c.Spec.UnknownAfter = "0s" })
		patient := t.AddChannel(func(c *fixture.Channel) { c.Spec.UnknownAfter = "1h" })
		t.Outbox.NextSends(provider.LoseReply())
		t.Request("send")
		Expect(string(channel.AwaitEvent("outcome.unknown send").Data)).
			To(ContainSubstring(`"phase":"OUTCOME_UNKNOWN"`))
		Expect(t.Resolve(t.Founder, "send",
			v1alpha1.Resolution{Outcome: v1alpha1.ResultApplied, Evidence: "It is in the outbox."})).To(Succeed())
		Eventually(channel.Heard).Should(Equal([]string{"outcome.unknown send", "request.ended send"}))
		Eventually(patient.Heard).Should(Equal([]string{"request.ended send"}))
	})

	It("tells of a partial outcome, and sends its record with the person's finding", func() {
		t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous))
		channel := t.AddChannel()
		t.EndPartly("send")
		Eventually(channel.Heard).Should(Equal([]string{"outcome.partial send"}))
		Expect(t.Resolve(t.Founder, "send",
			v1alpha1.Resolution{Outcome: v1alpha1.ResultApplied, Evidence: "Marked it by hand."})).To(Succeed())
		Expect(string(channel.AwaitEvent("request.ended send").Data)).To(ContainSubstring("Marked it by hand."))
	})

	It("filters by tenant and action, and gives a new channel what still waits", func() {
		t, other := fixture.NewTenant(env), fixture.NewTenant(env)
		other.Request("theirs")
		t.Request("ours")
		other.Review("theirs")
		t.Review("ours")
		wrongAction := t.AddChannel(func(c *fixture.Channel) { c.Spec.Actions = []string{other.Definition.Name} })
		channel := t.AddChannel(func(c *fixture.Channel) {
			c.Spec.Actions = []string{t.Definition.Name, other.Definition.Name}
		})
		channel.AwaitEvent("review.requested ours")
		Consistently(channel.Heard).Should(HaveLen(1))
		Expect(wrongAction.Heard()).To(BeEmpty())
	})

	It("repeats a message under the same ID until it is accepted, and shows the failure without the URL", func() {
		t := fixture.NewTenant(env)
		channel, elsewhere := t.AddChannel(), provider.Start()
		DeferCleanup(elsewhere.Close)
		channel.Receiver.OnSend(provider.Always(provider.Reply{
			Ignore: true, Status: http.StatusTemporaryRedirect,
			Header: http.Header{"Location": {elsewhere.URL}}, Body: "Moved from " + channel.Token,
		}))
		t.Request("send")
		Expect(channel.AwaitReason(v1alpha1.ReasonDeliveryFailed)).
			To(Equal("The receiver answered 307 Temporary Redirect."))
		Expect(channel.Now().Pending).To(BeEquivalentTo(1))

		channel.Receiver.OnSend(nil)
		event := channel.AwaitEvent("review.requested send")
		Expect(channel.Receiver.Sends()).To(HaveEach(HaveField("Body", event.Call.Body)))
		Expect(elsewhere.Sends()).To(BeEmpty())
		channel.AwaitReason(v1alpha1.ReasonReady)
		Expect(channel.Now().Pending).To(BeZero())

		channel.Receiver.Close()
		t.Approve("send")
		Expect(channel.AwaitReason(v1alpha1.ReasonDeliveryFailed)).
			To(Equal("No answer from the receiver: the connection was refused."))
		Expect(env.OperatorLog()).To(ContainSubstring(event.ID))
		everything := env.OperatorLog() +
			env.Admin.Kubectl("get", "events,notificationchannels", "-n", "default", "-o", "yaml").Succeeds()
		Expect(strings.Contains(everything, channel.Token) || strings.Contains(everything, channel.Key)).
			To(BeFalse(), "a secret leaked")
	})

	It("lets neither a hanging receiver nor a refused message hold up anything else", func() {
		t := fixture.NewTenant(env, fixture.NoChanges)
		hanging, picky, hang := t.AddChannel(), t.AddChannel(), provider.Hang()
		hanging.Receiver.OnSend(provider.Always(hang))
		picky.Receiver.OnSend(func(call provider.Call) provider.Reply {
			if strings.Contains(string(call.Body), "review.requested") {
				return provider.Refuse(http.StatusBadRequest)
			}
			return provider.Reply{}
		})
		t.Request("waits", fixture.Arguments("message: Another."))
		Eventually(hang.Before.Reached()).Should(BeClosed())
		picky.AwaitReason(v1alpha1.ReasonDeliveryFailed)
		t.Request("send")
		t.Approve("send")
		t.AwaitSentOnce("send")
		picky.AwaitEvent("request.ended send")
		Expect(hanging.Heard()).To(BeEmpty())
	})

	DescribeTable("leaves a receiver alone when it asks, until the Secret changes", func(reply provider.Reply, reason v1alpha1.Reason, message string) {
		t := fixture.NewTenant(env)
		channel := t.AddChannel()
		channel.Receiver.NextSends(reply)
		t.Request("send")
		Expect(channel.AwaitReason(reason)).To(ContainSubstring(message))
		Consistently(channel.Receiver.Sends, "2s").Should(HaveLen(1))
		channel.SetSecret("url", channel.Receiver.URL+"/new")
		Expect(channel.AwaitEvent("review.requested send").Call.Path).To(Equal("/new"))
	},
		Entry("410", provider.Reply{Ignore: true, Status: 410, Body: "channel_is_archived"},
			v1alpha1.ReasonEndpointGone, "410 Gone (channel_is_archived)"),
		Entry("429", provider.Reply{Ignore: true, Status: 429, Header: http.Header{"Retry-After": {"600"}}},
			v1alpha1.ReasonDeliveryFailed, "429"),
	)

	DescribeTable("stays not Ready when a failed message is withdrawn, until one is accepted", func(status int, reason v1alpha1.Reason) {
		t := fixture.NewTenant(env)
		channel := t.AddChannel(fixture.Hears(v1alpha1.EventReviewRequested))
		channel.Receiver.OnSend(provider.Always(provider.Refuse(status)))
		t.Request("first")
		channel.AwaitReason(reason)
		Expect(fixture.Decide(t.Founder, t.Review("first"), v1alpha1.VerdictDecline, "")).To(Succeed())
		Eventually(channel.Now).Should(And(HaveField("Pending", BeZero()), HaveField("Shards", HaveLen(1))))
		Expect(channel.Now().Shards[0].Reason).To(Equal(reason))
		channel.AwaitReason(reason)

		channel.Receiver.OnSend(nil)
		if reason == v1alpha1.ReasonEndpointGone {
			channel.SetSecret("url", channel.Receiver.URL+"/new")
		}
		t.Request("second", fixture.Arguments("message: Another."))
		channel.AwaitEvent("review.requested second")
		channel.AwaitReason(v1alpha1.ReasonReady)
	},
		Entry("410", http.StatusGone, v1alpha1.ReasonEndpointGone),
		Entry("404", http.StatusNotFound, v1alpha1.ReasonDeliveryFailed),
	)

	It("is not Ready while the operator can't keep its list of deliveries", func() {
		t := fixture.NewTenant(env)
		channel := t.AddChannel(fixture.Hears(v1alpha1.EventReviewRequested))
		t.Request("send")
		Eventually(channel.Now).Should(HaveField("Shards", ConsistOf(HaveField("LastDeliveredAt", Not(BeNil())))))
		list := strings.TrimSpace(env.Admin.Kubectl("get", "configmaps", "-n", localcluster.Namespace, "-o", "name",
			"-l", "actiongate.dev/channel-uid="+string(channel.UID)).Succeeds())
		env.Admin.Kubectl("patch", list, "-n", localcluster.Namespace, "-p", `{"immutable": true}`).Succeeds()
		t.Approve("send")
		Expect(channel.AwaitReason(v1alpha1.ReasonReadFailed)).To(ContainSubstring("immutable"))
		env.Admin.Kubectl("delete", list, "-n", localcluster.Namespace).Succeeds()
		channel.AwaitReason(v1alpha1.ReasonReady)
	})

	It("is not Ready while a filter names what doesn't exist, and delivers what does pass", func() {
		t := fixture.NewTenant(env)
		later := t.Unique("later")
		misspelt := t.AddChannel(func(c *fixture.Channel) { c.Spec.Actions = []string{t.Definition.Name, later} })
		nowhere := t.AddChannel(func(c *fixture.Channel) { c.Spec.NamespaceSelector.MatchLabels["tier"] = "gold" })
		Expect(misspelt.Now().Shards).To(ConsistOf(HaveField("Message", ContainSubstring(later))))
		Expect(nowhere.AwaitReason(v1alpha1.ReasonFilterUnmatched)).To(ContainSubstring("namespaceSelector"))
		t.Request("send")
		misspelt.AwaitEvent("review.requested send")
		misspelt.AwaitReason(v1alpha1.ReasonFilterUnmatched)

		t.Create(&v1alpha1.ActionDefinition{ObjectMeta: metav1.ObjectMeta{Name: later}, Spec: t.Definition.Spec})
		misspelt.AwaitReason(v1alpha1.ReasonReady)
		env.Admin.Kubectl("label", "namespace", t.Name, "tier=gold").Succeeds()
		nowhere.AwaitReason(v1alpha1.ReasonReady)
	})

	It("sends nothing while a credential is unusable or the channel is suspended, and catches up", func() {
		t := fixture.NewTenant(env)
		channel := t.AddChannel(func(c *fixture.Channel) {
			c.Secret.Labels, c.Secret.StringData["key"] = nil, "whsec_c2hvcnQ="
		})
		t.Request("send")
		Expect(channel.AwaitReason(v1alpha1.ReasonBadCredential)).To(ContainSubstring(v1alpha1.LabelCredential))
		fixture.Update(t, channel.Secret, func(s *corev1.Secret) {
			s.Labels = map[string]string{v1alpha1.LabelCredential: "true"}
		})
		Eventually(channel.AwaitReason).WithArguments(v1alpha1.ReasonBadCredential).
			Should(ContainSubstring("24 to 64 random bytes"))

		fixture.Update(t, channel.NotificationChannel, func(c *v1alpha1.NotificationChannel) { c.Spec.Suspend = true })
		channel.AwaitReason(v1alpha1.ReasonSuspended)
		channel.SetSecret("key", channel.Key)
		Eventually(channel.Now).Should(HaveField("Pending", BeEquivalentTo(1)))
		Consistently(channel.Receiver.Sends).Should(BeEmpty())
		fixture.Update(t, channel.NotificationChannel, func(c *v1alpha1.NotificationChannel) { c.Spec.Suspend = false })
		channel.AwaitEvent("review.requested send")
	})

	DescribeTable("refuses a channel that can't work", func(spec, complaint string) {
		manifest := "{apiVersion: actiongate.dev/v1alpha1, kind: NotificationChannel, metadata: {name: mistaken}, spec: {" + spec + "}}"
		Expect(env.Admin.KubectlWithInput("---\n"+manifest, "create", "--dry-run=server", "-f", "-").Fails()).
			To(ContainSubstring(complaint))
	},
		Entry("no destination", "", "exactly one of slack, email and webhook"),
		Entry("durable Slack", "durable: true, slack: {urlFrom: {secretName: a, key: b}}", "spec.durable"),
		Entry("a bad address",
			"email: {provider: p, from: a@b.example, to: ['x@b.example, y@b.example']}", "spec.email.to[0]"),
		Entry("a wildcard action", "actions: ['*'], slack: {urlFrom: {secretName: a, key: b}}", "spec.actions[0]"),
	)

	It("admits the samples", func() {
		Expect(env.Admin.Kubectl("create", "--dry-run=server", "-f", "config/samples/notifications").Succeeds()).
			To(ContainSubstring("notificationchannel"))
	})
})
