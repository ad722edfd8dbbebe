package controllers

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/binding"
	"actiongate.dev/actiongate/internal/connector"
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
	type queue = workqueue.TypedRateLimitingInterface[ctrl.Request]
	wake := func(ctx context.Context, object client.Object, q queue) {
		var channels v1alpha1.NotificationChannelList
		if !newsworthy(object) || r.client.List(ctx, &channels, client.UnsafeDisableDeepCopy) != nil {
			return
		}
		for _, channel := range channels.Items {
			q.AddAfter(ctrl.Request{NamespacedName: client.ObjectKey{Name: channel.Name}}, surveyDelay)
		}
	}
	everyChannel := handler.Funcs{
		CreateFunc: func(ctx context.Context, e event.CreateEvent, q queue) { wake(ctx, e.Object, q) },
		UpdateFunc: func(ctx context.Context, e event.UpdateEvent, q queue) { wake(ctx, e.ObjectNew, q) },
		DeleteFunc: func(ctx context.Context, e event.DeleteEvent, q queue) { wake(ctx, e.Object, q) },
	}
	return ctrl.NewControllerManagedBy(mgr).
		For(&v1alpha1.NotificationChannel{}, specChanges).
		Watches(&v1alpha1.Approval{}, everyChannel).
		Watches(&v1alpha1.Operation{}, everyChannel).
		Watches(&v1alpha1.ActionRequest{}, everyChannel).
		Watches(&v1alpha1.ActionDefinition{}, everyChannel).
		Watches(&v1alpha1.Provider{}, everyChannel).
		Watches(&corev1.Namespace{}, everyChannel).
		Watches(&corev1.Secret{}, everyChannel).
		WithOptions(controller.Options{MaxConcurrentReconciles: channelWorkers}).
		Complete(r)
}

// newsworthy leaves out the requests that no notice is made from.
func newsworthy(object client.Object) bool {
	request, isRequest := object.(*v1alpha1.ActionRequest)
	return !isRequest || audit.OwnRecord(request)
}

// settingsOf is a value that changes when a channel, its Provider or one of their credentials does.
func (r *NotificationChannelReconciler) settingsOf(ctx context.Context, channel *v1alpha1.NotificationChannel) string {
	parts := []string{fmt.Sprint(channel.Generation)}
	var secrets []string
	switch spec := channel.Spec; {
	case spec.Slack != nil:
		secrets = hookSecrets(spec.Slack.HookEndpoint)
	case spec.Webhook != nil:
		secrets = append(hookSecrets(spec.Webhook.HookEndpoint), spec.Webhook.SigningKeyFrom.SecretName)
	case spec.Email != nil:
		var provider v1alpha1.Provider
		if r.client.Get(ctx, client.ObjectKey{Name: spec.Email.Provider}, &provider) == nil {
			parts, secrets = append(parts, fmt.Sprint(provider.UID, provider.Generation)), connector.SecretNames(&provider)
		}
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
