package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"actiongate.dev/actiongate/config"
	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/gateway/enrol"
)

func enrolCommand(s *session) *cobra.Command {
	var agent enrol.Agent
	command := &cobra.Command{
		Use:     "enrol NAME -n TENANT",
		Aliases: []string{"enroll"},
		Short:   "Print the manifests that let an agent use the gateway",
		Long: `Print an agent's ServiceAccount, its right to request, and the gateway's right to act as that one
ServiceAccount. It needs no cluster. How the agent connects is written to standard error.

Applying an agent's manifests again replaces its actions and its subject, so give all of them each time.
Other agents are not affected.`,
		Example: `  kubectl actiongate enrol assistant -n studio --actions send-quote | kubectl apply -f -
  kubectl actiongate enrol helpdesk -n studio --oidc-subject 0oa1b2c3 | kubectl apply -f -`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags := command.Flags()
	flags.StringSliceVar(&agent.Actions, "actions", nil, "The only actions that it may request (default: every action)")
	flags.StringVar(&agent.OIDCSubject, "oidc-subject", "",
		"The sub claim of the agent's tokens, if they come from the gateway's OIDC issuer")
	flags.StringVar(&agent.OperatorNamespace, "operator-namespace", config.DefaultNamespace,
		"The namespace of the operator and the gateway")
	completeWith(command, "actions", s.completeActionList)
	completeWith(command, "oidc-subject", cobra.NoFileCompletions)
	completeWith(command, "operator-namespace", completer(s.namespaceNames))
	command.RunE = func(_ *cobra.Command, args []string) error {
		agent.Name, agent.Tenant = args[0], *s.kubeFlags.Namespace
		if !s.namespaceGiven() {
			return usageError("no tenant is given: name the agent's namespace with -n")
		}
		if err := refuseBlank(flags, "actions", "oidc-subject"); err != nil {
			return err
		}
		objects, err := enrol.Objects(agent)
		if err != nil {
			return usageError("%v", err)
		}
		format := render.YAML
		for _, object := range objects {
			fmt.Fprintln(s.Stdout, "---")
			if err := format.Print(s.Stdout, object); err != nil {
				return err
			}
		}
		s.explainEnrolment(agent)
		return nil
	}
	return command
}

// refuseBlank catches an unset shell variable: quoted, it leaves a flag blank; unquoted, the flag takes the next one.
func refuseBlank(flags *pflag.FlagSet, names ...string) error {
	for _, name := range names {
		flag := flags.Lookup(name)
		value := flag.Value.String()
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			value = strings.Join(list.GetSlice(), ",")
		}
		word, _, _ := strings.Cut(value, "=")
		next, dashed := strings.CutPrefix(word, "--")
		tookFlag := dashed && flags.Lookup(next) != nil
		if flag.Changed && strings.TrimSpace(value) == "" || tookFlag {
			return usageError("--%s is blank: give it a value, or leave the flag out", name)
		}
	}
	return nil
}

func (s *session) explainEnrolment(agent enrol.Agent) {
	actions := "every action, present and future. Name only some with --actions"
	if agent.Actions != nil {
		actions = strings.Join(agent.Actions, ", ")
	}
	token := fmt.Sprintf("kubectl create token %s -n %s --audience URL --duration 24h", agent.Name, agent.Tenant)
	if agent.OIDCSubject != "" {
		token = fmt.Sprintf("one from the gateway's OIDC issuer, with subject %q and audience URL", agent.OIDCSubject)
	}
	fmt.Fprintf(s.Stderr, `Once this is applied, %[1]s may request in %[2]s: %[3]s.
With URL standing for the gateway's --url, exactly, give the agent:
  MCP server:    URL/mcp/%[2]s
  Bearer token:  %[4]s
To check it:     kubectl actiongate doctor -n %[2]s
To withdraw it:  kubectl delete rolebindings,roles -n %[2]s -l %[5]s=%[1]s
`, agent.Name, agent.Tenant, actions, token, enrol.AgentLabel)
}
