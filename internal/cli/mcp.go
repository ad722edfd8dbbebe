package cli

import (
	"context"
	"errors"
	"io"
	"log/slog"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/mcp"
)

// agentIdentitySteps takes the refusal and the tenant.
const agentIdentitySteps = `%v.
Give the agent an identity of its own. A cluster administrator can run:
  kubectl -n %[2]s create serviceaccount assistant
  kubectl -n %[2]s create rolebinding assistant --clusterrole actiongate-requester --serviceaccount %[2]s:assistant
  kubectl create clusterrolebinding %[2]s-assistant --clusterrole actiongate-catalog --serviceaccount %[2]s:assistant
  token=$(kubectl -n %[2]s create token assistant --duration 8h)
  (umask 077 && kubectl config view --minify --flatten > assistant.kubeconfig)
  kubectl --kubeconfig assistant.kubeconfig config unset users
  kubectl --kubeconfig assistant.kubeconfig config set-credentials assistant --token "$token"
  kubectl --kubeconfig assistant.kubeconfig config set-context --current --user assistant
Then have its MCP client run: kubectl actiongate mcp --kubeconfig assistant.kubeconfig -n %[2]s`

func mcpCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use:   "mcp",
		Short: "Serve the actions that you may request as MCP tools, on stdio",
		Long: `Serve the Model Context Protocol on standard input and output. An MCP client starts this command.

There is one tool for each action that the identity may request in the namespace, and the tools
wait_for_request and cancel_request. No tool approves. Give the agent a kubeconfig of its own:
in a pod, its ServiceAccount is used. The identity needs the ClusterRole actiongate-catalog.

It refuses to start, or to make a request, as anyone who may approve or resolve in the namespace,
cluster administrators included: the agent would count as that person.`,
		Example: `  kubectl actiongate mcp --kubeconfig sales-agent.kubeconfig -n studio`,
		Args:    cobra.NoArgs,
		RunE: s.connected(func(ctx context.Context, _ []string) error {
			if render.IsTerminal(s.Stdin) {
				s.warn("this command speaks MCP, and is meant to be started by an MCP client")
			}
			stdio := &sdk.IOTransport{Reader: io.NopCloser(s.Stdin), Writer: nopWriteCloser{s.Stdout}}
			err := mcp.Serve(ctx, s.requester(), stdio, s.Version, slog.New(slog.NewTextHandler(s.Stderr, nil)))
			if refusal, decides := errors.AsType[*mcp.ApproverError](err); decides {
				return failWith(ExitDenied, agentIdentitySteps, refusal, s.namespace)
			}
			// A client ends its server by closing the input, or with a signal.
			if errors.Is(err, context.Canceled) {
				return nil
			}
			return err
		}),
	}
}

type nopWriteCloser struct{ io.Writer }

func (nopWriteCloser) Close() error { return nil }
