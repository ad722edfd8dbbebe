package policy_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/runtime"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/status"
)

const listCall = `http: {provider: api, path: /things, json: {xs: "${args.xs}"}}`

func ones(count int) map[string]any { return map[string]any{"xs": slices.Repeat([]any{1}, count)} }

func (w *world) withList(schema string) *world {
	w.definition.Spec.Arguments = &runtime.RawExtension{Raw: []byte(`{"type":"object","properties":{"xs":{"type":"array",` + schema + `}}}`)}
	return w
}

func (w *world) withRule(when string) *world {
	rules := &w.definition.Spec.Authority.Rules
	*rules = append(*rules, v1alpha1.Rule{Name: fmt.Sprint("rule-", len(*rules)), When: when,
		Level: v1alpha1.LevelReview, Message: "Of ${size(args.xs)}."})
	return w
}

func longListWorld(t testing.TB) *world {
	return newWorld(t, listCall).withList(`"items":{"type":"integer"}`).
		withRule(`args.xs.exists(x, x > 100)`).withRule(`args.xs.filter(x, x > 50).size() > 0`)
}

func TestALongListIsJudgedAndSent(t *testing.T) {
	verdict, plan := longListWorld(t).allow(t, ones(40_000))
	if sent := len(plan.Parts[0].Call.JSON.Raw); !verdict.Automatic() || sent != len(`{"xs":[]}`)+2*40_000-1 {
		t.Errorf("level %s, and %d bytes to send", verdict.Authority.Level, sent)
	}
}

func BenchmarkALongList(b *testing.B) {
	w := longListWorld(b)
	for b.Loop() {
		w.allow(b, ones(40_000))
	}
}

func TestTooMuchWorkIsRefusedByAStatedLimit(t *testing.T) {
	integers := `"items":{"type":"integer"}`
	for _, c := range []struct {
		world     *world
		arguments map[string]any
		reason    v1alpha1.Reason
		message   string
	}{
		{
			newWorld(t, listCall).withRule(`args.xs.exists(x, x + 1 in args.xs)`),
			ones(3_000), v1alpha1.ReasonExpressionFailed, "limit of 5,000,000 steps",
		},
		{
			newWorld(t, listCall).withList(integers + `,"maxItems":50000,"x-kubernetes-validations":[{"rule":"self.all(x, x < 9)"}]`),
			ones(10_001), v1alpha1.ReasonLimitExceeded, "the limit is 10000",
		},
		{
			newWorld(t, listCall).withList(integers + `,"anyOf":[{"items":{"minimum":5}}]`),
			ones(10_001), v1alpha1.ReasonLimitExceeded, "the limit is 10000",
		},
		{
			newWorld(t, listCall).withList(`"items":{"type":"string"}`),
			ones(10_000), v1alpha1.ReasonInvalidArguments, "and at least 95 more",
		},
		{
			newWorld(t, listCall).withList(`"items":{"type":"object","required":["n"],"properties":{"n":{"type":"integer","maximum":5}}}`),
			map[string]any{"xs": []any{map[string]any{"n": 1}, map[string]any{"n": 9}, map[string]any{}}},
			v1alpha1.ReasonInvalidArguments,
			"arguments.xs[1].n: should be less than or equal to 5; arguments.xs[2].n: required",
		},
		{
			newWorld(t, `http: {provider: api, path: /things, form: {a: {"${args.name}": "${args.xs}"}}}`),
			map[string]any{"xs": ones(1_000)["xs"], "name": strings.Repeat("k", 20_000)}, v1alpha1.ReasonLimitExceeded,
			"names of the form's fields",
		},
		{
			newWorld(t, listCall),
			map[string]any{"xs": map[string]any{strings.Repeat("k", 2_000): []any{1}}}, v1alpha1.ReasonLimitExceeded,
			"limit of 1024 bytes",
		},
		{
			newWorld(t, `http: {provider: api, path: /things, json: "${args.xs.transformList(i, x, args.token + string(i))}"}`),
			map[string]any{"xs": ones(2_000)["xs"], "token": "hush"}, v1alpha1.ReasonExpressionFailed,
			"the limit of 1024",
		},
	} {
		_, verdict, err := c.world.evaluate(t, c.arguments)
		if verdict.Stop != nil {
			err = verdict.Stop
		}
		if err == nil {
			t.Errorf("not refused for %q", c.message)
		} else if state := status.Of(err); state.Reason != c.reason || !strings.Contains(state.Message, c.message) {
			t.Errorf("refused with %s, %q; want %s, %q", state.Reason, state.Message, c.reason, c.message)
		}
	}
}

// passingAt has the deadline pass in the nth piece of work, and counts those that were begun.
func passingAt(ctx context.Context, n int, begun *int) context.Context {
	return expr.WithTimer(ctx, func(ctx context.Context, _ time.Duration, work func(context.Context)) time.Duration {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		if *begun++; *begun == n {
			cancel()
		}
		work(ctx)
		return 0
	})
}

func TestAPassedDeadlineDecidesNothing(t *testing.T) {
	w := newWorld(t, listCall).withRule(`args.xs.exists(x, x == 1)`)
	w.definition.Spec.Summary = "Send ${size(args.xs)}"
	request, _, err := w.evaluate(t, ones(3))
	if err != nil {
		t.Fatal(err)
	}
	for n := 1; ; n++ {
		begun := 0
		verdict := policy.Evaluate(passingAt(t.Context(), n, &begun), w, request, nil, time.Unix(1800000000, 0))
		if begun < n {
			// The schema, the rule, its message, the effect and the summary.
			if n <= 5 || verdict.Stop != nil {
				t.Errorf("after %d pieces of work: %v", begun, verdict.Stop)
			}
			break
		}
		waits := verdict.Stop != nil && !verdict.Stop.Phase.Final() &&
			verdict.Stop.Reason == v1alpha1.ReasonEvaluationTimedOut
		if !waits || verdict.Subject != nil || verdict.Twin != nil || verdict.ExpiresAt.IsZero() || begun != n {
			t.Errorf("the deadline passed in piece %d of %d: %+v", n, begun, verdict)
		}
	}
	if state := status.Of(policy.Admit(passingAt(t.Context(), 1, new(0)), &w.definition, request,
		nil)); state.Phase.Final() {
		t.Errorf("admission refused for good: %s", state.Message)
	}
}

func TestAnEffectThatWasJudgedCanBePlanned(t *testing.T) {
	// This takes more than half of the steps.
	newWorld(t, `http: {provider: api, path: /things, json: "${sets.contains(args.xs, args.xs)}"}`).allow(t,
		ones(1_800))
}

func TestALongReply(t *testing.T) {
	ids := make([]int, 40_000)
	for i := range ids {
		ids[i] = i
	}
	body, err := json.Marshal(map[string]any{"ids": ids})
	if err != nil {
		t.Fatal(err)
	}
	for rule, want := range map[string]v1alpha1.Result{
		`response.body.ids.exists(id, id == 39999)`: v1alpha1.ResultApplied,
		// By its status alone, the reply would say that nothing was applied.
		`response.body.ids.distinct().size() > 0`: v1alpha1.ResultUnknown,
	} {
		spec := `http: {provider: api, path: /things, appliedWhen: %[1]q, lookup: {path: /things, appliedWhen: %[1]q, absentWhen: "false"}}`
		_, plan := newWorld(t, fmt.Sprintf(spec, rule)).allow(t, ones(1))
		reply := &effect.Reply{Status: 409, Body: body}
		for _, finding := range []effect.Answer{classify(plan, reply, false, nil), classifyLookup(plan, reply)} {
			if finding.Result != want ||
				want == v1alpha1.ResultUnknown && !strings.Contains(finding.Message, "cost limit") {
				t.Errorf("%s: %s, %s", rule, finding.Result, finding.Message)
			}
		}
	}
}
