package main

import (
	"time"

	"k8s.io/utils/clock"
)

// virtualClock is one process's view of the scheduler's time.
type virtualClock struct {
	// The methods that return channels are left nil, since a task that waited on one would block the whole simulation.
	clock.WithDelayedExecution

	scheduler *scheduler
	owner     *owner
}

func (c *virtualClock) Now() time.Time                  { return c.scheduler.now() }
func (c *virtualClock) Since(t time.Time) time.Duration { return c.Now().Sub(t) }
func (c *virtualClock) Sleep(length time.Duration)      { c.scheduler.sleep(length) }

func (c *virtualClock) AfterFunc(delay time.Duration, work func()) clock.Timer {
	t := &timer{clock: c, work: work}
	t.Reset(delay)
	return t
}

type timer struct {
	clock  *virtualClock
	work   func()
	active bool
	// resets tells the latest event from those that Reset has replaced.
	resets int
}

func (t *timer) C() <-chan time.Time { return nil }

func (t *timer) Stop() (wasActive bool) {
	wasActive, t.active = t.active, false
	return wasActive
}

func (t *timer) Reset(delay time.Duration) (wasActive bool) {
	wasActive, t.active = t.active, true
	t.resets++
	c, reset := t.clock, t.resets
	c.scheduler.after(c.owner, delay, func() {
		if t.resets == reset && t.Stop() {
			c.scheduler.start(c.owner, t.work)
		}
	})
	return wasActive
}
