package inbox

import (
	"k8s.io/apimachinery/pkg/fields"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/approver"
)

// kind is a selection of objects that a list is made from.
type kind struct {
	resource string
	selector fields.Selector
	object   client.Object
	list     client.ObjectList
}

// phases are in the order in which the history's filter offers them.
var phases = []v1alpha1.Phase{
	v1alpha1.PhasePending, v1alpha1.PhaseAwaitingApproval, v1alpha1.PhaseDispatched, v1alpha1.PhaseOutcomeUnknown,
	v1alpha1.PhaseConfirmed, v1alpha1.PhasePartial, v1alpha1.PhaseFailed, v1alpha1.PhaseDenied,
	v1alpha1.PhaseConflict, v1alpha1.PhaseStale, v1alpha1.PhaseExpired, v1alpha1.PhaseCancelled,
}

var (
	openApprovals = &kind{"approvals", fields.SelectorFromSet(fields.Set(approver.Open())), &v1alpha1.Approval{},
		&v1alpha1.ApprovalList{}}
	openRequests = &kind{"actionrequests", phasesExcept(v1alpha1.Phase.Final), &v1alpha1.ActionRequest{},
		&v1alpha1.ActionRequestList{}}
	unsentRequests = &kind{"actionrequests", phasesExcept(wasSent), &v1alpha1.ActionRequest{},
		&v1alpha1.ActionRequestList{}}
	allOperations       = &kind{"operations", fields.Everything(), &v1alpha1.Operation{}, &v1alpha1.OperationList{}}
	uncertainOperations = &kind{"operations", phasesExcept(certain), &v1alpha1.Operation{}, &v1alpha1.OperationList{}}
)

// wasSent is true of the endings whose Operation says all that a list needs.
func wasSent(phase v1alpha1.Phase) bool {
	return phase == v1alpha1.PhaseConfirmed || phase == v1alpha1.PhasePartial || phase == v1alpha1.PhaseFailed
}

// certain reports whether a phase leaves nothing for a person to resolve.
func certain(phase v1alpha1.Phase) bool {
	return phase != v1alpha1.PhaseOutcomeUnknown && phase != v1alpha1.PhasePartial
}

// phasesExcept names what to leave out, since a field selector has no "or".
func phasesExcept(unwanted func(v1alpha1.Phase) bool) fields.Selector {
	var terms []fields.Selector
	for _, phase := range phases {
		if unwanted(phase) {
			terms = append(terms, fields.OneTermNotEqualSelector("status.phase", string(phase)))
		}
	}
	return fields.AndSelectors(terms...)
}
