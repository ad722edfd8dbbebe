// Package throttle limits the calls to each Provider, and pauses them after unknown outcomes or a Retry-After.
// Requests that have to wait do so in queues, without blocking a worker.
package throttle

import (
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/clock"
)

// WaitQueues are named queues of requests: round-robin among tenants, and oldest first within a tenant.
// A request is in one queue at most.
type WaitQueues struct {
	clock   clock.PassiveClock
	mutex   sync.Mutex
	wake    func(types.NamespacedName)
	queues  map[string][]types.NamespacedName
	members map[types.NamespacedName]membership
}

type membership struct {
	queue string
	since time.Time
}

// NewWaitQueues returns queues that call wake when a request's turn may have come. wake must not block.
func NewWaitQueues(wake func(types.NamespacedName), clock clock.PassiveClock) *WaitQueues {
	return &WaitQueues{
		clock: clock, wake: wake,
		queues: map[string][]types.NamespacedName{}, members: map[types.NamespacedName]membership{},
	}
}

// Join puts a request in a queue, unless it is in it already, and says when it joined.
func (w *WaitQueues) Join(queue string, request types.NamespacedName) time.Time {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.members[request].queue != queue {
		w.wakeFirst(w.remove(request))
		w.queues[queue] = slices.Insert(w.queues[queue], fairPosition(w.queues[queue], request.Namespace), request)
		w.members[request] = membership{queue, w.clock.Now()}
	}
	return w.members[request].since
}

// fairPosition puts a tenant's nth request behind the nth of every other tenant, and ahead of their later ones.
func fairPosition(queue []types.NamespacedName, tenant string) int {
	own, start := 0, 0
	for i, other := range queue {
		if other.Namespace == tenant {
			own, start = own+1, i+1
		}
	}
	seen := map[string]int{}
	for i, other := range queue {
		seen[other.Namespace]++
		if i >= start && seen[other.Namespace] > own+1 {
			return i
		}
	}
	return len(queue)
}

func (w *WaitQueues) Has(request types.NamespacedName) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.members[request].queue != ""
}

// Ahead is how many requests are ahead of this one, or would if it joined.
func (w *WaitQueues) Ahead(queue string, request types.NamespacedName) int {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.members[request].queue != queue {
		return fairPosition(w.queues[queue], request.Namespace)
	}
	return slices.Index(w.queues[queue], request)
}

// Leave takes a request out of its queue and wakes the next, which may use the slot that it didn't.
func (w *WaitQueues) Leave(request types.NamespacedName) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.wakeFirst(w.remove(request))
}

// Dequeue takes a request out of a queue, if it is there, and wakes nobody.
func (w *WaitQueues) Dequeue(queue string, request types.NamespacedName) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.members[request].queue == queue {
		w.remove(request)
	}
}

func (w *WaitQueues) WakeFirst(queue string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.wakeFirst(queue)
}

func (w *WaitQueues) wakeFirst(queue string) {
	if waiting := w.queues[queue]; len(waiting) > 0 {
		w.wake(waiting[0])
	}
}

// remove returns the queue that the request was in, if any.
func (w *WaitQueues) remove(request types.NamespacedName) (queue string) {
	queue = w.members[request].queue
	delete(w.members, request)
	isRequest := func(other types.NamespacedName) bool { return other == request }
	w.queues[queue] = slices.DeleteFunc(w.queues[queue], isRequest)
	if len(w.queues[queue]) == 0 {
		delete(w.queues, queue)
	}
	return queue
}
