package main

import (
	"errors"

	ctrl "sigs.k8s.io/controller-runtime"

	"actiongate.dev/actiongate/controllers"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/lifecycle"
	"actiongate.dev/actiongate/internal/metrics"
	"actiongate.dev/actiongate/internal/notify"
)

// wireFollowUp registers what follows requests without having a part in them: metrics, notifications and retention.
func wireFollowUp(mgr ctrl.Manager, s settings, shard controllers.Shard, engine *lifecycle.Engine) error {
	counters := metrics.New(mgr.GetCache(), shard.Owns, engine.Blocked())
	records := &notify.Records{Writer: mgr.GetClient(), Reader: mgr.GetAPIReader(), Namespace: s.namespace}
	channels := &controllers.NotificationChannelReconciler{Credentials: connector.NewCredentials(mgr.GetCache(), s.namespace), Records: records, Metrics: counters, Shard: shard, InboxURL: s.inboxURL}
	retention := &controllers.RetentionReconciler{Retention: s.retention, Records: records, Metrics: counters, Shard: shard, Access: engine.Access}
	return errors.Join(mgr.Add(counters), channels.SetupWithManager(mgr), retention.SetupWithManager(mgr),
		controllers.SweepApplied(mgr, s.namespace))
}
