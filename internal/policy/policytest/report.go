package policytest

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/safetext"
)

// Report is the result of a run.
type Report struct {
	Cases []Result `json:"cases"`
	// Rules are all the rules, budgets and preconditions in the tests' manifests.
	Rules []Rule `json:"rules"`
	// Untested are the definitions and policies below the folders of the run that no test includes.
	Untested []Untested `json:"untested,omitempty"`
}

// Result is how one case ended.
type Result struct {
	File   string `json:"file"`
	Name   string `json:"name"`
	Passed bool   `json:"passed"`
	// Diff compares what was expected with what the gate decided.
	Diff string `json:"diff,omitempty"`
	// Decision is the gate's outcome and message for a case that failed.
	Decision string `json:"decision,omitempty"`
}

// Rule is reached where a case matches a rule, exceeds a budget or fails a precondition.
type Rule struct {
	// Source is where its definition or policy is declared.
	Source string `json:"source"`
	// Type is "definition rule", "policy rule", "budget" or "precondition".
	Type string `json:"type"`
	// Name is owner/name.
	Name    string `json:"name"`
	Reached bool   `json:"reached"`
}

// Untested is a definition or policy that no test includes.
type Untested struct {
	Source string `json:"source"`
	// Name is Kind/name.
	Name string `json:"name"`
}

// Covered reports whether there are rules, every one was reached, and nothing was left out of the tests.
func (r *Report) Covered() bool {
	return len(r.Rules) > 0 && len(r.Unreached()) == 0 && len(r.Untested) == 0
}

// Failed returns the cases that did not pass.
func (r *Report) Failed() []Result {
	return slices.DeleteFunc(slices.Clone(r.Cases), func(result Result) bool { return result.Passed })
}

// Unreached returns the rules that no case reached.
func (r *Report) Unreached() []Rule {
	return slices.DeleteFunc(slices.Clone(r.Rules), func(rule Rule) bool { return rule.Reached })
}

// Text writes the report for a terminal. Cases that passed are listed only if verbose.
func (r *Report) Text(out io.Writer, verbose bool) error {
	var text strings.Builder
	for _, result := range r.Cases {
		switch {
		case !result.Passed:
			fmt.Fprintf(&text, "FAIL  %s: %s\n", result.File, safetext.Inert(result.Name))
			for line := range strings.Lines(result.Diff) {
				text.WriteString("      " + line)
			}
			fmt.Fprintf(&text, "      The gate said: %s\n\n", result.Decision)
		case verbose:
			fmt.Fprintf(&text, "ok    %s: %s\n", result.File, safetext.Inert(result.Name))
		}
	}
	failed, unreached := len(r.Failed()), r.Unreached()
	for _, rule := range unreached {
		fmt.Fprintf(&text, "No case reached %s %s (%s)\n", rule.Type, rule.Name, rule.Source)
	}
	for _, object := range r.Untested {
		fmt.Fprintf(&text, "No test includes %s (%s)\n", object.Name, object.Source)
	}
	fmt.Fprintf(&text, "%d passed, %d failed; %d of %d rules reached\n",
		len(r.Cases)-failed, failed, len(r.Rules)-len(unreached), len(r.Rules))
	_, err := io.WriteString(out, safetext.InertLines(text.String()))
	return err
}

const (
	typePrecondition   = "precondition"
	typeDefinitionRule = "definition rule"
	typePolicyRule     = "policy rule"
	typeBudget         = "budget"
)

var ruleTypes = map[v1alpha1.RuleSource]string{
	v1alpha1.SourceDefinition: typeDefinitionRule, v1alpha1.SourcePolicy: typePolicyRule,
	v1alpha1.SourceBudget: typeBudget,
}

// rules lists all that a case could reach.
func (w *world) rules() (rules []Rule) {
	add := func(kind, owner, ruleType, name string) {
		rules = append(rules, Rule{Source: w.sources[kind+"/"+owner], Type: ruleType, Name: owner + "/" + name})
	}
	for _, definition := range w.definitions {
		for _, precondition := range definition.Spec.Preconditions {
			add("ActionDefinition", definition.Name, typePrecondition, precondition.Name)
		}
		for _, rule := range definition.Spec.Authority.Rules {
			add("ActionDefinition", definition.Name, typeDefinitionRule, rule.Name)
		}
	}
	for _, policy := range w.policies {
		for _, precondition := range policy.Spec.Preconditions {
			add("ActionPolicy", policy.Name, typePrecondition, precondition.Name)
		}
		for _, rule := range policy.Spec.Rules {
			add("ActionPolicy", policy.Name, typePolicyRule, rule.Name)
		}
		for _, budget := range policy.Spec.Budgets {
			add("ActionPolicy", policy.Name, typeBudget, budget.Name)
		}
	}
	return rules
}

func reaches(rule Rule, action string, decision v1alpha1.Preview) bool {
	owner, name, _ := strings.Cut(rule.Name, "/")
	caused := func(result v1alpha1.ShadowResult) bool {
		cause := strings.TrimPrefix(rule.Type, "policy ") + " " + name
		return result.Policy == owner && result.Cause == cause && result.Change != v1alpha1.ShadowError
	}
	if slices.ContainsFunc(decision.Shadow, caused) {
		return true
	}
	if rule.Type == typePrecondition {
		// Only the message says whose precondition it is.
		_, policy, isPolicys := strings.Cut(decision.Message, "(precondition "+name+" of policy ")
		owns := isPolicys && strings.HasPrefix(policy, owner+")") || !isPolicys && owner == action
		return name == decision.Precondition && owns
	}
	return decision.Authority != nil &&
		slices.ContainsFunc(decision.Authority.Rules, func(m v1alpha1.MatchedRule) bool {
			return ruleTypes[m.Source] == rule.Type && m.Owner+"/"+m.Name == rule.Name
		})
}

// cover counts a rule once, however many tests include its file.
func (r *Report) cover(w *world, action string, decision v1alpha1.Preview) {
	for _, rule := range w.rules() {
		known := first(r.Rules, func(other *Rule) bool {
			return other.Source == rule.Source && other.Type == rule.Type && other.Name == rule.Name
		})
		if known == nil {
			r.Rules = append(r.Rules, rule)
			known = &r.Rules[len(r.Rules)-1]
		}
		known.Reached = known.Reached || reaches(rule, action, decision)
	}
}
