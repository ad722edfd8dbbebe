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
		"Time since the oldest request in a phase was created, or 0 if there is none.")
	blockedRequests = define(Gauge, "actiongate_blocked_requests", []string{"action", "reason"},
		"Requests whose next step, or clearing up, has been failing for over 2 s, by the reason that they show.")
	endedRequests = define(Counter, "actiongate_requests_ended_total", []string{"action", "phase"},
		"Requests that reached a final phase.")
	decisionTime = define(Histogram, "actiongate_time_to_decision_seconds", []string{"action", "decision"},
		"Time from the opening of a review to the decision that settled it: approved or refused.", humanBuckets...)
	dispatchLatency = define(Histogram, "actiongate_dispatch_latency_seconds", []string{"action"},
		"Time from a request's admission, or its last approval, until its first attempt is recorded. "+
			"It includes waiting for a hold or a paused Provider.", machineBuckets...)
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
	storedRecords = define(Gauge, "actiongate_stored_objects", []string{"kind"},
		"ActionRequests, Approvals and Operations in the cluster, open or ended.")
	removals = define(Counter, "actiongate_retention_deletions_total", []string{"kind"},
		"Objects that retention removed.")
)

func define(metricType, name string, labels []string, help string, buckets ...float64) Definition {
	return Definition{Name: name, Type: metricType, Help: help, Labels: labels, Buckets: buckets}
}

func Definitions() []Definition {
	return []Definition{
		openRequests, oldestRequest, blockedRequests, endedRequests, decisionTime, dispatchLatency, attempts,
		attemptTime, unresolved, oldestUnknown, ready, notifications, pendingNotifications, storedRecords, removals,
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
