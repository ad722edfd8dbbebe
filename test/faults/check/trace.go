package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

const clockFormat = "15:04:05.000"

// Trace lists, in order, every write and call that concerns a request.
func (h *History) Trace(name Name, log Log) string {
	h.mu.Lock()
	defer h.mu.Unlock()
	var t trace
	describe(&t, "request", h.requests[name], func(r Request) string {
		return fmt.Sprintf("%s %q cancel=%t %s", r.Spec.Action, r.Spec.Arguments.Message, r.Spec.Cancel, r.Status.Status)
	})
	for _, review := range h.reviews[name] {
		describe(&t, "approval", h.approvals[review], func(a Approval) string {
			verdicts := ""
			for _, decision := range a.Spec.Decisions {
				verdicts += decision.Approver + ":" + decision.Verdict + " "
			}
			return fmt.Sprintf("revision %d policy %s %s%s", a.Spec.Subject.Revision, a.policyVersion(), verdicts, a.Status)
		})
	}
	describe(&t, "operation", h.operations[name], func(o Operation) string {
		attempts := ""
		for _, a := range o.Status.Attempts {
			attempts += fmt.Sprintf("[part %d %.6s %s..%s %s] ", a.Part, a.Token, a.StartedAt.Local().Format(clockFormat), a.Deadline.Local().Format(clockFormat), a.Result)
		}
		return fmt.Sprintf("%sresolution=%v %s", attempts, o.Spec.Resolution, o.Status.Status)
	})
	if request, _ := h.requests[name].latest(); request.Revision > 0 {
		describe(&t, "quote", h.quotes[Name{name.Namespace, request.Object.quote()}], func(q Quote) string { return fmt.Sprintf("%+v", q.Spec) })
	}
	j := h.newJudge(log)
	for _, call := range j.calls[name] {
		t.add(call.Arrived, "call %s", call.Body)
	}
	for _, effect := range j.effects[name] {
		t.add(effect.Applied, "effect %s", effect.ID)
	}
	slices.Sort(t)
	return strings.Join(t, "\n")
}

type trace []string

func (t *trace) add(moment time.Time, format string, values ...any) {
	*t = append(*t, moment.Format(clockFormat)+" "+fmt.Sprintf(format, values...))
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
		} else if operation, exists := h.operations[name].latest(); exists {
			endings[cmp.Or(operation.Object.Status.Phase, Pending)]++
		} else {
			endings["deleted with no Operation"]++
		}
	}
	return endings
}
