package webhook

import (
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/wait"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/status"
)

type approvalReview = review[v1alpha1.Approval]

// operatorPart is what only the operator writes in an Approval's spec.
func operatorPart(approval *v1alpha1.Approval) v1alpha1.ApprovalSpec {
	spec := approval.Spec
	spec.Decisions = nil
	return spec
}

func handMade(approval *v1alpha1.Approval) bool {
	return equality.Semantic.DeepEqual(operatorPart(approval), v1alpha1.ApprovalSpec{})
}

func (w *Webhooks) mutateApproval(ctx context.Context, write *approvalReview) error {
	old, approval := write.old, write.object
	approval.Namespace = write.Namespace
	if old == nil {
		// Git re-creates a deleted Approval from its decisions alone. That is admitted, and has no authority.
		if handMade(approval) {
			return nil
		}
		return w.markRestored(ctx, "Approval", seal.Approval(approval), &approval.Spec.Seal)
	}
	offered := approval.Spec.Decisions
	// A replace sends only what is in Git.
	if !handMade(approval) && !equality.Semantic.DeepEqual(operatorPart(approval), operatorPart(old)) {
		return operatorOnly("an Approval's spec, but for its decisions")
	}
	approval.Spec = *old.Spec.DeepCopy()
	for _, decision := range offered {
		if err := w.offer(ctx, write, decision); err != nil {
			return err
		}
	}
	return nil
}

func (w *Webhooks) validateApproval(ctx context.Context, write *approvalReview) error {
	old, approval := write.old, write.object
	switch {
	case write.SubResource != "":
		return operatorOnly("an Approval's status")
	case write.deleting():
		return w.checkApprovalDeletion(ctx, old)
	case old == nil && handMade(approval):
		return nil
	case old == nil:
		return w.checkRestored(ctx, "Approval", seal.Approval(approval), approval.Spec.Seal)
	case !equality.Semantic.DeepEqual(operatorPart(approval), operatorPart(old)):
		return operatorOnly("an Approval's spec, but for its decisions")
	case old.Spec.Subject == nil:
		return nil
	}
	for _, was := range old.Spec.Decisions {
		if entryOf(approval, was.Approver) < 0 {
			return notMutated()
		}
	}
	for _, decision := range approval.Spec.Decisions {
		if at := entryOf(old, decision.Approver); at >= 0 && equality.Semantic.DeepEqual(old.Spec.Decisions[at], decision) {
			continue
		}
		if decision.Stamp == nil || decision.Stamp.By.Username != write.UserInfo.Username {
			return notMutated()
		}
		if _, err := w.checkSeal(ctx, "decision", seal.Decision(approval, decision), &decision.Stamp.Seal); err != nil {
			return err
		}
	}
	return nil
}

// refusalPatience is how long a delete waits for the operator to act on a refusal, which it does at once.
const refusalPatience = 4 * time.Second

// checkApprovalDeletion keeps an Approval for as long as it is the only record of a refusal or of being spent.
func (w *Webhooks) checkApprovalDeletion(ctx context.Context, approval *v1alpha1.Approval) error {
	subject := approval.Spec.Subject
	if subject == nil || approval.Status.Phase == v1alpha1.ApprovalOrphaned {
		return nil
	}
	if hasUnjudgedRefusal(approval) {
		err := wait.PollUntilContextTimeout(ctx, 50*time.Millisecond, refusalPatience, false, func(ctx context.Context) (bool, error) {
			current, err := reader.Find[v1alpha1.Approval](ctx, w.Live, approval.Namespace, approval.Name)
			return current == nil || !hasUnjudgedRefusal(current), err
		})
		if err != nil {
			return status.Conflict(v1alpha1.ReasonUnresolved,
				fmt.Sprintf("Approval %s holds a refusal that the operator has yet to act on.", approval.Name),
				"Try again in a moment.")
		}
	}
	if approval.Status.Phase != v1alpha1.ApprovalConsumed {
		return nil
	}
	request, err := reader.Find[v1alpha1.ActionRequest](ctx, w.Live, approval.Namespace, subject.Request)
	if err != nil || request == nil || request.UID != subject.RequestUID || request.Status.Phase.Final() {
		return err
	}
	return status.Conflict(v1alpha1.ReasonUnresolved,
		fmt.Sprintf("Approval %s is spent, and request %s is still %s.", approval.Name, request.Name, request.Status.Phase),
		"Cancel the request, or wait for it to end.")
}

func hasUnjudgedRefusal(approval *v1alpha1.Approval) bool {
	return approval.Status.ObservedGeneration != approval.Generation &&
		slices.ContainsFunc(approval.Spec.Decisions, func(decision v1alpha1.Decision) bool { return decision.Verdict.Refuses() })
}
