package delivery

import (
	"context"
	"fmt"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/notify"
	"actiongate.dev/actiongate/internal/notify/email"
	"actiongate.dev/actiongate/internal/notify/slack"
	"actiongate.dev/actiongate/internal/notify/webhook"
)

// newSender reads the Provider and the credentials of a valid channel. interval is the least time between messages.
func (d *Deliverer) newSender(
	ctx context.Context, channel *v1alpha1.NotificationChannel,
) (sender notify.Sender, interval time.Duration, err error) {
	switch spec := channel.Spec; {
	case spec.Suspend:
		err = notify.Failuref(v1alpha1.ReasonSuspended, "spec.suspend is true, so nothing is sent.")
	case spec.Slack != nil:
		sender, err = slack.New(ctx, spec.Slack, d.Credentials)
		interval = slack.Interval
	case spec.Webhook != nil:
		sender, err = webhook.New(ctx, spec.Webhook, d.Credentials)
	default:
		provider, _ := d.Dependencies(ctx, channel)
		sender, err = email.New(ctx, spec.Email, provider, d.Credentials)
	}
	return sender, interval, err
}

// Dependencies returns a mail channel's Provider, if that exists, and the names of the Secrets that a channel needs.
func (d *Deliverer) Dependencies(
	ctx context.Context, channel *v1alpha1.NotificationChannel,
) (provider *v1alpha1.Provider, secrets []string) {
	switch spec := channel.Spec; {
	case spec.Slack != nil:
		secrets = hookSecrets(spec.Slack.HookEndpoint)
	case spec.Webhook != nil:
		secrets = append(hookSecrets(spec.Webhook.HookEndpoint), spec.Webhook.SigningKeyFrom.SecretName)
	case spec.Email != nil:
		// Reading a synced cache can't fail.
		provider, _ = reader.Find[v1alpha1.Provider](ctx, d.Client, "", spec.Email.Provider)
		if provider != nil {
			secrets = effect.SecretNames(provider)
		}
	}
	return provider, secrets
}

func hookSecrets(endpoint v1alpha1.HookEndpoint) []string {
	tls := &v1alpha1.Provider{Spec: v1alpha1.ProviderSpec{HTTP: &v1alpha1.HTTPProvider{TLS: endpoint.TLS}}}
	return append(effect.SecretNames(tls), endpoint.URLFrom.SecretName)
}

// settingsOf is a hash that changes when a channel, its Provider or one of their credentials does.
func (d *Deliverer) settingsOf(ctx context.Context, channel *v1alpha1.NotificationChannel) string {
	parts := []string{fmt.Sprint(channel.Generation)}
	provider, secrets := d.Dependencies(ctx, channel)
	if provider != nil {
		parts = append(parts, fmt.Sprint(provider.UID, provider.Generation))
	}
	for _, name := range secrets {
		data, _ := d.Credentials(ctx, name) // newSender reports a missing one.
		parts = append(parts, fmt.Sprint(data))
	}
	return binding.HashOf("channel settings", parts...)
}
