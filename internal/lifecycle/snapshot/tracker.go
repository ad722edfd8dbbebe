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
	mutex        sync.Mutex
	wake         func(types.NamespacedName)
	objects      *Objects
	readers      map[Dependency]sets.Set[types.NamespacedName]
	dependencies map[types.NamespacedName][]Dependency
}

// NewDependencyTracker returns an empty one, which also tells objects what to cache. wake must not block.
func NewDependencyTracker(wake func(types.NamespacedName), objects *Objects) *DependencyTracker {
	tracker := &DependencyTracker{
		wake: wake, objects: objects,
		readers:      map[Dependency]sets.Set[types.NamespacedName]{},
		dependencies: map[types.NamespacedName][]Dependency{},
	}
	objects.changed = func(key Key) { tracker.Changed(key.dependency()) }
	return tracker
}

// Add notes that a request reads a dependency. It must come before the read, or a change could be missed.
func (t *DependencyTracker) Add(request types.NamespacedName, dependency Dependency) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.readers[dependency] == nil {
		t.readers[dependency] = sets.New[types.NamespacedName]()
		if dependency.Subject == Object {
			t.objects.track(dependency.key())
		}
	}
	if !t.readers[dependency].Has(request) {
		t.readers[dependency].Insert(request)
		t.dependencies[request] = append(t.dependencies[request], dependency)
	}
}

// Forget drops a request that has ended.
func (t *DependencyTracker) Forget(request types.NamespacedName) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for _, dependency := range t.dependencies[request] {
		if t.readers[dependency].Delete(request).Len() == 0 {
			delete(t.readers, dependency)
			if dependency.Subject == Object {
				t.objects.untrack(dependency.key())
			}
		}
	}
	delete(t.dependencies, request)
}

// Changed wakes the requests that have read a dependency.
func (t *DependencyTracker) Changed(dependency Dependency) {
	for _, request := range t.Readers(dependency) {
		t.wake(request)
	}
}

// Readers lists the requests that have read a dependency, in a stable order.
func (t *DependencyTracker) Readers(dependency Dependency) []types.NamespacedName {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return slices.SortedFunc(maps.Keys(t.readers[dependency]), func(a, b types.NamespacedName) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Namespace, b.Namespace))
	})
}
