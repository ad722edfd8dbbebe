package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/client/granter"
	"actiongate.dev/actiongate/internal/safetext"
)

func grantsCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "grants",
		Short: "List the grants that stand, and the uses that they have left",
		Long: `List grants, the newest first.

Without -n it lists every namespace or, if you may not, that of your context.`,
		Args: cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions,
	}
	command.Flags().BoolVarP(&s.allNamespaces, "all-namespaces", "A", false, "List every namespace, or fail")
	all := command.Flags().Bool("all", false, "Also list those that have ended, which are kept for a week")
	command.RunE = s.connected(func(ctx context.Context, _ []string) error {
		namespace := *s.kubeFlags.Namespace
		if s.allNamespaces {
			namespace = ""
		}
		items, err := granter.List(ctx, s.client, namespace)
		if apierrors.IsForbidden(err) && namespace == "" && !s.allNamespaces {
			if items, err = granter.List(ctx, s.client, s.namespace); err == nil {
				s.warn("only namespace %s: you may not list them all. Use -n for another.", s.namespace)
			}
		}
		if err != nil {
			return err
		}
		total := len(items)
		items = slices.DeleteFunc(items, func(item granter.Item) bool { return !*all && !item.Stands() })
		return s.finish(ExitOK, map[string][]granter.Item{"items": items}, func(p render.Page) {
			if len(items) > 0 {
				p.Grants(items)
			} else {
				fmt.Fprintln(s.Stderr, "No grant stands.")
			}
			if ended := total - len(items); ended > 0 {
				fmt.Fprintf(s.Stderr, "--all also lists those that have ended (%d).\n", ended)
			}
		})
	})
	return s.withOutput(command)
}

func revokeCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "revoke NAME...",
		Short: "End grants, so that requests are reviewed again",
		Long: `Delete grants. No check that begins afterwards sends or resends anything under them.
What they have served stays on the record.`,
		Example: `  kubectl actiongate revoke restart-pod-1 -n ops`,
		Args:    cobra.MinimumNArgs(1), ValidArgsFunction: s.completeNames("ActionGrant"),
	}
	command.RunE = s.connected(func(ctx context.Context, names []string) error {
		revoked := []granter.Item{}
		var failures []error
		// One wrong name must not leave the others standing.
		for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
			switch item, err := granter.Revoke(ctx, s.client, s.namespace, name, ""); {
			case apierrors.IsNotFound(err):
				failures = append(failures, fmt.Errorf("namespace %s has no grant %s; %s lists those that stand",
					s.namespace, safetext.Inert(name), s.hint("grants")))
			case err != nil:
				failures = append(failures, err)
			default:
				revoked = append(revoked, item)
			}
		}
		others, _ := granter.List(ctx, s.client, s.namespace) // Revoking needs no right to list.
		for _, other := range others {
			alike := func(item granter.Item) bool {
				return item.Action == other.Action && item.Requester == other.Requester
			}
			if other.Stands() && slices.ContainsFunc(revoked, alike) {
				s.warn("grant %s still stands for the same action and requester", other.Name)
			}
		}
		return s.finish(errors.Join(failures...), map[string][]granter.Item{"items": revoked}, func(p render.Page) {
			for _, item := range revoked {
				p.Headline(fmt.Sprintf("Revoked %s, after %d of its %d uses.", item.Name, item.Used, item.MaxUses),
					p.Green)
			}
		})
	})
	return s.withOutput(command)
}
