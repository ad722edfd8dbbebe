package memory

import (
	"context"
	"slices"
	"sync"
)

// recordLocks make the workers of one process take turns at a record, so that only another process can cause a
// conflict. Each record has its own, so a slow write holds up nobody who needs other records.
type recordLocks struct {
	mutex sync.Mutex
	locks map[string]*recordLock
}

type recordLock struct {
	held chan struct{}
	// users counts the holder and those who wait. The lock is dropped with the last.
	users int
}

// with runs work while it holds the locks of the named records. It takes them in sorted order, to rule out deadlock.
func (l *recordLocks) with(ctx context.Context, names []string, work func() error) error {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		lock := l.join(name)
		defer l.leave(name, lock)
		select {
		case lock.held <- struct{}{}:
			defer func() { <-lock.held }()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return work()
}

func (l *recordLocks) join(name string) *recordLock {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.locks == nil {
		l.locks = map[string]*recordLock{}
	}
	if l.locks[name] == nil {
		l.locks[name] = &recordLock{held: make(chan struct{}, 1)}
	}
	l.locks[name].users++
	return l.locks[name]
}

func (l *recordLocks) leave(name string, lock *recordLock) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if lock.users--; lock.users == 0 {
		delete(l.locks, name)
	}
}
