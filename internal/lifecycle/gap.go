package lifecycle

import (
	"cmp"
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/status"
)

// Heartbeat knows whether the cluster may have lost records. See heartbeat.Monitor.
type Heartbeat interface {
	LostBefore() (time.Time, error)
	Check(context.Context) error
	Recorded(*v1alpha1.Operation)
	Notice(ctx context.Context, evidence string) error
}

// MayHaveLostAttempt reports whether it is unknown that a request with no Operation was never sent.
func (e *Engine) MayHaveLostAttempt(request *v1alpha1.ActionRequest) bool {
	rules := e.Restore
	var undecided error
	if e.Heartbeat != nil {
		rules.LostBefore, undecided = e.Heartbeat.LostBefore()
	}
	return undecided != nil || rules.MayHaveBeenSent(request) || rules.PrecedesGap(request.Spec.Seal)
}

// loadWithGap is load, and fails while it isn't known whether there is a gap.
func (p *pass) loadWithGap(ctx context.Context) (undecided error) {
	p.HasArchive = p.Archive != nil
	if p.Heartbeat != nil {
		p.LostBefore, undecided = p.Heartbeat.LostBefore()
	}
	if undecided != nil {
		p.LostBefore = p.now()
	}
	return cmp.Or(p.load(ctx), undecided)
}

// checkHeartbeat comes after the reads that a send or an ending rests on, in case etcd was restored under this process.
func (p *pass) checkHeartbeat(ctx context.Context) error {
	if p.Heartbeat == nil {
		return nil
	}
	return p.Heartbeat.Check(ctx)
}

// lookUpLost asks the provider whether a request was applied in lost time. Absence proves nothing.
func lookUpLost(ctx context.Context, p *pass) error {
	p.SearchedGap = true
	verdict := p.Evaluation.Verdict
	plan, err := p.Policy.Plan(verdict)
	if err == nil && plan.Parts[0].CanLookUp() {
		var answer effect.Answer
		answer, err = p.Connectors.LookUp(ctx, connector.Call{
			Plan: plan, Provider: verdict.Provider, Tenant: p.key.Namespace, Key: binding.OperationKey(p.Request.UID),
			Restored: true,
		})
		p.FoundApplied = answer.Result == v1alpha1.ResultApplied
		if err != nil {
			log.FromContext(ctx).Info("A lookup failed, so people decide", "cause", plan.Scrub(status.Plain(err), nil))
		}
	}
	return ctx.Err()
}

// askArchive finds the ending of an Operation that a restore has opened again.
func askArchive(ctx context.Context, p *pass) error {
	archived, err := p.Archive.Operation(ctx, p.key)
	if archived != nil && archived.Spec.Origin.UID == p.Operation.Spec.Origin.UID {
		p.Backup = &archived.Status.Ledger
	}
	p.SearchedGap = true
	return err
}

// recoverArchived is for an open request whose own Operation is only in the archive, as after a rollback.
// It leaves the note of an applied effect again, for its twins. The archive has no twin key, so that is worked out.
func recoverArchived(ctx context.Context, p *pass) error {
	p.SearchedGap = true
	request, err := p.findRequest(ctx, p.Live)
	if err != nil || !p.OwnsOperation(request) || request.Status.Phase.Final() {
		return cmp.Or(err, errStaleRead)
	}
	if operation, err := p.findOperation(ctx, p.Live); err != nil || operation != nil {
		return cmp.Or(err, errStaleRead)
	}
	if p.Heartbeat != nil && !p.PrecedesGap(request.Spec.Seal) && !p.MayHaveBeenSent(request) {
		if leaving, err := leavesWithTenant(ctx, p); leaving || err != nil {
			return err
		}
		return p.Heartbeat.Notice(ctx, "The archive has the ending of a request that the cluster has as unsent.")
	}
	vault, err := p.vaultOf(ctx, request)
	if err != nil || ledger.AppliedBy(p.Operation) == nil {
		return ignoreMissingKey(err)
	}
	facts := p.LiveSnapshot(ctx, request, p.dependOn, nil)
	key := p.Policy.Evaluate(ctx, facts, request, vault, request.CreationTimestamp.Time).Twin
	if applied := effectOf(p.Operation, key); applied != nil && p.now().Before(applied.KeepUntil()) {
		return p.Holds.Note(ctx, *applied)
	}
	return nil
}

// leavesWithTenant reports whether the archive's ending is the one that an open request gets from the deletion of its
// namespace. That is archived while the request is still open, so it is no sign of a rollback.
func leavesWithTenant(ctx context.Context, p *pass) (bool, error) {
	if book := p.Operation.Status; book.Reason != v1alpha1.ReasonDeleted || book.AttemptCount > 0 {
		return false, nil
	}
	tenant, err := reader.Find[corev1.Namespace](ctx, p.Live, "", p.key.Namespace)
	return tenant != nil && tenant.DeletionTimestamp != nil, err
}

// createForDeleted is createClosed, unless the request is older than a gap. Then a person must resolve its Operation.
func createForDeleted(ctx context.Context, p *pass, spec v1alpha1.OperationSpec, ending v1alpha1.State) error {
	if !spec.Origin.CreatedAt.Time.Before(p.LostBefore) {
		return createClosed(ctx, p, spec, ending)
	}
	return createUnknown(ctx, p, spec)
}

// createUnknown creates an Operation that stands for one which may have been lost. It never sends.
func createUnknown(ctx context.Context, p *pass, spec v1alpha1.OperationSpec) error {
	spec.Dispatch = &v1alpha1.Dispatch{SettleAfter: effect.DefaultSettleAfter}
	return createAsRestored(ctx, p, newOperation(p, spec))
}
