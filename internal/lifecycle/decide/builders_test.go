package decide

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
)

// A test's State is built by applying changes, in order, to one that has only a new request.
type change func(*State)

var (
	now     = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)
	expiry  = now.Add(time.Hour)
	waiting = status.Wait(v1alpha1.ReasonTargetHeld, "", "")
	denied  = status.Deny(v1alpha1.ReasonForbidden, "", "")
)

func build(changes ...change) *State {
	request := &v1alpha1.ActionRequest{ObjectMeta: metav1.ObjectMeta{Name: "r", UID: "own", CreationTimestamp: metav1.NewTime(now)}}
	request.Spec.Seal = &v1alpha1.Seal{KeyID: "key:schema-1", Time: ledger.Micro(now)}
	s := &State{Request: request, Lookups: &LookupSchedule{}, RestoreRules: RestoreRules{Grace: time.Minute}}
	all(changes...)(s)
	return s
}

func all(changes ...change) change {
	return func(s *State) {
		for _, apply := range changes {
			apply(s)
		}
	}
}

// verdict asks for a number of approvals, for an effect on a target at a version.
func verdict(approvals int32, version string) policy.Verdict {
	need := &v1alpha1.Authority{Level: v1alpha1.LevelReview, Approvals: approvals}
	if approvals == 0 {
		need.Level = v1alpha1.LevelAutonomous
	}
	targets := []v1alpha1.BoundTarget{{Role: "order", Name: "o", Version: version}}
	return policy.Verdict{
		Authority: need, Targets: targets, View: &v1alpha1.View{}, Holds: []policy.Hold{{Name: "o"}},
		Subject: &v1alpha1.Subject{RequestUID: "own", Targets: targets, ExpiresAt: metav1.NewTime(expiry)},
	}
}

var (
	automatic = verdict(0, "1")
	needsOne  = verdict(1, "1")
	needsTwo  = verdict(2, "1")
	changed   = verdict(1, "2")
)

func stopped(stop *status.Stop) policy.Verdict { return policy.Verdict{Stop: stop} }

// reviewed gives the request its next revision: an Approval in a phase, for a verdict, that some people have approved.
func reviewed(v policy.Verdict, phase v1alpha1.ApprovalPhase, approvers ...string) change {
	return func(s *State) {
		approval := (&Evaluation{Request: s.Request, Verdict: v, Need: *v.Authority}).NewApproval(LastRevision(s.Request).Number + 1)
		approval.UID, approval.Status.Phase = "approval", phase
		for _, name := range approvers {
			approval.Spec.Decisions = append(approval.Spec.Decisions, v1alpha1.Decision{
				Approver: name, Verdict: v1alpha1.VerdictApprove, Stamp: &v1alpha1.Stamp{},
			})
			approval.Status.Decisions = append(approval.Status.Decisions, v1alpha1.DecisionStatus{
				Approver: name, Verdict: v1alpha1.VerdictApprove, Counted: true,
			})
		}
		s.Approvals = []*v1alpha1.Approval{approval}
		s.Request.Status.Revisions = append(s.Request.Status.Revisions, RevisionOf(approval))
	}
}

// evaluated does with a verdict what the lifecycle does. Every decision counts, but for that of "revoked".
func evaluated(v policy.Verdict, live bool) change {
	return func(s *State) {
		e := &Evaluation{Began: now, Live: live, Request: s.Request, Sealed: true, Approvals: s.Approvals, Verdict: v}
		e.Current, e.Counted = e.ApprovalOf(LastRevision(s.Request)), true
		for _, approval := range s.ToJudge(e) {
			var judged []binding.Judged
			for _, decision := range approval.Spec.Decisions {
				reason := v1alpha1.ReasonCounted
				if decision.Approver == "revoked" {
					reason = v1alpha1.ReasonNotAuthorized
				}
				judged = append(judged, binding.Judged{Decision: decision, Reason: reason})
			}
			s.Count(e, approval, judged)
		}
		if e.Refused != nil {
			e.Halt(RefusedBy(*e.Tally.Refusal))
		} else {
			s.Conclude(e)
		}
		s.Evaluated(e)
	}
}

func cached(v policy.Verdict) change { return evaluated(v, false) }
func live(v policy.Verdict) change   { return evaluated(v, true) }

func held(s *State)     { s.HeldFor = s.Evaluation }
func prepared(s *State) { s.Prepared = true }
func unheld(s *State)   { s.Evaluation.TwinUnheld = true }
func cancel(s *State)   { s.Request.Spec.Cancel = true }
func gone(s *State)     { s.Request = nil }

// rejected adds a Reject that the Approval's status doesn't show yet.
func rejected(s *State) {
	approval := s.Approvals[0]
	approval.Generation++
	approval.Spec.Decisions = append(approval.Spec.Decisions, v1alpha1.Decision{
		Approver: "eve", Verdict: v1alpha1.VerdictReject, Stamp: &v1alpha1.Stamp{},
	})
}

func inPhase(phase v1alpha1.Phase) change { return func(s *State) { s.Request.Status.Phase = phase } }

func provider(keyed bool) *v1alpha1.Provider {
	made := &v1alpha1.Provider{ObjectMeta: metav1.ObjectMeta{Name: "pay", UID: "pay"}}
	made.Spec.HTTP = &v1alpha1.HTTPProvider{URL: "https://pay.example.com"}
	if keyed {
		made.Spec.HTTP.Idempotency = &v1alpha1.Idempotency{Header: "Idempotency-Key", Retention: "24h"}
	}
	return made
}

// reserved gives the request an open Operation that the pass has loaded: a call to a Provider, and any later parts.
func reserved(to *v1alpha1.Provider, call effect.Part, later ...effect.Part) change {
	return func(s *State) {
		e := &Evaluation{Request: s.Request, Sealed: true, Verdict: automatic, Approvals: s.Approvals}
		e.Current = e.ApprovalOf(LastRevision(s.Request))
		s.Operation = &v1alpha1.Operation{Spec: e.NewOperation()}
		s.Operation.Spec.Seal, s.Operation.Spec.Dispatch = s.Request.Spec.Seal.DeepCopy(), &v1alpha1.Dispatch{SettleAfter: "1m"}
		call.Provider = effect.Identity(to)
		s.Plan = &effect.Plan{Parts: append([]effect.Part{call}, later...)}
		s.Verified, s.PartLoaded, s.Provider = true, true, to.DeepCopy()
	}
}

// attempted records an attempt at the current part that began a while ago. With no result, its sender is silent.
func attempted(ago time.Duration, result v1alpha1.Result) change {
	return func(s *State) {
		book, began, rules := s.Ledger(), now.Add(-ago), s.Rules(s.Plan, s.Provider)
		token := began.String()
		ledger.Record(book, v1alpha1.Attempt{
			Part: int32(s.CurrentPart()), Token: token, Provider: effect.Identity(s.Provider),
			StartedAt: ledger.Micro(began), Deadline: ledger.Micro(began.Add(Window(s.Provider))),
		})
		if result != "" {
			ledger.Store(book, token, effect.Answer{Result: result}, rules, began)
		}
		s.Operation.Status.Ledger = *s.Restated(book, nil, began)
	}
}
