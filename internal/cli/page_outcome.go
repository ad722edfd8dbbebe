package cli

import (
	"cmp"
	"fmt"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/requester"
)

// tellOutcome ends a command with a headline and where the request stands.
func (s *session) tellOutcome(output *outputFormat, headline string, state v1alpha1.State, evidence v1alpha1.Evidence, code error) error {
	if output.structured() {
		if err := output.print(s.Stdout, struct {
			v1alpha1.State
			v1alpha1.Evidence
		}{state, evidence}); err != nil {
			return err
		}
		return code
	}
	p := s.pageOn(s.Stdout)
	p.hanging("", "  ", headline, p.style.bold)
	p.outcome(state, evidence)
	return code
}

func (s *session) printAnswer(answer requester.Report, output *outputFormat) error {
	if output.structured() {
		return output.print(s.Stdout, answer)
	}
	p := s.pageOn(s.Stdout)
	p.labelled("Request", answer.Request, unpainted)
	p.labelled("Phase", string(answer.Phase), p.phaseColour(string(answer.Phase)))
	p.verdict(answer.State)
	p.labelled("Approval", answer.Approval, unpainted)
	p.evidence(answer.Phase, answer.Evidence)
	if answer.Result != nil {
		p.labelled("Result", string(answer.Result.Raw), unpainted)
	}
	p.labelled("Next", answer.Next, unpainted)
	return nil
}

// verdict writes a state's typed outcome and its explanation.
func (p page) verdict(state v1alpha1.State) {
	outcome := string(state.Outcome)
	if state.Reason != "" {
		outcome += " (" + string(state.Reason) + ")"
	}
	p.labelled("Outcome", outcome, unpainted)
	p.labelled("Message", state.Message, unpainted)
	p.labelled("Remedy", state.Remedy, unpainted)
}

// outcome writes where a request stands, with its evidence.
func (p page) outcome(state v1alpha1.State, evidence v1alpha1.Evidence) {
	p.labelled("Outcome", sentences(string(state.Phase)+".", state.Message), p.phaseColour(string(state.Phase)))
	p.evidence(state.Phase, evidence)
}

func (p page) evidence(phase v1alpha1.Phase, evidence v1alpha1.Evidence) {
	if phase == v1alpha1.PhasePartial {
		for _, part := range evidence.Parts {
			p.labelled("Part", sentences(fmt.Sprintf("%s: %s.", part.Name, cmp.Or(part.Result, "not tried")), part.Message), unpainted)
		}
	}
	if evidence.Receipt != nil {
		p.labelled("Receipt", string(evidence.Receipt.Raw), unpainted)
	}
}
