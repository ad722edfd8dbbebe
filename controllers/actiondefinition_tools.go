package controllers

import (
	"context"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
)

// toolRecheck is how often a Provider's tools are listed, since the operator keeps no session to be told in.
const toolRecheck = 30 * time.Second

// checkTools compares a definition's tools with their Providers' latest listings, and waits for none.
// unchecked says which Providers could not be listed. Every call checks its own tool, so that leaves it Ready.
func (r *ActionDefinitionReconciler) checkTools(
	ctx context.Context, definition *v1alpha1.ActionDefinition,
) (findings []readiness, unchecked string) {
	was := meta.FindStatusCondition(definition.Status.Conditions, v1alpha1.ConditionReady)
	edited := was == nil || definition.Status.ObservedGeneration != definition.Generation
	for _, provider := range r.toolProviders(ctx, definition) {
		listing := r.Listings.Latest(provider)
		if listing.Tools == nil && listing.Err == nil {
			r.Listings.Start(ctx, provider)
		}
		if listing.Err != nil {
			unchecked += " The tools of Provider " + provider.Name + " can't be checked: " + listing.Err.Error() + "."
		}
		if listing.Tools == nil {
			// After a restart, what was known holds until the server says otherwise.
			if !edited && was.Reason == string(v1alpha1.ReasonToolChanged) {
				return []readiness{notReadyYet(v1alpha1.ReasonToolChanged, "%s", was.Message)}, ""
			}
			continue
		}
		for _, use := range effect.ToolsOf(definition.Spec) {
			changed := listing.Tools.Check(provider.Name, use.Tool, use.ToolHash)
			if changed == nil || use.Provider != provider.Name {
				continue
			}
			findings = append(findings, notReadyYet(changed.Reason, "%s: %s", use.Path, changed.Message))
			if edited {
				// Its pin may be newer than the listing.
				r.Listings.Refresh(ctx, provider)
			}
		}
	}
	return findings, unchecked
}

// toolProviders leaves out a Provider that is missing, and one whose name is a template.
func (r *ActionDefinitionReconciler) toolProviders(
	ctx context.Context, definitions ...*v1alpha1.ActionDefinition,
) (providers []*v1alpha1.Provider) {
	names := sets.New[string]()
	for _, definition := range definitions {
		for _, use := range effect.ToolsOf(definition.Spec) {
			names.Insert(use.Provider)
		}
	}
	isTemplate := func(name string) bool { return strings.Contains(name, "${") }
	for _, name := range slices.DeleteFunc(sets.List(names), isTemplate) {
		provider := &v1alpha1.Provider{}
		if r.client.Get(ctx, client.ObjectKey{Name: name}, provider) == nil {
			providers = append(providers, provider)
		}
	}
	return providers
}

// pollTools lists each Provider once in a period, however many definitions use it.
func (r *ActionDefinitionReconciler) pollTools(informers cache.Informers) manager.RunnableFunc {
	return func(ctx context.Context) error {
		wait.UntilWithContext(ctx, func(ctx context.Context) {
			definitions := allCached[v1alpha1.ActionDefinition](ctx, informers)
			r.Listings.Poll(ctx, r.toolProviders(ctx, definitions...))
		}, toolRecheck)
		return nil
	}
}

// relistOnNews lists a definition's Providers at once when a request finds a tool changed, or put back.
func (r *ActionDefinitionReconciler) relistOnNews() handler.EventHandler {
	waits := func(request *v1alpha1.ActionRequest) bool { return request.Status.Reason == v1alpha1.ReasonToolChanged }
	return onChange(func(ctx context.Context, was, now *v1alpha1.ActionRequest, _ requestQueue) {
		if was == nil || now == nil || waits(was) == waits(now) {
			return
		}
		definition := &v1alpha1.ActionDefinition{}
		if r.client.Get(ctx, client.ObjectKey{Name: now.Spec.Action}, definition) != nil {
			return
		}
		for _, provider := range r.toolProviders(ctx, definition) {
			r.Listings.Refresh(ctx, provider)
		}
	})
}
