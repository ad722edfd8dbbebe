package metrics

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	registry "sigs.k8s.io/controller-runtime/pkg/metrics"
)

var lastGap = define(Gauge, "actiongate_rollback_noticed_timestamp_seconds", nil,
	"When it was last noticed that etcd may have been rolled back, or 0 if never. Every shard reports it.")

// Gaps reports the heartbeat's latest gap, from the leader.
func Gaps(lostBefore func() (time.Time, error)) manager.RunnableFunc {
	return func(context.Context) error {
		options := prometheus.GaugeOpts{Name: lastGap.Name, Help: lastGap.Help}
		return registry.Registry.Register(prometheus.NewGaugeFunc(options, func() float64 {
			// An error is about a later gap, which is not yet certain.
			noticed, _ := lostBefore()
			return float64(max(noticed.Unix(), 0))
		}))
	}
}
