package retention

import (
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/cluster/ended"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/cluster/upgrade"
	"actiongate.dev/actiongate/internal/lifecycle"
)

// records are stored under one request's name. Any may be missing.
type records struct {
	key       types.NamespacedName
	approvals []client.Object
	request   *v1alpha1.ActionRequest
	operation *v1alpha1.Operation
}

// all is in the order of removal. The Operation goes last, since it is what keeps the request from running again.
func (r *records) all() []client.Object {
	all := slices.Clone(r.approvals)
	if r.request != nil {
		all = append(all, r.request)
	}
	if r.operation != nil {
		all = append(all, r.operation)
	}
	return all
}

// read leaves out the Approvals. It takes the request first: an Operation ends before its request, and outlasts it.
func (c *Collector) read(ctx context.Context, key types.NamespacedName) (found *records, err error) {
	found = &records{key: key}
	if found.request, err = reader.Find[v1alpha1.ActionRequest](ctx, c.Live, key.Namespace, key.Name); err != nil {
		return nil, err
	}
	found.operation, err = reader.Find[v1alpha1.Operation](ctx, c.Live, key.Namespace, key.Name)
	return found, err
}

// readApprovals gets each by name, since a list by request would cost as much as all of the tenant's Approvals.
func (c *Collector) readApprovals(ctx context.Context, found *records) error {
	var open v1alpha1.ApprovalList
	err := c.Cache.List(ctx, &open, client.InNamespace(found.key.Namespace),
		client.MatchingFields{lifecycle.RequestField: found.key.Name}, client.UnsafeDisableDeepCopy)
	if err != nil {
		return err
	}
	names := c.approvals.of(found.key)
	for i := range open.Items {
		names = append(names, open.Items[i].Name)
	}
	if found.operation != nil {
		for _, revision := range found.operation.Spec.Revisions {
			names = append(names, revision.Approval)
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		approval, err := reader.Find[v1alpha1.Approval](ctx, c.Live, found.key.Namespace, name)
		switch {
		case err != nil:
			return err
		case approval != nil && ended.RequestName(approval) == found.key.Name:
			found.approvals = append(found.approvals, approval)
		default:
			c.approvals.remove(found.key, name)
		}
	}
	return nil
}

// endedAt is when the last of the records ended. closed is false while one of them is open or unresolved.
func (r *records) endedAt() (last time.Time, closed bool) {
	for _, record := range r.all() {
		_, isApproval := record.(*v1alpha1.Approval)
		if !ended.Final(record) || !isApproval && !ended.Finished(record) {
			return time.Time{}, false
		}
		last = audit.Latest(last, endOf(record))
	}
	return last, true
}

// endOf is when a final record ended, was restored from a backup, or saw its request lose its GitOps mark.
func endOf(record client.Object) time.Time {
	end := record.GetCreationTimestamp().Time
	switch record := record.(type) {
	case *v1alpha1.Approval:
		if at := record.Status.EndedAt; at != nil {
			end = audit.Latest(end, at.Time)
		}
	case *v1alpha1.ActionRequest:
		end = audit.RequestEnd(record)
	case *v1alpha1.Operation:
		// Any other value gives the zero time.
		released, _ := time.Parse(time.RFC3339, record.Annotations[v1alpha1.AnnotationGitOpsReleased])
		end = audit.Latest(audit.Latest(end, released), audit.OperationEnd(record))
	}
	return end
}

func (r *records) fromNewerVersion() bool {
	isNewer := func(record client.Object) bool { return upgrade.SealedBy(record) > v1alpha1.SchemaVersion }
	return slices.ContainsFunc(r.all(), isNewer)
}
