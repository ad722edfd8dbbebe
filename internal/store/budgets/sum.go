package budgets

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/safetext"
)

const (
	// This many of the latest settled debits are kept apart. Older ones are merged into slots of the window,
	// so that the ConfigMap stays small however busy its budget is.
	keptApart = 16
	slots     = 100
	// Sums stop growing here, far past any limit and short of overflow.
	maxSum = 1 << 60
	// These bound what is kept only for reports, so that it can't fill the ConfigMap.
	maxTenants, maxPer = 1000, 256
)

// budget is the content of a ConfigMap: one sum.
type budget struct {
	Policy string        `json:"policy"`
	Name   string        `json:"name"`
	Window time.Duration `json:"windowNanoseconds"`
	Debits []Debit       `json:"debits"`

	// The rest is only for reports. A sum that an earlier release stored has none of it.
	Shadow bool   `json:"shadow,omitempty"`
	Per    string `json:"per,omitempty"`
	// Tenants has the Unix time, rounded up, of each tenant's last settled debit.
	Tenants map[string]int64 `json:"tenants,omitempty"`
}

func (b *budget) describe(charge policy.Charge) {
	b.Policy, b.Name, b.Window = charge.Policy, charge.Budget, charge.Window
	b.Shadow, b.Per = charge.Shadow, safetext.Clip(charge.Per, maxPer)
}

func (b *budget) addSettled(tenant string, debit Debit) {
	if b.Tenants == nil {
		b.Tenants = map[string]int64{}
	}
	b.Debits, b.Tenants[tenant] = append(b.Debits, debit), debit.At.Unix()+1
}

// Debit is one request's share of a sum. It is open until the request ends, and then settled.
// An open debit counts however old it is.
type Debit struct {
	// UID is empty once the debit has been merged with others.
	UID types.UID `json:"uid,omitempty"`
	// Namespace and Name are set while it is open.
	Namespace string    `json:"namespace,omitempty"`
	Name      string    `json:"name,omitempty"`
	Amount    int64     `json:"amount"`
	At        time.Time `json:"at"`
	// Exceeded is true for a debit that passed the limit. Later evaluations of its request still see the full sum.
	Exceeded bool `json:"exceeded,omitempty"`
}

func (d Debit) open() bool { return d.Name != "" }

// Request names the request of an open debit.
func (d Debit) Request() types.NamespacedName {
	return types.NamespacedName{Namespace: d.Namespace, Name: d.Name}
}

func (b budget) open() []Debit {
	return slices.DeleteFunc(slices.Clone(b.Debits), func(debit Debit) bool { return !debit.open() })
}

// spent adds up the other requests' debits, and reports whether this request's debit covers the charge already.
func (b budget) spent(charge policy.Charge, request types.UID, now time.Time) (sum int64, debited bool) {
	for _, debit := range b.Debits {
		switch {
		case debit.UID == request && request != "":
			// A debit is never lowered: another worker may have checked the larger amount, and be sending it.
			debited = debit.Amount >= charge.Amount
			if debited && !debit.Exceeded {
				return 0, true
			}
		case debit.open() || now.Before(debit.At.Add(charge.Window)):
			sum = min(sum+debit.Amount, maxSum)
		}
	}
	return sum, debited
}

// dropExpired drops the settled debits that have left the window, and the tenants that have no other.
func (b *budget) dropExpired(now time.Time) {
	expired := func(at time.Time) bool { return !now.Before(at.Add(b.Window)) }
	b.Debits = slices.DeleteFunc(b.Debits, func(debit Debit) bool { return !debit.open() && expired(debit.At) })
	maps.DeleteFunc(b.Tenants, func(_ string, last int64) bool { return expired(time.Unix(last, 0)) })
}

// compact drops what has expired, and merges the older settled debits.
func (b *budget) compact(now time.Time) {
	b.dropExpired(now)
	open := b.open()
	b.Debits = slices.Concat(merged(slices.DeleteFunc(b.Debits, Debit.open), b.Window), open)
	if len(b.Tenants) > maxTenants {
		latestFirst := func(x, y string) int {
			return cmp.Or(cmp.Compare(b.Tenants[y], b.Tenants[x]), cmp.Compare(x, y))
		}
		for _, tenant := range slices.SortedFunc(maps.Keys(b.Tenants), latestFirst)[maxTenants:] {
			delete(b.Tenants, tenant)
		}
	}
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
