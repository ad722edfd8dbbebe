package policytest

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/manifest"
	"actiongate.dev/actiongate/internal/policy/arguments"
)

// These match the result of keysOf.
var (
	// freeForm is what a test or case passes on as it is, so that a null or an empty string there is meant.
	freeForm = regexp.MustCompile(`^(objects\.|records\.(body|headers\.)|request\.arguments\.|expect\.effect\.)`)
	// recordBody is a reply in a test, which has no schema to say whether a boolean is meant.
	recordBody = regexp.MustCompile(`^(cases\.)?records\.body\b`)
	// effectBody is a part of a definition that has no such schema.
	effectBody = regexp.MustCompile(`^spec\.effect\.(.*\.)?(json|form|merge|strategic|create|result|to|cc|bcc)\b`)
	// kubernetesBody may hold a file mode, which is written in octal.
	kubernetesBody = regexp.MustCompile(`^spec\.effect\.changes\.(merge|strategic|create)\.`)
	// oneWord is a field whose value can't have a space, so that a # after it does start a comment.
	oneWord = regexp.MustCompile(`(^|\.)(apiVersion|kind|level|impact|type|format|outcome|method|action|provider|role)$`)
)

// keysOf joins a path's keys, without its list indexes.
func keysOf(path []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(path), func(key string) bool {
		_, err := strconv.Atoi(key)
		return err == nil
	}), ".")
}

// firstMistake returns the first slip that is a mistake. In every field that the gate reads, most are.
func firstMistake(slips []manifest.Slip, meant func(manifest.Slip) bool) error {
	for _, slip := range slips {
		isComment := slip.Kind == manifest.CutShort && oneWord.MatchString(keysOf(slip.Path))
		if !isComment && !meant(slip) {
			return slip
		}
	}
	return nil
}

// checkTestSlips leaves a yes or no to the type of its field, where it has one.
func checkTestSlips(test manifest.Document) error {
	return firstMistake(test.Slips, func(slip manifest.Slip) bool {
		return slip.Kind == manifest.BooleanWord && !recordBody.MatchString(keysOf(slip.Path))
	})
}

// checkArgumentSlips refuses a yes or no for an argument that is not declared a boolean.
func checkArgumentSlips(testCase manifest.Document, definition *v1alpha1.ActionDefinition) error {
	schema, err := arguments.SchemaOf(definition)
	if err != nil {
		return err
	}
	slips := testCase.Part("", nil, "request", "arguments").Slips
	return firstMistake(slips, func(slip manifest.Slip) bool { return schema.TypeAt(slip.Path) == "boolean" })
}

func typeAt(schema apiextensionsv1.JSONSchemaProps, path []string) string {
	for _, key := range path {
		property, declared := schema.Properties[key]
		switch {
		case declared:
			schema = property
		case schema.Items != nil && schema.Items.Schema != nil:
			schema = *schema.Items.Schema
		case schema.AdditionalProperties != nil && schema.AdditionalProperties.Schema != nil:
			schema = *schema.AdditionalProperties.Schema
		default:
			return ""
		}
	}
	return schema.Type
}

// checkGateSlips checks the specs of definitions, policies, Providers, freezes and grants.
func (m manifests) checkGateSlips() error {
	for _, object := range m {
		if !object.decides() && !object.isControl() {
			continue
		}
		if err := firstMistake(object.Slips, object.meantInSpec); err != nil {
			return err
		}
	}
	return nil
}

func (d declaration) meantInSpec(slip manifest.Slip) bool {
	switch field := keysOf(slip.Path); {
	case strings.HasPrefix(field, "metadata."), strings.HasPrefix(field, "status"):
		return true
	case slip.Kind == manifest.Number:
		return kubernetesBody.MatchString(field)
	case slip.Kind != manifest.BooleanWord:
		return false
	case strings.HasPrefix(field, "spec.arguments."):
		return d.schemaTakesBoolean(slip.Path)
	default:
		return !effectBody.MatchString(field)
	}
}

// schemaTakesBoolean reports whether a boolean fits a place in a definition's arguments. A schema's keywords have
// types of their own, but for those that hold its values.
func (d declaration) schemaTakesBoolean(path []string) bool {
	at := slices.IndexFunc(path, func(key string) bool {
		return slices.Contains([]string{"enum", "const", "default", "example"}, key)
	})
	if at < 0 {
		return true
	}
	node := d.JSON
	for _, key := range path[:at] {
		var fields map[string]json.RawMessage
		if json.Unmarshal(node, &fields) != nil {
			return false
		}
		node = fields[key]
	}
	within := path[at+1:]
	if path[at] == "enum" && len(within) > 0 {
		within = within[1:]
	}
	var schema apiextensionsv1.JSONSchemaProps
	return json.Unmarshal(node, &schema) == nil && typeAt(schema, within) == "boolean"
}
