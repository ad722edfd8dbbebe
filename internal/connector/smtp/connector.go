package smtp

import (
	"context"
	"encoding/json"
	"time"

	"k8s.io/apimachinery/pkg/runtime"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/status"
)

// Connector sends an effect's mail.
type Connector struct{ Credentials connector.Credentials }

// receipt is the evidence that a relay took a mail. That is acceptance, not delivery.
type receipt struct {
	// MessageID is the mail's Message-ID, without the angle brackets.
	MessageID string `json:"messageID"`
	// Response is the text of the relay's 250, which often holds its queue ID.
	Response string `json:"response"`
}

// Prepare reads the Provider's credentials, and gets an OAuth2 token if it needs one.
func (c Connector) Prepare(ctx context.Context, call connector.Call) (connector.Sender, error) {
	client, err := New(ctx, call.Provider, c.Credentials)
	if err != nil {
		return nil, err
	}
	return connector.SenderFunc(func(ctx context.Context, leaveBy time.Time) effect.Answer {
		answer, got := client.send(ctx, call.Planned().Mail, call.Key, leaveBy)
		answer.Message = call.Plan.Scrub(answer.Message, client.Secrets())
		// It holds only strings, so it encodes.
		raw, _ := json.Marshal(receipt{
			MessageID: call.Plan.Scrub(got.MessageID, nil),
			Response:  status.Text(call.Plan.Scrub(got.Response, client.Secrets())),
		})
		answer.Evidence.Receipt = &runtime.RawExtension{Raw: raw}
		return answer
	}), nil
}

// DryRun does nothing, since SMTP has no dry run.
func (Connector) DryRun(context.Context, connector.Call) error { return nil }

// LookUp proves nothing, since a relay can't be asked about a mail.
func (Connector) LookUp(context.Context, connector.Call) (effect.Answer, error) {
	return effect.Answer{Result: v1alpha1.ResultUnknown}, nil
}
