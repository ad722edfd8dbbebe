package fairshare

import (
	"sync"
	"time"

	"k8s.io/utils/clock"
)

const (
	semaphoreSize = 8
	// Work that takes longer than this is waiting for the API server, and must not keep the rest waiting too.
	semaphoreTimeout = 250 * time.Millisecond
)

// Semaphore runs a burst of work a few at a time, where all at once would be no faster and only take memory.
type Semaphore struct {
	slots chan struct{}
	clock clock.WithDelayedExecution
}

func NewSemaphore(clock clock.WithDelayedExecution) Semaphore {
	return Semaphore{make(chan struct{}, semaphoreSize), clock}
}

// Enter waits for a slot, and keeps it until leave is first called or the timeout passes.
func (s Semaphore) Enter() (leave func()) {
	s.slots <- struct{}{}
	release := sync.OnceFunc(func() { <-s.slots })
	timeout := s.clock.AfterFunc(semaphoreTimeout, release)
	return func() {
		timeout.Stop()
		release()
	}
}
