package policytest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"sigs.k8s.io/yaml"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/requester"
	"actiongate.dev/actiongate/internal/manifest"
)

// expectation is what a case asserts. What it leaves out is not compared.
type expectation struct {
	Outcome      v1alpha1.Outcome `json:"outcome,omitempty"`
	Reason       v1alpha1.Reason  `json:"reason,omitempty"`
	Precondition string           `json:"precondition,omitempty"`
	// Message is a part of the message.
	Message   string         `json:"message,omitempty"`
	Level     v1alpha1.Level `json:"level,omitempty"`
	Rules     []string       `json:"rules,omitzero"`
	Approvals *int32         `json:"approvals,omitempty"`
	Approvers []requirement  `json:"approvers,omitzero"`
	Notify    *bool          `json:"notify,omitempty"`
	Summary   string         `json:"summary,omitempty"`
	// Grant names the grant that would stand for the approval.
	Grant string `json:"grant,omitempty"`
	// Shadow has the result of every shadow policy that applies.
	Shadow []shadowResult `json:"shadow,omitzero"`
	// Effect is a part of the rendered effect.
	Effect json.RawMessage `json:"effect,omitempty"`
}

// requirement keeps `groups: []`, which says that any approver will do, apart from groups that are not compared.
type requirement struct {
	Count  int32    `json:"count"`
	Groups []string `json:"groups,omitzero"`
}

type shadowResult struct {
	Policy string                `json:"policy"`
	Change v1alpha1.ShadowChange `json:"change"`
	Level  v1alpha1.Level        `json:"level,omitempty"`
	Cause  string                `json:"cause,omitempty"`
}

// ruledReasons come from a rule, budget or precondition. Any other stop may come from a slip in the case or in an
// expression, so a case must name it.
var ruledReasons = []v1alpha1.Reason{
	v1alpha1.ReasonForbidden, v1alpha1.ReasonHumanOnly, v1alpha1.ReasonBudgetExceeded,
	v1alpha1.ReasonPreconditionFailed, v1alpha1.ReasonPreconditionWaiting,
}

var expectable = []v1alpha1.Outcome{
	requester.OutcomeAllowed, v1alpha1.OutcomeRequiresReview, v1alpha1.OutcomeDenied, v1alpha1.OutcomeConflict,
	requester.OutcomePending,
}

func (e expectation) check() error {
	if reflect.ValueOf(e).IsZero() {
		return errors.New("expect is empty, so the case could never fail")
	}
	if e.Outcome != "" && !slices.Contains(expectable, e.Outcome) {
		return fmt.Errorf("expect.outcome must be one of %v", expectable)
	}
	for i, result := range e.Shadow {
		if result.Policy == "" || result.Change == "" {
			return fmt.Errorf("expect.shadow[%d] needs a policy and a change", i)
		}
	}
	if e.Effect == nil {
		return nil
	}
	var effect v1alpha1.RenderedEffect
	if err := manifest.Unmarshal(e.Effect, &effect); err != nil {
		return fmt.Errorf("expect.effect: %w", err)
	}
	if reflect.ValueOf(effect).IsZero() {
		return errors.New("expect.effect is empty, so it could never fail")
	}
	return nil
}

// observe puts a decision in the form of an expectation.
func observe(decision v1alpha1.Preview) (seen expectation, err error) {
	seen = expectation{
		Outcome: requester.OutcomeOf(decision), Reason: decision.Reason, Precondition: decision.Precondition,
		Message: decision.Message, Grant: decision.Grant, Shadow: []shadowResult{},
	}
	for _, result := range decision.Shadow {
		seen.Shadow = append(seen.Shadow, shadowResult{result.Policy, result.Change, result.Level, result.Cause})
	}
	if authority := decision.Authority; authority != nil {
		seen.Level, seen.Approvals, seen.Notify = authority.Level, &authority.Approvals, &authority.Notify
		seen.Approvers, seen.Rules = []requirement{}, []string{}
		for _, needed := range authority.Approvers {
			seen.Approvers = append(seen.Approvers, requirement{needed.Count, append([]string{}, needed.Groups...)})
		}
		for _, rule := range authority.Rules {
			if rule.Name != "" {
				seen.Rules = append(seen.Rules, rule.Owner+"/"+rule.Name)
			}
		}
		slices.Sort(seen.Rules)
	}
	if decision.View != nil {
		seen.Summary = decision.View.Summary
		seen.Effect, err = json.Marshal(decision.View.Effect)
	}
	return seen, err
}

// diff is empty where the decision meets the expectation.
func (e expectation) diff(decision v1alpha1.Preview, definition *v1alpha1.ActionDefinition) (string, error) {
	seen, err := observe(decision)
	if err != nil {
		return "", err
	}
	slices.Sort(e.Rules)
	for _, results := range [][]shadowResult{e.Shadow, seen.Shadow} {
		slices.SortFunc(results, func(a, b shadowResult) int { return cmp.Compare(a.Policy, b.Policy) })
	}
	if strings.Contains(seen.Message, e.Message) {
		seen.Message = e.Message
	}
	// A case that asks only for a level must not pass because something else stopped the request.
	goesOn := seen.Outcome == requester.OutcomeAllowed || seen.Outcome == v1alpha1.OutcomeRequiresReview
	foreseen := e.Reason != "" || e.Precondition != "" || e.Message != "" || e.Level == v1alpha1.LevelForbidden
	if !goesOn && !foreseen {
		e.Outcome = cmp.Or(e.Outcome, "allowed or requires_review")
	}
	if !goesOn && !slices.Contains(ruledReasons, seen.Reason) {
		e.Reason = cmp.Or(e.Reason, "a rule, budget or precondition, unless the case names another")
	}
	e.excludeUnnamed(seen, decision.Phase)

	want, wantErr := plain(e)
	got, gotErr := plain(seen)
	declared, declaredErr := json.Marshal(definition.Spec)
	wantText, wantTextErr := yaml.Marshal(want)
	gotText, gotTextErr := yaml.Marshal(narrow(got, want, declared))
	if err := errors.Join(wantErr, gotErr, declaredErr, wantTextErr, gotTextErr); err != nil {
		return "", err
	}
	return udiff.Unified("expected", "actual", string(wantText), string(gotText)), nil
}

// excludeUnnamed makes a case fail on a wait, a grant or a shadow policy's error that it doesn't name. Each leaves
// the level as it is, and a wait behind a review even the outcome.
func (e *expectation) excludeUnnamed(seen expectation, phase v1alpha1.Phase) {
	const none = "none, unless the case names one"
	if seen.Reason == v1alpha1.ReasonFrozen {
		e.Reason = cmp.Or(e.Reason, "not Frozen, unless the case says so")
	}
	waits := seen.Precondition != "" && !phase.Final()
	if waits && e.Reason != v1alpha1.ReasonPreconditionWaiting {
		e.Precondition = cmp.Or(e.Precondition, none)
	}
	if seen.Grant != "" && seen.Outcome == requester.OutcomeAllowed {
		e.Grant = cmp.Or(e.Grant, none)
	}
	failed := func(result shadowResult) bool { return result.Change == v1alpha1.ShadowError }
	if e.Shadow == nil && slices.ContainsFunc(seen.Shadow, failed) {
		e.Shadow = []shadowResult{}
	}
}

func plain(e expectation) (any, error) {
	raw, err := json.Marshal(e)
	if err != nil {
		return nil, err
	}
	return manifest.Value(raw)
}

// narrow keeps only the fields that want mentions; one that is absent becomes null. Lists keep their length.
// A misspelt key is always absent, so for one that the definition lacks, a field of nearly that name is kept too.
func narrow(got, want any, definition []byte) any {
	switch want := want.(type) {
	case map[string]any:
		if got, ok := got.(map[string]any); ok && len(want) > 0 {
			kept := map[string]any{}
			for key := range want {
				kept[key] = narrow(got[key], want[key], definition)
				if want[key] != nil || bytes.Contains(definition, []byte(strconv.Quote(key))) {
					continue
				}
				if meant := meantBy(key, maps.Keys(got)); meant != "" && want[meant] == nil {
					kept[meant] = got[meant]
				}
			}
			return kept
		}
	case []any:
		if got, ok := got.([]any); ok {
			for i := range min(len(got), len(want)) {
				got[i] = narrow(got[i], want[i], definition)
			}
		}
	}
	return got
}
