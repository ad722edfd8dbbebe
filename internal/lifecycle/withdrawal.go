package lifecycle

import (
	"context"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/authority"
	"actiongate.dev/actiongate/internal/fresh"
	"actiongate.dev/actiongate/internal/keys"
	"actiongate.dev/actiongate/internal/outcome"
)

func deletedRequest() *outcome.Stop {
	return outcome.Stopf(v1alpha1.PhaseCancelled, v1alpha1.ReasonDeleted, "Make a request under a new name if the action is still wanted.",
		"The request was deleted with nothing applied.")
}

func cancelledRequest() *outcome.Stop {
	return outcome.Stopf(v1alpha1.PhaseCancelled, v1alpha1.ReasonCancelled, "Make a request under a new name if the action is wanted after all.",
		"The request was cancelled with nothing applied.")
}

// cancelledOrExpired is the ending of a request that is either, and else nil. It needs no key, right or fact, so it always works.
func (p *pass) cancelledOrExpired(ctx context.Context, reader client.Reader, request *v1alpha1.ActionRequest) (*outcome.Stop, error) {
	if request.Spec.Cancel {
		return cancelledRequest(), nil
	}
	definition, err := fresh.Find[v1alpha1.ActionDefinition](ctx, reader, "", request.Spec.Action)
	if err != nil {
		return nil, err
	}
	expiresAt := authority.ExpiresAt(definition, request.CreationTimestamp.Time)
	if time.Now().Before(expiresAt) {
		p.wakeAt(expiresAt)
		return nil, nil
	}
	return authority.Expired(expiresAt), nil
}

func ignoreMissingKey(err error) error {
	if keys.IsUnavailable(err) {
		return nil
	}
	return err
}
