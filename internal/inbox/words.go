package inbox

import (
	"cmp"
	"fmt"
	"html/template"
	"strings"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/safetext"
)

const soon = time.Hour

var functions = template.FuncMap{
	"look":     lookOf,
	"phases":   func() []v1alpha1.Phase { return phases },
	"person":   approver.ShortName,
	"ago":      ago,
	"timeLeft": timeLeft,
	"soon":     func(t time.Time) bool { return time.Until(t) < soon },
	"stamp":    func(t time.Time) string { return t.UTC().Format(time.RFC3339) },
	"clock":    clock,
	"ratio":    func(progress string) string { return strings.Replace(progress, "/", " of ", 1) },
	"lower":    func(word any) string { return strings.ToLower(fmt.Sprint(word)) },
	"join":     strings.Join,
	"diff":     diffLines,
	"state":    stateOf,
	"prose":    prose,
	"summary":  safetext.Rejoined,
	"middle":   safetext.ClipMiddle,
	"keyNote":  func() string { return approver.KeyNote },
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
	"DISPATCHED":        {"Under way", "send", "wait", "It is under way"},
	"OUTCOME_UNKNOWN":   {"Outcome unknown", "question", "warn", "It may or may not have happened"},
	"CONFIRMED":         {"Confirmed", "check", "good", "It is done"},
	"PARTIAL":           {"Partial", "half", "warn", "Only part of it was done"},
	"FAILED":            {"Failed", "cross", "bad", "It did not happen"},
	"DENIED":            {"Denied", "ban", "bad", "It was refused"},
	"CONFLICT":          {"Conflict", "alert", "bad", "It conflicts with what is there"},
	"STALE":             {"Out of date", "refresh", "quiet", "What it relied on has changed"},
	"EXPIRED":           {"Expired", "hourglass", "quiet", "The time ran out"},
	"CANCELLED":         {"Cancelled", "minus", "quiet", "It was withdrawn"},
	"CONSUMED":          {"Approved", "check", "good", ""},
	"REJECTED":          {"Refused", "ban", "bad", ""},
	"ORPHANED":          {"Orphaned", "minus", "quiet", ""},

	"":           {"Not tried", "dots", "quiet", ""},
	"Unknown":    {"Unknown", "question", "warn", ""},
	"Applied":    {"Applied", "check", "good", ""},
	"NotApplied": {"Not applied", "minus", "quiet", ""},
	"Rejected":   {"Rejected", "ban", "bad", "A person rejected it"},

	"Approve": {"Approved", "check", "good", ""},
	"Reject":  {"Rejected", "ban", "bad", ""},
	"Decline": {"Declined", "minus", "quiet", ""},

	"Proposed":     {"Proposed", "agent", "quiet", ""},
	"ReviewOpened": {"Review opened", "clock", "wait", ""},
	"Approved":     {"Approved", "check", "good", ""},
	"Declined":     {"Declined", "minus", "quiet", "A person declined it for now"},
	"NotCounted":   {"Not counted", "minus", "quiet", ""},
	"WentStale":    {"Went out of date", "refresh", "quiet", ""},
	"Authorized":   {"Authorized", "shield", "good", ""},
	"Attempted":    {"Attempted", "send", "wait", ""},
	"Answered":     {"Result", "reply", "quiet", ""},
	"LookedUp":     {"Looked up", "question", "quiet", ""},
	"Resolved":     {"Resolved", "person", "wait", ""},
	"Recreated":    {"Name used again", "alert", "warn", ""},
	"Lifted":       {"Rejection lifted", "refresh", "wait", ""},

	"Granted":             {"Under a grant", "shield", "good", "A grant stood for the approval"},
	"Frozen":              {"Frozen", "pause", "warn", "A freeze is holding it back"},
	"PreconditionWaiting": {"Waiting", "hourglass", "wait", "It waits for a condition to be met"},
	erasedRow:             {"Erased", "minus", "quiet", ""},
	unreadableRow:         {"Unreadable", "alert", "warn", ""},
	"KeyReused":           {"Name in use", "alert", "bad", "Its name belongs to another request"},

	approver.StepDone:       {approver.StepDone, "check", "good", ""},
	approver.StepUnknown:    {approver.StepUnknown, "question", "warn", ""},
	approver.StepRefused:    {approver.StepRefused, "ban", "bad", ""},
	approver.StepNotApplied: {approver.StepNotApplied, "minus", "quiet", ""},
	approver.StepNotSent:    {approver.StepNotSent, "minus", "quiet", ""},
	approver.StepWaiting:    {approver.StepWaiting, "clock", "quiet", ""},
}

// stateOf names the look of a request or an Approval: its reason's, where that says more than its phase.
func stateOf(phase any, reason v1alpha1.Reason) string {
	switch reason {
	case v1alpha1.ReasonDeclined, v1alpha1.ReasonRejected, v1alpha1.ReasonGranted, v1alpha1.ReasonKeyReused:
		return string(reason)
	case v1alpha1.ReasonFrozen, v1alpha1.ReasonPreconditionWaiting:
		if phase == v1alpha1.PhasePending || phase == v1alpha1.PhaseDispatched {
			return string(reason)
		}
	}
	return fmt.Sprint(phase)
}

func clock(t time.Time) string { return t.UTC().Format("2 Jan 2006, 15:04:05 UTC") }

func lookOf(state any) look {
	return cmp.Or(looks[fmt.Sprint(state)], look{fmt.Sprint(state), "dots", "quiet", ""})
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
