// Package notify tells people and audit systems what needs them.
//
// What is due is worked out from the objects as they are now, and only what was delivered is stored.
// So a restart loses nothing, and the path of a request has no part in it.
package notify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/integrity/binding"
)

// NewsLifetime is how long a channel that is not durable goes on trying to report an ending.
const NewsLifetime = 24 * time.Hour

// Occurrence is one happening. It is the same for every channel, try and replica.
type Occurrence struct {
	Event v1alpha1.NotificationEvent
	// Of is an Approval's UID or a request's operation key.
	Of string
	// Attempt tells a request's unknown outcomes apart.
	Attempt int32
}

// ID lets a receiver drop repeats. It has no dot, as Standard Webhooks asks.
func (o Occurrence) ID() string {
	return "msg_" + binding.Short(binding.HashOf("notification", string(o.Event), o.Of, fmt.Sprint(o.Attempt)), 32)
}

// Notice is an occurrence that a channel should hear of.
type Notice struct {
	Occurrence
	// Object is the Approval, Operation or request as the cache has it: shared, and perhaps trimmed.
	Object client.Object
	Action string
	// Due is when to send it, and Lapses when to give up. A zero Lapses is never.
	Due, Lapses time.Time
}

// Subscription is what one channel wants to hear.
type Subscription struct {
	channel *v1alpha1.NotificationChannel
	tenants labels.Selector
}

// Subscribe reads a channel's filters. A channel that got past admission with a mistake is refused here.
func Subscribe(channel *v1alpha1.NotificationChannel) (Subscription, error) {
	subscription := Subscription{channel: channel, tenants: labels.Everything()}
	if errs := ValidateChannel(channel); len(errs) > 0 {
		return subscription, failuref(v1alpha1.ReasonInvalid, "%v", errs.ToAggregate())
	}
	if selector := channel.Spec.NamespaceSelector; selector != nil {
		tenants, err := metav1.LabelSelectorAsSelector(selector)
		return Subscription{channel: channel, tenants: tenants}, err
	}
	return subscription, nil
}

// Covers reports whether the channel hears of a tenant.
func (s Subscription) Covers(tenant *corev1.Namespace) bool {
	return s.tenants.Matches(labels.Set(tenant.Labels))
}

// Notices returns what an Approval, Operation or request gives the channel to hear, now or later, whatever its tenant.
func (s Subscription) Notices(object client.Object) []Notice {
	var notices []Notice
	switch object := object.(type) {
	case *v1alpha1.Approval:
		notices = s.ofApproval(object)
	case *v1alpha1.Operation:
		notices = s.ofOperation(object)
	case *v1alpha1.ActionRequest:
		if audit.OwnRecord(object) {
			notice := Notice{Object: object, Action: object.Spec.Action, Due: audit.RequestEnd(object)}
			notice.Occurrence = Occurrence{Event: v1alpha1.EventRequestEnded, Of: binding.OperationKey(object.UID)}
			notices = s.news(notice)
		}
	}
	return slices.DeleteFunc(notices, func(notice Notice) bool { return !s.Hears(notice.Event, notice.Action) })
}

// Hears reports whether the channel wants an event of an action, in the tenants that it covers.
func (s Subscription) Hears(event v1alpha1.NotificationEvent, action string) bool {
	spec := &s.channel.Spec
	return subscribes(spec, event) && (len(spec.Actions) == 0 || slices.Contains(spec.Actions, action))
}

func (s Subscription) ofApproval(approval *v1alpha1.Approval) []Notice {
	subject := approval.Spec.Subject
	// PENDING is also the default of an Approval that the operator has not judged yet, and may call ORPHANED.
	if subject == nil || approval.Status.Phase != v1alpha1.ApprovalPending || approval.Status.ObservedGeneration < 1 {
		return nil
	}
	requested := Notice{
		Occurrence: Occurrence{Event: v1alpha1.EventReviewRequested, Of: string(approval.UID)},
		Object:     approval, Action: subject.Action, Due: approval.CreationTimestamp.Time, Lapses: subject.ExpiresAt.Time,
	}
	expiring := requested
	expiring.Event = v1alpha1.EventReviewExpiring
	expiring.Due = requested.Lapses.Add(-min(s.channel.Spec.RemindBefore.Or(v1alpha1.DefaultRemindBefore), requested.Lapses.Sub(requested.Due)/2))
	return []Notice{requested, expiring}
}

func (s Subscription) ofOperation(operation *v1alpha1.Operation) []Notice {
	notice := func(event v1alpha1.NotificationEvent, due time.Time) Notice {
		return Notice{Occurrence: Occurrence{Event: event, Of: operation.Spec.Key}, Object: operation, Action: operation.Spec.Origin.Action, Due: due}
	}
	switch phase := operation.Status.Phase; {
	case phase == v1alpha1.PhaseOutcomeUnknown:
		attempt, since := audit.UnknownSince(operation)
		unknown := notice(v1alpha1.EventOutcomeUnknown, since.Add(s.channel.Spec.UnknownAfter.Or(v1alpha1.DefaultUnknownAfter)))
		unknown.Attempt = attempt
		return []Notice{unknown}
	case !phase.Final():
		return nil
	case operation.Unresolved():
		return []Notice{notice(v1alpha1.EventOutcomePartial, audit.OperationEnd(operation))}
	}
	end := audit.OperationEnd(operation)
	notices := s.news(notice(v1alpha1.EventRequestEnded, end))
	if authority := operation.Spec.Authority; authority != nil && authority.Notify && operation.Status.Phase == v1alpha1.PhaseConfirmed {
		notices = append(notices, s.news(notice(v1alpha1.EventActionTaken, end))...)
	}
	return notices
}

// news keeps a new channel, or a wider filter, from replaying weeks of endings. A durable channel wants every record.
func (s Subscription) news(notice Notice) []Notice {
	if s.channel.Spec.Durable && notice.Event == v1alpha1.EventRequestEnded {
		return []Notice{notice}
	}
	if notice.Due.Before(s.channel.CreationTimestamp.Time) {
		return nil
	}
	notice.Lapses = notice.Due.Add(NewsLifetime)
	return []Notice{notice}
}

// Survey is what a channel should hear at one moment.
type Survey struct {
	// Notices have not lapsed. Some may be delivered already, and some not due yet.
	Notices []Notice
	// foreign holds the tenants of other shards.
	foreign map[string]bool
}

// Survey reads a cache for the notices of the tenants that this shard owns.
func (s Subscription) Survey(ctx context.Context, informers cache.Informers, owns func(context.Context, string) bool, now time.Time) (Survey, error) {
	namespaces, namespacesErr := reader.AllCached[corev1.Namespace](ctx, informers)
	approvals, approvalsErr := reader.AllCached[v1alpha1.Approval](ctx, informers)
	operations, operationsErr := reader.AllCached[v1alpha1.Operation](ctx, informers)
	requests, requestsErr := reader.AllCached[v1alpha1.ActionRequest](ctx, informers)
	if err := errors.Join(namespacesErr, approvalsErr, operationsErr, requestsErr); err != nil {
		return Survey{}, err
	}
	survey, covered := Survey{foreign: map[string]bool{}}, map[string]bool{}
	for _, tenant := range namespaces {
		owned := owns(ctx, tenant.Name)
		covered[tenant.Name], survey.foreign[tenant.Name] = owned && s.Covers(tenant), !owned
	}
	add := func(object client.Object) {
		if !covered[object.GetNamespace()] {
			return
		}
		for _, notice := range s.Notices(object) {
			if notice.Lapses.IsZero() || now.Before(notice.Lapses) {
				survey.Notices = append(survey.Notices, notice)
			}
		}
	}
	for _, approval := range approvals {
		add(approval)
	}
	for _, operation := range operations {
		add(operation)
	}
	for _, request := range requests {
		add(request)
	}
	return survey, nil
}
