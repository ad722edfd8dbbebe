package lifecycle

import (
	"fmt"
	"slices"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/status"
)

// describeChanges is the next revision's spec.differences: why the last one is void, and then all that changed since the first.
func (a *assessment) describeChanges() (differences []string) {
	switch {
	case len(a.differences) > 0:
		differences = slices.Clone(a.differences)
	case a.current != nil:
		differences = []string{"The binding changed and changed back, so earlier decisions are void"}
	case a.revision() > 0:
		differences = []string{"The previous Approval was deleted, so its decisions are void"}
	default:
		return nil
	}
	var earlier []*v1alpha1.Approval
	var views []*v1alpha1.View
	for _, revision := range a.request.Status.Revisions {
		if approval := a.approvalOf(revision); approval != nil {
			earlier, views = append(earlier, approval), append(views, approval.Spec.View)
		}
	}
	if deleted := len(a.request.Status.Revisions) - len(earlier); deleted > 1 || deleted == 1 && a.current != nil {
		differences = append(differences, "An earlier Approval was deleted, so values that only it held are not shown")
	}
	if len(earlier) > 0 && earlier[0] != a.current {
		first := earlier[0].Spec.Subject
		for _, change := range binding.TargetDifferences(first.Targets, a.verdict.Targets) {
			differences = append(differences, fmt.Sprintf("Since revision %d, %s", first.Revision, change))
		}
	}
	differences = append(differences, binding.ChangedValues(append(views, a.verdict.View))...)
	for i := range differences {
		differences[i] = status.Text(differences[i])
	}
	return differences
}
