package controllers

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"actiongate.dev/actiongate/internal/store/holds"
)

const sweepInterval = 10 * time.Minute

// SweepApplied deletes the Leases that mark applied effects, once their repeat windows have passed.
// It lists them periodically, since caching one for every recent action would cost memory.
func SweepApplied(mgr ctrl.Manager, namespace string) error {
	return mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
		wait.UntilWithContext(ctx, func(ctx context.Context) {
			err := holds.SweepApplied(ctx, mgr.GetAPIReader(), mgr.GetClient(), namespace, time.Now())
			if err != nil && ctx.Err() == nil {
				mgr.GetLogger().Error(err, "Old records of applied effects stay until the next sweep")
			}
		}, sweepInterval)
		return nil
	}))
}
