package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/client/decisionfile"
)

func tidyCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "tidy DIR",
		Short: "Remove the decision files of Approvals that have ended",
		Long: `Remove the decision files below DIR whose Approvals have ended. Commit the result yourself.

A file stays if it holds anything but one Approval, or a refusal that could still end its
request. So does one whose Approval is missing, since that is what the wrong cluster looks like.`,
		Example:           `  kubectl actiongate tidy decisions/`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
	}
	var options decisionfile.TidyOptions
	flags := command.Flags()
	flags.BoolVar(&options.DryRun, "dry-run", false, "Say what would be removed, and remove nothing")
	flags.BoolVar(&options.Missing, "missing", false, "Also remove files whose Approval this cluster doesn't have")
	command.RunE = s.connected(func(ctx context.Context, args []string) error {
		options.Namespace = s.namespace
		files, err := decisionfile.Tidy(ctx, s.client, args[0], options)
		if err != nil {
			return err
		}
		var end error
		fine := func(file decisionfile.File) bool { return file.State != decisionfile.FileUnreadable }
		if unreadable := slices.DeleteFunc(slices.Clone(files), fine); len(unreadable) > 0 {
			end = fmt.Errorf("%d of %d files could not be tidied", len(unreadable), len(files))
		}
		if len(files) == 0 && s.output == "" {
			fmt.Fprintln(s.Stderr, "There are no decision files.")
		}
		report := map[string][]decisionfile.File{"files": files}
		return s.finish(end, report, func(p render.Page) { p.Tidied(files, options.DryRun) })
	})
	return s.withOutput(command)
}
