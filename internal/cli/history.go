package cli

import (
	"context"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/client/approver"
)

func historyCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "history NAME",
		Short: "Show one request's timeline, from proposal to receipt",
		Long: `Show who proposed, who decided, each attempt and how it ended. NAME is a request or one of
its Approvals. It works after the request is deleted, for as long as its Operation is kept.`,
		Example:           `  kubectl actiongate history send-17 -n studio`,
		Args:              oneName,
		ValidArgsFunction: s.completeNames("ActionRequest"),
	}
	command.RunE = s.connected(func(ctx context.Context, args []string) error {
		history, err := approver.LoadHistory(ctx, s.client, s.namespace, args[0])
		if err != nil {
			return err
		}
		return s.finish(ExitOK, history, func(p render.Page) { p.History(history) })
	})
	return s.withOutput(command)
}
