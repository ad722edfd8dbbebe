package main

import (
	"context"
	"log"
	"math/rand/v2"
	"net/http"
	"time"

	"actiongate.dev/actiongate/test/apitap"
	"actiongate.dev/actiongate/test/faults/check"
	"actiongate.dev/actiongate/test/provider"
)

// The gate assumes that settleAfter exceeds a process pause and the provider's delay together. It assumes nothing of the API server.
const (
	longestPause = 1500 * time.Millisecond
	longestDelay = 1500 * time.Millisecond
	// longStall outlasts an attempt's deadline and settleAfter, so that another operator may have proved absence and retried.
	longStall = check.ProviderTimeout + 5*time.Second + check.SettleAfter + 4*time.Second
)

// injector waits for an occasion, calls struck when the fault really happens, and returns when it has passed.
type injector func(r *run, ctx context.Context, dice *rand.Rand, struck func())

type fault struct {
	name   string
	inject injector
}

// The operator's writes that a fault can pick on.
var (
	consumption = apitap.Write{Path: "/approvals/", Body: `"phase":"CONSUMED"`}
	attempt     = apitap.Write{Path: "/operations/", Body: `"result":"Unknown"`}
	anyWrite    = []apitap.Write{
		consumption, attempt, {Path: "/operations/", Body: `"result":"Applied"`}, {Path: "/operations", Body: `"dispatch"`},
		{Path: "/operations"}, {Path: "/approvals"}, {Path: "/actionrequests/"}, {Path: "/leases"}, {Path: "/quotes/"},
	}
)

var (
	sigkill    = fault{"SIGKILL", (*run).killOperator}
	sigstop    = fault{"SIGSTOP", (*run).pauseOperator}
	apiRestart = fault{"API server restart", (*run).restartAPIServer}
	watchLag   = fault{"lagging watch", (*run).lagWatch}

	writeErrs    = fault{"API write commits but returns an error", trap(apitap.FailAfter, 0, time.Millisecond, anyWrite...)}
	writeFails   = fault{"API write fails", trap(apitap.FailBefore, 0, time.Millisecond, anyWrite...)}
	writeIsLate  = fault{"API write commits late", trap(apitap.HoldBefore, 100*time.Millisecond, 3*time.Second, anyWrite...)}
	answerIsLate = fault{"API write is answered late", trap(apitap.HoldAfter, 100*time.Millisecond, 3*time.Second, anyWrite...)}
	slowConsume  = fault{"consumption commits late", trap(apitap.HoldBefore, 500*time.Millisecond, 2*time.Second, consumption)}
	slowAttempt  = fault{"attempt commits late", trap(apitap.HoldBefore, 500*time.Millisecond, 2*time.Second, attempt)}
	stalledSend  = fault{"attempt is answered past its deadline", trap(apitap.HoldAfter, longStall, longStall+time.Second, attempt)}

	lostReply   = fault{"provider loses the reply", onSend(provider.LoseReply(), provider.Reply{Status: http.StatusBadGateway})}
	lostRequest = fault{"provider loses the call", onSend(provider.LoseRequest(), provider.Refuse(http.StatusServiceUnavailable))}
	rejection   = fault{"provider rejects", onSend(provider.Refuse(http.StatusUnprocessableEntity))}
	rateLimit   = fault{"provider rate-limits", onSend(provider.Refuse(http.StatusTooManyRequests),
		provider.Reply{Ignore: true, Status: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {"1"}}})}
	lateEffect   = fault{"provider applies late", (*run).applyLate}
	forgottenKey = fault{"provider is down until it has forgotten the key", func(r *run, ctx context.Context, _ *rand.Rand, struck func()) {
		handOver(ctx, r.outboxes.nextNewKey, provider.LoseReply(), struck)
	}}
	brokenLookup = fault{"lookup fails", func(r *run, ctx context.Context, dice *rand.Rand, struck func()) {
		// The lost reply gives the gate a reason to look.
		for ctx.Err() == nil {
			handOver(ctx, r.outboxes.nextSend, provider.LoseReply(), func() {})
			select {
			case r.outboxes.nextLookup <- provider.Refuse(http.StatusInternalServerError):
				struck()
				return
			case <-time.After(between(dice, time.Second, 2*time.Second)):
			}
		}
	}}
)

func (r *run) killOperator(ctx context.Context, dice *rand.Rand, struck func()) {
	p := r.worker(dice)
	p.Lock()
	defer p.Unlock()
	// A replica that has only just started has nothing under way to lose.
	pause(ctx, between(dice, 0, time.Second))
	r.kill(p)
	struck()
	r.revive(ctx, p)
}

func (r *run) pauseOperator(ctx context.Context, dice *rand.Rand, struck func()) {
	p := r.worker(dice)
	p.Lock()
	defer p.Unlock()
	// Pauses must not run together into one that is longer than settleAfter.
	pause(ctx, between(dice, 300*time.Millisecond, 600*time.Millisecond))
	p.Pause()
	struck()
	pause(ctx, between(dice, 200*time.Millisecond, longestPause))
	p.Resume()
}

func (r *run) restartAPIServer(ctx context.Context, _ *rand.Rand, struck func()) {
	r.restarting.Lock()
	defer r.restarting.Unlock()
	if ctx.Err() != nil {
		return
	}
	log.Print("restarting the API server")
	defer r.witness.outage()()
	if err := r.RestartAPIServer(); err != nil {
		r.fail(err)
	}
	struck()
}

func (r *run) lagWatch(ctx context.Context, dice *rand.Rand, struck func()) {
	resource := oneOf(dice, "actionrequests", "approvals", "operations", "quotes", "customers", "actionpolicies", "leases")
	length := between(dice, 300*time.Millisecond, 3*time.Second)
	for _, p := range oneOf(dice, r.replicas[:1], r.replicas[1:], r.replicas) {
		p.lag.Freeze(resource, length)
	}
	struck()
	pause(ctx, length)
}

func trap(kind apitap.Fault, shortest, longest time.Duration, writes ...apitap.Write) injector {
	return func(r *run, ctx context.Context, dice *rand.Rand, struck func()) {
		trap := r.spring(ctx, dice, oneOf(dice, writes...), kind)
		if trap == nil {
			return
		}
		defer trap.Release()
		struck()
		if longest >= longStall {
			defer r.witness.outage()()
		}
		pause(ctx, between(dice, shortest, longest))
	}
}

// spring returns a trap that has caught a write, or nil if ctx ends. It moves the trap when another replica leads.
func (r *run) spring(ctx context.Context, dice *rand.Rand, write apitap.Write, kind apitap.Fault) *apitap.Trap {
	for ctx.Err() == nil {
		tap := r.worker(dice).tap
		trap := tap.Trap(write, kind)
		select {
		case <-trap.Sprung:
		case <-time.After(2 * time.Second):
		}
		if !tap.Disarm(trap) {
			select {
			case <-trap.Sprung:
			case <-ctx.Done():
			}
			return trap
		}
	}
	return nil
}

func onSend(replies ...provider.Reply) injector {
	return func(r *run, ctx context.Context, dice *rand.Rand, struck func()) {
		handOver(ctx, r.outboxes.nextSend, oneOf(dice, replies...), struck)
	}
}

// applyLate applies a call after the gate has given up on it.
func (r *run) applyLate(ctx context.Context, dice *rand.Rand, struck func()) {
	gate := provider.NewGate()
	defer gate.Open()
	handOver(ctx, r.outboxes.nextSend, provider.Reply{Before: gate}, struck)
	pause(ctx, between(dice, check.ProviderTimeout+100*time.Millisecond, longestDelay))
}

func handOver(ctx context.Context, to chan<- provider.Reply, reply provider.Reply, struck func()) {
	select {
	case to <- reply:
		struck()
	case <-ctx.Done():
	}
}
