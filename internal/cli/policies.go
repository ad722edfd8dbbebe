package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/client/auditor"
	"actiongate.dev/actiongate/internal/store/archive"
)

func budgetsCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "budgets",
		Short: "Show what is spent and left of each budget",
		Long: `Show what is spent and left of each budget, for each sum that a namespace has drawn on.

If you may list policies, it also shows the budgets that are unspent.
Without -n it shows every namespace or, if you may not list them all, that of your context.`,
		Example: `  kubectl actiongate budgets -n studio
  kubectl actiongate budgets -A -o json`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	command.Flags().BoolVarP(&s.allNamespaces, "all-namespaces", "A", false, "Show every namespace, or fail")
	command.RunE = s.connected(func(ctx context.Context, _ []string) error {
		found, narrowed, err := inWidestScope(s, func(namespace string) (approver.Budgets, error) {
			return approver.ListBudgets(ctx, s.client, namespace)
		})
		if err != nil {
			return err
		}
		if narrowed != "" {
			s.warn("%s", narrowed)
		}
		return s.finish(ExitOK, found, func(p render.Page) { p.Budgets(found) })
	})
	return s.withOutput(command)
}

func shadowCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "shadow POLICY",
		Short: "Report what a shadow policy would have changed",
		Long: `Report what an ActionPolicy with mode: Shadow would have changed, had it been enforced.

It counts the requests that were tried since the policy's last edit: in the cluster and, with --archive-url, in
the archive.
Without -n it reads every namespace or, if you may not, that of your context.`,
		Example: `  kubectl actiongate shadow stricter-refunds
  kubectl actiongate shadow stricter-refunds -n studio --examples 50`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: s.completeNames("ActionPolicy"),
	}
	var query auditor.ShadowQuery
	flags := command.Flags()
	flags.BoolVarP(&s.allNamespaces, "all-namespaces", "A", false, "Read every namespace, or fail")
	flags.BoolVar(&query.AllGenerations, "all-generations", false, "Count requests from before the last edit too")
	flags.IntVar(&query.Examples, "examples", 10, "How many of the latest changed requests to show")
	where := addArchiveFlags(command, "Count the requests in the archive too")
	command.RunE = s.connected(func(ctx context.Context, args []string) error {
		// As `kubectl get -o name` prints it, too.
		query.Policy = args[0][strings.LastIndex(args[0], "/")+1:]
		if query.Examples < 0 {
			return usageError("--examples must not be negative")
		}
		return where.with(ctx, func(store *archive.Store) error {
			query.Archive = store
			return s.reportShadow(ctx, query, where.operatorNamespace)
		})
	})
	return s.withOutput(command)
}

func (s *session) reportShadow(ctx context.Context, query auditor.ShadowQuery, operatorNamespace string) error {
	report, narrowed, err := inWidestScope(s, func(namespace string) (*auditor.ShadowReport, error) {
		query.Namespace = namespace
		return auditor.Shadow(ctx, s.client, query)
	})
	if err != nil {
		return err
	}
	if narrowed != "" {
		report.Incomplete = append(report.Incomplete, narrowed)
	}
	if query.Archive == nil {
		const remedy = " Add --archive-url to count them."
		if sentence, certain := s.unreadArchive(ctx, operatorNamespace); certain {
			report.Incomplete = append(report.Incomplete, sentence+remedy)
		} else if sentence != "" {
			fmt.Fprintln(s.Stderr, sentence+remedy)
		}
	}
	return s.finish(ExitOK, report, func(p render.Page) { p.Shadow(report) })
}

// inWidestScope reads the namespace that -n names, or all. If neither -n nor -A was given and all is forbidden, it
// reads the context's, and narrowed says so.
func inWidestScope[T any](s *session, read func(namespace string) (T, error)) (found T, narrowed string, err error) {
	if s.namespaceGiven() && !s.allNamespaces {
		found, err = read(s.namespace)
		return found, "", err
	}
	if found, err = read(""); !apierrors.IsForbidden(err) || s.allNamespaces {
		return found, "", err
	}
	found, err = read(s.namespace)
	return found, fmt.Sprintf("Only namespace %s: you may not list them all. Use -n for another.", s.namespace), err
}
