package policytest

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func TestCoverageNeedsRulesAndEveryPolicy(t *testing.T) {
	g := NewWithT(t)
	g.Expect((&Report{}).Covered()).To(BeFalse())

	rest := testHeader + `
- {name: huge, request: {action: pay, arguments: {cents: 1001}}, expect: {level: Review}}
- {name: spent, spent: [{budget: payments/daily, amount: 10}], request: &pay {action: pay, arguments: {cents: 1}}, expect: {level: Review}}
- {name: frozen, records: [{provider: bank, path: /account, body: {frozen: true}}], request: *pay, expect: {precondition: open}}
`
	g.Expect(runFolder(t, map[string]string{"b.yaml": rest})).To(HaveField("Covered()", true))

	other := strings.Replace(shopPlatform[strings.LastIndex(shopPlatform, "---"):], "payments", "other", 1)
	g.Expect(runFolder(t, map[string]string{"b.yaml": rest, "other.yaml": other})).To(And(
		HaveField("Covered()", false), HaveField("Untested", ConsistOf(Untested{"other.yaml:2", "ActionPolicy/other"}))))
}
