package cli

import (
	"fmt"
	"testing"

	"actiongate.dev/actiongate/internal/client/approver"
)

func TestChooseRows(t *testing.T) {
	rows := []approver.Row{{Number: 1}, {Number: 2}, {Number: 3}, {Number: 4}}
	const refused = "[]"
	for answer, want := range map[string]string{
		"all": "[1 2 3 4]", "4,1-2": "[1 2 4]", "2 2": "[2]", "all but 3": "[1 2 4]", "all but 1-2, 4": "[3]",
		"y": refused, "all but": refused, "all 3": refused, "all but 5": refused, "all but 1-4": refused, "0": refused,
		"3-1": refused, "1-": refused, "-2": refused, "1 - 3": refused, ",": refused, "1-99999999999": refused,
	} {
		chosen, err := chooseRows(rows, answer)
		var numbers []int
		for _, row := range chosen {
			numbers = append(numbers, row.Number)
		}
		if got := fmt.Sprint(numbers); got != want || (err != nil) != (want == refused) {
			t.Errorf("%q chose %s (%v), want %s", answer, got, err, want)
		}
	}
}

func TestExitForBatch(t *testing.T) {
	for want, standings := range map[ExitCode][]approver.Standing{
		ExitOK:      {approver.Approved, approver.Counted, approver.Signed},
		ExitPending: {approver.Approved, approver.Unconfirmed},
		ExitPartial: {approver.Stale, approver.Approved},
		ExitStale:   {approver.Stale, approver.Failed},
		ExitError:   {approver.Failed},
	} {
		var results []approver.Result
		for _, standing := range standings {
			results = append(results, approver.Result{Report: approver.Report{Standing: standing}})
		}
		if got := exitForBatch(results); got != want {
			t.Errorf("%v exits with %d, want %d", standings, got, want)
		}
	}
}
