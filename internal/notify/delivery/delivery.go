// Package delivery sends each NotificationChannel the messages that are due, and reports on that in its status.
package delivery

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/ended"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/metrics"
	"actiongate.dev/actiongate/internal/notify"
)

// sendTime is how long one pass sends, before it updates the status and looks for more urgent messages.
const sendTime = 3 * time.Second

// Deliverer serves all channels. It never writes to a tenant's objects.
type Deliverer struct {
	Client      client.Client
	Live        client.Reader
	Informers   cache.Informers
	Events      events.EventRecorder
	Credentials connector.Credentials
	Log         *notify.DeliveryLog
	Metrics     *metrics.Metrics
	// ShardName names this shard's report in a channel's status, and Owns reports whether a tenant is the shard's.
	ShardName string
	Owns      func(ctx context.Context, tenant string) bool
	// InboxURL begins every link. Without it, messages name a command.
	InboxURL string

	// Ended tells of the records that no cache holds.
	Ended         *ended.Feed
	FindOperation notify.FindOperation

	// DeletedFreezes is told of each freeze that a watch shows to be deleted.
	DeletedFreezes notify.DeletedFreezes

	// states holds a *channelState for each channel's name.
	states sync.Map
	// wake asks for a pass over a channel.
	wake func(channel string)
}

// channelState is what is remembered of one channel between passes.
type channelState struct {
	uid types.UID
	// settings is a hash of the channel's spec, Secrets and Provider. A change resets the queue's backoff.
	settings    string
	queue       notify.Queue
	checkpoints notify.Checkpoints
	// gainedTenant is true from when the channel covers another tenant until its deliveries have been read.
	gainedTenant bool
	// report is this shard's part of the status, and reported what was last stored of it.
	report, reported v1alpha1.DeliveryReport
}

// Deliver makes one pass over a channel's messages. It returns when the next is needed, or 0 if only after a change.
func (d *Deliverer) Deliver(ctx context.Context, channel *v1alpha1.NotificationChannel) (time.Duration, error) {
	state := d.stateOf(ctx, channel)
	blocked, unmatched, err := d.sendDue(ctx, channel, state)
	if err != nil {
		// Nothing is sent while this lasts, so the channel must not stay Ready.
		failure := notify.Failuref(v1alpha1.ReasonReadFailed, "The operator can't work out what to send: %v", err)
		return 0, errors.Join(err, d.storeReport(ctx, channel, state, failure))
	}
	err = d.storeReport(ctx, channel, state, cmp.Or(blocked, state.queue.Failure(), unmatched))
	wake := state.queue.Wake(blocked == nil, time.Now())
	if err != nil || wake.IsZero() {
		return 0, err
	}
	return max(time.Until(wake), time.Millisecond), nil
}

// Forget drops what is in memory for a deleted channel.
func (d *Deliverer) Forget(name string) {
	if known, ok := d.states.LoadAndDelete(name); ok {
		d.Log.Unload(known.(*channelState).uid)
		d.Metrics.ForgetChannel(name)
	}
}

func (d *Deliverer) stateOf(ctx context.Context, channel *v1alpha1.NotificationChannel) *channelState {
	if known, ok := d.states.Load(channel.Name); ok && known.(*channelState).uid != channel.UID {
		d.Forget(channel.Name)
	}
	known, seenBefore := d.states.LoadOrStore(channel.Name, &channelState{uid: channel.UID})
	state := known.(*channelState)
	if settings := d.settingsOf(ctx, channel); settings != state.settings {
		state.settings, state.queue = settings, notify.Queue{}
	}
	// A restart of the operator doesn't repair a receiver, so its last failure still shows.
	if stored := d.storedReport(channel); !seenBefore && stored != nil {
		if stored.Reason == v1alpha1.ReasonDeliveryFailed || stored.Reason == v1alpha1.ReasonEndpointGone {
			state.queue.Resume(&notify.Failure{Reason: stored.Reason, Message: stored.Message})
		}
	}
	return state
}

// sendDue refills the queue and sends from it. blocked is why nothing can be sent until someone changes something.
func (d *Deliverer) sendDue(
	ctx context.Context, channel *v1alpha1.NotificationChannel, state *channelState,
) (blocked, unmatched *notify.Failure, err error) {
	subscription, err := notify.Subscribe(channel)
	if err != nil {
		return notify.FailureOf(err), nil, nil
	}
	survey, err := d.refill(ctx, subscription, channel, state)
	if err != nil {
		return nil, nil, err
	}

	sender, interval, err := d.newSender(ctx, channel)
	if err != nil {
		return notify.FailureOf(err), nil, nil
	}
	for end := time.Now().Add(sendTime); time.Now().Before(end); {
		notice, found := state.queue.Next(time.Now())
		if !found {
			break
		}
		message, err := subscription.Compose(ctx, d.Live, d.FindOperation, notice, d.InboxURL)
		if err == nil && message == nil {
			state.queue.Drop(notice)
			d.Log.Withdraw(channel, notice)
			continue
		}
		if err == nil {
			survey.NoteFreezes(message, time.Now())
			err = sender.Send(ctx, message)
			d.Metrics.Notified(channel.Name, err == nil)
		}
		// Only what was accepted is logged, so a crash between the two repeats a message and never loses one.
		if err == nil {
			err = d.Log.Add(ctx, channel, notice)
		}
		if ctx.Err() != nil {
			return nil, nil, ctx.Err()
		}
		state.noteResult(ctx, notice, interval, err)
	}
	return nil, survey.Unmatched, nil
}

func (s *channelState) noteResult(ctx context.Context, notice notify.Notice, interval time.Duration, err error) {
	logger := log.FromContext(ctx, "event", notice.Event, "id", notice.ID(), "object", notice.Key().String())
	if err != nil {
		s.queue.Failed(notice, notify.FailureOf(err), time.Now())
		logger.Info("A notification was not delivered", "cause", err.Error())
		return
	}
	s.queue.Delivered(notice, time.Now().Add(interval))
	s.report.LastDeliveredAt = new(metav1.NowMicro())
	logger.V(1).Info("Delivered a notification")
}
