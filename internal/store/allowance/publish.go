package allowance

import (
	"context"
	"encoding/json"
	"maps"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/ended"
)

const (
	checkInterval = time.Second
	// steps is into how many parts the smaller allowance is divided. A change of less than one is not published.
	steps = 128
	// A count that may have drifted is made again after recountAfter, or sooner where it is refusing requests.
	recountAfter, recountFullAfter = time.Hour, time.Minute
)

// Publisher is a leader's runnable. It keeps its tenants' entries in the ConfigMap close to what the Meter counts.
type Publisher struct {
	Meter  *Meter
	Ended  *ended.Feed
	Limits Limits
	// Client reads from the cache.
	Client    client.Client
	Namespace string
	Owns      func(ctx context.Context, tenant string) bool
	// Observe is told the bytes of this shard's tenants, and the parts in use of its fullest tenant's allowance and
	// of the total one.
	Observe func(bytes int64, fullestTenant, total float64)

	// before is the report at the start.
	before          Report
	limitsPublished bool
	countedAt       time.Time
}

func (p *Publisher) Start(ctx context.Context) (err error) {
	if p.before, err = Read(ctx, p.Client, p.Namespace); err != nil {
		return err
	}
	p.countedAt = time.Now()
	p.Ended.Listen(p.Meter.Listener())
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		if err := p.check(ctx); err != nil && ctx.Err() == nil {
			log.FromContext(ctx).Error(err, "Publishing what the tenants store")
		}
	}, checkInterval)
	return nil
}

// check calls the API server only if there is news.
func (p *Publisher) check(ctx context.Context) error {
	published, err := Read(ctx, p.Client, p.Namespace)
	if err != nil {
		return err
	}
	counted, scanned, drifts := p.Meter.count(p.before)
	current := Report{Limits: p.Limits, Tenants: maps.Clone(published.Tenants)}
	maps.DeleteFunc(current.Tenants, func(tenant string, _ Use) bool { return p.Owns(ctx, tenant) })
	var own, fullest Bytes
	for tenant, use := range counted {
		if p.Owns(ctx, tenant) {
			current.Tenants[tenant], own, fullest = use, own+use.All, max(fullest, use.All)
		}
	}
	total := current.Total()
	p.Observe(int64(own), float64(fullest)/float64(p.Limits.Tenant), float64(total)/float64(p.Limits.Total))

	full := fullest >= p.Limits.Tenant || total >= p.Limits.Total
	if age := time.Since(p.countedAt); drifts && (age > recountAfter || full && age > recountFullAfter) {
		p.countedAt = time.Now()
		p.Ended.Rescan()
	}
	// Shards with different limits must not take turns to publish them.
	newLimits := published.Limits == Limits{} || published.Limits != p.Limits && !p.limitsPublished
	if !newLimits && !current.differsMuch(published) {
		return nil
	}
	if !scanned {
		// What ended while no leader ran is not counted yet, so no figure may fall.
		for tenant, was := range published.Tenants {
			if current.Tenants[tenant].All < was.All {
				current.Tenants[tenant] = was
			}
		}
		if !newLimits && maps.Equal(current.Tenants, published.Tenants) {
			return nil
		}
	}
	err = p.publish(ctx, published, current)
	p.limitsPublished = p.limitsPublished || err == nil
	return err
}

// differsMuch reports whether the tenants have changed by a step in all, or a limit has been crossed.
func (r Report) differsMuch(earlier Report) bool {
	var moved Bytes
	for tenant := range r.changed(earlier) {
		was, now := earlier.Tenants[tenant], r.Tenants[tenant]
		if (was.All >= r.Limits.Tenant) != (now.All >= r.Limits.Tenant) {
			return true
		}
		moved += max(now.All-was.All, was.All-now.All, now.Open-was.Open, was.Open-now.Open)
	}
	crossed := (earlier.Total() >= r.Limits.Total) != (r.Total() >= r.Limits.Total)
	return crossed || moved >= min(r.Limits.Tenant, r.Limits.Total)/steps
}

// changed has the entries of a merge patch: nil for a tenant that stores nothing now.
func (r Report) changed(earlier Report) map[string]*string {
	entries := map[string]*string{}
	for tenant := range earlier.Tenants {
		if _, stays := r.Tenants[tenant]; !stays {
			entries[tenant] = nil
		}
	}
	for tenant, use := range r.Tenants {
		if use != earlier.Tenants[tenant] {
			entries[tenant] = encode(use)
		}
	}
	return entries
}

func encode[T Use | Limits](value T) *string {
	encoded, _ := json.Marshal(value) // These are only numbers.
	return new(string(encoded))
}

// publish merges, so that shards don't conflict.
func (p *Publisher) publish(ctx context.Context, published, current Report) error {
	entries := current.changed(published)
	entries[limitsEntry] = encode(p.Limits)
	labels := map[string]string{v1alpha1.LabelRecord: Label}
	// Clearing managedFields keeps the API server from storing every key twice.
	patch, err := json.Marshal(map[string]any{
		"data": entries, "metadata": map[string]any{"labels": labels, "managedFields": []struct{}{{}}},
	})
	if err != nil {
		return err
	}
	stored := &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: p.Namespace, Name: ConfigMapName, Labels: labels},
	}
	merge := client.RawPatch(types.MergePatchType, patch)
	if err := p.Client.Patch(ctx, stored, merge); !apierrors.IsNotFound(err) {
		return err
	}
	if err := client.IgnoreAlreadyExists(p.Client.Create(ctx, stored)); err != nil {
		return err
	}
	return p.Client.Patch(ctx, stored, merge)
}
