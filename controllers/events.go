package controllers

import (
	"context"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/policy/validate"
)

type requestQueue = workqueue.TypedRateLimitingInterface[ctrl.Request]

func requestNamed(namespace, name string) ctrl.Request {
	return ctrl.Request{NamespacedName: client.ObjectKey{Namespace: namespace, Name: name}}
}

func requestFor(object client.Object) ctrl.Request {
	return requestNamed(object.GetNamespace(), object.GetName())
}

// onChange calls changed with the object before and after every event. One of the two is nil for a create or a delete.
func onChange[T client.Object](changed func(ctx context.Context, was, now T, queue requestQueue)) handler.EventHandler {
	var none T
	return handler.Funcs{
		CreateFunc: func(ctx context.Context, e event.CreateEvent, queue requestQueue) {
			changed(ctx, none, e.Object.(T), queue)
		},
		UpdateFunc: func(ctx context.Context, e event.UpdateEvent, queue requestQueue) {
			changed(ctx, e.ObjectOld.(T), e.ObjectNew.(T), queue)
		},
		DeleteFunc: func(ctx context.Context, e event.DeleteEvent, queue requestQueue) {
			changed(ctx, e.Object.(T), none, queue)
		},
	}
}

// enqueueEach maps an event to every cached object of a kind that the changed object affects.
func enqueueEach[T any, P reader.Object[T]](m ctrl.Manager, affects func(P, client.Object) bool) handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, changed client.Object) (all []ctrl.Request) {
		for _, object := range allCached[T, P](ctx, m.GetCache()) {
			if affects(object, changed) {
				all = append(all, requestFor(object))
			}
		}
		return all
	})
}

// allCached is for event handlers, which can't return an error. It fails only while the manager stops.
func allCached[T any, P reader.Object[T]](ctx context.Context, informers cache.Informers) []P {
	objects, err := reader.AllCached[T, P](ctx, informers)
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Listing the objects that a change concerns")
	}
	return objects
}

var (
	labelChanges = builder.WithPredicates(predicate.LabelChangedPredicate{})
	specChanges  = builder.WithPredicates(specChanged)
)

// specChanged keeps a status write from causing another. Shards that see a cluster-scoped object differently would
// otherwise overwrite each other's status without end.
var specChanged = predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
	was, now := e.ObjectOld, e.ObjectNew
	// An object that was replaced while the watch was down may have the same generation.
	return was.GetUID() != now.GetUID() || was.GetGeneration() != now.GetGeneration() || validityMayDiffer(was, now)
}}

// validityMayDiffer reports whether a write that left the spec alone may have fixed a mistake, or reported one.
func validityMayDiffer(was, now client.Object) bool {
	before, after := observedOf(was), observedOf(now)
	if before == nil || was.GetResourceVersion() == now.GetResourceVersion() {
		return false
	}
	// The cache drops kubectl's annotation, so a change to that shows only as a write that changed nothing else.
	metadataOnly := equality.Semantic.DeepEqual(before, after)
	if provider, isProvider := was.(*v1alpha1.Provider); isProvider {
		metadataOnly = equality.Semantic.DeepEqual(provider.Status, now.(*v1alpha1.Provider).Status)
	}
	return metadataOnly || (validate.NeverMatches(was, *before) == "") != (validate.NeverMatches(now, *after) == "")
}
