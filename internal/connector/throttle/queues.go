// Package throttle keeps a slow or sick provider its own problem, and lets waiting requests take turns without holding a worker.
package throttle

import (
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/clock"
)

// WaitQueues are queues of requests, in which tenants take turns, each with its oldest. A request stands in one at most.
type WaitQueues struct {
	clock  clock.PassiveClock
	mutex  sync.Mutex
	wake   func(types.NamespacedName)
	lines  map[string][]types.NamespacedName
	places map[types.NamespacedName]place
}

type place struct {
	line  string
	since time.Time
}

// NewWaitQueues returns queues that call wake when a request's turn may have come. wake must not block.
func NewWaitQueues(wake func(types.NamespacedName), clock clock.PassiveClock) *WaitQueues {
	return &WaitQueues{
		clock: clock, wake: wake,
		lines: map[string][]types.NamespacedName{}, places: map[types.NamespacedName]place{},
	}
}

// Join puts a request in a line, unless it is in it already, and says since when it has stood there.
func (l *WaitQueues) Join(line string, request types.NamespacedName) time.Time {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.places[request].line != line {
		l.wakeFirst(l.remove(request))
		l.lines[line] = slices.Insert(l.lines[line], fairPlace(l.lines[line], request.Namespace), request)
		l.places[request] = place{line, l.clock.Now()}
	}
	return l.places[request].since
}

// fairPlace puts a tenant's nth request behind the nth of every other tenant, and ahead of their later ones.
func fairPlace(line []types.NamespacedName, tenant string) int {
	own, start := 0, 0
	for i, other := range line {
		if other.Namespace == tenant {
			own, start = own+1, i+1
		}
	}
	seen := map[string]int{}
	for i, other := range line {
		if seen[other.Namespace]++; i >= start && seen[other.Namespace] > own+1 {
			return i
		}
	}
	return len(line)
}

// Has reports whether a request stands in a line.
func (l *WaitQueues) Has(request types.NamespacedName) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.places[request].line != ""
}

// Ahead is how many requests stand before this one, or would if it joined.
func (l *WaitQueues) Ahead(line string, request types.NamespacedName) int {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.places[request].line != line {
		return fairPlace(l.lines[line], request.Namespace)
	}
	return slices.Index(l.lines[line], request)
}

// Leave takes a request out of its line and wakes the next, so that a turn that wasn't used is passed on.
func (l *WaitQueues) Leave(request types.NamespacedName) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.wakeFirst(l.remove(request))
}

// TakeTurn takes a request out of a line, if it stands there, and wakes nobody.
func (l *WaitQueues) TakeTurn(line string, request types.NamespacedName) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.places[request].line == line {
		l.remove(request)
	}
}

// WakeFirst wakes the request at the head of a line.
func (l *WaitQueues) WakeFirst(line string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.wakeFirst(line)
}

func (l *WaitQueues) wakeFirst(line string) {
	if waiting := l.lines[line]; len(waiting) > 0 {
		l.wake(waiting[0])
	}
}

// remove returns the line that the request stood in, if any.
func (l *WaitQueues) remove(request types.NamespacedName) (line string) {
	line = l.places[request].line
	delete(l.places, request)
	if l.lines[line] = slices.DeleteFunc(l.lines[line], func(other types.NamespacedName) bool { return other == request }); len(l.lines[line]) == 0 {
		delete(l.lines, line)
	}
	return line
}
