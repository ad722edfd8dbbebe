// Package budgets keeps the running sums of ActionPolicy budgets, one ConfigMap for each sum.
package budgets

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
	"actiongate.dev/actiongate/internal/store/configmaps"
)

const (
	// Label is the value of the ConfigMaps' record label.
	Label = "budget"
	// Index finds in a cache the sums that have an open debit of a request's namespace and name.
	Index = "debtor"

	maxOpen = 2000
	// clockSkew is allowed between an operator and the API server. More can only make a sum too high.
	clockSkew = 2 * time.Second
)

// ErrChanged means that a sum has changed so much since the verdict that the request must be evaluated again.
var ErrChanged = errors.New("a budget changed meanwhile")

type Store struct {
	client  *configmaps.Client
	shadows chan shadowDebit
}

// NewStore returns a Store. The client's cache must have Index.
func NewStore(client *configmaps.Client) *Store {
	return &Store{client, make(chan shadowDebit, maxQueued)}
}

// Name names the ConfigMap of a charge's sum.
func Name(charge policy.Charge) string {
	prefix := "budget-"
	if charge.Shadow {
		prefix = "shadow-budget-"
	}
	return prefix + binding.Short(binding.HashOf("budget", charge.Policy, charge.Budget, charge.Per), 40)
}

// stored is a sum with the ConfigMap that it was read from.
type stored struct {
	budget
	object *corev1.ConfigMap
}

func (s *Store) load(ctx context.Context, source client.Reader, name string) (sum stored, err error) {
	sum.object, err = s.client.GetOrNew(ctx, source, name, map[string]string{v1alpha1.LabelRecord: Label})
	if err == nil {
		sum.budget, err = configmaps.Decode[budget](sum.object)
	}
	return sum, err
}

func (s *Store) save(ctx context.Context, sum stored, now time.Time) error {
	sum.compact(now)
	if slices.ContainsFunc(sum.Debits, Debit.open) {
		return s.client.Save(ctx, sum.object, sum.budget, time.Time{})
	}
	return s.client.Save(ctx, sum.object, sum.budget, now.Add(sum.Window))
}

// Spent is a budget's sum without a request's own debit. It is 0 once that debit is in, within the limit.
func (s *Store) Spent(
	ctx context.Context, source client.Reader, charge policy.Charge, request types.UID, now time.Time,
) (int64, error) {
	sum, err := s.load(ctx, source, Name(charge))
	spent, _ := sum.spent(charge, request, now)
	return spent, err
}

// Debit adds a request's charges to their sums, each in a version-checked write. It is idempotent.
// It calls first, unless that is nil, once all of the sums have room, and writes none if that fails.
func (s *Store) Debit(ctx context.Context, request client.Object, charges []policy.Charge, first func() error) error {
	var names []string
	for _, charge := range charges {
		names = append(names, Name(charge))
	}
	// All are locked and checked before any is written, so a request that one sum has no room for is debited from none.
	return s.client.Concurrency.WithLocks(ctx, names, func() error { return s.debit(ctx, request, charges, first) })
}

func (s *Store) debit(ctx context.Context, request client.Object, charges []policy.Charge, first func() error) error {
	now := s.client.Clock.Now()
	var changed []stored
	for _, charge := range charges {
		sum, err := s.load(ctx, s.client.Live, Name(charge))
		if err != nil {
			return err
		}
		spent, debited := sum.spent(charge, request.GetUID(), now)
		switch {
		case debited:
			continue
		case spent > charge.Limit-charge.Amount && !charge.Exceeded:
			return ErrChanged
		case len(sum.open()) > maxOpen:
			return status.Wait(v1alpha1.ReasonLimitExceeded,
				fmt.Sprintf("Budget %s has more than %d unfinished requests.", charge.Budget, maxOpen),
				"Resolve the unknown outcomes.")
		}
		if err := s.refuseIfEnded(ctx, sum.budget, request); err != nil {
			return err
		}
		sum.Debits = slices.DeleteFunc(sum.Debits, func(debit Debit) bool { return debit.UID == request.GetUID() })
		sum.Debits = append(sum.Debits, Debit{
			UID: request.GetUID(), Namespace: request.GetNamespace(), Name: request.GetName(),
			Amount: charge.Amount, At: now, Exceeded: charge.Exceeded,
		})
		sum.describe(charge)
		changed = append(changed, sum)
	}
	if first != nil {
		if err := first(); err != nil {
			return err
		}
	}
	for _, sum := range changed {
		if err := s.save(ctx, sum, now); err != nil {
			return err
		}
	}
	return nil
}

// refuseIfEnded keeps a slow worker from debiting a request that another worker has already sent and settled.
// The sum no longer shows that once the debit has been merged.
func (s *Store) refuseIfEnded(ctx context.Context, sum budget, request client.Object) error {
	created := request.GetCreationTimestamp().Add(-clockSkew)
	mergedSince := func(debit Debit) bool { return debit.UID == "" && debit.At.After(created) }
	if !slices.ContainsFunc(sum.Debits, mergedSince) {
		return nil
	}
	operation, err := reader.Find[v1alpha1.Operation](ctx, s.client.Live, request.GetNamespace(), request.GetName())
	if operation != nil && operation.Status.Phase.Final() {
		return ErrChanged
	}
	return err
}

// Settle closes a request's debit. It counts for the window if something was applied, and is dropped otherwise.
func (s *Store) Settle(ctx context.Context, name string, request types.UID, applied bool) error {
	return s.client.Concurrency.WithLocks(ctx, []string{name}, func() error {
		sum, err := s.load(ctx, s.client.Live, name)
		at := slices.IndexFunc(sum.Debits, func(debit Debit) bool { return debit.UID == request && debit.open() })
		if err != nil || at < 0 {
			return err
		}
		now, open := s.client.Clock.Now(), sum.Debits[at]
		sum.Debits = slices.Delete(sum.Debits, at, at+1)
		if applied {
			sum.addSettled(open.Namespace, Debit{UID: request, Amount: open.Amount, At: now})
		}
		return s.save(ctx, sum, now)
	})
}

// Owed is an open debit, with the Name of its sum.
type Owed struct {
	Budget string
	Debit
	// Restored is true where the sum was re-created from a backup after the debit.
	Restored bool
}

// OwedBy lists from the cache the open debits of every request that has had a name.
func (s *Store) OwedBy(ctx context.Context, request types.NamespacedName) (owed []Owed, err error) {
	var list corev1.ConfigMapList
	err = s.client.Cache.List(ctx, &list,
		client.InNamespace(s.client.Namespace), client.MatchingFields{Index: request.String()})
	for i := range list.Items {
		for _, debit := range openDebits(&list.Items[i]) {
			if debit.Request() == request {
				restored := seal.Restored(&list.Items[i], &v1alpha1.Seal{Time: metav1.NewMicroTime(debit.At)})
				owed = append(owed, Owed{list.Items[i].Name, debit, restored})
			}
		}
	}
	return owed, err
}

// openDebits lists a sum's open debits. Any other ConfigMap has none.
func openDebits(object *corev1.ConfigMap) []Debit {
	if object == nil || object.Labels[v1alpha1.LabelRecord] != Label {
		return nil
	}
	// A damaged sum is reported to the requests that read it.
	sum, _ := configmaps.Decode[budget](object)
	return sum.open()
}

func IndexValues(object client.Object) (debtors []string) {
	for _, debit := range openDebits(object.(*corev1.ConfigMap)) {
		debtors = append(debtors, debit.Request().String())
	}
	return debtors
}

// NewDebits lists the debits that a change to a ConfigMap opened. Either version may be nil.
func NewDebits(was, now *corev1.ConfigMap) []Debit {
	opened := map[types.UID]time.Time{}
	for _, debit := range openDebits(was) {
		opened[debit.UID] = debit.At
	}
	return slices.DeleteFunc(openDebits(now), func(debit Debit) bool { return debit.At.Equal(opened[debit.UID]) })
}
