package cli

import (
	"context"
	"errors"
	"log/slog"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/internal/mcp"
)

func mcpCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use:   "mcp",
		Short: "Serve the actions that you may request as MCP tools, on stdio",
		Long: `Serve the Model Context Protocol on standard input and output. An MCP client starts this command.

There is one tool for each action that the identity may request in the namespace, and the tools
wait_for_request and cancel_request. No tool approves. Give the agent a kubeconfig of its own:
in a pod, its ServiceAccount is used. The identity needs the ClusterRole actiongate-catalog.`,
		Example: `  kubectl actiongate mcp --kubeconfig sales-agent.kubeconfig -n studio`,
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			gate, err := s.gate()
			if err != nil {
				return err
			}
			if isTerminal(s.In) {
				s.warn("this command speaks MCP, and is meant to be started by an MCP client")
			}
			err = mcp.Serve(command.Context(), gate, &sdk.StdioTransport{}, s.version, slog.New(slog.NewTextHandler(s.ErrOut, nil)))
			// A client ends its server by closing the input, or with a signal.
			if errors.Is(err, context.Canceled) {
				return nil
			}
			return err
		},
	}
}
