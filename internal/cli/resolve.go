package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
)

var outcomes = map[string]v1alpha1.Result{"applied": v1alpha1.ResultApplied, "notapplied": v1alpha1.ResultNotApplied}

func resolveCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "resolve NAME [--outcome Applied|NotApplied] [--abandon] --evidence TEXT",
		Short: "Say what really happened to an unknown or partial outcome",
		Long: `Record what you found at the provider. "history NAME" shows the attempts and the operation key
to look for. You need the verb resolve, and can't be the requester.
On a terminal this shows the attempts and then asks. The exit code is 0 only if the gate took your finding.

NotApplied is refused while an attempt might still land. It ends the request FAILED or, with
--retry, lets the gate check and send it again. On a PARTIAL outcome either finding frees its targets.

Once the first part is applied, a finding is about the part that is being tried. --abandon gives up
all that remain, at any time: the request ends PARTIAL, and its targets are freed.`,
		Example: `  kubectl actiongate resolve send-17 -n studio --outcome Applied --evidence "It is in the sent folder."
  kubectl actiongate resolve send-17 -n studio --outcome NotApplied --retry --evidence "Support found no trace."
  kubectl actiongate resolve send-17 -n studio --abandon --evidence "I will mark the quote as sent by hand."`,
		Args:              oneName,
		ValidArgsFunction: s.completeNames("Operation"),
	}
	flags := command.Flags()
	var finding v1alpha1.Resolution
	found := flags.String("outcome", "", "Applied or NotApplied")
	flags.StringVar(&finding.Evidence, "evidence", "", "What you checked, for the record")
	flags.BoolVar(&finding.Retry, "retry", false, "With NotApplied, send it again if it still holds")
	flags.BoolVar(&finding.Abandon, "abandon", false, "Give up the parts that remain after an applied one")
	flags.Int32Var(&finding.Attempt, "attempt", 0,
		"The number of the last attempt that you checked; without a question, needed after more than one")
	yes := flags.BoolP("yes", "y", false, "Don't show or ask, even on a terminal")
	completeWith(command, "outcome", oneOf("Applied", "NotApplied"))
	command.PreRunE = func(*cobra.Command, []string) error {
		finding.Outcome = outcomes[strings.ToLower(strings.ReplaceAll(*found, "-", ""))]
		switch {
		case finding.Outcome == "" && (flags.Changed("outcome") || !finding.Abandon):
			return usageError("--outcome must be Applied or NotApplied")
		case finding.Retry && finding.Abandon:
			return usageError("--retry and --abandon exclude each other")
		case strings.TrimSpace(finding.Evidence) == "":
			return usageError("--evidence must say what you checked")
		case finding.Retry && finding.Outcome == v1alpha1.ResultApplied:
			return usageError("--retry goes only with --outcome NotApplied")
		case flags.Changed("attempt") && finding.Attempt < 1:
			return usageError("--attempt counts from 1")
		case !*yes:
			return s.checkCanAsk("resolve")
		}
		return nil
	}
	command.RunE = s.connected(func(ctx context.Context, args []string) error {
		name, err := approver.RequestName(ctx, s.client, s.namespace, args[0])
		if err != nil {
			return err
		}
		if finding.Retry {
			s.warnOfNoRetry(ctx, name)
		}
		var seen *approver.Seen
		if !*yes && s.screen() != nil {
			if seen, err = s.confirmFinding(ctx, name, finding); err != nil {
				return err
			}
		}
		report, err := approver.Resolve(ctx, s.client, s.namespace, name, finding, seen)
		if err != nil {
			return err
		}
		headline, code := "Resolved as "+string(finding.Outcome)+".", ExitOK
		if finding.Outcome == "" {
			headline = "Abandoned the remaining parts."
		}
		switch report.Standing {
		case approver.Unconfirmed:
			headline, code = "Your finding is stored, but the operator has not acted on it yet.", ExitPending
		case approver.TooLate:
			headline, code = "Your finding was not taken. "+report.Message, ExitConflict
		}
		status := report.Operation.Status
		return s.finishWithOutcome(code, headline, outcome{status.State, status.Evidence})
	})
	return s.withOutput(command)
}

// warnOfNoRetry is only a hint, so it says nothing if it can't read the records.
func (s *session) warnOfNoRetry(ctx context.Context, name string) {
	history, err := approver.LoadHistory(ctx, s.client, s.namespace, "request/"+name)
	if err == nil && history.Operation != nil && history.CannotRetry() != "" {
		s.warn("%s, so --retry will not send it again.", history.CannotRetry())
	}
}

// confirmFinding shows the attempts and asks. It returns what the person saw.
func (s *session) confirmFinding(ctx context.Context, name string, found v1alpha1.Resolution) (*approver.Seen, error) {
	operation, err := approver.LoadOperation(ctx, s.client, s.namespace, name)
	if err != nil {
		return nil, err
	}
	// If the Operation has ended there is nothing to ask, and admission will say why.
	if operation.Unresolved() {
		s.pageOn(s.screen()).FindingBrief(operation, found)
		fmt.Fprintln(s.screen())
		err = s.confirm(ctx, findingQuestion(operation, found))
	}
	return new(approver.SeenOf(operation)), err
}

func findingQuestion(operation *v1alpha1.Operation, finding v1alpha1.Resolution) string {
	book, part := &operation.Status.Ledger, "it"
	last := book.AttemptCount
	if current := ledger.Current(book); current >= 0 {
		part = book.Parts[current].Name
	}
	switch {
	case finding.Outcome == "":
		return "Give up the remaining parts, and free the targets?"
	case operation.Status.Phase == v1alpha1.PhasePartial:
		return fmt.Sprintf("Record the rest as %s, and free the targets?", finding.Outcome)
	case finding.Abandon:
		return fmt.Sprintf("Record %s as %s, give up the remaining parts, and free the targets?", part, finding.Outcome)
	case ledger.Applied(book) && finding.Retry:
		return fmt.Sprintf("Record that %s was not applied, up to attempt %d, and try it again?", part, last)
	case ledger.Applied(book):
		return fmt.Sprintf("Record %s as %s, up to attempt %d, and let the remaining steps go ahead?",
			part, finding.Outcome, last)
	case finding.Outcome == v1alpha1.ResultApplied:
		return "Record that it was applied, and let the remaining steps go ahead?"
	case finding.Retry:
		return fmt.Sprintf("Record that nothing was applied, up to attempt %d, and send it again?", last)
	}
	return fmt.Sprintf("Record that nothing was applied, up to attempt %d, and give up?", last)
}
