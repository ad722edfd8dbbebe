package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/config"
	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/client/freezes"
	"actiongate.dev/actiongate/internal/safetext"
	"actiongate.dev/actiongate/internal/spelling"
)

// freezeFlags say which freeze a command is about.
type freezeFlags struct {
	freezes.Terms
	operatorNamespace string
}

func (f *freezeFlags) addTo(s *session, command *cobra.Command) {
	flags := command.Flags()
	flags.StringSliceVar(&f.Match.Requesters, "requester", nil,
		"Only these requesters: user names, or NAMESPACE/NAME for ServiceAccounts")
	flags.StringSliceVar(&f.Match.Actions, "action", nil, "Only these actions")
	flags.BoolVarP(&f.AllTenants, "all-tenants", "A", false, "Every tenant, by a freeze in the operator's namespace")
	flags.StringVar(&f.operatorNamespace, "operator-namespace", config.DefaultNamespace, "Where the operator runs")
	completeWith(command, "action", s.completeActionList)
	completeWith(command, "operator-namespace", completer(s.namespaceNames))
	completeWith(command, "requester", completer(func(ctx context.Context, _ []string) []string {
		names := s.names(ctx, corev1.SchemeGroupVersion.WithKind("ServiceAccountList"))
		for i, name := range names {
			names[i] = s.namespace + "/" + name
		}
		return names
	}))
}

// resolve completes the Terms once the session is connected.
func (f *freezeFlags) resolve(s *session, command *cobra.Command, args []string) error {
	// An unset shell variable would otherwise stand for everything.
	for _, flag := range []string{"requester", "action"} {
		if values, _ := command.Flags().GetStringSlice(flag); command.Flags().Changed(flag) && len(values) == 0 {
			return usageError("--%s is blank; give it a value, or leave it out to mean all", flag)
		}
	}
	if slices.Contains(args, "") {
		return usageError("the name is blank")
	}
	for i, requester := range f.Match.Requesters {
		f.Match.Requesters[i] = freezes.Username(strings.TrimSpace(requester))
	}
	for i, action := range f.Match.Actions {
		f.Match.Actions[i] = strings.TrimSpace(action)
	}
	f.Namespace, f.Name = s.namespace, cmp.Or(append(args, freezes.NameFor(f.Match))...)
	if f.AllTenants {
		if s.namespaceGiven() && s.namespace != f.operatorNamespace {
			return usageError("-n and --all-tenants exclude each other; name the operator's with --operator-namespace")
		}
		f.Namespace, s.allNamespaces = f.operatorNamespace, true
	}
	return nil
}

func freezeCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "freeze [NAME]",
		Short: "Stop the gate from sending, and lose nothing",
		Long: `Stop the gate from sending anything in a namespace, or only for some requesters or actions.

Requests wait, keep their approvals and still expire. A call that is already under way is not recalled.
It asks no question. Running it again makes no second freeze, and never shortens the first.`,
		Example: `  kubectl actiongate freeze -n studio -m "Looking into wrong prices."
  kubectl actiongate freeze -n studio --requester studio/sales-agent --for 2h
  kubectl actiongate freeze --all-tenants --action send-quote`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	var f freezeFlags
	f.addTo(s, command)
	flags := command.Flags()
	flags.StringVarP(&f.Message, "message", "m", "", "Why, for agents and people")
	length := flags.String("for", "", "End it after this long, such as 30m or 2d, and not only when it is lifted")
	until := flags.String("until", "", "End it at this time, such as 2027-01-05T18:00:00Z")
	command.MarkFlagsMutuallyExclusive("for", "until")
	command.PreRunE = func(*cobra.Command, []string) (err error) {
		if flags.Changed("for") {
			parsed := v1alpha1.Duration(*length).Or(0)
			if parsed < time.Second {
				return usageError("--for must be a length with a unit, such as 30m, 2h or 1d")
			}
			f.Until = time.Now().Add(parsed)
		}
		if flags.Changed("until") {
			if f.Until, err = time.Parse(time.RFC3339, *until); err != nil {
				return usageError("--until must be a time with its zone, such as 2027-01-05T18:00:00Z")
			}
			if !f.Until.After(time.Now()) {
				return usageError("--until has passed; it is now %s", time.Now().UTC().Format(time.RFC3339))
			}
		}
		return nil
	}
	command.RunE = s.connected(func(ctx context.Context, args []string) error {
		if err := f.resolve(s, command, args); err != nil {
			return err
		}
		if f.Namespace == metav1.NamespaceDefault && !s.namespaceGiven() {
			return usageError("name the tenant with -n, even if it is default, or give --all-tenants")
		}
		return s.freeze(ctx, f.Terms)
	})
	return s.withOutput(command)
}

func (s *session) freeze(ctx context.Context, terms freezes.Terms) error {
	made, result, err := freezes.Make(ctx, s.client, terms)
	if errors.Is(err, freezes.ErrNameTaken) {
		return failWith(ExitConflict, "%v. Give this one another NAME.", err)
	} else if err != nil {
		return err
	}
	report := struct {
		freezes.Freeze
		Result freezes.Result `json:"result"`
		// HeldBack is left out for someone who may not list the requests.
		HeldBack *int `json:"heldBack,omitempty"`
	}{Freeze: made, Result: result}
	if held, err := freezes.HeldBack(ctx, s.client, made); err == nil {
		report.HeldBack = &held
	}
	return s.finish(ExitOK, report, func(p render.Page) {
		headline, end := "Frozen", "until it is lifted"
		if result != freezes.Created {
			headline = "Already frozen"
		}
		if !made.Until.IsZero() {
			end = "until " + made.Until.Format(time.RFC3339)
		}
		p.Headline(fmt.Sprintf("%s: %s, %s.", headline, made.Scope(), end), p.Bold)
		if report.HeldBack != nil {
			fmt.Fprintf(p, "Open requests that it holds back: %d\n", *report.HeldBack)
		}
		fmt.Fprintf(p, "To lift it: kubectl actiongate unfreeze %s -n %s\n",
			safetext.Inert(made.Name), safetext.Inert(made.Namespace))
	})
}

func unfreezeCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "unfreeze [NAME]",
		Short: "Lift a freeze",
		Long: `Lift one freeze. What it held back is checked again and sent, with no new approval.

Name the freeze, or give the --requester and --action that it was made with.
You can't lift a freeze that names you, or that holds back a request of yours.`,
		Example: `  kubectl actiongate unfreeze -n studio
  kubectl actiongate unfreeze -n studio --requester studio/sales-agent
  kubectl actiongate unfreeze incident -n studio`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: s.completeNames("ActionFreeze"),
	}
	var f freezeFlags
	f.addTo(s, command)
	command.RunE = s.connected(func(ctx context.Context, args []string) error {
		if err := f.resolve(s, command, args); err != nil {
			return err
		}
		if len(args) > 0 && len(f.Match.Requesters)+len(f.Match.Actions) > 0 {
			return usageError("a freeze is lifted whole: give its NAME, or its --requester and --action, but not both")
		}
		return s.unfreeze(ctx, f)
	})
	return s.withOutput(command)
}

func (s *session) unfreeze(ctx context.Context, f freezeFlags) error {
	lifted, err := freezes.Lift(ctx, s.client, client.ObjectKey{Namespace: f.Namespace, Name: f.Name}, "")
	switch {
	case apierrors.IsNotFound(err):
		others, _ := freezes.List(ctx, s.client, f.Namespace) // They only make the hint.
		var names []string
		for _, other := range others {
			names = append(names, other.Name)
		}
		return fmt.Errorf("namespace %s has no freeze %s; %s", f.Namespace, f.Name, spelling.Hint(f.Name, names))
	case errors.Is(err, freezes.ErrChanged):
		return failWith(ExitConflict, "%v", err)
	case err != nil:
		return err
	}
	left, err := s.freezesOver(ctx, f.Namespace, f.operatorNamespace)
	if lifted.AllTenants {
		if everywhere, err := freezes.List(ctx, s.client, ""); err == nil {
			left = everywhere
		}
	}
	if err != nil {
		s.warn("Other freezes could not be listed: %v", err)
	}
	report := struct {
		Lifted      freezes.Freeze   `json:"lifted"`
		StillFrozen []freezes.Freeze `json:"stillFrozen"`
	}{lifted, slices.DeleteFunc(left, freezes.Ended)}
	return s.finish(ExitOK, report, func(p render.Page) {
		p.Headline(fmt.Sprintf("Lifted %s, which held back %s.", lifted.Name, lifted.Scope()), p.Green)
		if len(report.StillFrozen) > 0 {
			fmt.Fprintln(p, "\nStill frozen:")
			p.Freezes(report.StillFrozen)
		}
	})
}

// freezesOver lists a tenant's freezes, and those on every tenant if the caller may read them.
func (s *session) freezesOver(ctx context.Context, tenant, operatorNamespace string) ([]freezes.Freeze, error) {
	own, err := freezes.List(ctx, s.client, tenant)
	if err != nil || tenant == "" || tenant == operatorNamespace {
		return own, err
	}
	shared, err := freezes.List(ctx, s.client, operatorNamespace)
	if apierrors.IsForbidden(err) {
		fmt.Fprintln(s.Stderr, "You may not list freezes on every tenant. A request that one holds back names it.")
		return own, nil
	}
	return append(own, shared...), err
}

func freezesCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "freezes",
		Short: "List the freezes",
		Long: `List the freezes in force, and those that ran out in the past week.

Without -n it lists every namespace or, if you may not, that of your context.`,
		Example:           `  kubectl actiongate freezes -n studio`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags := command.Flags()
	flags.BoolVarP(&s.allNamespaces, "all-namespaces", "A", false, "List every namespace, or fail")
	operatorNamespace := flags.String("operator-namespace", config.DefaultNamespace, "Where the operator runs")
	command.RunE = s.connected(func(ctx context.Context, _ []string) error {
		namespace := *s.kubeFlags.Namespace
		if s.allNamespaces {
			namespace = ""
		}
		all, err := s.freezesOver(ctx, namespace, *operatorNamespace)
		if apierrors.IsForbidden(err) && namespace == "" && !s.allNamespaces {
			namespace = s.namespace
			all, err = s.freezesOver(ctx, namespace, *operatorNamespace)
		}
		if err != nil {
			return err
		}
		return s.finish(ExitOK, all, func(p render.Page) {
			if len(all) == 0 {
				fmt.Fprintf(p, "No freezes in %s.\n", safetext.Inert(cmp.Or(namespace, "any namespace")))
				return
			}
			p.Freezes(all)
		})
	})
	return s.withOutput(command)
}
