package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/client/auditor"
	"actiongate.dev/actiongate/internal/store/archive"
)

// maxNamedRequests bounds a list of requests in a message.
const maxNamedRequests = 20

func auditCommand(s *session) *cobra.Command {
	var (
		filter              auditor.Filter
		from                auditSource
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
It needs the right to list operations and actionrequests, which the ClusterRole actiongate-auditor has.

With --archive-url it exports the archive's log, with what "audit verify" needs to prove it, and then the records that
only the cluster has yet. The export is whole with -A and no filter.`,
		Example: `  kubectl actiongate audit -A --since 7d > week.jsonl
  kubectl actiongate audit -n studio --action send-quote --phase CONFIRMED --approver founder
  kubectl actiongate audit -A --archive-url postgres://auditor@db.example/actiongate > all.jsonl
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
			if from.url == "" && (from.archiveOnly || len(from.checkpointFiles) > 0) {
				return usageError("--archive-only and --checkpoint need --archive-url")
			}
			if !filter.Until.IsZero() && !filter.Since.Before(filter.Until) {
				return usageError("--since must be earlier than --until")
			}
			return nil
		},
		RunE: func(command *cobra.Command, _ []string) error { return s.exportAudit(command.Context(), filter, from) },
	}
	from.archiveFlags = addArchiveFlags(command, "Export the archive too")
	flags := command.Flags()
	flags.BoolVar(&from.archiveOnly, "archive-only", false,
		"Don't read the cluster, and so leave out what is open or not archived yet")
	flags.StringArrayVar(&from.checkpointFiles, "checkpoint", nil,
		"A `FILE` with a checkpoint that the archive must extend. A filtered export gets the proof. May be repeated")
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
	command.AddCommand(auditVerifyCommand(s), auditCheckpointCommand(s), auditEraseCommand(s))
	return command
}

// auditSource says where an export comes from.
type auditSource struct {
	*archiveFlags
	archiveOnly     bool
	checkpointFiles []string
}

func (s *session) exportAudit(ctx context.Context, filter auditor.Filter, from auditSource) error {
	earlier, err := readCheckpoints(from.checkpointFiles)
	if err != nil {
		return err
	}
	source := auditor.Source{OperatorNamespace: from.operatorNamespace, Earlier: earlier}
	switch {
	case !from.archiveOnly:
		err = s.connect()
		source.Cluster = s.client
	case s.namespaceGiven() || s.allNamespaces:
		s.namespace = *s.kubeFlags.Namespace
	default:
		s.namespace, _, err = s.kubeconfig().Namespace()
	}
	if err != nil {
		return err
	}
	if !s.allNamespaces {
		filter.Tenant = s.namespace
	}
	return from.with(ctx, func(store *archive.Store) error {
		source.Archive = store
		out := bufio.NewWriterSize(s.Stdout, 64<<10)
		summary, err := source.Export(ctx, filter, func(line []byte) error {
			_, err := fmt.Fprintln(out, render.InertJSON(string(line)))
			return err
		})
		if err = cmp.Or(err, out.Flush()); err != nil && summary.Lines > 0 {
			err = fmt.Errorf("the export is incomplete: %w", err)
		}
		if err != nil {
			return asFailedCheck(err)
		}
		s.sayWhatIsLeftOut(ctx, summary, from)
		return s.finishExport(summary, filter)
	})
}

func (s *session) sayWhatIsLeftOut(ctx context.Context, summary auditor.Summary, from auditSource) {
	if from.url == "" {
		const remedy = " This export has only what the cluster still holds; add --archive-url for the rest."
		if sentence, certain := s.unreadArchive(ctx, from.operatorNamespace); certain {
			s.warn("%s", sentence+remedy)
		} else if sentence != "" {
			fmt.Fprintln(s.Stderr, sentence+remedy)
		}
	}
	if from.archiveOnly {
		fmt.Fprintln(s.Stderr, "The cluster was not read, so requests that are open or not archived yet are left out.")
	}
	if summary.Unlogged > 0 {
		s.warn("records that are open or not archived yet: %d. They come last, and nothing proves them, "+
			"so `audit verify --public-key` needs --allow-unlogged.", summary.Unlogged)
	}
	if summary.Erased > 0 {
		s.warn("erased records: %d. Only their names are left, so no other filter applies to them.", summary.Erased)
	}
}

func (s *session) finishExport(summary auditor.Summary, filter auditor.Filter) error {
	missing, actions := summary.Missing, summary.Actions
	switch {
	case len(missing) > 0:
		return failWith(ExitCheckFailed,
			"the export is incomplete: ended requests whose Operation was deleted: %d, such as %v.\n"+
				"Take their records from an archive or a backup, and then delete the requests.",
			len(missing), missing[:min(len(missing), maxNamedRequests)])
	case summary.Lines == 0 && filter.Tenant == "":
		fmt.Fprintln(s.Stderr, "No record in any namespace matches.")
		return nil
	case summary.Lines == 0:
		fmt.Fprintf(s.Stderr, "No record in namespace %s matches.\n", filter.Tenant)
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
