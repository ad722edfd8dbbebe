package lifecycle

import (
	"context"
	"reflect"
	"slices"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/ended"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/cluster/upgrade"
)

// cacheTimeout bounds the wait for the cache to show this process's own writes.
const cacheTimeout = 10 * time.Second

// recordName tells apart the records that have one name.
type recordName struct {
	kind reflect.Type
	name string
}

// liveRead is what the API server had of a record that the cache lacks.
type liveRead struct {
	// lasting is true where the record was finished, or absent and so nil.
	lasting bool
	record  client.Object
}

// loadRecord reads the cache, and then the API server, since the cache has no finished record. What is finished or
// absent there is remembered until Written says otherwise, so that a waiting request costs no call.
func loadRecord[T any, P reader.Object[T]](ctx context.Context, p *pass, name string) (P, error) {
	caughtUp, cancel := context.WithTimeout(ctx, cacheTimeout)
	defer cancel()
	id := recordName{reflect.TypeFor[P](), name}
	cached, err := reader.Find[T, P](caughtUp, p.Client, p.key.Namespace, name)
	if cached != nil {
		p.retries.uncached.Delete(id)
		return cached, nil
	}
	// The wait times out where a relist has skipped the write that finished a record.
	if known, found := p.retries.uncached.Load(id); found && err == nil && known.(*liveRead).lasting {
		if record := known.(*liveRead).record; record != nil {
			return record.DeepCopyObject().(P), nil
		}
		return nil, nil
	}
	// It is stored before the read, so that a write during the read removes it.
	read := &liveRead{}
	p.retries.uncached.Store(id, read)
	stored, err := reader.Find[T, P](ctx, p.Live, p.key.Namespace, name)
	if stored == nil {
		read.lasting = err == nil
		return nil, err
	}
	// The reconciler makes this check of the cached records.
	if err := upgrade.CheckSealedBy(upgrade.SealedBy(stored)); err != nil {
		return nil, err
	}
	if ended.Finished(stored) {
		read.lasting, read.record = true, stored.DeepCopyObject().(client.Object)
	}
	return stored, nil
}

// Written drops what is remembered of a record that has entered the cache, since it may leave again before a pass.
func (e *Engine) Written(record client.Object) {
	if stored, found := e.retries.Load(ended.RequestKey(record)); found {
		stored.(*retries).uncached.Delete(recordName{reflect.TypeOf(record), record.GetName()})
	}
}

// Found takes a final record from a scan. It asks for a pass if the record changed while no watch ran, and has work
// left. Only one goroutine may call it.
func (e *Engine) Found(record client.Object) {
	key := ended.RequestKey(record)
	needsPass := !ended.Finished(record)
	switch record := record.(type) {
	case *v1alpha1.Approval:
		// No revision names one that was withdrawn, or that lost a race to open.
		stored, _ := e.unlisted.Load(key)
		if names, _ := stored.([]string); needsPass && !slices.Contains(names, record.Name) {
			e.unlisted.Store(key, append(slices.Clip(names), record.Name))
		}
	case *v1alpha1.Operation:
		_, underWay := e.retries.Load(key)
		needsPass = needsPass || underWay || noteFor(record, e.Clock.Now()) != nil
	}
	if needsPass {
		e.Written(record)
		e.Wake(key)
	}
}
