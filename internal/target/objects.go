// Package target reads, watches and holds the objects that actions are about.
package target

import (
	"context"
	"fmt"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/outcome"
)

// RewatchAfter is how long a kind that could not be watched is left alone.
const RewatchAfter = 30 * time.Second

// Objects reads Kubernetes targets and facts, and watches each kind from its first use.
type Objects struct {
	Live    client.Reader
	Dynamic dynamic.Interface
	Mapper  meta.RESTMapper
	// Changed is told of every change. The namespace of a cluster-scoped object is empty.
	Changed func(kind schema.GroupVersionKind, namespace, name string)

	mutex    sync.Mutex
	lifetime context.Context
	watches  map[schema.GroupVersionKind]*watch
}

type watch struct {
	informer cache.SharedIndexInformer
	failedAt time.Time
}

// Watch lets kinds be watched until ctx ends. Before that, every read is live.
func (o *Objects) Watch(ctx context.Context) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.lifetime, o.watches = ctx, map[schema.GroupVersionKind]*watch{}
}

// Locate says which namespace an object of a tenant is in: none, if its kind is cluster-scoped.
func (o *Objects) Locate(kind schema.GroupVersionKind, tenant string) (string, error) {
	mapping, err := o.Mapper.RESTMapping(kind.GroupKind(), kind.Version)
	switch {
	case meta.IsNoMatchError(err):
		return "", unreadable("The API server does not serve the kind %s in %s.", kind.Kind, kind.GroupVersion())
	case err != nil:
		return "", err
	case mapping.Scope.Name() == meta.RESTScopeNameRoot:
		return "", nil
	default:
		return tenant, nil
	}
}

// Read gets an object from the API server, or nil.
func (o *Objects) Read(ctx context.Context, kind schema.GroupVersionKind, namespace, name string) (*unstructured.Unstructured, error) {
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(kind)
	err := o.Live.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, object)
	status, _ := err.(apierrors.APIStatus)
	switch {
	case err == nil:
		object.SetManagedFields(nil)
		return object, nil
	// A kind that has gone is a 404 too, but one that names no object.
	case apierrors.IsNotFound(err) && !apierrors.IsUnexpectedServerError(err) && status != nil && status.Status().Details != nil && status.Status().Details.Name == name:
		return nil, nil
	case apierrors.IsForbidden(err):
		return nil, unreadable("The operator may not read %s %s.", kind.Kind, name)
	default:
		return nil, fmt.Errorf("reading %s %s: %w", kind.Kind, name, err)
	}
}

func unreadable(format string, args ...any) error {
	return outcome.Wait(v1alpha1.ReasonReadFailed, "Tell the platform team: the ActionDefinition's status says what to add. The request then goes on.", format, args...)
}

// Cached gets an object that must not be changed, or nil. watched is false while its kind has no working watch.
func (o *Objects) Cached(kind schema.GroupVersionKind, namespace, name string) (object *unstructured.Unstructured, watched bool) {
	informer := o.informer(kind)
	if informer == nil || !informer.HasSynced() {
		return nil, false
	}
	item, _, err := informer.GetStore().GetByKey(cache.NewObjectName(namespace, name).String())
	object, _ = item.(*unstructured.Unstructured)
	return object, err == nil
}

func (o *Objects) informer(kind schema.GroupVersionKind) cache.SharedIndexInformer {
	mapping, err := o.Mapper.RESTMapping(kind.GroupKind(), kind.Version)
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if err != nil || o.lifetime == nil {
		return nil
	}
	if known := o.watches[kind]; known != nil && (known.informer != nil || time.Since(known.failedAt) < RewatchAfter) {
		return known.informer
	}
	ctx, stop := context.WithCancel(o.lifetime)
	informer := dynamicinformer.NewFilteredDynamicInformer(o.Dynamic, mapping.Resource, "", 0, nil, nil).Informer()
	started := &watch{informer: informer}
	changed := func(item any) {
		if name, err := cache.DeletionHandlingObjectToName(item); err == nil {
			o.Changed(kind, name.Namespace, name.Name)
		}
	}
	// These fail only on an informer that has been started.
	_ = informer.SetTransform(func(item any) (any, error) {
		item.(*unstructured.Unstructured).SetManagedFields(nil)
		return item, nil
	})
	_ = informer.SetWatchErrorHandler(func(_ *cache.Reflector, err error) {
		// Retrying can't bring back a kind or a right, and a cache that has stopped following would mislead.
		if apierrors.IsForbidden(err) || apierrors.IsNotFound(err) {
			stop()
			o.mutex.Lock()
			defer o.mutex.Unlock()
			*started = watch{failedAt: time.Now()}
		}
	})
	_, _ = informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: changed, DeleteFunc: changed, UpdateFunc: func(_, item any) { changed(item) }})
	o.watches[kind] = started
	go informer.RunWithContext(ctx)
	return informer
}
