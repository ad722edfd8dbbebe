package main

import (
	"net/http"
	"slices"
	"sync"
	"time"

	"actiongate.dev/actiongate/test/faults/check"
	"actiongate.dev/actiongate/test/provider"
)

// outboxes are the two providers. They behave well unless a fault is waiting for their next call.
type outboxes struct {
	plain, keyed *provider.Provider
	// A fault hands its reply to the next send, the next send with a key not seen before, or the next lookup.
	nextSend, nextNewKey, nextLookup chan provider.Reply

	mu   sync.Mutex
	keys map[string]*keyMemory
}

type keyMemory struct {
	firstSeen time.Time
	// outage fails every resend for as long as the key is remembered, to tempt the gate into a later one.
	outage bool
}

func startOutboxes() *outboxes {
	o := &outboxes{
		plain: provider.Start(), keyed: provider.Start(), keys: map[string]*keyMemory{},
		nextSend: make(chan provider.Reply), nextLookup: make(chan provider.Reply), nextNewKey: make(chan provider.Reply),
	}
	o.keyed.HonourKeys()
	o.keyed.OnSend(o.answerKeyed)
	o.plain.OnSend(func(provider.Call) provider.Reply { return scripted(o.nextSend) })
	o.plain.OnLookup(func(provider.Call) provider.Reply { return scripted(o.nextLookup) })
	return o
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
	key := call.Header.Get(provider.KeyHeader)
	memory := o.keys[key]
	switch {
	case memory == nil || time.Since(memory.firstSeen) > keyRetention:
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
	return slices.ContainsFunc(append(o.plain.Effects(), o.keyed.Effects()...), func(e provider.Effect) bool { return e.Reference == key })
}

func (o *outboxes) log() (log check.Log) {
	for _, p := range []*provider.Provider{o.plain, o.keyed} {
		seen := func(call provider.Call) check.Call {
			return check.Call{Arrived: call.Time, URL: p.URL + call.Path, Body: call.Body}
		}
		for _, call := range p.Sends() {
			log.Calls = append(log.Calls, seen(call))
		}
		for _, effect := range p.Effects() {
			log.Effects = append(log.Effects, check.Effect{Call: seen(effect.Call), ID: effect.ID, Applied: effect.Applied})
		}
	}
	return log
}

func (o *outboxes) close() {
	o.plain.Close()
	o.keyed.Close()
}
