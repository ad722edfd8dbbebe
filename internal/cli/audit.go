package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/client/auditor"
)

// maxNamedRequests bounds a list of requests in a message.
const maxNamedRequests = 20

func auditCommand(s *session) *cobra.Command {
	var (
		filter              auditor.Filter
		phases, auditPhases []string
	)
	for _, phase := range audit.Phases {
		auditPhases = append(auditPhases, string(phase))
	}
	command := &cobra.Command{
		Use:   "audit",
		Short: "Export the records of requests as JSON Lines",
		Long: `Export one record a line for each request that has ended, or may have been sent: who asked, under which rules,
who decided, the attempts and the receipt. The exit code is 3 if a request's record has been deleted.
It needs the right to list operations and actionrequests, which the ClusterRole actiongate-auditor has.`,
		Example: `  kubectl actiongate audit -A --since 7d > week.jsonl
  kubectl actiongate audit -n studio --action send-quote --phase CONFIRMED --approver founder
  kubectl actiongate audit verify week.jsonl`,
		Args: cobra.NoArgs,
		PreRunE: func(command *cobra.Command, _ []string) error {
			for _, phase := range phases {
				if !slices.Contains(auditPhases, strings.ToUpper(phase)) {
					return usageError("--phase %q is not one of %s", phase, strings.Join(auditPhases, ", "))
				}
				filter.Phases = append(filter.Phases, v1alpha1.Phase(strings.ToUpper(phase)))
			}
			if command.Flags().Changed("grant") && len(filter.Grants) == 0 {
				return usageError("--grant is blank; give a grant's name, or leave it out")
			}
			if !filter.Until.IsZero() && !filter.Since.Before(filter.Until) {
				return usageError("--since must be earlier than --until")
			}
			return nil
		},
		RunE: s.connected(func(ctx context.Context, _ []string) error { return s.exportAudit(ctx, filter) }),
	}
	flags := command.Flags()
	flags.BoolVarP(&s.allNamespaces, "all-namespaces", "A", false, "Export every tenant's records")
	flags.StringVar(&filter.Request, "request", "", "Only the request of this name")
	flags.StringSliceVar(&filter.Actions, "action", nil, "Only these actions")
	flags.StringSliceVar(&phases, "phase", nil, "Only these phases")
	flags.StringVar(&filter.Requester, "requester", "", "Only what this user asked for")
	flags.StringVar(&filter.Approver, "approver", "", "Only what this user decided, granted or resolved")
	flags.StringSliceVar(&filter.Grants, "grant", nil, "Only what ran under the grants of these names")
	flags.Var(timeFlag{&filter.Since}, "since",
		"Leave out what ended, and was last resolved, before this time: RFC 3339, a date in UTC, or an age such as 24h or 7d")
	flags.Var(timeFlag{&filter.Until}, "until",
		"Only what ended before this time, or began before it and is still open")
	completeWith(command, "phase", oneOf(auditPhases...))
	completeWith(command, "action", s.completeNames("ActionDefinition"))
	completeWith(command, "grant", s.completeNames("ActionGrant"))
	completeWith(command, "request", s.completeNames("Operation"))
	command.AddCommand(auditVerifyCommand(s))
	return command
}

func (s *session) exportAudit(ctx context.Context, filter auditor.Filter) error {
	where := "any namespace"
	if !s.allNamespaces {
		filter.Tenant, where = s.namespace, "namespace "+s.namespace
	}
	out, actions := bufio.NewWriter(s.Stdout), map[string]bool{}
	missing, err := auditor.Export(ctx, s.client, filter, func(record *audit.Record) error {
		line, err := json.Marshal(record)
		if err == nil {
			actions[record.Origin.Action] = true
			_, err = fmt.Fprintln(out, render.InertJSON(string(line)))
		}
		return err
	})
	err = errors.Join(err, out.Flush())
	switch {
	case err != nil && len(actions) > 0:
		return fmt.Errorf("the export is incomplete: %w", err)
	case err != nil:
		return err
	case len(missing) > 0:
		return failWith(ExitCheckFailed,
			"the export is incomplete: ended requests whose Operation was deleted: %d, such as %v.\n"+
				"Take their records from an archive or a backup, and then delete the requests.",
			len(missing), missing[:min(len(missing), maxNamedRequests)])
	case len(actions) == 0:
		fmt.Fprintf(s.Stderr, "No record in %s matches.\n", where)
		return nil
	}
	// A misspelt action beside a right one would otherwise go unnoticed.
	for _, action := range filter.Actions {
		if !actions[action] {
			s.warn("no record of the action %q matches", action)
		}
	}
	return nil
}

// timeFlag takes a time, a date or an age.
type timeFlag struct{ at *time.Time }

func (timeFlag) Type() string { return "time" }

func (f timeFlag) String() string {
	if f.at == nil || f.at.IsZero() {
		return ""
	}
	return f.at.Format(time.RFC3339)
}

func (f timeFlag) Set(text string) error {
	for _, layout := range []string{time.RFC3339, time.DateOnly} {
		if at, err := time.Parse(layout, text); err == nil {
			*f.at = at
			return nil
		}
	}
	number, inDays := strings.CutSuffix(text, "d")
	if days, err := strconv.ParseUint(number, 10, 16); err == nil && inDays {
		text = fmt.Sprintf("%dh", 24*days)
	}
	age, err := time.ParseDuration(text)
	if err != nil || age < 0 {
		return errors.New("must be a time such as 2026-03-01T09:00:00Z, a date such as 2026-03-01, or an age such as 24h or 7d")
	}
	*f.at = time.Now().Add(-age)
	return nil
}

func auditVerifyCommand(s *session) *cobra.Command {
	var (
		verifier  audit.Verifier
		trustFrom []string
	)
	command := &cobra.Command{
		Use:   "verify FILE",
		Short: "Check an export's digests and signatures, with no cluster",
		Long: "Check that each record matches its digest, that its view and effect are the ones that were bound, that each signature\n" +
			"is over that binding, that what was sent had the approvals that the record asks for, and that its attempts bear out\n" +
			"its ending. FILE may be - for standard input.\n\n" +
			"Digests have no key, so they show damage and not forgery. Only a signed decision, checked with --approvers, proves\n" +
			"something without trusting the export's source. Nothing here shows that no record is missing.",
		Example: `  kubectl actiongate audit verify week.jsonl
  kubectl actiongate audit verify week.jsonl --approvers approvers.yaml --require-signatures`,
		Args: cobra.ExactArgs(1),
	}
	flags := command.Flags()
	flags.StringArrayVar(&trustFrom, "approvers", nil,
		"A file of Approver manifests, whose keys are the only ones trusted. May be repeated")
	flags.BoolVar(&verifier.RequireSignatures, "require-signatures", false,
		"Fail a decision that has no signature, and a grant. Needs --approvers")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if verifier.RequireSignatures && len(trustFrom) == 0 {
			return usageError("--require-signatures needs --approvers, since anyone can sign with a key of their own")
		}
		for _, path := range trustFrom {
			approvers, err := auditor.ReadApprovers(path)
			if err != nil {
				return err
			}
			verifier.Approvers = append(verifier.Approvers, approvers...)
		}
		export := s.Stdin
		if args[0] != "-" {
			file, err := os.Open(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			export = file
		}
		report, err := verifier.Verify(export)
		if err != nil {
			return err
		}
		return s.finish(exitForCheck(len(report.Problems) > 0), report, func(p render.Page) { p.Verification(report) })
	}
	return s.withOutput(command)
}
