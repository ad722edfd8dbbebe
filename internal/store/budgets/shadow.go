package budgets

import (
	"context"
	"slices"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"actiongate.dev/actiongate/internal/policy"
)

const (
	// Past this many that wait to be written, a shadow debit is dropped.
	maxQueued          = 4096
	shadowWriteTimeout = 10 * time.Second
)

type shadowDebit struct {
	charge policy.Charge
	tenant string
	debit  Debit
}

// DebitShadows queues what a request that was sent adds to shadow sums. It never waits and never fails.
func (s *Store) DebitShadows(request client.Object, charges []policy.Charge) {
	for _, charge := range charges {
		debit := Debit{UID: request.GetUID(), Amount: charge.Amount, At: s.client.Clock.Now()}
		select {
		case s.shadows <- shadowDebit{charge, request.GetNamespace(), debit}:
		default:
		}
	}
}

// WriteShadows stores the queued shadow debits until ctx ends. Those that have piled up for one sum share a write.
func (s *Store) WriteShadows(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case first := <-s.shadows:
			bySum := map[string][]shadowDebit{Name(first.charge): {first}}
			for range len(s.shadows) {
				next := <-s.shadows
				bySum[Name(next.charge)] = append(bySum[Name(next.charge)], next)
			}
			for name, queued := range bySum {
				if err := s.writeShadow(ctx, name, queued); err != nil {
					log.FromContext(ctx).Error(err, "A shadow budget's sum lacks some requests",
						"policy", queued[0].charge.Policy, "budget", queued[0].charge.Budget, "requests", len(queued))
				}
			}
		}
	}
}

func (s *Store) writeShadow(ctx context.Context, name string, queued []shadowDebit) error {
	ctx, cancel := context.WithTimeout(ctx, shadowWriteTimeout)
	defer cancel()
	return s.client.Edit(ctx, name, func() error {
		sum, err := s.load(ctx, s.client.Live, name)
		if err != nil {
			return err
		}
		for _, next := range queued {
			sum.describe(next.charge)
			sum.Debits = slices.DeleteFunc(sum.Debits, func(debit Debit) bool { return debit.UID == next.debit.UID })
			sum.addSettled(next.tenant, next.debit)
		}
		return s.save(ctx, sum, s.client.Clock.Now())
	})
}
