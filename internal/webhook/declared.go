package webhook

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/inventory"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
)

func (w *Webhooks) validateDefinition(ctx context.Context, write *review[v1alpha1.ActionDefinition]) error {
	return validateDeclared(write, func() (policy.Problems, error) {
		return w.withSurroundings(ctx, nil, func(around policy.Surroundings) policy.Problems {
			return policy.ValidateDefinition(write.object, around)
		})
	})
}

func (w *Webhooks) validatePolicy(ctx context.Context, write *review[v1alpha1.ActionPolicy]) error {
	return validateDeclared(write, func() (policy.Problems, error) {
		// The definition may have come a moment ago, in the same apply.
		var definitions v1alpha1.ActionDefinitionList
		if err := w.Live.List(ctx, &definitions); err != nil {
			return policy.Problems{}, err
		}
		return w.withSurroundings(ctx, definitions.Items, func(around policy.Surroundings) policy.Problems {
			return policy.ValidatePolicy(write.object, around)
		})
	})
}

func (w *Webhooks) validateProvider(ctx context.Context, write *review[v1alpha1.Provider]) error {
	return validateDeclared(write, func() (policy.Problems, error) {
		tenants, err := inventory.Tenants(ctx, w.Cache)
		problems := policy.ValidateProviderTenants(write.object, tenants)
		problems.Mistakes = append(problems.Mistakes, connector.ValidateProvider(write.object)...)
		return problems, err
	})
}

// withSurroundings looks again before it lets a conflict stand, since a CRD may have gained the field in the same apply.
func (w *Webhooks) withSurroundings(ctx context.Context, definitions []v1alpha1.ActionDefinition,
	validate func(policy.Surroundings) policy.Problems,
) (policy.Problems, error) {
	tenants, err := inventory.Tenants(ctx, w.Cache)
	if err != nil {
		return policy.Problems{}, err
	}
	around := policy.Surroundings{Definitions: definitions, Tenants: tenants, Kind: w.Kinds.Lookup(ctx).Shape}
	if problems := validate(around); len(problems.Conflicts) == 0 {
		return problems, nil
	}
	again := w.Kinds.Lookup(ctx)
	again.Fresh, around.Kind = true, again.Shape
	return validate(around), nil
}

const maxWarnings = 5

// validateDeclared refuses the mistakes that a write brings. Those that are stored already don't keep it from
// being labelled, applied again or deleted; its status shows them.
func validateDeclared[T policy.Declared](write *review[T], validate func() (policy.Problems, error)) error {
	sent, dropped := policy.ValidateManifest[T](write.Object.Raw)
	if write.old != nil {
		var was, now struct {
			metav1.ObjectMeta `json:"metadata"`
			Spec              any `json:"spec"`
		}
		if err := errors.Join(json.Unmarshal(write.OldObject.Raw, &was), json.Unmarshal(write.Object.Raw, &now)); err != nil {
			return err
		}
		if was.Annotations[corev1.LastAppliedConfigAnnotation] == now.Annotations[corev1.LastAppliedConfigAnnotation] {
			dropped = nil
		}
		if reflect.DeepEqual(was.Spec, now.Spec) {
			wasSent, wasDropped := policy.ValidateManifest[T](write.OldObject.Raw)
			return invalid(write, policy.Without(slices.Concat(sent, dropped), slices.Concat(wasSent, wasDropped)))
		}
	}
	// A field that is blank or misspelt leaves others looking wrong, so it is reported alone.
	if errs := slices.Concat(sent, dropped); len(errs) > 0 {
		return invalid(write, errs)
	}
	problems, err := validate()
	if err != nil {
		return err
	}
	for _, misfit := range problems.Misfits[:min(len(problems.Misfits), maxWarnings)] {
		write.warnings = append(write.warnings, status.Text("not Ready yet: "+misfit.Field+": "+misfit.Detail))
	}
	return invalid(write, problems.Refused())
}
