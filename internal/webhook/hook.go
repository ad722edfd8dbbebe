package webhook

import (
	"cmp"
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/cluster/upgrade"
)

// Write is an admission request with its decoded objects. object is nil for a delete, and old for a create.
type Write[T any] struct {
	admission.Request
	object, old *T
	// warnings are returned only by a validating webhook, and only if it admits the write.
	warnings admission.Warnings
}

func (w *Write[T]) dryRun() bool { return w.DryRun != nil && *w.DryRun }

// hook makes a function an admission.Defaulter or Validator, and gives its errors their status codes and causes.
type hook[T any, P reader.Object[T]] func(context.Context, *Write[T]) error

func mutating[T any, P reader.Object[T]](scheme *runtime.Scheme, mutate hook[T, P]) admission.Handler {
	// A seal covers the Go value, so exactly that must be stored, without the blank fields that it omits.
	return admission.WithDefaulter(scheme, mutate, admission.DefaulterRemoveUnknownOrOmitableFields).Handler
}

func validating[T any, P reader.Object[T]](scheme *runtime.Scheme, validate hook[T, P]) admission.Handler {
	return admission.WithValidator(scheme, validate).Handler
}

func (h hook[T, P]) Default(ctx context.Context, object P) error {
	_, err := hook[T, P](h.mutateIfUnderstood).run(ctx, &Write[T]{object: object})
	return err
}

// mutateIfUnderstood refuses an object with a newer version's fields or seals, since the patch would drop what that
// version added. It also decodes the old object, which a Defaulter is not given.
func (h hook[T, P]) mutateIfUnderstood(ctx context.Context, write *Write[T]) error {
	unknown, err := upgrade.Decode(write.Object.Raw, new(T))
	var unknownInOld []string
	if err == nil && len(write.OldObject.Raw) > 0 {
		unknownInOld, err = upgrade.Decode(write.OldObject.Raw, &write.old)
	}
	err = cmp.Or(err,
		upgrade.CheckSealedBy(upgrade.SealedBy(cmp.Or(write.old, write.object))),
		upgrade.CheckFields(write.Kind.Kind, write.Name, append(unknown, unknownInOld...)))
	if err != nil {
		return err
	}
	return h(ctx, write)
}

func (h hook[T, P]) ValidateCreate(ctx context.Context, object P) (admission.Warnings, error) {
	return h.run(ctx, &Write[T]{object: object})
}

func (h hook[T, P]) ValidateUpdate(ctx context.Context, old, object P) (admission.Warnings, error) {
	return h.run(ctx, &Write[T]{object: object, old: old})
}

func (h hook[T, P]) ValidateDelete(ctx context.Context, old P) (admission.Warnings, error) {
	return h.run(ctx, &Write[T]{old: old})
}

func (h hook[T, P]) run(ctx context.Context, write *Write[T]) (_ admission.Warnings, err error) {
	if write.Request, err = admission.RequestFromContext(ctx); err != nil {
		return nil, err
	}
	if err := h(ctx, write); err != nil {
		return nil, &apierrors.StatusError{ErrStatus: statusOf(err)}
	}
	return write.warnings, nil
}
