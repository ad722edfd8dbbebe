package controllers

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/policy/match"
	"actiongate.dev/actiongate/internal/store/budgets"
)

const (
	usagePolicyField = "report.policy"
	// After a pass over a policy the next waits usagePauseFactor times as long as it took, within these bounds.
	minUsagePause, maxUsagePause = time.Second, time.Minute
	usagePauseFactor             = 10
)

// BudgetUsageReconciler keeps the BudgetUsages of a policy's budgets, under the policy's name. It reads only caches,
// and nothing waits for it.
type BudgetUsageReconciler struct {
	Budgets *budgets.Store
	Shard   Shard

	client client.Client
	// notBefore is when each policy may have its next pass. There is one worker.
	notBefore map[string]time.Time
}

func (r *BudgetUsageReconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.client, r.notBefore = mgr.GetClient(), map[string]time.Time{}
	ofUsage := func(usage client.Object) []string { return []string{usage.(*v1alpha1.BudgetUsage).Report.Policy} }
	indexer := mgr.GetFieldIndexer()
	err := errors.Join(
		indexer.IndexField(context.Background(), &v1alpha1.BudgetUsage{}, usagePolicyField, ofUsage),
		indexer.IndexField(context.Background(), &corev1.ConfigMap{}, budgets.PolicyIndex, budgets.PolicyOf))
	if err != nil {
		return err
	}
	enqueue := func(policies client.IndexerFunc) handler.EventHandler {
		return handler.EnqueueRequestsFromMapFunc(func(_ context.Context, object client.Object) (all []ctrl.Request) {
			for _, name := range policies(object) {
				all = append(all, requestNamed("", name))
			}
			return all
		})
	}
	hasBudgets := func(owner *v1alpha1.ActionPolicy, _ client.Object) bool { return len(owner.Spec.Budgets) > 0 }
	return ctrl.NewControllerManagedBy(mgr).
		Named("budgetusage").
		For(&v1alpha1.ActionPolicy{}, specChanges).
		Watches(&corev1.ConfigMap{}, enqueue(budgets.PolicyOf)).
		Watches(&v1alpha1.BudgetUsage{}, enqueue(ofUsage)).
		Watches(&corev1.Namespace{}, enqueueEach(mgr, hasBudgets), labelChanges).
		Complete(unlessUpgrading(mgr, r))
}

func (r *BudgetUsageReconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	began := time.Now()
	maps.DeleteFunc(r.notBefore, func(_ string, at time.Time) bool { return !at.After(began) })
	if at, paused := r.notBefore[request.Name]; paused {
		return ctrl.Result{RequeueAfter: at.Sub(began)}, nil
	}
	changesAt, err := r.report(ctx, request.Name)
	pause := min(max(usagePauseFactor*time.Since(began), minUsagePause), maxUsagePause)
	r.notBefore[request.Name] = time.Now().Add(pause)
	switch {
	case err != nil:
		// Returned, it would back off for minutes, and one tenant that refuses writes would age the others' reports.
		ctrl.LoggerFrom(ctx).Error(err, "Some BudgetUsages are out of date")
		return ctrl.Result{RequeueAfter: max(pause, maxUsagePause/2)}, nil
	case changesAt.IsZero():
		return ctrl.Result{}, nil
	}
	return ctrl.Result{RequeueAfter: max(time.Until(changesAt), pause)}, nil
}

// report brings a policy's BudgetUsages up to date, and says when time alone next changes one.
func (r *BudgetUsageReconciler) report(ctx context.Context, name string) (changesAt time.Time, err error) {
	var existing v1alpha1.BudgetUsageList
	if err := r.client.List(ctx, &existing, client.MatchingFields{usagePolicyField: name}); err != nil {
		return changesAt, err
	}
	wanted, changesAt, err := r.wanted(ctx, name, existing.Items)
	if err != nil {
		return changesAt, err
	}
	var errs []error
	for i := range existing.Items {
		usage, key := &existing.Items[i], client.ObjectKeyFromObject(&existing.Items[i])
		report, keep := wanted[key]
		delete(wanted, key)
		switch {
		case !r.Shard.Owns(ctx, usage.Namespace):
		case !keep:
			errs = append(errs, r.client.Delete(ctx, usage, client.Preconditions{UID: &usage.UID}))
		case !equality.Semantic.DeepEqual(usage.Report, report):
			usage.Report = report
			errs = append(errs, r.client.Update(ctx, usage))
		}
	}
	for key, report := range wanted {
		if r.Shard.Owns(ctx, key.Namespace) {
			meta := metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}
			errs = append(errs, r.client.Create(ctx, &v1alpha1.BudgetUsage{ObjectMeta: meta, Report: report}))
		}
	}
	return changesAt, errors.Join(slices.DeleteFunc(errs, func(err error) bool {
		// The write that won brings another pass.
		return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) || apierrors.IsNotFound(err)
	})...)
}

// wanted has a report for each tenant that has drawn on a budget. One that exists stays, empty, after the window has
// passed, for as long as the policy selects its tenant.
func (r *BudgetUsageReconciler) wanted(
	ctx context.Context, name string, existing []v1alpha1.BudgetUsage,
) (reports map[client.ObjectKey]v1alpha1.BudgetReport, changesAt time.Time, err error) {
	owner, err := reader.Find[v1alpha1.ActionPolicy](ctx, r.client, "", name)
	if err != nil || owner == nil || len(owner.Spec.Budgets) == 0 {
		return nil, changesAt, err
	}
	var namespaces corev1.NamespaceList
	if err := r.client.List(ctx, &namespaces, client.UnsafeDisableDeepCopy); err != nil {
		return nil, changesAt, err
	}
	selected := map[string]bool{}
	for _, tenant := range namespaces.Items {
		if tenant.DeletionTimestamp == nil {
			selected[tenant.Name], _ = match.Selects(owner.Spec.Match.NamespaceSelector, tenant.Labels)
		}
	}
	usage, err := r.Budgets.Usage(ctx, owner, slices.Collect(maps.Keys(selected)))
	for _, old := range existing {
		share := budgets.Share{Tenant: old.Namespace, Budget: old.Report.Budget}
		if _, drawn := usage.Sums[share]; !drawn {
			usage.Sums[share] = nil
		}
	}
	reports = map[client.ObjectKey]v1alpha1.BudgetReport{}
	for share, sums := range usage.Sums {
		at := slices.IndexFunc(owner.Spec.Budgets, func(b v1alpha1.Budget) bool { return b.Name == share.Budget })
		if at >= 0 && selected[share.Tenant] {
			key := client.ObjectKey{Namespace: share.Tenant, Name: usageName(name, share.Budget)}
			reports[key] = policy.ReportOf(owner, owner.Spec.Budgets[at], sums)
		}
	}
	return reports, usage.ChangesAt, err
}

// usageName ends in a hash, since a budget's name may be any text.
func usageName(owner, budget string) string {
	prefix := strings.TrimRight(fmt.Sprintf("%.50s", owner), ".-")
	return prefix + "-" + binding.Short(binding.HashOf("budget usage", owner, budget), 12)
}
