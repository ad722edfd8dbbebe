package requester

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/manifest"
	"actiongate.dev/actiongate/internal/status"
)

// Submit stores a request, or finds it already stored. A refusal is an Answer.
// After an error the request may or may not exist, and submitting it again is safe.
func (g Gate) Submit(ctx context.Context, wanted *v1alpha1.ActionRequest) (Answer, error) {
	created := wanted.DeepCopy()
	createErr := g.create(ctx, created)
	if createErr == nil {
		return answerOf(created), nil
	}
	// Admission speaks before the API server notices that the name is taken. Its refusal of a repeated call,
	// say because the schema has changed since, must not hide a request that may have had its effect.
	if answer, found, err := g.stored(ctx, wanted); found || err != nil {
		return answer, err
	}
	if state, refused := refusal(createErr); refused {
		return Refused(wanted.Name, state), nil
	}
	return Answer{}, fmt.Errorf("request %s may or may not be stored; repeat the call with the same key: %w", wanted.Name, createErr)
}

// Preview says what the gate would decide now, and stores nothing.
func (g Gate) Preview(ctx context.Context, wanted *v1alpha1.ActionRequest) (v1alpha1.Preview, error) {
	trial := wanted.DeepCopy()
	metav1.SetMetaDataAnnotation(&trial.ObjectMeta, v1alpha1.AnnotationPreview, "true")
	if createErr := g.create(ctx, trial, client.DryRunAll); createErr != nil {
		answer, found, err := g.stored(ctx, wanted)
		if found && answer.Phase != "" {
			answer.Message = fmt.Sprintf("Request %s exists already, so nothing new would happen. %s", answer.Request, answer.Message)
		}
		if found || err != nil {
			return v1alpha1.Preview{State: answer.State}, err
		}
		if state, refused := refusal(createErr); refused {
			return v1alpha1.Preview{State: state}, nil
		}
		return v1alpha1.Preview{}, createErr
	}
	var preview v1alpha1.Preview
	if err := json.Unmarshal([]byte(trial.Annotations[v1alpha1.AnnotationPreview]), &preview); err != nil {
		return preview, fmt.Errorf("the gate's webhook gave no preview; check the installation with `kubectl actiongate doctor`: %w", err)
	}
	return preview, nil
}

func (g Gate) create(ctx context.Context, request *v1alpha1.ActionRequest, options ...client.CreateOption) error {
	// The API server would round such a number before admission could see it.
	if err := manifest.CheckNumbers("arguments", argumentsOf(request)); err != nil {
		return status.Deny(v1alpha1.ReasonInvalidArguments,
			fmt.Sprintf("%s.", err),
			"Send fewer digits, or a string if the action takes one.")
	}
	request.Namespace = g.Tenant
	return g.Client.Create(ctx, request, append(options, client.FieldValidation(metav1.FieldValidationStrict))...)
}

// stored answers for the request that has the wanted one's name, if there is one that the caller can read.
func (g Gate) stored(ctx context.Context, wanted *v1alpha1.ActionRequest) (answer Answer, found bool, err error) {
	if wanted.Name == "" {
		return Answer{}, false, nil
	}
	existing, different := &v1alpha1.ActionRequest{}, ""
	err = g.Client.Get(ctx, g.key(wanted.Name), existing)
	if apierrors.IsNotFound(err) || apierrors.IsForbidden(err) {
		return Answer{}, false, nil
	}
	if err == nil {
		different, err = g.difference(ctx, existing, wanted)
	}
	switch {
	case err != nil:
		return Answer{}, false, fmt.Errorf("request %s could not be checked; repeat the call with the same key: %w", wanted.Name, err)
	case different != "":
		conflict := status.Conflict(v1alpha1.ReasonKeyReused,
			fmt.Sprintf("The key belongs to request %s, which has %s.", existing.Name, different),
			"To retry, send the first call's input unchanged. For a different effect, use a new key.")
		return Refused(wanted.Name, conflict.State), true, nil
	}
	return answerOf(existing), true, nil
}

// difference names what sets two requests apart. Provenance doesn't: a retry may word its reason anew.
func (g Gate) difference(ctx context.Context, existing, wanted *v1alpha1.ActionRequest) (string, error) {
	caller, err := approver.WhoAmI(ctx, g.Client)
	if err != nil {
		return "", err
	}
	switch {
	case existing.Spec.Principal.Username != caller.Username:
		return "another requester", nil
	case existing.Spec.Action != wanted.Spec.Action:
		return "another action, " + existing.Spec.Action, nil
	case !sameTargets(existing.Spec.Targets, wanted.Spec.Targets):
		return "other targets or versions", nil
	case existing.Spec.RepeatOf != wanted.Spec.RepeatOf:
		return "another repeatOf", nil
	}
	if same, err := g.sameArguments(ctx, existing, argumentsOf(wanted)); same || err != nil {
		return "", err
	}
	return "other arguments", nil
}

func sameTargets(a, b []v1alpha1.TargetReference) bool {
	byRole := func(targets []v1alpha1.TargetReference) []v1alpha1.TargetReference {
		return slices.SortedStableFunc(slices.Values(targets), func(x, y v1alpha1.TargetReference) int { return cmp.Compare(x.Role, y.Role) })
	}
	agree := func(x, y string) bool { return x == "" || y == "" || x == y }
	same := func(x, y v1alpha1.TargetReference) bool {
		return x.Name == y.Name && x.Version == y.Version && agree(x.Role, y.Role) && agree(x.Kind, y.Kind) && agree(x.Namespace, y.Namespace)
	}
	return slices.EqualFunc(a, b, same) || slices.EqualFunc(byRole(a), byRole(b), same)
}

func (g Gate) sameArguments(ctx context.Context, existing *v1alpha1.ActionRequest, arguments json.RawMessage) (bool, error) {
	stored, err := binding.Canonical(argumentsOf(existing))
	if err != nil {
		return false, err
	}
	sent, err := binding.Canonical(arguments)
	if exact := err == nil && manifest.CheckNumbers("", arguments) == nil; !exact || !bytes.Contains(stored, []byte(seal.WithheldPrefix)) {
		return exact && bytes.Equal(stored, sent), nil
	}
	// Only admission can compare a secret with its ciphertext: it admits an update that changes nothing.
	patch := fmt.Appendf(nil, `[{"op":"add","path":"/spec/arguments","value":%s}]`, sent)
	err = g.Client.Patch(ctx, existing.DeepCopy(), client.RawPatch(types.JSONPatchType, patch), client.DryRunAll)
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

// refusal reads an error that proves that a write stored nothing, and that repeating it won't help.
func refusal(err error) (v1alpha1.State, bool) {
	if state, typed := status.FromAdmission(err); typed {
		return state, true
	}
	stop, local := errors.AsType[*status.Stop](err)
	switch {
	case local:
	case apierrors.IsForbidden(err):
		stop = status.Deny(v1alpha1.ReasonNotAuthorized,
			err.Error(),
			"Check the namespace, or ask the platform team for the ClusterRole actiongate-requester in it.")
	case apierrors.IsRequestEntityTooLargeError(err):
		stop = status.Deny(v1alpha1.ReasonLimitExceeded,
			fmt.Sprintf("The request is too large: arguments may take %d KiB.", v1alpha1.MaxArgumentBytes>>10),
			"Send less.")
	case apierrors.IsInvalid(err), apierrors.IsBadRequest(err):
		stop = status.Deny(v1alpha1.ReasonInvalidArguments, err.Error(), "Correct that field.")
	default:
		return v1alpha1.State{}, false
	}
	stop.Phase = ""
	return stop.State, true
}
