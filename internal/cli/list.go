package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"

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
  kubectl actiongate list -n studio --watch
  kubectl actiongate list --action send-quote --requester studio/sales-agent`,
		Args: cobra.MatchAll(cobra.NoArgs,
			func(command *cobra.Command, _ []string) error { return checkFilter(command) }),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags := command.Flags()
	flags.BoolVarP(&s.allNamespaces, "all-namespaces", "A", false, "List every namespace, or fail")
	watching := flags.BoolP("watch", "w", false, "Go on printing each Approval as it opens, gains a decision or ends")
	var filter approver.Filter
	s.filterFlags(command, &filter)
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
		if err != nil {
			return err
		}
		matching, note := filter.Apply(items), "Nothing waits for approval."
		if len(matching) == 0 && filter != (approver.Filter{}) {
			note, err = filter.WhyNone(ctx, s.client, items)
		}
		switch {
		case *watching:
			// What looks mistyped now may be the name of something that has yet to arrive.
			if err != nil {
				s.warn("%v", err)
			}
			return s.watchApprovals(ctx, namespace, version, matching, filter)
		case err != nil:
			return err
		case s.output != "":
			return s.output.Print(s.Stdout, map[string][]approver.Item{"items": matching})
		case len(matching) == 0:
			fmt.Fprintln(s.Stderr, safetext.Inert(note))
			return nil
		}
		defer s.offerBatch(matching)
		return s.pageOn(s.Stdout).Approvals(false)(matching...)
	})
	return s.withOutput(command)
}

func (s *session) filterFlags(command *cobra.Command, filter *approver.Filter) {
	flags := command.Flags()
	flags.StringVar(&filter.Action, "action", "", "Take the waiting reviews of this `ACTION`")
	flags.StringVar(&filter.Requester, "requester", "",
		"Take only what this `USER` asked for; a ServiceAccount may be given as NAMESPACE/NAME")
	completeWith(command, "action", s.completeWaiting(func(item approver.Item) string { return item.Action }))
	completeWith(command, "requester", s.completeWaiting(func(item approver.Item) string { return item.Requester }))
}

func (s *session) completeWaiting(word func(approver.Item) string) cobra.CompletionFunc {
	return completer(func(ctx context.Context, _ []string) []string {
		ctx, cancel := context.WithTimeout(ctx, completionTimeout)
		defer cancel()
		if s.connect() != nil {
			return nil
		}
		items, _, _ := approver.Waiting(ctx, s.client, s.namespace) // A completion has nowhere to show an error.
		words := sets.New[string]()
		for _, item := range items {
			words.Insert(safetext.Inert(word(item)))
		}
		return sets.List(words)
	})
}

// checkFilter keeps an empty shell variable from widening a filter to everything.
func checkFilter(command *cobra.Command) error {
	for _, name := range []string{"action", "requester"} {
		if flag := command.Flag(name); flag.Changed && strings.TrimSpace(flag.Value.String()) == "" {
			return usageError("--%s can't be empty", name)
		}
	}
	return nil
}

// offerBatch tells a person at a terminal how to read the largest group of reviews together.
func (s *session) offerBatch(items []approver.Item) {
	counts, most, flags := map[string]int{}, 1, ""
	for _, item := range items {
		group := fmt.Sprintf("--action %s -n %s", item.Action, item.Namespace)
		if counts[group]++; counts[group] > most {
			most, flags = counts[group], group
		}
	}
	if flags != "" && render.IsTerminal(s.Stdout) {
		note := fmt.Sprintf("To read %d together: kubectl actiongate show %s", most, safetext.Inert(flags))
		fmt.Fprintln(s.Stderr, s.pageOn(s.Stderr).Dim(note))
	}
}

// watchApprovals prints the open Approvals and then each change, as rows of one table or as one document each.
func (s *session) watchApprovals(
	ctx context.Context, namespace, version string, open []approver.Item, filter approver.Filter,
) error {
	emit := s.printDocuments
	if s.output == "" {
		emit = s.pageOn(s.Stdout).Approvals(true)
	}
	if err := emit(open...); err != nil {
		return err
	}
	return approver.Watch(ctx, s.client, namespace, version, open, func(item approver.Item) error {
		if !filter.Matches(item) {
			return nil
		}
		return emit(item)
	})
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
