package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/client/requester"
)

const cancelTimeout = 30 * time.Second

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
	command.RunE = s.connected(func(ctx context.Context, args []string) error {
		name := requestName(args[0])
		// A bare name is refused if it is also that of another request's Approval.
		if name == args[0] {
			if _, err := approver.RequestName(ctx, s.client, s.namespace, name); err != nil {
				return err
			}
		}
		report, err := s.requester().Cancel(ctx, name)
		if err != nil {
			return err
		}
		ctx, stop := context.WithTimeout(ctx, cancelTimeout)
		defer stop()
		report, err = s.requester().Wait(ctx, report, requester.Stopped)
		if err != nil {
			// The cancellation is stored, so this must not look like its failure.
			s.warn("could not follow the request: %v", err)
		}
		headline, code := "Not cancelled: it had already ended.", exitFor(report.State)
		switch {
		case report.Phase == v1alpha1.PhaseCancelled:
			headline, code = "Cancelled.", ExitOK
		case report.Phase == v1alpha1.PhaseConfirmed:
			headline, code = "Not cancelled: it was already applied.", ExitConflict
		case report.Phase == v1alpha1.PhasePartial:
			headline = "No further attempt will be made, but part of it was already applied."
		case report.Phase == v1alpha1.PhaseOutcomeUnknown:
			headline = "No further attempt will be made, but one had already left."
		case !report.Phase.Final():
			headline, code = "The cancellation is stored, but the request has not ended yet.", ExitPending
		}
		return s.finishWithOutcome(code, headline, outcome{report.State, report.Evidence})
	})
	return s.withOutput(command)
}

// outcome is what -o prints after cancel and resolve.
type outcome struct {
	v1alpha1.State
	v1alpha1.Evidence
}

// finishWithOutcome ends a command with a headline and where the request stands.
func (s *session) finishWithOutcome(code ExitCode, headline string, outcome outcome) error {
	return s.finish(code, outcome, func(p render.Page) {
		p.Headline(headline, p.Bold)
		p.Outcome(outcome.State, outcome.Evidence)
	})
}
