// Package metrics defines the operator's Prometheus metrics, and derives those about requests from the cache,
// so that no reconciler has to count. Labels hold only names that the platform team chose: never a person or a
// request, and only at the gateway a tenant.
package metrics

import "github.com/prometheus/client_golang/prometheus"

// Definition describes one metric. The reference page, and the tests of the alerts and dashboard, use these.
type Definition struct {
	Name, Type, Help string
	Labels           []string
	Buckets          []float64
}

const (
	Counter   = "counter"
	Gauge     = "gauge"
	Histogram = "histogram"
)

var (
	machineBuckets = []float64{.01, .025, .05, .1, .25, .5, 1, 2.5, 5, 10, 30, 60, 300}
	humanBuckets   = []float64{10, 30, 60, 300, 900, 1800, 3600, 2 * 3600, 4 * 3600, 8 * 3600, 24 * 3600, 72 * 3600}

	openRequests = define(Gauge, "actiongate_open_requests", []string{"action", "phase"},
		"Requests that have not ended.")
	oldestRequest = define(Gauge, "actiongate_oldest_open_request_age_seconds", []string{"phase"},
		"Time since the oldest request in a phase was created, or 0 if there is none. "+
			"PENDING and DISPATCHED leave out what waits for a freeze or a precondition.")
	blockedRequests = define(Gauge, "actiongate_blocked_requests", []string{"action", "reason"},
		"Requests whose next step, or clearing up, has been failing for over 2 s, by the reason that they show.")
	endedRequests = define(Counter, "actiongate_requests_ended_total", []string{"action", "phase"},
		"Requests that reached a final phase.")
	decisionTime = define(Histogram, "actiongate_time_to_decision_seconds", []string{"action", "decision"},
		"Time from the opening of a review to the decision that settled it: approved or refused.", humanBuckets...)
	dispatchLatency = define(Histogram, "actiongate_dispatch_latency_seconds", []string{"action"},
		"Time from a request's admission, or its last approval, until its first attempt is recorded. "+
			"It includes waiting for a hold, a precondition or a paused Provider. Frozen requests are left out.",
		machineBuckets...)
	attempts = define(Counter, "actiongate_attempts_total", []string{"action", "result"},
		"Attempts at any part, by their sender's answer: Applied, NotApplied, Rejected or Unknown.")
	attemptTime = define(Histogram, "actiongate_attempt_duration_seconds", []string{"action"},
		"Time from the start of an attempt's check to its sender's result.", machineBuckets...)
	unresolved = define(Gauge, "actiongate_unresolved_operations", []string{"action", "phase"},
		"Operations that wait for evidence or a person: OUTCOME_UNKNOWN, and PARTIAL with no resolution.")
	oldestUnknown = define(Gauge, "actiongate_oldest_unknown_outcome_age_seconds", nil,
		"Time for which the oldest unknown outcome has been unknown, or 0 if there is none.")
	ready = define(Gauge, "actiongate_resource_ready", []string{"kind", "name"},
		"1 if an ActionDefinition, ActionPolicy, Provider or NotificationChannel is Ready, else 0. "+
			"Suspended ones are left out.")
	notifications = define(Counter, "actiongate_notifications_total", []string{"channel", "result"},
		"Tries at sending a notification: delivered or failed.")
	pendingNotifications = define(Gauge, "actiongate_pending_notifications", []string{"channel"},
		"Notifications that are due and not yet accepted.")
	removals = define(Counter, "actiongate_retention_deletions_total", []string{"kind"},
		"Objects that left the cluster, for the archive or under --retention.")

	freezesInForce = define(Gauge, "actiongate_freezes_in_force", []string{"scope"},
		"Freezes in force: on one tenant, or on all. Every shard counts those on all.")
	oldestFreeze = define(Gauge, "actiongate_oldest_open_ended_freeze_age_seconds", nil,
		"Age of the oldest freeze that has no until and covers an open request, or 0 if there is none.")
	waitingRequests = define(Gauge, "actiongate_waiting_requests", []string{"action", "reason"},
		"Open requests that a freeze covers (Frozen), or that wait only for a precondition (PreconditionWaiting).")
	standingGrants = define(Gauge, "actiongate_standing_grants", []string{"action"},
		"Grants that have not ended.")
	grantUsesLeft = define(Gauge, "actiongate_grant_uses_left", []string{"action"},
		"Requests that the standing grants could still serve.")
	grantUses = define(Counter, "actiongate_grant_uses_total", []string{"action"},
		"Uses of grants that were spent.")
	shadowResults = define(Counter, "actiongate_shadow_results_total", []string{"policy", "change"},
		"What a shadow policy would have changed, counted when a request is first sent or ends unsent.")
	budgetUse = define(Gauge, "actiongate_budget_used_ratio", []string{"policy", "budget", "mode"},
		"The fullest sum of a budget, as a part of its limit. Reviewed requests can take it past 1.")
	lifts = define(Counter, "actiongate_rejects_lifted_total", []string{"action"},
		"Rejects that a person took back.")
	suggestions = define(Counter, "actiongate_suggestions_total", []string{"action"},
		"Declines that came with suggested arguments.")
)

func define(metricType, name string, labels []string, help string, buckets ...float64) Definition {
	return Definition{Name: name, Type: metricType, Help: help, Labels: labels, Buckets: buckets}
}

func Definitions() []Definition {
	return []Definition{
		openRequests, oldestRequest, blockedRequests, endedRequests, decisionTime, dispatchLatency, attempts,
		attemptTime, unresolved, oldestUnknown, ready, notifications, pendingNotifications, removals,
		freezesInForce, oldestFreeze, waitingRequests, standingGrants, grantUsesLeft, grantUses, shadowResults,
		budgetUse, lifts, suggestions, storedBytes, allowanceUse,
		archiveTrouble, archiveEntries, lastGap,
	}
}

func (d Definition) counter() *prometheus.CounterVec {
	return prometheus.NewCounterVec(prometheus.CounterOpts{Name: d.Name, Help: d.Help}, d.Labels)
}

func (d Definition) gauge() *prometheus.GaugeVec {
	return prometheus.NewGaugeVec(prometheus.GaugeOpts{Name: d.Name, Help: d.Help}, d.Labels)
}

func (d Definition) histogram() *prometheus.HistogramVec {
	options := prometheus.HistogramOpts{Name: d.Name, Help: d.Help, Buckets: d.Buckets}
	return prometheus.NewHistogramVec(options, d.Labels)
}
