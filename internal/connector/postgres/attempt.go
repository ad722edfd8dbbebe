package postgres

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/effect"
)

// attempt is one try at an effect's transaction.
type attempt struct {
	connector.Call
	db      *database
	leaveBy time.Time
}

func (a attempt) send(ctx context.Context) (answer effect.Answer) {
	begin, run := beginWrite, a.write
	if a.Planned().ReadOnly {
		begin, run = beginRead, a.run
	}
	err := a.db.transact(ctx, begin, a.Key, func(t *transaction) (err error) {
		if connector.TooLate(a.leaveBy) {
			return connector.ErrTooLate
		}
		answer, err = run(ctx, t)
		return err
	})
	if err != nil {
		return a.classify(nil, err)
	}
	return answer
}

func (a attempt) classify(reply *effect.Reply, err error) effect.Answer {
	return effect.SQL.Classify(effect.Exchange{
		Plan: a.Plan, Part: a.Planned(), Reply: reply, Err: err,
		NotSent: err != nil && !errors.Is(err, errInDoubt), Credentials: a.db.secrets(),
	})
}

// write commits the statements together with the key's row, unless that is applied or this attempt is ruled out.
func (a attempt) write(ctx context.Context, t *transaction) (answer effect.Answer, err error) {
	row, err := t.lockKey(ctx, a.Key, 0)
	switch {
	case err != nil:
	case int64(a.Attempt) <= row.fence:
		err = errors.New("a lookup had ruled this attempt out")
	case row.applied:
		answer = row.answer("Provider " + a.Provider.Name + " had committed the transaction before.")
	default:
		answer, err = a.apply(ctx, t)
	}
	switch {
	case err != nil:
		return answer, err
	case connector.TooLate(a.leaveBy):
		return answer, errors.New("the time to commit it ran out")
	}
	return answer, t.commit(ctx)
}

// apply marks the key before the statements too, so that not even one that commits by itself could be repeated.
func (a attempt) apply(ctx context.Context, t *transaction) (effect.Answer, error) {
	if err := t.markApplied(ctx, a.Key, v1alpha1.Evidence{}); err != nil {
		return effect.Answer{}, err
	}
	answer, err := a.run(ctx, t)
	if err != nil {
		return answer, err
	}
	return answer, t.markApplied(ctx, a.Key, answer.Evidence)
}

// run checks the targets and runs the statements. Its answer is the one that holds if they are committed.
func (a attempt) run(ctx context.Context, t *transaction) (effect.Answer, error) {
	part := a.Planned()
	if err := t.checkTargets(ctx, part.Transaction.Targets, !part.ReadOnly); err != nil {
		return effect.Answer{}, err
	}
	var response effect.SQLResponse
	for i, statement := range part.Transaction.Statements {
		result, err := t.run(ctx, statement)
		if wanted := statement.Rows; err == nil && wanted != nil && result.RowCount != int64(*wanted) {
			err = refuse("it touched %d rows, and must touch %d", result.RowCount, *wanted)
		}
		if err != nil {
			return effect.Answer{}, fmt.Errorf("statement %d: %w", i+1, err)
		}
		response.StatementResult, response.Statements = result, append(response.Statements, result)
	}
	body, err := json.Marshal(response)
	return a.classify(&effect.Reply{Status: http.StatusOK, Body: body}, nil), err
}
