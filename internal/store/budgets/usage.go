package budgets

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/store/configmaps"
)

// PolicyIndex finds in a cache the sums of a policy.
const PolicyIndex = "budgetPolicy"

// PolicyOf names the policy of a sum. Any other ConfigMap has none.
func PolicyOf(object client.Object) []string {
	if object.GetLabels()[v1alpha1.LabelRecord] != Label {
		return nil
	}
	sum, err := configmaps.Decode[struct {
		Policy string `json:"policy"`
	}](object.(*corev1.ConfigMap))
	if err != nil {
		return nil
	}
	return []string{sum.Policy}
}

// Share is one tenant's use of one budget.
type Share struct{ Tenant, Budget string }

// Usage is what is spent of a policy's budgets.
type Usage struct {
	// Sums are those that each tenant has drawn on within the window, fullest first.
	Sums map[Share][]v1alpha1.BudgetSum
	// ChangesAt is when time alone next changes that, or zero.
	ChangesAt time.Time
}

// Usage reads from the cache the sums of a policy's present mode. tenants are the names of all namespaces.
func (s *Store) Usage(ctx context.Context, owner *v1alpha1.ActionPolicy, tenants []string) (Usage, error) {
	var list corev1.ConfigMapList
	err := s.client.Cache.List(ctx, &list, client.InNamespace(s.client.Namespace),
		client.MatchingFields{PolicyIndex: owner.Name}, client.UnsafeDisableDeepCopy)
	return usageOf(owner, list.Items, tenants, s.client.Clock.Now()), err
}

func usageOf(owner *v1alpha1.ActionPolicy, objects []corev1.ConfigMap, tenants []string, now time.Time) Usage {
	usage := Usage{Sums: map[Share][]v1alpha1.BudgetSum{}}
	ownSums := tenantsByOwnSum(owner, tenants)
	for i := range objects {
		// A damaged sum is reported to the requests that read it.
		sum, _ := configmaps.Decode[budget](&objects[i])
		at := slices.IndexFunc(owner.Spec.Budgets, func(b v1alpha1.Budget) bool { return b.Name == sum.Name })
		if at < 0 || sum.Shadow != owner.InShadow() {
			continue
		}
		// The window may have been edited since the sum was written.
		sum.Window = owner.Spec.Budgets[at].Window.Or(0)
		sum.dropExpired(now)
		if tenant, own := ownSums[objects[i].Name]; own {
			// Its name is all that tells whose it is, if an earlier release stored it.
			sum.Per, sum.Tenants = tenant, map[string]int64{tenant: 0}
		}
		usage.add(sum, now)
	}
	for _, sums := range usage.Sums {
		slices.SortFunc(sums, func(a, b v1alpha1.BudgetSum) int {
			return cmp.Or(cmp.Compare(b.Spent, a.Spent), cmp.Compare(a.Per, b.Per))
		})
	}
	return usage
}

// tenantsByOwnSum maps the Name of each sum that can only be one tenant's to that tenant.
func tenantsByOwnSum(owner *v1alpha1.ActionPolicy, tenants []string) map[string]string {
	byName := map[string]string{}
	for _, b := range owner.Spec.Budgets {
		if cmp.Or(b.Per, policy.DefaultPer) != policy.DefaultPer {
			continue
		}
		for _, tenant := range tenants {
			charge := policy.Charge{Policy: owner.Name, Budget: b.Name, Per: tenant, Shadow: owner.InShadow()}
			byName[Name(charge)] = tenant
		}
	}
	return byName
}

func (u *Usage) add(sum budget, now time.Time) {
	spent, _ := sum.spent(policy.Charge{Window: sum.Window}, "", now)
	if spent == 0 {
		return
	}
	tenants := slices.Collect(maps.Keys(sum.Tenants))
	for _, last := range sum.Tenants {
		u.changesAt(time.Unix(last, 0).Add(sum.Window), now)
	}
	for _, debit := range sum.Debits {
		if debit.open() {
			tenants = append(tenants, debit.Namespace)
		} else {
			u.changesAt(debit.At.Add(sum.Window), now)
		}
	}
	slices.Sort(tenants)
	for _, tenant := range slices.Compact(tenants) {
		share := Share{tenant, sum.Name}
		u.Sums[share] = append(u.Sums[share], v1alpha1.BudgetSum{Per: sum.Per, Spent: spent})
	}
}

func (u *Usage) changesAt(at, now time.Time) {
	if at.After(now) && (u.ChangesAt.IsZero() || at.Before(u.ChangesAt)) {
		u.ChangesAt = at
	}
}
