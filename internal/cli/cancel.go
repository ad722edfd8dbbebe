package cli

import (
	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/review"
)

func cancelCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "cancel NAME",
		Short: "Withdraw a request that has not been sent",
		Long: `Withdraw a request for good, as its requester or with the verb resolve.

An attempt that has left can't be called back. The exit code is 0 only if the request is
CANCELLED; it is 16 if it was already applied, and else that of its phase.`,
		Example:           `  kubectl actiongate cancel send-17 -n studio`,
		Args:              oneName,
		ValidArgsFunction: s.completeNames("ActionRequest"),
	}
	output := outputFlag(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		c, namespace, err := s.connect()
		if err != nil {
			return err
		}
		request, err := review.Cancel(command.Context(), c, namespace, args[0])
		if err != nil {
			return err
		}
		status := request.Status
		headline, code := "Not cancelled: it had already ended.", exitForPhase(status.Phase)
		switch {
		case status.Phase == v1alpha1.PhaseCancelled:
			headline, code = "Cancelled.", ExitOK
		case status.Phase == v1alpha1.PhaseConfirmed:
			headline, code = "Not cancelled: it was already applied.", ExitConflict
		case status.Phase == v1alpha1.PhaseOutcomeUnknown:
			headline = "No further attempt will be made, but one had already left."
		case !status.Phase.Final():
			headline, code = "The cancellation is stored, but the request has not ended yet.", ExitPending
		}
		return s.tellOutcome(output, headline, status.State, status.Evidence, code)
	}
	return command
}
