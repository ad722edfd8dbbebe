package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/api/v1alpha1"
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
	timeout, output := waitTimeoutFlag(command), outputFlag(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		gate, err := s.gate()
		if err != nil {
			return err
		}
		answer, err := gate.Get(command.Context(), requestName(args[0]))
		if err != nil {
			return err
		}
		return s.awaitEnding(command.Context(), gate, answer, *timeout, output)
	}
	return command
}

func waitTimeoutFlag(command *cobra.Command) *time.Duration {
	return command.Flags().Duration("timeout", 0, "How long to wait, such as 30s or 10m; 0 waits until the request ends")
}

// awaitEnding writes progress to ErrOut and the last answer to Out.
func (s *session) awaitEnding(ctx context.Context, gate requester.Client, answer requester.Report, timeout time.Duration, output *outputFormat) error {
	waiting := ctx
	if timeout != 0 {
		var stop context.CancelFunc
		waiting, stop = context.WithTimeout(ctx, timeout)
		defer stop()
	}
	var shown v1alpha1.State
	answer, err := gate.Wait(waiting, answer, func(answer requester.Report) bool {
		if !answer.Final && answer.State != shown {
			shown = answer.State
			fmt.Fprintln(s.Stderr, time.Now().Format(time.TimeOnly), s.styleFor(s.Stderr).phase(string(answer.Phase)), safetext.Inert(answer.Message))
		}
		return answer.Final
	})
	if err != nil {
		return fmt.Errorf("waiting for request %s: %w", answer.Request, err)
	}
	if !answer.Final && ctx.Err() != nil {
		return failWith(ExitAborted, "interrupted; request %s goes on", answer.Request)
	}
	if err := s.printAnswer(answer, output); err != nil {
		return err
	}
	return exitForState(answer.State)
}
