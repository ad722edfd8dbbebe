package cli

import (
	"context"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/doctor"
)

func doctorCommand(s *session) *cobra.Command {
	var options doctor.Options
	command := &cobra.Command{
		Use:   "doctor",
		Short: "Find set-ups that defeat the gate or stall it",
		Long: `Check the webhooks, what each requester may do besides requesting, whether enough people can approve each
action, whether a channel hears of level Notify, that definitions, policies and providers are ready, and that
the gateway runs and has no more rights than its agents. It warns of freezes in force, standing grants and shadow
policies. Each finding comes with its fix.

It changes nothing, and needs the ClusterRole actiongate-platform. It covers every tenant unless -n names one.
The exit code is 3 if it finds an error; warnings leave it 0.`,
		Example: `  kubectl actiongate doctor
  kubectl actiongate doctor -n studio --people founder,finance -o json`,
		Args: cobra.NoArgs,
	}
	flags := command.Flags()
	flags.StringVar(&options.OperatorNamespace, "operator-namespace", "",
		"The operator's namespace, if not that of the webhooks' Service")
	flags.StringSliceVar(&options.AgentGroups, "agent-groups", []string{"actiongate:agents"},
		"The operator's flag of the same name")
	flags.StringSliceVar(&options.People, "people", nil,
		"Users and groups that may request but are not agents, and so may have other rights")
	system := []string{"kube-system", "flux-system", "argocd", "velero"}
	flags.StringSliceVar(&options.SystemNamespaces, "system-namespaces", system,
		"Namespaces whose ServiceAccounts are not taken for agents unless they request, or a role names the verb")
	command.RunE = s.connected(func(ctx context.Context, _ []string) error {
		options.Tenant = *s.kubeFlags.Namespace
		findings, err := doctor.Examine(ctx, s.client, options)
		if err != nil {
			return err
		}
		failed := 0
		for _, finding := range findings {
			if finding.Severity == doctor.SeverityError {
				failed++
			}
		}
		report := map[string][]doctor.Finding{"findings": findings}
		return s.finish(exitForCheck(failed > 0), report, func(p render.Page) { p.Findings(findings, failed) })
	})
	return s.withOutput(command)
}
