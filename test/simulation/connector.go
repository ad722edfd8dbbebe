package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/effect"
)

// modelConnector stands in for the HTTP, SMTP and Kubernetes connectors, and keeps their contract.
// What a reply proves is still for package effect to say.
type modelConnector struct{ process *process }

func (m modelConnector) Prepare(_ context.Context, call connector.Call) (connector.Sender, error) {
	return connector.SenderFunc(func(ctx context.Context, leaveBy time.Time) effect.Answer {
		if call.Planned().Provider == nil {
			return m.patchQuote(ctx, call, leaveBy)
		}
		return m.send(ctx, call, leaveBy)
	}), nil
}

func (m modelConnector) tooLate(ctx context.Context, leaveBy time.Time) bool {
	c := m.process.cluster
	left, limited := c.timeLeft(ctx)
	return limited && left <= 0 || !leaveBy.IsZero() && !c.now().Before(leaveBy)
}

func messageOf(call connector.Call) message {
	part := call.Planned()
	if mail := part.Mail; mail != nil {
		body, _ := json.Marshal(struct{ Reference, To, Subject, Text string }{ // It holds only strings.
			call.Key, strings.Join(mail.To, ","), mail.Subject, mail.Text,
		})
		return message{url: mail.Relay, body: body, reference: call.Key, subject: mail.Text}
	}
	request := part.HTTP()
	return message{
		url: request.URL, body: request.JSON.Raw, reference: call.Key, record: part.Change != nil,
		subject: part.Bound.Name, keyed: call.Part == 0 && part.Provider.Idempotency != nil,
	}
}

// send makes an HTTP call or sends a mail.
func (m modelConnector) send(ctx context.Context, call connector.Call, leaveBy time.Time) effect.Answer {
	sent := messageOf(call)
	reply, err := m.exchange(ctx, sent, leaveBy)
	exchange := effect.Exchange{
		Plan: call.Plan, Part: call.Planned(), Reply: reply, Err: err,
		NotSent: errors.Is(err, connector.ErrNotSent), Keyed: sent.keyed,
	}
	if call.Planned().Mail == nil {
		return effect.HTTP.Classify(exchange)
	}
	if reply != nil {
		exchange.Reply = asMailReply(reply)
	}
	return effect.SMTP.Classify(exchange)
}

func (m modelConnector) exchange(ctx context.Context, sent message, leaveBy time.Time) (*effect.Reply, error) {
	c := m.process.cluster
	t := c.ordinaryTrip()
	// This is the call at which an interruption matters most, so it gets many chances of one.
	for range 20 {
		c.interrupt(m.process, t.responded)
	}
	if m.tooLate(ctx, leaveBy) {
		return nil, connector.ErrNotSent
	}
	b, key, reached := c.behaviourFor(sent)
	if !reached {
		c.sleep(t.responded)
		return nil, connector.ErrNotSent
	}
	t.responded += b.delay
	reply := &effect.Reply{}
	if err := c.send(ctx, t, func() { c.receive(sent, b, key, reply) }); err != nil || reply.Status == 0 {
		return nil, cmp.Or(err, io.ErrUnexpectedEOF)
	}
	return reply, nil
}

// asMailReply turns the model provider's reply into a relay's. A server error becomes a closed connection.
func asMailReply(reply *effect.Reply) *effect.Reply {
	switch reply.Status {
	case http.StatusCreated:
		return &effect.Reply{Status: 250, Body: []byte("Queued as " + reply.Headers["location"])}
	case http.StatusTooManyRequests:
		return &effect.Reply{Status: 451}
	case http.StatusUnprocessableEntity:
		return &effect.Reply{Status: 550}
	default:
		return nil
	}
}

func (m modelConnector) LookUp(ctx context.Context, call connector.Call) (effect.Answer, error) {
	if call.Planned().Provider == nil {
		return m.findPatch(ctx, call)
	}
	reply, err := m.fetch(ctx, func() []byte { return m.process.cluster.providers.search(call.Key) })
	if err != nil {
		return effect.Answer{}, err
	}
	return effect.ClassifyLookup(effect.Exchange{Plan: call.Plan, Part: call.Planned(), Reply: reply}), nil
}

// Read implements connector.Reader. Every outside record exists, and its version never moves.
func (m modelConnector) Read(
	ctx context.Context, _ *v1alpha1.Provider, _ effect.Query,
) (*effect.Reply, error) {
	return m.fetch(ctx, func() []byte { return []byte(`{"version":"1"}`) })
}

var errFetch = errors.New("the Provider answered 500")

func (m modelConnector) fetch(ctx context.Context, body func() []byte) (*effect.Reply, error) {
	c, reply := m.process.cluster, &effect.Reply{Status: http.StatusOK}
	t := c.ordinaryTrip()
	if c.inject(fetchFaults) != nil {
		t.err = errFetch
	}
	if err := c.roundTrip(ctx, m.process, t, func() { reply.Body = body() }); err != nil {
		return nil, err
	}
	return reply, nil
}
