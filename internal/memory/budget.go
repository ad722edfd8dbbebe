package memory

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
)

// DebtorIndex finds in a cache the budgets that have an open debit of a request's namespace and name.
const DebtorIndex = "debtor"

// ErrBudgetMoved means that a sum has changed so much since the verdict that it must be made again.
var ErrBudgetMoved = errors.New("a budget changed meanwhile")

const (
	// This many of the latest settled debits are kept apart. Older ones are merged into slots of the window,
	// so that a record stays small however busy its budget is.
	keptApart = 16
	slots     = 100
	maxOpen   = 2000
	// clockSkew is allowed between an operator and the API server. More can only make a sum too high.
	clockSkew = 2 * time.Second
	// Sums stop growing here, far past any limit and short of overflow.
	maxSum = 1 << 60
)

type budget struct {
	Policy string        `json:"policy"`
	Name   string        `json:"name"`
	Window time.Duration `json:"windowNanoseconds"`
	Debits []Debit       `json:"debits"`
}

// Debit is one request's share of a sum. While it is open it counts however old it is.
type Debit struct {
	UID types.UID `json:"uid,omitempty"`
	// Namespace and Name are set while it is open.
	Namespace string    `json:"namespace,omitempty"`
	Name      string    `json:"name,omitempty"`
	Amount    int64     `json:"amount"`
	At        time.Time `json:"at"`
	// Exceeded is true for a debit that passed the limit. It buys its request no room at a later check.
	Exceeded bool `json:"exceeded,omitempty"`
}

func (d Debit) open() bool { return d.Name != "" }

// Request names the request of an open debit.
func (d Debit) Request() types.NamespacedName {
	return types.NamespacedName{Namespace: d.Namespace, Name: d.Name}
}

// BudgetName names the record of a charge's sum.
func BudgetName(charge policy.Charge) string {
	return "budget-" + binding.Short(binding.HashOf("budget", charge.Policy, charge.Budget, charge.Per), 40)
}

func (b budget) open() []Debit {
	return slices.DeleteFunc(slices.Clone(b.Debits), func(debit Debit) bool { return !debit.open() })
}

func (b budget) spent(charge policy.Charge, request types.UID, now time.Time) (sum int64, debited bool) {
	for _, debit := range b.Debits {
		switch {
		case debit.UID == request && request != "":
			// A debit is never lowered: another worker may have checked the larger amount, and be sending it.
			if debited = debit.Amount >= charge.Amount; debited && !debit.Exceeded {
				return 0, true
			}
		case debit.open() || now.Before(debit.At.Add(charge.Window)):
			sum = min(sum+debit.Amount, maxSum)
		}
	}
	return sum, debited
}

func (s *Store) loadBudget(ctx context.Context, reader client.Reader, name string) (record[budget], error) {
	return load[budget](ctx, s, reader, name, map[string]string{v1alpha1.LabelRecord: BudgetRecord})
}

// Spent is a budget's sum without a request, or 0 once that request's debit is in it within the limit.
func (s *Store) Spent(ctx context.Context, reader client.Reader, charge policy.Charge, request types.UID, now time.Time) (int64, error) {
	loaded, err := s.loadBudget(ctx, reader, BudgetName(charge))
	sum, _ := loaded.content.spent(charge, request, now)
	return sum, err
}

// Debit adds a request's charges to their sums, each in a write that fails if the sum has moved. Doing it twice adds nothing.
func (s *Store) Debit(ctx context.Context, request client.Object, charges []policy.Charge) error {
	var names []string
	for _, charge := range charges {
		names = append(names, BudgetName(charge))
	}
	// All are locked at once, so that a request that one sum has no room for is debited from none.
	return s.locks.with(ctx, names, func() error { return s.debit(ctx, request, charges) })
}

func (s *Store) debit(ctx context.Context, request client.Object, charges []policy.Charge) error {
	now := time.Now()
	var changed []record[budget]
	for _, charge := range charges {
		loaded, err := s.loadBudget(ctx, s.Live, BudgetName(charge))
		if err != nil {
			return err
		}
		sum, debited := loaded.content.spent(charge, request.GetUID(), now)
		switch {
		case debited:
			continue
		case sum > charge.Limit-charge.Amount && !charge.Exceeded:
			return ErrBudgetMoved
		case len(loaded.content.open()) > maxOpen:
			return status.Wait(v1alpha1.ReasonLimitExceeded,
				fmt.Sprintf("Budget %s has more than %d unfinished requests.", charge.Budget, maxOpen),
				"Resolve the unknown outcomes.")
		}
		if err := s.refuseIfEnded(ctx, loaded.content, request); err != nil {
			return err
		}
		debits := slices.DeleteFunc(loaded.content.Debits, func(debit Debit) bool { return debit.UID == request.GetUID() })
		debits = append(debits, Debit{
			UID: request.GetUID(), Namespace: request.GetNamespace(), Name: request.GetName(), Amount: charge.Amount, At: now, Exceeded: charge.Exceeded,
		})
		loaded.content = budget{Policy: charge.Policy, Name: charge.Budget, Window: charge.Window, Debits: debits}
		changed = append(changed, loaded)
	}
	for _, loaded := range changed {
		if err := s.saveBudget(ctx, loaded, now); err != nil {
			return err
		}
	}
	return nil
}

// refuseIfEnded keeps a slow worker from debiting a request again, after another has sent it and its debit was merged.
func (s *Store) refuseIfEnded(ctx context.Context, sum budget, request client.Object) error {
	made := request.GetCreationTimestamp().Add(-clockSkew)
	if !slices.ContainsFunc(sum.Debits, func(debit Debit) bool { return debit.UID == "" && debit.At.After(made) }) {
		return nil
	}
	operation, err := reader.Find[v1alpha1.Operation](ctx, s.Live, request.GetNamespace(), request.GetName())
	if operation != nil && operation.Status.Phase.Final() {
		return ErrBudgetMoved
	}
	return err
}

// Settle closes a request's debit: it stays for the window if something was applied, and is released if nothing was.
func (s *Store) Settle(ctx context.Context, name string, request types.UID, applied bool) error {
	return s.locks.with(ctx, []string{name}, func() error { return s.settle(ctx, name, request, applied) })
}

func (s *Store) settle(ctx context.Context, name string, request types.UID, applied bool) error {
	loaded, err := s.loadBudget(ctx, s.Live, name)
	debits := loaded.content.Debits
	at := slices.IndexFunc(debits, func(debit Debit) bool { return debit.UID == request && debit.open() })
	if err != nil || at < 0 {
		return err
	}
	now, amount := time.Now(), debits[at].Amount
	if debits = slices.Delete(debits, at, at+1); applied {
		debits = append(debits, Debit{UID: request, Amount: amount, At: now})
	}
	loaded.content.Debits = debits
	return s.saveBudget(ctx, loaded, now)
}

func (s *Store) saveBudget(ctx context.Context, loaded record[budget], now time.Time) error {
	content := &loaded.content
	var open, settled []Debit
	for _, debit := range content.Debits {
		if debit.open() {
			open = append(open, debit)
		} else if now.Before(debit.At.Add(content.Window)) {
			settled = append(settled, debit)
		}
	}
	content.Debits = append(merged(settled, content.Window), open...)
	if len(open) > 0 {
		return loaded.save(ctx, s.Writer, time.Time{})
	}
	return loaded.save(ctx, s.Writer, now.Add(content.Window))
}

// merged joins older debits that fall in the same slot of the window, at the later time, so a sum is never too low.
func merged(settled []Debit, window time.Duration) []Debit {
	if len(settled) <= keptApart {
		return settled
	}
	slices.SortStableFunc(settled, func(a, b Debit) int { return a.At.Compare(b.At) })
	older, recent := settled[:len(settled)-keptApart], settled[len(settled)-keptApart:]
	var joined []Debit
	for _, debit := range older {
		last := len(joined) - 1
		if last < 0 || !joined[last].At.Truncate(window/slots).Equal(debit.At.Truncate(window/slots)) {
			joined = append(joined, Debit{Amount: debit.Amount, At: debit.At})
			continue
		}
		joined[last] = Debit{Amount: min(joined[last].Amount+debit.Amount, maxSum), At: debit.At}
	}
	return append(joined, recent...)
}

// OpenDebits lists a record's open debits. Any other ConfigMap has none.
func OpenDebits(object *corev1.ConfigMap) []Debit {
	if object == nil || object.Labels[v1alpha1.LabelRecord] != BudgetRecord {
		return nil
	}
	// A damaged record is reported to the requests that read its sum.
	loaded, _ := decode[budget](object)
	return loaded.content.open()
}

// NewDebits lists the debits that a change to a ConfigMap opened. Either version may be nil.
func NewDebits(was, now *corev1.ConfigMap) []Debit {
	opened := map[types.UID]time.Time{}
	for _, debit := range OpenDebits(was) {
		opened[debit.UID] = debit.At
	}
	return slices.DeleteFunc(OpenDebits(now), func(debit Debit) bool { return debit.At.Equal(opened[debit.UID]) })
}

// Owed is an open debit in a named record.
type Owed struct {
	Record string
	Debit
}

// OwedBy lists from the cache the open debits of every request that has had a name.
func (s *Store) OwedBy(ctx context.Context, request types.NamespacedName) (owed []Owed, err error) {
	var list corev1.ConfigMapList
	err = s.Cache.List(ctx, &list, client.InNamespace(s.Namespace), client.MatchingFields{DebtorIndex: request.String()})
	for i := range list.Items {
		for _, debit := range OpenDebits(&list.Items[i]) {
			if debit.Request() == request {
				owed = append(owed, Owed{list.Items[i].Name, debit})
			}
		}
	}
	return owed, err
}
