package check

import (
	"slices"
	"time"
)

// storeTime is how long past an attempt's deadline its sender may need to store an answer, while nothing blocks it.
const storeTime = 5 * time.Second

func (j *judge) checkEvidence(name Name) {
	versions := j.operations[name]
	for i := 1; i < len(versions); i++ {
		if versions[i-1].UID == versions[i].UID {
			j.checkKept(name, versions[i-1].Object, versions[i].Object)
		}
	}
	latest, _ := versions.latest()
	operation := latest.Object
	for _, v := range versions {
		j.checkResolutionKept(name, v.Object, operation)
		for part := range v.Object.Status.Parts {
			if _, proved := v.Object.provedAt(part); v.Object.result(part) == Applied && !proved {
				j.report(Evidence, name, "part %d is Applied, but no attempt or finding says so", part)
			}
		}
	}
	for _, attempt := range operation.Status.Attempts {
		if !attempt.answered() && !j.senderDied(attempt) {
			j.report(Evidence, name, "attempt %d has no answer, though its sender lived", attempt.Number)
		}
	}
	j.checkReplies(name, operation, 0, j.calls[name])
	for i, role := range laterParts[operation.Spec.Origin.Action] {
		var tries []Call
		for _, change := range j.changes[name] {
			if change.Role == role {
				tries = append(tries, change.Call)
			}
		}
		j.checkReplies(name, operation, i+1, tries)
	}
}

// checkKept allows one write to add entries, and to give an attempt its one answer.
func (j *judge) checkKept(name Name, before, after Operation) {
	was, is := before.Status, after.Status
	for i, old := range was.Attempts {
		if i >= len(is.Attempts) {
			j.report(Evidence, name, "attempt %d was dropped", old.Number)
			continue
		}
		now := is.Attempts[i]
		if !old.answered() && now.answered() {
			old.Result, old.Message, old.AnsweredAt = now.Result, now.Message, now.AnsweredAt
		}
		if old != now {
			j.report(Evidence, name, "attempt %d went from %+v to %+v", old.Number, was.Attempts[i], now)
		}
	}
	if len(is.Findings) < len(was.Findings) || !slices.Equal(was.Findings, is.Findings[:len(was.Findings)]) {
		j.report(Evidence, name, "its findings went from %+v to %+v", was.Findings, is.Findings)
	}
	if receipt := was.Receipt.effect(); receipt != "" && receipt != is.Receipt.effect() {
		j.report(Evidence, name, "its receipt went from %q to %q", receipt, is.Receipt.effect())
	}
	for part := range was.Parts {
		if before.result(part) == Applied && after.result(part) != Applied {
			j.report(Evidence, name, "part %d went from Applied to %q", part, after.result(part))
		}
	}
}

// checkResolutionKept finds a stored resolution among the last findings.
// A ledger that had ended PARTIAL takes no more, so the spec keeps that one.
func (j *judge) checkResolutionKept(name Name, then, last Operation) {
	resolution := then.Spec.Resolution
	if resolution == nil || last.hasFinding(*resolution) {
		return
	}
	if kept := last.Spec.Resolution; kept == nil || *kept != *resolution || !j.resolvedOncePartial(name, *resolution) {
		j.report(Evidence, name, "the resolution %q was accepted, and is not among the findings", resolution.Evidence)
	}
}

func (h *History) resolvedOncePartial(name Name, resolution Resolution) bool {
	written, _ := h.operations[name].first(func(v Version[Operation]) bool {
		return v.Object.Spec.Resolution != nil && *v.Object.Spec.Resolution == resolution
	})
	return written.Object.Status.Phase == Partial
}

// checkReplies gives each try of a part an attempt of its own, whose answer is what the reply said.
func (j *judge) checkReplies(name Name, operation Operation, part int, tries []Call) {
	unused := slices.DeleteFunc(slices.Clone(operation.Status.Attempts), func(a Attempt) bool { return a.Part != part })
	slices.SortStableFunc(tries, func(a, b Call) int { return a.Arrived.Compare(b.Arrived) })
	for _, try := range tries {
		covers := func(a Attempt) bool {
			return !try.Arrived.Before(a.StartedAt) && try.Arrived.Sub(a.Deadline) <= SettleAfter
		}
		i := slices.IndexFunc(unused, func(a Attempt) bool { return covers(a) && a.agrees(try) })
		switch arrived := try.Arrived.Format(clockFormat); {
		case i >= 0:
			unused = slices.Delete(unused, i, i+1)
		case slices.ContainsFunc(unused, covers):
			j.report(Evidence, name, "the try of part %d at %s proved %s, and no attempt says so",
				part, arrived, try.proves())
		default:
			j.report(Evidence, name, "the try of part %d at %s has no attempt", part, arrived)
		}
	}
}

// agrees allows Unknown of a sender whose time may have run out before it read the reply.
// An attempt with no answer at all is left to checkEvidence.
func (a Attempt) agrees(try Call) bool {
	mayHaveTimedOut := a.Result == ResultUnknown && a.AnsweredAt.Sub(a.StartedAt) >= ProviderTimeout
	return !a.answered() || a.Result == try.proves() || mayHaveTimedOut
}

// senderDied reports whether an attempt's own process was killed before it must have stored an answer.
func (j *judge) senderDied(attempt Attempt) bool {
	killed, was := j.log.Kills[j.log.Senders[attempt.Token]]
	return was && !killed.After(j.storedBy(attempt.Deadline))
}

// storedBy is when an operator must have made the writes that it had decided on by a moment.
func (j *judge) storedBy(moment time.Time) time.Time {
	due := moment.Add(storeTime)
	byStart := func(a, b Outage) int { return a.From.Compare(b.From) }
	for _, outage := range slices.SortedFunc(slices.Values(j.log.Outages), byStart) {
		if cleared := outage.To.Add(storeTime); outage.From.Before(due) && cleared.After(due) {
			due = cleared
		}
	}
	return due
}
