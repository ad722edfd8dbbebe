package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/cli-runtime/pkg/printers"
	"k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/safetext"
)

const listedSummaryRunes = 120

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
	output := outputFlag(command)
	all := command.Flags().BoolP("all-namespaces", "A", false, "List every namespace, or fail")
	watching := command.Flags().BoolP("watch", "w", false, "Go on printing each Approval as it opens, gains a decision or ends")
	command.RunE = func(command *cobra.Command, _ []string) error {
		ctx := command.Context()
		c, own, err := s.connect()
		if err != nil {
			return err
		}
		namespace := ""
		if s.namespaceGiven() && !*all {
			namespace = own
		}
		items, version, err := approver.Waiting(ctx, c, namespace)
		if apierrors.IsForbidden(err) && namespace == "" && !*all {
			namespace = own
			if items, version, err = approver.Waiting(ctx, c, namespace); apierrors.IsForbidden(err) {
				return failWith(ExitDenied, "you may list Approvals neither in every namespace nor in %s; name yours with -n", own)
			}
			fmt.Fprintln(s.Stderr, s.styleFor(s.Stderr).dim("Only namespace "+safetext.Inert(own)+": you may not list them all. Use -n for another."))
		}
		switch {
		case err != nil:
			return err
		case *watching:
			return watchApprovals(ctx, c, namespace, version, items, s.itemPrinter(output, true))
		case output.structured():
			return output.print(s.Stdout, struct {
				Items []approver.Item `json:"items"`
			}{items})
		case len(items) == 0:
			fmt.Fprintln(s.Stderr, "Nothing waits for approval.")
			return nil
		}
		return s.itemPrinter(output, false)(items...)
	}
	return command
}

// itemPrinter prints rows under one heading, or one document an item.
func (s *session) itemPrinter(output *outputFormat, withPhase bool) func(...approver.Item) error {
	table := printers.GetNewTabWriter(s.Stdout)
	row := func(namespace, request, phase, approved, age, expires, summary string) {
		cells := []string{namespace, request, approved, age, expires, summary}
		if withPhase {
			cells = []string{namespace, request, phase, approved, age, expires, summary}
		}
		for i := range cells {
			cells[i] = safetext.Inert(cells[i])
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	if !output.structured() {
		row("NAMESPACE", "REQUEST", "PHASE    ", "APPROVED", "AGE", "EXPIRES", "SUMMARY")
	}
	return func(items ...approver.Item) error {
		for _, item := range items {
			if !output.structured() {
				row(item.Namespace, item.Request, string(item.Phase), cmp.Or(item.Progress, "-"),
					ago(item.OpenedAt), fromNow(item.ExpiresAt), safetext.Clip(item.Summary, listedSummaryRunes))
				continue
			}
			if *output == formatYAML {
				fmt.Fprintln(s.Stdout, "---")
			}
			if err := output.print(s.Stdout, item); err != nil {
				return err
			}
		}
		return table.Flush()
	}
}

// watchApprovals prints the open Approvals, and then each change to one that is or was open, until ctx ends.
func watchApprovals(ctx context.Context, c client.WithWatch, namespace, version string, open []approver.Item, emit func(...approver.Item) error) error {
	if err := emit(open...); err != nil {
		return err
	}
	// No field selector: an Approval that left it would come without the phase that it ended in.
	changes, err := watchtools.NewRetryWatcherWithContext(ctx, version, &cache.ListWatch{
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			return c.Watch(ctx, &v1alpha1.ApprovalList{}, client.InNamespace(namespace), &client.ListOptions{Raw: &options})
		},
	})
	if err != nil {
		return err
	}
	defer changes.Stop()
	progress := map[client.ObjectKey]string{}
	for _, item := range open {
		progress[client.ObjectKey{Namespace: item.Namespace, Name: item.Approval}] = item.Progress
	}
	for change := range changes.ResultChan() {
		approval, isApproval := change.Object.(*v1alpha1.Approval)
		if !isApproval {
			return fmt.Errorf("the watch ended: %w", apierrors.FromObject(change.Object))
		}
		key := client.ObjectKeyFromObject(approval)
		item, decidable := approver.ItemOf(approval)
		before, wasOpen := progress[key]
		if change.Type == watch.Deleted {
			item.Phase = "DELETED"
		}
		switch {
		case decidable && item.Phase.Final() && wasOpen:
			delete(progress, key)
		case decidable && !item.Phase.Final() && (!wasOpen || before != item.Progress):
			progress[key] = item.Progress
		default:
			continue
		}
		if err := emit(item); err != nil {
			return err
		}
	}
	return nil
}
