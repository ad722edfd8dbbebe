package webhook

import (
	"context"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/policy"
)

// checkRoom holds a new request to the limits on open requests, stored bytes and rate. A retry passes, since it must
// learn what became of the first. Any other request under a used name would be stored as one more record.
func (w *Webhooks) checkRoom(ctx context.Context, write *requestWrite) error {
	request := write.object
	refusal := w.checkOpenRequests(ctx, request)
	if refusal == nil {
		refusal = w.Allowance.Admit(ctx, request, write.dryRun(), time.Now())
	}
	if refusal == nil {
		return nil
	}
	stored, err := reader.Find[v1alpha1.ActionRequest](ctx, w.Live, request.Namespace, request.Name)
	if stored != nil || err != nil {
		return err
	}
	// While the archive is away, an allowance may well be used up. Its error then says that the name can't be checked.
	operation, err := w.FindOperation(ctx, request.Namespace, request.Name)
	if err != nil || operation != nil && operation.Spec.Origin.Fingerprint == policy.Origin(request).Fingerprint {
		return err
	}
	return refusal
}
