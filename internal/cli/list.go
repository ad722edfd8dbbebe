package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/safetext"
)

func listCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:     "list",
		Aliases: []string{"ls"},
		Short:   "List what waits for approval",
		Long: `List what waits for approval, the soonest to expire first.

Without -n it lists every namespace or, if you may not, that of your context.`,
		Example: `  kubectl actiongate list
  kubectl actiongate list -n studio --watch`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags := command.Flags()
	flags.BoolVarP(&s.allNamespaces, "all-namespaces", "A", false, "List every namespace, or fail")
	watching := flags.BoolP("watch", "w", false, "Go on printing each Approval as it opens, gains a decision or ends")
	command.RunE = s.connected(func(ctx context.Context, _ []string) error {
		namespace := *s.kubeFlags.Namespace
		if s.allNamespaces {
			namespace = ""
		}
		items, version, err := approver.Waiting(ctx, s.client, namespace)
		if apierrors.IsForbidden(err) && namespace == "" && !s.allNamespaces {
			namespace = s.namespace
			items, version, err = approver.Waiting(ctx, s.client, namespace)
			if apierrors.IsForbidden(err) {
				return failWith(ExitDenied,
					"you may list Approvals neither in every namespace nor in %s; name yours with -n", namespace)
			}
			note := "Only namespace " + safetext.Inert(namespace) + ": you may not list them all. Use -n for another."
			fmt.Fprintln(s.Stderr, s.pageOn(s.Stderr).Dim(note))
		}
		switch {
		case err != nil:
			return err
		case *watching:
			return s.watchApprovals(ctx, namespace, version, items)
		case s.output != "":
			return s.output.Print(s.Stdout, map[string][]approver.Item{"items": items})
		case len(items) == 0:
			fmt.Fprintln(s.Stderr, "Nothing waits for approval.")
			return nil
		}
		return s.pageOn(s.Stdout).Approvals(false)(items...)
	})
	return s.withOutput(command)
}

// watchApprovals prints the open Approvals and then each change, as rows of one table or as one document each.
func (s *session) watchApprovals(ctx context.Context, namespace, version string, open []approver.Item) error {
	emit := s.printDocuments
	if s.output == "" {
		emit = s.pageOn(s.Stdout).Approvals(true)
	}
	if err := emit(open...); err != nil {
		return err
	}
	return approver.Watch(ctx, s.client, namespace, version, open, func(item approver.Item) error { return emit(item) })
}

func (s *session) printDocuments(items ...approver.Item) error {
	for _, item := range items {
		if s.output == render.YAML {
			fmt.Fprintln(s.Stdout, "---")
		}
		if err := s.output.Print(s.Stdout, item); err != nil {
			return err
		}
	}
	return nil
}
