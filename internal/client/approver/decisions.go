package approver

import (
	"fmt"
	"slices"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// JudgedDecision is a decision with what the operator made of it.
type JudgedDecision struct {
	v1alpha1.CountedDecision
	Counted bool
	// Reason is Counted, why not, or NotJudged.
	Reason  v1alpha1.Reason
	Message string
}

// NotJudged stands for the reason of a decision that the operator has not looked at.
const NotJudged v1alpha1.Reason = "NotJudged"

// Decisions joins an Approval's decisions with their status, oldest first.
func Decisions(approval *v1alpha1.Approval) []JudgedDecision {
	var entries []JudgedDecision
	for _, decision := range approval.Spec.Decisions {
		entry := JudgedDecision{Reason: NotJudged, CountedDecision: v1alpha1.CountedDecision{
			Approver: decision.Approver, Verdict: decision.Verdict, Digest: decision.Digest, Comment: decision.Comment,
			Acknowledged: decision.Acknowledged,
		}}
		entry.Time.Time = approval.CreationTimestamp.Time
		if stamp := decision.Stamp; stamp != nil {
			entry.Time = stamp.Seal.Time
			if stamp.Delivered {
				entry.DeliveredBy = stamp.By.Username
			}
		}
		for _, status := range approval.Status.Decisions {
			if status.Approver == decision.Approver && status.Verdict == decision.Verdict {
				entry.Counted, entry.Reason, entry.Message = status.Counted, status.Reason, status.Message
			}
		}
		entries = append(entries, entry)
	}
	slices.SortStableFunc(entries, func(a, b JudgedDecision) int { return a.Time.Compare(b.Time.Time) })
	return entries
}

// Progress is the approvals that count over the number needed, such as 1/2.
// The operator creates an Approval and then writes its status, so a watch always sees it once without one.
func Progress(approval *v1alpha1.Approval) string {
	if need := approval.Spec.Authority; need != nil && approval.Status.Progress == "" {
		return fmt.Sprintf("0/%d", max(need.Approvals, 1))
	}
	return approval.Status.Progress
}
