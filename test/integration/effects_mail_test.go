package integration

import (
	"bufio"
	"context"
	"crypto/tls"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/mail"
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/test/fixture"
)

// mailpit is a real relay that wants a login, and refuses recipients outside two domains.
type mailpit struct {
	smtp, api   string
	certificate loopbackCertificate
}

type mailpitMessage struct {
	ID, MessageID, Subject, Text, HTML string
	From                               mail.Address
	To, Cc, Bcc, ReplyTo               []mail.Address
}

func startMailpit(startTLS bool) *mailpit {
	GinkgoHelper()
	m := &mailpit{smtp: unusedAddress(), api: unusedAddress(), certificate: newLoopbackCertificate()}
	dir := GinkgoT().TempDir()
	file := func(name, content string) string {
		path := filepath.Join(dir, name)
		Expect(os.WriteFile(path, []byte(content), 0o600)).To(Succeed())
		return path
	}
	args := []string{
		"--smtp", m.smtp, "--listen", m.api, "--disable-version-check", "--smtp-disable-rdns",
		"--smtp-auth-file", file("users", "gate:correct-horse\n"),
		"--smtp-allowed-recipients", `@(acme|studio)\.example$`,
	}
	if startTLS {
		args = append(args, "--smtp-require-starttls",
			"--smtp-tls-cert", file("tls.crt", m.certificate.certPEM),
			"--smtp-tls-key", file("tls.key", m.certificate.keyPEM))
	} else {
		args = append(args, "--smtp-auth-allow-insecure")
	}
	startSampleServer("mailpit", []string{m.smtp, m.api}, args...)
	return m
}

// install points the email sample at an address that shows the relay's certificate.
func (m *mailpit) install(address string, security v1alpha1.SMTPSecurity, password string) *sampleRun {
	GinkgoHelper()
	host, port, _ := strings.Cut(address, ":")
	fields := []string{host, "port: " + port, "security: " + string(security)}
	if security != v1alpha1.SMTPNone {
		fields = append(fields, "tls: {ca: {secretName: mail-relay-$TENANT, key: ca.crt}}")
	}
	s := installSample("email",
		map[string]string{"username": "gate", "password": password, "ca.crt": m.certificate.certPEM},
		"smtp.studio.example", strings.Join(fields, "\n    "))
	s.CountEffects(address, m.effects)
	return s
}

func (m *mailpit) effects() (ids []string) {
	for _, message := range m.messages() {
		ids = append(ids, message.MessageID)
	}
	return ids
}

func (m *mailpit) messages() []mailpitMessage {
	GinkgoHelper()
	get := func(path string, into any) {
		reply, err := http.Get("http://" + m.api + "/api/v1/" + path)
		Expect(err).NotTo(HaveOccurred())
		defer reply.Body.Close()
		Expect(json.NewDecoder(reply.Body).Decode(into)).To(Succeed())
	}
	var list struct{ Messages []mailpitMessage }
	get("messages", &list)
	for i, summary := range list.Messages {
		get("message/"+summary.ID, &list.Messages[i])
	}
	return list.Messages
}

// swallowLast250 listens with TLS in front of the relay, and hangs up in place of the answer to a mail's final dot.
func (m *mailpit) swallowLast250() string {
	GinkgoHelper()
	listener, err := tls.Listen("tcp", "127.0.0.1:0",
		&tls.Config{Certificates: []tls.Certificate{m.certificate.Certificate}})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(listener.Close)
	relay := func(sender net.Conn) {
		defer sender.Close()
		server, err := net.Dial("tcp", m.smtp)
		if err != nil {
			return
		}
		defer server.Close()
		go func() { _, _ = io.Copy(server, sender) }()
		for lines := bufio.NewScanner(server); lines.Scan(); {
			_, _ = io.WriteString(sender, lines.Text()+"\r\n")
			if strings.HasPrefix(lines.Text(), "354") {
				lines.Scan()
				return
			}
		}
	}
	go func() {
		for sender, err := listener.Accept(); err == nil; sender, err = listener.Accept() {
			go relay(sender)
		}
	}()
	return listener.Addr().String()
}

var _ = Describe("The email sample", func() {
	letter := func(subject string, to ...string) map[string]any {
		return map[string]any{"to": to, "subject": subject, "body": "Hello."}
	}
	addresses := func(list ...string) (parsed []mail.Address) {
		for _, address := range list {
			parsed = append(parsed, mail.Address{Address: address})
		}
		return parsed
	}

	It("sends one mail to everyone, as text and escaped HTML, over STARTTLS with a login", func() {
		relay := startMailpit(true)
		s := relay.install(relay.smtp, v1alpha1.SMTPStartTLS, "correct-horse\r\n")
		s.Approve(s.example("kickoff-notes"))
		receipt := s.receipt("kickoff-notes")

		Expect(relay.messages()).To(HaveLen(1))
		got, id := relay.messages()[0], s.Operation("kickoff-notes").Spec.Key+"@studio.example"
		Expect(got.MessageID).To(Equal(id))
		Expect(receipt).To(And(ContainSubstring(`"messageID":%q`, id), ContainSubstring("queued as "+got.ID)))
		Expect(got.From).To(Equal(mail.Address{Name: "Studio", Address: "hello@studio.example"}))
		Expect(got.To).To(Equal(addresses("buyer@acme.example", "legal@acme.example")))
		Expect(got.Cc).To(Equal(addresses("founder@studio.example")))
		Expect(got.Bcc).To(Equal(addresses("archive@studio.example")))
		Expect(got.ReplyTo).To(Equal(addresses("support@studio.example")))
		Expect(got.Subject).To(Equal("Notes from the kickoff"))
		Expect(got.Text).To(HavePrefix("We agreed on scope & budget. The first draft is due in <2 weeks."))
		Expect(got.HTML).To(ContainSubstring("scope &amp; budget. The first draft is due in &lt;2 weeks.</p>"))
	})

	It("sends to nobody if one recipient is refused, and lets no value add a header or a command", func() {
		relay := startMailpit(true)
		s := relay.install(relay.smtp, v1alpha1.SMTPStartTLS, "correct-horse")
		s.Approve(s.ask("one-refused", "send-email", letter("Hi", "buyer@acme.example", "nobody@elsewhere.example")))
		Expect(s.Await("one-refused", v1alpha1.PhaseFailed).Status.Message).
			To(ContainSubstring("nobody@elsewhere.example"))

		s.Await(s.ask("in-subject", "send-email", letter("Hi\r\nBcc: extra@acme.example", "founder@studio.example")),
			v1alpha1.PhaseDenied)
		s.Await(s.ask("encoded", "send-email", letter("Notes =?utf-8?b?UGF5IG5vdw==?=", "founder@studio.example")),
			v1alpha1.PhaseDenied)
		inAddress := s.NewRequest("in-address", fixture.Action(s.renamed("send-email")), fixture.Targets(),
			fixture.Arguments(letter("Hi", "extra@acme.example\r\nCc: founder@studio.example")))
		Expect(s.Agent.Create(context.Background(), inAddress)).To(fixture.BeRefused(v1alpha1.ReasonInvalidArguments))
		Expect(relay.messages()).To(BeEmpty())

		inBody := letter("Grüße", "founder@studio.example")
		inBody["body"] = "One\r\n.\r\nRSET\n.\nTwo"
		s.Await(s.ask("in-body", "send-email", inBody), v1alpha1.PhaseConfirmed)
		Expect(relay.messages()).To(ConsistOf(
			And(HaveField("Subject", "Grüße"), HaveField("Text", HavePrefix("One\r\n.\r\nRSET\r\n.\r\nTwo")))))
	})

	It("waits out a wrong password, and sends once it is corrected", func() {
		relay := startMailpit(true)
		s := relay.install(relay.smtp, v1alpha1.SMTPStartTLS, "wrong-horse")
		s.ask("note", "send-email", letter("Hi", "founder@studio.example"))
		Expect(s.AwaitReason("note", v1alpha1.ReasonRetrying).Status.Message).To(ContainSubstring("535"))

		secret := &corev1.Secret{}
		secret.Namespace, secret.Name = localcluster.Namespace, s.renamed("mail-relay")
		fixture.Update(s.Tenant, secret, func(secret *corev1.Secret) {
			secret.Data["password"] = []byte("correct-horse")
		})
		s.Await("note", v1alpha1.PhaseConfirmed)
		Expect(relay.messages()).To(HaveLen(1))
	})

	It("sends nothing to a relay that offers no STARTTLS", func() {
		relay := startMailpit(false)
		s := relay.install(relay.smtp, v1alpha1.SMTPStartTLS, "correct-horse")
		s.ask("note", "send-email", letter("Hi", "founder@studio.example"))
		Expect(s.AwaitReason("note", v1alpha1.ReasonRetrying).Status.Message).To(ContainSubstring("STARTTLS"))
		Expect(relay.messages()).To(BeEmpty())
	})

	It("leaves a mail whose last 250 was lost to a person, and never sends it again", func() {
		relay := startMailpit(false)
		s := relay.install(relay.swallowLast250(), v1alpha1.SMTPTLS, "correct-horse")
		s.Await(s.ask("note", "send-email", letter("Hi", "founder@studio.example")), v1alpha1.PhaseOutcomeUnknown)
		s.AwaitReason(s.ask("note-again", "send-email", letter("Hi", "founder@studio.example")),
			v1alpha1.ReasonTargetHeld)
		s.Stays("note", v1alpha1.PhaseOutcomeUnknown)
		Expect(relay.messages()).To(HaveLen(1))

		Expect(s.Resolve(s.Founder, "note",
			v1alpha1.Resolution{Outcome: v1alpha1.ResultApplied, Evidence: "It is in the archive."})).To(Succeed())
		s.Await("note", v1alpha1.PhaseConfirmed)
		s.Await("note-again", v1alpha1.PhaseConflict)
		Expect(relay.messages()).To(HaveLen(1))
	})
})
