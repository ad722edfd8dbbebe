package policy

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/policy/match"
	"actiongate.dev/actiongate/internal/status"
)

// provider finds the Provider that a call names, and checks that this tenant may use it.
func (e *evaluation) provider(ctx context.Context, scope expr.Scope, call effect.Call) (*v1alpha1.Provider, error) {
	name, err := scope.Secretless().Text(call.Provider)
	if err != nil {
		return nil, deny.Failed("the provider's name", err)
	}
	if len(validation.IsDNS1123Subdomain(name)) > 0 {
		return nil, deny.InvalidEffect("%.253q can't be a Provider's name", name)
	}
	provider, err := e.world.Provider(ctx, name)
	switch {
	case err != nil:
		return nil, err
	case provider == nil:
		return nil, status.Wait(v1alpha1.ReasonProviderUnavailable, fmt.Sprintf("Provider %s does not exist.", name),
			"Ask the platform team to create it; the request then goes on.")
	case !effect.Speaks(provider, call.Protocol):
		return nil, status.Wait(v1alpha1.ReasonProviderUnavailable,
			fmt.Sprintf("Provider %s speaks another protocol than the action needs.", name),
			"Ask the platform team to correct the Provider or the ActionDefinition.")
	}
	serves, err := match.Selects(provider.Spec.NamespaceSelector, e.tenantLabels)
	if err != nil || !serves {
		return nil, status.Deny(v1alpha1.ReasonWrongTenant,
			fmt.Sprintf("Provider %s does not serve tenant %s.", name, e.request.Namespace),
			"Ask the platform team for a Provider that serves this tenant.")
	}
	// A Provider that was stored while the webhooks were down must not get its credential into a view.
	if leaks := effect.ValidateProviderCredentials(provider.Spec); len(leaks) > 0 {
		return nil, status.Wait(v1alpha1.ReasonProviderUnavailable,
			fmt.Sprintf("Provider %s can't be used, as %s holds a credential.", name, leaks[0].Field),
			"Ask the platform team to move it into a Secret; the request then goes on.")
	}
	return provider, nil
}
