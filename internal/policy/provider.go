package policy

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/status"
)

// provider finds the Provider that a template names, and checks that this tenant may use it.
func (e *evaluation) provider(ctx context.Context, scope expr.Scope, template string, mail bool) (*v1alpha1.Provider, error) {
	name, err := scope.Secretless().Text(template)
	if err != nil {
		return nil, failed("the provider's name", err)
	}
	if len(validation.IsDNS1123Subdomain(name)) > 0 {
		return nil, invalidEffect(fmt.Errorf("%.253q can't be a Provider's name", name))
	}
	provider, err := e.world.Provider(ctx, name)
	switch {
	case err != nil:
		return nil, err
	case provider == nil:
		return nil, status.Wait(v1alpha1.ReasonProviderUnavailable,
			fmt.Sprintf("Provider %s does not exist.", name),
			"Ask the platform team to create it; the request then goes on.")
	case mail && provider.Spec.SMTP == nil, !mail && provider.Spec.HTTP == nil:
		return nil, status.Wait(v1alpha1.ReasonProviderUnavailable,
			fmt.Sprintf("Provider %s speaks another protocol than the action needs.", name),
			"Ask the platform team to correct the Provider or the ActionDefinition.")
	}
	serves, err := selects(provider.Spec.NamespaceSelector, e.tenantLabels)
	if err != nil || !serves {
		return nil, status.Deny(v1alpha1.ReasonWrongTenant,
			fmt.Sprintf("Provider %s does not serve tenant %s.", name, e.request.Namespace),
			"Ask the platform team for a Provider that serves this tenant.")
	}
	// One that was stored unchecked must not get as far as a view.
	if leaks := ValidateProviderCredentials(provider.Spec); len(leaks) > 0 {
		return nil, status.Wait(v1alpha1.ReasonProviderUnavailable,
			fmt.Sprintf("Provider %s can't be used, as %s holds a credential.", name, leaks[0].Field),
			"Ask the platform team to move it into a Secret; the request then goes on.")
	}
	return provider, nil
}

// selects treats no selector as one that matches all.
func selects(selector *metav1.LabelSelector, tenantLabels map[string]string) (bool, error) {
	if selector == nil {
		return true, nil
	}
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	return err == nil && parsed.Matches(labels.Set(tenantLabels)), err
}
