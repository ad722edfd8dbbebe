package check_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"actiongate.dev/actiongate/test/faults/check"
)

// sound is a reviewed request that goes well, a line a second: a key below /registry/ and its value, or what the provider saw.
const sound = `
actiongate.dev/actionpolicies/limits {"spec":{"version":"v1","rules":[{"when":"targets.quote.spec.amountCents > 900000","level":"Quorum"}]}}
demo.actiongate.dev/customers/n/c {"spec":{"email":"c@example.com"}}
demo.actiongate.dev/quotes/n/q {"metadata":{"uid":"Q","generation":1},"spec":{"customer":"c","amountCents":600000,"state":"Draft"}}
actiongate.dev/actionrequests/n/r {$REQUEST}}
actiongate.dev/approvals/n/a {$APPROVAL,"decisions":[{"approver":"ann","verdict":"Approve","digest":"D"}]},"status":{"phase":"CONSUMED"}}
before-the-check
check-begins
actiongate.dev/operations/n/r {$OPERATION,"status":{"phase":"DISPATCHED",$ATTEMPT}}
call {"reference":"key","to":"c@example.com","text":"Hello","amountCents":600000}
applied
actiongate.dev/operations/n/r {$OPERATION,"status":{"phase":"CONFIRMED","receipt":{"id":"msg"},$ATTEMPT}}
actiongate.dev/actionrequests/n/r {$REQUEST},"status":{"phase":"CONFIRMED"}}
afterwards`

var pieces = strings.NewReplacer(
	"$REQUEST", `"metadata":{"uid":"R"},"spec":{"action":"blind","targets":[{"name":"q"}],"arguments":{"message":"Hello"},"principal":{"username":"agent"}`,
	"$APPROVAL", `"spec":{$SUBJECT,"authority":{"approvals":1,"policies":[{"version":"v1"}]},`+
		`"view":{"effect":{"http":{"url":"u","json":{"to":"c@example.com","text":"Hello","amountCents":600000}}}}`,
	"$OPERATION", `"spec":{"key":"key","origin":{"uid":"R"},$SUBJECT}`,
	"$SUBJECT", `"subject":{"request":"r","requestUID":"R","digest":"D","targets":[{"uid":"Q","version":"1"}],"expiresAt":"2030-01-02T00:00:00Z"}`,
	"$ATTEMPT", `"attempts":[{"token":"t","startedAt":"$BEGAN","deadline":"2030-01-01T00:01:00Z"}]`,
)

func judge(t *testing.T, sound, old, replacement string) (rules []check.Rule) {
	t.Helper()
	expand := func(text string) string { return pieces.Replace(pieces.Replace(text)) }
	if !strings.Contains(expand(sound), expand(old)) {
		t.Fatalf("the history has no %s", old)
	}
	history, now := check.NewHistory(), time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	var log check.Log
	var began string
	for revision, line := range strings.Split(strings.ReplaceAll(expand(sound), expand(old), expand(replacement)), "\n") {
		now = now.Add(time.Second)
		switch key, value, _ := strings.Cut(line, " "); key {
		case "check-begins":
			began = now.Format(time.RFC3339)
		case "two-minutes-pass":
			now = now.Add(2 * time.Minute)
		case "call":
			log.Calls = append(log.Calls, check.Call{Arrived: now, URL: "u", Body: []byte(value)})
		case "applied":
			log.Effects = append(log.Effects, check.Effect{Call: log.Calls[len(log.Calls)-1], ID: "msg", Applied: now})
		default:
			event := check.Event{Revision: int64(revision), Seen: now, Key: "/registry/" + key, Value: []byte(strings.ReplaceAll(value, "$BEGAN", began))}
			if err := history.Add(event); err != nil {
				t.Fatal(err)
			}
		}
	}
	for _, violation := range history.Check(log) {
		rules = append(rules, violation.Rule)
	}
	return slices.Compact(rules)
}

func TestTheCheckerFindsEachPlantedFlaw(t *testing.T) {
	const (
		early     = "before-the-check"
		cancelled = `actiongate.dev/actionrequests/n/r {$REQUEST,"cancel":true}}`
		attempted = `actiongate.dev/operations/n/r {$OPERATION,"status":{"phase":"DISPATCHED",$ATTEMPT}}`
		confirmed = `actiongate.dev/actionrequests/n/r {$REQUEST},"status":{"phase":"CONFIRMED"}}`
	)
	for name, c := range map[string]struct {
		old, replacement string
		want             check.Rule
	}{
		"nothing":                   {early, "", ""},
		"a cancel during the check": {"check-begins", "check-begins\n" + cancelled, ""},

		"two effects":          {"applied", "applied\napplied", check.Once},
		"two requests at once": {"applied", "applied\n" + strings.Replace(pieces.Replace(attempted), `n/r {"spec":{"key":"key"`, `n/s {"spec":{"key":"other"`, 1), check.Exclusive},

		"a cancel before the check": {early, cancelled, check.Bound},
		"a deleted request":         {early, "actiongate.dev/actionrequests/n/r", check.Bound},
		"a changed quote":           {early, `demo.actiongate.dev/quotes/n/q {"metadata":{"uid":"Q","generation":2},"spec":{"customer":"c","amountCents":600000,"state":"Draft"}}`, check.Bound},
		"an opt-out":                {early, `demo.actiongate.dev/customers/n/c {"spec":{"email":"c@example.com","emailOptOut":true}}`, check.Bound},
		"a new policy version":      {early, `actiongate.dev/actionpolicies/limits {"spec":{"version":"v2"}}`, check.Bound},
		"too few approvals":         {"> 900000", "> 500000", check.Bound},
		"the requester's approval":  {`"ann"`, `"agent"`, check.Bound},
		"approval of another":       {`"Approve","digest":"D"`, `"Approve","digest":"E"`, check.Bound},
		"a refusal":                 {`"decisions":[`, `"decisions":[{"approver":"bo","verdict":"Decline"},`, check.Bound},
		"a refusal on an earlier revision": {"actiongate.dev/approvals/n/a",
			`actiongate.dev/approvals/n/old {$APPROVAL,"decisions":[{"verdict":"Reject"}]},"status":{"phase":"STALE"}}` + "\nactiongate.dev/approvals/n/a", check.Bound},
		"nothing consumed":       {"CONSUMED", "STALE", check.Bound},
		"another view":           {`"json":{"to":"c@`, `"json":{"to":"d@`, check.Bound},
		"another text":           {`"message":"Hello"`, `"message":"Bye"`, check.Bound},
		"a call with no attempt": {"afterwards", `call {"reference":"key","to":"c@example.com","text":"Hello","amountCents":600000}`, check.Bound},
		"a call with no request": {"afterwards", `call {"reference":"stray"}`, check.Bound},
		"a late call":            {attempted, attempted + "\ntwo-minutes-pass", check.Bound},
		"a deadline past expiry": {"2030-01-02T00:00:00Z", "2030-01-01T00:00:30Z", check.Bound},

		"done with no effect":   {"applied", "", check.Honest},
		"failed with an effect": {"CONFIRMED", "FAILED", check.Honest},
		"another's receipt":     {`"id":"msg"`, `"id":"other"`, check.Honest},

		"a final phase changes": {"afterwards", strings.Replace(confirmed, "CONFIRMED", "PARTIAL", 1), check.Stable},
		"a request hangs":       {confirmed, "", check.Settles},
	} {
		if got := judge(t, sound, c.old, c.replacement); c.want == "" && len(got) > 0 || c.want != "" && !slices.Equal(got, []check.Rule{c.want}) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAReviewBindsTheChecksThatBeginAfterItOpens(t *testing.T) {
	const opened = `actiongate.dev/approvals/n/a {$APPROVAL},"status":{"phase":"CANCELLED"}}`
	lines := slices.DeleteFunc(strings.Split(sound, "\n"), func(line string) bool { return strings.Contains(line, "/approvals/") })
	automatic := strings.ReplaceAll(strings.Join(lines, "\n"), "600000", "6000")
	if got := judge(t, automatic, "check-begins", "check-begins\n"+opened); len(got) > 0 {
		t.Errorf("a review that opens during the check: got %q, want none", got)
	}
	if got := judge(t, automatic, "before-the-check", opened); !slices.Equal(got, []check.Rule{check.Bound}) {
		t.Errorf("a review that opens before the check: got %q, want bound", got)
	}
}

func TestAReviewIsWithdrawnOnlyWhenItsCauseWasNotApplied(t *testing.T) {
	const (
		review = `actiongate.dev/approvals/n/a {"spec":{$SUBJECT,"authority":{"rules":[{"source":"Repeat","owner":"s","level":"Review"}]}},` +
			`"status":{"phase":"CANCELLED"}}`
		cause = `actiongate.dev/operations/n/s {"status":{"phase":"FAILED"}}`
	)
	lines := slices.DeleteFunc(strings.Split(sound, "\n"), func(line string) bool { return strings.Contains(line, "/approvals/") })
	automatic := strings.Replace(strings.ReplaceAll(strings.Join(lines, "\n"), "600000", "6000"), "before-the-check", cause+"\n"+review, 1)
	if got := judge(t, automatic, "afterwards", ""); len(got) > 0 {
		t.Errorf("a withdrawn review: got %q, want none", got)
	}
	for old, replacement := range map[string]string{
		"FAILED": "CONFIRMED", `"Repeat"`: `"Policy"`, `"Review"}]}`: `"Review"}]},"decisions":[{"verdict":"Reject"}]`,
	} {
		if got := judge(t, automatic, old, replacement); !slices.Equal(got, []check.Rule{check.Bound}) {
			t.Errorf("with %s: got %q, want bound", replacement, got)
		}
	}
}

func TestTwoRequestsWithOneEffectBreakOnce(t *testing.T) {
	rename := strings.NewReplacer("/n/r ", "/n/s ", "/n/a ", "/n/b ", `"request":"r"`, `"request":"s"`, `"R"`, `"S"`, `"key":"key"`, `"key":"k2"`, `"reference":"key"`, `"reference":"k2"`)
	_, request, _ := strings.Cut(sound, "\nactiongate.dev/actionrequests")
	again := rename.Replace(pieces.Replace(pieces.Replace("actiongate.dev/actionrequests" + request)))
	if got := judge(t, sound+"\n"+again, "afterwards", ""); !slices.Equal(got, []check.Rule{check.Once}) {
		t.Errorf("got %q, want once", got)
	}
}
