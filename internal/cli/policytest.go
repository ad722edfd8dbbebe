package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/policy/policytest"
)

func testCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "test PATH...",
		Short: "Test definitions and policies offline",
		Long: `Run policy tests with the operator's own evaluation. It needs no cluster, and calls no provider.

PATH is a test file, or a folder that is searched for YAML and JSON files with kind: PolicyTest.
Failures are printed as diffs, followed by the rules, budgets and preconditions that no case reached.
The exit code is 3 if a case fails, and 1 for a mistake in a file.`,
		Example: `  kubectl actiongate test policies/ --require-coverage`,
		Args:    cobra.MinimumNArgs(1),
	}
	verbose := command.Flags().Bool("verbose", false, "List the cases that passed too")
	requireCoverage := command.Flags().Bool("require-coverage", false,
		"Fail if a rule, budget or precondition is reached by no case, or there is none, or no test includes a policy")
	command.RunE = func(command *cobra.Command, paths []string) error {
		report, err := policytest.Run(command.Context(), paths...)
		if err != nil {
			return err
		}
		if *requireCoverage && len(report.Rules) == 0 {
			defer fmt.Fprintln(s.Stderr,
				"The tests include no rule, budget or precondition, so there is nothing to cover.",
				"Check their include, or drop --require-coverage.")
		}
		code := exitForCheck(len(report.Failed()) > 0 || *requireCoverage && !report.Covered())
		// finish reports a failure to write.
		return s.finish(code, report, func(p render.Page) { _ = report.Text(p, *verbose) })
	}
	return s.withOutput(command)
}
