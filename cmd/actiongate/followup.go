package main

import (
	"errors"

	ctrl "sigs.k8s.io/controller-runtime"

	"actiongate.dev/actiongate/controllers"
	"actiongate.dev/actiongate/internal/access"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/metrics"
	"actiongate.dev/actiongate/internal/notify"
)

// wireFollowUp registers what follows requests without having a part in them: metrics, notifications and retention.
func wireFollowUp(mgr ctrl.Manager, s settings, shard controllers.Shard, credentials connector.Credentials, rights *access.Reviewer) error {
	counters := metrics.New(mgr.GetCache(), shard.Owns)
	records := &notify.Records{Writer: mgr.GetClient(), Reader: mgr.GetAPIReader(), Namespace: s.namespace}
	channels := &controllers.NotificationChannelReconciler{Credentials: credentials, Records: records, Metrics: counters, Shard: shard, InboxURL: s.inboxURL}
	retention := &controllers.RetentionReconciler{Retention: s.retention, Records: records, Metrics: counters, Shard: shard, Access: rights}
	return errors.Join(mgr.Add(counters), channels.SetupWithManager(mgr), retention.SetupWithManager(mgr),
		controllers.SweepApplied(mgr, s.namespace))
}
