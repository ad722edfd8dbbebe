package policy_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/arguments"
	"actiongate.dev/actiongate/internal/policy/validate"
)

const (
	draft4    = "$schema: 'http://json-schema.org/draft-04/schema#', "
	draft7    = "$schema: 'http://json-schema.org/draft-07/schema#', "
	draft2020 = "$schema: 'https://json-schema.org/draft/2020-12/schema', "
)

// schemaWorld has an action that sends its arguments. The schema is the inside of a YAML object, by default of 2020-12.
func schemaWorld(t *testing.T, schema string) *world {
	if !strings.HasPrefix(schema, "$schema") {
		schema = draft2020 + schema
	}
	raw, err := yaml.YAMLToJSON([]byte("{" + schema + "}"))
	if err != nil {
		t.Fatal(err)
	}
	w := newWorld(t, `http: {provider: api, path: /, json: "${args}"}`)
	w.definition.Spec.Arguments = &runtime.RawExtension{Raw: raw}
	return w
}

// outcome is the body as approvers see it, or the refusal.
func (w *world) outcome(t *testing.T, given string) string {
	var values map[string]any
	if err := yaml.Unmarshal([]byte(given), &values); err != nil {
		t.Fatal(err)
	}
	_, verdict, err := w.evaluate(t, values)
	switch {
	case err != nil:
		return err.Error()
	case verdict.Stop != nil:
		return verdict.Stop.Error()
	}
	return string(verdict.View.Effect.HTTP.JSON.Raw)
}

func TestArgumentsInJSONSchema(t *testing.T) {
	const hidden = `"[REDACTED]"`
	// Each schema has arguments, with the body that they give or a part of their refusal.
	for schema, cases := range map[string]map[string]string{
		`properties: {v: {type: integer}, next: {$ref: "#"}}`: {
			`{next: {next: {v: 1}}, more: 1}`: `{"more":1,"next":{"next":{"v":1}}}`,
			`{next: {next: {v: x}}}`:          "arguments.next.next.v: must be of type integer, not string",
			`{next: {V: x}}`:                  `arguments.next.V differs only by case from the declared "v"`,
		},
		`properties: {task: {}, Task: {}}, required: [task], additionalProperties: false`: {
			`{task: 1, Task: 2}`: `{"Task":2,"task":1}`, `{task: 1, taſK: 2}`: "only by case",
			`{other: 1}`: "arguments.other is not declared; arguments.task: required value",
		},
		`properties: {a: {const: "${null}"}, b: {enum: [x, null]}, c: {const: "$${null}"}, d: false}`: {
			`{a: null, b: null, c: "${null}"}`: `{"a":null,"b":null,"c":"${null}"}`,
			`{a: "${null}"}`:                   "arguments.a: must be null", `{b: z}`: `must be one of ["x",null]`,
			`{d: 1}`: "arguments.d: is not allowed",
		},
		draft7 + `properties: {p: {items: [{type: string}, {format: password}], additionalItems: false}}`: {
			`{p: [a, hunter2]}`: `{"p":["a",` + hidden + `]}`, `{p: [a, hunter2, c]}`: "rule additionalItems",
		},
		draft4 + `properties: {v: {minimum: 0, exclusiveMinimum: true}}`: {`{v: 0}`: "must be more than 0"},
		`properties: {v: {maximum: 18446744073709551615, maxLength: 18446744073709551615}}`: {
			`{v: 9007199254740991}`: `{"v":9007199254740991}`, `{v: text}`: `{"v":"text"}`,
		},
		`if: {required: [a]}, then: {required: [b]}, patternProperties: {"^x-": {type: [string, "null"]}}`: {
			`{a: 1}`: "arguments.b: required", `{x-a: 1}`: "must be of type null or string",
			`{x-a: null}`: `{"x-a":null}`,
		},
		`properties: {e: {pattern: '^(?!\.)(?!.*\.\.)[a-z.]+@\w+$'}, s: {pattern: '^\S+$'}, r: {pattern: '^(a+)+$'}}`: {
			`{e: a.b@c}`: `{"e":"a.b@c"}`, `{e: a..b@c}`: "must match", `{e: "a@c\n"}`: "must match",
			`{s: "a\u00a0b"}`: "must match", `{r: ` + strings.Repeat("a", 99) + `b}`: "must match",
		},
		`properties: {v: {not: {pattern: '^(?=a)(a+)+$'}}}`: {
			`{v: ` + strings.Repeat("a", 99) + `b}`: "did not finish",
		},
		`properties: {pin: {anyOf: [{$ref: "#/$defs/a b~1"}, {type: "null"}]}},
		 $defs: {"a b/": {type: string, format: password, pattern: "^h", maxLength: 7}}`: {
			`{pin: hunter2, token: hunter2}`: `{"pin":` + hidden + `,"token":` + hidden + `}`,
			`{pin: a-hunter2}`:               "pin: fits no choice of anyOf (must have at most 7 characters | must",
		},
		draft7 + `properties: {pin: {$ref: "#/definitions/s", format: password}, to: {format: email}},
		 definitions: {s: {}}`: {
			`{pin: hunter2}`: `{"pin":` + hidden + `}`, `{to: hunter2}`: "must have the format email",
		},
		`properties: {a: {default: 1}, b: {default: "${null}"}, c: {type: string, default: "${null}"},
		 o: {anyOf: [{properties: {d: {default: 2}}, type: object}, {type: "null"}]}}`: {
			`{}`: `{"a":1}`, `{a: null, b: 0, o: {}}`: `{"a":null,"b":0,"o":{"d":2}}`,
		},
		`properties: {a: {default: 1}}, oneOf: [{required: [a]}, {required: [b]}]`: {
			`{b: 2}`: `{"b":2}`, `{a: 1, b: 2}`: "more than one choice", `{}`: "fits no choice of oneOf",
		},
		`properties: {edit: {$ref: "#/$defs/e"}}, $defs: {e: {properties: {title: {type: string},
		 body: {anyOf: [{type: string}, {type: "null"}], default: "${null}"}}}}`: {
			`{edit: {title: t}}`: `{"edit":{"title":"t"}}`, `{edit: {body: null}}`: `{"edit":{"body":null}}`,
		},
		`properties: {e: {pattern: '^(\p{Extended_Pictographic}|\p{Emoji_Component})+$'},
		 g: {pattern: '^[\p{Script=Greek}\p{gc=Nd}\p{Extended_Pictographic}.]+$'}, l: {pattern: '^\p{Letter}\S$'},
		 a: {pattern: '^(?!x)\P{Alphabetic}\\p{2}$'}, d: {pattern: '^.\.$'}, s: {pattern: '(?s)^.$'}}`: {
			`{e: 👍🏽}`: `{"e":"👍🏽"}`, `{e: a}`: `must match ^(\p{Extended_Pictographic}|`,
			`{g: λ7👍.}`: `{"g":"λ7👍."}`, `{g: l}`: "must match",
			`{l: éa}`: `{"l":"éa"}`, `{l: "é\u00a0"}`: "must match",
			`{a: '1\pp'}`: `{"a":"1\\pp"}`, `{a: 'é\pp'}`: "must match", `{s: "\n"}`: `{"s":"\n"}`,
			`{d: a.}`: `{"d":"a."}`, `{d: ab}`: "must match",
			`{d: "\u2028."}`: "must match", `{d: "\r."}`: "must match",
		},
		draft7 + `properties: {v: {format: regex}}`: {
			`{v: '(?<!a)\p{sc=Han}'}`: `p{sc=Han}"}`, `{v: "(hunter2"}`: "must have the format regex",
			`{v: "` + strings.Repeat("a{1000}", 3000) + `"}`: "limit of 5,000,000 steps",
		},
		`properties: {v: {uniqueItems: true}, w: {not: {uniqueItems: true}}}`: {
			`{v: [1, -1, "1", [1], {a: 1}]}`: `{"v":[1,`, `{v: [{a: 1, b: 2}, {b: 2, a: 1}]}`: "rule uniqueItems",
			`{w: [1, 1]}`: `{"w":[1,1]}`, `{w: [1, 2]}`: "rule not",
		},
		`properties: {next: {$ref: "#", default: {}}}`: {`{}`: `{"next":{}}`},
		`properties: {l: {items: {properties: {a: {default: ` + strings.Repeat("x", 1000) + `}}}}}`: {
			`{l: [` + strings.Repeat("{},", 300) + `]}`: "defaults would add more",
		},
		`properties: {v: {$ref: "#/$defs/l"}},
		 $defs: {l: {type: array, anyOf: [{items: {$ref: "#/$defs/l"}}, {items: {$ref: "#/$defs/l"}}]}}`: {
			`{v: ` + strings.Repeat("[", 30) + "1" + strings.Repeat("]", 30) + `}`: "limit of 5,000,000 steps",
		},
		// Only the dynamic scope leads to this subschema, which must be metered and searched for secrets all the same.
		`$ref: inner, $defs: {hidden: {$dynamicAnchor: t, format: password, type: [string, array],
		   anyOf: [{items: {$ref: "#/$defs/hidden"}}, {items: {$ref: "#/$defs/hidden"}}]},
		 inner: {$id: inner, properties: {v: {$dynamicRef: "#t"}}, $defs: {t: {$dynamicAnchor: t}}}}`: {
			`{v: hunter2}`: `{"v":` + hidden + `}`,
			`{v: ` + strings.Repeat("[", 30) + "1" + strings.Repeat("]", 30) + `}`: "limit of 5,000,000 steps",
		},
		`properties: {l: {items: {anyOf: [{type: string}, {type: integer}]}, maxItems: 60000}}`: {
			`{l: [` + strings.Repeat("0,", 50_000) + `]}`: `{"l":[` + strings.Repeat("0,", 49_999) + `0]}`,
		},
	} {
		w := schemaWorld(t, schema)
		for given, want := range cases {
			got := w.outcome(t, given)
			if !strings.Contains(got, want) || strings.Contains(got, "hunter2") {
				t.Errorf("%.200s with %.100s:\n got %.400s\nwant %.400s", schema, given, got, want)
			}
		}
	}
}

// The library hashes numbers without their signs, and then compares each pair of these items.
func TestUniqueItemsTakesLinearWork(t *testing.T) {
	const length = 9
	var lists strings.Builder
	for i := range 1 << length {
		lists.WriteString("[")
		for bit := range length {
			fmt.Fprint(&lists, 1-2*(i>>bit&1), ",")
		}
		lists.WriteString("],")
	}
	allocations := func(rule string) float64 {
		w := schemaWorld(t, `properties: {v: {`+rule+`}}`)
		return testing.AllocsPerRun(1, func() { w.outcome(t, `{v: [`+lists.String()+`]}`) })
	}
	if with, without := allocations("uniqueItems: true"), allocations(""); with > 2*without {
		t.Errorf("%.0f allocations with the rule, and %.0f without", with, without)
	}
}

func TestNumbersHaveTheTypeThatJSONSchemaDeclares(t *testing.T) {
	w := schemaWorld(t, `properties: {d: {$ref: "#/$defs/d"}, i: {type: integer}},
		$defs: {d: {type: [number, "null"]}}`)
	w.definition.Spec.Effect.HTTP.JSON.Raw = []byte(`["${args.d / 2}", "${args.i / 2}"]`)
	verdict, _ := w.allow(t, map[string]any{"d": 3, "i": json.RawMessage("3.0")})
	if got := string(verdict.View.Effect.HTTP.JSON.Raw); got != "[1.5,1]" {
		t.Errorf("got %s", got)
	}
}

func TestMistakesAroundJSONSchema(t *testing.T) {
	const known = `properties: {path: {type: string}, mode: {anyOf: [{enum: [r, w], type: string}, {type: "null"}]},
		free: {type: object}, mixed: {type: [string, object]}, tree: {$ref: "#"},
		pin: {anyOf: [{format: password, type: string}]}}`
	var exploding strings.Builder
	for i := range 30 {
		fmt.Fprintf(&exploding, `s%d: {additionalProperties: {$ref: "#/$defs/s%d"}}, `, i, i+1)
	}
	for _, c := range []struct{ schema, edit, want string }{
		{known, `summary: "${args.tree.tree.path} ${args.free.any} ${args.mixed.any} ${args.mode == 'r'}"`, ""},
		{known, `amendable: [{argument: path, maxEdits: 1}]`, ""},
		{known, `amendable: [{argument: pin, maxEdits: 1}]`, "no secret"},
		{known, `summary: "${args.tree.pth}"`, `did you mean "path"`},
		{known, `summary: "${args.mode == 'x'}"`, "choose from r, w"},
		{known, `summary: "${args.path == 1}"`, "(string, int)"},
		{known + `, additionalProperties: true`, `summary: "${args.other}"`, ""},
		{`properties: {a: {$ref: "https://127.0.0.1/a.json"}}`, "", `refers to "https://127.0.0.1/a.json"`},
		{`properties: {a: {$ref: "file:///no/such.json"}}`, "", "loads no URL or file"},
		{`properties: {a: {$ref: other.json}}`, "", `refers to "other.json"`},
		{`properties: {a: {$ref: "#/$defs/typo"}}`, "", "#/$defs/typo"},
		{`$schema: "https://json-schema.org/draft/2021/schema"`, "", "none of the drafts"},
		{`$schema: ""`, "", "none of the drafts"},
		{`$schema: 7`, "", "none of the drafts"},
		{`type: string`, "", "allows none"},
		{`properties: {a: {type: strng}}`, "", "schema.properties.a.type"},
		{`properties: {a: {pattern: "("}}`, "", "schema.properties.a.pattern"},
		{`properties: {a: {pattern: '\p{Klingon}'}}`, "", "unknown unicode category, script, or property 'Klingon'"},
		{`properties: {a: {maxLenght: 1}}`, "", `properties.a.maxLenght: Forbidden: is not a schema keyword`},
		{`x-kubernetes-validations: [{rule: "false"}]`, "", "has no effect"},
		{`properties: {a: {default: null}}`, "", `write "${null}"`},
		{`anyOf: [` + strings.Repeat("{},", 5000) + `]`, "", "the limits are 5000"},
		{`properties: {a: {allOf: [{$ref: "#"}, {$ref: "#/$defs/s0"}]}, b: {$ref: "#"}},
		  $defs: {` + exploding.String() + `s30: {}}`, "", "more ways than the gate can follow"},
	} {
		w := schemaWorld(t, c.schema)
		if err := yaml.Unmarshal([]byte(c.edit), &w.definition.Spec); err != nil {
			t.Fatal(err)
		}
		problems := append(validate.Stored(&w.definition),
			validate.Definition(&w.definition, validate.Surroundings{}).All()...)
		if (len(problems) == 0) != (c.want == "") || c.want != "" && !strings.Contains(problems[0].Error(), c.want) {
			t.Errorf("%.200s %s: got %v, want %q", c.schema, c.edit, problems, c.want)
		}
	}
}

func TestOnlyDescriptionsAreLeftOutOfAJSONSchemasHash(t *testing.T) {
	hash := func(schema string) v1alpha1.Hash {
		parsed, err := arguments.SchemaOf(&schemaWorld(t, schema).definition)
		if err != nil {
			t.Fatal(err)
		}
		return parsed.Hash
	}
	const form = `properties: {description: {description: %s, const: {description: %s}}}`
	original := hash(fmt.Sprintf(form, "a", "a"))
	if hash(fmt.Sprintf(form, "b", "a")) != original || hash(fmt.Sprintf(form, "a", "b")) == original {
		t.Error("the hash must change with a value, and not with a description")
	}
}
