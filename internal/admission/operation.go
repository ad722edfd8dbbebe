package admission

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/access"
	"actiongate.dev/actiongate/internal/fresh"
	"actiongate.dev/actiongate/internal/ledger"
	"actiongate.dev/actiongate/internal/outcome"
	"actiongate.dev/actiongate/internal/seal"
)

type operationReview = review[v1alpha1.Operation]

func (w *Webhooks) mutateOperation(ctx context.Context, write *operationReview) error {
	old, operation := write.old, write.object
	operation.Namespace = write.Namespace
	if old == nil {
		// The API server drops a status that comes with a create, so a sealed ending is kept in the spec.
		if ending := operation.Status.Ledger; ending.Phase.Final() {
			operation.Spec.Backup = &ending
		}
		return w.markRestored(ctx, "Operation", seal.Operation(operation), &operation.Spec.Seal)
	}
	resolution, stored := operation.Spec.Resolution, old.Spec.Resolution
	if resolution == nil || stored != nil && sameFinding(resolution, stored) {
		operation.Spec.Resolution = stored
		return nil
	}
	if err := w.checkResolver(ctx, write); err != nil {
		return err
	}
	if err := checkResolution(old, resolution, time.Now()); err != nil {
		return err
	}
	if err := checkAttempt(&old.Status.Ledger, resolution); err != nil {
		return err
	}
	resolution.Attempt = old.Status.AttemptCount
	return w.stamp(ctx, &resolution.Stamp, write.Request, false, func() seal.Content { return seal.Resolution(old, *resolution) })
}

// sameFinding reports whether a write only repeats the stored resolution.
func sameFinding(written, stored *v1alpha1.Resolution) bool {
	return written.Outcome == stored.Outcome && written.Evidence == stored.Evidence && written.Retry == stored.Retry &&
		(written.Attempt == 0 || written.Attempt == stored.Attempt)
}

// checkAttempt keeps a finding from covering an attempt that was made after its author looked.
func checkAttempt(book *v1alpha1.Ledger, resolution *v1alpha1.Resolution) error {
	last := book.AttemptCount
	remedy := fmt.Sprintf("Check attempt %d at the provider, then name it: --attempt %[1]d, or spec.resolution.attempt.", last)
	// Once the first part is found applied, further attempts at it can't make that untrue.
	holdsForAnyAttempt := resolution.Outcome == v1alpha1.ResultApplied && ledger.Current(book) == 0
	switch {
	case resolution.Attempt == 0 && last > 1 && !holdsForAnyAttempt:
		return outcome.Conflict(v1alpha1.ReasonTooLate, remedy,
			"There have been %d attempts, and the finding doesn't say which were checked.", last)
	case resolution.Attempt != 0 && resolution.Attempt != last:
		return outcome.Conflict(v1alpha1.ReasonTooLate, remedy,
			"The finding goes up to attempt %d, and the last is %d.", resolution.Attempt, last)
	}
	return nil
}

func (w *Webhooks) checkResolver(ctx context.Context, write *operationReview) error {
	origin, caller := write.old.Spec.Origin, write.UserInfo
	const remedy = "Ask another person who holds `resolve`."
	if !w.Access.Human(caller) {
		return outcome.Deny(v1alpha1.ReasonNotAPerson, remedy, "%s is not a person: agents and system users can't resolve.", caller.Username)
	}
	if same, why := w.Access.SamePerson(caller, access.User(origin.Principal)); same {
		return outcome.Deny(v1alpha1.ReasonOwnRequest, remedy, "%s", strings.TrimSpace(origin.Principal.Username+" made the request, so can't resolve it. "+why))
	}
	allowed, err := w.Access.Can(ctx, caller, v1alpha1.VerbResolve, write.Namespace, origin.Action)
	if err != nil || allowed {
		return err
	}
	return outcome.Deny(v1alpha1.ReasonNotAuthorized, remedy, "%s may not resolve %s in %s.", caller.Username, origin.Action, write.Namespace)
}

func checkResolution(operation *v1alpha1.Operation, resolution *v1alpha1.Resolution, now time.Time) error {
	phase := operation.Status.Phase
	switch {
	case strings.TrimSpace(resolution.Evidence) == "":
		return outcome.Deny(v1alpha1.ReasonInvalidArguments, "Say what you checked, and what you found.", "A resolution needs evidence.")
	case resolution.Retry && (resolution.Outcome != v1alpha1.ResultNotApplied || phase == v1alpha1.PhasePartial || ledger.Restored(&operation.Status.Ledger)):
		return outcome.Deny(v1alpha1.ReasonInvalidArguments, "Leave retry out.", "Only an unknown outcome that was not applied, and not restored from a backup, can be retried.")
	case !operation.Unresolved() || operation.Spec.Resolution != nil:
		return outcome.Conflict(v1alpha1.ReasonTooLate, "Read the Operation again.", "Operation %s is %s, and has ended or been resolved already.", operation.Name, phase)
	case phase == v1alpha1.PhasePartial:
		return nil
	case phase != v1alpha1.PhaseOutcomeUnknown:
		return outcome.Conflict(v1alpha1.ReasonTooEarly, "Wait for it; to stop further attempts, cancel the request.", "Operation %s is %s, and its outcome is not in doubt.", operation.Name, phase)
	}
	settledAt := ledger.Next(&operation.Status.Ledger, ledger.Rules{SettleAfter: operation.SettleAfter()}, now).SettledAt
	if resolution.Outcome == v1alpha1.ResultNotApplied && now.Before(settledAt) {
		return outcome.Conflict(v1alpha1.ReasonTooEarly, "Check at the provider again after that time.",
			"An attempt could still be applied until %s, settleAfter past its deadline.", settledAt.UTC().Add(time.Second).Format(time.RFC3339))
	}
	return nil
}

func (w *Webhooks) validateOperation(ctx context.Context, write *operationReview) error {
	old, operation := write.old, write.object
	switch {
	case write.deleting():
		return w.checkOperationDeletion(ctx, old)
	case write.SubResource != "":
		// A restore tool may bring the status in a second write.
		if old.Spec.Seal == nil || !old.Spec.Seal.Restored || old.Status.Phase.Final() || !operation.Status.Phase.Final() {
			return operatorOnly("an Operation's status")
		}
		return w.checkEnding(ctx, old, &operation.Status.Ledger)
	case old == nil:
		if err := w.checkRestored(ctx, "Operation", seal.Operation(operation), operation.Spec.Seal); err != nil || operation.Spec.Backup == nil {
			return err
		}
		return w.checkEnding(ctx, operation, operation.Spec.Backup)
	}
	was, resolution := old.Spec, operation.Spec.Resolution
	if was.Resolution = resolution; !equality.Semantic.DeepEqual(was, operation.Spec) {
		return operatorOnly("an Operation's spec, but for its resolution")
	}
	if equality.Semantic.DeepEqual(resolution, old.Spec.Resolution) {
		return nil
	}
	if resolution == nil || resolution.Stamp == nil || resolution.Stamp.By.Username != write.UserInfo.Username {
		return notMutated()
	}
	_, err := w.checkSeal(ctx, "resolution", seal.Resolution(operation, *resolution), &resolution.Stamp.Seal)
	return err
}

func (w *Webhooks) checkEnding(ctx context.Context, operation *v1alpha1.Operation, ending *v1alpha1.Ledger) error {
	_, err := w.checkSeal(ctx, "Operation's status", seal.Ledger(operation, *ending), ending.Seal)
	return err
}

// checkOperationDeletion keeps an Operation while its loss could make the gate lie or send again.
func (w *Webhooks) checkOperationDeletion(ctx context.Context, operation *v1alpha1.Operation) error {
	ring, err := w.Keys.Ring(ctx, operation.Spec.Seal)
	if err != nil {
		return err
	}
	// One that the gate never wrote, and never acted on, only blocks its name.
	sealed := ring.Verify(seal.Operation(operation), operation.Spec.Seal) == nil
	if operation.Status.ObservedGeneration < 0 && !sealed {
		return nil
	}
	if operation.Unresolved() {
		return outcome.Conflict(v1alpha1.ReasonUnresolved, "Wait for it to end, or resolve it with `kubectl actiongate resolve`.",
			"Operation %s is %s and unresolved%s.", operation.Name, operation.Status.Phase, w.othersUnresolved(ctx, operation))
	}
	request, err := fresh.Find[v1alpha1.ActionRequest](ctx, w.Live, operation.Namespace, operation.Name)
	if err != nil || request == nil || request.Status.Phase.Final() {
		return err
	}
	return outcome.Conflict(v1alpha1.ReasonUnresolved, "Try again in a moment.", "Request %s has yet to copy its Operation's ending.", request.Name)
}

// othersUnresolved names all that a namespace's deletion waits for, since its status shows only the first refusal.
func (w *Webhooks) othersUnresolved(ctx context.Context, operation *v1alpha1.Operation) string {
	tenant, _ := fresh.Find[corev1.Namespace](ctx, w.Live, "", operation.Namespace)
	var all v1alpha1.OperationList
	if tenant == nil || tenant.DeletionTimestamp == nil || w.Cache.List(ctx, &all, client.InNamespace(tenant.Name), client.UnsafeDisableDeepCopy) != nil {
		return ""
	}
	var names []string
	for i := range all.Items {
		if other := &all.Items[i]; other.Unresolved() && other.Name != operation.Name {
			names = append(names, other.Name)
		}
	}
	if len(names) == 0 {
		return ""
	}
	slices.Sort(names)
	return fmt.Sprintf(", as are %d more: %.1000s", len(names), strings.Join(names, ", "))
}
