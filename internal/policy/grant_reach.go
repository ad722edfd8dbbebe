package policy

import (
	"fmt"
	"slices"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/levels"
	"actiongate.dev/actiongate/internal/status"
)

// GrantPreview is what a dry run of a grant reports, in the annotation AnnotationPreview.
type GrantPreview struct {
	// Limits are the definition's, which an approver may have no right to read.
	Limits v1alpha1.GrantLimits `json:"limits"`
	// Covered are the requests under review that the grant could serve at once. Unchecked ones may be among them.
	Covered   []string `json:"covered,omitempty"`
	Unchecked []string `json:"unchecked,omitempty"`
	Warnings  []string `json:"warnings,omitempty"`
}

// CheckGrantReach refuses a grant that could serve no request, whatever its condition. It returns a warning for each
// rule that asks for one approval which the maker can't give.
func CheckGrantReach(
	maker v1alpha1.Principal, definition *v1alpha1.ActionDefinition,
	policies []v1alpha1.ActionPolicy, tenantLabels map[string]string,
) (warnings []string, _ error) {
	const decideEach = "Decide its requests one by one, or ask someone who meets the rule to make the grant."
	var serves bool
	weigh := func(source v1alpha1.RuleSource, owner string, rule v1alpha1.Rule) (obstacle string) {
		name := Explain(v1alpha1.MatchedRule{Source: source, Owner: owner, Name: rule.Name})
		name = strings.TrimSuffix(name, ".")
		tally := countMaker(maker, v1alpha1.Authority{Approvers: rule.Approvers})
		switch {
		case levels.Below(rule.Level, v1alpha1.LevelReview):
		case rule.Level != v1alpha1.LevelReview:
			obstacle = fmt.Sprintf("%s asks for level %s", name, rule.Level)
		case !tally.Approved():
			obstacle = fmt.Sprintf("%s also needs %s", name, tally.Wanted())
			warnings = append(warnings, "Some requests will still be reviewed: "+obstacle+".")
		default:
			serves = true
		}
		return obstacle
	}
	never := func(why string) error {
		return status.Deny(v1alpha1.ReasonInvalid, "The grant could serve no request: "+why+".", decideEach)
	}

	// The definition's rules replace its default, so one of them that lets the maker through is enough.
	own := definition.Spec.Authority
	var obstacles []string
	for _, rule := range slices.Concat([]v1alpha1.Rule{{Level: own.Level, Approvers: own.Approvers}}, own.Rules) {
		obstacles = append(obstacles, weigh(v1alpha1.SourceDefinition, definition.Name, rule))
	}
	if !slices.Contains(obstacles, "") {
		return nil, never(strings.Join(obstacles, "; "))
	}
	for _, policy := range enforcedOn(definition, policies, tenantLabels) {
		for _, rule := range policy.Spec.Rules {
			obstacle := weigh(v1alpha1.SourcePolicy, policy.Name, rule)
			if obstacle != "" && rule.When == "" {
				return nil, never(obstacle)
			}
			obstacles = append(obstacles, obstacle)
		}
	}
	if !serves {
		none := fmt.Sprintf("%s is never at level Review for one approval of %s", definition.Name, maker.Username)
		obstacles = slices.DeleteFunc(obstacles, func(obstacle string) bool { return obstacle == "" })
		return nil, never(strings.Join(slices.Insert(obstacles, 0, none), "; "))
	}
	return warnings, nil
}
