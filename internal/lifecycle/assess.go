package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/upgrade"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle/snapshot"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
	"actiongate.dev/actiongate/internal/store/keyring"
)

// course is what an assessment calls for.
type course int

const (
	// halt: the stop ends the request, or makes it wait.
	halt course = iota
	// openReview: the request needs an Approval for its binding as it is now.
	openReview
	// awaitPeople: the open Approval lacks decisions.
	awaitPeople
	// withdraw: the review was only for an unknown outcome, and that was not applied.
	withdraw
	// send: there is authority for exactly this effect.
	send
)

// assessment is everything evaluated at one moment: a guess from the caches, or the check, from reads that began then.
type assessment struct {
	began    time.Time
	snapshot *snapshot.Snapshot
	request  *v1alpha1.ActionRequest
	sealed   bool

	// approvals are all of the request's, and current is its last revision, unless that was deleted.
	approvals []*v1alpha1.Approval
	current   *v1alpha1.Approval
	judged    []binding.Judged
	// counted is true once every decision has been judged.
	counted bool
	// refused is the Approval on which a person refused.
	refused *v1alpha1.Approval
	// doubtful is true where a guess can't tell whether a decision counts.
	doubtful bool

	verdict     policy.Verdict
	need        v1alpha1.Authority
	tally       binding.Tally
	differences []string
	twins       snapshot.Twins

	course course
	stop   *status.Stop
	// fault describes an error that has lasted, for a review to show beside what it needs.
	fault string
	// holder has a hold that the request needs. A wait isn't shown before quietUntil.
	holder     *v1alpha1.Holder
	quietUntil time.Time
}

func (a *assessment) live() bool { return a.snapshot.IsLive() }

// revision is the number of the last review opened, or 0.
func (a *assessment) revision() int32 {
	if revisions := a.request.Status.Revisions; len(revisions) > 0 {
		return revisions[len(revisions)-1].Number
	}
	return 0
}

// approvalOf is nil for a revision whose Approval has been deleted.
func (a *assessment) approvalOf(revision v1alpha1.Revision) *v1alpha1.Approval {
	for _, approval := range a.approvals {
		if approval.UID == revision.UID {
			return approval
		}
	}
	return nil
}

func (a *assessment) phaseIs(phase v1alpha1.ApprovalPhase) bool {
	return a.current != nil && a.current.Status.Phase == phase
}

// guess assesses from the caches. It makes no call where all is watched, which keeps waiting requests free.
func (p *pass) guess(ctx context.Context) (*assessment, error) {
	a := &assessment{request: p.request, snapshot: p.CachedSnapshot(p.request, p.note)}
	// A restart, or a change of policy, wakes every open review at once. One with a new decision skips the queue.
	if p.operation == nil && p.request.Status.Phase == v1alpha1.PhaseAwaitingApproval && !slices.ContainsFunc(p.approvals, unobserved) {
		leave := p.Reviews.Enter()
		defer leave()
		// A Provider that hangs must hold up only its own reviews.
		a.snapshot.BeforeOutsideRead = leave
	}
	a.began = time.Now()
	return a, p.assess(ctx, a)
}

// check assesses from reads that begin now. Only its word ends a request, opens a review or sends.
func (p *pass) check(ctx context.Context, earlier *assessment) (*assessment, error) {
	a := &assessment{began: time.Now(), request: p.request}
	a.snapshot = p.LiveSnapshot(ctx, p.request, p.note, earlier.snapshot)
	request, err := p.liveRequest(ctx)
	switch {
	case err != nil:
		return nil, err
	case p.operation != nil && (request == nil || request.UID != p.operation.Spec.Origin.UID):
		a.stop = deletedRequest()
		return a, nil
	case request == nil || p.request == nil || request.UID != p.request.UID,
		request.Status.Phase.Final() && (p.operation == nil || !request.Status.Unrecorded), p.operation == nil && wasReserved(request):
		return nil, errMoved
	}
	p.request, a.request = request, request
	return a, p.assess(ctx, a)
}

// assess fills in an assessment. It returns an error only where the pass should start over.
func (p *pass) assess(ctx context.Context, a *assessment) error {
	err := p.weigh(ctx, a)
	if errors.Is(err, errMoved) {
		return err
	}
	if err != nil {
		a.course, a.stop = halt, status.StopOf(err)
	}
	// Whatever a request waits for, it can be cancelled, and it expires.
	if err != nil && !a.stop.Phase.Final() && a.verdict.ExpiresAt.IsZero() && (a.sealed || a.stop.Reason != v1alpha1.ReasonReadFailed) {
		ending, _ := p.cancelledOrExpired(ctx, a.snapshot.Reader(), a.request) // If that fails too, the first cause stands.
		a.stop = cmp.Or(ending, a.stop)
	}
	if a.began.Before(a.verdict.ExpiresAt) {
		p.wakeAt(a.verdict.ExpiresAt)
	}
	if a.verdict.PollEvery > 0 {
		p.wakeAt(time.Now().Add(a.verdict.PollEvery))
	}
	if a.snapshot.Unwatched() {
		p.wakeAt(time.Now().Add(snapshot.RewatchAfter))
	}
	return nil
}

func (p *pass) weigh(ctx context.Context, a *assessment) error {
	request := a.request
	if request == nil || p.operation != nil && p.operation.Spec.Origin.UID != request.UID {
		return deletedRequest()
	}
	if request.Status.Unrecorded {
		return &status.Stop{State: request.Status.State}
	}
	vault, err := p.vaultOf(ctx, request)
	if err != nil {
		return err
	}
	a.sealed = true
	if err := p.readDecisions(ctx, a); err != nil {
		return err
	}
	a.counted = true
	if a.refused != nil {
		return refusedBy(*a.tally.Refusal)
	}
	if request.Spec.Cancel {
		return cancelledRequest()
	}
	if p.operation != nil {
		// The text is fixed once reserved, so that a resend is the same call.
		request = request.DeepCopy()
		request.Spec.Amendments = p.operation.Spec.Amendments
	}
	a.verdict = policy.Evaluate(ctx, a.snapshot, request, vault, a.began)
	if p.operation == nil {
		a.twins, err = a.snapshot.ApplyRepeats(ctx, request, &a.verdict, p.twinHold)
		if err != nil {
			return err
		}
		if a.twins.Open != "" || a.verdict.DuplicateOf != nil {
			return a.verdict.Stop
		}
	}
	if unneeded, err := p.reviewIsUnneeded(ctx, a); unneeded || err != nil {
		a.course = withdraw
		return err
	}
	return p.conclude(a)
}

// vaultOf gives a request's vault only if the gate sealed it: removing the webhooks closes the gate.
func (p *pass) vaultOf(ctx context.Context, request *v1alpha1.ActionRequest) (*seal.Vault, error) {
	p.note(snapshot.Dependency{Subject: snapshot.Keyring})
	ring, err := p.Keys.Verify(ctx, seal.Request(request), request.Spec.Seal)
	if errors.Is(err, seal.ErrInvalid) {
		if err := upgrade.CheckRequest(ctx, p.Live, p.key); err != nil {
			return nil, err
		}
		return nil, status.Deny(v1alpha1.ReasonUnsealed,
			"The request did not pass the gate's admission, or was changed behind it, so nobody can be held to have made it.",
			"Ask the platform team to run `kubectl actiongate doctor`, then make a new request.")
	}
	if err != nil {
		return nil, err
	}
	vault, err := ring.Vault(request.Spec.Seal.KeyID, request.Namespace, request.Name, request.Spec.Principal.Username)
	if err != nil {
		return nil, keyring.Unavailable(err)
	}
	return vault, nil
}

// bound is the binding that the request is committed to, if any.
func (p *pass) bound(a *assessment) (bound binding.Bound, spent bool) {
	switch {
	case p.operation != nil:
		return binding.Bound{Subject: p.operation.Spec.Subject, View: p.operation.Spec.View}, true
	case a.current != nil:
		return binding.Bound{Subject: a.current.Spec.Subject, View: a.current.Spec.View}, a.phaseIs(v1alpha1.ApprovalConsumed)
	default:
		return binding.Bound{}, false
	}
}

// conclude compares the verdict with the binding and the decisions.
func (p *pass) conclude(a *assessment) error {
	bound, spent := p.bound(a)
	if a.verdict.Stop != nil {
		return a.stopped(bound)
	}
	a.need = *a.verdict.Authority
	if bound.Subject != nil {
		now := binding.Bound{Subject: a.verdict.Bind(bound.Subject.Revision), View: a.verdict.View}
		if now.Subject.Digest != bound.Subject.Digest {
			if a.differences = binding.Differences(bound, now); spent {
				return stale(v1alpha1.ReasonBindingChanged, strings.Join(a.differences, ". ")+", after authority was given.")
			}
		}
	}
	if a.current != nil && len(a.differences) == 0 && !spent {
		if rule := policy.UnshownRepeat(*a.current.Spec.Authority, a.need); rule != nil {
			a.differences = []string{"Request " + rule.Owner + " may already have had this effect"}
		}
	}
	if a.current != nil && len(a.differences) == 0 {
		a.need = policy.Stricter(*a.current.Spec.Authority, a.need)
		a.tally = binding.Count(a.need, a.judged)
	}
	open := a.phaseIs(v1alpha1.ApprovalPending) && len(a.differences) == 0 && !spent
	switch {
	case a.verdict.Automatic() && a.revision() == 0 && !a.request.Status.ReviewRequired, a.tally.Approved() && (open || spent && a.phaseIs(v1alpha1.ApprovalConsumed)):
		a.course = send
	case spent && a.current != nil && !binding.Count(*a.current.Spec.Authority, a.judged).Approved():
		return status.Deny(v1alpha1.ReasonNotAuthorized,
			"An approver lost their right or key before the effect was applied.",
			"Make a new request, for people who hold `approve`.")
	case spent:
		return stale(v1alpha1.ReasonBindingChanged, "The request now needs more approval than it had when it was reserved.")
	case open:
		a.course = awaitPeople
	case len(a.request.Status.Revisions) >= v1alpha1.MaxRevisions:
		return stale(v1alpha1.ReasonTooManyRevisions, fmt.Sprintf("The binding changed again after %d revisions, the limit. %s", v1alpha1.MaxRevisions, strings.Join(a.differences, ". ")))
	default:
		// A request once under review is never sent unreviewed.
		a.course, a.need = openReview, policy.Reviewed(a.need)
	}
	return nil
}

// stopped words a verdict's stop for a request that has come some way.
func (a *assessment) stopped(bound binding.Bound) error {
	stop := a.verdict.Stop
	if stop.Phase != v1alpha1.PhaseConflict || bound.Subject == nil && a.revision() == 0 {
		return stop
	}
	var changes []string
	if bound.Subject != nil && stop.Reason != v1alpha1.ReasonVersionOutdated && stop.Reason != v1alpha1.ReasonTargetMissing {
		changes = binding.TargetDifferences(bound.Subject.Targets, a.verdict.Targets)
	}
	return status.NewStop(v1alpha1.PhaseStale, stop.Reason,
		strings.Join(slices.Concat(changes, []string{stop.Message}), ". "),
		stop.Remedy)
}

func stale(reason v1alpha1.Reason, message string) *status.Stop {
	return status.NewStop(v1alpha1.PhaseStale, reason,
		strings.TrimSpace(message),
		"Read the targets again, and make a new request if the action still makes sense.")
}
