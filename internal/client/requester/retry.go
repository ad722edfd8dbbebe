package requester

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/caller"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/manifest"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
)

// stored reports on the request that already has the wanted one's name, if there is one that the caller can read.
func (c Client) stored(ctx context.Context, wanted *v1alpha1.ActionRequest) (report Report, found bool, err error) {
	if wanted.Name == "" {
		return Report{}, false, nil
	}
	existing, err := reader.Find[v1alpha1.ActionRequest](ctx, c.Kube, c.Tenant, wanted.Name)
	if existing == nil && err == nil || apierrors.IsForbidden(err) {
		return Report{}, false, nil
	}
	var different string
	if err == nil {
		different, err = c.difference(ctx, existing, wanted)
	}
	switch {
	case err != nil:
		return Report{}, false, fmt.Errorf("request %s could not be checked; repeat the call with the same key: %w",
			wanted.Name, err)
	case different != "":
		conflict := status.Conflict(v1alpha1.ReasonKeyReused,
			fmt.Sprintf("The key belongs to request %s, which has %s.", existing.Name, different),
			"To retry, send the first call's input unchanged. For a different effect, use a new key.")
		return Refused(wanted.Name, conflict.State), true, nil
	}
	return reportOn(existing), true, nil
}

// difference names what sets a retry apart from the stored request, or is empty. Provenance is not compared, since a
// retry may reword its reason.
func (c Client) difference(ctx context.Context, existing, wanted *v1alpha1.ActionRequest) (string, error) {
	me, err := caller.WhoAmI(ctx, c.Kube)
	if err != nil {
		return "", err
	}
	if existing.Spec.Principal.Username != me.Username {
		return "another requester", nil
	}
	// The arguments are compared last, since that may take a call to the API server.
	switch policy.Difference(existing.Spec, wanted.Spec, true) {
	case "action":
		return "another action, " + existing.Spec.Action, nil
	case "targets":
		return "other targets or versions", nil
	case "repeatOf":
		return "another repeatOf", nil
	}
	if same, err := c.sameArguments(ctx, existing, wanted); same || err != nil {
		return "", err
	}
	return "other arguments", nil
}

func (c Client) sameArguments(ctx context.Context, existing, wanted *v1alpha1.ActionRequest) (bool, error) {
	arguments := argumentsOf(wanted)
	stored, err := binding.Canonical(argumentsOf(existing))
	if err != nil {
		return false, err
	}
	sent, err := binding.Canonical(arguments)
	admissible := err == nil && manifest.CheckNumbers("", arguments) == nil
	if !admissible || !bytes.Contains(stored, []byte(seal.WithheldPrefix)) {
		return admissible && bytes.Equal(stored, sent), nil
	}
	// Only admission can compare a secret with its ciphertext: it admits an update that changes nothing.
	patch := fmt.Appendf(nil, `[{"op":"add","path":"/spec/arguments","value":%s}]`, sent)
	err = c.Kube.Patch(ctx, existing.DeepCopy(), client.RawPatch(types.JSONPatchType, patch), client.DryRunAll)
	if _, refused := status.FromAdmission(err); refused {
		return false, nil
	}
	return err == nil, err
}

func argumentsOf(request *v1alpha1.ActionRequest) json.RawMessage {
	if arguments := request.Spec.Arguments; arguments != nil && len(arguments.Raw) > 0 {
		return arguments.Raw
	}
	return json.RawMessage("{}")
}
