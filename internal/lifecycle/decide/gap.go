package decide

import (
	"slices"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/policy"
)

// A gap is a time of which the cluster may have lost the records, as the heartbeat shows. Unlike a quarantine it is
// only a suspicion, so a request with no Operation can still be sent, once people have been told and have approved.

// PrecedesGap reports whether something that was sealed at a time is older than the latest gap.
func (r RestoreRules) PrecedesGap(made *v1alpha1.Seal) bool {
	return made != nil && made.Time.Time.Before(r.LostBefore)
}

// NeedsHeartbeat reports whether a step sends, or says that nothing was sent, and so is wrong after an unseen rollback.
func (s Step) NeedsHeartbeat() bool {
	endsLedger := s.Kind == StoreState && s.Obstacle != nil && s.Obstacle.Phase.Final()
	return endsLedger || slices.Contains([]Kind{Prepare, PrepareFollowUp, Close, CloseDeleted}, s.Kind)
}

// nextAfterGap is nextForRequest for a request that may have been sent in lost time.
func (s *State) nextAfterGap(now time.Time) Step {
	step := s.nextForRequest(now)
	switch {
	case s.FoundApplied, step.Kind == Close && step.Obstacle.Reason != v1alpha1.ReasonUnsealed:
		// Every ending but an applied one would claim that nothing was applied, which only a person can find out.
		return s.nextForRestored(now)
	case (step.Kind == OpenReview || step.Kind == TakeHolds) && !s.SearchedGap:
		return Step{Kind: LookUpLost}
	}
	return step
}

// warnOfGap makes the verdict on an older request ask for a review that says so. It reports whether the review that
// the request has lacks that warning. A call that may be made twice needs none.
func (s *State) warnOfGap(e *Evaluation) (unwarned bool) {
	reservedWithout := s.Operation != nil && !policy.FollowsGap(s.Operation.Spec.Authority)
	if !s.PrecedesGap(e.Request.Spec.Seal) || reservedWithout || e.Verdict.Harmless && e.Verdict.Automatic() {
		return false
	}
	e.Verdict.AfterGap(e.Request.Name, s.LostBefore)
	rule := policy.GapRule(e.Request.Name, s.LostBefore)
	return e.Current != nil && !slices.Contains(e.Current.Spec.Authority.Rules, rule)
}

// mayBeArchived reports whether the archive should be asked for the ending of an Operation that may lack attempts.
// One that stays away is not waited for, since a lookup or a person can end the Operation too.
func (s *State) mayBeArchived() bool {
	unmarked := s.MayLackAttempts(s.Operation) && !ledger.Restored(&s.Operation.Status.Ledger)
	return unmarked && s.HasArchive && !s.SearchedGap && s.Faults < restoreFaults
}

// hidesLostAttempt reports whether a ledger ends with nothing applied, though that is known only of its own attempts.
func (s *State) hidesLostAttempt(book *v1alpha1.Ledger) bool {
	personLooked := slices.ContainsFunc(book.Findings, func(finding v1alpha1.Finding) bool {
		return finding.Witness == v1alpha1.WitnessPerson && finding.Discarded == ""
	})
	endsUnapplied := book.Phase.Final() && !ledger.Applied(book) && !ledger.Restored(book)
	return endsUnapplied && !personLooked && policy.FollowsGap(s.Operation.Spec.Authority)
}
