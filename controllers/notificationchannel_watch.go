package controllers

import (
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/notify"
)

const (
	// channelWorkers is how many channels may be sending, or hanging, at once.
	channelWorkers = 32
	// surveyDelay gathers a burst of changes into one pass over the cache.
	surveyDelay = 500 * time.Millisecond
)

// SetupWithManager registers the reconciler. The manager's cache must hold Secrets only of the operator's namespace.
func (r *NotificationChannelReconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.client, r.reader, r.informers, r.recorder = mgr.GetClient(), mgr.GetAPIReader(), mgr.GetCache(), mgr.GetEventRecorder("actiongate")
	records := r.wakeChannels(r.hearsOf)
	return ctrl.NewControllerManagedBy(mgr).
		For(&v1alpha1.NotificationChannel{}, specChanges).
		Watches(&v1alpha1.Approval{}, records).
		Watches(&v1alpha1.Operation{}, records).
		Watches(&v1alpha1.ActionRequest{}, records).
		Watches(&v1alpha1.ActionDefinition{}, r.wakeChannels(filtersByAction)).
		Watches(&v1alpha1.Provider{}, r.wakeChannels(mailsThrough)).
		Watches(&corev1.Namespace{}, r.wakeChannels(anyChannel), labelChanges).
		Watches(&corev1.Secret{}, r.wakeChannels(r.usesSecret)).
		WithOptions(controller.Options{MaxConcurrentReconciles: channelWorkers}).
		Complete(whenCurrent(mgr, r))
}

// channelConcern reports whether an object bears on a channel.
type channelConcern func(context.Context, *v1alpha1.NotificationChannel, client.Object) bool

// wakeChannels wakes the channels that an object concerned before a change, or concerns after it.
func (r *NotificationChannelReconciler) wakeChannels(concerns channelConcern) handler.EventHandler {
	return onChange(func(ctx context.Context, was, now client.Object, queue requestQueue) {
		var channels v1alpha1.NotificationChannelList
		// A synced cache's list can't fail.
		_ = r.client.List(ctx, &channels, client.UnsafeDisableDeepCopy)
		for i := range channels.Items {
			channel := &channels.Items[i]
			if was != nil && concerns(ctx, channel, was) || now != nil && concerns(ctx, channel, now) {
				queue.AddAfter(ctrl.Request{NamespacedName: client.ObjectKey{Name: channel.Name}}, surveyDelay)
			}
		}
	})
}

func (r *NotificationChannelReconciler) hearsOf(
	ctx context.Context, channel *v1alpha1.NotificationChannel, record client.Object,
) bool {
	subscription, err := notify.Subscribe(channel)
	if err != nil || len(subscription.Notices(record)) == 0 {
		return false
	}
	var tenant corev1.Namespace
	return r.client.Get(ctx, client.ObjectKey{Name: record.GetNamespace()}, &tenant) != nil || subscription.Covers(&tenant)
}

func filtersByAction(_ context.Context, channel *v1alpha1.NotificationChannel, definition client.Object) bool {
	return slices.Contains(channel.Spec.Actions, definition.GetName())
}

func mailsThrough(_ context.Context, channel *v1alpha1.NotificationChannel, provider client.Object) bool {
	return channel.Spec.Email != nil && channel.Spec.Email.Provider == provider.GetName()
}

// anyChannel is for a tenant's labels, by which shards select as well as channels.
func anyChannel(context.Context, *v1alpha1.NotificationChannel, client.Object) bool { return true }

func (r *NotificationChannelReconciler) usesSecret(
	ctx context.Context, channel *v1alpha1.NotificationChannel, secret client.Object,
) bool {
	_, secrets := r.dependencies(ctx, channel)
	return slices.Contains(secrets, secret.GetName())
}

// dependencies returns a mail channel's Provider, if that exists, and the names of the Secrets that a channel needs.
func (r *NotificationChannelReconciler) dependencies(
	ctx context.Context, channel *v1alpha1.NotificationChannel,
) (provider *v1alpha1.Provider, secrets []string) {
	switch spec := channel.Spec; {
	case spec.Slack != nil:
		secrets = hookSecrets(spec.Slack.HookEndpoint)
	case spec.Webhook != nil:
		secrets = append(hookSecrets(spec.Webhook.HookEndpoint), spec.Webhook.SigningKeyFrom.SecretName)
	case spec.Email != nil:
		// NewSender reports a missing one.
		if provider, _ = reader.Find[v1alpha1.Provider](ctx, r.client, "", spec.Email.Provider); provider != nil {
			secrets = connector.SecretNames(provider)
		}
	}
	return provider, secrets
}

// settingsOf is a value that changes when a channel, its Provider or one of their credentials does.
func (r *NotificationChannelReconciler) settingsOf(ctx context.Context, channel *v1alpha1.NotificationChannel) string {
	parts := []string{fmt.Sprint(channel.Generation)}
	provider, secrets := r.dependencies(ctx, channel)
	if provider != nil {
		parts = append(parts, fmt.Sprint(provider.UID, provider.Generation))
	}
	for _, name := range secrets {
		data, _ := r.Credentials(ctx, name) // NewSender reports a missing one.
		parts = append(parts, fmt.Sprint(data))
	}
	return binding.HashOf("channel settings", parts...)
}

func hookSecrets(endpoint v1alpha1.HookEndpoint) []string {
	tls := &v1alpha1.Provider{Spec: v1alpha1.ProviderSpec{HTTP: &v1alpha1.HTTPProvider{TLS: endpoint.TLS}}}
	return append(connector.SecretNames(tls), endpoint.URLFrom.SecretName)
}
