package cli

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/client/requester"
	"actiongate.dev/actiongate/internal/safetext"
)

func waitCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "wait REQUEST",
		Short: "Wait for a request to end, and exit with its outcome's code",
		Long: `Show a request's progress until it ends. REQUEST is its name, or the key that it was made with.

The exit code is that of its phase at the end, or when --timeout runs out: see "help exit-codes".
Interrupting the command leaves the request as it is.`,
		Example:           `  kubectl actiongate wait send-17 -n studio --timeout 10m`,
		Args:              oneName,
		ValidArgsFunction: s.completeNames("ActionRequest"),
	}
	timeout := waitTimeoutFlag(command)
	command.RunE = s.connected(func(ctx context.Context, args []string) error {
		report, err := s.requester().Get(ctx, requestName(args[0]))
		if err != nil {
			return err
		}
		return s.waitForEnd(ctx, report, *timeout)
	})
	return s.withOutput(command)
}

func waitTimeoutFlag(command *cobra.Command) *time.Duration {
	return command.Flags().Duration("timeout", 0,
		"How long to wait, such as 30s or 10m; 0 waits until the request ends")
}

// waitForEnd writes progress to Stderr and the last report to Stdout.
func (s *session) waitForEnd(ctx context.Context, report requester.Report, timeout time.Duration) error {
	waiting := ctx
	if timeout != 0 {
		var stop context.CancelFunc
		waiting, stop = context.WithTimeout(ctx, timeout)
		defer stop()
	}
	var shown v1alpha1.State
	report, err := s.requester().Wait(waiting, report, func(report requester.Report) bool {
		if !report.Final && report.State != shown {
			shown = report.State
			phase := s.pageOn(s.Stderr).Phase(string(report.Phase))
			fmt.Fprintln(s.Stderr, time.Now().Format("15:04:05 MST"), phase, safetext.Readable(report.Message))
		}
		return report.Final
	})
	if err != nil {
		return fmt.Errorf("waiting for request %s: %w", report.Request, err)
	}
	if !report.Final && ctx.Err() != nil {
		return failWith(ExitAborted, "interrupted; request %s goes on", report.Request)
	}
	return s.finish(exitFor(report.State), report, func(p render.Page) { p.Report(report) })
}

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

func oneName(command *cobra.Command, args []string) error {
	if len(args) != 1 || args[0] == "" {
		return fmt.Errorf("%s takes one name, such as send-17", command.Name())
	}
	return nil
}

// requestName reads NAME, KIND/NAME as kubectl takes it, or else the key that the request was made with.
func requestName(argument string) string {
	for _, kind := range []string{"actionrequest." + v1alpha1.Group, "actionrequest", "actionrequests", "areq"} {
		if name, found := strings.CutPrefix(argument, kind+"/"); found {
			return requester.NameFor(name)
		}
	}
	return requester.NameFor(argument)
}
