package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/client/requester"
	"actiongate.dev/actiongate/internal/integrity/redact"
)

func requestCommand(s *session) *cobra.Command {
	var (
		input        requestInput
		request      *v1alpha1.ActionRequest
		wait, dryRun bool
	)
	command := &cobra.Command{
		Use:   "request (ACTION --key KEY | -f FILE)",
		Short: "Propose an action, or see what the gate would decide",
		Long: `Propose an action, from flags or from a file that holds one ActionRequest.

The key, or the file's metadata.name, names the request. Repeating the command is safe: the same key
is the same request, and the same key with other input is a conflict. A new key for an effect that was
applied a short while ago is a conflict too, unless --repeat-of names the request that applied it.

Without --wait, exit code 0 means only that the request is stored. With --wait it means that the effect
is confirmed, and with --dry-run that it would run with nobody's approval. See "help exit-codes".`,
		Example: `  kubectl actiongate request send-quote --key send-17 --target quote-17 --arg message="As discussed." --wait
  kubectl actiongate request -f request.yaml --dry-run`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: s.completeNames("ActionDefinition"),
	}
	input.addFlags(command)
	command.Flags().BoolVar(&wait, "wait", false,
		"Show progress until the request ends, and exit with its outcome's code")
	command.Flags().BoolVar(&dryRun, "dry-run", false, "Show what the gate would decide now and why, creating nothing")
	command.MarkFlagsMutuallyExclusive("wait", "dry-run")
	timeout := waitTimeoutFlag(command)
	command.PreRunE = func(_ *cobra.Command, args []string) (err error) {
		if *timeout != 0 && !wait {
			return usageError("--timeout needs --wait")
		}
		request, err = input.build(args, s.Stdin)
		if err != nil || request.Name != "" || request.GenerateName != "" {
			return err
		}
		if !dryRun {
			return usageError("give --key, any text that names this one effect: a retry with the same key never acts twice")
		}
		request.Name = requester.NameFor("dry run " + rand.Text())
		return nil
	}
	command.RunE = s.connected(func(ctx context.Context, _ []string) error {
		tenant := cmp.Or(request.Namespace, s.namespace)
		if s.namespaceGiven() && tenant != s.namespace {
			return usageError("the file's namespace is %s, but -n says %s", tenant, s.namespace)
		}
		s.namespace = tenant
		if dryRun {
			return s.dryRun(ctx, request)
		}
		report, err := s.requester().Submit(ctx, request)
		if err != nil {
			return err
		}
		if report.Reason == v1alpha1.ReasonInvalidArguments && slices.ContainsFunc(input.texts, looksLikeJSON) {
			defer fmt.Fprintln(s.Stderr, "--arg gives a string. For a number, boolean, list or object use --arg-json.")
		}
		if wait || report.Final {
			return s.waitForEnd(ctx, report, *timeout)
		}
		return s.finish(ExitOK, report, func(p render.Page) { p.Report(report) })
	})
	return s.withOutput(command)
}

func (s *session) dryRun(ctx context.Context, request *v1alpha1.ActionRequest) error {
	preview, err := s.requester().Preview(ctx, request)
	if err != nil {
		return err
	}
	preview.Outcome = requester.OutcomeOf(preview)
	code := exitFor(preview.State)
	if preview.Outcome == requester.OutcomeAllowed {
		// DISPATCHED and Sending would read as if something had been sent.
		preview.Phase, preview.Reason, code = "", "", ExitOK
	}
	var arguments map[string]any
	if preview.View != nil {
		if arguments, err = redact.Decode(preview.View.Arguments); err != nil {
			return err
		}
	}
	return s.finish(code, preview, func(p render.Page) { p.Preview(preview, arguments) })
}
