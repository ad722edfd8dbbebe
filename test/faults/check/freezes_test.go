package check_test

import (
	"strings"
	"testing"

	"actiongate.dev/actiongate/test/faults/check"
)

const lifted = "actiongate.dev/actionfreezes/n/f"

func freeze(spec string) string { return lifted + ` {"spec":{` + spec + `}}` }

func TestNoAttemptIsMadeUnderAFreeze(t *testing.T) {
	in := func(namespace string) string { return strings.Replace(freeze(""), "/n/", "/"+namespace+"/", 1) }
	for name, c := range map[string]struct {
		before, during string
		want           []check.Rule
	}{
		"the tenant":      {freeze(""), "", []check.Rule{check.Frozen}},
		"all tenants":     {in(check.OperatorNamespace), "", []check.Rule{check.Frozen}},
		"the action":      {freeze(`"match":{"actions":["mail","blind"]}`), "", []check.Rule{check.Frozen}},
		"the requester":   {freeze(`"match":{"requesters":["agent"]}`), "", []check.Rule{check.Frozen}},
		"until later":     {freeze(`"until":"2030-01-01T00:01:00Z"`), "", []check.Rule{check.Frozen}},
		"edited, but due": {freeze(""), freeze(`"match":{"actions":["blind"]}`), []check.Rule{check.Frozen}},

		"another tenant":            {in("m"), "", nil},
		"another action":            {freeze(`"match":{"actions":["mail"],"requesters":["agent"]}`), "", nil},
		"another requester":         {freeze(`"match":{"actions":["blind"],"requesters":["bo"]}`), "", nil},
		"run out":                   {freeze(`"until":"2030-01-01T00:00:08Z"`), "", nil},
		"lifted":                    {freeze("") + "\n" + lifted, "", nil},
		"made during the check":     {"", freeze(""), nil},
		"lifted during the check":   {freeze(""), lifted, nil},
		"narrowed during the check": {freeze(""), freeze(`"match":{"actions":["mail"]}`), nil},
	} {
		history := edit(t, sound, "before-the-check", c.before, "check-begins", "check-begins\n"+c.during)
		expect(t, name, history, c.want...)
	}
}

func TestAFreezeStopsResendsAndLaterParts(t *testing.T) {
	expect(t, "a later part", edit(t, failing(t), "before-the-try", freeze("")), check.Frozen)
	expect(t, "after the later part", failing(t, freeze("")))

	const resend = `,{"number":2,"token":"u","startedAt":"2030-01-01T00:00:13Z","result":"NotApplied",` +
		`"answeredAt":"2030-01-01T00:00:14Z"}`
	resent := afterTheCall(ledger(check.Unknown, "Unknown", noReply, ""), "before-the-resend", "the-resend-begins",
		ledger(check.Unknown, "Unknown", noReply+resend, ""), request(check.Unknown))
	expect(t, "a resend", resent)
	expect(t, "a frozen resend", edit(t, resent, "before-the-resend", freeze("")), check.Frozen)
}

func TestAFreezeLosesNothing(t *testing.T) {
	before, _, _ := strings.Cut(sound, "actiongate.dev/approvals")
	ends := func(meanwhile, review, phase string) string {
		return expand(before + meanwhile + "\n" + `actiongate.dev/approvals/n/a {$APPROVAL},"status":{"phase":"` +
			review + `"}}` + "\n" + ledger(phase, "", "", "") + "\n" + request(phase))
	}
	const optOut = `demo.actiongate.dev/customers/n/c {"spec":{"emailOptOut":true}}`
	expect(t, "a denial", ends(freeze(""), check.Consumed, check.Denied), check.Frozen)
	expect(t, "a void approval", ends(freeze(""), "STALE", "STALE"), check.Frozen)
	expect(t, "with no freeze", ends("", "STALE", check.Denied))
	expect(t, "with another cause", ends(freeze("")+"\n"+optOut, "STALE", check.Denied))
	expect(t, "an ending that blames a freeze",
		edit(t, ends("", "STALE", "FAILED"), `"FAILED"`, `"FAILED","reason":"Frozen"`), check.Frozen)

	expect(t, "a review", underReview())
	expect(t, "still frozen after the lifting",
		edit(t, underReview(freeze(""), lifted), `"approval":"a"`, `"approval":"a","reason":"Frozen"`), check.Settles)
}

// underReview is a request that waits for one person, and then these lines.
func underReview(lines ...string) string {
	before, _, _ := strings.Cut(sound, "actiongate.dev/approvals")
	return expand(before + `actiongate.dev/approvals/n/a {$APPROVAL},"status":{"phase":"PENDING"}}
actiongate.dev/actionrequests/n/r {$REQUEST},"status":{"phase":"AWAITING_APPROVAL","approval":"a",` +
		`"authority":{"approvals":1}}}` + "\n" + strings.Join(lines, "\n"))
}
