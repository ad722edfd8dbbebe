package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/review"
)

func resolveCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "resolve NAME --outcome Applied|NotApplied --evidence TEXT",
		Short: "Say what really happened to an unknown or partial outcome",
		Long: `Record what you found at the provider. "history NAME" shows the attempts and the operation key
to look for. You need the verb resolve, and can't be the requester.

NotApplied is refused while an attempt might still land. It ends the request FAILED or, with
--retry, lets the gate check and send it again. On a PARTIAL outcome either finding frees its targets.`,
		Example: `  kubectl actiongate resolve send-17 -n studio --outcome Applied --evidence "It is in the sent folder."
  kubectl actiongate resolve send-17 -n studio --outcome NotApplied --retry --evidence "Support found no trace."`,
		Args:              oneName,
		ValidArgsFunction: s.completeNames("Operation"),
	}
	output, flags := outputFlag(command), command.Flags()
	var finding v1alpha1.Resolution
	found := flags.String("outcome", "", "Applied or NotApplied")
	flags.StringVar(&finding.Evidence, "evidence", "", "What you checked, for the record")
	flags.BoolVar(&finding.Retry, "retry", false, "With NotApplied, send it again if it still holds")
	flags.Int32Var(&finding.Attempt, "attempt", 0, "The number of the last attempt that you checked; --retry needs it after more than one")
	completeWith(command, "outcome", cobra.FixedCompletions([]string{"Applied", "NotApplied"}, cobra.ShellCompDirectiveNoFileComp))
	command.RunE = func(command *cobra.Command, args []string) error {
		outcomes := map[string]v1alpha1.Result{"applied": v1alpha1.ResultApplied, "notapplied": v1alpha1.ResultNotApplied}
		finding.Outcome = outcomes[strings.ToLower(strings.ReplaceAll(*found, "-", ""))]
		switch {
		case finding.Outcome == "":
			return usageError("--outcome must be Applied or NotApplied")
		case strings.TrimSpace(finding.Evidence) == "":
			return usageError("--evidence must say what you checked")
		case finding.Retry && finding.Outcome == v1alpha1.ResultApplied:
			return usageError("--retry goes only with --outcome NotApplied")
		case finding.Retry && finding.Attempt == 0:
			// A colleague may have had it sent again since this person looked.
			finding.Attempt = 1
		}
		c, namespace, err := s.connect()
		if err != nil {
			return err
		}
		operation, err := review.Resolve(command.Context(), c, namespace, args[0], finding)
		if err != nil {
			return err
		}
		status := operation.Status
		if !status.Phase.Final() && operation.Spec.Resolution != nil {
			return s.tellOutcome(output, "Your finding is stored, but the operator has not acted on it yet.", status.State, status.Evidence, ExitPending)
		}
		return s.tellOutcome(output, "Resolved as "+string(finding.Outcome)+".", status.State, status.Evidence, ExitOK)
	}
	return command
}
