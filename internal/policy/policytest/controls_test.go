package policytest

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

// withControls allows grants, and adds a policy that waits at night and a shadow policy.
var withControls = strings.Replace(platform, "    level: Autonomous\n", `    level: Autonomous
    grants: {maxDuration: 8h, maxUses: 10}
    rules:
    - {name: large, when: args.cents > 100, level: Review}
    - {name: larger, when: args.cents > 500, level: Review, approvers: [{count: 1, groups: [finance]}]}
`, 1) + `---
apiVersion: actiongate.dev/v1alpha1
kind: ActionPolicy
metadata: {name: hours}
spec:
  preconditions:
  - {name: by-day, require: now.getHours() >= 8, outcome: wait}
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionPolicy
metadata: {name: trial}
spec:
  mode: Shadow
  rules:
  - {name: seven, when: args.cents == 7, level: Forbidden}
  - {name: crashes, when: 1 / (args.cents - 9) > 5, level: Review}
`

const (
	small  = `request: {action: pay, arguments: {cents: 1}}, `
	large  = `request: {action: pay, arguments: {cents: 101}}, `
	larger = `request: {action: pay, arguments: {cents: 501}}, `
	night  = `now: 2026-01-05T03:00:00Z, `
	frozen = `objects: [{apiVersion: actiongate.dev/v1alpha1, kind: ActionFreeze, metadata: {name: stop}, ` +
		`spec: {match: {actions: [pay], requesters: ["system:serviceaccount:shop:agent"]}}}], `
	granted = `objects: [{apiVersion: actiongate.dev/v1alpha1, kind: ActionGrant, metadata: {name: g}, status: {used: 1}, ` +
		`spec: {action: pay, requester: "system:serviceaccount:shop:agent", when: args.cents < 600, maxUses: 2, ` +
		`expiresAt: "2026-01-05T13:00:00Z", stamp: {by: {username: ann, groups: [finance]}}}}], `
)

func runCase(t *testing.T, fields string) (string, error) {
	return run(t, withControls, testHeader+"- {name: c, "+fields+"}")
}

func edited(text, old, replacement string) string { return strings.Replace(text, old, replacement, 1) }

func TestCasesWithFreezesGrantsWaitsAndShadows(t *testing.T) {
	for _, fields := range []string{
		frozen + small + `expect: {outcome: pending, reason: Frozen, message: by approver}`,
		frozen + large + `expect: {outcome: requires_review, reason: Frozen}`,
		frozen + small + `principal: {username: ann}, expect: {outcome: allowed}`,
		edited(frozen, "name: stop", "name: stop, namespace: actiongate-system") + small + `expect: {reason: Frozen}`,
		edited(frozen, "spec: {", `spec: {until: "2026-01-05T12:00:00Z", `) + small + `expect: {outcome: allowed}`,
		night + small + `expect: {outcome: pending, reason: PreconditionWaiting}`,
		night + large + `expect: {outcome: requires_review, precondition: by-day}`,
		granted + larger + `expect: {outcome: allowed, level: Review, grant: g, message: ann made}`,
		edited(granted, "[finance]", "[sales]") + larger + `expect: {outcome: requires_review}`,
		edited(granted, "used: 1", "used: 2") + large + `expect: {outcome: requires_review}`,
		edited(granted, "T13", "T12") + large + `expect: {outcome: requires_review}`,
		edited(granted, "< 600", "< 101") + large + `expect: {outcome: requires_review}`,
		small + `expect: {shadow: [{policy: trial, change: None}]}`,
		edited(small, "1", "7") + `expect: {outcome: allowed, shadow: [{policy: trial, change: Deny, cause: rule seven}]}`,
	} {
		NewWithT(t).Expect(runCase(t, fields)).To(ContainSubstring("1 passed, 0 failed"), fields)
	}
}

func TestAWaitAGrantOrAShadowsErrorFailsACaseThatDoesNotNameIt(t *testing.T) {
	for _, fields := range []string{
		frozen + small + `expect: {level: Autonomous}`,
		frozen + small + `expect: {outcome: pending}`,
		frozen + large + `expect: {outcome: requires_review}`,
		frozen + night + large + `expect: {precondition: by-day}`,
		night + small + `expect: {outcome: allowed}`,
		night + small + `expect: {level: Autonomous, message: precondition}`,
		night + large + `expect: {outcome: requires_review, reason: ReviewRequired}`,
		granted + large + `expect: {level: Review}`,
		granted + large + `expect: {grant: other}`,
		large + `expect: {grant: g}`,
		small + `expect: {shadow: []}`,
		small + `expect: {shadow: [{policy: trial, change: Deny}]}`,
		edited(small, "1", "9") + `expect: {outcome: allowed}`,
	} {
		NewWithT(t).Expect(runCase(t, fields)).To(ContainSubstring("0 passed, 1 failed"), fields)
	}
}

func TestSlipsInFreezesGrantsAndTheirExpectations(t *testing.T) {
	const review = large + `expect: {outcome: requires_review}`
	for fields, complaint := range map[string]string{
		edited(frozen, "[pay]", "[pya]") + review:                     `actions[0]: no ActionDefinition named "pya"`,
		edited(frozen, "[pay]", "[]") + review:                        "spec.match.actions is blank",
		edited(frozen, "actions", "action") + review:                  "unknown field spec.match.action",
		edited(frozen, ":agent", ":agnet") + review:                   "nearly the case's principal",
		edited(frozen, "stop", "stop, namespace: elsewhere") + review: "no case reads",
		edited(granted, "system:serviceaccount:shop:", "") + review:   "nearly the case's principal",
		edited(granted, "args.cents < 600", `""`) + review:            "spec.when is blank",
		edited(granted, "< 600", "<") + review:                        "spec.when",
		edited(granted, "args.cents", "args.cnets") + review:          "spec.when",
		edited(granted, "maxUses: 2", "maxUses: 11") + review:         "limit of 10",
		edited(granted, "T13", "T21") + review:                        "spec.expiresAt",
		edited(granted, "used: 1", "used: 3") + review:                "status.used",
		edited(granted, "used: 1", "usde: 1") + review:                "unknown field status.usde",
		edited(granted, "ann", `"system:anonymous"`) + review:         "must be a person",
		small + `expect: {shadow: [{policy: trial}]}`:                 "needs a policy and a change",
		small + `expect: {level: Autonomous, grant: ""}`:              "expect.grant is empty",
	} {
		NewWithT(t).Expect(runCase(t, fields)).Error().To(MatchError(ContainSubstring(complaint)), fields)
	}
}

func TestAPolicysPreconditionsAndAShadowsRulesAreCovered(t *testing.T) {
	g := NewWithT(t)
	const waits, denies = "No case reached precondition hours/by-day", "No case reached policy rule trial/seven"
	g.Expect(runCase(t, small+`expect: {outcome: allowed}`)).To(And(ContainSubstring(waits), ContainSubstring(denies)))
	g.Expect(runCase(t, night+edited(small, "1", "7")+`expect: {precondition: by-day}`)).
		NotTo(Or(ContainSubstring(waits), ContainSubstring(denies)))
}
