package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/cli-runtime/pkg/printers"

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
			emit := s.itemPrinter(output, true)
			if err := emit(items...); err != nil {
				return err
			}
			return approver.Watch(ctx, c, namespace, version, items, func(item approver.Item) error { return emit(item) })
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
