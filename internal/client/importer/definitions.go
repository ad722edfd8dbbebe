package importer

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/policy/arguments"
	"actiongate.dev/actiongate/internal/policy/validate"
	"actiongate.dev/actiongate/internal/safetext"
	"actiongate.dev/actiongate/internal/spelling"
)

const (
	// LabelImportedFrom holds the Provider's name, so that kubectl can select one server's definitions.
	LabelImportedFrom = "actiongate.dev/imported-from"
	fluxSubstitution  = "kustomize.toolkit.fluxcd.io/substitute"

	maxName        = 63
	suffixBytes    = 4
	maxDescription = 16384
	maxServersName = 256
	// maxSpecBytes leaves room in the 256 KiB of annotations, where kubectl apply keeps a copy.
	maxSpecBytes = 240 << 10
	// minSoughtToken is the shortest token that is unlikely to be in a tool's text by chance.
	minSoughtToken = 8
)

// Options say which tools become actions, and how far their server is believed.
type Options struct {
	Provider string
	// Only and Except hold names of tools, in which * stands for any text.
	Only, Except []string
	// ToolPrefix goes before the names that agents see.
	ToolPrefix                        string
	TrustReadOnly, ErrorsApplyNothing bool
	// Token must not be in any definition.
	Token string
}

// Action is one imported tool.
type Action struct {
	// Tool is its name at the server.
	Tool       string
	Definition *v1alpha1.ActionDefinition
	// YAML is the definition as one document.
	YAML           string
	ClaimsReadOnly bool
	// Renamed is true where agents can't be offered the tool under its own name.
	Renamed bool
}

// Import makes an action of each chosen tool, in the order of their names. If any tool fails, it names all that do.
func Import(tools []Tool, options Options) (actions []Action, err error) {
	chosen, err := options.choose(tools)
	if err != nil {
		return nil, err
	}
	// Names depend on all of the server's tools, so that choosing others renames none.
	names := definitionNames(options.Provider, tools)
	var problems []string
	for _, tool := range chosen {
		action, err := options.action(tool, names[tool.Name])
		sharesName := func(other Tool) bool { return other != tool && names[other.Name] == names[tool.Name] }
		if slices.ContainsFunc(tools, sharesName) {
			err = errors.New("the server lists another tool of this name")
		}
		if err != nil {
			problems = append(problems, safetext.Inert(fmt.Sprintf("  %.128q: %v", tool.Name, err)))
		}
		actions = append(actions, action)
	}
	if len(problems) > 0 {
		slices.Sort(problems)
		listed := effect.Scrub(strings.Join(slices.Compact(problems), "\n"), []string{options.Token})
		return nil, fmt.Errorf("nothing was printed, since these tools can't be imported:\n%s\n"+
			"Leave them out with --except, or have the server corrected", listed)
	}
	slices.SortFunc(actions, func(a, b Action) int { return cmp.Compare(a.Definition.Name, b.Definition.Name) })
	return actions, nil
}

// matches compares with a pattern whose * may span a slash too.
func matches(pattern, name string) bool {
	flat := strings.NewReplacer("/", "\x00")
	matched, _ := path.Match(flat.Replace(pattern), flat.Replace(name)) // A malformed pattern matches nothing.
	return matched || pattern == name
}

// choose refuses a pattern that fits no tool, since a typo in Except would import what was to be left out.
func (o Options) choose(tools []Tool) ([]Tool, error) {
	var names []string
	for _, tool := range tools {
		names = append(names, tool.Name)
	}
	slices.Sort(names)
	for _, pattern := range slices.Concat(o.Only, o.Except) {
		if !slices.ContainsFunc(names, func(name string) bool { return matches(pattern, name) }) {
			hint := safetext.Clip(effect.Scrub(spelling.Hint(pattern, names), []string{o.Token}), 2000)
			return nil, fmt.Errorf("the server has no tool like %q; %s", pattern, safetext.Inert(hint))
		}
	}
	chosen := slices.DeleteFunc(slices.Clone(tools), func(tool Tool) bool {
		fits := func(pattern string) bool { return matches(pattern, tool.Name) }
		return len(o.Only) > 0 && !slices.ContainsFunc(o.Only, fits) || slices.ContainsFunc(o.Except, fits)
	})
	if len(chosen) == 0 {
		return nil, errors.New("--except leaves no tool to import")
	}
	return chosen, nil
}

var notDNS = regexp.MustCompile(`[^a-z0-9]+`)

// definitionNames gives every tool in a collision a suffix, so that a new tool never takes over another's name and the
// rights that go with it.
func definitionNames(provider string, tools []Tool) map[string]string {
	names, uses := map[string]string{}, map[string]int{}
	for _, tool := range tools {
		name := strings.Trim(notDNS.ReplaceAllString(strings.ToLower(provider+"-"+tool.Name), "-"), "-")
		names[tool.Name] = name
		uses[name]++
	}
	for tool, name := range names {
		if uses[name] > 1 || len(name) > maxName || name == provider {
			hash := sha256.Sum256([]byte(provider + "/" + tool))
			start := strings.TrimSuffix(fmt.Sprintf("%.*s", maxName-len("-")-2*suffixBytes, name), "-")
			names[tool] = fmt.Sprintf("%s-%x", start, hash[:suffixBytes])
		}
	}
	return names
}

// ToolName matches what spec.tool.name may be.
var ToolName = regexp.MustCompile(`^[A-Za-z0-9_.-]{1,128}$`)

func (o Options) action(tool Tool, name string) (Action, error) {
	if tool.Dropped {
		return Action{}, errors.New("its schema has an x-mcp-header that MCP doesn't allow")
	}
	_, hasControl := safetext.Control(tool.Name, false)
	if length := utf8.RuneCountInString(tool.Name); hasControl || length == 0 || length > maxServersName {
		return Action{}, fmt.Errorf("its name must have 1 to %d characters, and no control character", maxServersName)
	}
	hash, err := effect.ToolHash(tool.Name, tool.Description, tool.InputSchema)
	if err != nil {
		return Action{}, err
	}
	description := safetext.InertLines(strings.ReplaceAll(tool.Description, "\r\n", "\n"))
	definition := &v1alpha1.ActionDefinition{Spec: v1alpha1.ActionDefinitionSpec{
		Description: safetext.Clip(description, maxDescription),
		Tool:        &v1alpha1.Tool{Name: o.ToolPrefix + tool.Name, Passthrough: true},
		Impact:      v1alpha1.ImpactDestructive,
		Authority:   v1alpha1.AuthorityRules{Level: v1alpha1.LevelReview},
	}}
	definition.Name, definition.Labels = name, map[string]string{LabelImportedFrom: o.Provider}
	action, spec := Action{Tool: tool.Name, Definition: definition}, &definition.Spec
	if !ToolName.MatchString(spec.Tool.Name) || slices.Contains(validate.OwnTools, spec.Tool.Name) {
		spec.Tool.Name, action.Renamed = "", true
	}
	if hints := tool.Annotations; hints != nil {
		action.ClaimsReadOnly = hints.ReadOnlyHint
		if hints.ReadOnlyHint || hints.DestructiveHint != nil && !*hints.DestructiveHint {
			spec.Impact = v1alpha1.ImpactWrite
		}
	}
	if action.ClaimsReadOnly && o.TrustReadOnly {
		spec.Impact, spec.Authority.Level = v1alpha1.ImpactRead, v1alpha1.LevelAutonomous
	}
	spec.Effect = effect.PinnedCall(o.Provider, tool.Name, hash,
		o.ErrorsApplyNothing && spec.Impact != v1alpha1.ImpactRead)
	if err := setArguments(definition, tool.InputSchema); err != nil {
		return action, err
	}
	action.YAML, err = o.write(definition)
	return action, err
}

// unnamedDrafts are tried in order for a schema that names none. MCP's default is the first, but older servers write
// tuples and exclusive bounds that only the others allow.
var unnamedDrafts = []any{
	jsonschema.Draft2020.String(), jsonschema.Draft7.String() + "#", jsonschema.Draft4.String() + "#",
}

func setArguments(definition *v1alpha1.ActionDefinition, inputSchema any) (firstErr error) {
	given, isObject := inputSchema.(map[string]any)
	if !isObject && inputSchema != nil {
		return errors.New("its inputSchema is not an object")
	}
	// MCP's clients refuse a tool whose schema doesn't say that it takes an object.
	schema := map[string]any{"type": "object"}
	maps.Copy(schema, given)
	// Servers that are written in Go often send null for an empty list or map.
	maps.DeleteFunc(schema, func(keyword string, value any) bool {
		return value == nil && slices.Contains([]string{"required", "properties", "$schema"}, keyword)
	})
	drafts := unnamedDrafts
	if arguments.IsJSONSchema(schema) {
		drafts = []any{schema["$schema"]}
	}
	for _, draft := range drafts {
		var err error
		schema["$schema"] = draft
		if definition.Spec.Arguments, err = arguments.Store(schema); err != nil {
			return err
		}
		if _, err = arguments.SchemaOf(definition); err == nil {
			return nil
		}
		firstErr = cmp.Or(firstErr, fmt.Errorf("its inputSchema can't be used: %w", err))
	}
	return firstErr
}

// write returns the YAML of a definition that admission would take.
func (o Options) write(definition *v1alpha1.ActionDefinition) (string, error) {
	spec, err := json.Marshal(definition.Spec)
	switch {
	case err != nil:
		return "", err
	case len(spec) > maxSpecBytes:
		return "", fmt.Errorf("its definition is %d bytes; the limit is 240 KiB", len(spec))
	case len(o.Token) >= minSoughtToken && effect.Scrub(string(spec), []string{o.Token}) != string(spec):
		return "", errors.New("it repeats the token, which a definition would show to every agent")
	case strings.Contains(string(spec), "${"):
		definition.Annotations = map[string]string{fluxSubstitution: "disabled"}
	}
	problems := append(validate.Stored(definition), validate.Definition(definition, validate.Surroundings{}).All()...)
	if len(problems) > 0 {
		return "", problems[0]
	}
	return Document("ActionDefinition", definition.ObjectMeta, definition.Spec)
}
