package cli

import (
	"context"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/client/requester"
	"actiongate.dev/actiongate/internal/integrity/redact"
)

func (s *session) dryRun(ctx context.Context, gate requester.Client, request *v1alpha1.ActionRequest, output *outputFormat) error {
	preview, err := gate.Preview(ctx, request)
	if err != nil {
		return err
	}
	if preview.Outcome = requester.OutcomeOf(preview); preview.Outcome == requester.OutcomeAllowed {
		// DISPATCHED and Sending would read as if something had left.
		preview.Phase, preview.Reason = "", ""
	}
	if output.structured() {
		err = output.print(s.Stdout, preview)
	} else {
		err = s.pageOn(s.Stdout).preview(preview)
	}
	if err != nil || preview.Outcome == requester.OutcomeAllowed {
		return err
	}
	return exitForState(preview.State)
}

func (p page) preview(preview v1alpha1.Preview) error {
	p.hanging("", "", "Dry run: nothing was created.", p.style.bold)
	p.blank()
	p.verdict(preview.State)
	if preview.Precondition != "" {
		p.labelled("Failed", "precondition "+preview.Precondition, unpainted)
	}
	p.targets(preview.Targets)
	if need := preview.Authority; need != nil {
		p.labelled("Level", string(need.Level), unpainted)
		for _, rule := range need.Rules {
			p.labelled("Rule", explainRule(rule), unpainted)
		}
	}
	if preview.ViewOmitted {
		p.labelled("View", "It is too large for a dry run.", unpainted)
	}
	if preview.View == nil {
		return nil
	}
	p.labelled("Summary", preview.View.Summary, unpainted)
	arguments, err := redact.Decode(preview.View.Arguments)
	// The same layout that an approver would get.
	imagined := &approver.Review{Approval: &v1alpha1.Approval{Spec: v1alpha1.ApprovalSpec{View: preview.View}}, Arguments: arguments}
	p.arguments(imagined)
	p.effect(imagined)
	return err
}
