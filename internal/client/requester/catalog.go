package requester

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/caller"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/policy/arguments"
)

// Catalog is the actions that a caller may request, by name.
type Catalog struct {
	Actions []v1alpha1.ActionDefinition

	resourceVersion string
}

// Catalog lists the definitions on which the caller holds `request` in the tenant.
func (c Client) Catalog(ctx context.Context) (Catalog, error) {
	var all v1alpha1.ActionDefinitionList
	if err := c.Kube.List(ctx, &all); apierrors.IsForbidden(err) {
		return Catalog{}, fmt.Errorf("listing actions needs a ClusterRoleBinding to the ClusterRole actiongate-catalog: %w", err)
	} else if err != nil {
		return Catalog{}, fmt.Errorf("listing actions: %w", err)
	}
	catalog := Catalog{Actions: all.Items, resourceVersion: all.ResourceVersion}
	everything, err := c.mayRequest(ctx, v1alpha1.ActionDefinition{})
	if err == nil && !everything {
		catalog.Actions, err = caller.Allowed(ctx, all.Items, c.mayRequest)
	}
	return catalog, err
}

// AwaitChange returns once a definition differs from when the catalog was read, or the watch or ctx ends.
func (c Client) AwaitChange(ctx context.Context, catalog Catalog) error {
	changes, err := c.Kube.Watch(ctx, &v1alpha1.ActionDefinitionList{}, caller.Since(catalog.resourceVersion))
	if err != nil {
		return fmt.Errorf("watching actions: %w", err)
	}
	defer changes.Stop()
	<-changes.ResultChan()
	return nil
}

// mayRequest asks about one action or, given an empty definition, about all of them.
func (c Client) mayRequest(ctx context.Context, action v1alpha1.ActionDefinition) (bool, error) {
	review, err := caller.Review(ctx, c.Kube, caller.OnAction(v1alpha1.VerbRequest, c.Tenant, action.Name))
	if err != nil {
		return false, fmt.Errorf("asking which actions you may request: %w", err)
	}
	return review.Allowed, nil
}

// Action is what a requester needs to know of a definition.
type Action struct {
	Name         string                `json:"name"`
	Description  string                `json:"description,omitempty"`
	Impact       v1alpha1.Impact       `json:"impact"`
	DefaultLevel v1alpha1.Level        `json:"defaultLevel"`
	Targets      []Target              `json:"targets,omitempty"`
	Arguments    *runtime.RawExtension `json:"arguments,omitempty"`
}

// Target is one of an action's target roles.
type Target struct {
	Role        string `json:"role"`
	Kind        string `json:"kind"`
	Many        bool   `json:"many,omitempty"`
	Description string `json:"description,omitempty"`
	// Name is the template that names the target, so that a request need not.
	Name string `json:"name,omitempty"`
}

func Describe(definition v1alpha1.ActionDefinition) Action {
	spec := definition.Spec
	action := Action{
		Name: definition.Name, Description: spec.Description, Impact: spec.Impact,
		DefaultLevel: spec.Authority.Level, Arguments: spec.Arguments,
	}
	if plain, isJSONSchema := arguments.JSONSchema(spec.Arguments); isJSONSchema {
		action.Arguments = &runtime.RawExtension{Raw: plain}
	}
	for _, role := range spec.Targets {
		action.Targets = append(action.Targets,
			Target{role.Role, effect.ObjectKind(role.Source), role.Many, role.Description, role.Name})
	}
	return action
}
