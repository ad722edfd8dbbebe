package webhook

import (
	"context"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/validate"
)

func (w *Webhooks) validatePolicy(ctx context.Context, write *Write[v1alpha1.ActionPolicy]) error {
	return validateDeclared(write, func() (validate.Problems, error) {
		// A live read, since the definition may have been created a moment ago, by the same apply.
		var definitions v1alpha1.ActionDefinitionList
		if err := w.Live.List(ctx, &definitions); err != nil {
			return validate.Problems{}, err
		}
		return w.withSurroundings(ctx, func(around validate.Surroundings) validate.Problems {
			around.Definitions = definitions.Items
			return validate.Policy(write.object, around)
		})
	})
}
