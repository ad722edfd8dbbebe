package policy_test

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/validate"
)

const plainCall = "http: {provider: api, path: /}"

func decoded[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := yaml.UnmarshalStrict([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestAStoredRuleWithNoConditionNeverLowers(t *testing.T) {
	for rules, want := range map[string]string{
		`{level: Review, rules: [{name: a, level: Autonomous}]}`:                                         "Review by 1 of []",
		`{level: Quorum, rules: [{name: a, level: HumanOnly}]}`:                                          "Quorum by 2 of []",
		`{level: Review, approvers: [{count: 1, groups: [finance]}], rules: [{name: a, level: Review}]}`: "Review by 1 of [{1 [finance]}]",
		`{level: Quorum, rules: [{name: a, level: Review}, {name: b, when: "true", level: Autonomous}]}`: "Review by 1 of []",
		`{level: Review, rules: [{name: a, level: Quorum}]}`:                                             "Quorum by 2 of []",
	} {
		w := newWorld(t, plainCall)
		w.definition.Spec.Authority = decoded[v1alpha1.AuthorityRules](t, rules)
		verdict, _ := w.allow(t, map[string]any{})
		need := verdict.Authority
		NewWithT(t).Expect(fmt.Sprintf("%s by %d of %v", need.Level, need.Approvals, need.Approvers)).To(Equal(want),
			rules)
	}
}

func TestAPolicyOverSeveralActions(t *testing.T) {
	action := func(name, properties string) v1alpha1.ActionDefinition {
		return decoded[v1alpha1.ActionDefinition](t, fmt.Sprintf(
			`{metadata: {name: %s}, spec: {impact: Write, arguments: {type: object, properties: {%s}}}}`, name,
			properties))
	}
	around := validate.Surroundings{Definitions: []v1alpha1.ActionDefinition{
		action("pay", "cents: {type: integer}, country: {type: string, enum: [DE, RU]}"),
		action("ship", "country: {type: string, enum: [DE, FR]}"),
		action("mail", "to: {type: array, items: {type: string, enum: [sales]}}"),
	}, Tenants: validate.Tenants{"kubernetes.io/metadata.name": {"studio"}}}
	drop := action("drop", "cents: {type: integer}")
	drop.Spec.Impact = v1alpha1.ImpactDestructive
	around.Definitions = append(around.Definitions, drop)
	const fits, refused, notReady = "fits", "refused", "not Ready"
	for _, c := range []struct{ match, when, want string }{
		{"{}", "args.?cents.orValue(0) > 5", fits},
		{"{}", "has(args.cents) && args.cents > 5", fits},
		{"{}", "'cents' in args && args.cents > 5", fits},
		{"{}", "args.?country.orValue('') in ['RU', 'FR']", fits},
		{"{}", "action in ['pay', 'mail']", fits},
		{"{}", "action.startsWith('pa')", fits},
		{"{}", "action == 'pay' && args.cents > 5", fits},
		{"{}", "args.cents > 5 && args.cents < 9 && action in ['pay']", fits},
		{"{}", "action != 'pay' || args.cents > 5", fits},
		{"{actions: [pay, mail]}", "action == 'pay' ? args.cents > 5 : size(args.to) > 1", fits},
		{"{}", "action == 'pay' && args.cnets > 5", refused},
		{"{}", "action in ['pay', 'mail'] && args.cents > 5", notReady},
		{"{actions: [mail]}", "sets.intersects(args.to, ['sales'])", fits},
		{"{actions: [mail]}", "sets.intersects(['Sales'], args.to)", refused},
		{"{}", "'system:serviceaccounts:studio' in principal.groups", fits},
		{"{}", "'system:serviceaccount:studio' in principal.groups", refused},
		{"{}", "principal.username == 'system:serviceaccount:stuido:agent'", notReady},
		{"{namespaceSelector: {matchLabels: {name: studio}}}", "true", notReady},
		{"{actions: [pay, drop], impacts: [Destructive]}", "true", notReady},
		{"{}", "'sales' in args.?to.orValue([])", fits},
		{"{}", "args.?country.orValue('') == 'ru'", refused},
		{"{}", "has(args.cnets)", refused},
		{"{}", "'cnets' in args", refused},
		{"{}", "action == 'pya'", refused},
		{"{}", "args.?to.orValue([]).filter(a, a != 'sales').exists(a, a == 'Sales')", refused},
		{"{}", "args.cents > 5", notReady},
		{"{}", "has(args.weight)", notReady},
		{"{}", "action == 'refund'", notReady},
		{"{actions: [pay, ship]}", "has(args.weight)", refused},
		{"{actions: [pay, ship]}", "args.country == 'FR'", fits},
		{"{actions: [pay, later]}", "has(args.weight)", notReady},
		{"{actions: [pay, pays]}", "true", notReady},
		{"{actions: [pay], impacts: [Read]}", "true", notReady},
		{"{targetKinds: [Deployment]}", "true", notReady},
	} {
		actionPolicy := decoded[v1alpha1.ActionPolicy](t,
			fmt.Sprintf(`spec: {match: %s, rules: [{name: r, level: Review, when: %q}]}`, c.match, c.when))
		problems, got := validate.Policy(&actionPolicy, around), fits
		if len(problems.Refused()) > 0 {
			got = refused
		} else if len(problems.Misfits) > 0 {
			got = notReady
		}
		if got != c.want {
			t.Errorf("%s on %s: %s, want %s: %v", c.when, c.match, got, c.want, problems.All())
		}
	}
}

func TestEveryFormatThatIsAdmittedIsEnforced(t *testing.T) {
	definitionWith := func(format string) *world {
		w := newWorld(t, plainCall)
		w.definition.Spec.Arguments.Raw = fmt.Appendf(nil,
			`{"type":"object","properties":{"a":{"type":"string","format":%q}}}`, format)
		return w
	}
	g := NewWithT(t)
	mistakes := validate.Definition(&definitionWith("unheard-of").definition, validate.Surroundings{}).Mistakes
	g.Expect(mistakes).To(HaveLen(1))
	_, listed, _ := strings.Cut(mistakes[0].Detail, "choose from password, ")
	g.Expect(listed).To(ContainSubstring("email"))
	for format := range strings.SplitSeq(listed, ", ") {
		_, _, err := definitionWith(format).evaluate(t, map[string]any{"a": "not @ all !"})
		g.Expect(err).To(MatchError(ContainSubstring("arguments.a")), format)
	}
}
