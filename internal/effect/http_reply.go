package effect

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy/expr"
)

func validateReplyRules(l Linter, path *field.Path, rules v1alpha1.ReplyRules, variables []string) {
	l.Condition(path.Child("appliedWhen"), rules.AppliedWhen, variables)
	l.Condition(path.Child("notAppliedWhen"), rules.NotAppliedWhen, variables)
	l.Condition(path.Child("rejectedWhen"), rules.RejectedWhen, variables)
	l.Prose(path.Child("errorMessage"), rules.ErrorMessage, variables)
}

// replyScopes evaluate expressions over a reply. Each has a cost budget of its own. Neither has a deadline, since a
// reply is classified only once, and what it proves must not depend on the machine's load.
type replyScopes struct {
	// plain is for conditions, and shown, with no secret in it, for text that is stored.
	plain, shown expr.Scope
}

func (x Exchange) scopes() replyScopes { return x.scopesOf(x.Reply.Value()) }

func (x Exchange) scopesOf(response map[string]any) replyScopes {
	scope := func(response any) expr.Scope {
		variables := expr.NewScope(x.Plan.Variables, x.Plan.SecretPaths)
		return variables.With(expr.Target, x.Part.Target).With(expr.Response, response)
	}
	scrubbed := NewScrubber(slices.Concat(x.Plan.Secrets, x.Credentials)).tree(response)
	return replyScopes{plain: scope(response), shown: scope(scrubbed).Redacting()}
}

// tooCostly reports whether a rule ran past the cost limit. It might have matched, so the reply proves nothing.
func (s replyScopes) tooCostly() bool { return s.plain.Budget().Exhausted() }

const rulesTooCostly = ", and the definition's rules are past the cost limit on that reply"

// isCatchAll reports whether a rule, such as `status != 201`, holds for every status of a class whatever the body.
// Its author can't have known that all of those mean "nothing happened", and if one doesn't, the effect is repeated.
func (s replyScopes) isCatchAll(condition string, status int) bool {
	unassigned := &Reply{Status: status/100*100 + 99, Incomplete: true}
	return s.holdsFor(condition, unassigned.Value())
}

// holdsFor tries a rule on a response that was made up.
func (s replyScopes) holdsFor(condition string, response map[string]any) bool {
	holds, _ := s.plain.With(expr.Response, response).Condition(condition)
	return holds || s.tooCostly()
}

func conditionsOf(rules v1alpha1.ReplyRules) map[v1alpha1.Result]string {
	return map[v1alpha1.Result]string{
		v1alpha1.ResultApplied:    rules.AppliedWhen,
		v1alpha1.ResultNotApplied: rules.NotAppliedWhen,
		v1alpha1.ResultRejected:   rules.RejectedWhen,
	}
}

// matching lists the results whose conditions hold.
func (s replyScopes) matching(conditions map[v1alpha1.Result]string) (matched []v1alpha1.Result, ruleFailed bool) {
	for result, condition := range conditions {
		if condition == "" {
			continue
		}
		holds, err := s.plain.Condition(condition)
		ruleFailed = ruleFailed || err != nil
		if holds {
			matched = append(matched, result)
		}
	}
	return matched, ruleFailed
}

func (httpKind) Classify(x Exchange) Answer {
	provider := x.Part.Provider.Name
	switch {
	case x.NotSent:
		return x.answer(v1alpha1.ResultNotApplied, "Provider %s was not reached: %v.", provider, x.Err)
	case x.Reply == nil:
		return x.answer(v1alpha1.ResultUnknown, "Provider %s gave no answer: %v.", provider, x.Err)
	}
	scopes := x.scopes()
	result, why := x.applyRules(scopes)
	answer := Answer{
		Result: result, RetryAfter: x.Reply.RetryAfter,
		Message: fmt.Sprintf("Provider %s answered %d%s", provider, x.Reply.Status, why),
	}
	if result == v1alpha1.ResultApplied {
		scopes.collect(&answer, x.Part.Receipt, x.Part.Result, x.Reply)
		// A read is made for its result, so one without it has failed.
		if x.Part.ReadOnly && answer.Evidence.Result == nil {
			answer.Result = v1alpha1.ResultRejected
		}
	} else {
		answer.Message += hint(x.Part, x.Reply.Status)
		if explanation, err := scopes.shown.Text(x.Part.Rules.ErrorMessage); err == nil && explanation != "" {
			answer.Message += ": " + strings.TrimSuffix(explanation, ".")
		}
	}
	answer.Message += "."
	return answer
}

// applyRules classifies a reply by the definition's rules or, where none matches, by its status.
// why explains an Unknown that is due to the rules.
func (x Exchange) applyRules(scopes replyScopes) (result v1alpha1.Result, why string) {
	rules, code := x.Part.Rules, x.Reply.Status
	conditions := conditionsOf(rules)
	matched, ruleFailed := scopes.matching(conditions)
	success := code/100 == 2
	saysNothingApplied := len(matched) == 1 && matched[0] != v1alpha1.ResultApplied
	mayRepeatEffect := !x.Part.Repeatable && (success || code >= 500)
	// A rule that fails on an error page leaves the status to decide. One that fails on a 2xx, or on half a body,
	// might have overruled the status.
	statusProvesNothing := success && (ruleFailed || rules.AppliedWhen != "") || ruleFailed && x.Reply.Incomplete
	switch {
	case scopes.tooCostly():
		return v1alpha1.ResultUnknown, rulesTooCostly
	case len(matched) > 1:
		return v1alpha1.ResultUnknown, ", which matches several of the definition's rules"
	case saysNothingApplied && mayRepeatEffect && scopes.isCatchAll(conditions[matched[0]], code):
		return v1alpha1.ResultUnknown, ", and a rule for every such status doesn't prove that nothing was applied"
	case len(matched) == 1:
		return matched[0], ""
	case statusProvesNothing:
		return v1alpha1.ResultUnknown, ", which matches none of the definition's rules"
	// A read applies nothing, and asking again would get the same redirect.
	case x.Part.ReadOnly && isRedirect(code):
		return v1alpha1.ResultRejected, ""
	default:
		return resultOf(code, x.Keyed), ""
	}
}

func isRedirect(status int) bool { return slices.Contains([]int{301, 302, 303, 307, 308}, status) }

// hint explains a status whose cause is easy to miss.
func hint(part Part, status int) string {
	switch call := part.HTTP(); {
	case isRedirect(status):
		return ", a redirect, which the gate never follows"
	// The gate can't strip the W/: OData and SCIM servers want a weak one back as it came.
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
	// A proxy sends 499 when its client went away. 409 under a key means that the first attempt is still running.
	case status == 408, status == 499, status == 409 && keyed:
		return v1alpha1.ResultUnknown
	case status/100 == 4:
		return v1alpha1.ResultRejected
	default:
		return v1alpha1.ResultUnknown
	}
}

// ClassifyLookup says what the reply to a lookup proves: Applied where the effect was found, NotApplied where the
// reply shows that it is absent, and otherwise Unknown.
func ClassifyLookup(x Exchange) Answer {
	scopes, lookup, code := x.scopes(), x.Part.Lookup, x.Reply.Status
	found, foundErr := scopes.plain.Condition(lookup.AppliedWhen)
	absent, absentErr := scopes.plain.Condition(cmp.Or(lookup.AbsentWhen, "false"))
	lookupWorked := code/100 == 2 || code == 404 || code == 410
	if absent && !found && !lookupWorked {
		absent = !scopes.isCatchAll(lookup.AbsentWhen, code)
	}
	answer, provider := Answer{Result: v1alpha1.ResultUnknown}, x.Part.Provider.Name
	switch {
	case scopes.tooCostly():
		answer.Message = fmt.Sprintf("A lookup answered %d%s", code, rulesTooCostly)
	case found && !absent:
		answer.Result, answer.Message = v1alpha1.ResultApplied, "A lookup found it at Provider "+provider
		scopes.collect(&answer, lookup.Receipt, nil, x.Reply)
	case absent && !found && foundErr == nil && absentErr == nil:
		answer.Result = v1alpha1.ResultNotApplied
		answer.Message = "A lookup proved that Provider " + provider + " does not have it"
	default:
		answer.Message = fmt.Sprintf("A lookup answered %d, which proves nothing", code)
	}
	answer.Message += "."
	return answer
}

// collectReceipt fills in the receipt, which is the fallback if it would be empty.
func (s replyScopes) collectReceipt(answer *Answer, receipt map[string]string, fallback map[string]any) {
	fields := map[string]any{}
	var lost []string
	for _, name := range slices.Sorted(maps.Keys(receipt)) {
		value, err := s.shown.Value(receipt[name])
		if err != nil {
			lost = append(lost, name)
		} else if value != (expr.Absent{}) && value != nil {
			fields[name] = value
		}
	}
	if len(fields) == 0 {
		fields = fallback
	}
	if len(lost) > 0 {
		answer.Message += "; the receipt lacks " + strings.Join(lost, ", ") + ", which could not be read from the reply"
	}
	if raw, err := storable(fields); err == nil {
		answer.Evidence.Receipt = &runtime.RawExtension{Raw: raw}
	} else {
		answer.Message += "; the receipt is left out, as " + err.Error()
	}
}

// collect fills in the receipt and the result. A failure here goes in the message, and the effect still counts.
func (s replyScopes) collect(answer *Answer, receipt map[string]string, result *v1alpha1.JSON, reply *Reply) {
	s.collectReceipt(answer, receipt, map[string]any{"status": int64(reply.Status)})
	if result == nil {
		return
	}
	value, err := renderTree(s.shown, result.Raw)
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
func storable(value any) ([]byte, error) { return storableWithin(value, v1alpha1.MaxResultBytes) }

func storableWithin(value any, limit int) ([]byte, error) {
	if value == nil || value == (expr.Absent{}) {
		return []byte("{}"), nil
	}
	raw, err := json.Marshal(expr.MapLeaves(value, nil, func(_ expr.Path, leaf any) any {
		whole, _ := leaf.(int64)
		double, _ := leaf.(float64)
		if max(math.Abs(float64(whole)), math.Abs(double)) > binding.MaxExactInteger {
			return fmt.Sprint(leaf)
		}
		return leaf
	}))
	if len(raw) > limit {
		return nil, fmt.Errorf("its %d bytes are past the limit of %d KiB", len(raw), limit>>10)
	}
	return raw, err
}
