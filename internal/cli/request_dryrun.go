package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/agent"
	"actiongate.dev/actiongate/internal/review"
)

func (s *session) dryRun(ctx context.Context, gate agent.Gate, request *v1alpha1.ActionRequest, output *outputFormat) error {
	preview, err := gate.Preview(ctx, request)
	if err != nil {
		return err
	}
	if preview.Outcome = agent.OutcomeOf(preview); preview.Outcome == agent.OutcomeAllowed {
		// DISPATCHED and Sending would read as if something had left.
		preview.Phase, preview.Reason = "", ""
	}
	if output.structured() {
		err = output.print(s.Out, preview)
	} else {
		s.printPreview(preview)
	}
	if err != nil || preview.Outcome == agent.OutcomeAllowed {
		return err
	}
	return exitForState(preview.State)
}

func (s *session) printPreview(preview v1alpha1.Preview) {
	fmt.Fprintln(s.Out, s.style.bold("Dry run: nothing was created."))
	s.labelled("Outcome", outcomeWithReason(preview.State))
	s.labelled("Precondition", preview.Precondition)
	s.labelled("Message", preview.Message)
	s.labelled("Remedy", preview.Remedy)
	if authority := preview.Authority; authority != nil {
		s.labelled("Level", string(authority.Level))
		if authority.Approvals > 0 {
			s.labelled("Approvals", fmt.Sprint(authority.Approvals))
		}
		for _, requirement := range authority.Approvers {
			s.labelled("Approvers", fmt.Sprintf("%d from %s", requirement.Count, cmp.Or(strings.Join(requirement.Groups, " or "), "any group")))
		}
		for _, rule := range authority.Rules {
			name := strings.TrimSuffix(rule.Owner+"/"+rule.Name, "/")
			s.labelled("Rule", strings.TrimSpace(fmt.Sprintf("%s %s asks for %s. %s", rule.Source, name, rule.Level, rule.Message)))
		}
	}
	for _, target := range preview.Targets {
		s.labelled("Target", fmt.Sprintf("%s: %s %s, version %s", target.Role, target.Kind, target.Name, target.Version))
	}
	if preview.ViewOmitted {
		s.labelled("View", "Too large for a dry run.")
	}
	if shown := preview.View; shown != nil {
		s.labelled("Summary", shown.Summary)
		if shown.Arguments != nil {
			s.labelled("Arguments", fieldLines("", review.FieldsOfJSON(shown.Arguments.Raw))...)
		}
		for _, step := range review.Steps(shown.Effect) {
			s.labelled("Effect", append([]string{step.Title}, fieldLines("  ", step.Fields)...)...)
		}
	}
}
