package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/agent"
	"actiongate.dev/actiongate/internal/view"
)

func waitCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "wait REQUEST",
		Short: "Wait for a request to end, and exit with its outcome's code",
		Long: `Show a request's progress until it ends. REQUEST is its name, or the key that it was made with.

The exit code is that of its phase at the end, or when --timeout runs out: see "help exit-codes".
Interrupting the command leaves the request as it is.`,
		Example:           `  kubectl actiongate wait send-17 -n studio --timeout 10m`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: s.completeNames("ActionRequest"),
	}
	timeout, output := waitTimeoutFlag(command), outputFlag(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		gate, err := s.gate()
		if err != nil {
			return err
		}
		// As `kubectl get -o name` and `kubectl wait` write it.
		key := strings.TrimPrefix(strings.TrimPrefix(args[0], "actionrequest."+v1alpha1.Group+"/"), "actionrequest/")
		answer, err := gate.Get(command.Context(), agent.NameFor(key))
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
func (s *session) awaitEnding(ctx context.Context, gate agent.Gate, answer agent.Answer, timeout time.Duration, output *outputFormat) error {
	waiting := ctx
	if timeout != 0 {
		var stop context.CancelFunc
		waiting, stop = context.WithTimeout(ctx, timeout)
		defer stop()
	}
	var shown v1alpha1.State
	answer, err := gate.Wait(waiting, answer, func(answer agent.Answer) bool {
		if !answer.Final && answer.State != shown {
			shown = answer.State
			fmt.Fprintln(s.ErrOut, time.Now().Format(time.TimeOnly), styleFor(s.ErrOut).phase(string(answer.Phase)), view.Inert(answer.Message))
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

// exitForState is exitForPhase that also knows a refusal by admission, which has no phase.
func exitForState(state v1alpha1.State) error {
	switch state.Outcome {
	case v1alpha1.OutcomeDenied:
		return ExitDenied
	case v1alpha1.OutcomeConflict:
		return ExitConflict
	default:
		return exitForPhase(state.Phase)
	}
}

func (s *session) printAnswer(answer agent.Answer, output *outputFormat) error {
	if output.structured() {
		return output.print(s.Out, answer)
	}
	p := pageOn(s.Out)
	p.labelled("Request", answer.Request, unpainted)
	p.labelled("Phase", string(answer.Phase), p.phaseColour(string(answer.Phase)))
	p.verdict(answer.State)
	p.labelled("Approval", answer.Approval, unpainted)
	if answer.Phase == v1alpha1.PhasePartial {
		for _, part := range answer.Parts {
			p.labelled("Part", sentences(fmt.Sprintf("%s: %s.", part.Name, cmp.Or(part.Result, "not tried")), part.Message), unpainted)
		}
	}
	if answer.Receipt != nil {
		p.labelled("Receipt", string(answer.Receipt.Raw), unpainted)
	}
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
