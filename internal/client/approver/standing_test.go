package approver

import (
	"testing"

	"actiongate.dev/actiongate/api/v1alpha1"
)

func TestHeldBackNamesOnlyTheFreeze(t *testing.T) {
	const freeze = "Frozen by founder (ActionFreeze studio/everything). Frozen prices."
	for _, before := range []string{"", "Needs 1 approver. ", "Quote q changed. Needs 1 approver. "} {
		r := &Review{Approval: &v1alpha1.Approval{}, Request: &v1alpha1.ActionRequest{}}
		r.Approval.Status.Phase = v1alpha1.ApprovalPending
		r.Request.Status.State = v1alpha1.State{Reason: v1alpha1.ReasonFrozen, Message: before + freeze}
		if got := r.HeldBack(); got != freeze {
			t.Errorf("after %q: got %q", before, got)
		}
	}
}
