package check

import (
	"fmt"
	"math"
	"slices"
)

// debit is a request's share of a sum, from its first attempt until it ends with nothing applied.
type debit struct {
	span
	request Name
	// The gate may count the most that the request ever stood for, since a second debit never lowers the first.
	cents, most int64
}

func (d debit) String() string { return fmt.Sprintf("%s:%d", d.request, d.cents) }

// debits lists the shares of each sum. An Operation that ends unsent though it had an effect keeps its share.
func (j *judge) debits() map[string][]debit {
	sums := map[string][]debit{}
	for name, versions := range j.operations {
		began, ok := versions.first(func(v Version[Operation]) bool { return len(v.Object.Status.Attempts) > 0 })
		if !ok || began.Object.Spec.Origin.Action != ActionBudgeted {
			continue
		}
		cents := began.Object.Spec.View.payload().AmountCents
		d := debit{span: span{began.Revision, math.MaxInt64}, request: name, cents: cents}
		for _, quote := range j.quoteOf(name, began.Object) {
			d.most = max(d.most, quote.Object.Spec.AmountCents)
		}
		unsent, ok := versions.first(func(v Version[Operation]) bool { return saysUnsent(v.Object.Status.Phase) })
		if ok && len(j.effects[name]) == 0 {
			d.to = unsent.Revision
		}
		quote, _ := j.quoteOf(name, began.Object).latest()
		sums[quote.Object.sum()] = append(sums[quote.Object.sum()], d)
	}
	return sums
}

func (q Quote) sum() string { return q.Metadata.Labels[BudgetLabel] }

func openAt(debits []debit, revision int64) []debit {
	return slices.DeleteFunc(slices.Clone(debits), func(d debit) bool { return revision < d.from || revision >= d.to })
}

func spentAt(debits []debit, revision int64) (cents int64) {
	for _, d := range openAt(debits, revision) {
		cents += d.cents
	}
	return cents
}

// roomAt is what a sum certainly has left.
func roomAt(debits []debit, revision int64) int64 {
	room := int64(BudgetLimit)
	for _, d := range openAt(debits, revision) {
		room -= d.most
	}
	return room
}

func (j *judge) checkBudgets() {
	sums := j.debits()
	for sum, debits := range sums {
		for _, d := range debits {
			if spent := spentAt(debits, d.from); spent > BudgetLimit {
				j.report(Budget, d.request, "its attempt took sum %s to %d cents, with %v",
					sum, spent, openAt(debits, d.from))
			}
		}
	}
	// While requests race, one may be refused for a debit that is about to be released. Once all is quiet, none may.
	for name, versions := range j.requests {
		made := versions[0]
		if made.Object.Spec.Action != ActionBudgeted || j.log.Quiet.IsZero() || made.Seen.Before(j.log.Quiet) {
			continue
		}
		quote, _ := j.quotes[Name{name.Namespace, made.Object.quote()}].latest()
		room := roomAt(sums[quote.Object.sum()], made.Revision)
		if quote.Object.Spec.AmountCents <= room && len(j.effects[name]) == 0 {
			j.report(Budget, name, "it was not sent, though sum %s had room for %d cents", quote.Object.sum(), room)
		}
	}
}

// Room is what each sum that has been used should have left.
func (h *History) Room(log Log) map[string]int64 {
	h.mu.Lock()
	defer h.mu.Unlock()
	room := map[string]int64{}
	for sum, debits := range h.newJudge(log).debits() {
		room[sum] = roomAt(debits, math.MaxInt64-1)
	}
	return room
}
