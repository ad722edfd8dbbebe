package cli

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
)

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
	output, flags := outputFlag(command), command.Flags()
	var finding v1alpha1.Resolution
	found := flags.String("outcome", "", "Applied or NotApplied")
	flags.StringVar(&finding.Evidence, "evidence", "", "What you checked, for the record")
	flags.BoolVar(&finding.Retry, "retry", false, "With NotApplied, send it again if it still holds")
	flags.BoolVar(&finding.Abandon, "abandon", false, "Give up the parts that remain after an applied one")
	flags.Int32Var(&finding.Attempt, "attempt", 0, "The number of the last attempt that you checked; without a question, needed after more than one")
	yes := flags.BoolP("yes", "y", false, "Don't show or ask, even on a terminal")
	completeWith(command, "outcome", cobra.FixedCompletions([]string{"Applied", "NotApplied"}, cobra.ShellCompDirectiveNoFileComp))
	command.RunE = func(command *cobra.Command, args []string) error {
		outcomes := map[string]v1alpha1.Result{"applied": v1alpha1.ResultApplied, "notapplied": v1alpha1.ResultNotApplied}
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
		}
		report, err := s.resolve(command.Context(), args[0], finding, *yes)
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
		return s.tellOutcome(output, headline, report.Operation.Status.State, report.Operation.Status.Evidence, code)
	}
	return command
}

func (s *session) resolve(ctx context.Context, reference string, finding v1alpha1.Resolution, yes bool) (report approver.FindingReport, err error) {
	if err := s.checkCanAsk("resolve"); err != nil && !yes {
		return report, err
	}
	c, namespace, err := s.connect()
	if err != nil {
		return report, err
	}
	name, err := approver.RequestName(ctx, c, namespace, reference)
	if err != nil {
		return report, err
	}
	if yes || s.screen() == nil {
		return approver.Resolve(ctx, c, namespace, name, finding, nil)
	}
	operation, err := approver.LoadOperation(ctx, c, namespace, name)
	if err != nil {
		return report, err
	}
	// Of an Operation that has ended there is nothing to ask, and the gate says why.
	if operation.Unresolved() {
		screen := s.pageOn(s.screen())
		screen.findingBrief(operation, finding)
		screen.blank()
		if err := s.confirm(ctx, findingQuestion(operation, finding)); err != nil {
			return report, err
		}
	}
	return approver.Resolve(ctx, c, namespace, name, finding, new(approver.SeenOf(operation)))
}

// findingBrief shows what a finding would cover.
func (p page) findingBrief(operation *v1alpha1.Operation, finding v1alpha1.Resolution) {
	const latest = 5
	spec, status := operation.Spec, operation.Status
	var facts []fact
	if spec.View != nil {
		facts = append(facts, fact{essential, "", spec.View.Summary, p.style.bold})
	}
	facts = append(facts,
		fact{essential, "Request", fmt.Sprintf("%s in %s, with operation key %s", operation.Name, operation.Namespace, spec.Key), unpainted},
		fact{essential, string(status.Phase), status.Message, p.phaseColour(string(status.Phase))})
	for _, attempt := range status.Attempts[max(0, len(status.Attempts)-latest):] {
		f := fact{important, fmt.Sprint("Attempt ", attempt.Number), "", unpainted}
		f.text = fmt.Sprintf("%s ago, at %s. %s. %s", ago(attempt.StartedAt.Time),
			attempt.StartedAt.UTC().Format(time.RFC3339), ledger.ResultOf(&status.Ledger, attempt), attempt.Message)
		if attempt.Number == status.AttemptCount {
			f.rank = essential
		}
		facts = append(facts, f)
	}
	p.brief("What your finding covers", append(facts, fact{important, "Your evidence", finding.Evidence, unpainted}))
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
		return fmt.Sprintf("Record %s as %s, up to attempt %d, and let the remaining steps go ahead?", part, finding.Outcome, last)
	case finding.Outcome == v1alpha1.ResultApplied:
		return "Record that it was applied, and let the remaining steps go ahead?"
	case finding.Retry:
		return fmt.Sprintf("Record that nothing was applied, up to attempt %d, and send it again?", last)
	}
	return fmt.Sprintf("Record that nothing was applied, up to attempt %d, and give up?", last)
}
