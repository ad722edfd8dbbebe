// Package registry lists the connectors, and routes each part of a plan to the one for its kind.
package registry

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/client-go/rest"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/connector/http"
	"actiongate.dev/actiongate/internal/connector/kube"
	"actiongate.dev/actiongate/internal/connector/mcp"
	"actiongate.dev/actiongate/internal/connector/postgres"
	"actiongate.dev/actiongate/internal/connector/smtp"
	"actiongate.dev/actiongate/internal/connector/throttle"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/status"
)

const parallelDryRuns = 8

// Registry is a connector.Connector for every kind of effect, and the connector.Reader of outside records.
type Registry struct {
	byKind map[effect.Kind]connector.Connector
}

// New returns a Registry. Changes to Kubernetes objects go to the API server that config names.
func New(
	credentials connector.Credentials, limiter *throttle.ProviderLimiter, config *rest.Config, mapper meta.RESTMapper,
) (*Registry, error) {
	cluster, err := kube.New(config, mapper)
	if err != nil {
		return nil, err
	}
	web := http.Connector{Credentials: credentials, Limiter: limiter}
	return &Registry{byKind: map[effect.Kind]connector.Connector{
		effect.HTTP:       web,
		effect.SMTP:       smtp.Connector{Credentials: credentials},
		effect.MCP:        mcp.Connector{Credentials: credentials, Limiter: limiter},
		effect.SQL:        postgres.Connector{Credentials: credentials, Limiter: limiter},
		effect.Kubernetes: kube.Connector{Client: cluster},
	}}, nil
}

func (r *Registry) connectorFor(call connector.Call) connector.Connector {
	return r.byKind[call.Planned().Kind()]
}

// Prepare takes at most the Provider's timeout. Its error is a *status.Stop.
func (r *Registry) Prepare(ctx context.Context, call connector.Call) (connector.Sender, error) {
	ctx, cancel := context.WithTimeout(ctx, effect.Timeout(call.Provider))
	defer cancel()
	sender, err := r.connectorFor(call).Prepare(ctx, call)
	if stop, isStop := errors.AsType[*status.Stop](err); isStop {
		return nil, stop
	}
	if err != nil {
		return nil, status.Wait(v1alpha1.ReasonProviderUnavailable,
			fmt.Sprintf("Provider %s can't be used: %v.", call.Provider.Name, err),
			"Tell the platform team; the request goes on once it is put right.")
	}
	return sender, nil
}

// DryRun asks about every part of the plan, so that an effect isn't begun that can't be finished.
// It returns the error of the earliest part that has one.
func (r *Registry) DryRun(ctx context.Context, first connector.Call) error {
	errs := make([]error, len(first.Plan.Parts))
	var group errgroup.Group
	group.SetLimit(parallelDryRuns)
	for i := range first.Plan.Parts {
		call := connector.Call{Plan: first.Plan, Part: i, Tenant: first.Tenant, Key: first.Key}
		if i == first.Part {
			call.Provider = first.Provider
		}
		group.Go(func() error {
			errs[i] = r.connectorFor(call).DryRun(ctx, call)
			return nil
		})
	}
	_ = group.Wait() // The failures are in errs.
	return cmp.Or(errs...)
}

func (r *Registry) LookUp(ctx context.Context, call connector.Call) (effect.Answer, error) {
	return r.connectorFor(call).LookUp(ctx, call)
}

// Read needs the connector of each protocol that keeps records to be a connector.Reader.
func (r *Registry) Read(ctx context.Context, provider *v1alpha1.Provider, query effect.Query) (*effect.Reply, error) {
	return r.byKind[query.Record.Protocol].(connector.Reader).Read(ctx, provider, query)
}
