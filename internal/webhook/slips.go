package webhook

import (
	"context"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/validate"
	"actiongate.dev/actiongate/internal/status"
)

// withoutSlips refuses blank values and unknown fields before a mutating webhook's patch drops them.
func withoutSlips[T validate.Declared](next admission.Handler) admission.HandlerFunc {
	return func(ctx context.Context, request admission.Request) admission.Response {
		errs := slices.Concat(validate.Manifest[T](request.Object.Raw))
		if len(request.OldObject.Raw) > 0 {
			errs = validate.Without(errs, slices.Concat(validate.Manifest[T](request.OldObject.Raw)))
		}
		if err := mistaken(errs); err != nil {
			return refuse(statusOf(err))
		}
		return next.Handle(ctx, request)
	}
}

// mistaken reports mistakes as a typed refusal, which the plugin and the inbox show in their own words.
func mistaken(errs field.ErrorList) error {
	if len(errs) == 0 {
		return nil
	}
	var found []string
	for _, err := range errs {
		sentence := err.Field + ": " + strings.TrimSuffix(err.Detail, ".")
		if !strings.HasSuffix(sentence, "?") {
			sentence += "."
		}
		found = append(found, sentence)
	}
	return status.Deny(v1alpha1.ReasonInvalid, strings.Join(found, " "), "Correct that, and try again.")
}
