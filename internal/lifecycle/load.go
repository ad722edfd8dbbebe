package lifecycle

import (
	"context"
	"reflect"
	"slices"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/ended"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/lifecycle/decide"
)

// RequestField indexes Approvals by the name of their request.
const RequestField = "spec.subject.request"

// cacheTimeout bounds the wait for the cache to show this process's own writes.
const cacheTimeout = 10 * time.Second

// load reads the State.
func (p *pass) load(ctx context.Context) (err error) {
	if p.Request, err = loadRecord[v1alpha1.ActionRequest](ctx, p, p.key.Name); err != nil {
		return err
	}
	if p.Operation, err = loadRecord[v1alpha1.Operation](ctx, p, p.key.Name); err != nil {
		return err
	}
	if err := p.loadApprovals(ctx); err != nil {
		return err
	}
	if p.Operation == nil {
		if p.leftovers, err = findLeftovers(ctx, p); err != nil {
			return err
		}
		if err := p.loadArchived(ctx); err != nil {
			return err
		}
	}
	if !p.OperationOpen() {
		p.openUnknowns, err = p.Unknowns.Open(ctx, p.key)
	}
	p.HasLeftovers, p.HasOpenUnknowns = p.leftovers.exist(), len(p.openUnknowns) > 0
	p.ReplyPending = p.replies.errorOf(p.key) != nil
	return err
}

func (p *pass) loadApprovals(ctx context.Context) error {
	var listed v1alpha1.ApprovalList
	inTenant, ofRequest := client.InNamespace(p.key.Namespace), client.MatchingFields{RequestField: p.key.Name}
	if err := p.Cache.List(ctx, &listed, inTenant, ofRequest, client.UnsafeDisableDeepCopy); err != nil {
		return err
	}
	var names []string
	for i := range listed.Items {
		names = append(names, listed.Items[i].Name)
	}
	var revisions []v1alpha1.Revision
	if p.Request != nil {
		names, revisions = append(names, p.Request.Status.Approval), p.Request.Status.Revisions
	} else if p.Operation != nil {
		revisions = p.Operation.Spec.Revisions
	}
	for _, revision := range revisions {
		names = append(names, revision.Approval)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if name == "" {
			continue
		}
		approval, err := loadRecord[v1alpha1.Approval](ctx, p, name)
		if err != nil {
			return err
		}
		if approval != nil && !decide.IsOrphan(approval) {
			p.Approvals = append(p.Approvals, approval)
		}
	}
	return nil
}

// recordName tells apart the records that have one name.
type recordName struct {
	kind reflect.Type
	name string
}

// loadRecord reads the cache, and then the API server, since the cache has no finished record. What is finished or
// absent there is remembered, so that a waiting request costs no call. Any change to it comes through the cache.
func loadRecord[T any, P reader.Object[T]](ctx context.Context, p *pass, name string) (P, error) {
	caughtUp, cancel := context.WithTimeout(ctx, cacheTimeout)
	defer cancel()
	id := recordName{reflect.TypeFor[T](), name}
	cached, err := reader.Find[T, P](caughtUp, p.Client, p.key.Namespace, name)
	if cached != nil {
		delete(p.retries.uncached, id)
		return cached, nil
	}
	// After a relist, the cache may never show the write that finished a record.
	if known, isKnown := p.retries.uncached[id]; isKnown && err == nil {
		if known == nil {
			return nil, nil
		}
		return known.DeepCopyObject().(P), nil
	}
	stored, err := reader.Find[T, P](ctx, p.Live, p.key.Namespace, name)
	switch {
	case err != nil:
	case stored == nil:
		p.retries.remember(id, nil)
	case ended.Finished(stored):
		p.retries.remember(id, stored.DeepCopyObject().(client.Object))
	}
	return stored, err
}

// loadArchived asks the archive about a name that has no Operation, once for each request that has the name.
// An Operation is deleted only after it is archived, so in this order of reads a used name is never taken for free.
func (p *pass) loadArchived(ctx context.Context) (err error) {
	unended := p.RequestOpen() || p.Request != nil && p.Request.Status.Unrecorded
	switch {
	case p.Archive == nil, !unended && !p.leftovers.exist():
		return nil
	case unended && p.retries.nameFreeFor == p.Request.UID:
		return nil
	}
	p.Operation, err = p.Archive.Operation(ctx, p.key)
	if p.Operation != nil {
		p.Archived, p.Verified = true, true
		return err
	}
	// One that has had a review has been through this check, and need not wait for an archive that is away.
	if unended && (err == nil || len(p.Request.Status.Revisions) > 0) {
		p.retries.nameFreeFor = p.Request.UID
		return nil
	}
	return err
}
