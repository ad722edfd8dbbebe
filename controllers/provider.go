package controllers

import (
	"context"
	"errors"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/inventory"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/connector/throttle"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/policy/validate"
)

// ProviderReconciler shows a Provider's endpoint, and whether requests are sent to it. It never calls the Provider.
type ProviderReconciler struct {
	Credentials connector.Credentials
	Limiter     *throttle.ProviderLimiter

	cache client.Reader
}

func (r *ProviderReconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.cache = mgr.GetCache()
	usesSecret := func(provider *v1alpha1.Provider, secret client.Object) bool {
		return slices.Contains(effect.SecretNames(provider), secret.GetName())
	}
	excludesTenants := func(provider *v1alpha1.Provider, _ client.Object) bool {
		return provider.Spec.NamespaceSelector != nil && len(provider.Spec.NamespaceSelector.MatchExpressions) > 0
	}
	byName := func(_ context.Context, name string) []ctrl.Request { return []ctrl.Request{requestNamed("", name)} }
	return ctrl.NewControllerManagedBy(mgr).
		For(&v1alpha1.Provider{}, specChanges).
		Watches(&corev1.Secret{}, enqueueEach(mgr, usesSecret)).
		Watches(&corev1.Namespace{}, enqueueEach(mgr, excludesTenants), labelChanges).
		WatchesRawSource(source.Channel(r.Limiter.Changes(), handler.TypedEnqueueRequestsFromMapFunc(byName))).
		Complete(reconcileStatus(mgr, r.updateStatus))
}

// updateStatus requeues for when a pause runs out.
func (r *ProviderReconciler) updateStatus(ctx context.Context, provider *v1alpha1.Provider) (time.Duration, error) {
	until, unknown := r.Limiter.Pause(provider)
	left := max(time.Until(until), 0)
	provider.Status.ConsecutiveUnknown, provider.Status.PausedUntil = unknown, nil
	if left > 0 {
		// Whole seconds are stored. Rounding up keeps a restarted operator from sending early.
		provider.Status.PausedUntil = &metav1.Time{Time: until.Add(time.Second - 1).Truncate(time.Second)}
	}
	found, err := r.check(ctx, provider)
	if err != nil {
		return 0, err
	}
	found.setOn(provider)
	return left, nil
}

func (r *ProviderReconciler) check(ctx context.Context, provider *v1alpha1.Provider) (readiness, error) {
	status := &provider.Status
	if errs := effect.ValidateProvider(provider); len(errs) > 0 {
		status.Endpoint = "" // An invalid URL may hold a password.
		return invalidSpec(errs.ToAggregate()), nil
	}
	status.Endpoint = effect.Endpoint(provider)
	tenants, err := inventory.Tenants(ctx, r.cache)
	if err != nil {
		return readiness{}, err
	}
	valid := readinessOf(provider, validate.ProviderTenants(provider, tenants), "The gate sends to it.")
	if valid.reason != v1alpha1.ReasonReady {
		return valid, nil
	}
	_, err = r.Credentials.Resolve(ctx, provider)
	switch {
	case errors.Is(err, connector.ErrBadCredential):
		return notReadyYet(v1alpha1.ReasonBadCredential, "Requests wait because of a %v.", err), nil
	case err != nil:
		return readiness{}, err
	case provider.Spec.Suspend:
		return notReadyYet(v1alpha1.ReasonSuspended, "Requests wait while spec.suspend is true."), nil
	case status.ConsecutiveUnknown > 0:
		return notReadyYet(v1alpha1.ReasonPaused, "Requests wait after %d unknown outcomes in a row. "+
			"Single calls test whether the provider has recovered; editing the Provider ends the pause at once.",
			status.ConsecutiveUnknown), nil
	case status.PausedUntil != nil:
		return notReadyYet(v1alpha1.ReasonPaused, "Requests wait until %s, as the provider asked with Retry-After.",
			status.PausedUntil.UTC().Format(time.RFC3339)), nil
	}
	return valid, nil
}
