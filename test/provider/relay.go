package provider

import (
	"bytes"
	"encoding/json"
	"io"
	"mime/quotedprintable"
	"net"
	"net/http"
	"net/mail"
	"net/textproto"
	"strings"
)

// MailPath is where a Relay hands in its mail.
const MailPath = "/mail"

// Relay is an SMTP server in front of a Provider, which gets each mail as a send at the final dot.
// So mail is scripted and counted like any call: 2xx is answered 250, 429 is 451, another 4xx is 550,
// and anything else hangs up.
type Relay struct {
	// Address is on loopback.
	Address *net.TCPAddr

	listener net.Listener
	url      string
	client   http.Client
}

// Mail is the JSON body of such a send.
type Mail struct {
	// Reference is the Message-ID up to its @.
	Reference string `json:"reference"`
	// To has the envelope's recipients, with commas between them.
	To      string `json:"to"`
	Subject string `json:"subject"`
	Text    string `json:"text"`
}

// StartRelay serves plain-text mail, with no login, on a free loopback port.
func (p *Provider) StartRelay() (*Relay, error) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, err
	}
	r := &Relay{Address: listener.Addr().(*net.TCPAddr), listener: listener, url: p.URL + MailPath}
	// On a connection that is used again, Go may repeat a request.
	r.client.Transport = &http.Transport{DisableKeepAlives: true}
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go r.serve(textproto.NewConn(conn))
		}
	}()
	return r, nil
}

// Close refuses further connections.
func (r *Relay) Close() error { return r.listener.Close() }

func (r *Relay) serve(session *textproto.Conn) {
	defer session.Close()
	var recipients []string
	for reply := "220 relay.example"; reply != "" && session.PrintfLine("%s", reply) == nil; {
		line, err := session.ReadLine()
		if err != nil {
			return
		}
		reply = "250 OK"
		switch verb, argument, _ := strings.Cut(line, " "); verb {
		case "RCPT":
			recipients = append(recipients, strings.Trim(strings.TrimPrefix(argument, "TO:"), "<>"))
		case "DATA":
			_ = session.PrintfLine("354 Go on") // The read reports a closed connection.
			data, err := session.ReadDotBytes()
			if err != nil {
				return
			}
			reply, recipients = r.handIn(recipients, data), nil
		case "QUIT":
			reply = "221 Bye"
		}
	}
}

// handIn returns the reply to the final dot, or nothing to hang up.
func (r *Relay) handIn(recipients []string, data []byte) string {
	letter, err := parseMail(recipients, data)
	if err != nil {
		return "554 " + err.Error()
	}
	response, err := r.client.Post(r.url, "application/json", strings.NewReader(encode(letter)))
	if err != nil {
		return ""
	}
	defer response.Body.Close()
	var queued item
	switch status := response.StatusCode; {
	case status/100 == 2 && json.NewDecoder(response.Body).Decode(&queued) == nil:
		return "250 Queued as " + queued.ID
	case status == http.StatusTooManyRequests:
		return "451 Try again later"
	case status/100 == 4:
		return "550 Refused"
	default:
		return ""
	}
}

func parseMail(recipients []string, data []byte) (Mail, error) {
	message, err := mail.ReadMessage(bytes.NewReader(data))
	if err != nil {
		return Mail{}, err
	}
	if message.Header.Get("Content-Transfer-Encoding") == "quoted-printable" {
		message.Body = quotedprintable.NewReader(message.Body)
	}
	text, err := io.ReadAll(message.Body)
	reference, _, _ := strings.Cut(strings.TrimPrefix(message.Header.Get("Message-ID"), "<"), "@")
	return Mail{
		Reference: reference, To: strings.Join(recipients, ","),
		Subject: message.Header.Get("Subject"), Text: strings.TrimSuffix(string(text), "\n"),
	}, err
}
