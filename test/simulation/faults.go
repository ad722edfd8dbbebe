package main

import (
	"context"
	"slices"
	"sync"
	"time"

	"actiongate.dev/actiongate/test/faults/check"
	"actiongate.dev/actiongate/test/faults/workload"
)

// fault is one thing that can go wrong.
type fault struct {
	name string
	// chance is how likely it is at each of its occasions, in a cluster of ordinary intensity.
	chance float64
	// play is set for a lasting fault. It calls hit once the fault has affected something, and returns when
	// it has passed.
	play func(c *cluster, hit func())
}

// The faults that hit a process just before one of its calls, or while that is in flight.
var (
	crash      = &fault{name: "process is killed", chance: 0.0002}
	stop       = &fault{name: "process is stopped, and drains", chance: 0.0001}
	shortPause = &fault{name: "process is paused", chance: 0.0002}
	longPause  = &fault{name: "process is paused past an attempt's deadline", chance: 0.00004}

	processFaults = []*fault{crash, stop, shortPause, longPause}
)

// The faults that hit a call to the API server.
var (
	readFails         = &fault{name: "API read fails", chance: 0.0005}
	writeFails        = &fault{name: "API write fails", chance: 0.002}
	responseIsLost    = &fault{name: "API write commits but returns an error", chance: 0.004}
	writeIsLate       = &fault{name: "API write commits late", chance: 0.003}
	writeOutlivesCall = &fault{name: "API write times out, and commits afterwards", chance: 0.001}
	responseIsLate    = &fault{name: "API write is answered late", chance: 0.001}
	responseStalls    = &fault{name: "API write is answered past an attempt's deadline", chance: 0.0005}

	readFaults  = []*fault{readFails}
	writeFaults = []*fault{writeFails, responseIsLost, writeIsLate, writeOutlivesCall, responseIsLate, responseStalls}
)

// The faults that hit a call to a provider.
var (
	unreachable  = &fault{name: "provider refuses the connection", chance: 0.005}
	lostReply    = &fault{name: "provider loses the reply", chance: 0.025}
	lostCall     = &fault{name: "provider loses the call", chance: 0.015}
	lateEffect   = &fault{name: "provider applies late", chance: 0.01}
	rateLimit    = &fault{name: "provider rate-limits", chance: 0.01}
	rejection    = &fault{name: "provider rejects", chance: 0.005}
	forgottenKey = &fault{name: "provider is down until it has forgotten the key", chance: 0.02}
	fetchFails   = &fault{name: "lookup or read of a record fails", chance: 0.02}

	sendFaults   = []*fault{unreachable, lostReply, lostCall, lateEffect, rateLimit, rejection}
	newKeyFaults = []*fault{forgottenKey}
	fetchFaults  = []*fault{fetchFails}
)

// archivedFaults hit a request that leaves for the archive.
var archivedFaults = []*fault{{name: "archived name is used again", chance: 0.1}}

// lastingFaults may begin along with each story.
var lastingFaults = []*fault{
	{"lagging watch causes a stale read", 0.05, (*cluster).freezeWatch},
	{"watch expires, and misses writes", 0.005, (*cluster).expireWatch},
	{"archive is away", 0.005, (*cluster).takeArchiveAway},
	{"API server is down", 0.001, (*cluster).takeAPIServerDown},
	{"creating Operations is refused for a while", 0.001, (*cluster).refuseOperations},
	{"Operations' status is refused for a while", 0.001, refuse(write{verb: verbUpdateStatus, kind: "Operation"})},
	{"requests' status is refused for a while", 0.001, refuse(write{verb: verbUpdateStatus, kind: "ActionRequest"})},
	{"Approvals' status is refused for a while", 0.001, refuse(write{verb: verbUpdateStatus, kind: "Approval"})},
	{"grants' status is refused for a while", 0.001, refuse(write{verb: verbUpdateStatus, kind: "ActionGrant"})},
	{"Leases are refused for a while", 0.001, refuse(write{kind: "Lease"})},
	{"ConfigMaps are refused for a while", 0.001, refuse(write{kind: "ConfigMap"})},
	scene(workload.QuoteKeepsFailing), scene(workload.RecordKeepsDropping), scene(workload.RecordKeepsRefusing),
	scene(workload.LaterPartFails), scene(workload.LaterPartIsCancelled), scene(workload.LaterPartIsAbandoned),
	scene(workload.LostMailReply),
}

var allFaults = slices.Concat(
	processFaults, readFaults, writeFaults, sendFaults, newKeyFaults, fetchFaults, archivedFaults, lastingFaults)

// draw picks the fault, if any, that happens at one occasion.
func (c *cluster) draw(faults []*fault) *fault {
	if !c.faulting {
		return nil
	}
	left := c.rng.Float64() / c.intensity
	for _, f := range faults {
		left -= f.chance
		if left < 0 && c.disabled[f] {
			return nil
		} else if left < 0 {
			return f
		}
	}
	return nil
}

// inject draws a fault that is sure to hit, and counts it.
func (c *cluster) inject(faults []*fault) *fault {
	f := c.draw(faults)
	if f != nil {
		c.faults[f.name]++
	}
	return f
}

// interrupt may kill, stop or pause a process: before a call leaves, or during the time that it takes.
func (c *cluster) interrupt(p *process, length time.Duration) {
	f := c.draw(processFaults)
	if f == nil {
		return
	}
	before := c.rng.IntN(2) == 0
	if before {
		length = 0
	}
	c.after(&p.owner, time.Duration(c.rng.Int64N(int64(length)+1)), func() {
		switch f {
		case crash:
			p.kill()
		case stop:
			if p.stopping() {
				return
			}
			p.stop()
		case shortPause:
			c.pause(p, workload.Between(c.rng, 200*time.Millisecond, 1500*time.Millisecond))
		case longPause:
			c.pause(p, c.outage(workload.Between(c.rng, 5*time.Second, 20*time.Second)))
		}
		c.faults[f.name]++
	})
	if before {
		c.sleep(0)
	}
}

func (c *cluster) pause(p *process, length time.Duration) {
	p.pausedUntil = c.elapsed + length
	c.disturbedFor(length)
}

// disturbedFor notes that a fault has effects for so long from now.
func (c *cluster) disturbedFor(length time.Duration) { c.calmAt = max(c.calmAt, c.elapsed+length) }

// outage tells the checker that for so long from now an operator may be unable to store an answer.
func (c *cluster) outage(length time.Duration) time.Duration {
	c.log.Outages = append(c.log.Outages, check.Outage{From: c.now(), To: c.now().Add(length)})
	return length
}

// beginLastingFault may start one in the background.
func (c *cluster) beginLastingFault() {
	f := c.draw(lastingFaults)
	if f == nil {
		return
	}
	c.lasting++
	c.Go(func() {
		f.play(c, sync.OnceFunc(func() { c.faults[f.name]++ }))
		c.lasting--
	})
}

func scene(s workload.Scene) *fault {
	return &fault{s.Name, 0.002, func(c *cluster, hit func()) { s.Play(c.workload, context.Background(), c.rng, hit) }}
}

// freezeWatch holds back one kind's events, from one process or from all.
func (c *cluster) freezeWatch(hit func()) {
	kind := workload.OneOf(c.rng,
		"ActionRequest", "Approval", "Operation", "Lease", "ConfigMap", "Quote", "Customer", "ActionPolicy",
		"ActionDefinition", "ActionFreeze", "ActionGrant")
	length, all := workload.Between(c.rng, 300*time.Millisecond, 3*time.Second), c.rng.IntN(3) == 0
	for _, at := range c.rng.Perm(len(c.processes)) {
		i := c.processes[at].cache.informer(kind)
		i.frozenUntil, i.staleRead = max(i.frozenUntil, c.elapsed+length), hit
		defer func() { i.staleRead = nil }()
		if !all {
			break
		}
	}
	c.sleep(length)
}

// expireWatch keeps one kind of record's events from a process, which then lists again.
func (c *cluster) expireWatch(hit func()) {
	if len(c.processes) == 0 {
		return
	}
	p, kind := workload.OneOf(c.rng, c.processes...), workload.OneOf(c.rng, "ActionRequest", "Approval", "Operation")
	p.cache.informer(kind).expired = true
	c.after(&p.owner, workload.Between(c.rng, 300*time.Millisecond, 3*time.Second), func() {
		if !p.stopping() {
			hit()
			p.cache.list(kind, byLaterList)
			p.scanSoon()
		}
	})
	// A pass may wait for a write that the list has skipped.
	c.sleep(3*time.Second + cacheTimeout)
}

func (c *cluster) takeAPIServerDown(hit func()) {
	defer c.refuseCalls(lastingRefusal{reads: true, err: errUnavailable, hit: hit})()
	c.sleep(c.outage(workload.Between(c.rng, time.Second, 10*time.Second)))
}

// refuse fails one kind of write, from every operator, for longer than a hurried request lives.
func refuse(writes write) func(*cluster, func()) {
	return func(c *cluster, hit func()) {
		err := workload.OneOf(c.rng, errForbidden, errInternal)
		defer c.refuseCalls(lastingRefusal{writes: writes, err: err, hit: hit})()
		length := workload.Between(c.rng, workload.HurriedLife+time.Second, 2*workload.HurriedLife)
		if writes.kind == "Operation" {
			c.outage(length)
		}
		c.sleep(length)
	}
}

func (c *cluster) refuseOperations(hit func()) {
	creates, err := write{verb: verbCreate, kind: "Operation"}, workload.OneOf(c.rng, errForbidden, errInternal)
	defer c.refuseCalls(lastingRefusal{writes: creates, err: err, hit: hit})()
	c.workload.CancelWhileFailing(context.Background(), c.rng)
}
