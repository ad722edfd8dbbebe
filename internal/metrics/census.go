package metrics

import (
	"context"
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/cluster/reader"
)

const censusTimeout = 10 * time.Second

// census counts what is in the cache at each scrape, so its gauges are right after a restart and can't drift.
type census struct{ *Metrics }

// Describe announces nothing, which lets Collect make its gauges afresh.
func (census) Describe(chan<- *prometheus.Desc) {}

// Collect fails the scrape if the cache can't be read, since a zero would read as good news.
func (c census) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), censusTimeout)
	defer cancel()
	count := &count{Metrics: c.Metrics, gauges: map[string]*prometheus.GaugeVec{}, owned: map[string]bool{}}
	if err := errors.Join(count.configuration(ctx), count.requests(ctx), count.approvals(ctx), count.operations(ctx)); err != nil {
		out <- prometheus.NewInvalidMetric(prometheus.NewInvalidDesc(err), err)
		return
	}
	for action, reason := range c.blocked {
		count.gauge(blockedRequests, c.action(ctx, action), string(reason)).Inc()
	}
	for _, gauge := range count.gauges {
		gauge.Collect(out)
	}
}

// count is one scrape.
type count struct {
	*Metrics
	gauges map[string]*prometheus.GaugeVec
	owned  map[string]bool
}

func (c *count) gauge(definition Definition, labels ...string) prometheus.Gauge {
	if c.gauges[definition.Name] == nil {
		c.gauges[definition.Name] = definition.gauge()
	}
	return c.gauges[definition.Name].WithLabelValues(labels...)
}

func (c *count) mine(ctx context.Context, tenant string) bool {
	if _, known := c.owned[tenant]; !known {
		c.owned[tenant] = c.owns(ctx, tenant)
	}
	return c.owned[tenant]
}

func (c *count) list(ctx context.Context, list client.ObjectList) error {
	return c.cache.List(ctx, list, client.UnsafeDisableDeepCopy)
}

func (c *count) configuration(ctx context.Context) error {
	var (
		definitions v1alpha1.ActionDefinitionList
		policies    v1alpha1.ActionPolicyList
		providers   v1alpha1.ProviderList
		channels    v1alpha1.NotificationChannelList
	)
	err := errors.Join(c.list(ctx, &definitions), c.list(ctx, &policies), c.list(ctx, &providers), c.list(ctx, &channels))
	report := func(kind, name string, status v1alpha1.Observed) {
		condition := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionReady)
		if condition != nil && condition.Reason == string(v1alpha1.ReasonSuspended) {
			return
		}
		if gauge := c.gauge(ready, kind, name); meta.IsStatusConditionTrue(status.Conditions, v1alpha1.ConditionReady) {
			gauge.Set(1)
		}
	}
	for _, item := range definitions.Items {
		report("ActionDefinition", item.Name, item.Status)
		c.startAtZero(item.Name)
		for _, phase := range openPhases {
			c.gauge(openRequests, item.Name, string(phase))
		}
		c.gauge(blockedRequests, item.Name, string(v1alpha1.ReasonStepFailed))
		c.gauge(unresolved, item.Name, string(v1alpha1.PhaseOutcomeUnknown))
		c.gauge(unresolved, item.Name, string(v1alpha1.PhasePartial))
	}
	for _, item := range policies.Items {
		report("ActionPolicy", item.Name, item.Status)
	}
	for _, item := range providers.Items {
		report("Provider", item.Name, item.Status.Observed)
	}
	for _, item := range channels.Items {
		report("NotificationChannel", item.Name, item.Status.Observed)
	}
	return err
}

var openPhases = []v1alpha1.Phase{v1alpha1.PhasePending, v1alpha1.PhaseAwaitingApproval, v1alpha1.PhaseDispatched, v1alpha1.PhaseOutcomeUnknown}

func (c *count) requests(ctx context.Context) error {
	requests, err := reader.AllCached[v1alpha1.ActionRequest](ctx, c.cache)
	stored, oldest := c.gauge(storedRecords, "ActionRequest"), map[v1alpha1.Phase]time.Duration{}
	for _, request := range requests {
		if !c.mine(ctx, request.Namespace) {
			continue
		}
		stored.Inc()
		if phase := request.Status.Phase; !phase.Final() {
			c.gauge(openRequests, c.action(ctx, request.Spec.Action), string(phase)).Inc()
			oldest[phase] = max(oldest[phase], time.Since(request.CreationTimestamp.Time))
		}
	}
	for _, phase := range openPhases {
		c.gauge(oldestRequest, string(phase)).Set(oldest[phase].Seconds())
	}
	return err
}

func (c *count) approvals(ctx context.Context) error {
	approvals, err := reader.AllCached[v1alpha1.Approval](ctx, c.cache)
	stored := c.gauge(storedRecords, "Approval")
	for _, approval := range approvals {
		if c.mine(ctx, approval.Namespace) {
			stored.Inc()
		}
	}
	return err
}

func (c *count) operations(ctx context.Context) error {
	operations, err := reader.AllCached[v1alpha1.Operation](ctx, c.cache)
	stored, oldest := c.gauge(storedRecords, "Operation"), time.Duration(0)
	for _, operation := range operations {
		if !c.mine(ctx, operation.Namespace) {
			continue
		}
		stored.Inc()
		phase := operation.Status.Phase
		if phase == v1alpha1.PhaseOutcomeUnknown {
			_, since := audit.UnknownSince(operation)
			oldest = max(oldest, time.Since(since))
		}
		if phase == v1alpha1.PhaseOutcomeUnknown || phase == v1alpha1.PhasePartial && operation.Unresolved() {
			c.gauge(unresolved, c.action(ctx, operation.Spec.Origin.Action), string(phase)).Inc()
		}
	}
	c.gauge(oldestUnknown).Set(oldest.Seconds())
	return err
}
