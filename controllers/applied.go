package controllers

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/store/holds"
)

const sweepInterval = 10 * time.Minute

// noteEarlierEffects lets the requests go on once it has succeeded. But for the first start, that takes one read.
func (r *ActionRequestReconciler) noteEarlierEffects(ctx context.Context) error {
	// It fails only when the manager stops.
	_ = wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
		err := r.Engine.NoteEarlierEffects(ctx)
		if err == nil {
			close(r.noted)
		} else if ctx.Err() == nil {
			ctrl.LoggerFrom(ctx).Error(err, "Requests wait until the effects of an earlier release are noted")
		}
		return err == nil, nil
	})
	return nil
}

// SweepApplied deletes the Leases that mark applied effects, once their repeat windows have passed.
// It lists them periodically, since caching one for every recent action would cost memory.
func SweepApplied(mgr ctrl.Manager, namespace string) error {
	return mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
		wait.UntilWithContext(ctx, func(ctx context.Context) {
			now := time.Now()
			requests, err := reader.AllCached[v1alpha1.ActionRequest](ctx, mgr.GetCache())
			if err == nil {
				err = holds.SweepApplied(ctx, mgr.GetAPIReader(), mgr.GetClient(), namespace, now, requests...)
			}
			if err != nil && ctx.Err() == nil {
				mgr.GetLogger().Error(err, "Old records of applied effects stay until the next sweep")
			}
		}, sweepInterval)
		return nil
	}))
}
