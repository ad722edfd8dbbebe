package check_test

import (
	"fmt"
	"strings"
	"testing"

	"actiongate.dev/actiongate/test/faults/check"
)

const (
	sent     = `{"number":1,"token":"t","startedAt":"$BEGAN","deadline":"2030-01-01T00:01:00Z"`
	inFlight = sent + `,"result":"Unknown"}`
	noReply  = sent + `,"result":"Unknown","message":"No reply.","answeredAt":"2030-01-01T00:00:20Z"}`
	replied  = sent + `,"result":"Applied","answeredAt":"2030-01-01T00:00:20Z"}`

	resolution = `"resolution":{"outcome":"Applied","evidence":"I looked.","stamp":{"by":{"username":"ann"}}},`
	annFound   = `{"witness":"Person","attempt":1,"result":"Applied","by":"ann","message":"I looked.","time":"2030-01-01T00:05:00Z"}`
)

// ledger is a write of the Operation.
func ledger(phase, parts, attempts, findings string) string {
	var results []string
	for result := range strings.FieldsSeq(parts) {
		results = append(results, fmt.Sprintf(`{"result":%q}`, result))
	}
	return expand(fmt.Sprintf(
		`actiongate.dev/operations/n/r {$OPERATION,"status":{"phase":%q,"parts":[%s],"attempts":[%s],"findings":[%s]}}`,
		phase, strings.Join(results, ","), attempts, findings))
}

func withSpec(write, fields string) string {
	return strings.Replace(write, `"spec":{`, `"spec":{`+fields, 1)
}

func request(phase string) string {
	return expand(fmt.Sprintf(`actiongate.dev/actionrequests/n/r {$REQUEST},"status":{"phase":%q}}`, phase))
}

// afterTheCall is an automatic request whose call has been applied, and then these lines.
func afterTheCall(lines ...string) string {
	before, _, _ := strings.Cut(automatic(), "actiongate.dev/operations")
	const call = `call {"reference":"key","to":"c@example.com","text":"Hello","amountCents":6000}`
	return before + strings.Join(append([]string{ledger(check.Dispatched, "Unknown", inFlight, ""), call, "applied"}, lines...), "\n")
}

// resolved is a call that lost its reply, and that a person then found applied.
func resolved() string {
	unknown := ledger(check.Unknown, "Unknown", noReply, "")
	return afterTheCall(unknown, "meanwhile", withSpec(unknown, resolution),
		withSpec(ledger(check.Confirmed, "Applied", noReply, annFound), resolution), request(check.Confirmed))
}

func TestALedgerOnlyGrows(t *testing.T) {
	const lookup = `{"witness":"Lookup","attempt":1,"result":"Applied"}`
	expect(t, "a finding beside the sender's answer", resolved())
	for name, last := range map[string]string{
		"the finding overwrites the answer": ledger(check.Confirmed, "Applied", replied, annFound),
		"the answer's time changes":         ledger(check.Confirmed, "Applied", strings.Replace(noReply, ":20Z", ":21Z", 1), annFound),
		"the attempt is dropped":            ledger(check.Confirmed, "Applied", "", annFound),
		"the finding is replaced":           ledger(check.Confirmed, "Applied", noReply, lookup),
		"the findings change places":        ledger(check.Confirmed, "Applied", noReply, lookup+","+annFound),
		"the part is no longer applied":     ledger(check.Confirmed, "NotApplied", noReply, annFound),
	} {
		expect(t, name, resolved()+"\n"+last, check.Evidence)
	}
	expect(t, "a later finding", resolved()+"\n"+ledger(check.Confirmed, "Applied", noReply, annFound+","+lookup))
	expect(t, "an accepted resolution leaves no finding", edit(t, resolved(), annFound, lookup), check.Evidence)
	expect(t, "a part is applied on no evidence", edit(t, resolved(), annFound, "", resolution, ""), check.Evidence)
}

func TestAReplyToALiveSenderIsOnTheLedger(t *testing.T) {
	ending := func(attempt string, lines ...string) string {
		lines = append(lines, ledger(check.Unknown, "Unknown", attempt, ""), request(check.Unknown))
		return afterTheCall(append([]string{"replied 201"}, lines...)...)
	}
	const frozen, later = "frozen-for-two-minutes", "two-minutes-pass"
	expect(t, "no answer", ending(inFlight), check.Evidence)
	expect(t, "no answer after an outage", ending(inFlight, frozen, later), check.Evidence)
	expect(t, "its sender was killed", ending(inFlight, "killed sender"))
	expect(t, "its sender was killed in an outage", ending(inFlight, frozen, later, "killed sender"))
	expect(t, "its sender was killed much later", ending(inFlight, later, "killed sender"), check.Evidence)
	expect(t, "another process was killed", ending(inFlight, "killed other"), check.Evidence)

	expect(t, "its sender may have timed out", ending(noReply))
	atOnce := strings.Replace(noReply, "2030-01-01T00:00:20Z", "$BEGAN", 1)
	expect(t, "its sender had time, and stored something else", ending(atOnce), check.Evidence)
	refused := afterTheCall("replied 429", ledger(check.Confirmed, "Applied", replied, ""), request(check.Confirmed))
	expect(t, "the answer is not the reply", refused, check.Evidence)
}
