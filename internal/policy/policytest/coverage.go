package policytest

import (
	"slices"

	"actiongate.dev/actiongate/api/v1alpha1"
)

const (
	typePrecondition   = "precondition"
	typeDefinitionRule = "definition rule"
	typePolicyRule     = "policy rule"
	typeBudget         = "budget"
)

var ruleTypes = map[v1alpha1.RuleSource]string{
	v1alpha1.SourceDefinition: typeDefinitionRule, v1alpha1.SourcePolicy: typePolicyRule, v1alpha1.SourceBudget: typeBudget,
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
	if rule.Type == typePrecondition {
		return rule.Name == action+"/"+decision.Precondition
	}
	return decision.Authority != nil && slices.ContainsFunc(decision.Authority.Rules, func(matched v1alpha1.MatchedRule) bool {
		return ruleTypes[matched.Source] == rule.Type && matched.Owner+"/"+matched.Name == rule.Name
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
