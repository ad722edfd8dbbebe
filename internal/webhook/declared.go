package webhook

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/internal/cluster/inventory"
	"actiongate.dev/actiongate/internal/policy/validate"
	"actiongate.dev/actiongate/internal/status"
)

// withSurroundings validates against the cluster's tenants and schemas. After a conflict it tries again with a live
// read of the schemas, since the same apply may have added the field to a CRD.
func (w *Webhooks) withSurroundings(
	ctx context.Context, check func(validate.Surroundings) validate.Problems,
) (validate.Problems, error) {
	tenants, err := inventory.Tenants(ctx, w.Cache)
	if err != nil {
		return validate.Problems{}, err
	}
	around := validate.Surroundings{Tenants: tenants, Kind: w.Kinds.Lookup(ctx).Shape}
	if problems := check(around); len(problems.Conflicts) == 0 {
		return problems, nil
	}
	again := w.Kinds.Lookup(ctx)
	again.Live, around.Kind = true, again.Shape
	return check(around), nil
}

const maxWarnings = 5

// validateDeclared refuses the mistakes that a write adds to a definition, policy or Provider. An object that already
// has some can still be labelled, applied again or deleted; its status shows them.
func validateDeclared[T validate.Declared](write *Write[T], check func() (validate.Problems, error)) error {
	sent, dropped := validate.Manifest[T](write.Object.Raw)
	if write.old != nil {
		var was, now struct {
			metav1.ObjectMeta `json:"metadata"`
			Spec              any `json:"spec"`
		}
		err := errors.Join(json.Unmarshal(write.OldObject.Raw, &was), json.Unmarshal(write.Object.Raw, &now))
		if err != nil {
			return err
		}
		if was.Annotations[lastApplied] == now.Annotations[lastApplied] {
			dropped = nil
		}
		if reflect.DeepEqual(was.Spec, now.Spec) {
			wasSent, wasDropped := validate.Manifest[T](write.OldObject.Raw)
			return invalid(write, validate.Without(slices.Concat(sent, dropped), slices.Concat(wasSent, wasDropped)))
		}
	}
	// A blank or misspelt field causes follow-on errors, so it is reported alone.
	if errs := slices.Concat(sent, dropped); len(errs) > 0 {
		return invalid(write, errs)
	}
	problems, err := check()
	if err != nil {
		return err
	}
	for _, misfit := range problems.Misfits[:min(len(problems.Misfits), maxWarnings)] {
		write.warnings = append(write.warnings, status.Text("not Ready yet: "+misfit.Field+": "+misfit.Detail))
	}
	return invalid(write, problems.Refused())
}
