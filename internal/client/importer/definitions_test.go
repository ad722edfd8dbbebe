package importer

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/dlclark/regexp2"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/manifest"
	"actiongate.dev/actiongate/internal/policy/arguments"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/policy/validate"
	"actiongate.dev/actiongate/internal/safetext"
	"actiongate.dev/actiongate/internal/status"
	"actiongate.dev/actiongate/test/property"
)

func toolsIn(t *testing.T, list string) (tools []Tool) {
	var listed []*sdk.Tool
	if err := yaml.Unmarshal([]byte(list), &listed); err != nil {
		t.Fatal(err)
	}
	for _, tool := range listed {
		tools = append(tools, Tool{Tool: tool})
	}
	return tools
}

func mustImport(t rapid.TB, tools []Tool, options Options) []Action {
	options.Provider = "p"
	actions, err := Import(tools, options)
	if err != nil {
		t.Fatal(err)
	}
	return actions
}

// applied is the definition that kubectl would read.
func applied(t rapid.TB, action Action) *v1alpha1.ActionDefinition {
	definition := &v1alpha1.ActionDefinition{}
	if err := yaml.UnmarshalStrict([]byte(action.YAML), definition); err != nil {
		t.Fatal(err)
	}
	return definition
}

func TestHintsLoosenNothingUnlessTheUserTrustsThem(t *testing.T) {
	tools := toolsIn(t, `[{name: a}, {name: b, annotations: {idempotentHint: true}},
		{name: c, annotations: {destructiveHint: false}}, {name: d, annotations: {readOnlyHint: true}}]`)
	for want, options := range map[string]Options{
		"Destructive/Review/ Destructive/Review/ Write/Review/ Write/Review/": {},
		"Destructive/Review/e Destructive/Review/e Write/Review/e Read/Autonomous/": {
			TrustReadOnly: true, ErrorsApplyNothing: true,
		},
	} {
		var got []string
		for _, action := range mustImport(t, tools, options) {
			spec := applied(t, action).Spec
			rule := strings.Replace(spec.Effect.MCP.RejectedWhen, "response.isError", "e", 1)
			got = append(got, fmt.Sprintf("%s/%s/%s", spec.Impact, spec.Authority.Level, rule))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestNamesAreValidDistinctAndStable(t *testing.T) {
	long := strings.Repeat("long_", 20)
	tools := toolsIn(t, `[{name: write_file}, {name: Get.It}, {name: get_it}, {name: 天気}, {name: cancel_request},
		{name: `+long+`a}, {name: `+long+`b}]`)
	actions, byTool := mustImport(t, tools, Options{}), map[string]Action{}
	for i, action := range actions {
		name := action.Definition.Name
		if len(validation.IsDNS1123Label(name)) > 0 || i > 0 && name <= actions[i-1].Definition.Name {
			t.Errorf("%s is invalid, repeated or out of order", name)
		}
		byTool[action.Definition.Spec.Effect.MCP.Tool] = action
	}
	if byTool["write_file"].Definition.Name != "p-write-file" || byTool["get_it"].Definition.Name == "p-get-it" {
		t.Error("only the names that collide or are too long must have a suffix")
	}
	if !byTool["天気"].Renamed || !byTool["cancel_request"].Renamed || byTool["Get.It"].Renamed {
		t.Error("only the tools that can't keep their names must be renamed")
	}
	slices.Reverse(tools)
	if again := mustImport(t, tools, Options{Only: []string{"get_it"}}); again[0].YAML != byTool["get_it"].YAML {
		t.Errorf("imported by itself, the tool is\n%s", again[0].YAML)
	}
}

func TestEveryToolThatCannotBeImportedIsNamed(t *testing.T) {
	tools := toolsIn(t, `[{name: good}, {name: twice}, {name: twice}, {name: "bell\a"}, {name: list, inputSchema: []},
		{name: remote, inputSchema: {$ref: "https://127.0.0.1/s"}}, {name: huge, inputSchema: {title: `+
		strings.Repeat("x", 250_000)+`}}]`)
	actions, err := Import(tools, Options{Provider: "p"})
	for _, want := range []string{`"twice": the server lists another`, `"bell\a": its name`, `"list": its inputSchema`,
		`refers to "https://127.0.0.1/s"`, `"huge": its definition`} {
		if actions != nil || err == nil || !strings.Contains(err.Error(), want) ||
			strings.Contains(err.Error(), "good") {
			t.Fatalf("got %v, which lacks %s", err, want)
		}
	}
}

func TestAServersTextStaysText(t *testing.T) {
	awkward := rapid.SampledFrom([]string{
		"${null}", "$${null}", "${args.x}", "<<", "no", "=", "007", "1e3", "~", "null",
		"a\n---\nkind: Secret", "a\n\n", " a\nb", "a: b # c", "!!x",
		"\x1b[2J", "a\u202eb", "a\u0085b", "a\tb", "a \nb", "Bearer " + strings.Repeat("a1", 20), "",
	})
	property.Check(t, func(t *rapid.T) {
		text := rapid.OneOf(awkward, property.Text()).Draw(t, "text")
		schema := map[string]any{
			"$schema": jsonschema.Draft2020.String(), "type": "object", "maxLenght": nil,
			"properties": map[string]any{
				text: map[string]any{"description": text, "enum": []any{text, nil}, "default": nil},
			},
		}
		tool := &sdk.Tool{Name: "t", Description: text, InputSchema: schema}
		action := mustImport(t, []Tool{{Tool: tool}}, Options{})[0]
		offered, _ := arguments.JSONSchema(applied(t, action).Spec.Arguments)
		var got any
		if err := json.Unmarshal(offered, &got); err != nil || !reflect.DeepEqual(got, any(schema)) {
			t.Fatalf("the schema came back as %s", offered)
		}
		documents, err := manifest.Parse("output", []byte(action.YAML))
		if err != nil || len(documents) != 1 || len(documents[0].Slips) > 0 ||
			safetext.InertLines(action.YAML) != action.YAML {
			t.Fatalf("%v, %v in %q", err, documents, action.YAML)
		}
	})
}

// ecmaPattern is the library's own recipe for ECMAScript patterns.
type ecmaPattern struct{ *regexp2.Regexp }

func (p ecmaPattern) MatchString(text string) bool {
	matches, _ := p.Regexp.MatchString(text) // With no timeout there is no error.
	return matches
}

func FuzzImport(f *testing.F) {
	for schema, values := range map[string][]string{
		`{"properties":{"a":{"type":["string","null"],"default":null}},"required":null}`: {`{"a":null}`, `{"a":1}`},
		`{"properties":{"a":{"const":null},"b":{"enum":[{"c":null}]}}}`: {
			`{"b":{"c":null}}`, `{"b":{}}`,
		},
		`{"properties":{"a":{"items":[{"type":"integer"}],"additionalItems":false}}}`:  {`{"a":[1]}`, `{"a":[1,2]}`},
		`{"properties":{"a":{"maximum":9223372036854775807,"exclusiveMaximum":true}}}`: {`{"a":1.5}`},
		`{"properties":{"a":{"pattern":"^(?!\\.)[a-z.]+\\s$"}},"required":["a"]}`: {
			`{"a":"a\u00a0"}`, `{"a":". "}`, `{}`,
		},
		`{"$defs":{"n":{"oneOf":[{"type":"number"},{"$ref":"#"}]}},"additionalProperties":{"$ref":"#/$defs/n"}}`: {
			`{"a":{"b":1}}`, `{"a":{"b":true}}`,
		},
		`{"if":{"required":["a"]},"then":{"properties":{"a":{"enum":[1]}}},"unevaluatedProperties":false}`: {
			`{"a":1}`, `{"a":2}`, `{"b":1}`,
		},
		`{"properties":{"s":{"$ref":"https://json-schema.org/draft/2020-12/schema"}},
		  "propertyNames":{"maxLength":1}}`: {
			`{"s":{"items":{"type":"string"}}}`, `{"s":{"items":{"type":1}}}`, `{"ab":1}`,
		},
	} {
		if _, err := importSchema(schema); err != nil {
			f.Fatalf("%s: %v", schema, err)
		}
		for _, value := range values {
			f.Add(schema, value)
		}
	}
	secret := map[string][]byte{}
	keyID := seal.AddKey(secret, [seal.KeySize]byte{1})
	ring, parseErr := seal.Parse(secret)
	vault, vaultErr := ring.Vault(keyID, "studio", "r", "agent")
	if err := errors.Join(parseErr, vaultErr); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, schema, given string) {
		actions, err := importSchema(schema)
		if err != nil {
			return
		}
		definition := applied(t, actions[0])
		problems := append(validate.Stored(definition),
			validate.Definition(definition, validate.Surroundings{}).All()...)
		parsed, err := arguments.SchemaOf(definition)
		if len(problems) > 0 || err != nil {
			t.Fatalf("admission refuses the import: %v, %v", problems, err)
		}
		var value map[string]any
		if json.Unmarshal([]byte(given), &value) != nil || value == nil {
			return
		}
		_, _, err = parsed.Admit(expr.NewBudget(t.Context()), &runtime.RawExtension{Raw: []byte(given)}, vault)
		reference := compileAsServed(t, schema, definition)
		if reference != nil && !refusedByTheGate(err) && (err == nil) != (reference.Validate(value) == nil) {
			t.Fatalf("the gate says %v, and the library %v", err, reference.Validate(value))
		}
	})
}

func importSchema(schema string) ([]Action, error) {
	tool := &sdk.Tool{Name: "t"}
	if err := json.Unmarshal([]byte(schema), &tool.InputSchema); err != nil {
		return nil, err
	}
	return Import([]Tool{{Tool: tool}}, Options{Provider: "p"})
}

// refusedByTheGate is true of a refusal for one of the limits that hold whatever the schema says.
func refusedByTheGate(err error) bool {
	own := []string{"only by case", "lose digits", "shaped like a credential", "an encrypted value"}
	return err != nil && (status.Of(err).Reason != v1alpha1.ReasonInvalidArguments ||
		slices.ContainsFunc(own, func(phrase string) bool { return strings.Contains(err.Error(), phrase) }))
}

// compileAsServed has the library compile the server's own schema, in the draft that the import chose. It is nil where
// the library can't judge: it takes no pattern that only Go's engine reads, and lets a count past 64 bits wrap around.
func compileAsServed(t *testing.T, schema string, definition *v1alpha1.ActionDefinition) *jsonschema.Schema {
	var served, stored map[string]any
	raw := definition.Spec.Arguments.Raw
	if err := errors.Join(json.Unmarshal([]byte(schema), &served), json.Unmarshal(raw, &stored)); err != nil {
		t.Fatal(err)
	}
	document, judges := map[string]any{"type": "object"}, true
	for keyword, value := range served {
		if _, kept := stored[keyword]; kept {
			document[keyword] = value
		}
	}
	document["$schema"] = stored["$schema"]
	expr.MapLeaves(document, nil, func(path expr.Path, leaf any) any {
		number, _ := leaf.(float64)
		judges = judges && (number < 1<<63 || strings.HasSuffix(path[len(path)-1], "imum"))
		return leaf
	})
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(nil)
	compiler.UseRegexpEngine(func(source string) (jsonschema.Regexp, error) {
		compiled, err := regexp2.Compile(source, regexp2.ECMAScript|regexp2.Unicode)
		judges = judges && err == nil
		return ecmaPattern{compiled}, err
	})
	err := compiler.AddResource("schema:///arguments", document)
	compiled, compileErr := compiler.Compile("schema:///arguments")
	if !judges {
		return nil
	}
	if err := errors.Join(err, compileErr); err != nil {
		t.Fatalf("the library refuses a schema that was imported: %v", err)
	}
	return compiled
}
