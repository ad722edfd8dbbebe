package main

import (
	"container/heap"
	"fmt"
	"iter"
	"runtime/debug"
	"time"
)

// epoch is when every simulation starts. It is far in the future, so that a context whose deadline comes from the
// virtual clock never expires by the real one.
var epoch = time.Date(2100, 1, 1, 0, 0, 0, 0, time.UTC)

// scheduler runs one cluster's events in the order of their virtual times. Code that blocks runs in tasks, which are
// coroutines: only one runs at a time, and it runs until it sleeps. So a run depends on nothing but its seed.
type scheduler struct {
	// elapsed is a whole number of microseconds, which is what stored times keep.
	elapsed time.Duration
	events  eventHeap
	// scheduled counts events, to order those that have the same time.
	scheduled uint64

	running     *task
	tasks, idle []*task
	// panicked is set once a task has panicked.
	panicked error
}

// owner is a process, as far as the scheduler cares. Its events wait while it is paused, and never run once it is dead.
// Events with a nil owner always run.
type owner struct {
	pausedUntil time.Duration
	dead        bool
}

type event struct {
	at    time.Duration
	order uint64
	owner *owner
	run   func()
}

// task is a coroutine. It is used again once its work returns, which saves growing a new stack.
type task struct {
	owner        *owner
	work         func()
	resume, stop func()
	yield        func(struct{}) bool
}

// stopped is the panic that unwinds a task when the simulation ends.
type stopped struct{}

func (s *scheduler) now() time.Time { return epoch.Add(s.elapsed) }

// after schedules a function that must not block.
func (s *scheduler) after(o *owner, delay time.Duration, run func()) {
	s.scheduled++
	// Rounding up makes sure that whoever sleeps until a time finds that it has come.
	at := s.elapsed + (max(delay, 0) + time.Microsecond - 1).Truncate(time.Microsecond)
	s.events = append(s.events, event{at, s.scheduled, o, run})
	heap.Fix(&s.events, len(s.events)-1)
}

// spawn schedules a function that may block.
func (s *scheduler) spawn(o *owner, delay time.Duration, work func()) {
	s.after(o, delay, func() { s.start(o, work) })
}

// start runs work in a task until it first blocks. It must be called by an event, and not by a task.
func (s *scheduler) start(o *owner, work func()) {
	if len(s.idle) == 0 {
		s.idle = append(s.idle, s.newTask())
	}
	t := s.idle[len(s.idle)-1]
	s.idle = s.idle[:len(s.idle)-1]
	t.owner, t.work = o, work
	t.resume()
}

func (s *scheduler) newTask() *task {
	t := &task{}
	next, stop := iter.Pull(func(yield func(struct{}) bool) {
		defer func() {
			if cause := recover(); cause != nil && cause != (stopped{}) && s.panicked == nil {
				s.panicked = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
		}()
		for t.yield = yield; ; t.block() {
			t.work()
			s.idle = append(s.idle, t)
		}
	})
	t.resume = func() { s.running = t; next() }
	t.stop = func() { s.running = t; stop() }
	s.tasks = append(s.tasks, t)
	return t
}

func (t *task) block() {
	if !t.yield(struct{}{}) {
		panic(stopped{})
	}
}

// sleep blocks the running task.
func (s *scheduler) sleep(length time.Duration) {
	t := s.running
	s.after(t.owner, length, t.resume)
	t.block()
}

// signal wakes the tasks that wait for something to change.
type signal struct{ waiters []func() }

func (c *signal) notify() {
	for _, wake := range c.waiters {
		wake()
	}
	c.waiters = nil
}

// await blocks the running task until done is true or the timeout has passed, and returns done's last result.
// It asks again each time that the signal is notified.
func (s *scheduler) await(changed *signal, timeout time.Duration, done func() bool) bool {
	for deadline := s.elapsed + timeout; !done(); {
		if s.elapsed >= deadline {
			return false
		}
		t, woken := s.running, false
		wake := func() {
			if !woken {
				woken = true
				s.after(t.owner, 0, t.resume)
			}
		}
		changed.waiters = append(changed.waiters, wake)
		s.after(nil, deadline-s.elapsed, wake)
		t.block()
	}
	return true
}

// runUntil runs events until done is true or a task panics. It then unwinds every task.
func (s *scheduler) runUntil(done func() bool) {
	for len(s.events) > 0 && s.panicked == nil && !done() {
		next := s.events.takeFirst()
		s.elapsed = next.at
		switch o := next.owner; {
		case o != nil && o.dead:
		case o != nil && o.pausedUntil > s.elapsed:
			s.after(o, o.pausedUntil-s.elapsed, next.run)
		default:
			next.run()
		}
	}
	for _, t := range s.tasks {
		t.stop()
	}
}

// eventHeap is used through heap.Fix alone, since Push and Pop would allocate for every event.
type eventHeap []event

func (h *eventHeap) takeFirst() event {
	first, last := (*h)[0], len(*h)-1
	(*h)[0], *h = (*h)[last], (*h)[:last]
	heap.Fix(h, 0)
	return first
}

func (h *eventHeap) Len() int      { return len(*h) }
func (h *eventHeap) Swap(i, j int) { (*h)[i], (*h)[j] = (*h)[j], (*h)[i] }
func (h *eventHeap) Push(any)      { panic("unused") }
func (h *eventHeap) Pop() any      { panic("unused") }

func (h *eventHeap) Less(i, j int) bool {
	a, b := &(*h)[i], &(*h)[j]
	return a.at < b.at || a.at == b.at && a.order < b.order
}
