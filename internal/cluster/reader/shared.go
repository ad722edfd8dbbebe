// Package reader reads from the API server with reads that begin after they are asked for, shared among concurrent callers.
package reader

import (
	"context"
	"sync"
	"time"
)

const (
	readTimeout = 20 * time.Second
	maxRest     = 50 * time.Millisecond
)

// Shared lets callers with the same key share a read. Unlike singleflight, nobody joins one that has begun:
// it might have missed a change that came before the caller did.
type Shared[V any] struct {
	mutex sync.Mutex
	// next has a key while a read is running, with the batch that will follow it, if any.
	next map[string]*batch[V]
}

type batch[V any] struct {
	callers int
	done    chan struct{}
	value   V
	err     error
}

// Do returns the result of a read that began after this call.
func (s *Shared[V]) Do(ctx context.Context, key string, read func(context.Context) (V, error)) (value V, err error) {
	s.mutex.Lock()
	if s.next == nil {
		s.next = map[string]*batch[V]{}
	}
	mine, running := s.next[key]
	if mine == nil {
		mine = &batch[V]{done: make(chan struct{})}
	}
	mine.callers++
	if running {
		s.next[key] = mine
	} else {
		s.next[key] = nil
		go s.run(context.WithoutCancel(ctx), key, mine, read)
	}
	s.mutex.Unlock()
	select {
	case <-mine.done:
		return mine.value, mine.err
	case <-ctx.Done():
		return value, ctx.Err()
	}
}

func (s *Shared[V]) run(ctx context.Context, key string, current *batch[V], read func(context.Context) (V, error)) {
	for current != nil {
		began := time.Now()
		bounded, cancel := context.WithTimeout(ctx, readTimeout)
		current.value, current.err = read(bounded)
		cancel()
		close(current.done)

		s.mutex.Lock()
		if current.callers > 1 || s.next[key] != nil {
			// A rest as long as the read lets more callers share the next. A longer one leaves the API server idle.
			s.mutex.Unlock()
			time.Sleep(min(time.Since(began), maxRest))
			s.mutex.Lock()
		}
		if current = s.next[key]; current == nil {
			delete(s.next, key)
		} else {
			s.next[key] = nil
		}
		s.mutex.Unlock()
	}
}
