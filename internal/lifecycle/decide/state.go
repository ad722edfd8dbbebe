package decide

import (
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/status"
)

// State is all that Next may know: the records of one name, and what the pass has learnt of them so far.
type State struct {
	// Each record may be nil. The request may be a later one of the Operation's name.
	Request   *v1alpha1.ActionRequest
	Operation *v1alpha1.Operation
	Approvals []*v1alpha1.Approval

	RestoreRules
	// Faults counts the passes in a row that have backed off. Like Lookups, it outlasts the pass.
	Faults  int
	Lookups *LookupSchedule

	// HasLeftovers is true where a request that is gone has left an open Approval, a hold or a debit.
	HasLeftovers bool
	// HasOpenUnknowns is true where an unknown outcome is listed as open, though no Operation is.
	HasOpenUnknowns bool
	// ReplyPending is true while this process has a reply that the ledger lacks.
	ReplyPending bool

	// Verified is true once the Operation is known to be whole and sealed. Unverifiable says why it can't be.
	Verified     bool
	Unverifiable *status.Stop
	// Archived is true where the Operation has left the cluster, and is the archive's copy, which can't be written.
	Archived bool
	// Backup is the ending that came back with a restored Operation, if its seal is right.
	Backup *v1alpha1.Ledger
	// Plan is the open Operation's.
	Plan *effect.Plan
	// RestoredEvaluation is that of a request that may have been sent before a restore.
	RestoredEvaluation *Evaluation
	// SearchedGap is true once the pass has asked a provider or the archive what happened in lost time.
	// FoundApplied is true where the provider has the effect.
	HasArchive, SearchedGap, FoundApplied bool
	// ArchiveFault says why the archive can't be asked about a request that is older than a gap.
	ArchiveFault *status.Stop

	// These steps are taken once in a pass.
	TriedAdoption, ReleasedUnrecorded, RetookHolds bool
	// Decided is true once the request is known to need no more from people.
	Decided bool
	// Throttled is true once the pass has met a Provider's limits.
	Throttled bool

	Round
}

// Round is what the pass has learnt on its way to the next entry on the ledger. Each entry starts a new one.
type Round struct {
	// PartLoaded is true once Provider and HasNewResolution are known for the current part.
	PartLoaded bool
	Provider   *v1alpha1.Provider
	// HasNewResolution is true where a person's sealed resolution is not on the ledger yet.
	HasNewResolution bool
	LookedUp         bool

	// Evaluation is the latest one, and HeldFor the one for which holds and a slot were taken, if they were.
	Evaluation, HeldFor *Evaluation
	liveEvaluations     int

	// FollowUpCheckedAt is when the check of a later part began, and Obstacle what stands in that part's way.
	FollowUpCheckedAt time.Time
	Obstacle          *status.Stop
	// Freezes are those that hold back this round's attempt.
	Freezes []v1alpha1.FreezeReference

	// Prepared is true once an attempt lacks only its records.
	Prepared bool
}

// Evaluated takes in the result of EvaluateCached or EvaluateLive.
func (s *State) Evaluated(e *Evaluation) {
	s.Evaluation, s.Freezes = e, e.Verdict.Freezes
	s.Decided = s.Decided || e.Course == Send || e.Refused != nil || e.ApprovalIs(v1alpha1.ApprovalConsumed)
	if e.Live {
		s.liveEvaluations++
	}
}

// RequestOpen reports whether there is a request, and it has not ended.
func (s *State) RequestOpen() bool { return s.Request != nil && !s.Request.Status.Phase.Final() }

// OperationOpen reports whether there is an Operation, and it has not ended.
func (s *State) OperationOpen() bool { return s.Operation != nil && !s.Operation.Status.Phase.Final() }

// Finished reports whether neither is open.
func (s *State) Finished() bool { return !s.RequestOpen() && !s.OperationOpen() }

// OwnsOperation is false for nil, and for a later request of the same name.
func (s *State) OwnsOperation(request *v1alpha1.ActionRequest) bool {
	return request != nil && request.UID == s.Operation.Spec.Origin.UID
}
