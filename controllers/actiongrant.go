package controllers

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/upgrade"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/store/grants"
)

const (
	// makerRecheck is how often a status is held against the maker's rights, which can't be watched.
	makerRecheck = time.Minute
	// grantKept counts from the expiry, however the grant ended. Until then a use may be needed for a resend, and its
	// manifest, applied again, must find it there.
	grantKept = 7 * 24 * time.Hour
)

// ActionGrantReconciler shows whether a grant stands, ends it for good when its terms change, and clears it away.
// An evaluation makes the same checks itself. The status is written under its resourceVersion, so no use is lost.
type ActionGrantReconciler struct {
	Grants *grants.Store
	Live   client.Reader
	Shard  Shard

	cache cache.Cache
	// changes has, by a grant's UID, a change of policy that a watch showed. A read would miss one that was undone.
	changes sync.Map
}

// grantMoved passes a change of whether a grant serves, and ignores any use but the last.
var grantMoved = predicate.Or[client.Object](specChanged, predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
	was, now := e.ObjectOld.(*v1alpha1.ActionGrant), e.ObjectNew.(*v1alpha1.ActionGrant)
	return was.Status.Reason != now.Status.Reason || was.UsesLeft() > 0 && now.UsesLeft() == 0
}})

func (r *ActionGrantReconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.cache = mgr.GetCache()
	ofAction := func(grant *v1alpha1.ActionGrant, definition client.Object) bool {
		return !grants.Ended(grant) && grant.Spec.Action == definition.GetName()
	}
	inTenant := func(grant *v1alpha1.ActionGrant, tenant client.Object) bool {
		return grant.Namespace == tenant.GetName()
	}
	sealedBy := func(grant *v1alpha1.ActionGrant, secret client.Object) bool {
		return !grants.Ended(grant) && secret.GetName() == seal.SecretName
	}
	return ctrl.NewControllerManagedBy(mgr).
		For(&v1alpha1.ActionGrant{}, builder.WithPredicates(grantMoved)).
		Watches(&v1alpha1.ActionDefinition{}, enqueueEach(mgr, ofAction), specChanges).
		Watches(&v1alpha1.ActionPolicy{}, onChange(r.policyChanged), specChanges).
		Watches(&corev1.Namespace{}, enqueueEach(mgr, inTenant), labelChanges).
		Watches(&corev1.Secret{}, enqueueEach(mgr, sealedBy)).
		Complete(reconcileStatus(mgr, r.updateStatus))
}

// policyChanged notes the grants whose terms held of a policy before a change, and don't after it.
func (r *ActionGrantReconciler) policyChanged(
	ctx context.Context, was, now *v1alpha1.ActionPolicy, queue requestQueue,
) {
	name := cmp.Or(now, was).Name
	for _, grant := range allCached[v1alpha1.ActionGrant](ctx, r.cache) {
		if grants.Ended(grant) || grant.Spec.Terms == nil || !r.Shard.Owns(ctx, grant.Namespace) {
			continue
		}
		rules, err := grants.ReadOwnRules(ctx, r.cache, grant)
		holdsOf := func(version *v1alpha1.ActionPolicy) bool {
			rules.Policies = nil
			if version != nil {
				rules.Policies = append(rules.Policies, *version)
			}
			other := func(reference v1alpha1.PolicyReference) bool { return reference.Name != name }
			made := slices.DeleteFunc(slices.Clone(grant.Spec.Terms.Policies), other)
			return slices.Equal(made, rules.Terms().Policies)
		}
		if err == nil && holdsOf(now) {
			continue
		}
		if err == nil && holdsOf(was) {
			r.changes.Store(grant.UID, policy.ChangedPolicy(name))
		}
		queue.Add(requestFor(grant))
	}
}

func (r *ActionGrantReconciler) updateStatus(ctx context.Context, grant *v1alpha1.ActionGrant) (time.Duration, error) {
	if !r.Shard.Owns(ctx, grant.Namespace) || upgrade.SealedBy(grant) > v1alpha1.SchemaVersion {
		return 0, nil
	}
	left := time.Until(grant.Spec.ExpiresAt.Time)
	if grants.Ended(grant) {
		r.changes.Delete(grant.UID)
		if left <= -grantKept {
			return 0, client.IgnoreNotFound(r.Grants.Client.Delete(ctx, grant, client.Preconditions{UID: &grant.UID}))
		}
	}
	noted, _ := r.changes.Load(grant.UID)
	changed, _ := noted.(string)
	if err := r.Grants.Restate(ctx, r.Live, grant, changed); err != nil || grants.Ended(grant) {
		return max(left+grantKept, time.Second), err
	}
	return min(left, makerRecheck), nil
}
