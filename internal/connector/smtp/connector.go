package smtp

import (
	"context"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/effect"
)

// Connector sends an effect's mail.
type Connector struct{ Credentials connector.Credentials }

// Prepare reads the Provider's credentials, and gets an OAuth2 token if it needs one.
func (c Connector) Prepare(ctx context.Context, call connector.Call) (connector.Sender, error) {
	client, err := New(ctx, call.Provider, c.Credentials)
	if err != nil {
		return nil, err
	}
	return connector.SenderFunc(func(ctx context.Context, leaveBy time.Time) effect.Answer {
		return client.send(ctx, call.Plan, call.Planned().Mail, call.Key, leaveBy)
	}), nil
}

// DryRun does nothing, since SMTP has no dry run.
func (Connector) DryRun(context.Context, connector.Call) error { return nil }

// LookUp proves nothing, since a relay can't be asked about a mail.
func (Connector) LookUp(context.Context, connector.Call) (effect.Answer, error) {
	return effect.Answer{Result: v1alpha1.ResultUnknown}, nil
}
