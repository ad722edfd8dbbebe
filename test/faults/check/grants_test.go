package check_test

import (
	"strings"
	"testing"

	"actiongate.dev/actiongate/test/faults/check"
)

const (
	revocation = "actiongate.dev/actiongrants/n/g"
	ownUse     = `{"request":"r","uid":"R"}`
	otherUse   = `{"request":"s","uid":"S"}`
	approved   = `"decisions":[{"approver":"ann","verdict":"Approve","digest":"D"}]`
)

func grant(uses ...string) string {
	return revocation + ` {"metadata":{"uid":"G"},"spec":{"action":"blind","requester":"agent","maxUses":2,` +
		`"when":"targets.quote.spec.amountCents <= 600000","expiresAt":"2030-01-01T01:00:00Z",` +
		`"terms":{"policies":[{"name":"limits","version":"v1"}]},"stamp":{"by":{"username":"gus"}}},` +
		`"status":{"uses":[` + strings.Join(uses, ",") + `]}}`
}

// granted is sound, with a grant in place of the approval.
func granted(t *testing.T) string {
	t.Helper()
	return edit(t, sound, approved, `"decisions":[]`,
		"before-the-check", grant()+"\nbefore-the-check", "check-begins", "check-begins\n"+grant(ownUse),
		`"origin":`, `"grant":{"name":"g","uid":"G","by":"gus","use":1},"authority":{"rules":[{"source":"Policy"}]},`+
			`"view":{"effect":{"http":{"json":{"amountCents":600000}}}},"origin":`)
}

func TestAGrantServesOnlyWhatItCoversWhileItStands(t *testing.T) {
	const (
		early      = "before-the-check"
		definition = `actiongate.dev/actiondefinitions/blind {"metadata":{"generation":2}}`
		newVersion = `actiongate.dev/actionpolicies/limits {"spec":{"version":"v2"}}`
	)
	bound, flawed := []check.Rule{check.Bound}, []check.Rule{check.Granted}
	both := []check.Rule{check.Bound, check.Granted}
	reviewed := granted(t)
	unreviewed := edit(t, reviewed, "actiongate.dev/approvals/", "other.example.com/approvals/")
	for name, c := range map[string]struct {
		old, replacement string
		want             []check.Rule
	}{
		"nothing":                   {early, "", nil},
		"no condition":              {"targets.quote.spec.amountCents <= 600000", "", nil},
		"revoked during the check":  {grant(ownUse), grant(ownUse) + "\n" + revocation, nil},
		"outdated during the check": {"check-begins", "check-begins\n" + definition, nil},
		"another's use":             {"afterwards", grant(ownUse, otherUse), nil},

		"no use":                {ownUse, "", flawed},
		"only another's use":    {ownUse, otherUse, flawed},
		"two uses":              {"afterwards", grant(ownUse, ownUse), flawed},
		"too many uses":         {"afterwards", grant(ownUse, otherUse, `{"uid":"T"}`), flawed},
		"a use is overwritten":  {"afterwards", grant(otherUse), flawed},
		"another use on record": {`"use":1`, `"use":2`, flawed},
		"another maker":         {`"by":"gus"`, `"by":"ann"`, flawed},
		"the requester's own":   {`"gus"`, `"agent"`, flawed},
		"another requester":     {`"requester":"agent"`, `"requester":"bo"`, flawed},
		"another action":        {`"action":"blind","requester"`, `"action":"mail","requester"`, flawed},
		"a false condition":     {"<= 600000", "<= 599999", flawed},
		"expired":               {"2030-01-01T01:00:00Z", "2030-01-01T00:00:09Z", flawed},
		"a changed definition":  {early, definition, flawed},
		"a budget's review":     {`"source":"Policy"`, `"source":"Budget"`, flawed},
		"a refusal's review":    {`"source":"Policy"`, `"source":"Refusal"`, flawed},
		"a repeat's review":     {`"source":"Policy"`, `"source":"Repeat"`, flawed},
		"a budget left unsaid":  {`"generation":1}`, `"generation":1,"labels":{"budget":"over"}}`, flawed},
		"revoked": {early + "\ncheck-begins\n" + grant(ownUse),
			grant(ownUse) + "\n" + revocation + "\ncheck-begins", flawed},

		"a new policy version": {early, newVersion, both},
		"another grant's UID":  {`"name":"g","uid":"G"`, `"name":"g","uid":"H"`, both},
		"a quorum":             {"> 900000", "> 500000", bound},
		"no grant on record":   {`"grant":`, `"other":`, bound},
	} {
		expect(t, name+", under review", edit(t, reviewed, c.old, c.replacement), c.want...)
		expect(t, name, edit(t, unreviewed, c.old, c.replacement), c.want...)
	}
	expect(t, "a late use", edit(t, reviewed, grant(ownUse), "", "afterwards", grant(ownUse)), check.Granted)
	expect(t, "a refusal", edit(t, reviewed, `"decisions":[]`, `"decisions":[{"verdict":"Reject"}]`), check.Bound)
	expect(t, "a review left unspent", edit(t, reviewed, "CONSUMED", "CANCELLED"), check.Bound)
}

func TestAGrantIsNoReviewOfARetryInOtherWords(t *testing.T) {
	retry := edit(t, another(edit(t, granted(t), "600000", "6000")), "Hello", "Hi",
		`"principal"`, `"seal":{"time":"2030-01-01T00:04:00Z"},"principal"`)
	expect(t, "under a grant", resolved()+"\n"+retry, check.Twins)
}

func TestAGrantServesARequestThatWaits(t *testing.T) {
	expect(t, "left waiting", underReview(grant()), check.Settles)
	expect(t, "used up", underReview(grant(otherUse, `{"uid":"T"}`)))
	expect(t, "revoked", underReview(grant(), revocation))
	expect(t, "a person is called for",
		edit(t, underReview(grant()), `{"approvals":1}`, `{"approvals":1,"rules":[{"source":"Repeat"}]}`))
}
