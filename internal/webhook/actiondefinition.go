package webhook

import (
	"context"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/policy/validate"
)

func (w *Webhooks) validateDefinition(ctx context.Context, write *Write[v1alpha1.ActionDefinition]) error {
	return validateDeclared(write, func() (validate.Problems, error) {
		write.warnings = append(write.warnings, effect.Warnings(write.object.Spec)...)
		return w.withSurroundings(ctx, func(around validate.Surroundings) validate.Problems {
			return validate.Definition(write.object, around)
		})
	})
}
