package pace

import (
	"sync"
	"time"
)

const (
	turnstileWidth = 8
	// Work that takes longer than this is waiting for an answer, and must not keep the rest waiting too.
	turnstilePatience = 250 * time.Millisecond
)

// Turnstile lets a crowd through a few at a time, where all at once would be no faster and only take memory.
type Turnstile chan struct{}

// NewTurnstile returns an empty one.
func NewTurnstile() Turnstile { return make(Turnstile, turnstileWidth) }

// Enter waits for a turn, which lasts until leave is first called or patience runs out.
func (t Turnstile) Enter() (leave func()) {
	t <- struct{}{}
	release := sync.OnceFunc(func() { <-t })
	lapse := time.AfterFunc(turnstilePatience, release)
	return func() {
		lapse.Stop()
		release()
	}
}
