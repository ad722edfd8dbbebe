package effect

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	kjson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/policy/expr"
)

// mcpKind is a call to a tool of an MCP server. The other mcp_*.go files hold its replies, records and pins.
type mcpKind struct{}

// The templates of a call that declares no arguments.
const (
	requestArguments = `"${args}"`
	noArguments      = `{}`
)

func (mcpKind) Name() string { return "mcp" }

func (mcpKind) call(spec v1alpha1.ActionDefinitionSpec) *Call {
	call := spec.Effect.MCP
	if call == nil {
		return nil
	}
	repeatable := ptr.Deref(call.Repeatable, spec.Impact == v1alpha1.ImpactRead)
	return &Call{Protocol: MCP, Provider: call.Provider, Repeatable: repeatable}
}

func (mcpKind) validate(l Linter, path *field.Path, spec v1alpha1.ActionDefinitionSpec) {
	call, path, onReply := spec.Effect.MCP, path.Child("mcp"), With(inEffects, expr.Response)
	l.UseResponse(toolResponseShape)
	l.Template(path.Child("provider"), call.Provider, InRequests)
	validateToolCall(l, path, call.ToolCall, inEffects)
	validateReplyRules(l, path, call.ReplyRules, onReply)
	validateTemplates(l, path.Child("receipt"), call.Receipt, onReply)
	validateTree(l, path.Child("result"), call.Result, onReply)
	if lookup := call.Lookup; lookup != nil {
		at := path.Child("lookup")
		validateToolCall(l, at, lookup.ToolCall, inEffects)
		l.Condition(at.Child("appliedWhen"), lookup.AppliedWhen, onReply)
		l.Condition(at.Child("absentWhen"), lookup.AbsentWhen, onReply)
		validateTemplates(l, at.Child("receipt"), lookup.Receipt, onReply)
	}
	if spec.Impact != v1alpha1.ImpactRead {
		refuseOwnToolAsRead(l, spec)
	}
}

// refuseOwnToolAsRead catches a source or lookup that was copied from the effect: it would write with no approval.
// A tool that both reads and writes is told which by an argument, so one with a constant argument passes.
func refuseOwnToolAsRead(l Linter, spec v1alpha1.ActionDefinitionSpec) {
	write := spec.Effect.MCP
	for _, use := range ToolsOf(spec) {
		sameTool := use.Provider == write.Provider && use.Tool == write.Tool
		if use.onlyReads && sameTool && !slices.ContainsFunc(constantsOf(use.Arguments), func(constant Field) bool {
			return !slices.Contains(constantsOf(write.Arguments), constant)
		}) {
			l.Invalid(use.Path.Child("tool"), use.Tool,
				"is the effect's own tool, and would be called without approval; name a tool that only reads")
		}
	}
}

func constantsOf(template *v1alpha1.JSON) []Field {
	return slices.DeleteFunc(FieldsOfJSON(ptr.Deref(template, v1alpha1.JSON{}).Raw), func(field Field) bool {
		return field.Path == "" || strings.Contains(field.Text, "${")
	})
}

func validateToolCall(l Linter, path *field.Path, call v1alpha1.ToolCall, variables []string) {
	if strings.Contains(call.Tool, "${") {
		l.Invalid(path.Child("tool"), call.Tool, "is a tool's name, and can't be a template")
	}
	if call.Arguments == nil {
		return
	}
	validateTree(l, path.Child("arguments"), call.Arguments, variables)
	if raw := string(call.Arguments.Raw); !strings.HasPrefix(raw, "{") && !strings.HasPrefix(raw, `"${`) {
		l.Add(field.Invalid(path.Child("arguments"), field.OmitValueType{},
			"must be an object, or one expression that gives an object"))
	}
}

// validateRead has nothing to refuse: only the definition's author can know that a tool changes nothing.
func (mcpKind) validateRead(Linter, *field.Path, v1alpha1.Effect) {}

func (mcpKind) findCredentials(search *credentialSearch, spec v1alpha1.ActionDefinitionSpec) {
	for _, use := range ToolsOf(spec) {
		templates := map[string]string{}
		for _, argument := range FieldsOfJSON(ptr.Deref(use.Arguments, v1alpha1.JSON{}).Raw) {
			templates[argument.Path] = strings.Trim(argument.Text, `"`)
		}
		search.entries(use.Path.Child("arguments"), templates, isCredentialTemplate, valueRemedy)
	}
}

func (mcpKind) render(r renderer, into *v1alpha1.RenderedEffect) (err error) {
	call := r.Definition.Spec.Effect.MCP
	if call == nil {
		return nil
	}
	into.MCP, err = r.toolCall(r.Provider, call.ToolCall, requestArguments)
	if err == nil && call.Lookup != nil {
		// A lookup that can't be rendered must fail now, and not when an unknown outcome depends on it.
		_, err = r.toolCall(r.Provider, call.Lookup.ToolCall, noArguments)
	}
	return err
}

// toolCall renders a call. defaultArguments is the template for one that declares none.
func (r renderer) toolCall(
	provider *v1alpha1.Provider, call v1alpha1.ToolCall, defaultArguments string,
) (*v1alpha1.RenderedToolCall, error) {
	arguments, err := r.body(cmp.Or(call.Arguments, &v1alpha1.JSON{Raw: []byte(defaultArguments)}).Raw)
	if err != nil {
		return nil, err
	}
	arguments = cmp.Or(arguments, &v1alpha1.JSON{Raw: []byte(noArguments)})
	if arguments.Raw[0] != '{' && !r.redacted {
		return nil, deny.InvalidEffect("the arguments of tool %s are not an object", call.Tool)
	}
	server := provider.Spec.MCP
	return &v1alpha1.RenderedToolCall{
		Provider: provider.Name, URL: server.URL, Headers: maps.Clone(server.Headers),
		Tool: call.Tool, ToolHash: call.ToolHash, Arguments: arguments,
	}, nil
}

func (k mcpKind) plan(r renderer, plain, _ v1alpha1.RenderedEffect, into *Plan) (err error) {
	if plain.MCP == nil {
		return nil
	}
	spec := r.Definition.Spec
	call, repeatable := spec.Effect.MCP, k.call(spec).Repeatable
	part := Part{
		Name: "the call to " + call.Tool + " at " + r.Provider.Name, Provider: Identity(r.Provider), Tool: plain.MCP,
		Repeatable: repeatable, ReadOnly: repeatable && spec.Impact == v1alpha1.ImpactRead,
		Rules: call.ReplyRules, Receipt: call.Receipt, Result: call.Result,
	}
	if lookup := call.Lookup; lookup != nil {
		part.Lookup = &Lookup{AppliedWhen: lookup.AppliedWhen, AbsentWhen: lookup.AbsentWhen, Receipt: lookup.Receipt}
		if part.Lookup.Tool, err = r.toolCall(r.Provider, lookup.ToolCall, noArguments); err != nil {
			return err
		}
		into.ShownToolLookup, err = r.redacting().toolCall(r.Provider, lookup.ToolCall, noArguments)
	}
	into.Parts = append(into.Parts, part)
	return err
}

func (mcpKind) applies(part Part) bool {
	return part.Tool != nil || part.Lookup != nil && part.Lookup.Tool != nil
}

func (mcpKind) describe(rendered v1alpha1.RenderedEffect) []Step {
	call := rendered.MCP
	if call == nil {
		return nil
	}
	step := Step{Title: "Call tool " + call.Tool + " at " + call.URL, Provider: call.Provider}
	step.Plain = "Use the tool " + call.Tool + " of " + call.Provider
	for _, name := range slices.Sorted(maps.Keys(call.Headers)) {
		step.Fields = append(step.Fields, Field{"header " + name, call.Headers[name]})
	}
	if call.Arguments != nil && string(call.Arguments.Raw) != noArguments {
		step.Fields = append(step.Fields, FieldsOfJSON(call.Arguments.Raw)...)
	}
	return []Step{step}
}

func (mcpKind) omit(rendered *v1alpha1.RenderedEffect, detail Detail) {
	switch call := rendered.MCP; {
	case call == nil:
	case detail == ProviderName:
		// The pin says when the tool may be called. The same call under a new pin is still a twin, and still refused.
		call.Provider, call.ToolHash = "", ""
	case detail == Headers:
		call.Headers = nil
	case detail == Content && call.Arguments != nil:
		var arguments any
		if kjson.Unmarshal(call.Arguments.Raw, &arguments) == nil {
			call.Arguments.Raw, _ = json.Marshal(withoutContent(arguments)) // It was decoded from JSON.
		}
	}
}

// contentWord matches the last word in the name of an argument that says something. A tool has no URL to tell where
// its effect goes, so any other argument may be the path, the recipient or the cluster's `context`.
var (
	contentWord = regexp.MustCompile(
		`(?i)^(text|content|body|message|subject|title|description|comment|note|summary|html|markdown|prompt|value)s?$`)
	lastWord = regexp.MustCompile(`([A-Z]?[a-z]+|[A-Z]+)$`)
)

// withoutContent drops the arguments whose names show that they are content or a credential, and so no destination.
func withoutContent(arguments any) any {
	switch arguments := arguments.(type) {
	case map[string]any:
		for name, value := range arguments {
			_, isText := value.(string)
			if isText && contentWord.MatchString(lastWord.FindString(name)) || redact.SensitiveKey(name) {
				delete(arguments, name)
			} else {
				withoutContent(value)
			}
		}
	case []any:
		for _, item := range arguments {
			withoutContent(item)
		}
	}
	return arguments
}

// AsHTTP gives the settings of the HTTP that carries a server's messages, or nil for no server.
func AsHTTP(server *v1alpha1.MCPProvider) *v1alpha1.HTTPProvider {
	if server == nil {
		return nil
	}
	return &v1alpha1.HTTPProvider{
		URL: server.URL, AllowInsecure: server.AllowInsecure, Headers: server.Headers,
		Auth: server.Auth, TLS: server.TLS, Timeout: server.Timeout,
	}
}

func (mcpKind) connection(spec v1alpha1.ProviderSpec) *Connection {
	return httpKind{}.connection(v1alpha1.ProviderSpec{HTTP: AsHTTP(spec.MCP)})
}

func (mcpKind) findProviderCredentials(search *credentialSearch, spec v1alpha1.ProviderSpec) {
	search.endpoint(field.NewPath("spec", "mcp"), AsHTTP(spec.MCP))
}

func (mcpKind) validateProvider(spec v1alpha1.ProviderSpec, path *field.Path) field.ErrorList {
	errs := httpKind{}.validateProvider(v1alpha1.ProviderSpec{HTTP: AsHTTP(spec.MCP)}, path)
	refuseProtocolHeader := func(name string, path *field.Path) {
		lower := strings.ToLower(name)
		if strings.HasPrefix(lower, "mcp-") || slices.Contains([]string{"accept", "content-type"}, lower) {
			errs = append(errs, field.Invalid(path, name, "this header belongs to the protocol, and the gate sets it"))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(spec.MCP.Headers)) {
		refuseProtocolHeader(name, path.Child("headers").Key(name))
	}
	if auth := spec.MCP.Auth; auth != nil && auth.Header != nil {
		refuseProtocolHeader(auth.Header.Name, path.Child("auth", "header", "name"))
	}
	return errs
}
