package policy_test

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/policy/validate"
)

func (w *world) Record(_ context.Context, _ *v1alpha1.Provider, query effect.Query) (*effect.Reply, error) {
	text, exists := w.records[query.Name]
	if !exists {
		return nil, nil
	}
	body, err := json.Marshal(text)
	return query.Record.ReplyWith(body), err
}

// pageWorld has the pages a and b, and an action with one role. The YAML in edit overrides the action's spec.
func pageWorld(t *testing.T, role, edit string) *world {
	w := newWorld(t, `http: {provider: wiki, path: /save}`)
	w.records = map[string]string{"a": "one", "b": "two", "17": "three"}
	page := v1alpha1.TargetRole{Role: "page", Version: "target.body", Source: v1alpha1.Source{
		HTTP: &v1alpha1.HTTPSource{Provider: "wiki", Path: "/pages/${target.name}"}, Tenant: "target.name != 'theirs'",
	}}
	if err := yaml.Unmarshal([]byte(role), &page); err != nil {
		t.Fatal(err)
	}
	w.definition.Spec.Targets = []v1alpha1.TargetRole{page}
	if err := yaml.Unmarshal([]byte(edit), &w.definition.Spec); err != nil {
		t.Fatal(err)
	}
	return w
}

func giving(name, version string) func(*v1alpha1.ActionRequestSpec) {
	return func(spec *v1alpha1.ActionRequestSpec) {
		spec.Targets = append(spec.Targets, v1alpha1.TargetReference{Name: name, Version: version})
	}
}

func TestTargetsNamedByArguments(t *testing.T) {
	const one, many = `{name: "${args.p}"}`, `{name: "${args.p}", many: true}`
	const optional = `{name: "${args.p}", optional: true}`
	for name, c := range map[string]struct {
		role           string
		p              any
		given, version string
		// want is the bound targets, or a part of the refusal after the stage that makes it.
		want string
	}{
		"left out":         {role: one, p: "a", want: "a@one"},
		"a number":         {role: one, p: 17, want: "17@three"},
		"pinned":           {one, "a", "a", "one", "a@one"},
		"an outdated pin":  {one, "a", "a", "zero", "evaluation: changed from version zero"},
		"another":          {one, "a", "b", "", "admission: its arguments name a"},
		"a list":           {many, []any{"b", "a"}, "a", "one", "b@two a@one"},
		"a pin in a list":  {many, []any{"b", "a"}, "a", "two", "evaluation: changed from version two"},
		"an empty list":    {role: many, p: []any{}, want: "admission: one or more names"},
		"one name twice":   {role: many, p: []any{"a", "a"}, want: "admission: twice"},
		"too many":         {role: many, p: make([]any, 101), want: "admission: the limit is 100"},
		"an object":        {role: one, p: map[string]any{}, want: "admission: a text or a number"},
		"empty":            {role: one, p: "", want: "admission: is empty"},
		"a control":        {role: one, p: "a\x1b", want: "admission: U+001B"},
		"too long":         {role: one, p: strings.Repeat("é", 254), want: "admission: 253 characters"},
		"withheld":         {role: one, p: "https://u:hunter2@h", want: "admission: a withheld value"},
		"missing":          {role: one, p: "new", want: "evaluation: does not exist"},
		"absent":           {optional, "new", "new", "absent", "new@absent"},
		"no longer absent": {optional, "a", "a", "absent", "evaluation: changed from version absent"},
		"another's name":   {role: optional, p: "theirs", want: "evaluation: does not belong"},
		"no owner": {role: `{name: "${args.p}", optional: true, tenant: target.body.owner}`, p: "new",
			want: "evaluation: its name alone"},
		"from a label": {role: `{name: "${tenant.labels['kubernetes.io/metadata.name']}", optional: true}`,
			want: "studio@absent"},
	} {
		t.Run(name, func(t *testing.T) {
			var edits []func(*v1alpha1.ActionRequestSpec)
			if c.given != "" {
				edits = append(edits, giving(c.given, c.version))
			}
			_, verdict, err := pageWorld(t, c.role, "").evaluate(t, map[string]any{"p": c.p}, edits...)
			var bound []string
			for _, target := range verdict.Targets {
				bound = append(bound, target.Name+"@"+target.Version)
			}
			got := strings.Join(bound, " ")
			if err != nil {
				got = "admission: " + err.Error()
			} else if verdict.Stop != nil {
				got = "evaluation: " + verdict.Stop.Message
			}
			stage, part, refused := strings.Cut(c.want, ": ")
			if got != c.want && (!refused || !strings.HasPrefix(got, stage) || !strings.Contains(got, part)) {
				t.Errorf("got %q, want %q", got, c.want)
			}
			if strings.Contains(got, "hunter2") {
				t.Errorf("%q shows a secret", got)
			}
		})
	}
}

func TestAnAbsentTargetIsHeldAndBoundLikeThePageThatAppears(t *testing.T) {
	w := pageWorld(t, `{name: "${args.p}", optional: true}`, "")
	arguments := map[string]any{"p": "new"}
	before, _ := w.allow(t, arguments)
	w.records["new"] = "absent"
	_, after, err := w.evaluate(t, arguments, giving("new", ""))
	if err != nil || after.Stop != nil {
		t.Fatal(err, after.Stop)
	}
	if len(before.Holds) != 1 || !slices.Equal(before.Holds, after.Holds) || *before.Twin != *after.Twin {
		t.Errorf("holds %v and %v, twin keys %v and %v", before.Holds, after.Holds, before.Twin, after.Twin)
	}
	if before.Bind(1).Digest == after.Bind(1).Digest {
		t.Error("an approval for the missing page holds for the one that appeared")
	}
}

func TestAChangeIsSentToAnAbsentTarget(t *testing.T) {
	w := pageWorld(t, `{name: "${args.p}", optional: true}`,
		`effect: {http: null, changes: [{target: page, http: {method: PUT, path: "/pages/${target.name}"}}]}`)
	if _, plan := w.allow(t, map[string]any{"p": "new"}); plan.Parts[0].HTTP().URL != baseURL+"/pages/new" {
		t.Errorf("it goes to %s", plan.Parts[0].HTTP().URL)
	}
}

func TestTwinKeysTellApartNamesThatComeFromTheRequester(t *testing.T) {
	w := pageWorld(t, `{name: "${principal.username}"}`, "")
	verdictFor := func(username string) policy.Verdict {
		_, verdict, _ := w.evaluate(t, map[string]any{},
			func(spec *v1alpha1.ActionRequestSpec) { spec.Principal.Username = username })
		return verdict
	}
	if a, b := verdictFor("a").Twin, verdictFor("b").Twin; a.Input == b.Input || a.Hold == b.Hold {
		t.Errorf("requests for two pages are twins: %v, %v", a, b)
	}
}

func TestAnAmendmentCannotRenameATarget(t *testing.T) {
	w := pageWorld(t, `{name: "${args.p}"}`, `amendable: [{argument: p, maxEdits: 1}]`)
	_, _, err := w.evaluate(t, map[string]any{"p": "a"},
		func(spec *v1alpha1.ActionRequestSpec) { spec.Amendments = map[string]string{"p": "b"} })
	if err == nil || !strings.Contains(err.Error(), "a target's name comes from it") {
		t.Errorf("got %v", err)
	}
}

func TestMistakesInTargetNamesAndTools(t *testing.T) {
	const schema = `arguments: {type: object, properties: {path: {type: string}, pin: {type: string, format: password},
  paths: {type: array, items: {type: string}}}}` + "\n"
	for _, c := range []struct{ role, edit, want string }{
		{`{name: "${tenant.name}/${action}/${args.path}", optional: true}`, `tool: {passthrough: true}`, ""},
		{`{name: "${args.paths}", many: true}`, "", ""},
		{`{name: "${args.pth}"}`, "", `did you mean "path"`},
		{`{name: args.path}`, "", "${args.path}"},
		{`{name: "${args.pin}"}`, "", "which is a secret"},
		{`{name: "${targets.page.name}"}`, "", "targets is not available here"},
		{`{name: "${args.paths}"}`, "", "not array"},
		{`{name: "${args.path}", many: true}`, "", "must be of type array"},
		{`{name: "x-${args.path}", many: true}`, "", "gives a list"},
		{`{optional: true, http: null, kubernetes: {apiVersion: v1, kind: Pod}}`, "", "a target at a Provider"},
		{`{name: "${args.path}"}`, `amendable: [{argument: path, maxEdits: 1}]`, "a target's name comes from it"},
		{`{}`, `tool: {passthrough: true}`, "each target needs a name"},
		{`{}`, `tool: {name: repeat_request}`, "the gate's own tools"},
	} {
		problems := validate.Definition(&pageWorld(t, c.role, schema+c.edit).definition, validate.Surroundings{}).All()
		if (len(problems) == 0) != (c.want == "") || c.want != "" && !strings.Contains(problems[0].Error(), c.want) {
			t.Errorf("%s %s: got %v, want %q", c.role, c.edit, problems, c.want)
		}
	}
}

func TestAKubernetesChangeNeedsAKubernetesTarget(t *testing.T) {
	const patch = `effect: {changes: [{target: page, merge: {spec: {done: true}}}]}`
	for _, role := range []string{
		`{}`, `{http: null, sql: {provider: db, query: SELECT 1}}`, `{http: null, mcp: {provider: files, tool: read}}`,
	} {
		problems := validate.Definition(&pageWorld(t, role, patch).definition, validate.Surroundings{}).All()
		if len(problems) != 1 || !strings.Contains(problems[0].Error(), "any other a Kubernetes target") {
			t.Errorf("%s: got %v", role, problems)
		}
	}
}
