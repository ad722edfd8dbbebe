package controllers

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/inventory"
	"actiongate.dev/actiongate/internal/connector/kube"
	"actiongate.dev/actiongate/internal/connector/mcp"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/policy/match"
	"actiongate.dev/actiongate/internal/policy/validate"
	"actiongate.dev/actiongate/internal/status"
)

// ActionDefinitionReconciler shows whether an action has the Providers, tools, kinds and rights that it needs.
type ActionDefinitionReconciler struct {
	Discovery discovery.DiscoveryInterface
	Kinds     *inventory.Kinds
	Listings  *mcp.Listings

	client client.Client
}

func (r *ActionDefinitionReconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.client = mgr.GetClient()
	namesTenants := func(definition *v1alpha1.ActionDefinition, _ client.Object) bool {
		return slices.ContainsFunc(definition.Spec.Authority.Rules, testsTenant)
	}
	usesProvider := func(definition *v1alpha1.ActionDefinition, provider client.Object) bool {
		named := func(need effect.Call) bool { return need.Provider == provider.GetName() }
		return slices.ContainsFunc(providersNeeded(definition), named)
	}
	usersOf := func(ctx context.Context, name string) (users []ctrl.Request) {
		provider := &v1alpha1.Provider{ObjectMeta: metav1.ObjectMeta{Name: name}}
		for _, definition := range allCached[v1alpha1.ActionDefinition](ctx, mgr.GetCache()) {
			if usesProvider(definition, provider) {
				users = append(users, requestFor(definition))
			}
		}
		return users
	}
	if err := mgr.Add(r.pollTools(mgr.GetCache())); err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).
		For(&v1alpha1.ActionDefinition{}, specChanges).
		Watches(&v1alpha1.Provider{}, enqueueEach(mgr, usesProvider), specChanges).
		Watches(&corev1.Namespace{}, enqueueEach(mgr, namesTenants), labelChanges).
		Watches(&v1alpha1.ActionRequest{}, handler.EnqueueRequestsFromMapFunc(definitionOfBlockedRequest)).
		Watches(&v1alpha1.ActionRequest{}, r.relistOnNews()).
		WatchesRawSource(source.Channel(r.Listings.Changes(), handler.TypedEnqueueRequestsFromMapFunc(usersOf))).
		Complete(reconcileStatus(mgr, r.updateStatus))
}

// definitionOfBlockedRequest notices a kind or right that was taken away, which the operator can't watch for.
func definitionOfBlockedRequest(_ context.Context, object client.Object) []ctrl.Request {
	request := object.(*v1alpha1.ActionRequest)
	blocked := []v1alpha1.Reason{v1alpha1.ReasonReadFailed, v1alpha1.ReasonAccessMissing, v1alpha1.ReasonKindMissing}
	if !slices.Contains(blocked, request.Status.Reason) {
		return nil
	}
	return []ctrl.Request{requestNamed("", request.Spec.Action)}
}

func (r *ActionDefinitionReconciler) updateStatus(
	ctx context.Context, definition *v1alpha1.ActionDefinition,
) (time.Duration, error) {
	lookup := r.Kinds.Lookup(ctx)
	found, err := r.check(ctx, definition, lookup)
	if err != nil {
		return 0, err
	}
	found.setOn(definition)
	return recheckAfter(definition.Status, found.health == status.Reconciling || lookup.Incomplete), nil
}

// check names everything that is missing at once, under the reason of the first. Only then does it turn to the tools.
func (r *ActionDefinitionReconciler) check(
	ctx context.Context, definition *v1alpha1.ActionDefinition, lookup *inventory.Lookup,
) (readiness, error) {
	tenants, err := inventory.Tenants(ctx, r.client)
	if err != nil {
		return readiness{}, err
	}
	problems := validate.Definition(definition, validate.Surroundings{Kind: lookup.Shape, Tenants: tenants})
	valid := readinessOf(definition, problems, "The action can be requested.")
	if valid.health != status.Ready {
		return valid, nil
	}
	var findings []readiness
	for _, need := range providersNeeded(definition) {
		found, err := r.checkProvider(ctx, definition, need)
		if err != nil {
			return readiness{}, err
		}
		findings = append(findings, found)
	}
	for _, need := range kindsNeeded(definition) {
		found, err := r.checkKind(ctx, need)
		if err != nil || found.health == status.Stalled {
			return found, err
		}
		findings = append(findings, found)
	}
	findings = slices.DeleteFunc(findings, func(found readiness) bool { return found.health == status.Ready })
	if len(findings) == 0 {
		var unchecked string
		findings, unchecked = r.checkTools(ctx, definition)
		valid.message += unchecked
	}
	if len(findings) == 0 {
		return valid, nil
	}
	for _, further := range findings[1:] {
		findings[0].message += " " + further.message
	}
	return findings[0], nil
}

func (r *ActionDefinitionReconciler) checkProvider(
	ctx context.Context, definition *v1alpha1.ActionDefinition, need effect.Call,
) (readiness, error) {
	var provider v1alpha1.Provider
	err := r.client.Get(ctx, client.ObjectKey{Name: need.Provider}, &provider)
	switch {
	case apierrors.IsNotFound(err):
		return notReadyYet(v1alpha1.ReasonProviderMissing, "There is no Provider %s.", need.Provider), nil
	case err == nil && !effect.Speaks(&provider, need.Protocol):
		return notReadyYet(v1alpha1.ReasonProviderMissing,
			"Provider %s is of the wrong type: the action needs one for %s.",
			need.Provider, effect.ProviderField(need.Protocol)), nil
	case err == nil && match.OnlyTenant(provider.Spec.NamespaceSelector) == "":
		if role := roleWithNoOwner(definition, need.Provider); role != "" {
			return notReadyYet(v1alpha1.ReasonInvalid, "Provider %s may serve several tenants, so nothing says who "+
				"owns role %s: give it a tenant expression, or the Provider a namespaceSelector on %s.",
				need.Provider, role, corev1.LabelMetadataName), nil
		}
	}
	return readiness{health: status.Ready}, err
}

// checkKind asks discovery, since the manager's mapper never forgets a kind that is removed.
func (r *ActionDefinitionReconciler) checkKind(ctx context.Context, need kindNeed) (readiness, error) {
	served, err := r.Discovery.ServerResourcesForGroupVersion(need.APIVersion)
	if apierrors.IsNotFound(err) {
		served = &metav1.APIResourceList{}
	} else if err != nil {
		return readiness{}, err
	}
	at := slices.IndexFunc(served.APIResources, func(resource metav1.APIResource) bool {
		return resource.Kind == need.Kind && !strings.Contains(resource.Name, "/")
	})
	if at < 0 {
		return notReadyYet(v1alpha1.ReasonKindMissing,
			"The API server has no kind %s in %s: install its CRD, or correct the name.",
			need.Kind, need.APIVersion), nil
	}
	if !served.APIResources[at].Namespaced && need.namespacedFor != "" {
		return invalidSpec(fmt.Errorf("%s is cluster-scoped, so %s", need.Kind, need.namespacedFor)), nil
	}

	group := schema.FromAPIVersionAndKind(need.APIVersion, need.Kind).Group
	resource := schema.GroupResource{Group: group, Resource: served.APIResources[at].Name}
	var missing []string
	for _, verb := range need.verbs {
		right := &authorizationv1.ResourceAttributes{Group: group, Resource: resource.Resource, Verb: verb}
		review := &authorizationv1.SelfSubjectAccessReview{}
		review.Spec.ResourceAttributes = right
		if err := r.client.Create(ctx, review); err != nil {
			return readiness{}, err
		}
		if !review.Status.Allowed {
			missing = append(missing, verb)
		}
	}
	if len(missing) > 0 {
		return notReadyYet(v1alpha1.ReasonAccessMissing, "%s", kube.MissingRights(resource, missing...)), nil
	}
	return readiness{health: status.Ready}, nil
}
