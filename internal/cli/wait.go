package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli/render"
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
			fmt.Fprintln(s.Stderr, time.Now().Format(time.TimeOnly), phase, safetext.Inert(report.Message))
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
