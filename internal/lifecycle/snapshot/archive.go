package snapshot

import (
	"context"

	"k8s.io/apimachinery/pkg/types"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
)

// Archive has the Operations that may have left the cluster.
type Archive interface {
	// Operation is the ended one that has used a name, as audit.Record.Operation gives it, or nil.
	// Its error is a wait that says what is wrong with the archive.
	Operation(ctx context.Context, name types.NamespacedName) (*v1alpha1.Operation, error)
}

// FindOperation reads another request's Operation from the API server or, if it has left, from the archive.
func (s *Sources) FindOperation(ctx context.Context, tenant, name string) (*v1alpha1.Operation, error) {
	operation, err := reader.Find[v1alpha1.Operation](ctx, s.Live, tenant, name)
	if operation != nil || err != nil || s.Archive == nil {
		return ledger.WithFirstAttempt(operation), err
	}
	return s.Archive.Operation(ctx, types.NamespacedName{Namespace: tenant, Name: name})
}
