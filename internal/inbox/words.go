package inbox

import (
	"cmp"
	"fmt"
	"html/template"
	"strings"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
)

const soon = time.Hour

var functions = template.FuncMap{
	"look":     lookOf,
	"phases":   func() []v1alpha1.Phase { return phases },
	"person":   person,
	"ago":      ago,
	"timeLeft": timeLeft,
	"soon":     func(t time.Time) bool { return time.Until(t) < soon },
	"stamp":    func(t time.Time) string { return t.UTC().Format(time.RFC3339) },
	"clock":    func(t time.Time) string { return t.UTC().Format("2 Jan 2006, 15:04:05 UTC") },
	"ratio":    func(progress string) string { return strings.Replace(progress, "/", " of ", 1) },
	"lower":    func(word any) string { return strings.ToLower(fmt.Sprint(word)) },
	"join":     strings.Join,
	"diff":     diffLines,
	"steps":    effect.Steps,
	"fields":   effect.Fields,
	"json":     effect.FieldsOfJSON,
}

// look tells one state from another in three ways, so that none depends on seeing colour.
type look struct {
	// Meaning says a phase in plain words.
	Label, Icon, Tone, Meaning string
}

// looks are by phase, result, verdict and kind of event. Words that two of these share mean the same in both.
var looks = map[string]look{
	"PENDING":           {"Pending", "dots", "quiet", "It is waiting at the gate"},
	"AWAITING_APPROVAL": {"Awaiting approval", "clock", "wait", "It needs approval before it can run"},
	"DISPATCHED":        {"Dispatched", "send", "wait", "It is under way"},
	"OUTCOME_UNKNOWN":   {"Outcome unknown", "question", "warn", "It may or may not have happened"},
	"CONFIRMED":         {"Confirmed", "check", "good", "It is done"},
	"PARTIAL":           {"Partial", "half", "warn", "Only part of it was done"},
	"FAILED":            {"Failed", "cross", "bad", "It did not happen"},
	"DENIED":            {"Denied", "ban", "bad", "It was refused"},
	"CONFLICT":          {"Conflict", "alert", "bad", "It conflicts with what is there"},
	"STALE":             {"Stale", "refresh", "quiet", "What it relied on has changed"},
	"EXPIRED":           {"Expired", "hourglass", "quiet", "The time ran out"},
	"CANCELLED":         {"Cancelled", "minus", "quiet", "It was withdrawn"},
	"CONSUMED":          {"Approved", "check", "good", ""},
	"REJECTED":          {"Refused", "ban", "bad", ""},
	"ORPHANED":          {"Orphaned", "minus", "quiet", ""},

	"":           {"Not tried", "dots", "quiet", ""},
	"Unknown":    {"Unknown", "question", "warn", ""},
	"Applied":    {"Applied", "check", "good", ""},
	"NotApplied": {"Not applied", "minus", "quiet", ""},
	"Rejected":   {"Rejected", "ban", "bad", ""},

	"Approve": {"Approved", "check", "good", ""},
	"Reject":  {"Rejected", "ban", "bad", ""},
	"Decline": {"Declined", "minus", "quiet", ""},

	"Proposed":     {"Proposed", "agent", "quiet", ""},
	"ReviewOpened": {"Review opened", "clock", "wait", ""},
	"Approved":     {"Approved", "check", "good", ""},
	"Declined":     {"Declined", "minus", "quiet", ""},
	"NotCounted":   {"Not counted", "minus", "quiet", ""},
	"WentStale":    {"Went stale", "refresh", "quiet", ""},
	"Authorized":   {"Authorized", "shield", "good", ""},
	"Attempted":    {"Attempted", "send", "wait", ""},
	"Answered":     {"Result", "reply", "quiet", ""},
	"LookedUp":     {"Looked up", "question", "quiet", ""},
	"Resolved":     {"Resolved", "person", "wait", ""},
}

func lookOf(state any) look {
	return cmp.Or(looks[fmt.Sprint(state)], look{fmt.Sprint(state), "dots", "quiet", ""})
}

// person shortens a ServiceAccount's user name to namespace/name.
func person(username string) string {
	if account, ok := strings.CutPrefix(username, "system:serviceaccount:"); ok {
		return strings.Replace(account, ":", "/", 1)
	}
	return username
}

func ago(t time.Time) string {
	if since := time.Since(t); since >= time.Minute {
		return span(since) + " ago"
	}
	return "just now"
}

func timeLeft(t time.Time) string {
	if left := time.Until(t); left > 0 {
		return span(left) + " left"
	}
	return "no time left"
}

// span rounds down, so that it never promises time that isn't there.
func span(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d >= 2*day:
		return fmt.Sprintf("%d days", d/day)
	case d >= 2*time.Hour:
		return fmt.Sprintf("%d hours", d/time.Hour)
	case d >= time.Minute:
		return fmt.Sprintf("%d min", d/time.Minute)
	default:
		return fmt.Sprintf("%d s", d/time.Second)
	}
}
