package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/fairshare"
	"actiongate.dev/actiongate/internal/lifecycle/decide"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/lifecycle/snapshot"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
)

// evaluator does the reads behind a decide.Evaluation.
type evaluator struct {
	*pass
	// facts and twins are those of the latest evaluation.
	facts *snapshot.Snapshot
	twins snapshot.Twins
}

func (v *evaluator) evaluateCached(ctx context.Context) error {
	v.facts = v.CachedSnapshot(v.Request, v.dependOn)
	// A restart, or a change of policy, wakes every open review at once. One with a new decision skips the queue.
	underReview := v.Operation == nil && v.Request.Status.Phase == v1alpha1.PhaseAwaitingApproval
	if underReview && !slices.ContainsFunc(v.Approvals, decide.Unobserved) {
		leave := v.Reviews.Enter()
		defer leave()
		// A Provider that hangs must hold up only its own reviews.
		ctx = fairshare.OnYield(ctx, leave)
	}
	return v.evaluate(ctx, &decide.Evaluation{Began: v.now(), Request: v.Request})
}

// evaluateLive first tries without reading the Approval that is about to be consumed, since that write fails if the
// copy is old. Any other course needs the read, and so does a second pass, or a cache that lags could hide a refusal.
func (v *evaluator) evaluateLive(ctx context.Context) error {
	if held := v.HeldFor; held != nil && held.ApprovalIs(v1alpha1.ApprovalPending) && v.Faults == 0 {
		err := v.readAndEvaluate(ctx, held.Current)
		if err != nil || v.Evaluation.Course == decide.Send && v.Evaluation.Current == held.Current {
			return err
		}
	}
	return v.readAndEvaluate(ctx, nil)
}

func (v *evaluator) readAndEvaluate(ctx context.Context, unread *v1alpha1.Approval) error {
	e := &decide.Evaluation{Began: v.now(), Live: true, Unread: unread}
	if last := v.Evaluation; last != nil && !last.Live && last.Course == decide.Review {
		// A review takes no hold on its targets, so what the cached evaluation had to read live is still good.
		e.Began, v.facts = last.Began, v.facts.MadeLive(ctx)
	} else {
		v.facts = v.LiveSnapshot(ctx, v.Request, v.dependOn, v.facts)
	}
	request, err := v.findRequest(ctx, v.Live)
	if err != nil {
		return err
	}
	if v.Operation != nil && !v.OwnsOperation(request) {
		e.Halt(decide.Deleted())
		v.Evaluated(e)
		return nil
	}
	if v.isOutdatedBy(request) {
		return errStaleRead
	}
	v.Request, e.Request = request, request
	return v.evaluate(ctx, e)
}

// isOutdatedBy reports whether a live read shows that the request was replaced, or that another worker took it further.
func (v *evaluator) isOutdatedBy(request *v1alpha1.ActionRequest) bool {
	switch {
	case request == nil || v.Request == nil || request.UID != v.Request.UID:
		return true
	case v.Operation == nil:
		return request.Status.Phase.Final() || decide.WasReserved(request)
	default:
		return request.Status.Phase.Final() && !request.Status.Unrecorded
	}
}

// evaluate fills in an evaluation. It returns an error only where the pass should start over.
func (v *evaluator) evaluate(ctx context.Context, e *decide.Evaluation) error {
	v.twins = snapshot.Twins{}
	if err := v.findCourse(ctx, e); errors.Is(err, errStaleRead) {
		return err
	} else if err != nil {
		e.Halt(status.StopOf(err))
	}
	// Whatever a request waits for, it can be cancelled, and it expires. A verdict sees to that, if there is one.
	waitsUnjudged := e.Course == decide.Halt && !e.Stop.Phase.Final() && e.Verdict.ExpiresAt.IsZero()
	if waitsUnjudged && (e.Sealed || e.Stop.Reason != v1alpha1.ReasonReadFailed) {
		// If this read fails too, the first cause stands.
		ending, _ := cancelledOrExpired(ctx, v.pass, v.facts.Reader())
		e.Stop = cmp.Or(ending, e.Stop)
	}
	if e.Began.Before(e.Verdict.ExpiresAt) {
		v.wakeAt(e.Verdict.ExpiresAt)
	}
	v.wakeAt(e.Verdict.RecheckAt)
	if e.Verdict.PollEvery > 0 {
		v.wakeAt(v.now().Add(e.Verdict.PollEvery))
	}
	if v.facts.Unwatched() {
		v.wakeAt(v.now().Add(snapshot.RewatchAfter))
	}
	v.Evaluated(e)
	return nil
}

// findCourse reads the seal, the decisions, the verdict and the twins, and returns the first that stops the request.
func (v *evaluator) findCourse(ctx context.Context, e *decide.Evaluation) error {
	request := e.Request
	if request == nil || v.Operation != nil && !v.OwnsOperation(request) {
		return decide.Deleted()
	}
	if request.Status.Unrecorded {
		return &status.Stop{State: request.Status.State}
	}
	vault, err := v.vaultOf(ctx, request)
	if err != nil {
		return err
	}
	e.Sealed = true
	if err := v.readDecisions(ctx, e); err != nil {
		return err
	}
	if e.Refused != nil {
		return decide.RefusedBy(*e.Tally.Refusal)
	}
	if stop := v.withdrawal(ctx, request); stop != nil {
		return stop
	}
	if v.Operation != nil {
		// The text is fixed once reserved, so that a resend is the same call.
		request = request.DeepCopy()
		request.Spec.Amendments = v.Operation.Spec.Amendments
	}
	e.Verdict = v.Policy.Evaluate(ctx, v.facts, request, vault, e.Began)
	if v.Operation == nil {
		if err := v.readTwins(ctx, e); err != nil {
			return err
		}
		if unneeded, err := v.reviewIsUnneeded(ctx, e); unneeded || err != nil {
			e.Course = decide.Withdraw
			return err
		}
	}
	v.Conclude(e)
	return nil
}

func (v *evaluator) readTwins(ctx context.Context, e *decide.Evaluation) (err error) {
	known := snapshot.KnownHolds{Taken: v.twinHold, Read: v.retries.twinHoldRead}
	v.twins, err = v.facts.ApplyRepeats(ctx, e.Request, &e.Verdict, known)
	if v.twins.Read != "" && e.Verdict.DuplicateOf == nil {
		v.retries.twinHoldRead = v.twins.Read
	}
	e.TwinUnheld = v.twins.Unheld
	if v.twins.Open != "" {
		e.Holder = &v1alpha1.Holder{Name: v.twins.Open, SameEffect: true}
	}
	if err == nil && (v.twins.Open != "" || e.Verdict.DuplicateOf != nil) {
		return e.Verdict.Stop
	}
	return err
}

// reviewIsUnneeded reports whether only other requests' unknown outcomes called for the review, and none was applied.
func (v *evaluator) reviewIsUnneeded(ctx context.Context, e *decide.Evaluation) (bool, error) {
	causes := e.UnknownCauses()
	if !e.Live {
		return len(causes) > 0, nil
	}
	for _, name := range causes {
		other, err := v.FindOperation(ctx, v.key.Namespace, name)
		if err != nil || other == nil || !other.Status.Phase.Final() || ledger.Applied(&other.Status.Ledger) {
			return false, err
		}
	}
	return len(causes) > 0, nil
}

// readDecisions finds the request's own Approvals, and judges the decisions that matter until it finds a refusal.
func (v *evaluator) readDecisions(ctx context.Context, e *decide.Evaluation) error {
	if err := v.readApprovals(ctx, e); err != nil {
		return err
	}
	for _, approval := range v.ToJudge(e) {
		judged, err := newJudge(v.pass, e.Live).All(ctx, approval)
		if err != nil {
			return err
		}
		v.Count(e, approval, judged)
		if e.Refused != nil {
			break
		}
		if e.Live {
			v.cleared = append(v.cleared, approval)
		}
	}
	e.Counted = true
	return nil
}

func (v *evaluator) readApprovals(ctx context.Context, e *decide.Evaluation) (err error) {
	if e.Live {
		if err := v.rereadApprovals(ctx, e); err != nil {
			return err
		}
	}
	for _, approval := range v.Approvals {
		own := approval.Spec.Subject.RequestUID == e.Request.UID
		if own && e.Live {
			if own, err = v.isAuthentic(ctx, approval); err != nil {
				return err
			}
		}
		if own {
			e.Approvals = append(e.Approvals, approval)
		}
	}
	e.Current = e.ApprovalOf(decide.LastRevision(e.Request))
	return nil
}

func (v *evaluator) rereadApprovals(ctx context.Context, e *decide.Evaluation) (err error) {
	var names []string
	for _, revision := range e.Request.Status.Revisions {
		names = append(names, revision.Approval)
	}
	for _, approval := range v.Approvals {
		names = append(names, approval.Name)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return e.Unread != nil && name == e.Unread.Name })
	v.Approvals, err = v.findApprovals(ctx, v.Live, names...)
	if e.Unread != nil {
		v.Approvals = append(v.Approvals, e.Unread)
	}
	return err
}

// takeTwinHold succeeds only if the Lease is as the evaluation saw it. If not, a live evaluation finds out why.
func (v *evaluator) takeTwinHold(ctx context.Context) error {
	e := v.Evaluation
	owner := v.holdOwner(policy.Origin(e.Request), 0)
	owner.Input = e.Verdict.Twin.Input
	lease, err := v.Holds.TakeTwin(ctx, owner, e.Verdict.Twin.Hold, v.twins.Vacant)
	if apierrors.IsAlreadyExists(err) || apierrors.IsConflict(err) {
		return v.evaluateLive(ctx)
	}
	if err == nil {
		v.twinHold, e.TwinUnheld = lease, false
	}
	return err
}

// noteWait queues the request behind an open twin. It describes the obstacle if that is a fault that has lasted.
func (v *evaluator) noteWait(obstacle *status.Stop) (fault string) {
	if v.twins.Open != "" {
		v.queueFor(v.twins.OpenHold)
	}
	if v.noteTrouble(obstacle) {
		return v.retries.trouble.Message
	}
	return ""
}

// cancelledOrExpired is the ending of a request that is either, and else nil. It needs no key, right or fact.
func cancelledOrExpired(ctx context.Context, p *pass, from client.Reader) (*status.Stop, error) {
	if stop := p.withdrawal(ctx, p.Request); stop != nil {
		return stop, nil
	}
	definition, err := reader.Find[v1alpha1.ActionDefinition](ctx, from, "", p.Request.Spec.Action)
	if err != nil {
		return nil, err
	}
	expiresAt := policy.ExpiresAt(definition, p.Request.CreationTimestamp.Time)
	if p.now().Before(expiresAt) {
		p.wakeAt(expiresAt)
		return nil, nil
	}
	return policy.Expired(expiresAt), nil
}
