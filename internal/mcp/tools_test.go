package mcp

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/runtime"

	"actiongate.dev/actiongate/api/v1alpha1"
)

func TestEveryActionHasAToolNameOfItsOwn(t *testing.T) {
	g := NewWithT(t)
	longest := strings.Repeat("a", 64)
	g.Expect(toolName("send-quote")).To(Equal("send-quote"))
	g.Expect(toolName(longest)).To(Equal(longest))
	g.Expect(toolName("stripe.refund")).To(Equal("stripe_refund"))

	names := map[string]bool{waitTool.Name: true, cancelTool.Name: true, repeatTool.Name: true}
	for _, action := range []string{
		"stripe.refund", "stripe-refund", "wait.for.request", "cancel.request", "repeat.request",
		longest, longest + "a", longest + ".a",
	} {
		name := toolName(action)
		g.Expect(name).To(MatchRegexp(`^[a-zA-Z0-9_-]{1,64}$`))
		g.Expect(names).NotTo(HaveKey(name))
		names[name] = true
	}
}

func actionWithTool(action, tool string) v1alpha1.ActionDefinition {
	definition := v1alpha1.ActionDefinition{Spec: v1alpha1.ActionDefinitionSpec{Tool: &v1alpha1.Tool{Name: tool}}}
	definition.Name = action
	return definition
}

func TestANameThatTwoActionsClaimGoesToNeither(t *testing.T) {
	g := NewWithT(t)
	actions := []v1alpha1.ActionDefinition{
		actionWithTool("alone", "read.file"),
		actionWithTool("a", "write_file"), actionWithTool("b", "write_file"),
		actionWithTool("refund", ""), actionWithTool("stripe", "refund"),
		actionWithTool("built-in", waitTool.Name), actionWithTool("thief", hashedName("refund")),
		actionWithTool("same", "same"),
	}
	listed := listedNames(actions)
	g.Expect(listed).To(Equal(
		[]string{"read.file", "a", "b", hashedName("refund"), "stripe", "built-in", "thief", "same"}))

	meant := func(name string) (found []string) {
		for i := range actions {
			if answersTo(name)(&actions[i]) {
				found = append(found, actions[i].Name)
			}
		}
		return found
	}
	for i, name := range listed {
		g.Expect(meant(name)).To(ConsistOf(actions[i].Name))
	}
	g.Expect(meant("write_file")).To(ConsistOf("a", "b"))
	g.Expect(meant("refund")).To(ConsistOf("refund", "stripe"))
}

func TestAJSONSchemaMeansTheSameAtTheTopAndUnderArguments(t *testing.T) {
	const schema = `{"$schema": "http://json-schema.org/draft-07/schema#", "type": "object", "required": ["default"],
		"definitions": {"count": {"type": "integer", "maximum": 9007199254740993}},
		"properties": {"default": {"$ref": "#/definitions/count"}, "child": {"$ref": "#"},
			"pair": {"items": [{"$ref": "#/definitions/count"}]}, "link": {"const": {"$ref": "#/data"}}}}`
	g := NewWithT(t)
	definition := actionWithTool("count", "")
	definition.Spec.Arguments = &runtime.RawExtension{Raw: []byte(schema)}
	definition.Spec.Targets = []v1alpha1.TargetRole{{Role: "file", Name: "${args.path}"}}
	inputOf := func() []byte {
		tool, err := actionTool("count", definition)
		g.Expect(err).NotTo(HaveOccurred())
		encoded, err := json.Marshal(tool.InputSchema)
		g.Expect(err).NotTo(HaveOccurred())
		return encoded
	}

	var keyed jsonschema.Schema
	g.Expect(json.Unmarshal(inputOf(), &keyed)).To(Succeed())
	g.Expect(keyed.Required).To(ConsistOf("key", "arguments"))
	g.Expect(keyed.Properties).NotTo(HaveKey("targets"))
	resolved, err := keyed.Resolve(nil)
	g.Expect(err).NotTo(HaveOccurred())
	for arguments, valid := range map[string]bool{
		`{"default": 1, "child": {"default": 2}, "pair": [3], "link": {"$ref": "#/data"}}`: true,
		`{"default": "1"}`:              false,
		`{"default": 1, "child": {}}`:   false,
		`{"default": 1, "pair": ["3"]}`: false,
	} {
		var input any
		g.Expect(json.Unmarshal([]byte(`{"key": "k", "arguments": `+arguments+`}`), &input)).To(Succeed())
		g.Expect(resolved.Validate(input) == nil).To(Equal(valid), arguments)
	}

	definition.Spec.Tool.Passthrough = true
	g.Expect(inputOf()).To(And(MatchJSON(schema), ContainSubstring("9007199254740993")))
}
