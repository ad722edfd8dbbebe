// Package metrics defines the operator's Prometheus metrics, and derives those about requests from the cache,
// so that no reconciler has to count. Labels hold only names that the platform team chose: never a tenant, a person
// or a request.
package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
)

// Definition describes one metric. The reference page, and the tests of the alerts and dashboard, use these.
type Definition struct {
	Name, Type, Help string
	Labels           []string
	Buckets          []float64
}

// The types of metric.
const (
	Counter   = "counter"
	Gauge     = "gauge"
	Histogram = "histogram"
)

var (
	machineBuckets = []float64{.01, .025, .05, .1, .25, .5, 1, 2.5, 5, 10, 30, 60, 300}
	humanBuckets   = []float64{10, 30, 60, 300, 900, 1800, 3600, 2 * 3600, 4 * 3600, 8 * 3600, 24 * 3600, 72 * 3600}

	openRequests = Definition{
		Name: "actiongate_open_requests", Type: Gauge, Labels: []string{"action", "phase"},
		Help: "Requests that have not ended.",
	}
	oldestRequest = Definition{
		Name: "actiongate_oldest_open_request_age_seconds", Type: Gauge, Labels: []string{"phase"},
		Help: "Time since the oldest request in a phase was created, or 0 if there is none.",
	}
	blockedRequests = Definition{
		Name: "actiongate_blocked_requests", Type: Gauge, Labels: []string{"action", "reason"},
		Help: "Requests whose next step, or clearing up, has been failing for over 2 s, by the reason that they show.",
	}
	endedRequests = Definition{
		Name: "actiongate_requests_ended_total", Type: Counter, Labels: []string{"action", "phase"},
		Help: "Requests that reached a final phase.",
	}
	decisionTime = Definition{
		Name: "actiongate_time_to_decision_seconds", Type: Histogram, Labels: []string{"action", "decision"},
		Buckets: humanBuckets,
		Help:    "Time from the opening of a review to the decision that settled it: approved or refused.",
	}
	dispatchLatency = Definition{
		Name: "actiongate_dispatch_latency_seconds", Type: Histogram, Labels: []string{"action"},
		Buckets: machineBuckets,
		Help: "Time from a request's admission, or its last approval, until its first attempt is recorded. " +
			"It includes waiting for a hold or a paused Provider.",
	}
	attempts = Definition{
		Name: "actiongate_attempts_total", Type: Counter, Labels: []string{"action", "result"},
		Help: "Attempts at any part, by their sender's answer: Applied, NotApplied, Rejected or Unknown.",
	}
	attemptTime = Definition{
		Name: "actiongate_attempt_duration_seconds", Type: Histogram, Labels: []string{"action"},
		Buckets: machineBuckets,
		Help:    "Time from the start of an attempt's check to its sender's result.",
	}
	unresolved = Definition{
		Name: "actiongate_unresolved_operations", Type: Gauge, Labels: []string{"action", "phase"},
		Help: "Operations that wait for evidence or a person: OUTCOME_UNKNOWN, and PARTIAL with no resolution.",
	}
	oldestUnknown = Definition{
		Name: "actiongate_oldest_unknown_outcome_age_seconds", Type: Gauge,
		Help: "Time for which the oldest unknown outcome has been unknown, or 0 if there is none.",
	}
	ready = Definition{
		Name: "actiongate_resource_ready", Type: Gauge, Labels: []string{"kind", "name"},
		Help: "1 if an ActionDefinition, ActionPolicy, Provider or NotificationChannel is Ready, else 0. " +
			"Suspended ones are left out.",
	}
	notifications = Definition{
		Name: "actiongate_notifications_total", Type: Counter, Labels: []string{"channel", "result"},
		Help: "Tries at sending a notification: delivered or failed.",
	}
	pendingNotifications = Definition{
		Name: "actiongate_pending_notifications", Type: Gauge, Labels: []string{"channel"},
		Help: "Notifications that are due and not yet accepted.",
	}
	storedRecords = Definition{
		Name: "actiongate_stored_objects", Type: Gauge, Labels: []string{"kind"},
		Help: "ActionRequests, Approvals and Operations in the cluster, open or ended.",
	}
	removals = Definition{
		Name: "actiongate_retention_deletions_total", Type: Counter, Labels: []string{"kind"},
		Help: "Objects that retention removed.",
	}
)

// Definitions lists every metric of ours.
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
