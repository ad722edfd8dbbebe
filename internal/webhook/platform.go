package webhook

import (
	"context"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/notify"
)

// invalid reports mistakes in what the platform team declares as the API server reports its own.
func invalid[T any](write *review[T], errs field.ErrorList) error {
	if len(errs) == 0 {
		return nil
	}
	return apierrors.NewInvalid(schema.GroupKind{Group: v1alpha1.Group, Kind: write.Kind.Kind}, write.Name, errs)
}

func validateChannel(_ context.Context, write *review[v1alpha1.NotificationChannel]) error {
	return invalid(write, notify.ValidateChannel(write.object))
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
