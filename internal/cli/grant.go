package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/client/freezes"
	"actiongate.dev/actiongate/internal/client/granter"
)

// granting is one run of grant.
type granting struct {
	*session
	spec                    v1alpha1.ActionGrantSpec
	name, lasting, until    string
	yes, dryRun, additional bool
}

func grantCommand(s *session) *cobra.Command {
	g := &granting{session: s}
	command := &cobra.Command{
		Use:   "grant ACTION",
		Short: "Approve ahead a bounded number of one requester's requests",
		Long: `Give your approval ahead, where the action's definition allows grants.

A grant serves requests at level Review, those that already wait included. This shows what it
allows and which requests it would approve at once, and then asks. Without a terminal it needs --yes.`,
		Example: `  kubectl actiongate grant restart-pod -n ops --requester ops/agent --for 1h --max-uses 20
  kubectl actiongate grant refund -n shop --requester shop/support --for 4h --max-uses 10 \
    --when 'args.amountCents <= 5000' -m "Late deliveries" --dry-run`,
		Args: cobra.ExactArgs(1),
		ValidArgsFunction: completer(func(ctx context.Context, args []string) []string {
			if len(args) > 0 {
				return nil
			}
			// An approver may have no right to list definitions.
			defined := s.names(ctx, v1alpha1.GroupVersion.WithKind("ActionDefinitionList"))
			return s.ofWaiting(ctx, defined, func(item approver.Item) string { return item.Action })
		}),
		PreRunE: g.checkFlags, RunE: s.connected(g.run),
	}
	flags := command.Flags()
	flags.StringVar(&g.spec.Requester, "requester", "",
		"Whose requests: a user name, or a ServiceAccount as NAMESPACE/NAME")
	flags.Int32Var(&g.spec.MaxUses, "max-uses", 0, "How many requests it may serve")
	flags.StringVar(&g.lasting, "for", "", "How long it lasts, such as 30m, 8h or 2d")
	flags.StringVar(&g.until, "until", "", "When it ends, such as 2027-01-05T18:00:00Z")
	flags.StringVar(&g.spec.When, "when", "", "A CEL condition, as in a rule, that a request must meet")
	flags.StringVarP(&g.spec.Comment, "comment", "m", "", "Why; it goes on the record of every use")
	flags.StringVar(&g.name, "name", "", "The grant's name (default: the action's, and a number)")
	flags.BoolVar(&g.additional, "additional", false, "Add to a standing grant for the same requests")
	flags.BoolVar(&g.dryRun, "dry-run", false, "Show what it would allow, creating nothing")
	flags.BoolVarP(&g.yes, "yes", "y", false, "Don't ask, even on a terminal")
	cobra.CheckErr(errors.Join(command.MarkFlagRequired("requester"), command.MarkFlagRequired("max-uses")))
	command.MarkFlagsOneRequired("for", "until")
	command.MarkFlagsMutuallyExclusive("for", "until")
	completeWith(command, "for", oneOf("15m", "1h", "8h"))
	completeWith(command, "requester", completer(func(ctx context.Context, _ []string) []string {
		return s.ofWaiting(ctx, nil, func(item approver.Item) string { return item.Requester })
	}))
	return s.withOutput(command)
}

// ofWaiting adds to some words one from each open review.
func (s *session) ofWaiting(ctx context.Context, words []string, word func(approver.Item) string) []string {
	ctx, cancel := context.WithTimeout(ctx, completionTimeout)
	defer cancel()
	if s.connect() == nil {
		items, _, _ := approver.Waiting(ctx, s.client, s.namespace) // A completion has nowhere to show an error.
		for _, item := range items {
			words = append(words, word(item))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(words)))
}

func (g *granting) checkFlags(command *cobra.Command, _ []string) error {
	lasting := v1alpha1.Duration(g.lasting).Or(0)
	until, err := time.Parse(time.RFC3339, g.until)
	g.spec.ExpiresAt = metav1.NewTime(until).Rfc3339Copy()
	if g.lasting != "" {
		g.spec.ExpiresAt = granter.After(lasting)
	}
	switch flags := command.Flags(); {
	// An empty shell variable must not widen the grant.
	case flags.Changed("when") && strings.TrimSpace(g.spec.When) == "":
		return usageError("--when is empty; give a condition, or leave the flag out to cover every request")
	case strings.TrimSpace(g.spec.Requester) == "":
		return usageError("--requester can't be empty")
	case g.spec.MaxUses < 1:
		return usageError("--max-uses must be 1 or more")
	case flags.Changed("for") && lasting <= 0:
		return usageError("--for takes a duration above zero, such as 30m, 8h or 2d")
	case flags.Changed("until") && err != nil:
		return usageError("--until takes a time with its zone, such as 2027-01-05T18:00:00Z")
	case utf8.RuneCountInString(g.spec.Comment) > maxCommentRunes:
		return usageError("--comment is longer than %d characters", maxCommentRunes)
	case !g.yes && !g.dryRun && g.screen() == nil:
		return usageError("with no terminal to ask on, grant needs --yes; --dry-run shows what it would allow")
	}
	return nil
}

func (g *granting) run(ctx context.Context, args []string) error {
	g.spec.Action, g.spec.Requester = args[0], freezes.Username(g.spec.Requester)
	plan, err := granter.Prepare(ctx, g.client, g.namespace, g.name, g.spec)
	switch {
	case err != nil:
		return g.nameConflict(err)
	case g.dryRun:
		return g.finish(ExitOK, plan, func(p render.Page) { p.GrantPlan(plan) })
	case len(plan.Repeats) > 0 && !g.additional:
		same := plan.Repeats[0]
		return failWith(ExitConflict,
			"grant %s, which %s made, already covers these requests and has %d of %d uses left; "+
				"revoke it first, or add --additional to have both",
			same.Name, same.By, same.Left, same.MaxUses)
	case !g.yes:
		screen := g.pageOn(g.screen())
		screen.GrantPlan(plan)
		fmt.Fprintln(screen)
		if err := g.confirm(ctx, "Grant this?"); err != nil {
			return err
		}
	}
	made, err := plan.Make(ctx, g.client)
	if err != nil {
		return g.nameConflict(err)
	}
	return g.finish(ExitOK, struct {
		granter.Item
		Covered []approver.Item `json:"covered,omitempty"`
	}{made, plan.Covered}, func(p render.Page) {
		if g.yes {
			plan.Warnings = nil // Admission has just sent them again.
			p.GrantPlan(plan)
		}
		p.Granted(made)
	})
}

func (s *session) nameConflict(err error) error {
	if errors.Is(err, granter.ErrNameTaken) {
		return failWith(ExitConflict, "%v; %s lists them", err, s.hint("grants", "--all"))
	}
	return err
}
