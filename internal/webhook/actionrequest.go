package webhook

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/access"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle/snapshot"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/policy/arguments"
	"actiongate.dev/actiongate/internal/status"
)

type requestWrite = Write[v1alpha1.ActionRequest]

const (
	// dryRunFormat marks the empty seal of a dry run. With a real seal, its output could be restored as a backup.
	dryRunFormat = "dry-run"
	// maxPreviewBytes leaves room for other annotations within the API server's 256 KiB.
	maxPreviewBytes = 200 << 10
	// A generated name is at most 53 characters of generateName, and a random suffix.
	generatedPrefixLength, generatedSuffixLength = 53, 10

	openRequestsIndex = "openRequestOf"
)

func (w *Webhooks) mutateRequest(ctx context.Context, write *requestWrite) (err error) {
	request := write.object
	switch {
	case write.old != nil:
		err = w.updateRequest(ctx, write)
	case comesSealed(request):
		err = w.restoreRequest(ctx, write)
	default:
		err = w.createRequest(ctx, write)
	}
	if policy.Withholds(request) {
		// kubectl apply copies the whole manifest there, secrets included.
		delete(request.Annotations, lastApplied)
		keepManagedFields(write)
	}
	return err
}

// keepManagedFields makes a repeated apply a no-op. The API server saw plain text replace a secret's ciphertext, and
// has updated the managed fields for that change.
func keepManagedFields(write *requestWrite) {
	old, request := write.old, write.object
	if old != nil && reflect.DeepEqual(old.Spec, request.Spec) &&
		maps.Equal(old.Labels, request.Labels) && maps.Equal(old.Annotations, request.Annotations) {
		request.ManagedFields = old.ManagedFields
	}
}

// isSubsetOf reports whether all that a caller typed as a principal is true of the actual one.
func isSubsetOf(typed, actual v1alpha1.Principal) bool {
	return (typed.Username == "" || typed.Username == actual.Username) &&
		(typed.UID == "" || typed.UID == actual.UID) &&
		!slices.ContainsFunc(typed.Groups, func(group string) bool { return !slices.Contains(actual.Groups, group) })
}

func forgedPrincipal(typed v1alpha1.Principal, caller string) error {
	claim := fmt.Sprintf("names %.200s", typed.Username)
	if typed.Username == "" || typed.Username == caller {
		claim = "claims a UID or group that the API server did not give"
	}
	return status.Deny(v1alpha1.ReasonForgedPrincipal,
		fmt.Sprintf("spec.principal %s, and the caller is %s.", claim, caller),
		"Leave spec.principal out; the gate sets it.")
}

func (w *Webhooks) createRequest(ctx context.Context, write *requestWrite) error {
	request, caller := write.object, access.Principal(write.UserInfo)
	if !isSubsetOf(request.Spec.Principal, caller) {
		return forgedPrincipal(request.Spec.Principal, caller.Username)
	}
	request.Spec.Principal = caller
	// Only server-side apply needs managed fields. Without any, the API server stops tracking them, which makes every
	// later write cheaper.
	applied := func(e metav1.ManagedFieldsEntry) bool { return e.Operation == metav1.ManagedFieldsOperationApply }
	if !slices.ContainsFunc(request.ManagedFields, applied) {
		request.ManagedFields = nil
	}
	if request.Name == "" && request.GenerateName != "" {
		// The seal covers the name, and the API server would pick it only after this stage.
		request.Name = generatedPrefix(request) + rand.String(generatedSuffixLength)
	}
	ring, err := w.Keys.Ring(ctx)
	if err != nil {
		return err
	}
	vault, err := ring.Vault(ring.Current(), request.Namespace, request.Name, caller.Username)
	if err != nil {
		return err
	}
	if err := w.admit(ctx, write, vault); err != nil {
		return err
	}
	if err := w.checkRoom(ctx, write); err != nil {
		return err
	}
	if !write.dryRun() {
		request.Spec.Seal, err = ring.Seal(seal.Request(request), time.Now())
		return err
	}
	request.Spec.Seal = new(ring.Blank(time.Now(), false))
	request.Spec.Seal.Format = dryRunFormat
	if request.Annotations[v1alpha1.AnnotationPreview] != "" {
		return w.preview(ctx, request, vault)
	}
	return nil
}

func generatedPrefix(request *v1alpha1.ActionRequest) string {
	return fmt.Sprintf("%.*s", generatedPrefixLength, request.GenerateName)
}

func hasGeneratedName(request *v1alpha1.ActionRequest) bool {
	suffix, prefixed := strings.CutPrefix(request.Name, generatedPrefix(request))
	return request.GenerateName != "" && prefixed && len(suffix) == generatedSuffixLength
}

// admit checks the caller's right and then the arguments, so a caller without it learns only that the action exists.
func (w *Webhooks) admit(ctx context.Context, write *requestWrite, vault *seal.Vault) error {
	request, action := write.object, write.object.Spec.Action
	if len(validation.IsDNS1123Subdomain(action)) > 0 {
		return w.unknownAction(ctx, write.UserInfo, action)
	}
	allowed, err := w.Access.Can(ctx, write.UserInfo, v1alpha1.VerbRequest, request.Namespace, action)
	if err != nil {
		return err
	}
	definition, err := w.definition(ctx, action)
	if stop, refused := errors.AsType[*status.Stop](err); refused && stop.Reason == v1alpha1.ReasonUnknownAction {
		return w.unknownAction(ctx, write.UserInfo, action)
	}
	if err != nil {
		return err
	}
	if !allowed {
		return policy.MayNotRequest(write.UserInfo.Username, request.Namespace, action)
	}
	return policy.Admit(ctx, definition, request, vault)
}

// definition is a live read. The cache may lack a definition from the same apply, or an edit that has just marked an
// argument as a secret.
func (w *Webhooks) definition(ctx context.Context, action string) (*v1alpha1.ActionDefinition, error) {
	definition, err := reader.Find[v1alpha1.ActionDefinition](ctx, w.Live, "", action)
	if err == nil && definition == nil {
		return nil, policy.UnknownAction(action)
	}
	return definition, err
}

func openRequestOwner(object client.Object) []string {
	if request := object.(*v1alpha1.ActionRequest); !request.Status.Phase.Final() {
		return []string{request.Spec.Principal.Username}
	}
	return nil
}

func (w *Webhooks) checkOpenRequests(ctx context.Context, request *v1alpha1.ActionRequest) error {
	var open v1alpha1.ActionRequestList
	username := request.Spec.Principal.Username
	err := w.Cache.List(ctx, &open, client.MatchingFields{openRequestsIndex: username}, client.UnsafeDisableDeepCopy)
	if err != nil || len(open.Items) < v1alpha1.MaxOpenRequests {
		return err
	}
	return status.Deny(v1alpha1.ReasonLimitExceeded,
		fmt.Sprintf("%s has %d open requests; the limit is %d.", username, len(open.Items), v1alpha1.MaxOpenRequests),
		"Wait for some to end, or cancel them.")
}

func (w *Webhooks) preview(ctx context.Context, request *v1alpha1.ActionRequest, vault *seal.Vault) error {
	live := w.LiveSnapshot(ctx, request, func(snapshot.Dependency) {}, nil)
	verdict := policy.Evaluate(ctx, live, request, vault, time.Now())
	if err := live.PreviewRepeats(ctx, request, &verdict); err != nil {
		return err
	}
	preview := verdict.Preview()
	preview.Shadow = policy.WithoutMessages(preview.Shadow)
	encoded, err := json.Marshal(preview)
	if len(encoded) > maxPreviewBytes {
		preview.View, preview.ViewOmitted = nil, true
		encoded, err = json.Marshal(preview)
	}
	request.Annotations[v1alpha1.AnnotationPreview] = string(encoded)
	return err
}

func (w *Webhooks) restoreRequest(ctx context.Context, write *requestWrite) error {
	request := write.object
	if request.Spec.Principal.Username != write.UserInfo.Username {
		allowed, err := w.Access.CanRestore(ctx, write.UserInfo, request.Namespace)
		if err != nil {
			return err
		}
		if !allowed {
			return forgedPrincipal(request.Spec.Principal, write.UserInfo.Username)
		}
	}
	return w.markRestored(ctx, "ActionRequest", seal.Request(request), &request.Spec.Seal)
}

func changedRequest(name, field string) error {
	return status.Conflict(v1alpha1.ReasonImmutable,
		fmt.Sprintf("Request %s exists, and its spec.%s can't be changed.", name, field),
		"Use a new name for a different request; cancel this one if it is no longer wanted.")
}

func (w *Webhooks) updateRequest(ctx context.Context, write *requestWrite) error {
	old, request := write.old, write.object
	if !isSubsetOf(request.Spec.Principal, old.Spec.Principal) {
		return changedRequest(old.Name, "principal")
	}
	if request.Spec.Seal != nil && !equality.Semantic.DeepEqual(request.Spec.Seal, old.Spec.Seal) {
		return changedRequest(old.Name, "seal")
	}
	request.Spec.Principal, request.Spec.Seal = old.Spec.Principal, old.Spec.Seal
	ring, err := w.Keys.Ring(ctx, old.Spec.Seal)
	if err != nil {
		return err
	}
	keyID := ring.Current()
	if old.Spec.Seal != nil && ring.Has(old.Spec.Seal.KeyID) {
		keyID = old.Spec.Seal.KeyID
	}
	vault, err := ring.Vault(keyID, old.Namespace, old.Name, write.UserInfo.Username)
	if err != nil {
		return err
	}
	if field := policy.Readmit(old, request, vault); field != "" {
		return changedRequest(old.Name, field)
	}
	if err := w.checkCancel(ctx, write); err != nil {
		return err
	}
	if maps.Equal(old.Spec.Amendments, request.Spec.Amendments) {
		return nil
	}
	return w.amend(ctx, write)
}

func (w *Webhooks) checkCancel(ctx context.Context, write *requestWrite) error {
	old, cancel := write.old, write.object.Spec.Cancel
	switch {
	case old.Spec.Cancel && !cancel:
		return changedRequest(old.Name, "cancel")
	case old.Spec.Cancel == cancel, old.Spec.Principal.Username == write.UserInfo.Username:
		return nil
	}
	allowed, err := w.Access.Can(ctx, write.UserInfo, v1alpha1.VerbResolve, old.Namespace, old.Spec.Action)
	if err != nil || allowed {
		return err
	}
	return status.Deny(v1alpha1.ReasonNotAuthorized,
		fmt.Sprintf("Only the requester, or a holder of `resolve` on %s, may cancel request %s.",
			old.Spec.Action, old.Name),
		"Ask one of them to cancel it.")
}

func (w *Webhooks) amend(ctx context.Context, write *requestWrite) error {
	old, request := write.old, write.object
	if old.Spec.Principal.Username != write.UserInfo.Username {
		return status.Deny(v1alpha1.ReasonNotAuthorized,
			fmt.Sprintf("Only the requester may amend request %s.", old.Name),
			"Ask the requester, or decline the request.")
	}
	// An update must never give a seal to a request that had none.
	ring, err := w.checkSeal(ctx, "ActionRequest", seal.Request(old), old.Spec.Seal)
	if err != nil {
		return err
	}
	definition, err := w.definition(ctx, old.Spec.Action)
	if err != nil {
		return err
	}
	if err := arguments.CheckAmendments(definition, request); err != nil {
		return err
	}
	operation, err := reader.Find[v1alpha1.Operation](ctx, w.Live, old.Namespace, old.Name)
	if err != nil {
		return err
	}
	if operation != nil {
		return status.Conflict(v1alpha1.ReasonTooLate,
			fmt.Sprintf("Request %s is under way or has ended, so its text is fixed.", old.Name),
			"Make a new request if a correction must follow.")
	}
	request.Spec.Seal, err = ring.Reseal(seal.Request(request), *old.Spec.Seal)
	return err
}

// validateRequest sees the object as it will be stored, after every mutating webhook.
func (w *Webhooks) validateRequest(ctx context.Context, write *requestWrite) error {
	old, request := write.old, write.object
	if write.SubResource != "" {
		return operatorOnly("a request's status")
	}
	made := request.Spec.Seal
	restored := old == nil && made != nil && made.Restored
	if old == nil && !restored && hasGeneratedName(request) {
		write.warnings = append(write.warnings, "a request's name is its idempotency key: under generateName a retry "+
			"is a new request, and only the action's repeatWindow keeps it from acting twice")
	}
	if old == nil && write.dryRun() && made != nil && made.Format == dryRunFormat {
		return nil
	}
	if old != nil {
		if err := w.checkCancel(ctx, write); err != nil {
			return err
		}
		exceptCancel := old.Spec
		exceptCancel.Cancel = request.Spec.Cancel
		if equality.Semantic.DeepEqual(exceptCancel, request.Spec) {
			return nil
		}
	}
	if _, err := w.checkSeal(ctx, "ActionRequest", seal.Request(request), made); err != nil {
		return err
	}
	if !restored && request.Spec.Principal.Username != write.UserInfo.Username {
		return notMutated()
	}
	return nil
}
