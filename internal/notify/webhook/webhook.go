// Package webhook sends notifications as CloudEvents, signed as Standard Webhooks.
package webhook

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"path"
	"strconv"
	"strings"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/notify"
	"actiongate.dev/actiongate/internal/notify/hook"
)

// The sizes of a signing key that Standard Webhooks allows.
const minKeyBytes, maxKeyBytes = 24, 64

// cloudEvent is in structured mode, so that the signature covers its attributes too.
type cloudEvent struct {
	SpecVersion     string    `json:"specversion"`
	ID              string    `json:"id"`
	Source          string    `json:"source"`
	Type            string    `json:"type"`
	Subject         string    `json:"subject"`
	Time            time.Time `json:"time"`
	DataContentType string    `json:"datacontenttype"`
	// Data is a Message or an audit record.
	Data any `json:"data"`
}

type sender struct {
	hook    *hook.Hook
	signers []*standardwebhooks.Webhook
}

// New reads the channel's URL and signing keys.
func New(ctx context.Context, spec *v1alpha1.WebhookChannel, credentials connector.Credentials) (notify.Sender, error) {
	endpoint, err := hook.New(ctx, spec.HookEndpoint, credentials)
	if err != nil {
		return nil, err
	}
	signers, err := readSigners(ctx, spec.SigningKeyFrom, credentials)
	return sender{endpoint, signers}, err
}

func (s sender) Send(ctx context.Context, message *notify.Message) error {
	body, err := json.Marshal(render(message))
	if err != nil {
		return err
	}
	now, signatures := time.Now(), make([]string, len(s.signers))
	for i, signer := range s.signers {
		if signatures[i], err = signer.Sign(message.ID(), now, body); err != nil {
			return err
		}
	}
	return s.hook.Post(ctx, map[string]string{
		"Content-Type":      "application/cloudevents+json; charset=utf-8",
		"webhook-id":        message.ID(),
		"webhook-timestamp": strconv.FormatInt(now.Unix(), 10),
		"webhook-signature": strings.Join(signatures, " "),
	}, body)
}

func readSigners(
	ctx context.Context, from v1alpha1.SecretKey, credentials connector.Credentials,
) ([]*standardwebhooks.Webhook, error) {
	values, err := credentials.Entries(ctx, from.SecretName, from.Key)
	if err != nil {
		return nil, err
	}
	malformed := notify.Failuref(v1alpha1.ReasonBadCredential,
		"Entry %q of Secret %s must be whsec_ and the base64 of %d to %d random bytes.",
		from.Key, from.SecretName, minKeyBytes, maxKeyBytes)
	var signers []*standardwebhooks.Webhook
	for text := range strings.FieldsSeq(values[0]) {
		encoded, prefixed := strings.CutPrefix(text, "whsec_")
		key, err := base64.StdEncoding.DecodeString(encoded)
		if !prefixed || err != nil || len(key) < minKeyBytes || len(key) > maxKeyBytes {
			return nil, malformed
		}
		signer, err := standardwebhooks.NewWebhookRaw(key)
		if err != nil {
			return nil, err
		}
		signers = append(signers, signer)
	}
	if len(signers) == 0 {
		return nil, malformed
	}
	return signers, nil
}

func render(m *notify.Message) cloudEvent {
	event := cloudEvent{
		SpecVersion: "1.0", ID: m.ID(), Type: m.EventType(),
		Source: path.Join("/actiongate/tenants", m.Tenant), Subject: m.Subject(), Time: m.Due.UTC(),
		DataContentType: "application/json", Data: m,
	}
	switch m.Event {
	case v1alpha1.EventRequestEnded:
		event.Data = m.Record
	case notify.EventCheckpoint:
		event.Source = "/actiongate/archive"
	}
	return event
}
