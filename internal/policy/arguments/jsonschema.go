package arguments

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"k8s.io/apimachinery/pkg/runtime"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/safetext"
)

const (
	// The time to compile a schema grows with the square of its objects and booleans.
	maxSchemaParts = 5_000
	maxSchemaDepth = 128
	// maxDefaultBytes bounds what defaults add, since a long list of empty objects repeats them.
	maxDefaultBytes = 256 << 10
	idleCheckers    = 4

	schemaBase = "schema:///"
	schemaURL  = schemaBase + "arguments"
)

var drafts = regexp.MustCompile(`^https?://json-schema\.org/(draft-0[467]/|draft/(2019-09|2020-12)/)?schema#?$`)

// jsonSchema checks arguments against a draft of JSON Schema.
type jsonSchema struct {
	document map[string]any
	// idle holds checkers between uses, since each serves one check at a time.
	idle chan *checker
	// written holds each subschema as the document has it, by its JSON pointer.
	written map[string]map[string]any
}

func parseJSONSchema(raw []byte) (*Schema, error) {
	var stored map[string]any
	if err := kjson.Unmarshal(raw, &stored); err != nil {
		return nil, err
	}
	if draft, _ := stored["$schema"].(string); !drafts.MatchString(draft) {
		return nil, fmt.Errorf("$schema is %.200s, which is none of the drafts 4, 6, 7, 2019-09 and 2020-12; "+
			"the latest is %s", asJSON(stored["$schema"]), jsonschema.Draft2020)
	}
	if parts, depth := measure(stored); parts > maxSchemaParts || depth > maxSchemaDepth {
		return nil, fmt.Errorf("the schema has %d objects and booleans in %d levels; the limits are %d and %d",
			parts, depth, maxSchemaParts, maxSchemaDepth)
	}
	parsed := &jsonSchema{
		document: withNulls(stored), idle: make(chan *checker, idleCheckers), written: map[string]map[string]any{},
	}
	compiled, err := newChecker(parsed.document)
	if err != nil {
		return nil, explainCompileError(err)
	}
	root, err := outlineOfJSONSchema(compiled)
	if err != nil {
		return nil, err
	}
	bare := runtime.DeepCopyJSON(parsed.document)
	for _, node := range compiled.nodes {
		if at, written := writtenAs(parsed.document, node); written != nil {
			parsed.written[at] = written
		}
		if _, written := writtenAs(bare, node); node.Description != "" {
			delete(written, "description")
		}
	}
	hashed, err := json.Marshal(bare)
	parsed.idle <- compiled
	return &Schema{Shape: root.shape(shapes{}), Hash: binding.HashBytes(hashed), outline: root, json: parsed}, err
}

func measure(value any) (parts, depth int) {
	var children []any
	switch value := value.(type) {
	case bool:
		return 1, 0
	case map[string]any:
		parts, children = 1, slices.Collect(maps.Values(value))
	case []any:
		children = value
	}
	for _, child := range children {
		childParts, childDepth := measure(child)
		parts, depth = parts+childParts, max(depth, childDepth+1)
	}
	return parts, depth
}

func explainCompileError(err error) error {
	if unloaded, ok := errors.AsType[*jsonschema.LoadURLError](err); ok {
		return fmt.Errorf("the schema refers to %.200q, and the gate loads no URL or file; copy that into $defs",
			strings.TrimPrefix(unloaded.URL, schemaBase))
	}
	if invalid, ok := errors.AsType[*jsonschema.SchemaValidationError](err); ok {
		if failure, ok := errors.AsType[*jsonschema.ValidationError](invalid.Err); ok {
			return fmt.Errorf("it is not valid JSON Schema: %s", nameFirst(problemsOf(schemaRoot, failure), false))
		}
	}
	return errors.New(safetext.Clip(strings.ReplaceAll(err.Error(), schemaURL, ""), 400))
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// writtenAs finds a compiled subschema in its document, for the keywords that the library drops.
// It is nil for a boolean schema, and for a part of a metaschema.
func writtenAs(document map[string]any, node *jsonschema.Schema) (at string, written map[string]any) {
	escaped, ours := strings.CutPrefix(node.Location, schemaURL+"#")
	at, err := url.PathUnescape(escaped)
	if !ours || err != nil {
		return "", nil
	}
	var value any = document
	for _, token := range strings.Split(at, "/")[1:] {
		switch parent := value.(type) {
		case map[string]any:
			value = parent[pointerEscapes.Replace(token)]
		case []any:
			index, _ := strconv.Atoi(token) // The library has followed this pointer.
			value = parent[index]
		}
	}
	written, _ = value.(map[string]any)
	return at, written
}

// Subschemas returns the parts of a JSON Schema that are in use, by their JSON pointers. They must not be changed.
// It is nil for a structural schema.
func (s *Schema) Subschemas() map[string]map[string]any {
	if s.json == nil {
		return nil
	}
	return s.json.written
}

// complete checks arguments, and returns a copy with their defaults.
func (j *jsonSchema) complete(
	budget *expr.Budget, root *outline, plain map[string]any,
) (completed map[string]any, err error) {
	var compiled *checker
	select {
	case compiled = <-j.idle:
	default:
		if compiled, err = newChecker(j.document); err != nil {
			return nil, err
		}
	}
	timeout := budget.Run(func(ctx context.Context) { completed, err = compiled.complete(ctx, root, plain) })
	select {
	case j.idle <- compiled:
	default:
	}
	switch {
	case timeout != nil, errors.Is(err, expr.ErrTimedOut):
		return nil, budget.Expire()
	case errors.Is(err, errTooCostly):
		return nil, deny.TooLarge("Checking the arguments against their schema is past the limit of 5,000,000 steps.")
	}
	return completed, err
}

func (c *checker) complete(ctx context.Context, root *outline, plain map[string]any) (map[string]any, error) {
	if problems := root.otherCases(plain, expr.Path{"arguments"}); len(problems) > 0 {
		return nil, deny.InvalidArguments("%s", nameFirst(problems, false))
	}
	valid, err := c.accepts(ctx, plain)
	if err != nil {
		return nil, err
	}
	if !valid {
		return nil, deny.InvalidArguments("%s", c.explain(ctx, plain))
	}
	completed, filler := runtime.DeepCopyJSON(plain), defaultFiller{filling: map[*outline]bool{}}
	filler.fill(root, completed)
	switch {
	case filler.bytes == 0:
		return completed, nil
	case filler.bytes > maxDefaultBytes:
		return nil, deny.TooLarge("The schema's defaults would add more to the arguments than the limit of 256 KiB.")
	}
	// A default may be valid by itself and not beside the other arguments, as under oneOf.
	if valid, err = c.accepts(ctx, completed); !valid {
		completed = runtime.DeepCopyJSON(plain)
	}
	return completed, err
}

// defaultFiller adds the defaults of the properties that are left out.
type defaultFiller struct {
	bytes int
	// filling holds the properties whose default is being filled, since in a recursive schema that would never end.
	filling map[*outline]bool
}

func (f *defaultFiller) fill(at *outline, value any) {
	if at == nil || f.bytes > maxDefaultBytes {
		return
	}
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			f.fill(at.child(strconv.Itoa(i)), item)
		}
	case map[string]any:
		for key, field := range value {
			f.fill(at.child(key), field)
		}
		for _, name := range at.defaulted {
			property := at.fields[name]
			if _, given := value[name]; given || f.filling[property] {
				continue
			}
			value[name], f.filling[property] = runtime.DeepCopyJSONValue(property.fallback), true
			f.bytes += len(name) + len(property.fallbackJSON)
			f.fill(property, value[name])
			delete(f.filling, property)
		}
	}
}
