package webhook

import (
	"context"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/inventory"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/policy/validate"
)

func (w *Webhooks) validateProvider(ctx context.Context, write *Write[v1alpha1.Provider]) error {
	return validateDeclared(write, func() (validate.Problems, error) {
		tenants, err := inventory.Tenants(ctx, w.Cache)
		problems := validate.ProviderTenants(write.object, tenants)
		problems.Mistakes = append(problems.Mistakes, effect.ValidateProvider(write.object)...)
		return problems, err
	})
}
