package refusals

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/store/configmaps"
)

// A lift is stored beside the Reject that it hides, and nothing is deleted. So a slow worker that stores the Reject
// again, before or after, changes nothing.

// liftsKey finds all of a tenant's lifts.
func liftsKey(tenant string) string { return "lifts/" + tenant }

// RejectsOf lists the Rejects of an Operation's request that are stored and not lifted.
func (s *Store) RejectsOf(ctx context.Context, operation *v1alpha1.Operation) ([]policy.Refusal, error) {
	spec, tenant := operation.Spec, operation.Namespace
	if spec.Subject == nil || spec.Likeness == nil {
		return nil, nil
	}
	like := policy.NewRefusal(spec.Subject, "", *spec.Likeness, time.Time{})
	found, err := s.Find(ctx, s.client.Live, policy.RefusalSearch{Tenant: tenant, Denying: like.DenyingKeys(tenant)})
	other := func(r policy.Refusal) bool { return r.Person == "" || r.UID != spec.Origin.UID }
	return slices.DeleteFunc(found, other), err
}

// Lift hides the Rejects of an Operation's request from every later live evaluation. until is when one that is stored
// from now on would expire. It is idempotent.
func (s *Store) Lift(ctx context.Context, operation *v1alpha1.Operation, until time.Time) error {
	rejects, err := s.RejectsOf(ctx, operation)
	if err != nil {
		return err
	}
	// One may have been stored under a longer --refusal-memory.
	for _, reject := range rejects {
		if reject.Until.After(until) {
			until = reject.Until
		}
	}
	lift := policy.Refusal{Request: operation.Name, UID: operation.Spec.Origin.UID, Until: until, Lifted: true}
	return s.Remember(ctx, operation.Namespace, lift)
}

// lifts has the UIDs of the requests whose Rejects are lifted.
type lifts map[types.UID]bool

func liftsAmong(inline []policy.Refusal, entries []corev1.ConfigMap) (lifts, error) {
	lifted := lifts{}
	for _, refusal := range inline {
		lifted[refusal.UID] = lifted[refusal.UID] || refusal.Lifted
	}
	for i := range entries {
		lift, err := configmaps.Decode[policy.Refusal](&entries[i])
		if err != nil {
			return nil, err
		}
		lifted[lift.UID] = true
	}
	return lifted, nil
}

// hide reports whether a refusal is a Reject that has been lifted, or is itself a lift.
func (l lifts) hide(refusal policy.Refusal) bool {
	return refusal.Lifted || refusal.Person != "" && l[refusal.UID]
}
