package controllers

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/notify"
	"actiongate.dev/actiongate/internal/notify/delivery"
	"actiongate.dev/actiongate/internal/store/anchor"
)

const (
	// channelWorkers is how many channels may be sending, or hanging, at once.
	channelWorkers = 32
	// channelDelay gathers a burst of changes into one pass over the cache.
	channelDelay = 500 * time.Millisecond
)

// NotificationChannelReconciler sends each channel what is due. It has its own workers, so a slow receiver delays no
// request.
type NotificationChannelReconciler struct{ *delivery.Deliverer }

func (r *NotificationChannelReconciler) SetupWithManager(mgr ctrl.Manager) error {
	records := r.wakeChannels(r.hasNotices)
	// Shards select by a tenant's labels too, so a change may affect a channel that has no selector.
	all := r.wakeChannels(func(context.Context, *v1alpha1.NotificationChannel, client.Object) bool { return true })
	return ctrl.NewControllerManagedBy(mgr).
		For(&v1alpha1.NotificationChannel{}, specChanges).
		Watches(&v1alpha1.Approval{}, records).
		Watches(&v1alpha1.Operation{}, records).
		Watches(&v1alpha1.ActionRequest{}, records).
		Watches(&v1alpha1.ActionGrant{}, records, specChanges).
		Watches(&v1alpha1.ActionFreeze{}, onChange(r.freezeChanged)).
		Watches(&v1alpha1.ActionDefinition{}, r.wakeChannels(filtersByAction)).
		Watches(&v1alpha1.Provider{}, r.wakeChannels(mailsThrough)).
		Watches(&corev1.Namespace{}, all, labelChanges).
		Watches(&corev1.Secret{}, r.wakeChannels(r.usesSecret)).
		Watches(&corev1.ConfigMap{}, r.wakeChannels(takesCheckpoint)).
		WatchesRawSource(source.Func(r.listen)).
		WithOptions(controller.Options{MaxConcurrentReconciles: channelWorkers}).
		Complete(unlessUpgrading(mgr, r))
}

func (r *NotificationChannelReconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	channel, err := reader.Find[v1alpha1.NotificationChannel](ctx, r.Client, "", request.Name)
	if err != nil {
		return ctrl.Result{}, err
	}
	if channel == nil {
		r.Forget(request.Name)
		return ctrl.Result{}, nil
	}
	return afterStatusWrite(r.Deliver(ctx, channel))
}

// listen runs as the controller starts, so only in the leader.
func (r *NotificationChannelReconciler) listen(ctx context.Context, queue requestQueue) error {
	r.Listen(ctx, func(channel string) { queue.AddAfter(requestNamed("", channel), channelDelay) })
	return nil
}

// wakeChannels wakes the channels that an object affected before a change, or affects after it.
func (r *NotificationChannelReconciler) wakeChannels(
	affects func(context.Context, *v1alpha1.NotificationChannel, client.Object) bool,
) handler.EventHandler {
	return onChange(func(ctx context.Context, was, now client.Object, queue requestQueue) {
		for _, channel := range allCached[v1alpha1.NotificationChannel](ctx, r.Informers) {
			if was != nil && affects(ctx, channel, was) || now != nil && affects(ctx, channel, now) {
				queue.AddAfter(requestFor(channel), channelDelay)
			}
		}
	})
}

// freezeChanged also sees the change of status with which a freeze runs out.
func (r *NotificationChannelReconciler) freezeChanged(
	ctx context.Context, was, now *v1alpha1.ActionFreeze, queue requestQueue,
) {
	if was != nil && (now == nil || now.UID != was.UID) {
		r.DeletedFreezes.Add(was)
	}
	for _, channel := range allCached[v1alpha1.NotificationChannel](ctx, r.Informers) {
		queue.AddAfter(requestFor(channel), channelDelay)
	}
}

func (r *NotificationChannelReconciler) hasNotices(
	ctx context.Context, channel *v1alpha1.NotificationChannel, record client.Object,
) bool {
	subscription, err := notify.Subscribe(channel)
	if err != nil || len(subscription.Notices(record)) == 0 {
		return false
	}
	tenant, _ := reader.Find[corev1.Namespace](ctx, r.Client, "", record.GetNamespace())
	return tenant == nil || subscription.Covers(tenant)
}

func filtersByAction(_ context.Context, channel *v1alpha1.NotificationChannel, definition client.Object) bool {
	return slices.Contains(channel.Spec.Actions, definition.GetName())
}

func takesCheckpoint(_ context.Context, channel *v1alpha1.NotificationChannel, configMap client.Object) bool {
	return channel.Spec.Durable && configMap.GetName() == anchor.ConfigMapName
}

func mailsThrough(_ context.Context, channel *v1alpha1.NotificationChannel, provider client.Object) bool {
	return channel.Spec.Email != nil && channel.Spec.Email.Provider == provider.GetName()
}

func (r *NotificationChannelReconciler) usesSecret(
	ctx context.Context, channel *v1alpha1.NotificationChannel, secret client.Object,
) bool {
	_, secrets := r.Dependencies(ctx, channel)
	return slices.Contains(secrets, secret.GetName())
}
