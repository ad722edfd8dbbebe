package snapshot

import (
	"context"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"
)

const (
	// RewatchAfter is the delay before another try at a watch that failed.
	RewatchAfter = 30 * time.Second
	startTimeout = 20 * time.Second
)

// kindWatch follows the metadata of one kind, in all namespaces.
type kindWatch struct {
	// start returns once the watch has the resourceVersion that it begins from.
	start func() error
	// retryAt is set when the watch has ended.
	retryAt time.Time
}

// Watch lets kinds be watched until ctx ends. Before that, every read is live.
func (o *Objects) Watch(ctx context.Context) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.lifetime, o.watches = ctx, map[schema.GroupVersionKind]*kindWatch{}
}

// watchKind reports whether every change to a kind from now on will be seen.
func (o *Objects) watchKind(kind schema.GroupVersionKind) bool {
	current := o.currentWatch(kind)
	return current != nil && current.start() == nil
}

func (o *Objects) currentWatch(kind schema.GroupVersionKind) *kindWatch {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	known, lifetime := o.watches[kind], o.lifetime
	switch {
	case known != nil && known.retryAt.IsZero():
		return known
	case lifetime == nil, known != nil && o.Clock.Now().Before(known.retryAt):
		return nil
	}
	next := &kindWatch{}
	next.start = sync.OnceValue(func() error {
		err := o.startWatch(lifetime, kind, next)
		if err != nil {
			o.endWatch(kind, next, permanent(err))
		}
		return err
	})
	o.watches[kind] = next
	return next
}

// permanent reports whether an error is one that a retry can't fix: a right, the kind or its watch verb is missing.
func permanent(err error) bool {
	return apierrors.IsForbidden(err) || apierrors.IsNotFound(err) || apierrors.IsMethodNotSupported(err)
}

func expired(err error) bool { return apierrors.IsResourceExpired(err) || apierrors.IsGone(err) }

func (o *Objects) startWatch(lifetime context.Context, kind schema.GroupVersionKind, state *kindWatch) error {
	mapping, err := o.Mapper.RESTMapping(kind.GroupKind(), kind.Version)
	if err != nil {
		return err
	}
	resource := o.Metadata.Resource(mapping.Resource)
	listing, cancel := context.WithTimeout(lifetime, startTimeout)
	defer cancel()
	// The list is only for its resourceVersion.
	page, err := resource.List(listing, metav1.ListOptions{Limit: 1})
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(lifetime)
	events, err := watchtools.NewRetryWatcherWithContext(ctx, page.ResourceVersion, &cache.ListWatch{
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			events, err := resource.Watch(ctx, options)
			if permanent(err) || expired(err) {
				stop(err)
			}
			return events, err
		},
	})
	if err != nil {
		stop(err)
		return err
	}
	go func() {
		stop(o.follow(kind, events))
		cause := context.Cause(ctx)
		retryAtOnce := expired(cause) || apierrors.IsUnauthorized(cause)
		for _, key := range o.endWatch(kind, state, !retryAtOnce) {
			o.changed(key)
		}
	}()
	return nil
}

// follow returns when the watch can't resume, with the API server's reason if it gave one.
func (o *Objects) follow(kind schema.GroupVersionKind, events watch.Interface) error {
	for event := range events.ResultChan() {
		object, isObject := event.Object.(*metav1.PartialObjectMetadata)
		if !isObject {
			return apierrors.FromObject(event.Object)
		}
		key := Key{Kind: kind, Namespace: object.Namespace, Name: object.Name}
		if o.invalidate(key, object.ResourceVersion, event.Type == watch.Deleted) {
			o.changed(key)
		}
	}
	return nil
}

// invalidate drops an object from the cache, unless that has this version already. It reports whether it is tracked.
func (o *Objects) invalidate(key Key, resourceVersion string, deleted bool) bool {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	old := o.tracked[key]
	if old == nil {
		return false
	}
	next := &entry{}
	if !deleted && old.stored != nil && old.stored.resourceVersion == resourceVersion {
		next.stored = old.stored
	}
	o.tracked[key] = next
	return true
}

// endWatch drops all of a kind from the cache, since any may change unseen, and returns their keys.
func (o *Objects) endWatch(kind schema.GroupVersionKind, state *kindWatch, pause bool) (dropped []Key) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	state.retryAt = o.Clock.Now()
	if pause {
		state.retryAt = state.retryAt.Add(RewatchAfter)
	}
	for key := range o.tracked {
		if key.Kind == kind {
			o.tracked[key], dropped = &entry{}, append(dropped, key)
		}
	}
	return dropped
}
