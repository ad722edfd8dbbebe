package binding

import (
	"fmt"
	"slices"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// Judged is a decision, with whether it counts at one moment.
type Judged struct {
	v1alpha1.Decision
	// Reason is ReasonCounted, or why the decision has no authority.
	Reason  v1alpha1.Reason
	Message string
	// Groups are the approver's groups.
	Groups []string
	// Key signed a delivered decision.
	Key string
	// PersonUID is the approver's UID, where that belongs to one person.
	PersonUID string
}

// Counts reports whether the decision has authority.
func (j Judged) Counts() bool { return j.Reason == v1alpha1.ReasonCounted }

// Tally is what the decisions on one binding add up to.
type Tally struct {
	// Statuses has an entry for every decision.
	Statuses []v1alpha1.DecisionStatus
	// Counted are the decisions that have authority.
	Counted []v1alpha1.CountedDecision
	// Refusal is the refusal that ends the request, a Reject before a Decline.
	Refusal *v1alpha1.CountedDecision
	// Approvals and Needed count different people.
	Approvals, Needed int32
	// Missing says in words who is still needed.
	Missing []string
	// Short is the fewest further people who could complete it.
	Short int32
}

// Approved reports whether the decisions give authority. No decisions never do.
func (t Tally) Approved() bool { return t.Refusal == nil && t.Approvals > 0 && len(t.Missing) == 0 }

// Progress is the approvals that count over the number needed. That grows if a group is still to be heard.
func (t Tally) Progress() string {
	return fmt.Sprintf("%d/%d", t.Approvals, max(t.Needed, t.Approvals+t.Short))
}

// Count adds decisions up. One person may meet several requirements but counts once, under any name or key.
func Count(need v1alpha1.Authority, decisions []Judged) Tally {
	tally := Tally{Needed: max(need.Approvals, 1)}
	var approvers []Judged
	for _, decision := range decisions {
		repeats := func(other Judged) bool {
			return other.Approver == decision.Approver || other.Key != "" && other.Key == decision.Key
		}
		samePerson := func(other Judged) bool { return other.PersonUID != "" && other.PersonUID == decision.PersonUID }
		switch {
		case !decision.Counts() || decision.Verdict != v1alpha1.VerdictApprove:
		case slices.ContainsFunc(approvers, repeats):
			decision.Reason = v1alpha1.ReasonDuplicateKey
			decision.Message = "The same key already counts for another approver."
		case slices.ContainsFunc(approvers, samePerson):
			decision.Reason = v1alpha1.ReasonSamePerson
			decision.Message = "Another approver has the same UID, which the operator's --shared-uids doesn't list."
		}
		tally.Statuses = append(tally.Statuses, v1alpha1.DecisionStatus{
			Approver: decision.Approver, Verdict: decision.Verdict,
			Counted: decision.Counts(), Reason: decision.Reason, Message: decision.Message,
		})
		if !decision.Counts() {
			continue
		}
		counted := countedDecision(decision, need)
		tally.Counted = append(tally.Counted, counted)
		switch {
		case decision.Verdict == v1alpha1.VerdictApprove:
			approvers = append(approvers, decision)
			tally.Approvals++
		case tally.Refusal == nil,
			tally.Refusal.Verdict == v1alpha1.VerdictDecline && decision.Verdict == v1alpha1.VerdictReject:
			tally.Refusal = &counted
		}
	}
	tally.Missing, tally.Short = missing(need.Approvers, approvers, tally.Needed-tally.Approvals)
	return tally
}

func missing(requirements []v1alpha1.ApproverRequirement, approvers []Judged, short int32) ([]string, int32) {
	var missing []string
	fewest := max(short, 0)
	if short > 0 {
		missing = append(missing, people(short))
	}
	for _, requirement := range requirements {
		short := requirement.Count
		for _, approver := range approvers {
			if len(requirement.Groups) == 0 || len(intersect(approver.Groups, requirement.Groups)) > 0 {
				short--
			}
		}
		fewest = max(fewest, short)
		switch {
		case short > 0 && len(requirement.Groups) > 0:
			missing = append(missing, people(short)+" from "+strings.Join(requirement.Groups, " or "))
		case short > 0 && len(missing) == 0:
			missing = append(missing, people(short))
		}
	}
	return missing, fewest
}

func people(count int32) string {
	if count == 1 {
		return "1 approver"
	}
	return fmt.Sprintf("%d approvers", count)
}

func intersect(groups, wanted []string) []string {
	return slices.DeleteFunc(slices.Clone(groups), func(group string) bool { return !slices.Contains(wanted, group) })
}

func countedDecision(decision Judged, need v1alpha1.Authority) v1alpha1.CountedDecision {
	var wanted []string
	for _, requirement := range need.Approvers {
		wanted = append(wanted, requirement.Groups...)
	}
	counted := v1alpha1.CountedDecision{
		Approver: decision.Approver, Verdict: decision.Verdict, Digest: decision.Digest,
		Comment: decision.Comment, Acknowledged: decision.Acknowledged, Groups: intersect(decision.Groups, wanted),
		Suggestion: decision.Suggestion,
	}
	if stamp := decision.Stamp; stamp != nil {
		counted.Time = stamp.Seal.Time
		if stamp.Delivered {
			counted.DeliveredBy, counted.Signature, counted.Key = stamp.By.Username, decision.Signature, decision.Key
		}
	}
	return counted
}

// Wanted says in a phrase who is still needed.
func (t Tally) Wanted() string {
	if t.Approvals >= t.Needed || len(t.Missing) < 2 {
		return strings.Join(t.Missing, " and ")
	}
	total, groups := t.Missing[0], t.Missing[1:]
	if len(groups) == 1 && strings.HasPrefix(groups[0], total+" ") {
		return groups[0]
	}
	return total + ", including " + strings.Join(groups, " and ")
}
