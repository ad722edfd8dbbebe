package controllers

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/metrics"
	"actiongate.dev/actiongate/internal/notify"
)

// deliveryTurn is how long a channel sends before it reports, and looks for more urgent messages.
const deliveryTurn = 3 * time.Second

// NotificationChannelReconciler sends each channel what is due. It only reads tenants' objects, and has its own workers,
// so a slow receiver holds up no request.
type NotificationChannelReconciler struct {
	Credentials connector.Credentials
	Records     *notify.Records
	Metrics     *metrics.Metrics
	Shard       Shard
	// InboxURL begins every link. With none, messages name a command.
	InboxURL string

	client    client.Client
	reader    client.Reader
	informers cache.Informers
	recorder  events.EventRecorder
	// couriers holds a *courier for each channel's name.
	couriers sync.Map
}

// courier is what is remembered of one channel between its reconciles.
type courier struct {
	uid types.UID
	// settings change with the channel's spec, Secrets or Provider. New settings deserve a try at once.
	settings string
	queue    notify.Queue
	// report is this shard's part of the status, and reported what was last stored of it.
	report, reported v1alpha1.DeliveryReport
}

// Reconcile takes one turn at a channel's messages.
func (r *NotificationChannelReconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	channel := &v1alpha1.NotificationChannel{}
	if err := r.client.Get(ctx, request.NamespacedName, channel); err != nil {
		if apierrors.IsNotFound(err) {
			r.forget(request.Name)
		}
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	courier := r.courierOf(ctx, channel)
	unmatched, err := notify.UnmatchedFilter(ctx, r.informers, channel)
	var obstacle *notify.Failure
	if err == nil {
		obstacle, err = r.serve(ctx, channel, courier)
	}
	if err != nil {
		// Nothing is sent while this lasts, so the channel must not stay Ready.
		return ctrl.Result{}, errors.Join(err, r.publish(ctx, channel, courier, &notify.Failure{
			Reason: v1alpha1.ReasonReadFailed, Message: "The operator can't work out what to send: " + err.Error(),
		}))
	}
	if err := r.publish(ctx, channel, courier, cmp.Or(obstacle, courier.queue.Failure(), unmatched)); err != nil {
		return afterStatusWrite(err)
	}
	wake := courier.queue.Wake(obstacle == nil, time.Now())
	if wake.IsZero() {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{RequeueAfter: max(time.Until(wake), time.Millisecond)}, nil
}

func (r *NotificationChannelReconciler) courierOf(ctx context.Context, channel *v1alpha1.NotificationChannel) *courier {
	if known, ok := r.couriers.Load(channel.Name); ok && known.(*courier).uid != channel.UID {
		r.forget(channel.Name)
	}
	known, seenBefore := r.couriers.LoadOrStore(channel.Name, &courier{uid: channel.UID})
	current := known.(*courier)
	if settings := r.settingsOf(ctx, channel); settings != current.settings {
		current.settings, current.queue = settings, notify.Queue{}
	}
	if failure := r.storedFailure(channel); !seenBefore && failure != nil {
		current.queue.Resume(failure)
	}
	return current
}

func (r *NotificationChannelReconciler) forget(name string) {
	if known, ok := r.couriers.LoadAndDelete(name); ok {
		r.Records.Unload(known.(*courier).uid)
		r.Metrics.ForgetChannel(name)
	}
}

// serve sends what is due. The obstacle is why nothing can be sent until something is changed.
func (r *NotificationChannelReconciler) serve(ctx context.Context, channel *v1alpha1.NotificationChannel, courier *courier) (obstacle *notify.Failure, err error) {
	subscription, err := notify.Subscribe(channel)
	if err != nil {
		return notify.FailureOf(err), nil
	}
	survey, err := subscription.Survey(ctx, r.informers, r.Shard.Owns, time.Now())
	if err != nil {
		return nil, err
	}
	if err := r.Records.Load(ctx, channel); err != nil {
		return nil, err
	}
	if err := r.Records.Prune(ctx, channel, survey); err != nil {
		return nil, err
	}
	courier.queue.Fill(slices.DeleteFunc(survey.Notices, func(notice notify.Notice) bool { return r.Records.Has(channel, notice.Occurrence) }), time.Now())

	send, err := notify.NewSender(ctx, channel, r.client, r.Credentials)
	if err != nil {
		return notify.FailureOf(err), nil
	}
	for end := time.Now().Add(deliveryTurn); time.Now().Before(end); {
		notice, found := courier.queue.Next(time.Now())
		if !found {
			break
		}
		message, err := subscription.Compose(ctx, r.reader, notice, r.InboxURL)
		if err == nil && message == nil {
			courier.queue.Drop(notice)
			continue
		}
		if err == nil {
			err = send(ctx, message)
			r.Metrics.Notified(channel.Name, err == nil)
		}
		// Only what was accepted is recorded, so a crash between the two repeats a message and never loses one.
		if err == nil {
			err = r.Records.Add(ctx, channel, notice)
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		r.note(ctx, channel, courier, notice, err)
	}
	return nil, nil
}

func (r *NotificationChannelReconciler) note(ctx context.Context, channel *v1alpha1.NotificationChannel, courier *courier, notice notify.Notice, err error) {
	log := ctrl.LoggerFrom(ctx).WithValues("event", notice.Event, "id", notice.ID(), "object", client.ObjectKeyFromObject(notice.Object).String())
	if err != nil {
		courier.queue.Failed(notice, notify.FailureOf(err), time.Now())
		log.Info("A notification was not delivered", "cause", err.Error())
		return
	}
	courier.queue.Delivered(channel, notice, time.Now())
	courier.report.LastDeliveredAt = new(metav1.NowMicro())
	log.V(1).Info("Delivered a notification")
}

// warn leaves an Event when a channel stops working.
func (r *NotificationChannelReconciler) warn(channel *v1alpha1.NotificationChannel, report v1alpha1.DeliveryReport) {
	if report.Reason != v1alpha1.ReasonReady && report.Reason != v1alpha1.ReasonSuspended {
		r.recorder.Eventf(channel, nil, corev1.EventTypeWarning, string(report.Reason), "Notify", "%.250s", report.Message)
	}
}
