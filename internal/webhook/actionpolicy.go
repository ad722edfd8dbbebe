package webhook

import (
	"context"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy"
)

func (w *Webhooks) validatePolicy(ctx context.Context, write *Write[v1alpha1.ActionPolicy]) error {
	return validateDeclared(write, func() (policy.Problems, error) {
		// A live read, since the definition may have been created a moment ago, by the same apply.
		var definitions v1alpha1.ActionDefinitionList
		if err := w.Live.List(ctx, &definitions); err != nil {
			return policy.Problems{}, err
		}
		return w.withSurroundings(ctx, func(around policy.Surroundings) policy.Problems {
			around.Definitions = definitions.Items
			return policy.ValidatePolicy(write.object, around)
		})
	})
}
