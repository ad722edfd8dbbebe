// Package demoprovider has the outside services of the demo: an MCP file server, and the mail service that the sample's
// Provider "outbox" points at. That delivers nothing: it keeps what it was asked to send, and can lose an
// acknowledgement.
package demoprovider

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"
)

const (
	// SamplePort is where on loopback the sample expects the outbox.
	SamplePort = 18080

	sampleToken     = "demo-only"
	defaultOutage   = 10 * time.Second
	maxMessageBytes = 1 << 20
)

// Message is one effect.
type Message struct {
	ID          string `json:"id"`
	Reference   string `json:"reference"`
	To          string `json:"to"`
	Subject     string `json:"subject"`
	Text        string `json:"text"`
	AmountCents int64  `json:"amountCents"`
}

// Outbox serves:
//
//	POST /messages                   send a message (needs the sample's token)
//	GET  /messages?reference=KEY     look one up (needs the token)
//	GET  /demo/sent                  everything sent so far
//	POST /demo/lose-acknowledgement  LoseAcknowledgement, with an outage of ten seconds
//	POST /demo/recover               Recover
type Outbox struct {
	// URL is where it listens.
	URL    string
	server *http.Server

	mu         sync.Mutex
	sent       []Message
	nextOutage time.Duration
	downUntil  time.Time
}

// Start serves an empty outbox on address.
func Start(address string) (*Outbox, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("starting the demo provider: %w", err)
	}
	o := &Outbox{URL: "http://" + listener.Addr().String()}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /messages", authenticated(o.send))
	mux.HandleFunc("GET /messages", authenticated(o.lookUp))
	mux.HandleFunc("GET /demo/sent", func(w http.ResponseWriter, _ *http.Request) {
		writeList(w, o.Sent())
	})
	mux.HandleFunc("POST /demo/lose-acknowledgement", func(w http.ResponseWriter, _ *http.Request) {
		o.LoseAcknowledgement(defaultOutage)
		fmt.Fprintf(w, "The next message will be sent but not acknowledged, and lookups will then fail for %s.\n",
			defaultOutage)
	})
	mux.HandleFunc("POST /demo/recover", func(http.ResponseWriter, *http.Request) { o.Recover() })
	o.server = &http.Server{Handler: mux, ReadHeaderTimeout: time.Minute}
	go func() { _ = o.server.Serve(listener) }()
	return o, nil
}

// Close stops the server.
func (o *Outbox) Close() error { return o.server.Close() }

// Sent returns every effect so far.
func (o *Outbox) Sent() []Message {
	o.mu.Lock()
	defer o.mu.Unlock()
	return append([]Message{}, o.sent...)
}

// LoseAcknowledgement makes the outbox take the next message, hang up without a reply, and then fail lookups for the
// outage.
func (o *Outbox) LoseAcknowledgement(outage time.Duration) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.nextOutage = outage
}

// Recover ends an outage early.
func (o *Outbox) Recover() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.downUntil = time.Time{}
}

func (o *Outbox) send(w http.ResponseWriter, r *http.Request) {
	var message Message
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxMessageBytes)).Decode(&message); err != nil {
		http.Error(w, "the body is not a message: "+err.Error(), http.StatusBadRequest)
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	message.ID = fmt.Sprintf("msg-%d", len(o.sent)+1)
	o.sent = append(o.sent, message)
	if o.nextOutage > 0 {
		o.downUntil, o.nextOutage = time.Now().Add(o.nextOutage), 0
		panic(http.ErrAbortHandler)
	}
	writeJSON(w, http.StatusCreated, message)
}

func (o *Outbox) lookUp(w http.ResponseWriter, r *http.Request) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if time.Now().Before(o.downUntil) {
		http.Error(w, "the outbox is down", http.StatusServiceUnavailable)
		return
	}
	found := []Message{}
	for _, message := range o.sent {
		if message.Reference == r.URL.Query().Get("reference") {
			found = append(found, message)
		}
	}
	writeList(w, found)
}

func authenticated(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+sampleToken {
			http.Error(w, "the bearer token is missing or wrong", http.StatusUnauthorized)
			return
		}
		next(w, r)
	}
}

func writeList(w http.ResponseWriter, messages []Message) {
	writeJSON(w, http.StatusOK, struct {
		Count int       `json:"count"`
		Items []Message `json:"items"`
	}{len(messages), messages})
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}
