// Package postgres runs an effect's transaction in PostgreSQL exactly once, and reads targets and facts there.
//
// Each attempt, lookup and read has a connection of its own, and does all in one transaction. So nothing is left in a
// session, and a pooler in transaction mode may stand between.
package postgres

import (
	"context"
	"errors"
	"fmt"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/connector/throttle"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/fairshare"
	"actiongate.dev/actiongate/internal/status"
)

// Connector makes an effect's transactions and lookups, and reads rows.
type Connector struct {
	Credentials connector.Credentials
	// Limiter bounds the reads and lookups. Attempts are bounded by the caller, from before they are prepared.
	Limiter *throttle.ProviderLimiter
}

// Prepare gives a write its row in the gate's table. So no approval is spent before the role can log in and use that.
func (c Connector) Prepare(ctx context.Context, call connector.Call) (connector.Sender, error) {
	db, err := newDatabase(ctx, call.Provider, c.Credentials)
	if err != nil {
		return nil, err
	}
	if !call.Planned().ReadOnly && !call.InDoubt {
		fairshare.Yield(ctx)
		if err := db.ensureKey(ctx, call.Key); err != nil {
			return nil, db.scrubbed(err)
		}
	}
	return connector.SenderFunc(func(ctx context.Context, leaveBy time.Time) effect.Answer {
		return attempt{Call: call, db: db, leaveBy: leaveBy}.send(ctx)
	}), nil
}

// DryRun does nothing. Statements that are rolled back still take locks, use up sequences and fire triggers.
func (Connector) DryRun(context.Context, connector.Call) error { return nil }

// LookUp finds the effect applied, or makes sure that no attempt so far ever will be.
func (c Connector) LookUp(ctx context.Context, call connector.Call) (effect.Answer, error) {
	var row keyRow
	err := c.inReadSlot(ctx, call.Provider, beginKey, func(ctx context.Context, t *transaction) (err error) {
		if row, err = t.lockKey(ctx, call.Key, call.Attempt); err != nil {
			return err
		}
		// A COMMIT that was still waiting for a standby is durable too, once this later one is.
		return t.commit(ctx)
	})
	switch {
	case err != nil:
		return effect.Answer{}, err
	case row.applied:
		return row.answer("A lookup found the transaction committed at Provider " + call.Provider.Name + "."), nil
	}
	answer := effect.NotSent(
		"A lookup proved that Provider " + call.Provider.Name + " has not committed the transaction, and never will.")
	answer.Fenced = true
	return answer, nil
}

func (c Connector) Read(
	ctx context.Context, provider *v1alpha1.Provider, query effect.Query,
) (reply *effect.Reply, err error) {
	err = c.inReadSlot(ctx, provider, beginRead, func(ctx context.Context, t *transaction) (err error) {
		if err = t.vetTarget(ctx, query); err == nil {
			reply, err = t.readRow(ctx, *query.SQL)
		}
		if misfit, found := errors.AsType[*misfitError](err); found {
			// It would never succeed, and calling the row missing could pass for an optional fact's absence.
			return status.Deny(v1alpha1.ReasonInvalidTarget,
				fmt.Sprintf("%s %.253s can't be read: %v.", query.Record.Kind(), query.Name, misfit),
				"Correct the name or the arguments, and make a new request.")
		}
		return err
	})
	return reply, err
}

// inReadSlot runs a transaction under the Provider's limit on reads, and its timeout.
func (c Connector) inReadSlot(
	ctx context.Context, provider *v1alpha1.Provider, begin string, run func(context.Context, *transaction) error,
) error {
	fairshare.Yield(ctx)
	return c.Limiter.Read(ctx, provider, func() error {
		ctx, cancel := context.WithTimeout(ctx, effect.Timeout(provider))
		defer cancel()
		db, err := newDatabase(ctx, provider, c.Credentials)
		if err != nil {
			return err
		}
		return db.scrubbed(db.transact(ctx, begin, "", func(t *transaction) error { return run(ctx, t) }))
	})
}
