package policytest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"
)

// TestSamples requires tests of every sample that has an action or a policy.
func TestSamples(t *testing.T) {
	g := NewWithT(t)
	files, err := filepath.Glob("../../../config/samples/*/*.yaml")
	g.Expect(err).NotTo(HaveOccurred())
	folders := map[string]bool{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		g.Expect(err).NotTo(HaveOccurred())
		if strings.Contains(string(text), "kind: ActionDefinition") || strings.Contains(string(text), "kind: ActionPolicy") {
			folders[filepath.Dir(file)] = true
		}
	}
	g.Expect(folders).NotTo(BeEmpty())
	for folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			g := NewWithT(t)
			report, err := Run(t.Context(), folder)
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(report.Failed()).To(BeEmpty())
			g.Expect(report.Unreached()).To(BeEmpty())
		})
	}
}

const platform = `apiVersion: v1
kind: Namespace
metadata: {name: shop, labels: {tier: production}}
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
      note: {type: string, default: ""}
      pin: {type: string, format: password, default: "0000"}
  preconditions:
  - {name: positive, require: args.cents > 0}
  authority:
    level: Autonomous
  effect:
    http:
      provider: bank
      path: /payments
      json: {cents: "${args.cents}", note: "${args.note}", pin: "${args.pin}"}
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionPolicy
metadata: {name: payments}
spec:
  match:
    namespaceSelector: {matchLabels: {tier: production}}
  rules:
  - {name: weekend, when: "now.getDayOfWeek() in [0, 6]", level: Review}
  - {name: huge, when: args.cents > 1000, level: HumanOnly}
`

const testHeader = `apiVersion: actiongate.dev/v1alpha1
kind: PolicyTest
include: [platform.yaml]
tenant: shop
cases:
`

// run runs a test beside its platform, and returns the report as text.
func run(t *testing.T, platform, test string) (string, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	g := NewWithT(t)
	g.Expect(os.WriteFile("platform.yaml", []byte(platform), 0o600)).To(Succeed())
	g.Expect(os.WriteFile("pay.test.yaml", []byte(test), 0o600)).To(Succeed())
	report, err := Run(t.Context(), ".")
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = report.Text(&text, false)
	return text.String(), err
}

func TestSettings(t *testing.T) {
	NewWithT(t).Expect(run(t, platform, testHeader+`
- {name: weekday, request: &small {action: pay, arguments: {cents: 1, pin: "1234"}}, expect: {rules: [], effect: {http: {json: {pin: "[REDACTED]", other: null}}}}}
- {name: weekend, now: 2026-01-10T09:00:00Z, request: *small, expect: {level: Review}}
- {name: agent, request: &huge {action: pay, arguments: {cents: 1001}}, expect: {reason: HumanOnly}}
- {name: person, principal: {username: ann, person: yes}, request: *huge, expect: {outcome: requires_review}}
- {name: other tenant, tenant: lab, request: *huge, expect: {outcome: allowed}}
- {name: relabelled, objects: [{kind: Namespace, metadata: {name: shop, labels: {tier: null}}}], request: *huge, expect: {outcome: allowed}}
- {name: unaffected by the last, request: *huge, expect: {outcome: denied}}
- {name: zero, request: {action: pay, arguments: {cents: 0}}, expect: {precondition: positive}}
`)).To(Equal("8 passed, 0 failed; 3 of 3 rules reached\n"))
}

func TestFailuresAreDiffs(t *testing.T) {
	NewWithT(t).Expect(run(t, platform, testHeader+`
- name: wrong
  request: {action: pay, arguments: {cents: 5}}
  expect: {level: Review, effect: {http: {json: {cents: "5"}}}}
`)).To(Equal(`FAIL  pay.test.yaml: wrong
      --- expected
      +++ actual
      @@ -1,5 +1,5 @@
       effect:
         http:
           json:
      -      cents: "5"
      -level: Review
      +      cents: 5
      +level: Autonomous
      The gate said: allowed: It would run with no review, at level Autonomous.

No case reached precondition pay/positive (platform.yaml:11)
No case reached policy rule payments/weekend (platform.yaml:32)
No case reached policy rule payments/huge (platform.yaml:32)
0 passed, 1 failed; 0 of 3 rules reached
`))
}

func TestEveryExpectationCanFail(t *testing.T) {
	for _, wrong := range []string{
		`expect: {outcome: denied}`, `expect: {reason: Forbidden}`, `expect: {precondition: positive}`, `expect: {message: absent}`,
		`expect: {rules: []}`, `expect: {approvals: 0}`, `expect: {approvers: [{count: 1}]}`, `expect: {notify: true}`, `expect: {summary: other}`,
		`expect: {effect: {changes: [{name: x}]}}`, `expect: {effect: {http: {json: {cents: null}}}}`, `expect: {effect: {http: {json: {}}}}`,
		`without: [Provider/bank], expect: {level: Review}`,
	} {
		t.Run(wrong, func(t *testing.T) {
			NewWithT(t).Expect(run(t, platform, testHeader+`- {name: c, now: 2026-01-10T09:00:00Z, request: {action: pay, arguments: {cents: 5}}, `+wrong+`}`)).
				To(ContainSubstring("0 passed, 1 failed"))
		})
	}
}

const oneCase = testHeader + `- name: c
  request:
    action: pay
    arguments:
      cents: 5
      note: |
        Grüße 😀
        2026-01-01
  expect: {effect: {http: {json: {cents: 5, note: "Grüße 😀\n2026-01-01\n"}}}}
`

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for name, save := range map[string]func(string) string{
		"clean":           func(text string) string { return text },
		"CRLF and a mark": func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		"empty documents": func(text string) string { return "# Title\n---\n--- # Here.\n" + text + "...\n---\n# End\n" },
		"UTF-16": func(text string) string {
			var saved []byte
			for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
				saved = append(saved, byte(unit), byte(unit>>8))
			}
			return string(saved)
		},
		"JSON": func(text string) string {
			var items []string
			for part := range strings.SplitSeq(text, "---\n") {
				item, err := yaml.YAMLToJSON([]byte(part))
				NewWithT(t).Expect(err).NotTo(HaveOccurred())
				items = append(items, strings.ReplaceAll(string(item), "😀", `\ud83d\ude00`))
			}
			if len(items) == 1 {
				return "\ufeff" + items[0]
			}
			return `{"apiVersion": "v1", "kind": "List", "items": [` + strings.Join(items, ",\n\t") + `]}`
		},
	} {
		t.Run(name, func(t *testing.T) {
			NewWithT(t).Expect(run(t, save(platform), save(oneCase))).To(HaveSuffix("1 passed, 0 failed; 0 of 3 rules reached\n"))
		})
	}
}

func TestMistakesNameFileAndField(t *testing.T) {
	for _, mistake := range []struct{ right, wrong, message string }{
		{"expect: {effect:", "expect: {tier: x, effect:", `pay.test.yaml:1: cases\[0\] "c": unknown field "expect.tier"`},
		{"{http: {json:", "{htp: {json:", `pay.test.yaml:1: .*expect.effect: unknown field "htp"`},
		{"expect: {", "expect: {} #", `pay.test.yaml:1: .*expect is empty`},
		{"expect: {", "expect: {outcome: confirmed, ", `expect.outcome must be one of`},
		{"tenant: shop", "tenant: 2026", `pay.test.yaml:1: tenant must be a string`},
		{"tenant: shop", `spent: [{amount: "5"}]`, `pay.test.yaml:1: spent.amount must be a whole number`},
		{"[platform.yaml]", "platform.yaml", `pay.test.yaml:1: include must be a list`},
		{"tenant: shop", "now: Monday", `pay.test.yaml:1: now must be a time`},
		{"tenant: shop", "tenant: a\ntenant: b", `(?s)pay.test.yaml: .*line 5: .*"tenant" already defined`},
		{"tenant: shop", "spent: [{budget: daily, amount: 1}]", `spent\[0\].budget`},
		{"tenant: shop", "records: [{provider: bnak, path: /x}]", `records\[0\]`},
		{"- name: c", "- name: c\n  without: [Provider/bnak]", `cases\[0\] "c": without\[0\]`},
		{"- name: c", "- name: c\n  objects: [{kind: Provider, metadata: {name: bnak}}]", `objects\[0\]: there is no Provider/bnak`},
		{"  request:", "\trequest:", `pay.test.yaml: yaml: line \d+: .*look for a tab`},
		{"action: pay", "action: pya", `pay.test.yaml:1: .*request.action`},
		{"cents: 5\n", "cents: 0500\n", `pay.test.yaml:10: 0500 could be octal`},
		{"cents: 5\n", "cents: 5.0000000000000000001\n", `pay.test.yaml:10: .* more digits`},
		{"Grüße 😀\n ", "Gr\xfc\xdfe\n ", `pay.test.yaml: .*save it as UTF-8`},
		{"[platform.yaml]", "[plat.yaml]", `pay.test.yaml:1: include\[0\]: .*plat.yaml`},
		{"kind: PolicyTest", "kind: Test", `pay.test.yaml:1: kind must be PolicyTest`},
		{"level: Review", "level: Reviewed", `platform.yaml:32: .*spec.rules\[0\].level`},
		{"impact: Write", "impact: Write\n  summery: x", `platform.yaml:11: .*spec.summery`},
		{"args.cents > 0", "args.cents >", `platform.yaml:11: .*spec.preconditions\[0\].require`},
		{"args.cents > 1000", "args.cnets > 1000", `platform.yaml:32: .*spec.rules\[1\].when`},
		{"kind: ActionPolicy", "kind: ActionPolcy", `platform.yaml:32: .*no kind ActionPolcy`},
	} {
		t.Run(mistake.wrong, func(t *testing.T) {
			_, err := run(t, strings.Replace(platform, mistake.right, mistake.wrong, 1), strings.Replace(oneCase, mistake.right, mistake.wrong, 1))
			NewWithT(t).Expect(err).To(MatchError(MatchRegexp(mistake.message)))
		})
	}
}
