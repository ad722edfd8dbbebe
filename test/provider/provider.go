// Package provider is an outside system for tests. It logs every call and keeps its own count of
// effects, which is what the promises are judged by.
//
// A GET is a lookup: it answers {"items": [{"id": …}]} with the effects whose reference equals the
// query's. Any other method, on any path, is a send, and by default is applied and answered 201 {"id": …}.
package provider

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"sync"
	"time"
)

// KeyHeader carries the idempotency key.
const KeyHeader = "Idempotency-Key"

// Call is one HTTP request, as it arrived.
type Call struct {
	Time   time.Time
	Method string
	// Path is still escaped.
	Path   string
	Query  url.Values
	Header http.Header
	Body   []byte
	// Peer is the caller's address, the same for calls that share a connection.
	Peer string
	// Reference is the query's "reference", or else that field of a JSON body.
	Reference string
	// Status is what the call was answered with. It is 0 until then, and if it was dropped.
	Status int
}

// Effect is a send that was applied.
type Effect struct {
	Call
	ID      string
	Applied time.Time
}

// Provider is a running server.
type Provider struct {
	// URL is its address on loopback.
	URL string

	server  *httptest.Server
	closing chan struct{}

	mu             sync.Mutex
	sends, lookups script
	effects        []Effect
	// keys maps idempotency keys to effects; it is nil while keys are ignored.
	keys map[string]string
}

type script struct {
	calls  []Call
	queue  []Reply
	decide func(Call) Reply
}

// Start serves on a free loopback port.
func Start() *Provider {
	p := &Provider{closing: make(chan struct{})}
	p.server = httptest.NewServer(http.HandlerFunc(p.serve))
	p.URL = p.server.URL
	return p
}

// Close drops the calls that are held and stops the server. Later connections are refused.
func (p *Provider) Close() {
	select {
	case <-p.closing:
	default:
		close(p.closing)
		p.server.Close()
	}
}

// NextSends scripts the next sends, one reply each.
func (p *Provider) NextSends(replies ...Reply) {
	p.locked(func() { p.sends.queue = append(p.sends.queue, replies...) })
}

// NextLookups scripts the next lookups, one reply each.
func (p *Provider) NextLookups(replies ...Reply) {
	p.locked(func() { p.lookups.queue = append(p.lookups.queue, replies...) })
}

// OnSend decides the sends that NextSends did not script. Nil restores the default.
func (p *Provider) OnSend(decide func(Call) Reply) { p.locked(func() { p.sends.decide = decide }) }

// OnLookup decides the lookups that NextLookups did not script. Nil restores the default.
func (p *Provider) OnLookup(decide func(Call) Reply) { p.locked(func() { p.lookups.decide = decide }) }

// HonourKeys makes a send with a known idempotency key return the first one's result and apply nothing.
// Calling it again forgets the keys seen so far.
func (p *Provider) HonourKeys() { p.locked(func() { p.keys = map[string]string{} }) }

// Sends returns every call but the lookups, applied or not.
func (p *Provider) Sends() (calls []Call) {
	p.locked(func() { calls = slices.Clone(p.sends.calls) })
	return calls
}

// Lookups returns every GET.
func (p *Provider) Lookups() (calls []Call) {
	p.locked(func() { calls = slices.Clone(p.lookups.calls) })
	return calls
}

// Effects returns what was applied, in order.
func (p *Provider) Effects() (effects []Effect) {
	p.locked(func() { effects = slices.Clone(p.effects) })
	return effects
}

func (p *Provider) locked(do func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	do()
}

func (p *Provider) serve(w http.ResponseWriter, r *http.Request) {
	call := read(r)
	steps, act := &p.sends, p.apply
	if call.Method == http.MethodGet {
		steps, act = &p.lookups, p.lookUp
	}
	index, reply := p.record(steps, call)

	reply.Before.pass(p.closing)
	status, body := http.StatusOK, "{}"
	if !reply.Ignore {
		status, body = act(call)
	}
	reply.After.pass(p.closing)
	if reply.Drop {
		panic(http.ErrAbortHandler)
	}

	if reply.Status != 0 {
		status = reply.Status
	}
	if reply.Body != "" {
		body = reply.Body
	}
	p.locked(func() { steps.calls[index].Status = status })
	w.Header().Set("Content-Type", "application/json")
	maps.Copy(w.Header(), reply.Header)
	w.WriteHeader(status)
	_, _ = io.WriteString(w, body)
}

func read(r *http.Request) Call {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	call := Call{
		Time: time.Now(), Method: r.Method, Path: r.URL.EscapedPath(), Query: r.URL.Query(),
		Header: r.Header, Body: body, Peer: r.RemoteAddr, Reference: r.URL.Query().Get("reference"),
	}
	var fields struct{ Reference string }
	if call.Reference == "" && json.Unmarshal(body, &fields) == nil {
		call.Reference = fields.Reference
	}
	return call
}

// record logs a call, and returns its place in the log and its reply from the script.
func (p *Provider) record(steps *script, call Call) (index int, reply Reply) {
	var decide func(Call) Reply
	p.locked(func() {
		index, steps.calls = len(steps.calls), append(steps.calls, call)
		if len(steps.queue) > 0 {
			reply, steps.queue = steps.queue[0], steps.queue[1:]
		} else {
			decide = steps.decide
		}
	})
	if decide != nil {
		reply = decide(call)
	}
	return index, reply
}

type item struct {
	ID string `json:"id"`
}

func (p *Provider) apply(call Call) (status int, body string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	key := call.Header.Get(KeyHeader)
	id, known := p.keys[key]
	if !known {
		id = fmt.Sprintf("msg-%d", len(p.effects)+1)
		p.effects = append(p.effects, Effect{Call: call, ID: id, Applied: time.Now()})
	}
	if p.keys != nil && key != "" {
		p.keys[key] = id
	}
	return http.StatusCreated, encode(item{id})
}

func (p *Provider) lookUp(call Call) (status int, body string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	items := []item{}
	for _, effect := range p.effects {
		if effect.Reference == call.Reference {
			items = append(items, item{effect.ID})
		}
	}
	return http.StatusOK, encode(map[string][]item{"items": items})
}

func encode(value any) string {
	encoded, _ := json.Marshal(value) // Only strings go in.
	return string(encoded)
}
