package check_test

import (
	"fmt"
	"testing"

	"actiongate.dev/actiongate/test/faults/check"
)

// spending is a budgeted request that goes well.
func spending(t *testing.T, cents int) string {
	t.Helper()
	return edit(t, automatic(), `"blind"`, `"budgeted"`,
		`"origin":{`, `"view":{"effect":{"http":{"json":{"amountCents":6000}}}},"origin":{"action":"budgeted",`,
		"6000", fmt.Sprint(cents))
}

func TestASumStaysWithinItsLimit(t *testing.T) {
	twice := func(cents int) string {
		return spending(t, cents) + "\n" + edit(t, another(spending(t, cents)), "Hello", "Hi")
	}
	expect(t, "up to the limit", twice(check.BudgetLimit/2))
	expect(t, "past it", twice(check.BudgetLimit/2+1), check.Budget)

	const cents = check.BudgetLimit/2 + 1
	refused := edit(t, spending(t, cents), "\napplied\nreplied 201", "\nreplied 422", "CONFIRMED", "FAILED", "Applied", "Rejected")
	expect(t, "past it only with what was not applied", refused+"\n"+another(spending(t, cents)))
}

func TestASumsRoomCanBeUsedOnceAllIsQuiet(t *testing.T) {
	denied := edit(t, `
actiongate.dev/actionrequests/n/s {$REQUEST},"status":{"phase":"DENIED"}}
actiongate.dev/operations/n/s {"status":{"phase":"DENIED"}}`, `"blind"`, `"budgeted"`)
	expect(t, "denied with no room", spending(t, check.BudgetLimit/2+1)+"\nall-is-quiet"+denied)
	expect(t, "denied with room", spending(t, check.BudgetLimit/2)+"\nall-is-quiet"+denied, check.Budget)
}
