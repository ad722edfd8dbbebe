package integration

import (
	"encoding/base64"
	"fmt"
	"net"
	"net/http"
	"net/textproto"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// strictRelay wants a fully qualified greeting or an address literal, as Postfix can, and XOAUTH2 if it has a token.
type strictRelay struct {
	token string

	mu sync.Mutex
	// greetings has the EHLO name of each session that delivered a mail.
	greetings []string
	mails     []string
}

func (r *strictRelay) effects() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.mails)
}

func (r *strictRelay) delivered() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.greetings)
}

// install points the email sample at the relay, with fields in place of its login.
func (r *strictRelay) install(fields string) *sampleRun {
	GinkgoHelper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(listener.Close)
	go func() {
		for sender, err := listener.Accept(); err == nil; sender, err = listener.Accept() {
			go r.serve(textproto.NewConn(sender))
		}
	}()
	s := installSample("email", map[string]string{"clientID": "gate", "clientSecret": "hunter2"},
		"smtp.studio.example",
		fmt.Sprintf("127.0.0.1\n    port: %d\n    security: None", listener.Addr().(*net.TCPAddr).Port),
		"auth: {secretName:", fields+"\n    # {secretName:")
	s.CountEffects(listener.Addr().String(), r.effects)
	return s
}

func (r *strictRelay) serve(session *textproto.Conn) {
	defer session.Close()
	login := "user=hello@studio.example\x01auth=Bearer " + r.token + "\x01\x01"
	greeting, loggedIn := "", r.token == ""
	for reply := "220 relay.example"; session.PrintfLine("%s", reply) == nil; {
		line, err := session.ReadLine()
		verb, argument, _ := strings.Cut(line, " ")
		switch {
		case err != nil:
			return
		case verb == "EHLO", verb == "HELO":
			greeting, reply = argument, "250-relay.example\r\n250-8BITMIME\r\n250 AUTH XOAUTH2"
		case verb == "QUIT":
			reply = "221 Bye"
		case verb == "AUTH" && argument == "XOAUTH2 "+base64.StdEncoding.EncodeToString([]byte(login)):
			loggedIn, reply = true, "235 2.7.0 Authentication successful"
		case verb == "AUTH":
			reply = "535 5.7.3 Authentication unsuccessful"
		case !loggedIn:
			reply = "530 5.7.57 Client not authenticated"
		case !strings.Contains(greeting, "."):
			reply = "504 5.5.2 Helo command rejected: need fully-qualified hostname"
		case verb == "DATA":
			_ = session.PrintfLine("354 Go on") // The read reports a closed connection.
			mail, err := session.ReadDotBytes()
			if err != nil {
				return
			}
			r.mu.Lock()
			r.greetings, reply = append(r.greetings, greeting), "250 Queued"
			r.mails = append(r.mails, string(mail))
			r.mu.Unlock()
		default:
			reply = "250 OK"
		}
	}
}

var _ = Describe("A strict relay", func() {
	send := func(s *sampleRun, name string) {
		GinkgoHelper()
		letter := map[string]any{"to": []string{"founder@studio.example"}, "subject": name, "body": "Hello."}
		s.Await(s.ask(name, "send-email", letter), v1alpha1.PhaseConfirmed)
	}

	DescribeTable("is greeted with", func(fields, greeting string) {
		relay := &strictRelay{}
		send(relay.install(fields), "note")
		Expect(relay.delivered()).To(ConsistOf(greeting))
	},
		Entry("the gate's address", "", "[127.0.0.1]"),
		Entry("the Provider's ehloName", "ehloName: gate.studio.example", "gate.studio.example"),
	)

	It("gets an XOAUTH2 token, which is kept until the relay refuses it", func() {
		var issued atomic.Int32
		tokenURL := serveForSpec(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			id, password, _ := r.BasicAuth()
			token := fmt.Sprint(id, ".", len(password), ".", r.PostFormValue("scope"), ".", issued.Add(1))
			answerJSON(w, http.StatusOK, map[string]any{"access_token": token, "expires_in": 3600})
		}))
		relay := &strictRelay{token: "gate.7.send.2"}
		s := relay.install("oauth2: {username: hello@studio.example, secretName: mail-relay-$TENANT, scopes: [send], " +
			"tokenURL: '" + tokenURL + "'}")
		send(s, "first")
		send(s, "second")
		Expect(s.Operation("first").Status.Attempts[0].Message).To(ContainSubstring("535"))
		Expect(relay.delivered()).To(HaveLen(2))
		Expect(issued.Load()).To(BeEquivalentTo(2))
	})
})
