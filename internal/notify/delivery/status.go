package delivery

import (
	"cmp"
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/notify"
	"actiongate.dev/actiongate/internal/status"
)

// storedReport is what this shard last reported for the channel's current spec, if anything.
func (d *Deliverer) storedReport(channel *v1alpha1.NotificationChannel) *v1alpha1.DeliveryReport {
	for _, report := range channel.Status.Shards {
		if report.Name == d.ShardName && channel.Status.ObservedGeneration == channel.Generation {
			return &report
		}
	}
	return nil
}

// storeReport stores this shard's report, if it has changed. With no failure the report is Ready.
func (d *Deliverer) storeReport(
	ctx context.Context, channel *v1alpha1.NotificationChannel, state *channelState, failure *notify.Failure,
) error {
	report := &state.report
	report.Name, report.Pending = d.ShardName, int32(state.queue.Pending())
	report.Reason, report.Message = v1alpha1.ReasonReady, ""
	if failure != nil {
		report.Reason, report.Message = failure.Reason, status.Text(failure.Message)
	}
	d.Metrics.Backlog(channel.Name, state.queue.Pending())

	if d.storedReport(channel) != nil && *report == state.reported {
		return nil
	}
	// Other shards write here too.
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		current := &v1alpha1.NotificationChannel{}
		err := d.Live.Get(ctx, client.ObjectKeyFromObject(channel), current)
		if err != nil || current.UID != channel.UID || current.Generation != channel.Generation {
			return err
		}
		before := current.Status.DeepCopy()
		mergeReport(current, *report)
		if equality.Semantic.DeepEqual(before, &current.Status) {
			return nil
		}
		return d.Client.Status().Update(ctx, current)
	})
	if err != nil {
		return err
	}
	broken := report.Reason != v1alpha1.ReasonReady && report.Reason != v1alpha1.ReasonSuspended
	if broken && report.Reason != state.reported.Reason {
		d.Events.Eventf(channel, nil, corev1.EventTypeWarning, string(report.Reason), "Notify",
			"%.250s", report.Message)
	}
	state.reported = *report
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
	status.Observe(&current.Observed, channel.Generation, health, reason, message, time.Now())
}
