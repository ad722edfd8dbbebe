package mcp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
)

// The built-in tools. No action gets one of their names.
var (
	waitTool = &sdk.Tool{
		Name: "wait_for_request",
		Description: "Wait up to 25 seconds for a request to end, and return where it stands. " +
			"It changes nothing, so call it as often as you need.",
		InputSchema: object(properties{
			"request": requestProperty,
			"seconds": {
				Type: "number", Minimum: new(0.0), Maximum: new(maxWait.Seconds()),
				Description: "How long to wait. The default is 25; 0 only looks.",
			},
		}, "request"),
		OutputSchema: reportSchema,
		Annotations: &sdk.ToolAnnotations{
			ReadOnlyHint: true, IdempotentHint: true, DestructiveHint: new(false), OpenWorldHint: new(false),
		},
	}
	cancelTool = &sdk.Tool{
		Name:         "cancel_request",
		Description:  `Withdraw one of your requests for good. It can't undo what has been sent: only the outcome "cancelled" means that it came in time.`,
		InputSchema:  object(properties{"request": requestProperty}, "request"),
		OutputSchema: reportSchema,
		Annotations: &sdk.ToolAnnotations{
			IdempotentHint: true, DestructiveHint: new(false), OpenWorldHint: new(false),
		},
	}
	repeatTool = &sdk.Tool{
		Name: "repeat_request",
		Description: "Have an effect that was applied a short while ago happen a second time, on purpose. " +
			"Use it only when a tool answered that it sent nothing for that reason, and a second effect is really " +
			"wanted. Never use it to retry. Calling it twice for one request repeats the effect once.",
		InputSchema: object(properties{
			"request": text("The request's name, from that answer."),
			"arguments": {
				Type:        "object",
				Description: "The first call's input, unchanged. It is needed only if it held a secret.",
			},
		}, "request"),
		Annotations: &sdk.ToolAnnotations{IdempotentHint: true},
	}

	requestProperty = text("The request's name from an earlier answer, or the key that it was made with.")

	alwaysReported = []string{"request", "outcome", "final", "next"}
	reportSchema   = &jsonschema.Schema{Type: "object", Required: alwaysReported, Properties: properties{
		"request":     text("The request's name."),
		"outcome":     text("pending, requires_review, unknown_effect, confirmed, partial, failed, denied, conflict or cancelled."),
		"phase":       text("The request's phase. It is absent where the call stored nothing."),
		"final":       {Type: "boolean", Description: "Whether the answer can no longer change."},
		"reason":      text("A stable word for the cause."),
		"message":     text("What happened, or what failed."),
		"remedy":      text("What would resolve it."),
		"next":        text("What to do now, and what not to do."),
		"level":       text("The authority that the request needs."),
		"approval":    text("The name of the Approval that people decide on."),
		"waitingFor":  text("The request that this one waits for."),
		"duplicateOf": text("The earlier request that applied the same effect, so that this one sent nothing."),
		"suggestion":  {Type: "object", Description: "The arguments that the person who declined would rather see."},
		"receipt":     {Type: "object", Description: "The provider's evidence of the effect."},
		"result":      {Description: "The answer to a read."},
		"parts": {
			Type: "array", Items: &jsonschema.Schema{Type: "object"},
			Description: "What became of each part of the effect.",
		},
	}}
)

type properties = map[string]*jsonschema.Schema

func text(description string) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "string", Description: description}
}

func object(fields properties, required ...string) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "object", Properties: fields, Required: required, AdditionalProperties: nothing()}
}

// nothing is written as false.
func nothing() *jsonschema.Schema { return &jsonschema.Schema{Not: &jsonschema.Schema{}} }

func isPassthrough(definition v1alpha1.ActionDefinition) bool {
	return definition.Spec.Tool != nil && definition.Spec.Tool.Passthrough
}

func actionTool(name string, definition v1alpha1.ActionDefinition) (*sdk.Tool, error) {
	spec := definition.Spec
	arguments, err := argumentsSchema(spec)
	if err != nil {
		return nil, fmt.Errorf("spec.arguments: %w", err)
	}
	tool := &sdk.Tool{
		Name: name, Description: spec.Description, InputSchema: arguments,
		Annotations: &sdk.ToolAnnotations{
			ReadOnlyHint:    spec.Impact == v1alpha1.ImpactRead,
			DestructiveHint: new(spec.Impact == v1alpha1.ImpactDestructive),
		},
	}
	if chosen := spec.Tool != nil && name == spec.Tool.Name; !chosen && name != definition.Name {
		tool.Title = definition.Name
	}
	if isPassthrough(definition) {
		return tool, nil
	}
	tool.Description = strings.TrimSpace(spec.Description + "\n\n" +
		`ActionGate decides on this request, and may ask a person. It has happened only once the outcome is "confirmed".`)
	// The key makes every action so.
	tool.Annotations.IdempotentHint = true
	tool.OutputSchema = reportSchema
	input, err := schemaTree(keyedInput(spec))
	if err == nil && spec.Arguments != nil {
		nestArguments(input, arguments)
	}
	tool.InputSchema = input
	return tool, err
}

// keyedInput is the input of a tool that takes a key, less its arguments.
func keyedInput(spec v1alpha1.ActionDefinitionSpec) *jsonschema.Schema {
	input := object(properties{
		"key": {Type: "string", MinLength: new(1),
			Description: "Your own name for this one intended effect, such as refund-order-1042. " +
				"Keep it when you retry: the same key is the same request and never acts twice. " +
				"A new effect, or a fresh read, needs a new key. It is not secret."},
		"reason": text("Why you ask. The people who review the request read it."),
	}, "key")
	if spec.Impact != v1alpha1.ImpactRead {
		input.Properties["repeatOf"] = text("Leave this out, unless the very same effect is wanted a second time. " +
			"Then give the name or key of the request that applied it last. Never set it to retry.")
	}
	namedByArguments := func(role v1alpha1.TargetRole) bool { return role.Name != "" }
	if roles := slices.DeleteFunc(slices.Clone(spec.Targets), namedByArguments); len(roles) > 0 {
		input.Properties["targets"], input.Properties["versions"] = targetSchemas(roles)
		input.Required = append(input.Required, "targets")
	}
	return input
}

func targetSchemas(roles []v1alpha1.TargetRole) (targets, versions *jsonschema.Schema) {
	targets, versions = object(properties{}), object(properties{})
	targets.Description = "The objects to act on."
	versions.Description = "Optional: the versions of the targets that you saw. If one has changed since, nothing is sent."
	for _, role := range roles {
		kind := effect.ObjectKind(role.Source)
		version := "metadata.generation, or lacking one metadata.resourceVersion"
		target := text(strings.TrimSpace(fmt.Sprintf("The name of the %s. %s", kind, role.Description)))
		pin := text(fmt.Sprintf("The %s's version: %s.", kind, cmp.Or(role.Version, version)))
		if role.Many {
			target = &jsonschema.Schema{
				Type: "array", Items: text(""), MinItems: new(1), MaxItems: new(v1alpha1.MaxTargets),
				Description: strings.TrimSpace(fmt.Sprintf("The name of each %s. %s", kind, role.Description)),
			}
			pin = &jsonschema.Schema{Type: "object", AdditionalProperties: pin, Description: "A version for each name."}
		}
		targets.Properties[role.Role], versions.Properties[role.Role] = target, pin
		targets.Required = append(targets.Required, role.Role)
	}
	return targets, versions
}
