package webhook

import (
	"context"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
)

func validateApprover(_ context.Context, write *Write[v1alpha1.Approver]) error {
	var errs field.ErrorList
	spec, path := write.object.Spec, field.NewPath("spec")
	if strings.HasPrefix(spec.Username, "system:") || strings.ContainsAny(spec.Username, "\r\n") {
		errs = append(errs, field.Invalid(path.Child("username"), spec.Username,
			"must be a person's name: one line, and no system: user"))
	}
	for i, key := range spec.SSHKeys {
		// The value is left out, since a private key is the likeliest mistake.
		if _, err := binding.ParseKey(key.Key); err != nil {
			keyPath := path.Child("sshKeys").Index(i).Child("key")
			errs = append(errs, field.Invalid(keyPath, field.OmitValueType{}, err.Error()))
		}
	}
	return invalid(write, errs)
}
