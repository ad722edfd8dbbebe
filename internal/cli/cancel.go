package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/client/requester"
)

const cancelPatience = 30 * time.Second

func cancelCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "cancel REQUEST",
		Short: "Withdraw a request that has not been sent",
		Long: `Withdraw a request for good, as its requester or with the verb resolve.
REQUEST is its name, or the key that it was made with.

An attempt that has left can't be called back. The exit code is 0 only if the request is
CANCELLED; it is 16 if it was already applied, and else that of its phase.`,
		Example:           `  kubectl actiongate cancel send-17 -n studio`,
		Args:              oneName,
		ValidArgsFunction: s.completeNames("ActionRequest"),
	}
	output := outputFlag(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		answer, err := s.cancel(command.Context(), args[0])
		if err != nil {
			return err
		}
		headline, code := "Not cancelled: it had already ended.", exitForPhase(answer.Phase)
		switch {
		case answer.Phase == v1alpha1.PhaseCancelled:
			headline, code = "Cancelled.", ExitOK
		case answer.Phase == v1alpha1.PhaseConfirmed:
			headline, code = "Not cancelled: it was already applied.", ExitConflict
		case answer.Phase == v1alpha1.PhasePartial:
			headline = "No further attempt will be made, but part of it was already applied."
		case answer.Phase == v1alpha1.PhaseOutcomeUnknown:
			headline = "No further attempt will be made, but one had already left."
		case !answer.Phase.Final():
			headline, code = "The cancellation is stored, but the request has not ended yet.", ExitPending
		}
		return s.tellOutcome(output, headline, answer.State, answer.Evidence, code)
	}
	return command
}

func (s *session) cancel(ctx context.Context, argument string) (requester.Report, error) {
	gate, err := s.gate()
	if err != nil {
		return requester.Report{}, err
	}
	name := requestName(argument)
	if name == argument {
		if _, err := approver.RequestName(ctx, gate.Kube, gate.Tenant, name); err != nil {
			return requester.Report{}, err
		}
	}
	answer, err := gate.Cancel(ctx, name)
	if err != nil {
		return answer, err
	}
	ctx, stop := context.WithTimeout(ctx, cancelPatience)
	defer stop()
	// The cancellation is stored, so a failure to watch must not look like its failure.
	if answer, err = gate.Wait(ctx, answer, requester.Stopped); err != nil {
		s.warn("could not follow the request: %v", err)
	}
	return answer, nil
}
