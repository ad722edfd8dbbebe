package fairshare

import (
	"sync"
	"time"

	"k8s.io/utils/clock"
)

const (
	semaphoreSize = 8
	// Work that takes longer than this is waiting for an answer, and must not keep the rest waiting too.
	semaphoreTimeout = 250 * time.Millisecond
)

// Semaphore lets a crowd through a few at a time, where all at once would be no faster and only take memory.
type Semaphore struct {
	slots chan struct{}
	clock clock.WithDelayedExecution
}

// NewSemaphore returns an empty one.
func NewSemaphore(clock clock.WithDelayedExecution) Semaphore {
	return Semaphore{make(chan struct{}, semaphoreSize), clock}
}

// Enter waits for a turn, which lasts until leave is first called or patience runs out.
func (t Semaphore) Enter() (leave func()) {
	t.slots <- struct{}{}
	release := sync.OnceFunc(func() { <-t.slots })
	lapse := t.clock.AfterFunc(semaphoreTimeout, release)
	return func() {
		lapse.Stop()
		release()
	}
}
