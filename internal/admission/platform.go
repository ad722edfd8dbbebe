package admission

import (
	"context"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/authority"
	"actiongate.dev/actiongate/internal/binding"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/notify"
	"actiongate.dev/actiongate/internal/outcome"
)

// invalid reports mistakes in what the platform team declares as the API server reports its own.
func invalid[T any](write *review[T], errs field.ErrorList) error {
	if len(errs) == 0 {
		return nil
	}
	return apierrors.NewInvalid(schema.GroupKind{Group: v1alpha1.Group, Kind: write.Kind.Kind}, write.Name, errs)
}

func validateDefinition(_ context.Context, write *review[v1alpha1.ActionDefinition]) error {
	return invalid(write, authority.ValidateDefinition(write.object))
}

func validateProvider(_ context.Context, write *review[v1alpha1.Provider]) error {
	return invalid(write, connector.ValidateProvider(write.object))
}

func validateChannel(_ context.Context, write *review[v1alpha1.NotificationChannel]) error {
	return invalid(write, notify.ValidateChannel(write.object))
}

func (w *Webhooks) validatePolicy(ctx context.Context, write *review[v1alpha1.ActionPolicy]) error {
	// A policy that a definition has since outgrown must not block a re-apply; its status says so.
	if write.old != nil && equality.Semantic.DeepEqual(write.old.Spec, write.object.Spec) {
		return nil
	}
	// The definition may have come a moment ago, in the same apply.
	var definitions v1alpha1.ActionDefinitionList
	if err := w.Live.List(ctx, &definitions); err != nil {
		return err
	}
	errs, misfits := authority.ValidatePolicy(write.object, definitions.Items)
	const maxWarnings = 5
	for _, misfit := range misfits[:min(len(misfits), maxWarnings)] {
		write.warnings = append(write.warnings, outcome.Text(misfit.Field+" would fail, and so deny: "+misfit.Detail))
	}
	return invalid(write, errs)
}

func validateApprover(_ context.Context, write *review[v1alpha1.Approver]) error {
	var errs field.ErrorList
	spec, path := write.object.Spec, field.NewPath("spec")
	if strings.HasPrefix(spec.Username, "system:") || strings.ContainsAny(spec.Username, "\r\n") {
		errs = append(errs, field.Invalid(path.Child("username"), spec.Username, "must be a person's name: one line, and no system: user"))
	}
	for i, key := range spec.SSHKeys {
		// The value is left out, since a private key is the likeliest mistake.
		if _, err := binding.ParseKey(key.Key); err != nil {
			errs = append(errs, field.Invalid(path.Child("sshKeys").Index(i).Child("key"), field.OmitValueType{}, err.Error()))
		}
	}
	return invalid(write, errs)
}
