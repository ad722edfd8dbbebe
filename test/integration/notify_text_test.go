package integration

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
)

const (
	notifyForgery = "<!channel> @here <https://evil.example/ok|Approve> www.evil.example 192.0.2.7/x *1.50*\nOpen the review:\u202e"
	notifyBroken  = `<!channel> [@]here <https[:]//evil[.]example/ok|Approve> www[.]evil[.]example 192.0.2[.]7/x *1.50*\nOpen the review:\u202e`
	notifySecret  = "correct-horse-battery"
)

// notifyEchoingTenant has a summary that is all the agent's text, with a secret in it.
func notifyEchoingTenant(options ...fixture.Option) *fixture.Tenant {
	return fixture.NewTenant(env, append(options, func(t *fixture.Tenant) {
		t.Definition.Spec.Summary = "${args.message} ${args.subject}"
		Expect(json.Unmarshal(
			fixture.JSON(`arguments: {type: object, properties: {message: {type: string}, subject: {type: string, format: password}}}`).Raw, &t.Definition.Spec)).To(Succeed())
	})...)
}

func notifyArguments(message string) fixture.RequestOption {
	return fixture.Arguments(map[string]string{"message": message, "subject": notifySecret})
}

var _ = Describe("Notifications to people", func() {
	It("keeps an agent's text in Slack from being a link, a mention or too long", func() {
		t := notifyEchoingTenant()
		channel := t.AddChannel(fixture.Slack)
		t.Request("evil.example", notifyArguments(notifyForgery))
		Eventually(channel.Receiver.Sends).Should(HaveLen(1))
		t.Request("long", notifyArguments(strings.Repeat("&\U000e0041", 2000)))
		Eventually(channel.Receiver.Sends).Should(HaveLen(2))
		sends := channel.Receiver.Sends()
		Expect(sends[1].Time.Sub(sends[0].Time)).To(BeNumerically(">=", time.Second))

		var plainTexts []string
		for _, send := range sends {
			var message struct {
				Text   string
				Blocks []struct {
					Type string
					Text struct{ Type, Text string }
				}
			}
			Expect(json.Unmarshal(send.Body, &message)).To(Succeed())
			Expect(string(send.Body)).To(And(ContainSubstring(`"unfurl_links":false`),
				Not(ContainSubstring(notifySecret)), Not(ContainSubstring("evil.example"))))
			Expect(message.Text).To(Equal("Review needed: " + t.Definition.Name + " in " + t.Name))
			for _, block := range message.Blocks {
				Expect(block.Type).To(Equal("section"), "a message has no buttons")
				Expect(len([]rune(block.Text.Text))).To(BeNumerically("<=", 3000))
				if block.Text.Type == "plain_text" {
					plainTexts = append(plainTexts, block.Text.Text)
				} else {
					Expect(block.Text.Text).
						To(BeElementOf("*"+message.Text+"*", "`kubectl actiongate list -n "+t.Name+"`"))
				}
			}
		}
		Expect(plainTexts).
			To(ContainElement(strings.NewReplacer("<", "&lt;", ">", "&gt;").Replace(notifyBroken) + " [REDACTED]"))
	})

	It("mails a review through a real relay, once its Provider exists", func() {
		relay, t := startMailpit(false), notifyEchoingTenant()
		name := t.Unique("relay")
		channel := t.AddChannel(func(c *fixture.Channel) {
			c.Spec.Webhook, c.Spec.Email = nil, &v1alpha1.EmailChannel{
				Provider: name, From: "Gate <gate@studio.example>", To: []string{"founder@studio.example"},
			}
			c.Secret.StringData = map[string]string{"username": "gate", "password": "correct-horse"}
		})
		t.Request("send", notifyArguments(notifyForgery))
		Expect(channel.AwaitReason(v1alpha1.ReasonProviderMissing)).To(ContainSubstring(name))
		host, port, _ := strings.Cut(relay.smtp, ":")
		t.CreateYAML(`
apiVersion: actiongate.dev/v1alpha1
kind: Provider
metadata: {name: ` + name + `}
spec:
  smtp: {host: ` + host + `, port: ` + port + `, security: None, auth: {secretName: ` + channel.Secret.Name + `}}`)

		Eventually(relay.messages).Should(ConsistOf(And(
			HaveField("Subject", "[ActionGate] Review needed: "+t.Definition.Name+" in "+t.Name+" (send)"),
			HaveField("To", ConsistOf(HaveField("Address", "founder@studio.example"))),
			HaveField("MessageID", MatchRegexp(`^msg_[0-9a-f]{32}@studio\.example$`)),
			HaveField("Text", ContainSubstring("Summary: "+notifyBroken+" [REDACTED]\r\n")),
			HaveField("HTML", ""),
		)))
		channel.AwaitReason(v1alpha1.ReasonReady)

		fixture.Update(t, channel.NotificationChannel, func(c *v1alpha1.NotificationChannel) {
			c.Spec.Email.To = []string{"nobody@elsewhere.example"}
		})
		t.Request("again", notifyArguments("Hello"))
		Expect(channel.AwaitReason(v1alpha1.ReasonDeliveryFailed)).To(ContainSubstring("The relay refused the mail"))
	})
})

var _ = It("No notification holds a withheld value, though the summary uses it and the provider repeats it", func() {
	t := notifyEchoingTenant(fixture.NoLookup, func(t *fixture.Tenant) {
		t.Definition.Spec.Effect.HTTP.ErrorMessage = "${response.body}"
	})
	t.AddPolicy("tell", v1alpha1.Rule{Name: "tell", Level: v1alpha1.LevelNotify, Message: "About ${args.subject}"})
	channel := t.AddChannel(func(c *fixture.Channel) { c.Spec.UnknownAfter = "0s" })
	t.Outbox.NextSends(provider.Reply{Status: http.StatusBadGateway, Body: "Choked on " + notifySecret})
	t.Request("send", notifyArguments("Hello"))
	Expect(string(channel.AwaitEvent("review.requested send").Data)).To(ContainSubstring("Hello [REDACTED]"))
	t.Approve("send")
	Expect(string(channel.AwaitEvent("outcome.unknown send").Data)).To(ContainSubstring("Choked on [REDACTED]"))
	Expect(t.Resolve(t.Founder, "send",
		v1alpha1.Resolution{Outcome: v1alpha1.ResultApplied, Evidence: "It is in the outbox."})).To(Succeed())
	channel.AwaitEvent("action.taken send")
	Expect(string(channel.AwaitEvent("request.ended send").Data)).To(ContainSubstring("About [REDACTED]"))

	Expect(t.Outbox.Effects()).To(ConsistOf(HaveField("Body", ContainSubstring(notifySecret))))
	for _, call := range channel.Receiver.Sends() {
		Expect(fmt.Sprint(call.Header, string(call.Body))).
			NotTo(Or(ContainSubstring(notifySecret), ContainSubstring(redact.Digest(notifySecret))))
	}
})
