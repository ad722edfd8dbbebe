package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

const clockFormat = "15:04:05.000"

// Traces lists for each request, in order, every write and call that concerns it.
func (h *History) Traces(log Log) map[Name]string {
	h.mu.Lock()
	defer h.mu.Unlock()
	j, traces := h.newJudge(log), map[Name]string{}
	for name := range h.requests {
		traces[name] = j.trace(name)
	}
	return traces
}

func (j *judge) trace(name Name) string {
	h := j.History
	var t trace
	describe(&t, "request", h.requests[name], func(r Request) string {
		return fmt.Sprintf("%s %q cancel=%t %s",
			r.Spec.Action, r.Spec.Arguments.Message, r.Spec.Cancel, r.Status.Status)
	})
	for _, review := range h.reviews[name] {
		describe(&t, "approval", h.approvals[review], func(a Approval) string {
			verdicts := ""
			for _, decision := range a.Spec.Decisions {
				verdicts += decision.Approver + ":" + decision.Verdict + " "
			}
			return fmt.Sprintf("revision %d policy %s %s%s",
				a.Spec.Subject.Revision, a.policyVersion(), verdicts, a.Status)
		})
	}
	describe(&t, "operation", h.operations[name], func(o Operation) string {
		entries := ""
		for _, a := range o.Status.Attempts {
			entries += fmt.Sprintf("[%d: part %d %s..%s %s answered=%t] ", a.Number, a.Part,
				a.StartedAt.Local().Format(clockFormat), a.Deadline.Local().Format(clockFormat), a.Result, a.answered())
		}
		for _, f := range o.Status.Findings {
			entries += fmt.Sprintf("[%s up to %d: %s abandon=%t %s] ",
				f.Witness, f.Attempt, f.Result, f.Abandon, f.Discarded)
		}
		return fmt.Sprintf("%sgrant=%q resolution=%v %s", entries, o.Spec.Grant.Name, o.Spec.Resolution, o.Status.Status)
	})
	if request, _ := h.requests[name].latest(); request.Revision > 0 {
		quote := h.quotes[Name{name.Namespace, request.Object.quote()}]
		describe(&t, "quote", quote, func(q Quote) string { return fmt.Sprintf("%+v", q.Spec) })
	}
	j.traceControls(&t, name)
	for _, call := range j.calls[name] {
		t.add(call.Arrived, "call %s, answered %d", call.Body, call.Status)
	}
	for _, change := range j.changes[name] {
		t.add(change.Arrived, "change %s, answered %d", change.URL, change.Status)
	}
	for _, effect := range j.effects[name] {
		t.add(effect.Applied, "effect %s", effect.ID)
	}
	slices.Sort(t)
	return strings.Join(t, "\n")
}

// traceControls adds the freezes and grants that could concern a request, and were there during its life.
func (h *History) traceControls(t *trace, name Name) {
	made := h.requests[name][0]
	last, _ := h.requests[name].latest()
	operation, _ := h.operations[name].latest()
	life := span{made.Revision, max(last.Revision, operation.Revision)}
	for _, freeze := range h.freezesMet(name.Namespace, made, life) {
		describe(t, "freeze "+freeze.String(), h.freezes[freeze], func(f Freeze) string { return fmt.Sprint(f.Spec) })
	}
	for grant, versions := range h.grants {
		sameAction := versions[0].Object.Spec.Action == made.Object.Spec.Action
		if grant.Namespace == name.Namespace && sameAction && len(versions.during(life)) > 0 {
			describe(t, "grant "+grant.Name, versions, func(g Grant) string { return fmt.Sprint(g) })
		}
	}
}

type trace []string

func (t *trace) add(moment time.Time, format string, values ...any) {
	*t = append(*t, moment.Local().Format(clockFormat)+" "+fmt.Sprintf(format, values...))
}

func describe[T any](t *trace, kind string, versions timeline[T], summary func(T) string) {
	for _, v := range versions {
		text := summary(v.Object)
		if v.Deleted {
			text = "deleted"
		}
		t.add(v.Seen, "#%d %s %.4s/%d %s", v.Revision, kind, v.UID, v.Generation, text)
	}
}

// Endings counts the names that were requested, by the last phase of the request or, if it is gone, of its Operation.
func (h *History) Endings() map[string]int {
	h.mu.Lock()
	defer h.mu.Unlock()
	endings := map[string]int{}
	for name, versions := range h.requests {
		if request, exists := versions.latest(); exists {
			endings[cmp.Or(request.Object.Status.Phase, Pending)]++
		} else if operation, exists := h.operations[name].latest(); exists || h.archived(name) {
			endings[cmp.Or(operation.Object.Status.Phase, Pending)]++
		} else {
			endings["deleted with no Operation"]++
		}
	}
	return endings
}
