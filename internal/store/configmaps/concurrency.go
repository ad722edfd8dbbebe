package configmaps

import (
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
	"k8s.io/utils/clock"

	"actiongate.dev/actiongate/internal/cluster/reader"
)

const parallelWrites = 8

// Concurrency coordinates the workers of one process, to save conflicts and time. Correctness doesn't depend on it,
// so a nil Concurrency is valid: it runs all work at once, on the caller's goroutine.
type Concurrency struct {
	headWrites *reader.Batcher[struct{}]

	mutex sync.Mutex
	// Each ConfigMap has its own lock. With a hashed keymutex, one slow write would hold up unrelated tenants.
	locks map[string]*lock
}

type lock struct {
	held chan struct{}
	// users counts the holder and the waiters. The last one to leave deletes the lock.
	users int
}

// NewConcurrency returns one for all of a process's workers.
func NewConcurrency(clock clock.Clock) *Concurrency {
	return &Concurrency{headWrites: reader.NewBatcher[struct{}](clock), locks: map[string]*lock{}}
}

// WithLocks runs work with the named ConfigMaps locked, so that only another process can cause a conflict.
// It takes the locks in sorted order, to rule out deadlock.
func (c *Concurrency) WithLocks(ctx context.Context, names []string, work func() error) error {
	if c == nil {
		return work()
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		lock := c.join(name)
		defer c.leave(name, lock)
		select {
		case lock.held <- struct{}{}:
			defer func() { <-lock.held }()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return work()
}

func (c *Concurrency) join(name string) *lock {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.locks[name] == nil {
		c.locks[name] = &lock{held: make(chan struct{}, 1)}
	}
	c.locks[name].users++
	return c.locks[name]
}

func (c *Concurrency) leave(name string, lock *lock) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	lock.users--
	if lock.users == 0 {
		delete(c.locks, name)
	}
}

// ForEach calls write for each index below count, a few at a time, and returns the first error.
func (c *Concurrency) ForEach(count int, write func(int) error) error {
	var group errgroup.Group
	group.SetLimit(parallelWrites)
	for i := range count {
		if c != nil {
			group.Go(func() error { return write(i) })
		} else if err := write(i); err != nil {
			return err
		}
	}
	return group.Wait()
}

// batch lets concurrent callers with the same key share one write.
func (c *Concurrency) batch(ctx context.Context, key string, write func(context.Context) error) error {
	if c == nil {
		return write(ctx)
	}
	_, err := c.headWrites.Do(ctx, key, func(ctx context.Context) (struct{}, error) { return struct{}{}, write(ctx) })
	return err
}
