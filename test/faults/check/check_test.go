package check_test

import (
	"slices"
	"strconv"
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
replied 201
actiongate.dev/operations/n/r {$OPERATION,"status":{"phase":"CONFIRMED","receipt":{"id":"msg"},$ANSWERED}}
actiongate.dev/actionrequests/n/r {$REQUEST},"status":{"phase":"CONFIRMED"}}
afterwards`

var pieces = strings.NewReplacer(
	"$REQUEST", `"metadata":{"uid":"R"},"spec":{"action":"blind","targets":[{"name":"q"}],"arguments":{"message":"Hello"},"principal":{"username":"agent"}`,
	"$APPROVAL", `"spec":{$SUBJECT,"authority":{"approvals":1,"policies":[{"name":"limits","version":"v1"}]},`+
		`"view":{"effect":{"http":{"url":"u","json":{"to":"c@example.com","text":"Hello","amountCents":600000}}}}`,
	"$OPERATION", `"spec":{"key":"key","origin":{"uid":"R"},$SUBJECT}`,
	"$SUBJECT", `"subject":{"request":"r","requestUID":"R","digest":"D","targets":[{"role":"quote","name":"q","uid":"Q","version":"1"}],"expiresAt":"2030-01-02T00:00:00Z"}`,
	"$ATTEMPT", `"attempts":[{"token":"t","startedAt":"$BEGAN","deadline":"2030-01-01T00:01:00Z"}]`,
	"$ANSWERED", `"parts":[{"result":"Applied"}],"attempts":[{"token":"t","startedAt":"$BEGAN","deadline":"2030-01-01T00:01:00Z",`+
		`"result":"Applied","answeredAt":"$BEGAN"}]`,
)

func expand(text string) string { return pieces.Replace(pieces.Replace(text)) }

// edit makes each replacement, given as the old text and the new, in a history.
func edit(t *testing.T, history string, replacements ...string) string {
	t.Helper()
	history = expand(history)
	for pair := range slices.Chunk(replacements, 2) {
		if !strings.Contains(history, expand(pair[0])) {
			t.Fatalf("the history has no %s", pair[0])
		}
		history = strings.ReplaceAll(history, expand(pair[0]), expand(pair[1]))
	}
	return history
}

// replay reads a history. $BEGAN in a value is the time of the last "check-begins".
func replay(t *testing.T, text string) (*check.History, check.Log) {
	t.Helper()
	history, now := check.NewHistory(), time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	log := check.Log{Senders: map[string]string{"t": "sender"}}
	var began string
	for revision, line := range strings.Split(text, "\n") {
		now = now.Add(time.Second)
		switch key, value, _ := strings.Cut(line, " "); key {
		case "check-begins":
			began = now.Format(time.RFC3339)
		case "two-minutes-pass":
			now = now.Add(2 * time.Minute)
		case "call":
			log.Calls = append(log.Calls, check.Call{Arrived: now, URL: "u", Body: []byte(value)})
		case "mail":
			log.Calls = append(log.Calls, check.Call{Arrived: now, URL: "smtp://relay", Body: []byte(value)})
		case "applied":
			log.Effects = append(log.Effects, check.Effect{Call: log.Calls[len(log.Calls)-1], ID: "msg", Applied: now})
		case "replied":
			log.Calls[len(log.Calls)-1].Status, _ = strconv.Atoi(value)
		case "patch":
			status, _ := strconv.Atoi(value)
			try := check.Call{Arrived: now, Status: status}
			log.Changes = append(log.Changes, check.Change{Call: try, Key: "key", Role: check.RoleQuote})
		case "killed":
			log.Kills = map[string]time.Time{value: now}
		case "frozen-for-two-minutes":
			log.Outages = append(log.Outages, check.Outage{From: now, To: now.Add(2 * time.Minute)})
		case "all-is-quiet":
			log.Quiet = now
		default:
			value = strings.ReplaceAll(value, "$BEGAN", began)
			event := check.Event{Revision: int64(revision), Seen: now, Key: "/registry/" + key, Value: []byte(value)}
			if err := history.Add(event); err != nil {
				t.Fatal(err)
			}
		}
	}
	return history, log
}

func rulesOf(violations []check.Violation) (rules []check.Rule) {
	for _, violation := range violations {
		rules = append(rules, violation.Rule)
	}
	return slices.Compact(rules)
}

func judge(t *testing.T, sound string, replacements ...string) []check.Rule {
	t.Helper()
	history, log := replay(t, edit(t, sound, replacements...))
	return rulesOf(history.Check(log))
}

// expect fails unless a history breaks just these rules, which are in alphabetical order.
func expect(t *testing.T, name, text string, want ...check.Rule) {
	t.Helper()
	history, log := replay(t, text)
	if got := history.Check(log); !slices.Equal(rulesOf(got), want) {
		t.Errorf("%s: got %q, want %q", name, got, want)
	}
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

		"two effects":          {"applied\n", "applied\napplied\n", check.Once},
		"two requests at once": {"applied\n", "applied\n" + strings.Replace(pieces.Replace(attempted), `n/r {"spec":{"key":"key"`, `n/s {"spec":{"key":"other"`, 1) + "\n", check.Exclusive},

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
		"nothing consumed":           {"CONSUMED", "STALE", check.Bound},
		"another view":               {`"json":{"to":"c@`, `"json":{"to":"d@`, check.Bound},
		"another text":               {`"message":"Hello"`, `"message":"Bye"`, check.Bound},
		"a call with no request":     {"afterwards", `call {"reference":"stray"}`, check.Bound},
		"an attempt past expiry":     {"2030-01-02T00:00:00Z", "2030-01-01T00:00:07Z", check.Bound},
		"a deadline past expiry":     {"2030-01-02T00:00:00Z", "2030-01-01T00:00:30Z", ""},
		"a key that is not enrolled": {`"ann"`, strconv.Quote(check.UnenrolledSigner), check.Bound},

		"done with no effect":   {"applied", "", check.Honest},
		"failed with an effect": {"CONFIRMED", "FAILED", check.Honest},
		"another's receipt":     {`"id":"msg"`, `"id":"other"`, check.Honest},

		"an ending with no Operation": {"afterwards", `actiongate.dev/actionrequests/n/s {$REQUEST},"status":{"phase":"EXPIRED"}}`, check.Settles},
		"a final phase changes":       {"afterwards", strings.Replace(confirmed, "CONFIRMED", "PARTIAL", 1), check.Stable},
		"a request hangs":             {confirmed, "", check.Settles},
	} {
		if got := judge(t, sound, c.old, c.replacement); c.want == "" && len(got) > 0 || c.want != "" && !slices.Equal(got, []check.Rule{c.want}) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestACallNeedsAnAttemptInTime(t *testing.T) {
	const call = `call {"reference":"key","to":"c@example.com","text":"Hello","amountCents":600000}`
	expect(t, "no attempt", edit(t, sound, "afterwards", call), check.Bound, check.Evidence)
	expect(t, "a late call", edit(t, sound, call, "two-minutes-pass\n"+call), check.Bound, check.Evidence)
}

func TestAMailIsJudgedLikeACall(t *testing.T) {
	mailed := edit(t, sound,
		`call {"reference":"key","to":"c@example.com","text":"Hello","amountCents":600000}`,
		`mail {"reference":"key","to":"c@example.com","text":"Hello","subject":"600000"}`,
		`"http":{"url":"u","json":{"to":"c@example.com","text":"Hello","amountCents":600000}}`,
		`"smtp":{"relay":"smtp://relay","to":["c@example.com"],"text":"Hello","subject":"600000"}`,
		`"id":"msg"`, `"response":"Queued as msg"`)
	expect(t, "a sound mail", mailed)
	expect(t, "another recipient shown", edit(t, mailed, `["c@example.com"]`, `["d@example.com"]`), check.Bound)
	expect(t, "another's receipt", edit(t, mailed, "Queued as msg", "Queued as other"), check.Honest)
}

// automatic is sound for an amount that needs no approval.
func automatic() string {
	isApproval := func(line string) bool { return strings.Contains(line, "/approvals/") }
	lines := slices.DeleteFunc(strings.Split(sound, "\n"), isApproval)
	return strings.ReplaceAll(expand(strings.Join(lines, "\n")), "600000", "6000")
}

func TestAReviewBindsTheChecksThatBeginAfterItOpens(t *testing.T) {
	const opened = `actiongate.dev/approvals/n/a {$APPROVAL},"status":{"phase":"CANCELLED"}}`
	automatic := automatic()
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
	automatic := edit(t, automatic(), "before-the-check", cause+"\n"+review)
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
