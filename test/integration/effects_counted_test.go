package integration

import (
	"bytes"
	"net/http"
	"net/smtp"
	"net/url"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
)

// These specs test the tests: each repeats an effect behind the operator's back, as a faulty operator would.
var _ = Describe("The check of effects that ends every spec", func() {
	expectComplaint := func(t *fixture.Tenant, complaint string) {
		GinkgoHelper()
		Expect(InterceptGomegaFailure(t.CheckInvariants)).To(MatchError(ContainSubstring(complaint)))
		t.EffectsMayRepeat = true
	}
	confirmed := func(t *fixture.Tenant, request string) *v1alpha1.Operation {
		GinkgoHelper()
		t.Await(request, v1alpha1.PhaseConfirmed)
		t.CheckInvariants()
		return t.Operation(request)
	}
	callAgain := func(operation *v1alpha1.Operation, token string) {
		GinkgoHelper()
		call, form := operation.Spec.View.Effect.HTTP, url.Values{}
		for name, value := range call.Form {
			form.Set(name, value)
		}
		body, contentType := []byte(form.Encode()), "application/x-www-form-urlencoded"
		if call.JSON != nil {
			body, contentType = call.JSON.Raw, "application/json"
		}
		body = bytes.ReplaceAll(body, []byte(binding.KeyPlaceholder), []byte(operation.Spec.Key))
		again, err := http.NewRequest(call.Method, call.URL, bytes.NewReader(body))
		Expect(err).NotTo(HaveOccurred())
		again.Header = http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {contentType}}
		reply, err := http.DefaultClient.Do(again)
		Expect(err).NotTo(HaveOccurred())
		defer reply.Body.Close()
		Expect(reply).To(HaveHTTPStatus(http.StatusOK, http.StatusCreated))
	}
	expectDoubledMail := func(s *sampleRun, login smtp.Auth) {
		GinkgoHelper()
		const from, to = "hello@studio.example", "founder@studio.example"
		letter := map[string]any{"to": []string{to}, "subject": "Hi", "body": "Hello."}
		operation := confirmed(s.Tenant, s.ask("note", "send-email", letter))
		session, err := smtp.Dial(strings.TrimPrefix(operation.Spec.View.Effect.SMTP.Relay, "smtp://"))
		Expect(err).NotTo(HaveOccurred())
		defer session.Close()
		Expect(session.Hello("gate.studio.example")).To(Succeed())
		if login != nil {
			Expect(session.Auth(login)).To(Succeed())
		}
		Expect(session.Mail(from)).To(Succeed())
		Expect(session.Rcpt(to)).To(Succeed())
		data, err := session.Data()
		Expect(err).NotTo(HaveOccurred())
		mail := "Message-ID: <" + operation.Spec.Key + "@studio.example>\r\n\r\nHello."
		Expect(data.Write([]byte(mail))).Error().NotTo(HaveOccurred())
		Expect(data.Close()).To(Succeed())
		expectComplaint(s.Tenant, "the effects of Operation note")
	}

	It("fails on a doubled call to the scripted provider", func() {
		t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous))
		callAgain(confirmed(t, t.Request("send").Name), "")
		expectComplaint(t, "the effects of Operation send")
	})

	It("fails on a doubled call that holds no key", func() {
		s := installSample("slack-message", map[string]string{"token": "bot-token"}, "https://slack.com", "$URL")
		s.Outbox.OnSend(
			provider.Always(provider.Reply{Body: `{"ok": true, "channel": "C1", "ts": "1.2"}`, Status: 200}))
		callAgain(confirmed(s.Tenant, s.example("import-finished")), "")
		expectComplaint(s.Tenant, "the effects with no key")
	})

	It("fails on a doubled delivery at the CRM", func() {
		s, _ := installCRM()
		s.Approve(s.example("send-q-2041"))
		callAgain(confirmed(s.Tenant, "send-q-2041"), "crm-token")
		expectComplaint(s.Tenant, "the effects of Operation send-q-2041")
	})

	DescribeTable("fails on a doubled refund", func(start func() stripeServer) {
		s := start().install()
		callAgain(confirmed(s.Tenant, s.example("refund-order-1042")), stripeTestKey)
		expectComplaint(s.Tenant, "the effects of Operation refund-order-1042")
	},
		Entry("at the stand-in for Stripe", (&statefulStripe{}).start),
		Entry("at stripe-mock", startStripeMock),
	)

	It("fails on a doubled mail at the strict relay", func() {
		expectDoubledMail((&strictRelay{}).install(""), nil)
	})

	It("fails on a doubled mail at Mailpit", func() {
		relay := startMailpit(false)
		s := relay.install(relay.smtp, v1alpha1.SMTPNone, "correct-horse")
		expectDoubledMail(s, smtp.PlainAuth("", "gate", "correct-horse", "127.0.0.1"))
	})

	It("fails on a provider that it was not told of", func() {
		forgotten := provider.Start()
		DeferCleanup(forgotten.Close)
		t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous), func(t *fixture.Tenant) {
			t.Provider.Spec.HTTP.URL = forgotten.URL
		})
		t.Await(t.Request("send").Name, v1alpha1.PhaseConfirmed)
		expectComplaint(t, "Call CountEffects")
	})
})
