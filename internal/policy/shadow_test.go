package policy_test

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/policy/expr"
)

// withShadow adds a shadow policy from the YAML of its spec.
func (w *world) withShadow(t *testing.T, spec string) *world {
	var added v1alpha1.ActionPolicy
	if err := yaml.UnmarshalStrict([]byte(spec), &added.Spec); err != nil {
		t.Fatal(err)
	}
	added.Name, added.Spec.Mode = fmt.Sprintf("trial-%02d", len(w.policies)), v1alpha1.ModeShadow
	w.policies = append(w.policies, added)
	return w
}

func TestAShadowPolicyOnlySaysWhatWouldChange(t *testing.T) {
	const budget = `budgets: [{name: b, amount: "5", window: 1h, `
	for _, c := range []struct {
		spec, want string
		charges    int
	}{
		{`{version: "2", rules: [{name: r, when: "false", level: Forbidden}]}`, "None ", 0},
		{`rules: [{name: r, level: Notify}]`, "Notify rule r", 0},
		{`rules: [{name: a, level: Review}, {name: b, level: Quorum}]`, "Review rule b", 0},
		{`rules: [{name: r, level: Forbidden}]`, "Deny rule r", 0},
		{`rules: [{name: r, when: args.missing > 1, level: Review}]`, "Error rule r", 0},
		{`rules: [{name: r, when: "args.xs.all(x, args.xs.all(y, x == y))", level: Review}]`,
			"Error rule r (too costly to try)", 0},
		{`rules: [{name: r, when: "((", level: Review}]`, "Wait a mistake in the policy", 0},
		{`preconditions: [{name: p, require: size(args.xs) < 2, outcome: wait}]`, "Wait precondition p", 0},
		{`preconditions: [{name: p, require: size(args.xs) < 2, outcome: conflict}]`, "Deny precondition p", 0},
		{budget + `limit: 5, level: Forbidden}]`, "None ", 1},
		{budget + `limit: 4, level: Review}]`, "Review budget b", 1},
		{budget + `limit: 4, level: Review, counts: Unreviewed}]`, "Review budget b", 0},
		{budget + `limit: 4, level: Forbidden}]`, "Deny budget b", 0},
	} {
		t.Run(c.want, func(t *testing.T) {
			g, w := NewWithT(t), newWorld(t, listCall)
			plain, _ := w.allow(t, ones(1000))
			tried, _ := w.withShadow(t, c.spec).allow(t, ones(1000))
			g.Expect(tried.Shadow).To(HaveLen(1))
			g.Expect(fmt.Sprint(tried.Shadow[0].Change, " ", tried.Shadow[0].Cause)).To(Equal(c.want))
			g.Expect(tried.ShadowCharges).To(HaveLen(c.charges))
			g.Expect(tried.Charges).To(BeEmpty())
			g.Expect(tried.Bind(1)).To(Equal(plain.Bind(1)))
			preview := tried.Preview()
			g.Expect(preview.Shadow).To(Equal(tried.Shadow))
			preview.Shadow = nil
			g.Expect(preview).To(Equal(plain.Preview()))
		})
	}
}

func TestShadowPoliciesPastTheLimitsDenyNothing(t *testing.T) {
	g, w := NewWithT(t), newWorld(t, listCall)
	for range 300 {
		w.withShadow(t, `rules: [{name: r, when: size(args.xs) > 0, level: Quorum}]`)
	}
	verdict, _ := w.allow(t, ones(1))
	g.Expect(verdict.Automatic()).To(BeTrue())
	g.Expect(verdict.Shadow).To(HaveLen(v1alpha1.MaxShadowResults))

	late := expr.WithTimer(t.Context(), func(ctx context.Context, _ time.Duration, work func(context.Context)) time.Duration {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		if expr.IsTrial(ctx) {
			cancel()
		}
		work(ctx)
		return 0
	})
	verdict = policy.Evaluate(late, w, verdict.Request, nil, time.Unix(1800000000, 0))
	g.Expect(verdict.Automatic()).To(BeTrue())
	g.Expect(verdict.Shadow).To(HaveEach(HaveField("Change", v1alpha1.ShadowError)))
}

func TestAShadowPolicyIsComparedWithWhatIsEnforced(t *testing.T) {
	w := newWorld(t, listCall).withShadow(t, `rules: [{name: r, level: Review}]`).
		withShadow(t, `rules: [{name: r, level: Review, approvers: [{count: 1, groups: [finance]}]}]`).
		withShadow(t, `{match: {actions: [another]}, rules: [{name: r, level: Forbidden}]}`)
	w.definition.Spec.Authority.Level = v1alpha1.LevelReview
	verdict, _ := w.allow(t, ones(1))
	want := []v1alpha1.ShadowResult{
		{Policy: "trial-00", Change: v1alpha1.ShadowNone, Level: v1alpha1.LevelReview},
		{Policy: "trial-01", Change: v1alpha1.ShadowReview, Level: v1alpha1.LevelReview, Cause: "rule r"},
	}
	if !slices.Equal(verdict.Shadow, want) {
		t.Errorf("got %+v", verdict.Shadow)
	}
}
