package main

import (
	"fmt"
	"net/http"
	"time"

	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/test/faults/check"
	"actiongate.dev/actiongate/test/faults/workload"
)

// longestDelay is how late a provider applies a call. The gate assumes that it is below settleAfter.
const longestDelay = check.SettleAfter - 500*time.Millisecond

// providers is the state of the outside world. Only a provider that is given a key notices a repeated call.
type providers struct {
	// effects has the ID of the first effect under each Operation's key.
	effects map[string]string
	keys    map[string]*rememberedKey
	// broken has the responses that the workload's scenes call for, by a message's text or a record's name.
	broken map[string]func() behaviour
}

type rememberedKey struct {
	firstSeen time.Duration
	effect    string
	// down fails every resend for as long as the key is remembered, to tempt the gate into a later one.
	down bool
}

// message is a call on its way to a provider.
type message struct {
	url  string
	body []byte
	// reference is the Operation's key, and keyed says whether it is also sent as the idempotency key.
	reference string
	keyed     bool
	// record is true for a change to an outside record. subject is that record's name, or a mail's text.
	record  bool
	subject string
}

// behaviour is what a provider does with one message.
type behaviour struct {
	applies bool
	delay   time.Duration
	// status is 0 where the connection closes with no reply.
	status     int
	retryAfter time.Duration
}

var replyIsLost = behaviour{applies: true}

func (c *cluster) behaviourUnder(f *fault) behaviour {
	switch f {
	case lostReply:
		return behaviour{applies: true, status: workload.OneOf(c.rng, 0, http.StatusBadGateway)}
	case lostCall:
		return behaviour{status: workload.OneOf(c.rng, 0, http.StatusServiceUnavailable)}
	case lateEffect:
		delay := workload.Between(c.rng, check.ProviderTimeout, longestDelay)
		c.disturbedFor(delay)
		return behaviour{applies: true, status: http.StatusCreated, delay: delay}
	case rateLimit:
		return behaviour{status: http.StatusTooManyRequests, retryAfter: workload.OneOf(c.rng, 0, time.Second)}
	case rejection:
		return behaviour{status: http.StatusUnprocessableEntity}
	default:
		return behaviour{applies: true, status: http.StatusCreated}
	}
}

// behaviourFor decides what the provider does with a message. It is not ok if the provider can't be reached.
func (c *cluster) behaviourFor(m message) (b behaviour, key *rememberedKey, ok bool) {
	if m.keyed && len(c.providers.broken) > 0 {
		var payload check.Payload
		mustDecode(m.body, &payload)
		m.subject = payload.Text
	}
	if broken := c.providers.broken[m.subject]; broken != nil {
		return broken(), nil, true
	}
	if m.keyed {
		key = c.providers.keys[m.reference]
		switch {
		case key == nil || c.elapsed-key.firstSeen > workload.KeyRetention:
			key = &rememberedKey{firstSeen: c.elapsed, down: c.inject(newKeyFaults) != nil}
			c.providers.keys[m.reference] = key
			if key.down {
				return replyIsLost, key, true
			}
		case key.down:
			return behaviour{status: http.StatusServiceUnavailable}, key, true
		}
	}
	f := c.inject(sendFaults)
	return c.behaviourUnder(f), key, f != unreachable
}

// receive logs a message for the checker, applies it when the time comes, and then fills in the reply.
func (c *cluster) receive(m message, b behaviour, key *rememberedKey, reply *effect.Reply) {
	call := check.Call{Arrived: c.now(), URL: m.url, Body: m.body, Status: b.status}
	reply.Status, reply.RetryAfter = b.status, b.retryAfter
	if m.record {
		change := check.Change{Call: call, Key: m.reference, Role: check.RoleRecord, Applied: b.applies}
		c.log.Changes = append(c.log.Changes, change)
		return
	}
	c.log.Calls = append(c.log.Calls, call)
	if !b.applies {
		return
	}
	c.after(nil, b.delay, func() {
		if key == nil {
			key = &rememberedKey{}
		}
		if key.effect == "" {
			key.effect = fmt.Sprint("msg-", len(c.log.Effects)+1)
			c.log.Effects = append(c.log.Effects, check.Effect{Call: call, ID: key.effect, Applied: c.now()})
		}
		if c.providers.effects[m.reference] == "" {
			c.providers.effects[m.reference] = key.effect
		}
		reply.Headers, reply.Body = map[string]string{"location": key.effect}, fmt.Appendf(nil, `{"id":%q}`, key.effect)
	})
}

// search is the reply to a lookup.
func (p *providers) search(reference string) []byte {
	if id := p.effects[reference]; id != "" {
		return fmt.Appendf(nil, `{"items":[{"id":%q}]}`, id)
	}
	return []byte(`{"items":[]}`)
}
