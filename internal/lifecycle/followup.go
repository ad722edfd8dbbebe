package lifecycle

import (
	"context"

	"actiongate.dev/actiongate/internal/lifecycle/decide"
	"actiongate.dev/actiongate/internal/status"
)

// checkFollowUp sets the obstacle to a later part, if the request is withdrawn or no longer allowed.
func checkFollowUp(ctx context.Context, p *pass, step decide.Step) error {
	p.FollowUpCheckedAt = step.Began
	request, err := p.findRequest(ctx, p.Live)
	switch {
	case err != nil:
		return err
	case !p.OwnsOperation(request):
		p.Obstacle = decide.Deleted()
		return nil
	case request.Spec.Cancel:
		p.Obstacle = decide.Cancelled()
		return nil
	}
	vault, err := p.vaultOf(ctx, request)
	live := p.LiveSnapshot(ctx, request, p.dependOn, nil)
	switch {
	case err != nil:
	case p.IsRetry(step.Part):
		err = p.Policy.CheckStillAllowed(ctx, live, request, vault, p.now())
	// The caches are asked first, since an effect may have a hundred parts.
	case p.Policy.ForbiddenOutright(ctx, p.CachedSnapshot(request, p.dependOn), request, vault, p.now()) != nil:
		p.Obstacle = p.Policy.ForbiddenOutright(ctx, live, request, vault, p.now())
	}
	if err != nil {
		p.Obstacle = status.StopOf(err)
	}
	return nil
}

// prepareFollowUp readies an attempt at a later part, or sets the obstacle to it.
func (d *dispatcher) prepareFollowUp(ctx context.Context, step decide.Step) {
	if throttled := d.takeSlot(d.Provider); throttled != nil {
		d.Obstacle = d.waitFor(throttled)
		return
	}
	if err := d.prepareCall(ctx, d.Plan, step.Part, d.Provider, d.Operation.Spec.Key); err != nil {
		d.freeSlot()
		d.Obstacle = status.StopOf(err)
		return
	}
	d.Prepared, d.began, d.leaveBy = true, step.Began, step.LeaveBy
}
