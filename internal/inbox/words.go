package inbox

import (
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
	Key, Label, Icon, Tone string
	// Meaning says a phase in plain words.
	Meaning string
}

// looks are by phase, result, verdict and kind of event. Words that two of these share mean the same in both.
var looks = map[string]look{
	"PENDING":           {Label: "Pending", Icon: "dots", Tone: "quiet", Meaning: "It is waiting at the gate"},
	"AWAITING_APPROVAL": {Label: "Awaiting approval", Icon: "clock", Tone: "wait", Meaning: "It needs approval before it can run"},
	"DISPATCHED":        {Label: "Dispatched", Icon: "send", Tone: "wait", Meaning: "It is under way"},
	"OUTCOME_UNKNOWN":   {Label: "Outcome unknown", Icon: "question", Tone: "warn", Meaning: "It may or may not have happened"},
	"CONFIRMED":         {Label: "Confirmed", Icon: "check", Tone: "good", Meaning: "It is done"},
	"PARTIAL":           {Label: "Partial", Icon: "half", Tone: "warn", Meaning: "Only part of it was done"},
	"FAILED":            {Label: "Failed", Icon: "cross", Tone: "bad", Meaning: "It did not happen"},
	"DENIED":            {Label: "Denied", Icon: "ban", Tone: "bad", Meaning: "It was refused"},
	"CONFLICT":          {Label: "Conflict", Icon: "alert", Tone: "bad", Meaning: "It conflicts with what is there"},
	"STALE":             {Label: "Stale", Icon: "refresh", Tone: "quiet", Meaning: "What it relied on has changed"},
	"EXPIRED":           {Label: "Expired", Icon: "hourglass", Tone: "quiet", Meaning: "The time ran out"},
	"CANCELLED":         {Label: "Cancelled", Icon: "minus", Tone: "quiet", Meaning: "It was withdrawn"},
	"CONSUMED":          {Label: "Approved", Icon: "check", Tone: "good"},
	"REJECTED":          {Label: "Refused", Icon: "ban", Tone: "bad"},
	"ORPHANED":          {Label: "Orphaned", Icon: "minus", Tone: "quiet"},

	"":           {Label: "Not tried", Icon: "dots", Tone: "quiet"},
	"Unknown":    {Label: "Unknown", Icon: "question", Tone: "warn"},
	"Applied":    {Label: "Applied", Icon: "check", Tone: "good"},
	"NotApplied": {Label: "Not applied", Icon: "minus", Tone: "quiet"},
	"Rejected":   {Label: "Rejected", Icon: "ban", Tone: "bad"},

	"Approve": {Label: "Approved", Icon: "check", Tone: "good"},
	"Reject":  {Label: "Rejected", Icon: "ban", Tone: "bad"},
	"Decline": {Label: "Declined", Icon: "minus", Tone: "quiet"},

	"Proposed":     {Label: "Proposed", Icon: "agent", Tone: "quiet"},
	"ReviewOpened": {Label: "Review opened", Icon: "clock", Tone: "wait"},
	"Approved":     {Label: "Approved", Icon: "check", Tone: "good"},
	"Declined":     {Label: "Declined", Icon: "minus", Tone: "quiet"},
	"NotCounted":   {Label: "Not counted", Icon: "minus", Tone: "quiet"},
	"WentStale":    {Label: "Went stale", Icon: "refresh", Tone: "quiet"},
	"Authorized":   {Label: "Authorized", Icon: "shield", Tone: "good"},
	"Attempted":    {Label: "Attempted", Icon: "send", Tone: "wait"},
	"Answered":     {Label: "Result", Icon: "reply", Tone: "quiet"},
	"LookedUp":     {Label: "Looked up", Icon: "question", Tone: "quiet"},
	"Resolved":     {Label: "Resolved", Icon: "person", Tone: "wait"},
}

func lookOf(state any) look {
	key := fmt.Sprint(state)
	found, known := looks[key]
	if !known {
		found = look{Label: key, Icon: "dots", Tone: "quiet"}
	}
	found.Key = key
	return found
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
