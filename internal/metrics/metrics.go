package metrics

import (
	"context"
	"errors"
	"iter"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/utils/lru"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	registry "sigs.k8s.io/controller-runtime/pkg/metrics"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/ended"
	"actiongate.dev/actiongate/internal/cluster/reader"
)

// otherAction is the label for an action or policy that doesn't exist. Without the webhooks, anyone could invent one.
const otherAction = "(undefined)"

// BlockedRequests yields the action and reason of each request whose reconciles keep failing.
type BlockedRequests = iter.Seq2[string, v1alpha1.Reason]

// Metrics is a manager's runnable. It runs only in the leader, so that a sum over replicas counts everything once.
type Metrics struct {
	cache cache.Cache
	// namespace is the operator's.
	namespace string
	owns      func(ctx context.Context, tenant string) bool
	blocked   BlockedRequests
	// lateAnswers has the tokens of the attempts that were answered after their Operation's ending, since started.
	lateAnswers *lru.Cache
	started     time.Time

	ended, attempts, notifications, removals     *prometheus.CounterVec
	grantUses, shadowResults, lifts, suggestions *prometheus.CounterVec
	decisionTime, dispatchLatency, attemptTime   *prometheus.HistogramVec
	storedBytes, allowanceUse                    *prometheus.GaugeVec
	pendingNotifications                         *prometheus.GaugeVec
}

// New returns the metrics of the tenants that a shard owns.
func New(
	cache cache.Cache, namespace string, owns func(context.Context, string) bool, blocked BlockedRequests,
) *Metrics {
	return &Metrics{
		cache: cache, namespace: namespace, owns: owns, blocked: blocked, lateAnswers: lru.New(1024),
		ended: endedRequests.counter(), attempts: attempts.counter(), removals: removals.counter(),
		notifications: notifications.counter(), pendingNotifications: pendingNotifications.gauge(),
		decisionTime: decisionTime.histogram(), dispatchLatency: dispatchLatency.histogram(),
		attemptTime: attemptTime.histogram(), grantUses: grantUses.counter(), shadowResults: shadowResults.counter(),
		storedBytes: storedBytes.gauge(), allowanceUse: allowanceUse.gauge(),
		lifts: lifts.counter(), suggestions: suggestions.counter(),
	}
}

func (m *Metrics) Start(ctx context.Context) error {
	m.started = time.Now()
	for _, kind := range []string{"ActionRequest", "Approval", "Operation"} {
		m.removals.WithLabelValues(kind)
	}
	errs := []error{
		watch(ctx, m, m.requestChanged),
		watch(ctx, m, m.approvalChanged),
		watch(ctx, m, m.operationChanged),
		watch(ctx, m, m.grantChanged),
	}
	for _, collector := range []prometheus.Collector{
		m.ended, m.attempts, m.notifications, m.removals, m.pendingNotifications,
		m.decisionTime, m.dispatchLatency, m.attemptTime, m.grantUses, m.shadowResults, m.lifts, m.suggestions,
		m.storedBytes, m.allowanceUse, cacheCollector{m},
	} {
		errs = append(errs, registry.Registry.Register(collector))
	}
	return errors.Join(errs...)
}

// watch calls changed for every change from now on. A new object is compared with an empty one. A record that arrives
// final is not new: it had left the cache, and an edit has brought it back. That is compared with itself.
func watch[T any, P reader.Object[T]](ctx context.Context, m *Metrics, changed func(context.Context, P, P)) error {
	informer, err := m.cache.GetInformer(ctx, P(new(T)))
	if err != nil {
		return err
	}
	update := func(before, after any) {
		if object := after.(P); m.owns(ctx, object.GetNamespace()) {
			changed(ctx, before.(P), object)
		}
	}
	_, err = informer.AddEventHandler(toolscache.ResourceEventHandlerDetailedFuncs{
		UpdateFunc: update,
		AddFunc: func(object any, existed bool) {
			switch {
			case existed:
			case ended.Final(object.(P)):
				update(object, object)
			default:
				update(P(new(T)), object)
			}
		},
	})
	return err
}

// action bounds the label to the definitions that exist.
func (m *Metrics) action(ctx context.Context, name string) string {
	var definition v1alpha1.ActionDefinition
	if m.cache.Get(ctx, client.ObjectKey{Name: name}, &definition, client.UnsafeDisableDeepCopy) != nil {
		return otherAction
	}
	return name
}

// Notified counts one try at sending a notification.
func (m *Metrics) Notified(channel string, delivered bool) {
	result := "failed"
	if delivered {
		result = "delivered"
	}
	m.notifications.WithLabelValues(channel, result).Inc()
}

// Backlog sets how many of a channel's notifications are pending.
func (m *Metrics) Backlog(channel string, pending int) {
	m.pendingNotifications.WithLabelValues(channel).Set(float64(pending))
	m.notifications.WithLabelValues(channel, "delivered")
	m.notifications.WithLabelValues(channel, "failed")
}

// ForgetChannel drops the series of a deleted channel.
func (m *Metrics) ForgetChannel(channel string) {
	m.notifications.DeletePartialMatch(prometheus.Labels{"channel": channel})
	m.pendingNotifications.DeleteLabelValues(channel)
}

// Removed counts an object that retention deleted.
func (m *Metrics) Removed(kind string) { m.removals.WithLabelValues(kind).Inc() }
