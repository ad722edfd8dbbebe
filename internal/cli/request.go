package cli

import (
	"crypto/rand"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/requester"
)

func requestCommand(s *session) *cobra.Command {
	var (
		input        requestInput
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
	command.Flags().BoolVar(&wait, "wait", false, "Show progress until the request ends, and exit with its outcome's code")
	command.Flags().BoolVar(&dryRun, "dry-run", false, "Show what the gate would decide now and why, creating nothing")
	command.MarkFlagsMutuallyExclusive("wait", "dry-run")
	timeout, output := waitTimeoutFlag(command), outputFlag(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		if *timeout != 0 && !wait {
			return usageError("--timeout needs --wait")
		}
		request, err := input.build(args, s.Stdin)
		if err != nil {
			return err
		}
		gate, err := s.gateFor(request, dryRun)
		if err != nil {
			return err
		}
		if dryRun {
			return s.dryRun(command.Context(), gate, request, output)
		}
		answer, err := gate.Submit(command.Context(), request)
		if err != nil {
			return err
		}
		if answer.Reason == v1alpha1.ReasonInvalidArguments && len(input.texts) > 0 && strings.Contains(answer.Message, "not string") {
			defer fmt.Fprintln(s.Stderr, "--arg gives a string. For a number, boolean, list or object use --arg-json.")
		}
		if wait {
			return s.awaitEnding(command.Context(), gate, answer, *timeout, output)
		}
		if err := s.printAnswer(answer, output); err != nil || !answer.Final {
			return err
		}
		return exitForState(answer.State)
	}
	return command
}

// gateFor settles the request's name and tenant.
func (s *session) gateFor(request *v1alpha1.ActionRequest, dryRun bool) (requester.Client, error) {
	if request.Name == "" && request.GenerateName == "" {
		if !dryRun {
			return requester.Client{}, usageError("give --key, any text that names this one effect: a retry with the same key never acts twice")
		}
		request.Name = requester.NameFor("dry run " + rand.Text())
	}
	gate, err := s.gate()
	if err != nil || request.Namespace == "" {
		return gate, err
	}
	if s.namespaceGiven() && request.Namespace != gate.Tenant {
		return gate, usageError("the file's namespace is %s, but -n says %s", request.Namespace, gate.Tenant)
	}
	gate.Tenant = request.Namespace
	return gate, nil
}
