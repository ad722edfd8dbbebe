// Package mcp calls the tools of an MCP server over Streamable HTTP, in a session for each call.
package mcp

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

// Connector makes an effect's call and its lookup, and reads the records that tools return.
type Connector struct {
	Credentials connector.Credentials
	// Limiter bounds the reads. Sends are bounded by the caller, before the attempt is recorded.
	Limiter *throttle.ProviderLimiter
}

// errUnlisted is for a tool with no pin. A pinned one that is missing has changed, and may come back.
var errUnlisted = errors.New("the server lists no such tool")

// Prepare opens a session and checks the tool's pin.
func (c Connector) Prepare(ctx context.Context, call connector.Call) (connector.Sender, error) {
	fairshare.Yield(ctx)
	tool := call.Planned().Tool
	s, err := c.openFor(ctx, call.Provider, tool)
	if errors.Is(err, errUnlisted) {
		// Some servers report an unknown tool with isError, which would leave a person to settle a typo.
		return connector.SenderFunc(func(context.Context, time.Time) effect.Answer {
			message := fmt.Sprintf("Provider %s lists no tool %s.", call.Provider.Name, tool.Tool)
			return effect.Answer{Result: v1alpha1.ResultRejected, Message: message}
		}), nil
	}
	if err != nil {
		return nil, err
	}
	return sender{s, call}, nil
}

type sender struct {
	*session
	attempt connector.Call
}

func (s sender) Send(ctx context.Context, leaveBy time.Time) effect.Answer {
	part := s.attempt.Planned()
	reply, err := s.call(ctx, part.Tool, leaveBy)
	return effect.MCP.Classify(effect.Exchange{
		Plan: s.attempt.Plan, Part: part, Reply: reply, Err: err, NotSent: errors.Is(err, connector.ErrNotSent),
		Credentials: s.secrets,
	})
}

// openFor returns a session in which the server has just listed the tool as it is pinned.
func (c Connector) openFor(
	ctx context.Context, provider *v1alpha1.Provider, call *v1alpha1.RenderedToolCall,
) (*session, error) {
	s, err := open(ctx, provider, c.Credentials, call.Tool)
	if err != nil {
		return nil, err
	}
	changed := s.tools.Check(provider.Name, call.Tool, call.ToolHash)
	if changed == nil {
		return s, nil
	}
	s.Close()
	// A server that lists nothing at all may still be starting.
	if call.ToolHash == "" && s.offersAny {
		return nil, fmt.Errorf("%s: %w", call.Tool, errUnlisted)
	}
	return nil, changed
}

// tools lists all that a Provider's server offers.
func (c Connector) tools(ctx context.Context, provider *v1alpha1.Provider) (effect.Tools, error) {
	ctx, cancel := context.WithTimeout(ctx, effect.Timeout(provider))
	defer cancel()
	// Nobody waits for this listing, so it can notice a server that has been upgraded.
	versions.Remove(versionKey(provider))
	s, err := open(ctx, provider, c.Credentials, "")
	if err != nil {
		return nil, err
	}
	s.Close()
	return s.tools, nil
}

// DryRun does nothing, since MCP has no dry run.
func (Connector) DryRun(context.Context, connector.Call) error { return nil }

// LookUp calls the tool that the definition declares as its lookup.
func (c Connector) LookUp(ctx context.Context, call connector.Call) (effect.Answer, error) {
	part := call.Planned()
	reply, secrets, err := c.fetch(ctx, call.Provider, part.Lookup.Tool)
	if err != nil {
		return effect.Answer{}, err
	}
	return effect.ClassifyToolLookup(effect.Exchange{Plan: call.Plan, Part: part, Reply: reply, Credentials: secrets})
}

func (c Connector) Read(ctx context.Context, provider *v1alpha1.Provider, query effect.Query) (*effect.Reply, error) {
	reply, secrets, err := c.fetch(ctx, provider, query.MCP)
	if err != nil {
		return nil, fmt.Errorf("the Provider %s can't be used: %w", provider.Name, err)
	}
	// A Reader's 404 says that there is no record, and a server's that there is no session or endpoint.
	if reply.Status == http.StatusNotFound {
		return nil, fmt.Errorf("the Provider %s answered %d", provider.Name, reply.Status)
	}
	effect.ScrubToolError(reply, secrets)
	return reply, nil
}

// fetch calls a tool that changes nothing. It also returns the credentials that it sent, for scrubbing.
func (c Connector) fetch(
	ctx context.Context, provider *v1alpha1.Provider, call *v1alpha1.RenderedToolCall,
) (reply *effect.Reply, secrets []string, err error) {
	fairshare.Yield(ctx)
	err = c.Limiter.Read(ctx, provider, func() error {
		ctx, cancel := context.WithTimeout(ctx, effect.Timeout(provider))
		defer cancel()
		s, err := c.openFor(ctx, provider, call)
		if err != nil {
			return err
		}
		defer s.Close()
		secrets = s.secrets
		if reply, err = s.call(ctx, call, time.Time{}); err != nil {
			return s.scrubbed("calling "+call.Tool, err)
		}
		c.Limiter.PauseReads(provider, reply.RetryAfter)
		return nil
	})
	return reply, secrets, err
}
