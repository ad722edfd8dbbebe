package webhook

import (
	"context"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy"
)

func (w *Webhooks) validateDefinition(ctx context.Context, write *Write[v1alpha1.ActionDefinition]) error {
	return validateDeclared(write, func() (policy.Problems, error) {
		return w.withSurroundings(ctx, func(around policy.Surroundings) policy.Problems {
			return policy.ValidateDefinition(write.object, around)
		})
	})
}
