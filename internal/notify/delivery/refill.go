package delivery

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/notify"
	"actiongate.dev/actiongate/internal/store/anchor"
)

// Listen begins to follow ended records. It must be called before the first pass.
func (d *Deliverer) Listen(ctx context.Context, wake func(channel string)) {
	d.wake = wake
	archived := func() bool {
		head, _ := d.archiveHead(ctx) // Reading a synced cache can't fail.
		return head != nil
	}
	d.Ended.Listen(d.Log.Listener(archived, time.Now))
}

// archiveHead is the ConfigMap with the archive's checkpoint, or nil with no archive.
func (d *Deliverer) archiveHead(ctx context.Context) (*corev1.ConfigMap, error) {
	return reader.Find[corev1.ConfigMap](ctx, d.Client, d.Log.Namespace, anchor.ConfigMapName)
}

// refill works out what a channel has yet to accept, and tidies its log.
func (d *Deliverer) refill(
	ctx context.Context, subscription notify.Subscription, channel *v1alpha1.NotificationChannel, state *channelState,
) (survey notify.Survey, err error) {
	if err := d.Log.Load(ctx, channel); err != nil {
		return survey, err
	}
	// Following comes before the survey, so that a record which ends meanwhile is seen by one of them.
	if d.Log.Follow(subscription, func() { d.wake(channel.Name) }, time.Now()) {
		d.Ended.Rescan()
	}
	if survey, err = subscription.Survey(ctx, d.Informers, d.Owns, time.Now()); err != nil {
		return survey, err
	}
	if d.Log.Cover(channel, &survey, time.Now()) || state.gainedTenant {
		// The tenant may come from another shard, which has delivered some of its messages.
		err := d.Log.Reload(ctx, channel)
		if state.gainedTenant = err != nil; err != nil {
			return survey, err
		}
		d.Ended.Rescan()
	}
	if err := subscription.AddFreezes(ctx, &survey, d.Log, &d.DeletedFreezes, time.Now()); err != nil {
		return survey, err
	}
	if channel.Spec.Durable {
		head, err := d.archiveHead(ctx)
		if err != nil {
			return survey, err
		}
		state.checkpoints.Add(&survey, head, time.Now())
	}
	if err := d.tidy(ctx, channel, survey); err != nil {
		return survey, err
	}
	state.queue.Fill(d.Log.Undelivered(channel, survey), time.Now())
	return survey, nil
}

func (d *Deliverer) tidy(ctx context.Context, channel *v1alpha1.NotificationChannel, survey notify.Survey) error {
	scan, err := d.Log.Fold(ctx, channel, survey, time.Now())
	if err != nil {
		return err
	}
	if scan {
		d.Ended.Rescan()
	}
	moreToNote, err := d.Log.NoteArchived(ctx, channel)
	if err != nil {
		return err
	}
	moreToPrune, err := d.Log.Prune(ctx, channel, survey, time.Now())
	if moreToNote || moreToPrune {
		d.wake(channel.Name)
	}
	return err
}
