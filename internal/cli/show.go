package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/client/approver"
)

func showCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "show NAME",
		Short: "Read and verify exactly what would happen",
		Long: `Show a review in full: why it is needed, the arguments, the effect and what changed since
the first revision. NAME is a request or an Approval.

The hashes are recomputed here, and each long argument is checked against its digest.
If that fails the review is still shown, and the exit code is 4.`,
		Example: `  kubectl actiongate show send-17 -n studio
  kubectl actiongate show send-17 -n studio --copy message=letter.txt`,
		Args:              oneName,
		ValidArgsFunction: s.completeReviews,
	}
	var copies []string
	copyFlag(command, &copies)
	command.RunE = s.connected(func(ctx context.Context, args []string) error {
		r, err := s.loadReview(ctx, args[0], copies)
		if err != nil {
			return err
		}
		if !r.Verified {
			err = failWith(ExitUnverifiable, "the review can't be verified: %s", r.Problem)
		}
		return s.finish(err, struct {
			Digest string `json:"digest"`
			*approver.Review
		}{r.Digest(), r}, func(p render.Page) { p.Review(r) })
	})
	s.showBatches(command)
	return s.withOutput(command)
}

func copyFlag(command *cobra.Command, copies *[]string) {
	command.Flags().StringArrayVar(copies, "copy", nil,
		"Check an argument against your own copy, as `ARGUMENT=FILE`; may be repeated")
}

func (s *session) loadReview(ctx context.Context, name string, copyFlags []string) (*approver.Review, error) {
	copies, err := readCopies(copyFlags)
	if err != nil {
		return nil, err
	}
	r, err := approver.Load(ctx, s.client, s.namespace, name, copies)
	if errors.Is(err, approver.ErrNotFound) && !s.namespaceGiven() {
		elsewhere, _, _ := approver.Waiting(ctx, s.client, "") // Only for a hint.
		for _, item := range elsewhere {
			if item.Request == name || item.Approval == name {
				return nil, fmt.Errorf("%w; one is waiting in %s, so add -n %[2]s", err, item.Namespace)
			}
		}
	}
	return r, err
}

func readCopies(flags []string) (map[string]string, error) {
	copies := map[string]string{}
	for _, flag := range flags {
		name, path, _ := strings.Cut(flag, "=")
		if _, repeated := copies[name]; name == "" || path == "" || repeated {
			return nil, usageError("--copy takes ARGUMENT=FILE, once for each argument, not %q", flag)
		}
		text, err := readCopy(path)
		if err != nil {
			return nil, fmt.Errorf("reading your copy of %s: %w", name, err)
		}
		copies[name] = text
	}
	return copies, nil
}

func readCopy(path string) (string, error) {
	// CRLF line ends and UTF-16 can each double a text.
	const limit = 4 * v1alpha1.MaxArgumentBytes
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, limit+1))
	if len(text) > limit {
		return "", fmt.Errorf("%s is larger than any argument can be (%d KiB)", path, v1alpha1.MaxArgumentBytes>>10)
	}
	return string(text), err
}

func historyCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "history NAME",
		Short: "Show one request's timeline, from proposal to receipt",
		Long: `Show who proposed, who decided, each attempt and how it ended. NAME is a request or one of
its Approvals. It works after the request is deleted, for as long as its Operation is kept, and with
--archive-url after that has moved to the archive.`,
		Example:           `  kubectl actiongate history send-17 -n studio`,
		Args:              oneName,
		ValidArgsFunction: s.completeNames("ActionRequest"),
	}
	where := addArchiveFlags(command, "Look in the archive too")
	command.RunE = s.connected(func(ctx context.Context, args []string) error {
		history, err := s.loadHistory(ctx, where, args[0])
		if err != nil {
			return err
		}
		return s.finish(ExitOK, history, func(p render.Page) { p.History(history) })
	})
	return s.withOutput(command)
}
