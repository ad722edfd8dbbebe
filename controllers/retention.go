package controllers

import (
	"context"
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/ended"
	"actiongate.dev/actiongate/internal/retention"
)

// retentionWorkers is also the most records that one transaction appends to the archive.
const retentionWorkers = 32

// RetentionReconciler archives and deletes the records of ended requests. It is keyed by the request's name.
type RetentionReconciler struct {
	*retention.Collector
	Ended *ended.Feed
	// Sharded is true where a change of labels can bring this shard a tenant.
	Sharded bool
}

// SetupWithManager registers the reconciler, and the archive's rounds.
func (r *RetentionReconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.Archiver.Recovered = func(accepted bool) {
		r.ArchiveRecovered()
		// Some of what the archive lost may still be in the cluster.
		if accepted {
			r.Ended.Rescan()
		}
	}
	if err := mgr.Add(r.Archiver); err != nil {
		return err
	}
	newQueue := func(name string, _ workqueue.TypedRateLimiter[ctrl.Request]) requestQueue { return r.NewQueue(name) }
	return ctrl.NewControllerManagedBy(mgr).Named("retention").
		WithOptions(controller.Options{MaxConcurrentReconciles: retentionWorkers, NewQueue: newQueue}).
		WatchesRawSource(source.Func(func(context.Context, requestQueue) error {
			r.Ended.Listen(r.Listener())
			return nil
		})).
		Watches(&v1alpha1.NotificationChannel{}, onChange(r.channelChanged)).
		Watches(&corev1.Namespace{}, onChange(r.tenantChanged)).
		Complete(unlessUpgrading(mgr, r.Collector))
}

// channelChanged follows every pass in which a channel delivered something, since that changes its status.
func (r *RetentionReconciler) channelChanged(_ context.Context, was, _ *v1alpha1.NotificationChannel, _ requestQueue) {
	if was != nil && was.Spec.Durable {
		r.ChannelsChanged()
	}
}

func (r *RetentionReconciler) tenantChanged(_ context.Context, was, now *corev1.Namespace, queue requestQueue) {
	if now != nil && now.DeletionTimestamp != nil {
		queue.Add(requestNamed(now.Name, ""))
	}
	// Channels and shards select tenants by their labels.
	if was != nil && now != nil && !maps.Equal(was.Labels, now.Labels) {
		r.ChannelsChanged()
		if r.Sharded {
			r.Ended.Rescan()
		}
	}
}
