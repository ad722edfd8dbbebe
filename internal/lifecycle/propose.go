package lifecycle

import (
	"context"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
)

const (
	// maxRounds bounds how often one pass starts over because the check disagrees with the guess.
	maxRounds = 8
	// quietWait is how long a request may wait its turn before that is worth a write.
	quietWait = 2 * time.Second
)

// propose handles a request that has no Operation yet.
func (p *pass) propose(ctx context.Context) error {
	if handled, err := p.proposeRestored(ctx); handled || err != nil {
		return err
	}
	if err := p.adoptRevision(ctx); err != nil {
		return err
	}
	a, err := p.pursue(ctx, time.Time{})
	switch {
	case err != nil || a == nil:
		return err
	case a.course == openReview:
		return p.openRevision(ctx, a)
	case a.course == awaitPeople:
		return p.showReview(ctx, a)
	case a.course == withdraw:
		return p.withdrawReview(ctx, a)
	case a.stop.Phase.Final():
		return p.closeUnsent(ctx, a)
	default:
		return p.showWaiting(ctx, a)
	}
}

// pursue makes an attempt at the effect's first part, no sooner than notBefore, if there is authority for one.
// It returns nil if it did, and else the assessment that says why not.
func (p *pass) pursue(ctx context.Context, notBefore time.Time) (*assessment, error) {
	a, err := p.guess(ctx)
	for range maxRounds {
		p.decided = p.decided || a != nil && (a.course == send || a.refused != nil || a.phaseIs(v1alpha1.ApprovalConsumed))
		switch {
		case err != nil || a == nil:
			return nil, err
		case !a.live() && a.needsCheck():
			a, err = p.check(ctx, a)
		case a.lacksTwinHold():
			a, err = p.takeTwinHold(ctx, a)
		case a.course != send:
			return a, nil
		case time.Now().Before(notBefore):
			p.wakeAt(notBefore)
			return a, nil
		default:
			a, err = p.dispatch(ctx, a)
		}
	}
	if err != nil || a == nil {
		return nil, err
	}
	return nil, errMoved
}

// needsCheck reports whether a guess calls for more than waiting as before. One that calls for sending is checked under its holds.
func (a *assessment) needsCheck() bool {
	switch {
	case time.Now().Before(a.quietUntil):
		return false
	case a.doubtful || a.course == openReview || a.course == withdraw:
		return true
	case a.course == send:
		return false
	case a.course == halt && a.stop.Phase.Final():
		return true
	default:
		return a.phaseIs(v1alpha1.ApprovalPending) && a.counted && a.outdatesStatus()
	}
}

// showWaiting says what a request waits for. While people are still needed, that is what it waits for most.
func (p *pass) showWaiting(ctx context.Context, a *assessment) error {
	if a.twins.Open != "" {
		p.Queues.Join(HoldLine(a.twins.OpenHold), p.key)
		p.inLine, a.holder = true, &v1alpha1.Holder{Name: a.twins.Open, SameEffect: true}
	}
	if p.noteTrouble(a.stop.State) {
		a.fault = p.schedule.trouble.Message
	}
	if a.phaseIs(v1alpha1.ApprovalPending) && a.counted {
		if !a.tally.Approved() {
			p.backOff()
			return p.showReview(ctx, a)
		}
		if err := p.showTally(ctx, a); err != nil {
			return err
		}
	}
	if time.Now().Before(a.quietUntil) {
		p.wakeAt(a.quietUntil)
		return nil
	}
	p.backOff()
	return p.updateRequest(ctx, func(status *v1alpha1.ActionRequestStatus) {
		status.State = a.stop.State
		// A passing fault must not make the request forget its twin.
		if a.holder != nil || a.need.Level != "" {
			status.WaitingFor = a.holder
		}
		if a.need.Level != "" {
			status.Authority = &a.need
		}
	})
}
