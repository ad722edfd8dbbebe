package controllers

import (
	"context"
	"errors"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/inventory"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/connector/throttle"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/policy"
)

// ProviderReconciler shows a Provider's endpoint, and whether the gate is sending to it. It never calls the Provider.
type ProviderReconciler struct {
	Credentials connector.Credentials
	Gate        *throttle.ProviderLimiter

	statusKeeper
}

// SetupWithManager registers the reconciler. The manager's cache must hold Secrets only of the operator's namespace.
func (r *ProviderReconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.statusKeeper = newStatusKeeper(mgr)
	usesSecret := func(provider *v1alpha1.Provider, secret client.Object) bool {
		return slices.Contains(connector.SecretNames(provider), secret.GetName())
	}
	excludesTenants := func(provider *v1alpha1.Provider, _ client.Object) bool {
		return provider.Spec.NamespaceSelector != nil && len(provider.Spec.NamespaceSelector.MatchExpressions) > 0
	}
	return ctrl.NewControllerManagedBy(mgr).
		For(&v1alpha1.Provider{}, specChanges).
		Watches(&corev1.Secret{}, enqueueEach(r.statusKeeper, &v1alpha1.ProviderList{}, usesSecret)).
		Watches(&corev1.Namespace{}, enqueueEach(r.statusKeeper, &v1alpha1.ProviderList{}, excludesTenants), labelChanges).
		WatchesRawSource(source.Func(r.watchPauses)).
		Complete(whenCurrent(mgr, r))
}

func (r *ProviderReconciler) watchPauses(ctx context.Context, queue workqueue.TypedRateLimitingInterface[ctrl.Request]) error {
	changes := r.Gate.Changes()
	go func() {
		for {
			select {
			case name := <-changes:
				queue.Add(ctrl.Request{NamespacedName: client.ObjectKey{Name: name}})
			case <-ctx.Done():
				return
			}
		}
	}()
	return nil
}

// Reconcile updates a Provider's status, and does so again when a pause runs out.
func (r *ProviderReconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	var provider v1alpha1.Provider
	return r.keep(ctx, request, &provider, func() (ctrl.Result, error) {
		until, unknown := r.Gate.Pause(&provider)
		left := max(time.Until(until), 0)
		status := &provider.Status
		status.ConsecutiveUnknown, status.PausedUntil = unknown, nil
		if left > 0 {
			// Whole seconds are stored. Rounding up keeps a restarted operator from sending early.
			status.PausedUntil = &metav1.Time{Time: until.Add(time.Second - 1).Truncate(time.Second)}
		}
		found, err := r.assess(ctx, &provider)
		if err != nil {
			return ctrl.Result{}, err
		}
		found.record(&status.Observed, provider.Generation)
		return ctrl.Result{RequeueAfter: left}, nil
	})
}

func (r *ProviderReconciler) assess(ctx context.Context, provider *v1alpha1.Provider) (readiness, error) {
	status := &provider.Status
	if errs := connector.ValidateProvider(provider); len(errs) > 0 {
		status.Endpoint = "" // An invalid URL may hold a password.
		return unfitSpec(errs.ToAggregate()), nil
	}
	status.Endpoint = effect.Endpoint(provider)
	tenants, err := inventory.Tenants(ctx, r.cached)
	if err != nil {
		return readiness{}, err
	}
	problems := withManifest(policy.ValidateStored(provider), policy.ValidateProviderTenants(provider, tenants))
	if len(problems.All()) > 0 {
		return unfitBy(problems), nil
	}
	_, err = r.Credentials.Resolve(ctx, provider)
	switch {
	case errors.Is(err, connector.ErrBadCredential):
		return unfitUntil(v1alpha1.ReasonBadCredential, "Requests wait because of a %v.", err), nil
	case err != nil:
		return readiness{}, err
	case provider.Spec.Suspend:
		return unfitUntil(v1alpha1.ReasonSuspended, "Requests wait while spec.suspend is true."), nil
	case status.ConsecutiveUnknown > 0:
		return unfitUntil(v1alpha1.ReasonPaused, "Requests wait after %d unknown outcomes in a row. "+
			"Single calls test whether the provider has recovered; editing the Provider ends the pause at once.", status.ConsecutiveUnknown), nil
	case status.PausedUntil != nil:
		return unfitUntil(v1alpha1.ReasonPaused, "Requests wait until %s, as the provider asked with Retry-After.", status.PausedUntil.UTC().Format(time.RFC3339)), nil
	}
	return fitForUse("The gate sends to it."), nil
}
