package reader

import (
	"context"
	"sync"
	"time"

	"k8s.io/utils/clock"
)

const (
	callTimeout = 20 * time.Second
	maxPause    = 50 * time.Millisecond
)

// Batcher lets concurrent callers with the same key share one call. Unlike with singleflight, nobody joins a call
// that has begun, since it might have missed a change that the caller has already seen.
//
// A nil Batcher shares nothing, and makes each call on the caller's goroutine.
type Batcher[V any] struct {
	clock clock.Clock
	mutex sync.Mutex
	// next has a key while a call is running. The value is the batch that will follow it, or nil.
	next map[string]*batch[V]
}

type batch[V any] struct {
	callers int
	done    chan struct{}
	value   V
	err     error
}

func NewBatcher[V any](clock clock.Clock) *Batcher[V] {
	return &Batcher[V]{clock: clock, next: map[string]*batch[V]{}}
}

// Do returns the result of a call that began after Do did.
func (b *Batcher[V]) Do(ctx context.Context, key string, call func(context.Context) (V, error)) (value V, err error) {
	if b == nil {
		return call(ctx)
	}
	b.mutex.Lock()
	mine, running := b.next[key]
	if mine == nil {
		mine = &batch[V]{done: make(chan struct{})}
	}
	mine.callers++
	if running {
		b.next[key] = mine
	} else {
		b.next[key] = nil
		go b.run(context.WithoutCancel(ctx), key, mine, call)
	}
	b.mutex.Unlock()
	select {
	case <-mine.done:
		return mine.value, mine.err
	case <-ctx.Done():
		return value, ctx.Err()
	}
}

func (b *Batcher[V]) run(ctx context.Context, key string, current *batch[V], call func(context.Context) (V, error)) {
	for current != nil {
		began := b.clock.Now()
		bounded, cancel := context.WithTimeout(ctx, callTimeout)
		current.value, current.err = call(bounded)
		cancel()
		close(current.done)

		b.mutex.Lock()
		if current.callers > 1 || b.next[key] != nil {
			// Under contention, pause for as long as the last call took, so that more callers join the next batch.
			b.mutex.Unlock()
			b.clock.Sleep(min(b.clock.Since(began), maxPause))
			b.mutex.Lock()
		}
		current = b.next[key]
		if current == nil {
			delete(b.next, key)
		} else {
			b.next[key] = nil
		}
		b.mutex.Unlock()
	}
}
