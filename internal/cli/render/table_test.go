package render

import (
	"strings"
	"testing"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/approver"
)

func TestAWatchTellsADeclineFromAReject(t *testing.T) {
	for reason, want := range map[v1alpha1.Reason]string{
		v1alpha1.ReasonDeclined: "DECLINED", v1alpha1.ReasonRejected: "REJECTED",
	} {
		approval := &v1alpha1.Approval{}
		approval.Spec.Subject, approval.Spec.View = &v1alpha1.Subject{}, &v1alpha1.View{}
		approval.Status.Phase, approval.Status.Reason = v1alpha1.ApprovalRejected, reason
		item, _ := approver.ItemOf(approval)
		var out strings.Builder
		if err := (Page{Writer: &out}).Approvals(true)(item); err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("%s: got %q and %v, want %s", reason, &out, err, want)
		}
	}
}
