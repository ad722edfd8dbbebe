package webhook

import (
	"context"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/inventory"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/policy"
)

func (w *Webhooks) validateProvider(ctx context.Context, write *Write[v1alpha1.Provider]) error {
	return validateDeclared(write, func() (policy.Problems, error) {
		tenants, err := inventory.Tenants(ctx, w.Cache)
		problems := policy.ValidateProviderTenants(write.object, tenants)
		problems.Mistakes = append(problems.Mistakes, connector.ValidateProvider(write.object)...)
		return problems, err
	})
}
