package lifecycle

import (
	"context"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
)

func deletedRequest() *status.Stop {
	return status.NewStop(v1alpha1.PhaseCancelled, v1alpha1.ReasonDeleted,
		"The request was deleted with nothing applied.",
		"Make a request under a new name if the action is still wanted.")
}

func cancelledRequest() *status.Stop {
	return status.NewStop(v1alpha1.PhaseCancelled, v1alpha1.ReasonCancelled,
		"The request was cancelled with nothing applied.",
		"Make a request under a new name if the action is wanted after all.")
}

// cancelledOrExpired is the ending of a request that is either, and else nil. It needs no key, right or fact, so it always works.
func (p *pass) cancelledOrExpired(ctx context.Context, source client.Reader, request *v1alpha1.ActionRequest) (*status.Stop, error) {
	if request.Spec.Cancel {
		return cancelledRequest(), nil
	}
	definition, err := reader.Find[v1alpha1.ActionDefinition](ctx, source, "", request.Spec.Action)
	if err != nil {
		return nil, err
	}
	expiresAt := policy.ExpiresAt(definition, request.CreationTimestamp.Time)
	if time.Now().Before(expiresAt) {
		p.wakeAt(expiresAt)
		return nil, nil
	}
	return policy.Expired(expiresAt), nil
}

func ignoreMissingKey(err error) error {
	if status.IsKeyUnavailable(err) {
		return nil
	}
	return err
}
