package effect

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy/expr"
)

// Value is `response`. A body that is incomplete is left out, so that no expression can judge by half of one.
func (r *Reply) Value() map[string]any {
	response := map[string]any{"status": int64(r.Status), "headers": AnyValues(r.Headers)}
	var parsed any
	switch {
	case r.Incomplete:
	case kjson.Unmarshal(bytes.TrimPrefix(r.Body, []byte("\ufeff")), &parsed) == nil:
		response["body"] = parsed
	default:
		response["body"] = strings.ToValidUTF8(string(r.Body), "\ufffd")
	}
	return response
}

// reading is a reply, as conditions see it and as text that is stored may see it. Each has steps of its own.
// Neither has a deadline: a reply is read once, and what it proves must not depend on the machine's load.
type reading struct {
	plain, shown expr.Scope
}

func (p *Plan) read(part Part, reply *Reply, credentials []string) reading {
	scope := func(response any) expr.Scope {
		return expr.NewScope(p.Variables, p.SecretPaths).With(expr.Target, part.Target).With(expr.Response, response)
	}
	response := reply.Value()
	scrubbed := NewScrubber(slices.Concat(p.Secrets, credentials)).tree(response)
	return reading{plain: scope(response), shown: scope(scrubbed).Redacting()}
}

// tooCostly reports whether a rule ran out of steps. It might have matched, so the others and the status prove nothing.
func (r reading) tooCostly() bool { return r.plain.Budget().Exhausted() }

const rulesTooCostly = ", and the definition's rules are past the cost limit on that reply"

// catchAll reports whether a rule, such as `status != 201`, holds for any status of a class whatever else the reply says.
// Its author can't have known that all of those mean "nothing happened", and a wrong guess repeats the effect.
func (r reading) catchAll(condition string, status int) bool {
	unassigned := &Reply{Status: status/100*100 + 99, Incomplete: true}
	holds, _ := r.plain.With(expr.Response, unassigned.Value()).Condition(condition)
	return holds || r.tooCostly()
}

// Judge says what a reply to a part proves. keyed is true where the call carried an idempotency key.
func (p *Plan) Judge(part Part, reply *Reply, keyed bool, credentials []string) Answer {
	read := p.read(part, reply, credentials)
	answer := Answer{Message: fmt.Sprintf("Provider %s answered %d", part.Provider.Name, reply.Status)}
	answer.RetryAfter = reply.RetryAfter
	var matched []v1alpha1.Result
	undecided := false
	conditions := map[v1alpha1.Result]string{
		v1alpha1.ResultApplied: part.Rules.AppliedWhen, v1alpha1.ResultNotApplied: part.Rules.NotAppliedWhen, v1alpha1.ResultRejected: part.Rules.RejectedWhen,
	}
	for result, condition := range conditions {
		if condition == "" {
			continue
		}
		holds, err := read.plain.Condition(condition)
		if undecided = undecided || err != nil; holds {
			matched = append(matched, result)
		}
	}
	success := reply.Status/100 == 2
	switch {
	case read.tooCostly():
		answer.Result, answer.Message = v1alpha1.ResultUnknown, answer.Message+rulesTooCostly
	case len(matched) > 1:
		answer.Result, answer.Message = v1alpha1.ResultUnknown, answer.Message+", which matches several of the definition's rules"
	case len(matched) == 1 && matched[0] != v1alpha1.ResultApplied && !part.Repeatable &&
		(success || reply.Status >= 500) && read.catchAll(conditions[matched[0]], reply.Status):
		answer.Result = v1alpha1.ResultUnknown
		answer.Message += ", and a rule for every such status doesn't prove that nothing was applied"
	case len(matched) == 1:
		answer.Result = matched[0]
	// A rule that can't read an error page leaves its status to speak; one that can't read a 2xx might have overruled it.
	case success && (undecided || part.Rules.AppliedWhen != ""), undecided && reply.Incomplete:
		answer.Result, answer.Message = v1alpha1.ResultUnknown, answer.Message+", which matches none of the definition's rules"
	// A read applies nothing, and asking again would get the same redirect.
	case part.ReadOnly && isRedirect(reply.Status):
		answer.Result = v1alpha1.ResultRejected
	default:
		answer.Result = resultOf(reply.Status, keyed)
	}
	if answer.Result != v1alpha1.ResultApplied {
		answer.Message += hint(part, reply.Status)
	}
	if answer.Result == v1alpha1.ResultApplied {
		read.collect(&answer, part.Receipt, part.Result, reply)
		// A read is made for its answer, so one without it has failed.
		if part.ReadOnly && answer.Evidence.Result == nil {
			answer.Result = v1alpha1.ResultRejected
		}
	} else if explanation, err := read.shown.Text(part.Rules.ErrorMessage); err == nil && explanation != "" {
		answer.Message += ": " + strings.TrimSuffix(explanation, ".")
	}
	answer.Message += "."
	return answer
}

func isRedirect(status int) bool { return slices.Contains([]int{301, 302, 303, 307, 308}, status) }

// hint explains a status whose cause is easy to miss.
func hint(part Part, status int) string {
	switch call := part.HTTP(); {
	case isRedirect(status):
		return ", a redirect, which the gate never follows"
	// The gate can't mend the tag: OData and SCIM servers want a weak one back as it came.
	case status == 412 && call != nil && strings.HasPrefix(call.Headers["If-Match"], "W/"):
		return " to an If-Match with a weak ETag, which most servers never match and a proxy may have made weak"
	default:
		return ""
	}
}

// resultOf leaves every redirect Unknown. 302 and 303 are the usual answer to a write that was applied, and some web
// frameworks make that a 307. Only a definition's rule can say that a provider's redirects apply nothing.
func resultOf(status int, keyed bool) v1alpha1.Result {
	switch {
	case status/100 == 2:
		return v1alpha1.ResultApplied
	case status == 401, status == 429:
		return v1alpha1.ResultNotApplied
	// 499 is a proxy's word for a client that went away, and 409 under a key means that the first try is still running.
	case status == 408, status == 499, status == 409 && keyed:
		return v1alpha1.ResultUnknown
	case status/100 == 4:
		return v1alpha1.ResultRejected
	default:
		return v1alpha1.ResultUnknown
	}
}

// JudgeLookup gives Applied where the effect was found, NotApplied where the reply shows it absent, and else Unknown.
func (p *Plan) JudgeLookup(part Part, reply *Reply, credentials []string) Answer {
	read := p.read(part, reply, credentials)
	found, foundErr := read.plain.Condition(part.Lookup.AppliedWhen)
	absent, absentErr := read.plain.Condition(cmp.Or(part.Lookup.AbsentWhen, "false"))
	if answered := reply.Status/100 == 2 || reply.Status == 404 || reply.Status == 410; absent && !found && !answered {
		absent = !read.catchAll(part.Lookup.AbsentWhen, reply.Status)
	}
	switch {
	case read.tooCostly():
		return Answer{Result: v1alpha1.ResultUnknown, Message: fmt.Sprintf("A lookup answered %d%s.", reply.Status, rulesTooCostly)}
	case found && !absent:
		answer := Answer{Result: v1alpha1.ResultApplied, Message: "A lookup found it at Provider " + part.Provider.Name}
		read.collect(&answer, part.Lookup.Receipt, nil, reply)
		answer.Message += "."
		return answer
	case absent && !found && foundErr == nil && absentErr == nil:
		return Answer{Result: v1alpha1.ResultNotApplied, Message: "A lookup proved that Provider " + part.Provider.Name + " does not have it."}
	default:
		return Answer{Result: v1alpha1.ResultUnknown, Message: fmt.Sprintf("A lookup answered %d, which proves nothing.", reply.Status)}
	}
}

// collect fills in the receipt and result. What fails here is said, and doesn't undo the effect.
func (r reading) collect(answer *Answer, receipt map[string]string, result *v1alpha1.JSON, reply *Reply) {
	fields := map[string]any{}
	var lost []string
	for _, name := range slices.Sorted(maps.Keys(receipt)) {
		value, err := r.shown.Value(receipt[name])
		if err != nil {
			lost = append(lost, name)
		} else if value != (expr.Absent{}) && value != nil {
			fields[name] = value
		}
	}
	if len(fields) == 0 {
		fields["status"] = int64(reply.Status)
	}
	if len(lost) > 0 {
		answer.Message += "; the receipt lacks " + strings.Join(lost, ", ") + ", which could not be read from the reply"
	}
	if raw, err := storable(fields); err == nil {
		answer.Evidence.Receipt = &runtime.RawExtension{Raw: raw}
	} else {
		answer.Message += "; the receipt is left out, as " + err.Error()
	}
	if result == nil {
		return
	}
	value, err := Tree(r.shown, result.Raw)
	var raw []byte
	if err == nil {
		raw, err = storable(value)
	}
	switch {
	case err == nil:
		answer.Evidence.Result = &v1alpha1.JSON{Raw: raw}
	case reply.Incomplete:
		answer.Message += "; there is no result, as the reply was cut off or is past the limit of 1 MiB"
	default:
		answer.Message += "; there is no result, as " + err.Error()
	}
}

// storable encodes a value for a status. Numbers that JSON can't keep exact become text, and nothing becomes {}.
func storable(value any) ([]byte, error) {
	if value == nil || value == (expr.Absent{}) {
		return []byte("{}"), nil
	}
	raw, err := json.Marshal(expr.MapLeaves(value, nil, func(_ expr.Path, leaf any) any {
		whole, _ := leaf.(int64)
		double, _ := leaf.(float64)
		if whole > binding.MaxExactInteger || whole < -binding.MaxExactInteger || math.Abs(double) > binding.MaxExactInteger {
			return fmt.Sprint(leaf)
		}
		return leaf
	}))
	if len(raw) > v1alpha1.MaxResultBytes {
		return nil, fmt.Errorf("its %d bytes are past the limit of 64 KiB", len(raw))
	}
	return raw, err
}
