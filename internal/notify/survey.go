package notify

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/ended"
	"actiongate.dev/actiongate/internal/cluster/reader"
)

// Survey is what one pass over the cache found for a channel.
type Survey struct {
	// Notices have not lapsed. Some may be delivered already, and some not due yet.
	Notices []Notice
	// Unmatched is set if a filter names something that doesn't exist. A misspelt filter would otherwise leave a
	// channel Ready and silent. Messages that do pass the filters are still sent.
	Unmatched *Failure
	// otherShards is true for the tenants of other shards.
	otherShards map[string]bool
	// covered is true for this shard's tenants that the channel hears of.
	covered map[string]bool
	// oldestOpen is when the oldest record of each series that may yet end was created.
	oldestOpen map[series]time.Time

	freezes           []*v1alpha1.ActionFreeze
	operatorNamespace string
	// notes are the log's entries that are no deliveries, and are still needed.
	notes []Occurrence
}

// Survey finds the notices of the tenants that this shard owns.
func (s Subscription) Survey(
	ctx context.Context, informers cache.Informers, owns func(context.Context, string) bool, now time.Time,
) (Survey, error) {
	namespaces, namespacesErr := reader.AllCached[corev1.Namespace](ctx, informers)
	definitions, definitionsErr := reader.AllCached[v1alpha1.ActionDefinition](ctx, informers)
	approvals, approvalsErr := reader.AllCached[v1alpha1.Approval](ctx, informers)
	operations, operationsErr := reader.AllCached[v1alpha1.Operation](ctx, informers)
	requests, requestsErr := reader.AllCached[v1alpha1.ActionRequest](ctx, informers)
	grants, grantsErr := reader.AllCached[v1alpha1.ActionGrant](ctx, informers)
	freezes, freezesErr := reader.AllCached[v1alpha1.ActionFreeze](ctx, informers)
	err := errors.Join(namespacesErr, definitionsErr, approvalsErr, operationsErr, requestsErr, grantsErr, freezesErr)
	if err != nil {
		return Survey{}, err
	}
	covered := map[string]bool{}
	survey := Survey{
		Unmatched: s.unmatchedFilter(namespaces, definitions), otherShards: map[string]bool{}, covered: covered,
		freezes: freezes, oldestOpen: map[series]time.Time{},
	}
	for _, tenant := range namespaces {
		owned := owns(ctx, tenant.Name)
		covered[tenant.Name], survey.otherShards[tenant.Name] = owned && s.Covers(tenant), !owned
	}
	add := func(object client.Object) {
		if !covered[object.GetNamespace()] {
			return
		}
		for _, notice := range s.Notices(object) {
			if !notice.lapsed(now) {
				survey.Notices = append(survey.Notices, notice)
			}
		}
	}
	noteOpen := func(record client.Object, action string) {
		if of := (series{record.GetNamespace(), action}); !ended.Finished(record) {
			survey.oldestOpen[of] = earliest(survey.oldestOpen[of], record.GetCreationTimestamp().Time)
		}
	}
	for _, approval := range approvals {
		add(approval)
	}
	for _, operation := range operations {
		add(operation)
		noteOpen(operation, operation.Spec.Origin.Action)
	}
	for _, request := range requests {
		add(request)
		noteOpen(request, request.Spec.Action)
	}
	for _, grant := range grants {
		add(grant)
	}
	return survey, nil
}

func (s Subscription) unmatchedFilter(tenants []*corev1.Namespace, definitions []*v1alpha1.ActionDefinition) *Failure {
	unknown := slices.DeleteFunc(slices.Clone(s.channel.Spec.Actions), func(action string) bool {
		return slices.ContainsFunc(definitions, func(d *v1alpha1.ActionDefinition) bool { return d.Name == action })
	})
	switch {
	case len(unknown) > 0:
		return Failuref(v1alpha1.ReasonFilterUnmatched,
			"No ActionDefinition is named %s. Correct spec.actions.", strings.Join(unknown, " or "))
	case !slices.ContainsFunc(tenants, s.Covers):
		return Failuref(v1alpha1.ReasonFilterUnmatched,
			"spec.namespaceSelector matches no namespace. Correct it, or label the tenants.")
	}
	return nil
}
