package check_test

import (
	"slices"
	"strings"
	"testing"

	"actiongate.dev/actiongate/test/faults/check"
)

const (
	patching   = `{"number":2,"part":1,"token":"p","startedAt":"2030-01-01T00:00:13Z","deadline":"2030-01-01T00:01:00Z"`
	failedOnce = replied + "," + patching + `,"result":"Unknown","answeredAt":"2030-01-01T00:00:30Z"}`
	gaveUp     = `{"witness":"Person","part":1,"abandon":true,"by":"ann"}`

	hold     = `leases/actiongate-system/hold-1 {"metadata":{"labels":{"actiongate.dev/record":"hold"}},"spec":{"holderIdentity":"n/r"}}`
	holdGone = `leases/actiongate-system/hold-1`
	marked   = `demo.actiongate.dev/quotes/n/q {"metadata":{"uid":"Q","generation":2,` +
		`"annotations":{"actiongate.dev/operations":"key"}},"spec":{"amountCents":6000,"state":"Sent"}}`
)

// failing is a request whose change to its quote has got a 500, and then these lines.
func failing(t *testing.T, lines ...string) string {
	t.Helper()
	history := afterTheCall(slices.Concat([]string{
		"replied 201", "before-the-try", "the-try-begins",
		ledger(check.Dispatched, "Applied Unknown", replied+","+patching+`,"result":"Unknown"}`, ""), "patch 500",
		ledger(check.Dispatched, "Applied Unknown", failedOnce, ""), request(check.Dispatched), hold,
	}, lines)...)
	return edit(t, history, `"origin":{`, `"view":{"effect":{"http":{"json":{"amountCents":6000}}}},"origin":{"action":"with-lookup",`,
		`"blind"`, `"with-lookup"`,
		"/n/q ", "/n/broken-q ", `"name":"q"`, `"name":"broken-q"`)
}

func TestEveryTryOfALaterPartIsRecordedAndAllowed(t *testing.T) {
	expect(t, "a part that keeps failing", failing(t))
	expect(t, "a try with no attempt", failing(t, "patch 500"), check.Evidence)
	expect(t, "a part that could succeed is left", edit(t, failing(t), "broken-", ""), check.Settles)

	cancelled := strings.Replace(request(check.Dispatched), `"spec":{`, `"spec":{"cancel":true,`, 1)
	cancelled = strings.NewReplacer(`"blind"`, `"with-lookup"`, `"name":"q"`, `"name":"broken-q"`).Replace(cancelled)
	retried := edit(t, failing(t), replied, replied+`,{"number":1,"part":1,"token":"o",`+
		`"startedAt":"2030-01-01T00:00:10Z","result":"NotApplied","answeredAt":"2030-01-01T00:00:11Z"}`)
	expect(t, "a retry", retried)
	expect(t, "a first try after a cancel", edit(t, failing(t), "before-the-try", cancelled))
	expect(t, "a retry after a cancel", edit(t, retried, "before-the-try", cancelled), check.Bound)
	expect(t, "a cancel that stops nothing", failing(t)+"\n"+cancelled, check.Settles)

	const forbids = `actiongate.dev/actionpolicies/limits ` +
		`{"spec":{"rules":[{"when":"targets.quote.spec.amountCents > 1","level":"Forbidden"}]}}`
	expect(t, "a retry that is forbidden", edit(t, retried, "before-the-try", forbids), check.Bound, check.Settles)

	expired := edit(t, failing(t), "2030-01-02T00:00:00Z", "2030-01-01T00:00:12Z")
	expect(t, "a first try just past expiry", expired)
	expect(t, "a retry just past expiry", edit(t, retried, "2030-01-02T00:00:00Z", "2030-01-01T00:00:12Z"), check.Bound)
	const longBefore = `"Applied","answeredAt":"2029-01-01T00:00:00Z"`
	expect(t, "a try past expiry", edit(t, expired, `"Applied","answeredAt":"2030-01-01T00:00:20Z"`, longBefore), check.Bound)
}

func TestALedgerIsHonestOfLaterParts(t *testing.T) {
	const found = `{"witness":"Lookup","part":1,"attempt":2,"result":"Applied"}`
	confirmed := ledger(check.Confirmed, "Applied Applied", failedOnce, found)
	expect(t, "confirmed once marked", failing(t, marked, confirmed, request(check.Confirmed)))
	expect(t, "confirmed too soon", failing(t, confirmed, marked, request(check.Confirmed)), check.Honest)
	expect(t, "abandoned as unknown",
		failing(t, marked, ledger(check.Partial, "Applied Unknown", failedOnce, gaveUp), request(check.Partial)))
	expect(t, "abandoned as not applied, though it was",
		failing(t, marked, ledger(check.Partial, "Applied NotApplied", failedOnce, gaveUp), request(check.Partial)), check.Honest)
}

func TestAResolverEndsEverything(t *testing.T) {
	abandoned := ledger(check.Partial, "Applied Unknown", failedOnce, gaveUp)
	unresolved := ledger(check.Partial, "Applied Unknown", failedOnce, "")
	for name, c := range map[string]struct {
		lines []string
		left  int
	}{
		"abandoned":               {[]string{abandoned, holdGone, request(check.Partial)}, 0},
		"resolved once partial":   {[]string{withSpec(unresolved, resolution), holdGone, request(check.Partial)}, 0},
		"nothing ends":            {nil, 3},
		"the hold stays":          {[]string{abandoned, request(check.Partial)}, 1},
		"the request stays open":  {[]string{abandoned, holdGone}, 1},
		"partial, and unresolved": {[]string{unresolved, holdGone, request(check.Partial)}, 1},
	} {
		history, _ := replay(t, failing(t, c.lines...))
		got := history.Unended()
		if len(got) != c.left || c.left > 0 && !slices.Equal(rulesOf(got), []check.Rule{check.Resolvable}) {
			t.Errorf("%s: got %q, want %d violations of resolvable", name, got, c.left)
		}
	}
}
