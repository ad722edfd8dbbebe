package controllers

import (
	"cmp"
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/notify"
	"actiongate.dev/actiongate/internal/status"
)

func (r *NotificationChannelReconciler) shardName() string { return cmp.Or(r.Shard.Name, "default") }

// storedFailure is the failed delivery that this shard last reported for the channel's present spec, if any.
// A restart of the operator doesn't mend a receiver.
func (r *NotificationChannelReconciler) storedFailure(channel *v1alpha1.NotificationChannel) *notify.Failure {
	for _, report := range channel.Status.Shards {
		failed := report.Reason == v1alpha1.ReasonDeliveryFailed || report.Reason == v1alpha1.ReasonEndpointGone
		if failed && report.Name == r.shardName() && channel.Status.ObservedGeneration == channel.Generation {
			return &notify.Failure{Reason: report.Reason, Message: report.Message}
		}
	}
	return nil
}

// publish stores this shard's report, if it has changed. With no failure the report is Ready.
func (r *NotificationChannelReconciler) publish(ctx context.Context, channel *v1alpha1.NotificationChannel, courier *courier, failure *notify.Failure) error {
	report := &courier.report
	report.Name, report.Pending = r.shardName(), int32(courier.queue.Pending())
	report.Reason, report.Message = v1alpha1.ReasonReady, ""
	if failure != nil {
		report.Reason, report.Message = failure.Reason, status.Text(failure.Message)
	}
	r.Metrics.Backlog(channel.Name, courier.queue.Pending())

	listed := slices.ContainsFunc(channel.Status.Shards, func(other v1alpha1.DeliveryReport) bool { return other.Name == report.Name })
	if listed && channel.Status.ObservedGeneration == channel.Generation && *report == courier.reported {
		return nil
	}
	// Other shards write here too.
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		current := &v1alpha1.NotificationChannel{}
		err := r.reader.Get(ctx, client.ObjectKeyFromObject(channel), current)
		if err != nil || current.UID != channel.UID || current.Generation != channel.Generation {
			return err
		}
		before := current.Status.DeepCopy()
		mergeReport(current, *report)
		if equality.Semantic.DeepEqual(before, &current.Status) {
			return nil
		}
		return r.client.Status().Update(ctx, current)
	})
	if err != nil {
		return err
	}
	if report.Reason != courier.reported.Reason {
		r.warn(channel, *report)
	}
	courier.reported = *report
	return nil
}

// mergeReport puts one shard's report into a channel's status. The channel is Ready only if every shard is.
func mergeReport(channel *v1alpha1.NotificationChannel, report v1alpha1.DeliveryReport) {
	current := &channel.Status
	current.Shards = slices.DeleteFunc(current.Shards, func(other v1alpha1.DeliveryReport) bool {
		if other.Name == report.Name {
			report.LastDeliveredAt = cmp.Or(report.LastDeliveredAt, other.LastDeliveredAt)
		}
		return other.Name == report.Name || current.ObservedGeneration != channel.Generation
	})
	current.Shards = append(current.Shards, report)
	slices.SortFunc(current.Shards, func(a, b v1alpha1.DeliveryReport) int { return cmp.Compare(a.Name, b.Name) })

	current.Pending = 0
	health, reason, message := status.Ready, v1alpha1.ReasonReady, "No delivery is failing."
	for _, shard := range current.Shards {
		current.Pending += shard.Pending
		switch shard.Reason {
		case v1alpha1.ReasonReady:
		case v1alpha1.ReasonInvalid, v1alpha1.ReasonEndpointGone:
			health, reason, message = status.Stalled, shard.Reason, shard.Message
		default:
			health, reason, message = status.Reconciling, shard.Reason, shard.Message
		}
	}
	status.Observe(&current.Observed, channel.Generation, health, reason, message)
}
