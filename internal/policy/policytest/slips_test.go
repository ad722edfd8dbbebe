package policytest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

// Each case of shopTest passes with the things that it sets up taken away, so only a check can notice a slip in them.
const (
	shopPlatform = `apiVersion: v1
kind: Namespace
metadata: {name: shop, labels: {tier: production}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: limits, namespace: shop}
data: {mode: open}
---
apiVersion: actiongate.dev/v1alpha1
kind: Provider
metadata: {name: bank}
spec:
  http: {url: "https://bank.example"}
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionDefinition
metadata: {name: pay}
spec:
  impact: Write
  arguments:
    type: object
    properties:
      cents: {type: integer}
      urgent: {type: boolean, default: false}
      country: {type: string, enum: [DE, "NO"], default: DE}
  facts:
  - {role: limits, kubernetes: {apiVersion: v1, kind: ConfigMap}, name: limits, optional: true}
  - {role: note, kubernetes: {apiVersion: shop.example/v1, kind: Note}, name: note, optional: true}
  - {role: account, http: {provider: bank, path: /account}, tenant: "true", optional: true}
  preconditions:
  - name: open
    require: "!facts.?account.?body.?frozen.orValue(false)"
  authority:
    level: Autonomous
  summary: Pay order ${args.cents}
  effect:
    http:
      provider: bank
      path: /payments
      json: {cents: "${args.cents}", country: DE}
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionPolicy
metadata: {name: payments}
spec:
  match:
    namespaceSelector: {matchLabels: {tier: production}}
  rules:
  - name: huge
    when: args.cents > 1000
    level: Review
    approvers:
    - count: 1
      groups: [finance]
  budgets:
  - {name: daily, limit: 10, window: 24h, per: principal.username, level: Review}
`
	shopTest = `apiVersion: actiongate.dev/v1alpha1
kind: PolicyTest
include: [platform.yaml]
tenant: shop
cases:
- name: small
  objects:
  - {apiVersion: shop.example/v1, kind: Note, metadata: {name: note}, spec: {text: Hello}}
  - {kind: Namespace, metadata: {name: shop, labels: {tier: production}}}
  records:
  - {provider: bank, path: /account, body: {frozen: false}}
  spent:
  - {budget: payments/daily, per: "system:serviceaccount:shop:agent", amount: 9}
  request: {action: pay, arguments: {cents: 5, country: DE}}
  expect:
    outcome: allowed
    message: no review
    effect: {http: {json: {cents: 5}}}
`
)

type edit struct{ right, wrong string }

// in applies the edit to the one of the two files that has its text, or to the test if both have.
func (e edit) in(t *testing.T) (platform, test string) {
	t.Helper()
	if strings.Contains(shopTest, e.right) {
		return shopPlatform, strings.Replace(shopTest, e.right, e.wrong, 1)
	}
	NewWithT(t).Expect(shopPlatform).To(ContainSubstring(e.right))
	return strings.Replace(shopPlatform, e.right, e.wrong, 1), shopTest
}

func TestSlipsAreRefused(t *testing.T) {
	const policy = "actiongate.dev/v1alpha1\nkind: ActionPolicy"
	again := shopPlatform[strings.LastIndex(shopPlatform, "---"):]
	for slip, message := range map[edit]string{
		{"when: args.cents > 1000", "when: !args.urgent"}:          `platform.yaml:51: spec.rules\[0\].when begins with !`,
		{"when: args.cents > 1000", "when: ! args.cents < 1"}:      `spec.rules\[0\].when begins with !`,
		{"when: args.cents > 1000", "when: ! (args.cents < 1)"}:    `spec.rules\[0\].when begins with !`,
		{"when: args.cents > 1000", "when: &w ! args.cents < 1"}:   `spec.rules\[0\].when begins with !`,
		{"when: args.cents > 1000", "when:\n      ! args.urgent"}:  `spec.rules\[0\].when begins with !`,
		{"{mode: open}", "{größe: ü, mode: ! open}"}:               `data.mode begins with !`,
		{"message: no review", "message: !!str no review"}:         `pay.test.yaml:17: cases\[0\].expect.message begins with !`,
		{"groups: [finance]", "groups: ! [finance]"}:               `groups begins with !`,
		{"groups: [finance]", "groups:"}:                           `spec.rules\[0\].approvers\[0\].groups is blank`,
		{"{mode: open}", "{mode: }"}:                               `data.mode is blank`,
		{"outcome: allowed", "outcome:"}:                           `cases\[0\].expect.outcome is blank`,
		{"outcome: allowed", "outcome: null"}:                      `expect.outcome is null`,
		{"message: no review", `message: " "`}:                     `expect.message is empty`,
		{"tenant: shop", "tenant: ~"}:                              `tenant is null`,
		{"{json: {cents: 5}}", "{json: {cnets:1}}"}:                `json.cnets:1 is one key with no value; put a space`,
		{"country: DE}}", "country: NO}}"}:                         `arguments.country is NO, which YAML takes for a boolean`,
		{`[DE, "NO"]`, "[DE, NO]"}:                                 `enum\[1\] is NO`,
		{`", country: DE}`, `", country: NO}`}:                     `json.country is NO`,
		{"{frozen: false}", "{frozen: false, country: NO}"}:        `body.country is NO`,
		{"{text: Hello}", "{text: on}"}:                            `spec.text is on`,
		{"cents: {type", "y: {type: integer}\n      cents: {type"}: `is written y`,
		{"limit: 10,", "limit: 010,"}:                              `010 could be octal`,
		{"Pay order ${", "Pay order #${"}:                          `spec.summary ends before "#\$\{args.cents\}"`,
		{"> 1000", "> 1000 # || args.urgent"}:                      `when ends before`,
		{"message: no review", "message: no review #12"}:           `expect.message ends before "#12"`,

		{policy, "actiongate.io/v1alpha1\nkind: ActionPolicy"}:            `has apiVersion actiongate.io/v1alpha1`,
		{policy, "v1alpha1\nkind: ActionPolicy"}:                          `did you mean actiongate.dev/v1alpha1`,
		{policy, "Actiongate.dev/v1alpha1\nkind: actionpolicy"}:           `did you mean actiongate.dev/v1alpha1`,
		{"apiVersion: " + policy, "apiversion: " + policy}:                `ActionPolicy/payments needs apiVersion`,
		{"level: Review}\n", "level: Review}\n" + again}:                  `payments is also declared at platform.yaml:43`,
		{"v1\nkind: ConfigMap", "v1\nkind: Configmap"}:                    `did you mean v1 ConfigMap`,
		{"data: {mode", "dta: {mode"}:                                     `unknown field "dta"`,
		{"limits, namespace: shop", "limits, namspace: shop"}:             `unknown field "namspace"`,
		{"limits, namespace: shop", "limits, namespace: shpo"}:            `"shop" is nearly the namespace "shpo"`,
		{"kind: PolicyTest", "Kind: policytest"}:                          `unknown field "Kind"`,
		{"tenant: shop", "tenant: shpo"}:                                  `"shpo" is nearly the namespace "shop"`,
		{"tenant: shop", "tenant: Shop"}:                                  `can't be a namespace's name`,
		{"{name: note}", "{name: ntoe}"}:                                  `no case reads shop.example/v1 Note/ntoe`,
		{"v1, kind: Note, metadata", "v2, kind: Note, metadata"}:          `did you mean shop.example/v1 Note`,
		{"labels: {tier: production}}}", "labels: {teir: null}}}"}:        `no metadata.labels.teir to change`,
		{"labels: {tier: production}}}", "labels: {tier: yes}}}"}:         `labels.* must be a string`,
		{"/account, body", "/acount, body"}:                               `no case reads /acount`,
		{"{frozen: false}", "{forzen: true}"}:                             `no rule reads forzen; did you mean frozen`,
		{"  spent:", "  - {provider: bank, path: /account}\n  spent:"}:    `records\[1\] has the provider and path`,
		{"shop:agent", "shop:agnet"}:                                      `spent\[0\].per: .* did you mean`,
		{"system:serviceaccount:shop:agent", "agent"}:                     `spent\[0\].per: .* did you mean`,
		{", amount: 9", ""}:                                               `spent\[0\].amount is required`,
		{"  spent:", "  spent:\n  - {budget: payments/daily, amount: 1}"}: `spent\[1\] is hidden`,
		{"{action: pay,", "{action: pay, principal: {uid: someone},"}:     `request.principal belongs beside`,
		{"{action: pay,", "{action: pay, cancel: true,"}:                  `no effect in a test`,
	} {
		t.Run(slip.wrong, func(t *testing.T) {
			platform, test := slip.in(t)
			_, err := run(t, platform, test)
			NewWithT(t).Expect(err).To(MatchError(MatchRegexp(message)))
		})
	}
}

func TestWhatIsMeantIsAccepted(t *testing.T) {
	const more = "data: {mode: open}\n---\n"
	for _, meant := range []edit{
		{"name: small", "name: small # A comment, with ${a} template."},
		{"outcome: allowed", "outcome: allowed #todo"},
		{"message: no review", "message: no review\n    notify: no"},
		{"message: no review", "message: >-\n      no review"},
		{"country: DE}}", "urgent: yes}}"},
		{"default: false", "default: no"},
		{"{json: {cents: 5}}", "{json: {cents: 5, pin: null, urgent: null}}"},
		{"{text: Hello}", `{text: "!Hello #1", empty: "", nothing: null}`},
		{"shop:agent", "shop:other"},
		{"[platform.yaml]", "[platform.yaml, .]"},
		{"metadata: {name: payments}", "metadata: {name: payments, annotations: , creationTimestamp: null}"},
		{"data: {mode: open}\n", more + strings.Split(shopPlatform, "---")[0]},
		{"data: {mode: open}\n", more + "{apiVersion: v1, kind: Service, metadata: {name: unread}, spec: }\n"},
		{"data: {mode: open}\n", more + "{apiVersion: pkg.crossplane.io/v1, kind: Provider, metadata: {name: bank}}\n"},
	} {
		t.Run(meant.wrong, func(t *testing.T) {
			platform, test := meant.in(t)
			NewWithT(t).Expect(run(t, platform, test)).To(ContainSubstring("1 passed, 0 failed"))
		})
	}
}

func TestACaseStoppedBySomethingElseFails(t *testing.T) {
	const misspelt, crashes = "request: {action: pay, arguments: {cnets: 5}}", "request: {action: pay}"
	for testCase, passes := range map[string]bool{
		misspelt + ", expect: {outcome: denied}":                                                          false,
		misspelt + ", expect: {message: nets}":                                                            false,
		misspelt + ", expect: {reason: InvalidArguments}":                                                 true,
		crashes + ", expect: {outcome: denied}":                                                           false,
		crashes + ", expect: {outcome: denied, reason: ExpressionFailed}":                                 true,
		"request: {action: pay, targets: [{name: x}]}, expect: {outcome: denied}":                         false,
		"without: [Provider/bank], " + crashes + ", expect: {outcome: pending}":                           false,
		"request: {action: pay, arguments: {cents: 5}}, expect: {effect: {http: {json: {cnets: null}}}}":  false,
		"request: {action: pay, arguments: {cents: 1001}}, expect: {approvers: [{count: 1, groups: []}]}": false,
		"request: {action: pay, arguments: {cents: 1001}}, expect: {approvers: [{count: 1}]}":             true,
	} {
		t.Run(testCase, func(t *testing.T) {
			want := map[bool]string{true: "1 passed, 0 failed", false: "0 passed, 1 failed"}[passes]
			NewWithT(t).Expect(run(t, shopPlatform, testHeader+"- {name: c, "+testCase+"}")).To(ContainSubstring(want))
		})
	}
}

// runFolder runs a folder that holds shopTest, its platform and more files.
func runFolder(t *testing.T, files map[string]string) (*Report, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	files["platform.yaml"], files["a.test.yaml"] = shopPlatform, shopTest
	for name, text := range files {
		NewWithT(t).Expect(os.MkdirAll(filepath.Dir(name), 0o700)).To(Succeed())
		NewWithT(t).Expect(os.WriteFile(name, []byte(text), 0o600)).To(Succeed())
	}
	return Run(t.Context(), ".")
}

func TestTestsAreFoundByTheirKind(t *testing.T) {
	failing := strings.Replace(shopTest, "outcome: allowed", "outcome: denied", 1)
	for _, name := range []string{"b_test.yaml", "b.test.YAML", "b.yml", "b.test.ymal"} {
		t.Run(name, func(t *testing.T) {
			report, err := runFolder(t, map[string]string{name: failing, "chart/t.yaml": "{{ if }}: [", "x.json": "[1]"})
			NewWithT(t).Expect(report, err).To(HaveField("Failed()", HaveLen(1)))
		})
	}
}

func TestOtherFilesInAnIncludedFolderAreLeftAlone(t *testing.T) {
	files := map[string]string{
		"b.yaml": strings.Replace(shopTest, "platform.yaml", ".", 1), "pom.xml": "<a>b: c: d</a>", "log.jsonl": "{}\n{}",
	}
	NewWithT(t).Expect(runFolder(t, files)).To(HaveField("Cases", HaveExactElements(
		HaveField("Passed", true), HaveField("Passed", true))))
}

func TestAFileIsNeverPassedOver(t *testing.T) {
	including := func(path string) string { return strings.Replace(shopTest, "platform.yaml", "platform.yaml, "+path, 1) }
	policy := `{"apiVersion": "actiongate.dev/v1alpha1", "kind": "ActionPolicy", "metadata": {"name": "more"}, "spec": {
		"rules": [{"name": "never", "when": "args.cents < 0", "level": "Forbidden"}]}}`
	for message, files := range map[string]map[string]string{
		"kind must be PolicyTest":     {"b.yaml": strings.Replace(shopTest, "PolicyTest", "PolicyTests", 1)},
		`unknown field "knd"`:         {"b.yaml": strings.Replace(shopTest, "kind: PolicyTest", "knd: Test", 1)},
		"look for a tab":              {"b.yaml": shopTest + "\t- name: more"},
		"kubectl would not apply":     {"b.yaml": including("more"), "more/policy.YAML": policy},
		"more holds no manifest":      {"b.yaml": including("more"), "more/deeper/policy.yaml": policy},
		`duplicate field "spec.rules`: {"b.yaml": including("p.json"), "p.json": strings.Replace(policy, `"rules"`, `"rules": [], "rules"`, 1)},
	} {
		t.Run(message, func(t *testing.T) {
			_, err := runFolder(t, files)
			NewWithT(t).Expect(err).To(MatchError(ContainSubstring(message)))
		})
	}
}
