package controllers

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/internal/cluster/reader"
)

// Shard is the tenants that one group of replicas looks after. The zero Shard has them all.
// Overlapping shards are safe, since correctness never depends on there being one worker.
type Shard struct {
	Selector labels.Selector
	Cache    client.Reader
}

// Owns reports whether a tenant is this shard's. Every shard owns a deleted one, to clean up what it left.
func (s Shard) Owns(ctx context.Context, tenant string) bool {
	if s.Selector == nil || s.Selector.Empty() {
		return true
	}
	namespace, err := reader.Find[corev1.Namespace](ctx, s.Cache, "", tenant)
	return err == nil && (namespace == nil || s.Selector.Matches(labels.Set(namespace.Labels)))
}
