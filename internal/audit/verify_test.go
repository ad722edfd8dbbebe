package audit_test

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/manifest"
)

// storedOperations are what the first release stored, one in each phase, by name.
func storedOperations(g Gomega) map[string]*v1alpha1.Operation {
	documents, err := manifest.ReadFile("../../test/e2e/testdata/stored/v0.1.0.yaml")
	g.Expect(err).NotTo(HaveOccurred())
	operations := map[string]*v1alpha1.Operation{}
	for _, source := range documents {
		var kind metav1.TypeMeta
		g.Expect(json.Unmarshal(source.JSON, &kind)).To(Succeed())
		if operation := (&v1alpha1.Operation{}); kind.Kind == "Operation" {
			g.Expect(json.Unmarshal(source.JSON, operation)).To(Succeed())
			operations[operation.Name] = operation
		}
	}
	return operations
}

// lineOf is an Operation's record after an edit, with its digest made again, as anyone can.
func lineOf(g Gomega, operation *v1alpha1.Operation, edit func(*audit.Record)) []byte {
	record, err := audit.FromOperation(operation.DeepCopy())
	g.Expect(err).NotTo(HaveOccurred())
	edit(record)
	record.Digest = ""
	record.Digest, err = binding.Hash(record)
	g.Expect(err).NotTo(HaveOccurred())
	line, err := json.Marshal(record)
	g.Expect(err).NotTo(HaveOccurred())
	return append(line, '\n')
}

func unchanged(*audit.Record) {}

func problemsIn(g Gomega, lines ...[]byte) []audit.Problem {
	report, err := audit.Verifier{}.Verify(bytes.NewReader(slices.Concat(lines...)))
	g.Expect(err).NotTo(HaveOccurred())
	return report.Problems
}

func become(r *audit.Record, phase v1alpha1.Phase, reason v1alpha1.Reason) {
	r.Phase, r.Outcome, r.Reason = phase, phase.Outcome(), reason
}

func TestWhatTheFirstReleaseWroteVerifies(t *testing.T) {
	g := NewWithT(t)
	operations := storedOperations(g)
	g.Expect(len(operations)).To(BeNumerically(">=", 10))
	for name, operation := range operations {
		g.Expect(problemsIn(g, lineOf(g, operation, unchanged))).To(BeEmpty(), name)
	}
	export, err := os.Open("testdata/v0.1.0.jsonl")
	g.Expect(err).NotTo(HaveOccurred())
	defer export.Close()
	g.Expect(audit.Verifier{}.Verify(export)).To(And(HaveField("Problems", BeEmpty()), HaveField("Signed", 1)))
}

func TestARecordDoesNotWaitForTheOperatorToCopyItsEnding(t *testing.T) {
	g := NewWithT(t)
	operation := storedOperations(g)["conflict"]
	ended := lineOf(g, operation, unchanged)
	operation.Status = v1alpha1.OperationStatus{Ledger: v1alpha1.Ledger{State: v1alpha1.State{Phase: v1alpha1.PhasePending}}}
	g.Expect(lineOf(g, operation, unchanged)).To(MatchJSON(ended))
}

func TestARequestsRecordHasRepeatOfAndNoExtras(t *testing.T) {
	g := NewWithT(t)
	request := &v1alpha1.ActionRequest{}
	request.Spec.RepeatOf = "first"
	request.Spec.Principal = v1alpha1.Principal{Username: "bot", Extra: map[string][]string{"assertion": {"secret"}}}
	g.Expect(audit.FromRequest(request)).To(And(HaveField("Origin.RepeatOf", "first"), HaveField("Origin.Principal.Extra", BeEmpty())))
}

func TestAttemptsAtALaterPartMayPushOutTheFirst(t *testing.T) {
	g := NewWithT(t)
	g.Expect(problemsIn(g, lineOf(g, storedOperations(g)["confirmed"], func(r *audit.Record) {
		book, later := &v1alpha1.Ledger{Attempts: r.Attempts, AttemptCount: r.AttemptCount}, r.Attempts[0]
		book.Parts, later.Part = slices.Clone(r.Parts), 1
		for range 60 {
			ledger.Record(book, later)
			book.Attempts[len(book.Attempts)-1].Result = v1alpha1.ResultNotApplied
		}
		r.Attempts, r.AttemptCount = book.Attempts, book.AttemptCount
	}))).To(BeEmpty())
}

func TestRecordsThatTheGateCouldNotHaveWritten(t *testing.T) {
	operations := storedOperations(NewWithT(t))
	shift := func(at *metav1.MicroTime, by time.Duration) { *at = metav1.NewMicroTime(at.Add(by)) }
	approval := func(r *audit.Record, approver string) v1alpha1.CountedDecision {
		return v1alpha1.CountedDecision{Approver: approver, Verdict: v1alpha1.VerdictApprove, Digest: r.Subject.Digest, Time: r.Origin.CreatedAt}
	}
	for _, c := range []struct {
		from, complaint string
		edit            func(*audit.Record)
	}{
		{"confirmed", "no attempt was applied", func(r *audit.Record) { r.Attempts, r.AttemptCount, r.Decisions = nil, 0, nil }},
		{"denied", "no attempt was applied", func(r *audit.Record) { become(r, v1alpha1.PhaseConfirmed, v1alpha1.ReasonApplied) }},
		{"failed", "no attempt was applied", func(r *audit.Record) { become(r, v1alpha1.PhaseConfirmed, v1alpha1.ReasonApplied) }},
		{"partial", "parts say otherwise", func(r *audit.Record) { become(r, v1alpha1.PhaseConfirmed, v1alpha1.ReasonApplied) }},
		{"partial", "its effect has 2", func(r *audit.Record) {
			become(r, v1alpha1.PhaseConfirmed, v1alpha1.ReasonApplied)
			r.Parts = r.Parts[:1]
		}},
		{"confirmed", "may have been applied", func(r *audit.Record) { become(r, v1alpha1.PhaseFailed, v1alpha1.ReasonNotApplied) }},
		{"unknown", "may have been applied", func(r *audit.Record) {
			become(r, v1alpha1.PhaseFailed, v1alpha1.ReasonNotApplied)
			r.EndedAt = &r.Attempts[0].Deadline
		}},
		{"failed", "no attempt is in doubt", func(r *audit.Record) {
			become(r, v1alpha1.PhaseOutcomeUnknown, v1alpha1.ReasonNoEvidence)
			r.EndedAt = nil
		}},
		{"sending", "but there are attempts", func(r *audit.Record) { become(r, v1alpha1.PhasePending, "") }},
		{"confirmed", "no record has the phase", func(r *audit.Record) { r.Phase = "DONE" }},
		{"denied", "the outcome", func(r *audit.Record) { r.Outcome = v1alpha1.OutcomeConfirmed }},
		{"denied", "the reason", func(r *audit.Record) { r.Reason = v1alpha1.ReasonApplied }},
		{"confirmed", "endedAt", func(r *audit.Record) { r.EndedAt = nil }},
		{"denied", "no decision says so", func(r *audit.Record) { r.Reason, r.Decisions = v1alpha1.ReasonRejected, nil }},
		{"confirmed", "attemptCount", func(r *audit.Record) { r.AttemptCount++ }},
		{"confirmed", "out of sequence", func(r *audit.Record) { r.Attempts[0].Number = 7 }},
		{"confirmed", "at a part", func(r *audit.Record) { r.Attempts[0].Part = 9 }},
		{"confirmed", "no evidence", func(r *audit.Record) { r.Attempts[0].Witness = "" }},
		{"confirmed", "disagree", func(r *audit.Record) { r.Attempts[0].Witness = v1alpha1.WitnessPerson }},
		{"confirmed", "the requester resolved", func(r *audit.Record) {
			r.Attempts[0].Witness, r.Attempts[0].ResolvedBy = v1alpha1.WitnessPerson, r.Subject.Requester
		}},
		{"partial", "the requester's own", func(r *audit.Record) { r.Resolution = &audit.Resolution{By: r.Subject.Requester} }},
		{"denied", "but no attempt", func(r *audit.Record) { r.Resolution = &audit.Resolution{By: "founder"} }},
		{"confirmed", "was not restored", func(r *audit.Record) { r.Attempts[0].Token = ledger.RestoredToken }},
		{"confirmed", "ended before", func(r *audit.Record) { shift(r.EndedAt, -time.Hour) }},
		{"confirmed", "began before", func(r *audit.Record) { shift(&r.Attempts[0].StartedAt, -time.Hour) }},
		{"confirmed", "after the ending", func(r *audit.Record) { shift(&r.Attempts[0].StartedAt, time.Hour) }},
		{"confirmed", "began after the binding", func(r *audit.Record) { r.Attempts[0].StartedAt.Time = r.Subject.ExpiresAt.Time }},
		{"confirmed", "began before", func(r *audit.Record) {
			r.Decisions = []v1alpha1.CountedDecision{approval(r, "late")}
			shift(&r.Decisions[0].Time, time.Hour)
		}},
		{"confirmed", "came after the binding", func(r *audit.Record) {
			r.Decisions = []v1alpha1.CountedDecision{approval(r, "late")}
			r.Decisions[0].Time.Time = r.Subject.ExpiresAt.Time
		}},
		{"confirmed", "not a person's", func(r *audit.Record) { r.Decisions = append(r.Decisions, approval(r, "system:serviceaccount:a:b")) }},
		{"confirmed", "decided twice", func(r *audit.Record) { r.Decisions = append(r.Decisions, approval(r, "a"), approval(r, "a")) }},
		{"confirmed", "lack 1 approver", func(r *audit.Record) {
			r.Authority.Level, r.Authority.Approvals = v1alpha1.LevelQuorum, 1
			r.Decisions = []v1alpha1.CountedDecision{approval(r, "alone")}
		}},
		{"confirmed", "Forbidden", func(r *audit.Record) {
			r.Authority.Rules = append(r.Authority.Rules, v1alpha1.MatchedRule{Level: v1alpha1.LevelForbidden})
		}},
		{"confirmed", "was amended", func(r *audit.Record) { r.Amendments = map[string]string{"to": "other@evil.example"} }},
	} {
		t.Run(c.from+"/"+strings.ReplaceAll(c.complaint, " ", "-"), func(t *testing.T) {
			g := NewWithT(t)
			g.Expect(problemsIn(g, lineOf(g, operations[c.from], c.edit))).To(ConsistOf(HaveField("Message", ContainSubstring(c.complaint))))
		})
	}
}

func TestAnEndingNeverChanges(t *testing.T) {
	g := NewWithT(t)
	partial := storedOperations(g)["partial"]
	confirmed := lineOf(g, partial, func(r *audit.Record) {
		become(r, v1alpha1.PhaseConfirmed, v1alpha1.ReasonApplied)
		r.Parts[1].Result = v1alpha1.ResultApplied
	})
	g.Expect(problemsIn(g, confirmed)).To(BeEmpty())
	g.Expect(problemsIn(g, lineOf(g, partial, unchanged), confirmed)).To(ConsistOf(HaveField("Message", ContainSubstring("different record"))))
}

// foundByLookup turns a confirmed record into one whose sender never answered.
func foundByLookup(r *audit.Record) {
	attempt := &r.Attempts[0]
	r.Findings = []v1alpha1.Finding{{Witness: v1alpha1.WitnessLookup, Time: *attempt.AnsweredAt, Attempt: 1, Result: v1alpha1.ResultApplied}}
	attempt.Result, attempt.Witness, attempt.AnsweredAt, attempt.Message = v1alpha1.ResultUnknown, "", nil, ""
}

func TestFindingsBearOutAnEndingOnlyIfTheyCounted(t *testing.T) {
	g := NewWithT(t)
	confirmed := storedOperations(g)["confirmed"]
	g.Expect(problemsIn(g, lineOf(g, confirmed, foundByLookup))).To(BeEmpty())
	for complaint, edit := range map[string]func(*audit.Record){
		"no attempt was applied": func(r *audit.Record) { r.Findings[0].Discarded = "Other evidence came first." },
		"the requester's own": func(r *audit.Record) {
			r.Findings[0].Witness, r.Findings[0].By = v1alpha1.WitnessPerson, r.Origin.Principal.Username
		},
		"an attempt that the record doesn't have": func(r *audit.Record) { r.Findings[0].Attempt = 2 },
	} {
		line := lineOf(g, confirmed, func(r *audit.Record) { foundByLookup(r); edit(r) })
		g.Expect(problemsIn(g, line)).To(ConsistOf(HaveField("Message", ContainSubstring(complaint))))
	}
}

func TestAbsenceIsProofBeforeTheDeadlineOnlyWithAFence(t *testing.T) {
	g := NewWithT(t)
	failed := storedOperations(g)["failed"]
	foundAbsent := func(pastDeadline time.Duration, sent v1alpha1.RenderedEffect, edits ...func(*audit.Record)) []byte {
		return lineOf(g, failed, func(r *audit.Record) {
			foundByLookup(r)
			r.Findings[0].Result = v1alpha1.ResultNotApplied
			r.Findings[0].Time.Time = r.Attempts[0].Deadline.Add(pastDeadline)
			sent.Changes = r.View.Effect.Changes
			r.View.Effect = sent
			r.Subject.EffectHash, _ = binding.Hash(sent)
			r.Subject.ViewHash, _ = binding.Hash(r.View)
			r.Subject.Digest, _ = binding.Digest(*r.Subject)
			for i := range r.Decisions {
				r.Decisions[i].Digest = r.Subject.Digest
			}
			for _, edit := range edits {
				edit(r)
			}
		})
	}
	call, transaction := failed.Spec.View.Effect, v1alpha1.RenderedEffect{SQL: &v1alpha1.RenderedSQL{}}
	g.Expect(problemsIn(g, foundAbsent(time.Second, call))).To(BeEmpty())
	g.Expect(problemsIn(g, foundAbsent(-time.Second, transaction))).To(BeEmpty())
	g.Expect(problemsIn(g, foundAbsent(-time.Second, call))).
		To(ConsistOf(HaveField("Message", ContainSubstring("could still have been applied"))))

	// The Provider's timeout is lowered after a fence, and a person rules out the next attempt once that is over.
	resolvedAfterAFence := func(r *audit.Record) {
		second := r.Attempts[0]
		second.Number, second.Deadline.Time = 2, second.Deadline.Add(-2*time.Second)
		r.Attempts, r.AttemptCount = append(r.Attempts, second), 2
		r.Findings = append(r.Findings, v1alpha1.Finding{
			Witness: v1alpha1.WitnessPerson, By: "ops", Attempt: 2, Result: v1alpha1.ResultNotApplied,
			Time: second.Deadline,
		})
	}
	g.Expect(problemsIn(g, foundAbsent(-3*time.Second, transaction, resolvedAfterAFence))).To(BeEmpty())
}

func TestALaterLineMayAddAnAnswerButChangeNoEntry(t *testing.T) {
	g := NewWithT(t)
	confirmed := storedOperations(g)["confirmed"]
	answered := func(edit func(*audit.Record)) []byte {
		return lineOf(g, confirmed, func(r *audit.Record) {
			attempt := r.Attempts[0]
			foundByLookup(r)
			r.Attempts[0] = attempt
			edit(r)
		})
	}
	g.Expect(problemsIn(g, lineOf(g, confirmed, foundByLookup), answered(unchanged))).To(BeEmpty())
	for _, edit := range []func(*audit.Record){
		func(r *audit.Record) { r.Attempts[0].Message = "Another answer." },
		func(r *audit.Record) { r.Findings[0].Message = "Another finding." },
	} {
		g.Expect(problemsIn(g, answered(unchanged), answered(edit))).To(ConsistOf(HaveField("Message", ContainSubstring("different record"))))
	}
}
