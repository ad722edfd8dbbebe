package registry

import (
	"context"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/textproto"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/effect"
)

const (
	argumentSecret = "argument-Zq7Zq7"
	credential     = "credential-Zq7Zq7"
)

// behaviour is what a server does once a whole effect has arrived.
type behaviour string

const (
	accepts behaviour = "accepts"
	refuses behaviour = "refuses"
	// isBusy applies nothing, and asks for a retry at once.
	isBusy  behaviour = "is busy"
	hangsUp behaviour = "hangs up"
	// stalls sends nothing until the sender's context ends.
	stalls behaviour = "stalls"
	// fails reports an error that says nothing of the effect, and asks for a retry at once.
	fails behaviour = "fails"
	// garbles sends what is not a reply in the protocol.
	garbles behaviour = "garbles"
)

// server is a loopback listener, with the script and the count that every protocol's handler shares.
type server struct {
	net.Listener
	t *testing.T
	// secret is the data of every Secret that a Provider names.
	secret map[string][]byte

	attempt  atomic.Pointer[attempt]
	arrivals atomic.Int32
	// dropsConnections closes each connection unread, and silentUntil delays the first byte on each.
	dropsConnections atomic.Bool
	silentUntil      atomic.Pointer[time.Time]
}

type attempt struct {
	behaviour behaviour
	cancel    context.CancelFunc
}

func listen(t *testing.T) *server {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	s := &server{Listener: listener, t: t}
	s.secret = map[string][]byte{"username": []byte("gate"), "password": []byte(credential)}
	s.attempt.Store(&attempt{behaviour: accepts})
	return s
}

func (s *server) Accept() (net.Conn, error) {
	conn, err := s.Listener.Accept()
	if err == nil && s.dropsConnections.Load() {
		_ = conn.Close()
	}
	if until := s.silentUntil.Load(); until != nil {
		time.Sleep(time.Until(*until))
	}
	return conn, err
}

// send makes one attempt, to which the server responds as it is told.
func (s *server) send(sender connector.Sender, behaviour behaviour, leaveBy time.Time) effect.Answer {
	ctx, cancel := context.WithTimeout(s.t.Context(), time.Minute)
	defer cancel()
	s.attempt.Store(&attempt{behaviour, cancel})
	return sender.Send(ctx, leaveBy)
}

// arrive counts an effect, and says how to respond. For stalls it ends the sender's context, as its timeout would.
func (s *server) arrive() behaviour {
	s.arrivals.Add(1)
	current := s.attempt.Load()
	if current.behaviour == stalls {
		current.cancel()
		<-s.t.Context().Done()
	}
	return current.behaviour
}

// respond is arrive for a protocol over HTTP. body gives the reply that goes with a status.
func (s *server) respond(w http.ResponseWriter, echo string, body func(status int) string) {
	does := s.arrive()
	status, replies := map[behaviour]int{accepts: 200, refuses: 400, isBusy: 429, fails: 503}[does]
	if replies {
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(status)
		fmt.Fprint(w, body(status))
		return
	}
	conn, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return // The sender has gone.
	}
	defer conn.Close()
	if does == garbles {
		fmt.Fprintf(conn, "HTTP/1.1 200 OK\r\n%s\r\n\r\n", echo)
	}
}

func (s *server) webServer(handler http.HandlerFunc) *httptest.Server {
	web := &httptest.Server{Listener: s, Config: &http.Server{Handler: handler, ErrorLog: log.New(io.Discard, "", 0)}}
	s.t.Cleanup(web.Close)
	return web
}

func (s *server) startTLS(web *httptest.Server) (*v1alpha1.TLS, *v1alpha1.HTTPAuth) {
	web.StartTLS()
	s.secret["ca"] = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: web.Certificate().Raw})
	return &v1alpha1.TLS{CA: &v1alpha1.SecretKey{SecretName: "s", Key: "ca"}},
		&v1alpha1.HTTPAuth{Bearer: &v1alpha1.SecretKey{SecretName: "s", Key: "password"}}
}

// serveHTTP uses TLS, so that connecting takes a reply from the server.
func serveHTTP(_ *testing.T, s *server) *v1alpha1.ProviderSpec {
	web := s.webServer(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		echo := "echo " + argumentSecret + " " + r.Header.Get("Authorization")
		s.respond(w, echo, func(int) string { return echo })
	})
	tls, auth := s.startTLS(web)
	return &v1alpha1.ProviderSpec{HTTP: &v1alpha1.HTTPProvider{
		URL: web.URL, TLS: tls, Auth: auth,
		// With this header, net/http takes even a POST for one that it may repeat.
		Idempotency: &v1alpha1.Idempotency{Header: "Idempotency-Key", Retention: "1h"},
	}}
}

// serveKubernetes has one ConfigMap, which no write changes. The specs on a real API server cover the rest.
func serveKubernetes(_ *testing.T, s *server) *v1alpha1.ProviderSpec {
	const (
		settings = `{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"settings","uid":"u","resourceVersion":"1"}}`
		failure  = `{"apiVersion":"v1","kind":"Status","status":"Failure","code":%d,"message":%q}`
		echo     = "echo " + argumentSecret
	)
	s.webServer(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		isRead, isDryRun := r.Method == http.MethodGet, strings.Contains(r.URL.RawQuery+string(body), "dryRun")
		w.Header().Set("Content-Type", "application/json")
		switch {
		case isRead && !strings.HasSuffix(r.URL.Path, "/settings"):
			w.WriteHeader(http.StatusNotFound)
			fmt.Fprintf(w, failure, http.StatusNotFound, "not found")
		case isRead, isDryRun:
			fmt.Fprint(w, settings)
		default:
			s.respond(w, echo, func(status int) string {
				if status == http.StatusOK {
					return settings
				}
				return fmt.Sprintf(failure, status, echo)
			})
		}
	}).Start()
	return nil
}

func serveSMTP(_ *testing.T, s *server) *v1alpha1.ProviderSpec {
	go func() {
		for conn, err := s.Accept(); err == nil; conn, err = s.Accept() {
			go s.relay(textproto.NewConn(conn))
		}
	}()
	return &v1alpha1.ProviderSpec{SMTP: &v1alpha1.SMTPProvider{
		Host: "127.0.0.1", Port: int32(s.Addr().(*net.TCPAddr).Port), Security: v1alpha1.SMTPNone,
		Auth: &v1alpha1.PasswordAuth{SecretName: "s"},
	}}
}

// relay counts a mail at its final dot.
func (s *server) relay(session *textproto.Conn) {
	defer session.Close()
	const echo = "echo " + argumentSecret + " " + credential
	// In SMTP every 4xx and 5xx says that the mail was not taken, so the only failure in doubt is a code out of place.
	toFinalDot := map[behaviour]string{
		accepts: "250 " + echo, refuses: "550 " + echo, isBusy: "451 " + echo, fails: "354 " + echo, garbles: echo,
	}
	toCommand := map[string]string{
		"EHLO": "250-relay.example\r\n250 AUTH PLAIN", "AUTH": "235 OK", "MAIL": "250 OK", "RCPT": "250 OK",
		"RSET": "250 OK", "DATA": "354 Go on", "QUIT": "221 Bye",
	}
	for reply := "220 relay.example"; reply != "" && session.PrintfLine("%s", reply) == nil; {
		if reply == toCommand["DATA"] {
			if _, err := session.ReadDotBytes(); err != nil {
				return
			}
			reply = toFinalDot[s.arrive()]
			continue
		}
		line, _ := session.ReadLine() // After an error there is no command, so the session ends.
		verb, _, _ := strings.Cut(line, " ")
		reply = toCommand[verb]
	}
}
