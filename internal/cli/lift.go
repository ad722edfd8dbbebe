package cli

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/client/approver"
)

func liftCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "lift REQUEST --comment TEXT",
		Short: "Take back a mistaken Reject, so that the same may be asked for again",
		Long: `Make the gate forget the Reject of one request. You need the verb approve, and can't be the requester.

Nothing is sent: the request stays DENIED, and a new one needs the usual approval. A lift is on the
record, and can't be changed. The exit code is 0 only once a new request would not be refused for it.`,
		Example:           `  kubectl actiongate lift send-17 -n studio -m "I meant to reject send-18."`,
		Args:              oneName,
		ValidArgsFunction: s.completeNames("Operation"),
	}
	comment := command.Flags().StringP("comment", "m", "", "Why the Reject was a mistake, for the record")
	command.PreRunE = func(*cobra.Command, []string) error {
		switch {
		case strings.TrimSpace(*comment) == "":
			return usageError("--comment must say why the Reject was a mistake")
		case utf8.RuneCountInString(*comment) > maxCommentRunes:
			return usageError("--comment is longer than %d characters", maxCommentRunes)
		}
		return nil
	}
	command.RunE = s.connected(func(ctx context.Context, args []string) error {
		name, err := approver.RequestName(ctx, s.client, s.namespace, args[0])
		if err != nil {
			return err
		}
		lift, inForce, err := approver.Lift(ctx, s.client, s.namespace, name, *comment)
		if err != nil {
			return err
		}
		headline, code := "Lifted. Request "+name+" stays as it ended; the agent may ask again under a new key.", ExitOK
		if !inForce {
			headline, code = "The lift is stored, but the operator has not acted on it yet.", ExitPending
		}
		return s.finish(code, lift, func(p render.Page) { p.Headline(headline, p.Bold) })
	})
	return s.withOutput(command)
}
