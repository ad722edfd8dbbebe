package lifecycle

import (
	"context"
	"errors"
	"net/http"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/fairshare"
	"actiongate.dev/actiongate/internal/lifecycle/decide"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
)

// slowSend is how long a call may take before the request shows that it is under way. A quick one saves that write.
const slowSend = time.Second

// attempt records, sends and stores. From the record on it ignores shutdown, which would make an unknown outcome.
func (d *dispatcher) attempt(ctx context.Context) error {
	d.replies.unstored.Add(1)
	defer d.replies.unstored.Add(-1)
	if err := ctx.Err(); err != nil {
		return err
	}
	ctx = context.WithoutCancel(ctx)
	attempt := v1alpha1.Attempt{
		Part: int32(d.call.Part), Token: d.NewToken(), Provider: effect.Identity(d.Provider),
		StartedAt: ledger.Micro(d.began), Deadline: ledger.Micro(d.deadline()),
	}
	book, readAt, rules := d.Ledger(), d.Operation.ResourceVersion, d.Rules(d.Plan, d.Provider)
	wentUnanswered := ledger.Unanswered(book, d.call.Part) > 0
	ledger.Record(book, attempt)
	ledger.Restate(book, rules, nil, d.now())
	// This write is never retried: a conflict proves that the live evaluation saw old records.
	if err := d.updateOperation(ctx, book); err != nil {
		// It may have landed all the same. Nothing was sent, and the ledger should say so.
		notSent := effect.NotSent("The attempt could not be recorded, so it was not made.")
		unmade := answerTo(attempt, notSent, rules, d.now())
		unmade.reread = true
		if !refusedOutright(err) {
			unmade.recorded, unmade.recordedAt = book, readAt
		}
		return errors.Join(err, storeAnswer(ctx, d.pass, unmade))
	}
	if d.Heartbeat != nil {
		d.Heartbeat.Recorded(d.Operation)
	}
	answer, wasSlow := d.sendIfWanted(ctx)
	if answer.Result == v1alpha1.ResultUnknown && d.call.Planned().ReadOnly {
		answer.Result = v1alpha1.ResultNotApplied
	}
	d.debitShadows(answer.Result)
	d.observeHealth(answer, wentUnanswered)
	d.freeSlot()
	err := storeAnswer(ctx, d.pass, answerTo(attempt, answer, rules, d.now()))
	if err == nil && wasSlow {
		// If this read fails, the next part must still go on. A status write over the old version is made again.
		_ = d.reloadRequest(ctx)
	}
	return err
}

// debitShadows adds a request to shadow sums when its first part may first have been applied.
func (d *dispatcher) debitShadows(result v1alpha1.Result) {
	mayHaveApplied := result == v1alpha1.ResultApplied || result == v1alpha1.ResultUnknown
	if e := d.Evaluation; mayHaveApplied && e != nil && d.call.Part == 0 && !d.call.InDoubt {
		d.Budgets.DebitShadows(e.Request, e.ShadowCharges())
	}
}

// refusedOutright reports whether the API server turned a write down, so that it can't land later.
func refusedOutright(err error) bool {
	refusal, isStatus := errors.AsType[*apierrors.StatusError](err)
	return isStatus && refusal.ErrStatus.Code/100 == 4 && refusal.ErrStatus.Code != http.StatusRequestTimeout
}

func (d *dispatcher) deadline() time.Time { return d.began.Add(decide.Window(d.Provider)) }

// send sends once, and only in time.
func (d *dispatcher) send(ctx context.Context) effect.Answer {
	if !decide.HasTime(d.Provider, d.began, d.leaveBy, d.now()) {
		return effect.NotSent("The attempt's time ran out before it could leave.")
	}
	ctx, cancel := context.WithDeadline(ctx, decide.Earliest(d.now().Add(effect.Timeout(d.Provider)), d.deadline()))
	defer cancel()
	fairshare.Yield(ctx)
	return d.sender.Send(ctx, d.leaveBy)
}

// sendIfWanted sends, and meanwhile shows on the request that it is under way if the reply is slow to come.
func (d *dispatcher) sendIfWanted(ctx context.Context) (answer effect.Answer, wasSlow bool) {
	if d.call.Part == 0 && !stillWanted(ctx, d.pass, d.began) {
		return effect.NotSent("The request was withdrawn, or could not be read, before the attempt left."), false
	}
	sending, done := context.WithCancel(ctx)
	defer done()
	beside := d.detached()
	timer := d.Clock.AfterFunc(slowSend, func() {
		for ; sending.Err() == nil; beside.Clock.Sleep(slowSend) {
			// A write that fails is made again on the next round, or after the answer is stored.
			if beside.reloadRequest(sending) == nil && sending.Err() == nil {
				_ = mirror(sending, beside)
			}
		}
	})
	answer = d.send(ctx)
	return answer, !timer.Stop()
}

func (p *pass) reloadRequest(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, cacheTimeout)
	defer cancel()
	request, err := p.findRequest(ctx, p.Client)
	if err == nil {
		p.Request = request
	}
	return err
}

// observeHealth tells the limiter how the Provider answered.
func (d *dispatcher) observeHealth(answer effect.Answer, wentUnanswered bool) {
	if d.Provider == nil {
		return
	}
	// One call that keeps going unanswered may be the only one that does, so it must not pause the Provider for all.
	// Nor must an error that a tool chose to give, which any agent can bring about, or a loss that a fence settles.
	if answer.Result == v1alpha1.ResultUnknown && (wentUnanswered || answer.Deliberate || d.call.Planned().CanFence()) {
		answer.Result = v1alpha1.ResultNotApplied
	}
	d.Limiter.Observe(d.Provider, answer.Result, answer.RetryAfter)
}
