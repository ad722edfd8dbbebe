package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/internal/doctor"
	"actiongate.dev/actiongate/internal/safetext"
)

func doctorCommand(s *session) *cobra.Command {
	var options doctor.Options
	command := &cobra.Command{
		Use:   "doctor",
		Short: "Find set-ups that defeat the gate or stall it",
		Long: `Check the webhooks, what each requester may do besides requesting, whether enough people can approve each
action, whether a channel hears of level Notify, and that definitions, policies and providers are ready.
Each finding comes with its fix.

It changes nothing, and needs the ClusterRole actiongate-platform. It covers every tenant unless -n names one.
The exit code is 3 if it finds an error; warnings leave it 0.`,
		Example: `  kubectl actiongate doctor
  kubectl actiongate doctor -n studio --people founder,finance -o json`,
		Args: cobra.NoArgs,
	}
	flags := command.Flags()
	flags.StringVar(&options.OperatorNamespace, "operator-namespace", "", "The operator's namespace, if not that of the webhooks' Service")
	flags.StringSliceVar(&options.AgentGroups, "agent-groups", []string{"actiongate:agents"}, "The operator's flag of the same name")
	flags.StringSliceVar(&options.People, "people", nil, "Users and groups that may request but are not agents, and so may have other rights")
	flags.StringSliceVar(&options.SystemNamespaces, "system-namespaces", []string{"kube-system", "flux-system", "argocd", "velero"},
		"Namespaces whose ServiceAccounts are not taken for agents unless they request, or a role names the verb")
	output := outputFlag(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		c, namespace, err := s.connect()
		if err != nil {
			return err
		}
		if s.namespaceGiven() {
			options.Tenant = namespace
		}
		findings, err := doctor.Examine(command.Context(), c, options)
		if err != nil {
			return err
		}
		failed := 0
		for _, finding := range findings {
			if finding.Severity == doctor.SeverityError {
				failed++
			}
		}
		if output.structured() {
			err = output.print(s.Stdout, map[string][]doctor.Finding{"findings": findings})
		} else {
			s.printFindings(findings, failed)
		}
		if err == nil && failed > 0 {
			return ExitCheckFailed
		}
		return err
	}
	return command
}

func (s *session) printFindings(findings []doctor.Finding, failed int) {
	if len(findings) == 0 {
		fmt.Fprintln(s.Stdout, s.style.green("No problems found."))
		return
	}
	for _, finding := range findings {
		paint := s.style.yellow
		if finding.Severity == doctor.SeverityError {
			paint = s.style.red
		}
		fmt.Fprintf(s.Stdout, "%s %s: %s\n  %s\n  Fix: %s\n\n", paint(string(finding.Severity)), s.style.bold(string(finding.Problem)),
			safetext.Inert(finding.Subject), safetext.Inert(finding.Message), safetext.Inert(finding.Fix))
	}
	fmt.Fprintf(s.Stdout, "Errors: %d. Warnings: %d.\n", failed, len(findings)-failed)
}
