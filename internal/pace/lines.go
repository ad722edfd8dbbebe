// Package pace keeps a slow or sick provider its own problem, and lets waiting requests take turns without holding a worker.
package pace

import (
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
)

// Lines are queues of requests, first come first served. A request stands in one at most.
type Lines struct {
	mutex  sync.Mutex
	wake   func(types.NamespacedName)
	lines  map[string][]types.NamespacedName
	places map[types.NamespacedName]place
}

type place struct {
	line  string
	since time.Time
}

// NewLines returns queues that call wake when a request's turn may have come. wake must not block.
func NewLines(wake func(types.NamespacedName)) *Lines {
	return &Lines{wake: wake, lines: map[string][]types.NamespacedName{}, places: map[types.NamespacedName]place{}}
}

// Join puts a request at the end of a line, unless it is in it already, and says since when it has stood there.
func (l *Lines) Join(line string, request types.NamespacedName) time.Time {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.places[request].line != line {
		l.leave(request)
		l.lines[line], l.places[request] = append(l.lines[line], request), place{line, time.Now()}
	}
	return l.places[request].since
}

// Ahead is how many requests stand before this one, or before a newcomer.
func (l *Lines) Ahead(line string, request types.NamespacedName) int {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.places[request].line != line {
		return len(l.lines[line])
	}
	return slices.Index(l.lines[line], request)
}

// Leave takes a request out of its line and wakes the next, so that a turn that wasn't used is passed on.
func (l *Lines) Leave(request types.NamespacedName) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.leave(request)
}

func (l *Lines) leave(request types.NamespacedName) {
	place, standing := l.places[request]
	if !standing {
		return
	}
	delete(l.places, request)
	rest := slices.DeleteFunc(l.lines[place.line], func(other types.NamespacedName) bool { return other == request })
	if len(rest) == 0 {
		delete(l.lines, place.line)
		return
	}
	l.lines[place.line] = rest
	l.wake(rest[0])
}

// WakeFirst wakes the request at the head of a line.
func (l *Lines) WakeFirst(line string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if waiting := l.lines[line]; len(waiting) > 0 {
		l.wake(waiting[0])
	}
}

// Stands reports whether a request is in a line.
func (l *Lines) Stands(line string, request types.NamespacedName) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.places[request].line == line
}
