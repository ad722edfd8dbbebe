package cli

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/client/requester"
	"actiongate.dev/actiongate/internal/policy/arguments"
	"actiongate.dev/actiongate/internal/safetext"
	"actiongate.dev/actiongate/internal/spelling"
)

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
	command.RunE = s.connected(func(ctx context.Context, args []string) error {
		catalog, err := s.requester().Catalog(ctx)
		if err != nil {
			return err
		}
		actions := []requester.Action{}
		var names []string
		for _, definition := range catalog.Actions {
			if len(args) == 1 && args[0] == definition.Name {
				return s.describeAction(definition)
			}
			actions, names = append(actions, requester.Describe(definition)), append(names, definition.Name)
		}
		switch {
		case len(args) == 1:
			return fmt.Errorf("no action named %q can be requested by you in namespace %s; %s",
				args[0], s.namespace, spelling.Hint(args[0], names))
		case len(actions) == 0 && s.output == "":
			fmt.Fprintf(s.Stderr, "You may request no action in namespace %s.\n", safetext.Inert(s.namespace))
			return nil
		}
		return s.finish(ExitOK, actions, func(p render.Page) { p.Actions(actions) })
	})
	return s.withOutput(command)
}

func (s *session) describeAction(definition v1alpha1.ActionDefinition) error {
	var summary apiextensionsv1.JSONSchemaProps
	if definition.Spec.Arguments != nil && s.output == "" {
		var err error
		if summary, err = summarize(&definition); err != nil {
			return fmt.Errorf("the arguments of %s: %w", definition.Name, err)
		}
	}
	action := requester.Describe(definition)
	return s.finish(ExitOK, action, func(p render.Page) { p.Action(action, summary) })
}

func summarize(definition *v1alpha1.ActionDefinition) (summary apiextensionsv1.JSONSchemaProps, err error) {
	if _, isJSONSchema := arguments.JSONSchema(definition.Spec.Arguments); !isJSONSchema {
		err = json.Unmarshal(definition.Spec.Arguments.Raw, &summary)
		return summary, err
	}
	schema, err := arguments.SchemaOf(definition)
	if err != nil {
		return summary, err
	}
	return schema.Summary(), nil
}
