package snapshot

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
)

// DependencyTracker remembers which open requests have read what, so that a change wakes just those.
type DependencyTracker struct {
	mutex    sync.Mutex
	wake     func(types.NamespacedName)
	objects  *Objects
	requests map[Dependency]sets.Set[types.NamespacedName]
	topics   map[types.NamespacedName][]Dependency
}

// NewDependencyTracker returns an empty DependencyTracker, which has objects track just those that are read. wake must not block.
func NewDependencyTracker(wake func(types.NamespacedName), objects *Objects) *DependencyTracker {
	interest := &DependencyTracker{
		wake: wake, objects: objects,
		requests: map[Dependency]sets.Set[types.NamespacedName]{}, topics: map[types.NamespacedName][]Dependency{},
	}
	objects.Changed = func(key Key) { interest.Changed(objectTopic(key)) }
	return interest
}

// Add must come before the read, so that no change falls between them.
func (i *DependencyTracker) Add(request types.NamespacedName, topic Dependency) {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	if i.requests[topic] == nil {
		i.requests[topic] = sets.New[types.NamespacedName]()
		if topic.Subject == Object {
			i.objects.Track(objectKey(topic))
		}
	}
	if !i.requests[topic].Has(request) {
		i.requests[topic].Insert(request)
		i.topics[request] = append(i.topics[request], topic)
	}
}

// Forget drops a request that has ended.
func (i *DependencyTracker) Forget(request types.NamespacedName) {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	for _, topic := range i.topics[request] {
		if i.requests[topic].Delete(request).Len() == 0 {
			delete(i.requests, topic)
			if topic.Subject == Object {
				i.objects.Untrack(objectKey(topic))
			}
		}
	}
	delete(i.topics, request)
}

// Changed wakes the requests that have read a topic.
func (i *DependencyTracker) Changed(topic Dependency) {
	for _, request := range i.Readers(topic) {
		i.wake(request)
	}
}

// Readers lists the requests that have read a topic, in a stable order.
func (i *DependencyTracker) Readers(topic Dependency) []types.NamespacedName {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	return slices.SortedFunc(maps.Keys(i.requests[topic]), func(a, b types.NamespacedName) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Namespace, b.Namespace))
	})
}
