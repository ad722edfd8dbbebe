package approver

import (
	"cmp"
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/caller"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/policy/match"
)

// Budget is a budget with the sums that a tenant has drawn on.
type Budget struct {
	// Namespace is empty for a budget that no tenant has drawn on.
	Namespace string `json:"namespace,omitempty"`
	v1alpha1.BudgetReport
	// Sums replaces the report's own.
	Sums []Sum `json:"sums"`
}

// Sum is what is spent and left for one value of a budget's per.
type Sum struct {
	v1alpha1.BudgetSum
	Left int64 `json:"left"`
}

// BudgetOf adds to a report what is left of each sum.
func BudgetOf(namespace string, report v1alpha1.BudgetReport) Budget {
	budget := Budget{Namespace: namespace, BudgetReport: report, Sums: []Sum{}}
	for _, sum := range report.Sums {
		budget.Sums = append(budget.Sums, Sum{sum, max(0, report.Limit-sum.Spent)})
	}
	return budget
}

// Amount writes an amount of the budget as people read it.
func (b Budget) Amount(amount int64) string { return policy.BudgetAmount(amount, b.Currency) }

// CompareBudgets orders budgets by tenant, policy and name.
func CompareBudgets(a, b Budget) int {
	return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Policy, b.Policy),
		cmp.Compare(a.Budget, b.Budget))
}

// Budgets is a list of them.
type Budgets struct {
	Items []Budget `json:"items"`
	// OnlyDrawnOn is true where the caller may not list policies, so that budgets which are unspent are missing.
	OnlyDrawnOn bool `json:"onlyDrawnOn,omitempty"`
}

// ListBudgets lists the budgets of a tenant, or of all for an empty name.
func ListBudgets(ctx context.Context, c client.Reader, namespace string) (Budgets, error) {
	found, listed := Budgets{Items: []Budget{}}, map[[2]string]bool{}
	_, err := caller.Each(ctx, c, &v1alpha1.BudgetUsageList{}, func(usage *v1alpha1.BudgetUsage) error {
		found.Items = append(found.Items, BudgetOf(usage.Namespace, usage.Report))
		listed[[2]string{usage.Report.Policy, usage.Report.Budget}] = true
		return nil
	}, client.InNamespace(namespace))
	if err != nil {
		return found, err
	}
	var policies v1alpha1.ActionPolicyList
	err = c.List(ctx, &policies)
	if found.OnlyDrawnOn = apierrors.IsForbidden(err); err != nil && !found.OnlyDrawnOn {
		return found, err
	}
	mayApply := policiesFor(ctx, c, namespace)
	for i := range policies.Items {
		owner := &policies.Items[i]
		for _, budget := range owner.Spec.Budgets {
			if !listed[[2]string{owner.Name, budget.Name}] && mayApply(owner) {
				found.Items = append(found.Items, BudgetOf(namespace, policy.ReportOf(owner, budget, nil)))
			}
		}
	}
	slices.SortFunc(found.Items, CompareBudgets)
	return found, nil
}

// policiesFor tells which policies select a tenant. If its labels can't be read, any might.
func policiesFor(ctx context.Context, c client.Reader, namespace string) func(*v1alpha1.ActionPolicy) bool {
	var named corev1.NamespaceList
	known := namespace != "" && c.List(ctx, &named, client.MatchingFields{"metadata.name": namespace}) == nil
	return func(owner *v1alpha1.ActionPolicy) bool {
		return !known || slices.ContainsFunc(named.Items, func(tenant corev1.Namespace) bool {
			selected, _ := match.Selects(owner.Spec.Match.NamespaceSelector, tenant.Labels)
			return selected
		})
	}
}
