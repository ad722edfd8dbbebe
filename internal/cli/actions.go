package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/safetext"
)

const actionDescriptionWidth = 80

// actionEntry is what a requester needs to know of a definition.
type actionEntry struct {
	Name         string                `json:"name"`
	Description  string                `json:"description,omitempty"`
	Impact       v1alpha1.Impact       `json:"impact"`
	DefaultLevel v1alpha1.Level        `json:"defaultLevel"`
	Targets      []actionTarget        `json:"targets,omitempty"`
	Arguments    *runtime.RawExtension `json:"arguments,omitempty"`
}

type actionTarget struct {
	Role        string `json:"role"`
	Kind        string `json:"kind"`
	Many        bool   `json:"many,omitempty"`
	Description string `json:"description,omitempty"`
}

func actionsCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "actions [ACTION]",
		Short: "List the actions that you may request, or describe one",
		Long: `List the actions that you may request in the namespace, or show one's targets and arguments.

Rules and policies can give a request another level than the default; "request --dry-run" tells which.
You need the ClusterRole actiongate-catalog.`,
		Example: `  kubectl actiongate actions -n studio
  kubectl actiongate actions send-quote -n studio`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: s.completeNames("ActionDefinition"),
	}
	output := outputFlag(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		gate, err := s.gate()
		if err != nil {
			return err
		}
		catalog, err := gate.Catalog(command.Context())
		if err != nil {
			return err
		}
		entries := []actionEntry{}
		for _, definition := range catalog.Actions {
			if len(args) == 0 || args[0] == definition.Name {
				entries = append(entries, actionEntryOf(definition))
			}
		}
		switch {
		case len(args) == 1 && len(entries) == 0:
			return fmt.Errorf("no action named %q can be requested by you in namespace %s", args[0], gate.Tenant)
		case len(args) == 1 && output.structured():
			return output.print(s.Stdout, entries[0])
		case len(args) == 1:
			return s.describeAction(entries[0])
		case output.structured():
			return output.print(s.Stdout, entries)
		case len(entries) == 0:
			fmt.Fprintf(s.Stderr, "You may request no action in namespace %s.\n", safetext.Inert(gate.Tenant))
			return nil
		}
		return printTable(s.Stdout, actionRows(entries))
	}
	return command
}

func actionEntryOf(definition v1alpha1.ActionDefinition) actionEntry {
	spec := definition.Spec
	entry := actionEntry{Name: definition.Name, Description: spec.Description, Impact: spec.Impact, DefaultLevel: spec.Authority.Level, Arguments: spec.Arguments}
	for _, role := range spec.Targets {
		entry.Targets = append(entry.Targets, actionTarget{role.Role, policy.KindOf(role.Source), role.Many, role.Description})
	}
	return entry
}

func (t actionTarget) kinds() string {
	if t.Many {
		return t.Kind + "..."
	}
	return t.Kind
}

func actionRows(entries []actionEntry) [][]string {
	rows := [][]string{{"NAME", "IMPACT", "DEFAULT LEVEL", "TARGETS", "DESCRIPTION"}}
	for _, entry := range entries {
		var targets []string
		for _, target := range entry.Targets {
			targets = append(targets, target.Role+"="+target.kinds())
		}
		description := safetext.Clip(strings.Join(strings.Fields(entry.Description), " "), actionDescriptionWidth)
		rows = append(rows, []string{entry.Name, string(entry.Impact), string(entry.DefaultLevel), cmp.Or(strings.Join(targets, ","), "<none>"), description})
	}
	return rows
}

func (s *session) describeAction(entry actionEntry) error {
	var schema apiextensionsv1.JSONSchemaProps
	if entry.Arguments != nil {
		if err := json.Unmarshal(entry.Arguments.Raw, &schema); err != nil {
			return fmt.Errorf("the arguments of %s: %w", entry.Name, err)
		}
	}
	fmt.Fprintf(s.Stdout, "%s (%s, by default %s)\n", s.style.bold(entry.Name), entry.Impact, entry.DefaultLevel)
	if entry.Description != "" {
		fmt.Fprintln(s.Stdout, safetext.InertLines(strings.TrimSpace(entry.Description)))
	}
	rows := [][]string{{"FLAG", "TYPE", "DEFAULT", "DESCRIPTION"}}
	for _, target := range entry.Targets {
		rows = append(rows, []string{"--target " + target.Role + "=", target.kinds(), "<required>", target.Description})
	}
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		argument, flag, fallback := schema.Properties[name], "--arg-json ", "<none>"
		if argument.Type == "string" {
			flag = "--arg "
		}
		if argument.Default != nil {
			fallback = string(argument.Default.Raw)
		} else if slices.Contains(schema.Required, name) {
			fallback = "<required>"
		}
		var choices []string
		for _, choice := range argument.Enum {
			choices = append(choices, string(choice.Raw))
		}
		rows = append(rows, []string{flag + name + "=", cmp.Or(strings.Join(choices, "|"), argument.Type, "any"), fallback, strings.Join(strings.Fields(argument.Description), " ")})
	}
	if len(rows) == 1 {
		return nil
	}
	fmt.Fprintln(s.Stdout)
	return printTable(s.Stdout, rows)
}
