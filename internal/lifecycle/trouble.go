package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/status"
)

const (
	// An error that outlasts faultPatience is shown and counted. One that looks like a lost race gets racePatience.
	faultPatience = 2 * time.Second
	racePatience  = 20 * time.Second
	reportTimeout = 10 * time.Second
)

// faultReasons are the waits that only a repair ends.
var faultReasons = []v1alpha1.Reason{
	v1alpha1.ReasonStepFailed, v1alpha1.ReasonReadFailed, v1alpha1.ReasonProviderUnavailable, v1alpha1.ReasonKeyUnavailable,
	v1alpha1.ReasonUnsealed, v1alpha1.ReasonInvalid, v1alpha1.ReasonLimitExceeded, v1alpha1.ReasonEvaluationTimedOut, v1alpha1.ReasonUpgradePending,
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

// noteTrouble notes what a pass waits for, and reports whether that is a fault that has lasted.
// A Provider's pause or suspension is none: its own status tells of that.
func (p *pass) noteTrouble(state v1alpha1.State) bool {
	if p.throttled || state.Phase.Final() || !slices.Contains(faultReasons, state.Reason) {
		return false
	}
	p.troubled = true
	// The first wording is kept, since one that changed with every try would cost a write each time.
	if p.schedule.trouble.Reason != state.Reason {
		p.schedule.trouble = state
	}
	if p.schedule.troubledSince.IsZero() {
		p.schedule.troubledSince = time.Now()
	}
	if time.Since(p.schedule.troubledSince) < faultPatience {
		p.wakeAt(p.schedule.troubledSince.Add(faultPatience))
		return false
	}
	blocked := blockage{reason: state.Reason}
	if p.operation != nil {
		blocked.action = p.operation.Spec.Origin.Action
	} else if p.request != nil {
		blocked.action = p.request.Spec.Action
	}
	p.blockages.Store(p.key, blocked)
	return true
}

// failing reports whether the passes before this one have been failing for longer than a passing fault would explain.
func (p *pass) failing(patience time.Duration) bool {
	return !p.schedule.failingSince.IsZero() && time.Since(p.schedule.failingSince) >= patience
}

// reportFailure shows a pass's error on the request once it has lasted, unless the request can be ended in spite of it.
func (p *pass) reportFailure(ctx context.Context, err error, lostRace bool) {
	if p.schedule.failingSince.IsZero() {
		p.schedule.failingSince = time.Now()
	}
	if lostRace && !p.failing(racePatience) {
		return
	}
	state := failureState(err)
	if p.noteTrouble(state); !p.failing(faultPatience) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, reportTimeout)
	defer cancel()
	if err := p.endOrShow(ctx, state); err != nil {
		log.FromContext(ctx).V(1).Info("The failure can't be shown or got round either", "cause", err.Error())
	}
}

func (p *pass) endOrShow(ctx context.Context, failure v1alpha1.State) error {
	switch {
	case p.request == nil:
		return p.freeDeleted(ctx)
	case !p.requestOpen():
		return nil
	}
	ended, err := p.endUnrecorded(ctx)
	if ended {
		return err
	}
	return errors.Join(err, p.updateRequest(ctx, func(current *v1alpha1.ActionRequestStatus) {
		current.State, current.WaitingFor = status.New(p.phaseWhileFailing(), failure.Reason, failure.Message, failure.Remedy), nil
	}))
}

func failureState(err error) v1alpha1.State {
	if stop, isStop := errors.AsType[*status.Stop](err); isStop {
		return stop.State
	}
	cause, _, _ := strings.Cut(err.Error(), "\n")
	if refusal, isRefusal := errors.AsType[*apierrors.StatusError](err); isRefusal && apierrors.IsInvalid(refusal) {
		// The whole text quotes values, which the requester may have no right to read.
		cause = "the API server refused a write: " + status.WhyRefused(refusal)
	}
	return status.Wait(v1alpha1.ReasonStepFailed,
		fmt.Sprintf("The gate can't take its next step: %s", cause),
		"Tell the platform team; the request goes on once it is put right. Don't ask again under another name.").State
}

// phaseWhileFailing is the request's phase, less what is known to be untrue: that people are needed, or that nothing has left.
func (p *pass) phaseWhileFailing() v1alpha1.Phase {
	phase := p.request.Status.Phase
	switch {
	case wasReserved(p.request):
		return phase
	case p.operation != nil && p.ownsOperation(p.request) && p.operation.Status.AttemptCount > 0:
		return v1alpha1.PhaseDispatched
	case p.operation != nil || p.decided:
		return v1alpha1.PhasePending
	}
	return phase
}
