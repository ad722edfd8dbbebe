package approver

import (
	"context"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// Lift takes back the Reject of a request, and waits for the operator. Once it is inForce, no later request is refused
// because of that Reject. status.FromAdmission reads a refusal from the error.
func Lift(
	ctx context.Context, c client.Client, namespace, name, comment string,
) (lift *v1alpha1.Lift, inForce bool, err error) {
	operation, err := LoadOperation(ctx, c, namespace, name)
	if err != nil {
		return nil, false, err
	}
	// The patch has the UID, so that it can't reach a later Operation of the same name.
	before := operation.DeepCopy()
	before.UID, before.Spec.Lift = "", nil
	operation.Spec.Lift = &v1alpha1.Lift{Comment: comment}
	if err := c.Patch(ctx, operation, client.MergeFrom(before)); err != nil {
		return nil, false, err
	}
	lift, written := operation.Spec.Lift, operation.Generation
	observed := await(ctx, c, operation, func() bool { return operation.Status.ObservedGeneration >= written })
	return lift, observed && operation.Spec.Lift != nil && operation.Spec.Lift.Stamp != nil, nil
}

// Rejected reports whether a person rejected the request, or their Reject arrived along with another ending.
func (h *History) Rejected() bool {
	return h.Reason == v1alpha1.ReasonRejected || slices.ContainsFunc(h.Approvals, func(a v1alpha1.Approval) bool {
		return a.Status.Reason == v1alpha1.ReasonRejected
	})
}
