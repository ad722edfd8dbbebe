package effect

import (
	"cmp"
	"fmt"
	"slices"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/safetext"
)

func (mcpKind) Classify(x Exchange) Answer {
	subject := fmt.Sprintf("Tool %s of Provider %s", x.Part.Tool.Tool, x.Part.Provider.Name)
	switch {
	case x.NotSent:
		return x.answer(v1alpha1.ResultNotApplied, "%s was not reached: %v.", subject, x.Err)
	case x.Reply == nil:
		return x.answer(v1alpha1.ResultUnknown, "%s gave no answer: %v.", subject, x.Err)
	}
	said := readToolReply(x.Reply)
	var answer Answer
	if said.response != nil {
		answer = x.classifyResult(said)
	} else {
		answer = x.classifyFailure(said)
	}
	// A read applies nothing, and asking again would get the same.
	if answer.Result == v1alpha1.ResultUnknown && answer.Deliberate && x.Part.ReadOnly {
		answer.Result = v1alpha1.ResultRejected
	}
	answer.Message = subject + " " + answer.Message + "."
	return answer
}

// classifyFailure is for a reply that holds no result, and so nothing for the definition's rules to read.
func (x Exchange) classifyFailure(said toolReply) Answer {
	problem := x.Plan.Scrub(said.problem(), x.Credentials)
	answer := Answer{
		Result: v1alpha1.ResultUnknown, Message: safetext.Clip(problem, maxToolTextRunes), RetryAfter: said.RetryAfter,
	}
	switch code := said.Status; {
	case said.refusesCall():
		answer.Result = v1alpha1.ResultRejected
	case code == 401, code == 429:
		answer.Result = v1alpha1.ResultNotApplied
	case said.missedServer():
		answer.Result = v1alpha1.ResultNotApplied
		answer.Message += ", as its session or its server had gone"
	case said.lost:
	case code/100 == 2:
		// A bridge may have other words for a server that has died, so a write's JSON-RPC error counts as a fault.
		answer.Deliberate = said.asked != "" || said.Incomplete || said.failure != nil && x.Part.ReadOnly
	case isRedirect(code):
		answer.Deliberate = x.Part.ReadOnly
	case said.failure == nil:
		answer.Result = resultOf(code, false)
	default:
		answer.Deliberate = code < 500 && x.Part.ReadOnly
	}
	return answer
}

func (x Exchange) classifyResult(said toolReply) Answer {
	scopes := x.scopesOf(said.response)
	result, why := x.applyToolRules(scopes, said.isError)
	answer := Answer{Result: result, Message: "answered", Deliberate: true}
	if said.isError {
		answer.Message = "reported an error"
	}
	answer.Message += said.askedNote() + why
	shown := scopes.shown.Variables()[expr.Response].(map[string]any)
	if result != v1alpha1.ResultApplied {
		explanation, _ := scopes.shown.Text(x.Part.Rules.ErrorMessage) // The tool's own text will do.
		text, _ := shown["text"].(string)
		answer.Message += quoteTool(cmp.Or(explanation, text))
		return answer
	}
	scopes.collectReceipt(&answer, x.Part.Receipt, map[string]any{"tool": x.Part.Tool.Tool})
	raw, err := toolResult(scopes, x.Part.Result, shown)
	if err == nil {
		answer.Evidence.Result = &v1alpha1.JSON{Raw: raw}
		return answer
	}
	answer.Message += "; there is no result, as " + err.Error()
	// A read is made for its result, so one without it has failed.
	if x.Part.ReadOnly {
		answer.Result = v1alpha1.ResultRejected
	}
	return answer
}

// toolResult is the definition's own result, or else a ToolContent.
func toolResult(scopes replyScopes, template *v1alpha1.JSON, response map[string]any) ([]byte, error) {
	if template != nil {
		value, err := renderTree(scopes.shown, template.Raw)
		if err != nil {
			return nil, err
		}
		return storableWithin(value, v1alpha1.MaxToolResultBytes)
	}
	content := map[string]any{"content": response["content"]}
	if structured, found := response["structuredContent"]; found {
		content["structuredContent"] = structured
	}
	return storableWithin(content, v1alpha1.MaxToolResultBytes)
}

// applyToolRules classifies a result. why explains an Unknown that is due to the rules.
func (x Exchange) applyToolRules(scopes replyScopes, isError bool) (result v1alpha1.Result, why string) {
	rules := x.Part.Rules
	if isError {
		// A tool may fail halfway, so no rule can say that its error means applied.
		rules.AppliedWhen = ""
	}
	conditions := conditionsOf(rules)
	matched, ruleFailed := scopes.matching(conditions)
	deniesSuccess := !isError && !x.Part.Repeatable && len(matched) == 1 && matched[0] != v1alpha1.ResultApplied
	switch {
	case scopes.tooCostly():
		return v1alpha1.ResultUnknown, rulesTooCostly
	case len(matched) > 1:
		return v1alpha1.ResultUnknown, ", which matches several of the definition's rules"
	case deniesSuccess && scopes.holdsFor(conditions[matched[0]], map[string]any{"isError": false}):
		return v1alpha1.ResultUnknown, ", and a rule for every success doesn't prove that nothing was applied"
	case len(matched) == 1:
		return matched[0], ""
	case isError:
		return v1alpha1.ResultUnknown, ""
	case ruleFailed || rules.AppliedWhen != "":
		return v1alpha1.ResultUnknown, ", which matches none of the definition's rules"
	default:
		return v1alpha1.ResultApplied, ""
	}
}

// ClassifyToolLookup is ClassifyLookup for a tool. Its error says why the lookup didn't work.
func ClassifyToolLookup(x Exchange) (Answer, error) {
	said, lookup, provider := readToolReply(x.Reply), x.Part.Lookup, x.Part.Provider.Name
	answer := Answer{Result: v1alpha1.ResultUnknown, Message: "A lookup's result proves nothing"}
	failed := func(problem string) (Answer, error) {
		problem = Scrub(problem, slices.Concat(x.Plan.Secrets, x.Credentials))
		return answer, fmt.Errorf("tool %s %s", lookup.Tool.Tool, safetext.Clip(problem, maxToolTextRunes))
	}
	if said.response == nil {
		return failed(said.problem())
	}
	scopes := x.scopesOf(said.response)
	found, foundErr := scopes.plain.Condition(lookup.AppliedWhen)
	absent, absentErr := scopes.plain.Condition(cmp.Or(lookup.AbsentWhen, "false"))
	if said.isError {
		// An error proves absence only by what it says, and never proves presence.
		found, foundErr, absent = false, nil, absent && !scopes.holdsFor(lookup.AbsentWhen, wordlessError)
	}
	switch {
	case scopes.tooCostly():
		answer.Message += rulesTooCostly
	case found && !absent:
		answer.Result, answer.Message = v1alpha1.ResultApplied, "A lookup found it at Provider "+provider
		scopes.collectReceipt(&answer, lookup.Receipt, map[string]any{"tool": lookup.Tool.Tool})
	case absent && !found && foundErr == nil && absentErr == nil:
		answer.Result = v1alpha1.ResultNotApplied
		answer.Message = "A lookup proved that Provider " + provider + " does not have it"
	case said.isError:
		return failed("reported an error: " + said.text)
	}
	answer.Message += "."
	return answer, nil
}
