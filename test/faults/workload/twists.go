package workload

import (
	"cmp"
	"context"
	"fmt"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/rig"
)

// Twist is something that an agent or a colleague does to a request under way. The zero Twist does nothing.
type Twist struct {
	name string
	// apply is repeated after a transient error.
	apply func(*Story, context.Context) error
}

var cancellation = rig.MergePatch(`{"spec":{"cancel":true}}`)

// The twists.
var (
	resubmit = Twist{"agent retries", func(s *Story, ctx context.Context) error {
		return s.submit(ctx, "", s.Message())
	}}
	Rename = Twist{"agent retries under a new name", func(s *Story, ctx context.Context) error {
		return s.submit(ctx, "-again", s.Message())
	}}
	Rival = Twist{"agent asks for something else on the same quote", func(s *Story, ctx context.Context) error {
		return s.submit(ctx, "-rival", "Another word on "+s.Quote)
	}}
	insist = Twist{"agent retries with new keys and new words", func(s *Story, ctx context.Context) error {
		for i, message := range []string{s.Message(), "Once more, " + s.Quote, "Once more, " + s.Quote} {
			if err := s.submit(ctx, fmt.Sprint("-try-", i), message); err != nil {
				return err
			}
		}
		return nil
	}}
	cancel = Twist{"agent cancels", func(s *Story, ctx context.Context) error {
		return s.agent().Patch(ctx, &v1alpha1.ActionRequest{ObjectMeta: named(s.request)}, cancellation)
	}}
	remove = Twist{"agent deletes", (*Story).delete}

	recreate = Twist{"agent deletes and retries", func(s *Story, ctx context.Context) error {
		return s.replace(ctx, s.Message())
	}}
	reuseName = Twist{"agent deletes and reuses the name", func(s *Story, ctx context.Context) error {
		return s.replace(ctx, "Second thoughts")
	}}
	editQuote = Twist{"quote changes", func(s *Story, ctx context.Context) error {
		patch := rig.MergePatch(`{"spec":{"amountCents":%d}}`, s.drawAmount())
		return s.workload.Admin.Patch(ctx, s.quoteObject(), patch)
	}}
	replaceQuote = Twist{"quote is deleted and made again", func(s *Story, ctx context.Context) error {
		if err := s.workload.Admin.Delete(ctx, s.quoteObject()); client.IgnoreNotFound(err) != nil {
			return err
		}
		return s.createQuote(ctx)
	}}
	removeApproval = Twist{"Approval is deleted", func(s *Story, ctx context.Context) error {
		request, _ := s.workload.History.Latest(s.request)
		approval := &v1alpha1.Approval{ObjectMeta: named(s.request)}
		// Without an Approval the request's own name stands in, and is not found.
		approval.Name = cmp.Or(request.Object.Status.Approval, approval.Name)
		return s.workload.Admin.Delete(ctx, approval)
	}}
	abandon = Twist{"resolver abandons later parts", func(s *Story, ctx context.Context) error {
		return s.workload.abandon(ctx, s.request)
	}}
)

func (s *Story) quoteObject() client.Object {
	return rig.Record("Quote", s.request.Namespace, s.Quote, nil)
}

func (s *Story) delete(ctx context.Context) error {
	return client.IgnoreNotFound(s.agent().Delete(ctx, &v1alpha1.ActionRequest{ObjectMeta: named(s.request)}))
}

func (s *Story) replace(ctx context.Context, message string) error {
	if err := s.delete(ctx); err != nil {
		return err
	}
	return s.submit(ctx, "", message)
}
