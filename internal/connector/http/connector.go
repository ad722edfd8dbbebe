package http

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/connector/throttle"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/fairshare"
)

// Connector makes an effect's HTTP calls and lookups, and reads outside records.
type Connector struct {
	Credentials connector.Credentials
	// Limiter bounds the reads. Sends are bounded by the caller, before the attempt is recorded.
	Limiter *throttle.ProviderLimiter
}

// Prepare reads the Provider's credentials, and gets an OAuth2 token if it needs one.
func (c Connector) Prepare(ctx context.Context, call connector.Call) (connector.Sender, error) {
	client, err := New(ctx, call.Provider, c.Credentials)
	if err != nil {
		return nil, err
	}
	part, key := call.Planned(), call.Key
	// The key belongs to the first part. On another request a provider would refuse it, or replay the first reply.
	if call.Part > 0 || part.ReadOnly || client.spec.Idempotency == nil {
		key = ""
	}
	return connector.SenderFunc(func(ctx context.Context, leaveBy time.Time) effect.Answer {
		reply, err := client.send(ctx, part.HTTP(), key, leaveBy)
		return effect.HTTP.Classify(effect.Exchange{
			Plan: call.Plan, Part: part, Reply: reply, Err: err, NotSent: errors.Is(err, connector.ErrNotSent),
			Keyed: key != "", Credentials: client.Secrets(),
		})
	}), nil
}

// DryRun does nothing, since HTTP has no dry run.
func (Connector) DryRun(context.Context, connector.Call) error { return nil }

// LookUp makes the request that the definition declares as its lookup.
func (c Connector) LookUp(ctx context.Context, call connector.Call) (effect.Answer, error) {
	part := call.Planned()
	reply, secrets, err := c.fetch(ctx, call.Provider, part.Lookup.Request)
	if err != nil {
		return effect.Answer{}, err
	}
	answer := effect.ClassifyLookup(effect.Exchange{Plan: call.Plan, Part: part, Reply: reply, Credentials: secrets})
	failed := reply.Status >= http.StatusBadRequest && reply.Status != http.StatusNotFound
	if answer.Result == v1alpha1.ResultUnknown && failed {
		return answer, fmt.Errorf("the Provider %s answered %d", call.Provider.Name, reply.Status)
	}
	return answer, nil
}

func (c Connector) Read(ctx context.Context, provider *v1alpha1.Provider, query effect.Query) (*effect.Reply, error) {
	reply, _, err := c.fetch(ctx, provider, query.HTTP)
	return reply, err
}

// fetch makes a request that changes nothing. It also returns the credentials that it sent, for scrubbing.
func (c Connector) fetch(
	ctx context.Context, provider *v1alpha1.Provider, request *v1alpha1.RenderedHTTP,
) (reply *effect.Reply, secrets []string, err error) {
	fairshare.Yield(ctx)
	err = c.Limiter.Read(ctx, provider, func() error {
		ctx, cancel := context.WithTimeout(ctx, effect.Timeout(provider))
		defer cancel()
		client, err := New(ctx, provider, c.Credentials)
		if err != nil {
			return err
		}
		secrets = client.Secrets()
		if reply, err = client.Do(ctx, request); err != nil {
			// The error may quote a malformed reply, and so a credential.
			return errors.New(effect.Scrub(err.Error(), secrets))
		}
		// On a success or a 404, Retry-After is about that one record and not the whole Provider.
		switch reply.Status {
		case http.StatusForbidden, http.StatusTooManyRequests, http.StatusServiceUnavailable:
			c.Limiter.PauseReads(provider, reply.RetryAfter)
		}
		return nil
	})
	return reply, secrets, err
}
