package main

import (
	"slices"
	"time"

	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// workQueue models controller-runtime's queue and workers. A name is queued once, for the earliest time asked, and
// never has two workers. Which ready name goes next is random.
type workQueue struct {
	// Event handlers call only Add and AddAfter.
	workqueue.TypedRateLimitingInterface[reconcile.Request]

	process     *process
	freeWorkers int
	// ready is sorted, so that it doesn't matter in what order names were woken. That may come from a map.
	ready       []client.ObjectKey
	delayed     map[client.ObjectKey]time.Duration
	active      map[client.ObjectKey]bool
	dispatchDue bool
}

func (q *workQueue) Add(request reconcile.Request) { q.wake(request.NamespacedName) }

func (q *workQueue) wake(key client.ObjectKey) {
	delete(q.delayed, key)
	if at, found := slices.BinarySearchFunc(q.ready, key, compareKeys); !found {
		q.ready = slices.Insert(q.ready, at, key)
	}
	q.dispatchSoon()
}

func (q *workQueue) AddAfter(request reconcile.Request, delay time.Duration) {
	c, key := q.process.cluster, request.NamespacedName
	due := c.elapsed + delay
	if earlier, isDelayed := q.delayed[key]; isDelayed && earlier <= due || slices.Contains(q.ready, key) {
		return
	}
	q.delayed[key] = due
	c.after(&q.process.owner, delay, func() {
		if q.delayed[key] == due {
			q.wake(key)
		}
	})
}

func (q *workQueue) dispatchSoon() {
	if c := q.process.cluster; !q.dispatchDue {
		q.dispatchDue = true
		c.after(&q.process.owner, c.latency(), q.dispatch)
	}
}

func (q *workQueue) dispatch() {
	q.dispatchDue = false
	p := q.process
	startable := slices.DeleteFunc(slices.Clone(q.ready), func(key client.ObjectKey) bool { return q.active[key] })
	for ; q.freeWorkers > 0 && len(startable) > 0 && !p.stopping(); q.freeWorkers-- {
		at := p.cluster.rng.IntN(len(startable))
		key := startable[at]
		startable = slices.Delete(startable, at, at+1)
		q.ready = slices.DeleteFunc(q.ready, func(other client.ObjectKey) bool { return other == key })
		q.active[key] = true
		p.cluster.spawn(&p.owner, 0, func() { q.work(key) })
	}
}

func (q *workQueue) work(key client.ObjectKey) {
	q.process.cluster.passes++
	if requeueAfter := q.process.engine.Advance(q.process.ctx, key); requeueAfter > 0 {
		q.AddAfter(reconcile.Request{NamespacedName: key}, requeueAfter)
	}
	delete(q.active, key)
	q.freeWorkers++
	if len(q.ready) > 0 {
		q.dispatchSoon()
	}
}
