package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/lifecycle/decide"
	"actiongate.dev/actiongate/internal/status"
)

const (
	// An error that outlasts faultTimeout is shown and counted. One that looks like a lost race gets raceTimeout.
	faultTimeout  = 2 * time.Second
	raceTimeout   = 20 * time.Second
	reportTimeout = 10 * time.Second
)

var firstPause = wait.Backoff{Duration: 100 * time.Millisecond, Factor: 2, Steps: math.MaxInt32, Cap: 30 * time.Second}

// faultReasons are the waits that only a repair ends.
var faultReasons = []v1alpha1.Reason{
	v1alpha1.ReasonStepFailed, v1alpha1.ReasonReadFailed, v1alpha1.ReasonProviderUnavailable,
	v1alpha1.ReasonKeyUnavailable, v1alpha1.ReasonUnsealed, v1alpha1.ReasonInvalid, v1alpha1.ReasonLimitExceeded,
	v1alpha1.ReasonEvaluationTimedOut, v1alpha1.ReasonUpgradePending, v1alpha1.ReasonToolChanged,
	v1alpha1.ReasonArchiveUnavailable, v1alpha1.ReasonArchiveRolledBack, v1alpha1.ReasonArchiveDamaged,
}

// retries is what one pass over a name leaves for the next. Losing it costs only an early retry.
type retries struct {
	// faults counts the passes in a row that have backed off, and pause gives the wait after the next.
	faults  int
	pause   wait.Backoff
	lookups decide.LookupSchedule

	// Every pass since troubledSince has met the fault trouble, and every one since failingSince has returned an error.
	trouble                     v1alpha1.State
	troubledSince, failingSince time.Time
	// A pass that keeps failing on the inputs failedOn is not repeated before retryAt, whatever wakes it.
	failedOn string
	retryAt  time.Time
	// withdrawnSince is when a failing request was first seen cancelled, expired or deleted.
	withdrawnSince time.Time
	// reviewedSince is when a request under review was first seen with holds that were taken to send it unreviewed.
	reviewedSince time.Time

	// uncached has a *liveRead for each recordName that the cache lacked. Event handlers use it too.
	uncached sync.Map
	// unlisted names the Approvals that only a scan has found.
	unlisted []string
	// nameFreeFor is the request for which the archive has said that the name is unused.
	nameFreeFor types.UID
	// twinHoldRead is the twin hold that a live read has found to make the request no duplicate.
	twinHoldRead string
}

// scheduleRetry ends a pass: it reports the error, if any, and backs off.
func (p *pass) scheduleRetry(ctx context.Context, err error) {
	r, inputs := p.retries, inputsOf(&p.State)
	if err == nil || ctx.Err() != nil {
		r.failingSince = time.Time{}
	} else {
		// The error may come of a record that has changed unseen.
		r.uncached.Clear()
		p.backoff = true
		reportFailure(ctx, p, err)
	}
	if p.backoff {
		r.faults++
		p.wakeAt(p.now().Add(r.pause.Step()))
	} else {
		r.faults, r.pause = 0, firstPause
	}
	if err != nil {
		r.failedOn, r.retryAt = inputs, p.requeueAt
	} else if !p.troubled {
		r.trouble, r.troubledSince = v1alpha1.State{}, time.Time{}
		p.blockages.Delete(p.key)
	}
}

func (p *pass) wouldFailAgain() bool {
	return p.failingFor(faultTimeout) && inputsOf(&p.State) == p.retries.failedOn && p.now().Before(p.retries.retryAt)
}

// failingFor reports whether the passes before this one have been failing for a time.
func (p *pass) failingFor(duration time.Duration) bool {
	return !p.retries.failingSince.IsZero() && p.Clock.Since(p.retries.failingSince) >= duration
}

// inputsOf sums up what people and other operators can change, so that the pass's own status writes aren't news.
func inputsOf(s *decide.State) string {
	var versions []any
	if s.Request != nil {
		versions = append(versions, s.Request.UID, s.Request.Generation, s.Request.Status.Unrecorded)
	}
	if s.Operation != nil {
		versions = append(versions, s.Operation.ResourceVersion)
	}
	var edits int64
	for _, approval := range s.Approvals {
		edits += approval.Generation
	}
	return fmt.Sprint(versions, edits)
}

// blockage is an error that has lasted, as the metrics count it.
type blockage struct {
	action string
	reason v1alpha1.Reason
}

// Blocked gives the action and the reason of each request that an error keeps from going on.
// It comes from memory, so that it holds when no status can be written.
func (e *Engine) Blocked() iter.Seq2[string, v1alpha1.Reason] {
	return func(yield func(string, v1alpha1.Reason) bool) {
		e.blockages.Range(func(_, value any) bool { return yield(value.(blockage).action, value.(blockage).reason) })
	}
}

// noteTrouble notes what a pass waits for, if anything, and reports whether that is a fault that has lasted.
// A Provider's pause or suspension is none: its own status tells of that.
func (p *pass) noteTrouble(obstacle *status.Stop) bool {
	if obstacle == nil || p.Throttled || obstacle.Phase.Final() || !slices.Contains(faultReasons, obstacle.Reason) {
		return false
	}
	p.troubled = true
	// The first wording is kept, since one that changed with every try would cost a write each time.
	if p.retries.trouble.Reason != obstacle.Reason {
		p.retries.trouble = obstacle.State
	}
	p.retries.troubledSince = cmp.Or(p.retries.troubledSince, p.now())
	if lastingFrom := p.retries.troubledSince.Add(faultTimeout); p.now().Before(lastingFrom) {
		p.wakeAt(lastingFrom)
		return false
	}
	blocked := blockage{reason: obstacle.Reason}
	if p.Operation != nil {
		blocked.action = p.Operation.Spec.Origin.Action
	} else if p.Request != nil {
		blocked.action = p.Request.Spec.Action
	}
	p.blockages.Store(p.key, blocked)
	return true
}

// reportFailure logs a pass's error, and shows it on the request once it has lasted.
func reportFailure(ctx context.Context, p *pass, err error) {
	p.retries.failingSince = cmp.Or(p.retries.failingSince, p.now())
	if !isLostRace(err) {
		log.FromContext(ctx).Error(err, "A step failed and will be tried again")
	} else {
		log.FromContext(ctx).V(1).Info("Starting over", "cause", err.Error())
		if !p.failingFor(raceTimeout) {
			return
		}
	}
	failure := describeFailure(err)
	p.noteTrouble(failure)
	if !p.failingFor(faultTimeout) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, reportTimeout)
	defer cancel()
	if err := endOrShow(ctx, p, failure); err != nil {
		log.FromContext(ctx).V(1).Info("The failure can't be shown or got round either", "cause", err.Error())
	}
}

func isLostRace(err error) bool {
	// No Operation can be created in a namespace that is being deleted, and its requests go next.
	return errors.Is(err, errStaleRead) || apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) ||
		apierrors.IsNotFound(err) || apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause)
}

// endOrShow shows a lasting failure, unless the request is withdrawn and can be ended in spite of it.
func endOrShow(ctx context.Context, p *pass, failure *status.Stop) error {
	switch {
	case p.Request == nil:
		return releaseDeleted(ctx, p)
	case !p.RequestOpen():
		return nil
	}
	ended, err := endUnrecorded(ctx, p)
	if ended {
		return err
	}
	return errors.Join(err, p.updateRequest(ctx, func(shown *v1alpha1.ActionRequestStatus) {
		shown.State = status.New(p.PhaseWhileFailing(), failure.Reason, failure.Message, failure.Remedy)
		// A twin is not forgotten, since its effect may be what changes this request's.
		if shown.WaitingFor != nil && !shown.WaitingFor.SameEffect {
			shown.WaitingFor = nil
		}
	}))
}

func describeFailure(err error) *status.Stop {
	if stop, isStop := errors.AsType[*status.Stop](err); isStop {
		return stop
	}
	cause, _, _ := strings.Cut(err.Error(), "\n")
	if refusal, isRefusal := errors.AsType[*apierrors.StatusError](err); isRefusal && apierrors.IsInvalid(refusal) {
		// The whole text quotes values, which the requester may have no right to read.
		cause = "the API server refused a write: " + status.WhyRefused(refusal)
	}
	return status.Wait(v1alpha1.ReasonStepFailed, "The gate can't take its next step: "+cause,
		"Tell the platform team; the request goes on once it is put right. Don't ask again under another name.")
}
