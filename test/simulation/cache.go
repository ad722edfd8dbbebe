package main

import (
	"cmp"
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/controllers"
	"actiongate.dev/actiongate/internal/cluster/ended"
)

// The operator's own settings say what a cache selects, trims and indexes.
var (
	cacheOptions = controllers.CacheOptions(operatorNamespace, nil)
	selectors    = selectorsByKind()
	indexes      = indexesByKind()
)

func selectorsByKind() map[string]labels.Selector {
	byKind := map[string]labels.Selector{}
	for object, options := range cacheOptions.ByObject {
		byKind[kindOf(object)] = options.Namespaces[operatorNamespace].LabelSelector
	}
	return byKind
}

func indexesByKind() map[string][]controllers.Index {
	byKind := map[string][]controllers.Index{}
	for _, index := range controllers.Indexes() {
		byKind[kindOf(index.Object)] = append(byKind[kindOf(index.Object)], index)
	}
	return byKind
}

// cachedObject is a version as every operator's cache holds it.
type cachedObject struct {
	client.Object
	indexed []indexEntry
}

type indexEntry struct{ field, value string }

func cachedFormOf(v *version) *cachedObject {
	if selector := selectors[v.kind]; selector != nil && !selector.Matches(labels.Set(v.GetLabels())) {
		return nil
	}
	if _, isTarget := v.Object.(*unstructured.Unstructured); isTarget {
		return &cachedObject{Object: v.Object}
	}
	trimmed, _ := cacheOptions.DefaultTransform(deepCopy(v.Object)) // It never fails.
	cached := &cachedObject{Object: trimmed.(client.Object)}
	for _, index := range indexes[v.kind] {
		for _, value := range index.Extract(cached.Object) {
			cached.indexed = append(cached.indexed, indexEntry{index.Field, value})
		}
	}
	return cached
}

// cache is one process's informers. Each kind has a watch of its own, which delivers writes in order, and late.
type cache struct {
	process   *process
	informers map[string]*informer // by kind
}

type informer struct {
	objects table
	indexed map[indexEntry][]*version // sorted by key
	// revision is that of the last write delivered, and delivered is notified when it moves.
	revision  int64
	delivered signal

	pending []change
	// An expired watch delivers nothing, and after a list no write up to listedAt is delivered.
	expired  bool
	listedAt int64
	// lastDue is when the last pending change is due. frozenUntil is set by a fault, and staleRead called
	// once it has hit.
	lastDue, frozenUntil time.Duration
	staleRead            func()
}

// change is one write. was is nil for a create, and is for a delete.
type change struct {
	was, is  *version
	revision int64
}

func (c *cache) informer(kind string) *informer {
	if c.informers[kind] == nil {
		c.informers[kind] = &informer{objects: table{}, indexed: map[indexEntry][]*version{}}
	}
	return c.informers[kind]
}

// watch schedules the delivery of a write.
func (c *cache) watch(kind string, written change) {
	p, i := c.process, c.informer(kind)
	s := &p.cluster.scheduler
	i.pending = append(i.pending, written)
	i.lastDue = max(i.lastDue, i.frozenUntil, s.elapsed+p.cluster.latency())
	s.after(&p.owner, i.lastDue-s.elapsed, func() {
		next := i.pending[0]
		i.pending = i.pending[1:]
		if !p.stopping() && !i.expired && next.revision > i.listedAt {
			c.deliver(i, next, byWatch)
		}
	})
}

// delivery is how an informer learns of a change.
type delivery int

const (
	byWatch delivery = iota
	byFirstList
	byLaterList
)

// list replaces what an informer has with what is stored. Of the records it takes only the open ones.
func (c *cache) list(kind string, how delivery) {
	i, api := c.informer(kind), &c.process.cluster.api
	i.expired, i.listedAt = false, api.revision
	for _, v := range i.objects.sorted() {
		if stored := api.get(kind, v.key); stored == nil || !isListed(stored) {
			c.deliver(i, change{was: v}, how)
		}
	}
	for _, v := range api.objects[kind].sorted() {
		if isListed(v) && i.objects[v.key] != v {
			c.deliver(i, change{is: v, revision: v.revision}, how)
		}
	}
}

func isListed(v *version) bool {
	open := ended.OpenSelector(v.Object)
	return open == nil || open.Matches(fields.Set{"status.phase": statusField(v.Object).FieldByName("Phase").String()})
}

// dropLater takes a finished record out of the cache, unless it is written again first.
func (c *cache) dropLater(i *informer, v *version) {
	p := c.process
	p.cluster.after(&p.owner, p.cluster.linger, func() {
		if i.objects[v.key] == v && !p.stopping() {
			c.deliver(i, change{was: v}, byWatch)
		}
	})
}

// deliver updates the cache, and then calls the event handlers. An object that leaves the selector looks deleted,
// and a record that had left the cache looks new.
func (c *cache) deliver(i *informer, written change, how delivery) {
	var was, is client.Object
	if v := i.objects[cmp.Or(written.is, written.was).key]; v != nil {
		was = v.cached.Object
		delete(i.objects, v.key)
		for _, entry := range v.cached.indexed {
			i.indexed[entry] = slices.DeleteFunc(i.indexed[entry], func(other *version) bool { return other == v })
		}
	} else if written.is == nil && written.was.cached != nil {
		was = written.was.cached.Object
	}
	if v := written.is; v != nil && v.cached != nil {
		is = v.cached.Object
		i.objects[v.key] = v
		if ended.Finished(is) {
			c.dropLater(i, v)
		}
		for _, entry := range v.cached.indexed {
			if at, found := slices.BinarySearchFunc(i.indexed[entry], v, byKey); !found {
				i.indexed[entry] = slices.Insert(i.indexed[entry], at, v)
			}
		}
	}
	i.revision = max(i.revision, written.revision)
	i.delivered.notify()
	if was != nil || is != nil {
		c.process.handle(was, is, how)
	}
}

func (c *cache) get(kind string, key client.ObjectKey) *version {
	i := c.informer(kind)
	found := i.objects[key]
	if i.staleRead != nil && found != c.process.cluster.api.get(kind, key) {
		i.staleRead()
	}
	return found
}

func (c *cache) Get(_ context.Context, key client.ObjectKey, object client.Object, _ ...client.GetOption) error {
	kind := kindOf(object)
	found := c.get(kind, key)
	if found == nil {
		return notFound(kind, key.Name)
	}
	c.process.cluster.copyOut(object, found.cached.Object)
	return nil
}

func (c *cache) List(_ context.Context, list client.ObjectList, options ...client.ListOption) error {
	i, q := c.informer(kindOf(list)), queryOf(options)
	candidates := i.indexed[q.index]
	if q.index.field == "" {
		candidates = i.objects.sorted()
		if i.staleRead != nil && len(i.pending) > 0 {
			i.staleRead()
		}
	}
	return q.fill(list, candidates, func(v *version) client.Object { return v.cached.Object })
}

// cachedClient is the engine's Client. It writes to the API server, and its Get reads the cache once that has the
// client's last write of the object.
type cachedClient struct{ *apiClient }

type objectID struct {
	kind string
	key  client.ObjectKey
}

// cacheTimeout stands for the deadline that the engine gives its cached reads.
const cacheTimeout = 10 * time.Second

func (c cachedClient) Get(
	ctx context.Context, key client.ObjectKey, object client.Object, _ ...client.GetOption,
) error {
	kind := kindOf(object)
	i, written := c.process.cache.informer(kind), c.written[objectID{kind, key}]
	if !c.cluster.await(&i.delivered, cacheTimeout, func() bool { return i.revision >= written }) {
		return context.DeadlineExceeded
	}
	return c.process.cache.Get(ctx, key, object)
}
