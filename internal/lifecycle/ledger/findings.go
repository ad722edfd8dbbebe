package ledger

import (
	"encoding/json"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/status"
)

// ResultOf is what is known of one attempt: its sender's answer, unless a finding has ruled an Unknown one out.
// A finding of Applied is about the part, since any of its attempts may be the cause.
func ResultOf(ledger *v1alpha1.Ledger, attempt v1alpha1.Attempt) v1alpha1.Result {
	rulesOut := func(finding v1alpha1.Finding) bool {
		covers := finding.Part == attempt.Part && finding.Attempt >= attempt.Number
		return covers && finding.Discarded == "" && finding.Result == v1alpha1.ResultNotApplied
	}
	if attempt.Result == v1alpha1.ResultUnknown && slices.ContainsFunc(ledger.Findings, rulesOut) {
		return v1alpha1.ResultNotApplied
	}
	return attempt.Result
}

// lastFinding is the latest finding that counted and gave a part a result, or the zero one.
func lastFinding(ledger *v1alpha1.Ledger, part int) v1alpha1.Finding {
	for _, finding := range slices.Backward(ledger.Findings) {
		if int(finding.Part) == part && finding.Discarded == "" && finding.Result != "" {
			return finding
		}
	}
	return v1alpha1.Finding{}
}

// Abandoned is the finding by which a person gave up the remaining parts, or nil.
func Abandoned(ledger *v1alpha1.Ledger) *v1alpha1.Finding {
	for i, finding := range ledger.Findings {
		if finding.Abandon && finding.Discarded == "" {
			return &ledger.Findings[i]
		}
	}
	return nil
}

func describe(finding v1alpha1.Finding) string {
	switch {
	case finding.Witness != v1alpha1.WitnessPerson:
		return finding.Message
	case finding.Result == v1alpha1.ResultApplied:
		return finding.By + " found that it was applied: " + finding.Message
	default:
		return finding.By + " found that it was not applied: " + finding.Message
	}
}

// NoteLookup appends what a lookup showed at a time of a part's attempts, up to the one with a number.
// It reports false where there is nothing to add.
func NoteLookup(ledger *v1alpha1.Ledger, part int, upTo int32, answer effect.Answer, at time.Time) bool {
	finding := v1alpha1.Finding{
		Witness: v1alpha1.WitnessLookup, Time: Micro(at), Part: int32(part), Attempt: upTo,
		Result: answer.Result, Message: status.Text(answer.Message),
	}
	same := func(other v1alpha1.Finding) bool {
		sameAttempts := other.Part == finding.Part && other.Attempt == upTo
		return sameAttempts && other.Witness == finding.Witness && other.Result == finding.Result
	}
	// An ending that agrees needs no more evidence. One that doesn't must not hide it.
	contradicts := answer.Result == v1alpha1.ResultApplied && ledger.Parts[part].Result != answer.Result
	if ledger.Phase.Final() && !contradicts || slices.ContainsFunc(ledger.Findings, same) {
		return false
	}
	ledger.Findings = append(ledger.Findings, finding)
	if !ledger.Phase.Final() {
		keepEvidence(ledger, part, answer)
		sumUp(ledger, part)
	}
	return true
}

// NoteResolution appends a stamped resolution as a finding. part is the one that was current when it was admitted.
func NoteResolution(ledger *v1alpha1.Ledger, part int, resolution v1alpha1.Resolution, settleAfter time.Duration) {
	finding := v1alpha1.Finding{
		Witness: v1alpha1.WitnessPerson, Time: resolution.Stamp.Seal.Time, By: resolution.Stamp.By.Username,
		Part: int32(part), Attempt: resolution.Attempt, Result: resolution.Outcome, Message: resolution.Evidence,
		Retry: resolution.Retry, Abandon: resolution.Abandon,
	}
	finding.Discarded = whyDiscarded(ledger, finding, settleAfter)
	ledger.Findings = append(ledger.Findings, finding)
	if finding.Discarded != "" || finding.Result == "" {
		return
	}
	// It holds only strings, so it encodes.
	receipt, _ := json.Marshal(map[string]string{"resolvedBy": finding.By, "evidence": finding.Message})
	evidence := v1alpha1.Evidence{Receipt: &runtime.RawExtension{Raw: receipt}}
	keepEvidence(ledger, part, effect.Answer{Result: finding.Result, Evidence: evidence})
	sumUp(ledger, part)
}

func whyDiscarded(ledger *v1alpha1.Ledger, finding v1alpha1.Finding, settleAfter time.Duration) string {
	const overtaken = "Other evidence came first."
	switch {
	case Current(ledger) < 0:
		return overtaken
	case finding.Abandon && !Applied(ledger) && finding.Result != v1alpha1.ResultApplied:
		return "Nothing is known to be applied, so there are no remaining parts."
	case finding.Result == "":
		return ""
	case Current(ledger) != int(finding.Part), finding.Time.Time.Before(ReadySince(ledger)):
		return overtaken
	case finding.Attempt != ledger.AttemptCount:
		return "Another attempt came first."
	case finding.Result == v1alpha1.ResultNotApplied && finding.Time.Time.Before(SettledAt(ledger, settleAfter)):
		return "An attempt could still be applied at that time."
	}
	return ""
}

// FindingOf is the finding that a stamped resolution became, or nil while the ledger lacks it.
func FindingOf(ledger *v1alpha1.Ledger, resolution *v1alpha1.Resolution) *v1alpha1.Finding {
	if resolution == nil || resolution.Stamp == nil {
		return nil
	}
	by, admitted := resolution.Stamp.By.Username, resolution.Stamp.Seal.Time
	for i, finding := range ledger.Findings {
		if finding.By == by && finding.Time.Equal(&admitted) {
			return &ledger.Findings[i]
		}
	}
	// A ledger from before there were findings has it on an attempt, entered moments later by another clock.
	for _, attempt := range slices.Backward(ledger.Attempts) {
		if attempt.ResolvedBy == by && attempt.Result == resolution.Outcome && attempt.AnsweredAt != nil &&
			attempt.AnsweredAt.After(admitted.Add(-5*time.Second)) {
			return &v1alpha1.Finding{
				Witness: v1alpha1.WitnessPerson, Time: admitted, Part: attempt.Part, Attempt: attempt.Number,
				Result: attempt.Result, Message: resolution.Evidence, By: by, Retry: resolution.Retry,
			}
		}
	}
	return nil
}
