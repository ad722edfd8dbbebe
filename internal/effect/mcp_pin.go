package effect

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/status"
)

// ToolUse is a place where a definition calls a tool.
type ToolUse struct {
	v1alpha1.ToolCall
	// Provider is the template of the Provider's name.
	Provider string
	// Path is that of the call in the definition.
	Path      *field.Path
	onlyReads bool
}

// ToolsOf lists the tools of a definition's targets, facts, effect and lookup.
func ToolsOf(spec v1alpha1.ActionDefinitionSpec) (uses []ToolUse) {
	root := field.NewPath("spec")
	addSource := func(path *field.Path, source *v1alpha1.MCPSource) {
		if source != nil {
			uses = append(uses, ToolUse{source.ToolCall, source.Provider, path.Child("mcp"), true})
		}
	}
	for i, role := range spec.Targets {
		addSource(root.Child("targets").Index(i), role.MCP)
	}
	for i, role := range spec.Facts {
		addSource(root.Child("facts").Index(i), role.MCP)
	}
	if call, path := spec.Effect.MCP, root.Child("effect", "mcp"); call != nil {
		uses = append(uses, ToolUse{call.ToolCall, call.Provider, path, false})
		if call.Lookup != nil {
			uses = append(uses, ToolUse{call.Lookup.ToolCall, call.Provider, path.Child("lookup"), true})
		}
	}
	return uses
}

// Warnings says what is allowed in a definition, but is probably not meant.
func Warnings(spec v1alpha1.ActionDefinitionSpec) []string {
	if call := spec.Effect.MCP; call != nil && call.ToolHash == "" {
		return []string{"spec.effect.mcp has no toolHash, so the tool is called even if its server changes it; " +
			"`kubectl actiongate import mcp` prints the hash"}
	}
	return uncountedWrites(spec)
}

// Tools are the hashes of what a server lists, by name. A name that it lists with two meanings has the hash "".
type Tools map[string]v1alpha1.Hash

// Add notes one tool of a listing.
func (t Tools) Add(name, description string, inputSchema any) error {
	hash, err := ToolHash(name, description, inputSchema)
	if earlier, listed := t[name]; listed && earlier != hash {
		hash = ""
	}
	t[name] = hash
	return err
}

// Check says how a tool differs from its pin, or is nil. With no pin, any tool of the name will do.
func (t Tools) Check(provider, name string, pin v1alpha1.Hash) *status.Stop {
	var message string
	switch hash, listed := t[name]; {
	case !listed:
		message = fmt.Sprintf("Provider %s lists no tool %s.", provider, name)
	case pin == "" || pin == hash:
		return nil
	case hash == "":
		message = fmt.Sprintf("Provider %s lists several tools named %s.", provider, name)
	default:
		message = fmt.Sprintf("Tool %s of Provider %s is not the pinned one: its description or input schema differs.",
			name, provider)
	}
	return status.Wait(v1alpha1.ReasonToolChanged, message,
		"Ask the platform team to restore the server's tool, or to review the change and import it again.")
}
