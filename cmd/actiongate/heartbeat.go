package main

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/pflag"
	ctrl "sigs.k8s.io/controller-runtime"

	"actiongate.dev/actiongate/internal/lifecycle"
	"actiongate.dev/actiongate/internal/metrics"
	"actiongate.dev/actiongate/internal/store/heartbeat"
)

const (
	// stopMarkTimeout is how long a process that was told to stop tries to mark that.
	stopMarkTimeout = 5 * time.Second
	// outageTimeout is how long one that lost its lease waits for the API server. Only it can show that etcd came back
	// with all that it sent, and its successor could do nothing meanwhile.
	outageTimeout = time.Hour
)

func addHeartbeatFlags(flags *pflag.FlagSet, timing *heartbeat.Timing) {
	flags.DurationVar(&timing.Period, "heartbeat-period", heartbeat.DefaultTiming.Period,
		"How often each replica writes its heartbeat.")
	flags.DurationVar(&timing.Silence, "rollback-gap", heartbeat.DefaultTiming.Silence,
		"After this long with no heartbeat and no clean stop, etcd may have been rolled back, and older "+
			"unfinished requests need a fresh review. Give every replica and shard the same.")
}

func checkHeartbeatFlags(timing heartbeat.Timing) error {
	if timing.Period < time.Second || timing.Silence/3 < timing.Period {
		return errors.New("--heartbeat-period must be at least 1s, and --rollback-gap at least three times that")
	}
	return nil
}

func wireHeartbeat(mgr ctrl.Manager, engine *lifecycle.Engine, monitor *heartbeat.Monitor) error {
	engine.Heartbeat, engine.Grants.LostBefore = monitor, monitor.LostBefore
	return mgr.Add(metrics.Gaps(monitor.LostBefore))
}

// markStop only logs a failure, which costs no more than a crash.
func markStop(signalled context.Context, monitor *heartbeat.Monitor) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(signalled), outageTimeout)
	defer cancel()
	defer context.AfterFunc(signalled, func() { time.AfterFunc(stopMarkTimeout, cancel) })()
	if err := monitor.Stop(ctx); err != nil {
		ctrl.Log.Error(err, "The stop could not be marked as clean")
	}
}
