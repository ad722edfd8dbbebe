package main

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"actiongate.dev/actiongate/test/faults/check"
	"actiongate.dev/actiongate/test/faults/workload"
	"actiongate.dev/actiongate/test/provider"
)

// outboxes are the providers. They behave well unless a fault is waiting for their next call.
type outboxes struct {
	plain, keyed *provider.Provider
	// relay is in front of plain, and records has the outside targets that later parts change.
	relay   *provider.Relay
	records *provider.Provider
	// A fault hands its reply to the next send, the next send with a key not seen before, or the next lookup.
	nextSend, nextNewKey, nextLookup chan provider.Reply

	mu   sync.Mutex
	keys map[string]*keyMemory
	// aimed has the replies that a fault has aimed at one story, by a text in the call's path or body.
	aimed map[string]func() provider.Reply
}

type keyMemory struct {
	firstSeen time.Time
	// outage fails every resend for as long as the key is remembered, to tempt the gate into a later one.
	outage bool
}

func startOutboxes() (o *outboxes, err error) {
	o = &outboxes{
		plain: provider.Start(), keyed: provider.Start(), records: provider.Start(),
		keys: map[string]*keyMemory{}, aimed: map[string]func() provider.Reply{},
		nextSend: make(chan provider.Reply), nextLookup: make(chan provider.Reply),
		nextNewKey: make(chan provider.Reply),
	}
	o.keyed.HonourKeys()
	o.keyed.OnSend(o.answerKeyed)
	o.plain.OnSend(func(call provider.Call) provider.Reply { return o.aimedAt(call, o.nextSend) })
	o.plain.OnLookup(func(provider.Call) provider.Reply { return scripted(o.nextLookup) })
	o.records.OnSend(func(call provider.Call) provider.Reply { return o.aimedAt(call, nil) })
	o.records.OnLookup(provider.Always(provider.Reply{Ignore: true, Body: `{"version":"1"}`}))
	if o.relay, err = o.plain.StartRelay(); err != nil {
		return nil, err
	}
	return o, nil
}

func (o *outboxes) endpoints() workload.Endpoints {
	return workload.Endpoints{
		Plain: o.plain.URL, Keyed: o.keyed.URL, Records: o.records.URL,
		RelayHost: o.relay.Address.IP.String(), RelayPort: o.relay.Address.Port,
	}
}

// aim answers the calls that have a text, until it is lifted.
func (o *outboxes) aim(text string, answer func() provider.Reply) (lift func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.aimed[text] = answer
	return func() {
		o.mu.Lock()
		defer o.mu.Unlock()
		delete(o.aimed, text)
	}
}

func (o *outboxes) aimedAt(call provider.Call, otherwise <-chan provider.Reply) provider.Reply {
	o.mu.Lock()
	defer o.mu.Unlock()
	if answer := o.aimedAnswer(call); answer != nil {
		return answer()
	}
	return scripted(otherwise)
}

// aimedAnswer is called with the lock held.
func (o *outboxes) aimedAnswer(call provider.Call) func() provider.Reply {
	for text, answer := range o.aimed {
		if strings.Contains(call.Path+string(call.Body), text) {
			return answer
		}
	}
	return nil
}

func scripted(faults <-chan provider.Reply) provider.Reply {
	select {
	case reply := <-faults:
		return reply
	default:
		return provider.Reply{}
	}
}

func (o *outboxes) answerKeyed(call provider.Call) provider.Reply {
	o.mu.Lock()
	defer o.mu.Unlock()
	if answer := o.aimedAnswer(call); answer != nil {
		return answer()
	}
	key := call.Header.Get(provider.KeyHeader)
	memory := o.keys[key]
	switch {
	case memory == nil || time.Since(memory.firstSeen) > workload.KeyRetention:
		o.keyed.ForgetKey(key)
		memory = &keyMemory{firstSeen: time.Now()}
		o.keys[key] = memory
		select {
		case reply := <-o.nextNewKey:
			memory.outage = true
			return reply
		default:
		}
	case memory.outage:
		return provider.Refuse(http.StatusServiceUnavailable)
	}
	return scripted(o.nextSend)
}

// applied is what a person finds who looks into the provider's own records.
func (o *outboxes) applied(key string) bool {
	effects := append(o.plain.Effects(), o.keyed.Effects()...)
	return slices.ContainsFunc(effects, func(e provider.Effect) bool { return e.Reference == key })
}

func (o *outboxes) seen(p *provider.Provider, call provider.Call) check.Call {
	url := p.URL + call.Path
	if call.Path == provider.MailPath {
		url = "smtp://" + o.relay.Address.String()
	}
	return check.Call{Arrived: call.Time, URL: url, Body: call.Body, Status: call.Status}
}

func (o *outboxes) addTo(log *check.Log) {
	for _, p := range []*provider.Provider{o.plain, o.keyed} {
		for _, call := range p.Sends() {
			log.Calls = append(log.Calls, o.seen(p, call))
		}
		for _, e := range p.Effects() {
			log.Effects = append(log.Effects, check.Effect{Call: o.seen(p, e.Call), ID: e.ID, Applied: e.Applied})
		}
	}
	applied := map[time.Time]bool{}
	for _, effect := range o.records.Effects() {
		applied[effect.Time] = true
	}
	for _, call := range o.records.Sends() {
		log.Changes = append(log.Changes, check.Change{
			Call: o.seen(o.records, call), Key: call.Reference, Role: check.RoleRecord, Applied: applied[call.Time],
		})
	}
}

func (o *outboxes) close() error {
	err := o.relay.Close()
	for _, p := range []*provider.Provider{o.plain, o.keyed, o.records} {
		p.Close()
	}
	return err
}
