package webhook

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/access"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
)

// stampLift admits a person's lifting of a Reject.
func (w *Webhooks) stampLift(ctx context.Context, write *operationWrite) error {
	old, lift := write.old, write.object.Spec.Lift
	switch stored := old.Spec.Lift; {
	case stored == nil && lift == nil:
		return nil
	case stored != nil && lift != nil && lift.Comment == stored.Comment:
		write.object.Spec.Lift = stored
		return nil
	case stored != nil:
		return status.Conflict(v1alpha1.ReasonImmutable,
			fmt.Sprintf("The Reject of request %s is lifted already, and a lift can't be changed or removed.", old.Name),
			"If the same is asked for again, it can be rejected again.")
	}
	if err := w.checkPerson(ctx, write, v1alpha1.VerbApprove, "lift a Reject of"); err != nil {
		return err
	}
	if strings.TrimSpace(lift.Comment) == "" {
		return status.Deny(v1alpha1.ReasonInvalidArguments,
			"A lift needs a comment.", "Say why the Reject was a mistake.")
	}
	if err := policy.CheckPlainText("The comment", lift.Comment, true); err != nil {
		return err
	}
	if err := w.checkRejected(ctx, old); err != nil {
		return err
	}
	lift.Stamp = &v1alpha1.Stamp{By: access.Principal(write.UserInfo)}
	return w.sealStamp(ctx, lift.Stamp, seal.Lift(old, *lift))
}

// checkRejected refuses to lift what is no person's Reject.
func (w *Webhooks) checkRejected(ctx context.Context, operation *v1alpha1.Operation) error {
	if _, err := w.checkSeal(ctx, "Operation", seal.Operation(operation), operation.Spec.Seal); err != nil {
		return err
	}
	if operation.Spec.Closed != nil || operation.Status.Phase.Final() {
		rejects := func(decision v1alpha1.CountedDecision) bool { return decision.Verdict == v1alpha1.VerdictReject }
		if slices.ContainsFunc(operation.Spec.Decisions, rejects) {
			return nil
		}
		// A Reject that arrived along with another ending is remembered too.
		if stored, err := w.Refusals.RejectsOf(ctx, operation); err != nil || len(stored) > 0 {
			return err
		}
	}
	remedy := "Only a person's Reject can be lifted. " +
		"A Decline isn't remembered, and a policy's denial needs a new policy."
	if operation.Status.Reason == v1alpha1.ReasonPreviouslyRefused {
		remedy = "If its message names a request that a person rejected, lift that one. " + operation.Status.Message
	}
	return status.Deny(v1alpha1.ReasonInvalidArguments,
		fmt.Sprintf("Nobody rejected request %s, so there is nothing to lift.", operation.Name), remedy)
}

// checkLift verifies, in the validating stage, that a new lift passed stampLift or came back from a backup.
func (w *Webhooks) checkLift(ctx context.Context, write *operationWrite) error {
	old, lift := write.old, write.object.Spec.Lift
	if old == nil && lift == nil || old != nil && equality.Semantic.DeepEqual(old.Spec.Lift, lift) {
		return nil
	}
	if old != nil && old.Spec.Lift != nil || lift.Stamp == nil {
		return notMutated()
	}
	if old != nil && lift.Stamp.By.Username != write.UserInfo.Username {
		return notMutated()
	}
	_, err := w.checkSeal(ctx, "lift", seal.Lift(write.object, *lift), &lift.Stamp.Seal)
	return err
}
