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

// slowSend is how long a call may take before the statuses show that it is under way. A quick one saves those writes.
const slowSend = time.Second

// attempt records, sends and stores. From the record on it ignores shutdown, which would make an unknown outcome.
func (d *dispatcher) attempt(ctx context.Context) error {
	d.replies.unstored.Add(1)
	defer d.replies.unstored.Add(-1)
	if err := ctx.Err(); err != nil {
		return err
	}
	ctx = context.WithoutCancel(ctx)
	if d.Operation == nil && d.replies.failIn(d.key.Namespace) {
		// This attempt goes in the status after all, so that nothing more is sent if no answer could be stored there.
		if err := createWithoutAttempt(ctx, d.pass, d.operation); err != nil {
			return err
		}
	}
	wentUnanswered := d.Operation != nil && ledger.Unanswered(&d.Operation.Status.Ledger, d.call.Part) > 0
	token, err := d.record(ctx)
	if err != nil {
		return err
	}
	rules := d.Rules(d.Plan, d.Provider)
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
	pending := answerTo(token, answer, rules, d.now())
	pending.reread = wasSlow
	err = storeAnswer(ctx, d.pass, pending)
	if err == nil && wasSlow {
		// If this read fails, the next part must still go on. A status write over the old version is made again.
		_ = d.reloadRequest(ctx)
	}
	return err
}

func (d *dispatcher) record(ctx context.Context) (token string, _ error) {
	if d.Operation == nil {
		return d.recordFirst(ctx)
	}
	return d.recordLater(ctx)
}

// recordFirst records an attempt by creating the Operation, and returns its token.
func (d *dispatcher) recordFirst(ctx context.Context) (token string, _ error) {
	token = d.operation.Spec.Dispatch.FirstAttempt.Token
	// This write is never retried: if the name is taken, another worker has sent the request or ended it.
	err := d.createOperation(ctx, d.operation.DeepCopy())
	switch {
	case err != nil:
		intended := decide.State{Operation: d.operation}
		unmade := notRecorded(token, intended.Rules(d.Plan, d.Provider), d.now())
		if !refusedOutright(err) {
			unmade.created = d.operation
		}
		return "", errors.Join(err, storeAnswer(ctx, d.pass, unmade))
	case d.Operation.Status.AttemptCount == 0:
		// It was created so long after it was sealed that it counts as restored.
		return "", errStaleRead
	}
	return token, nil
}

// recordLater records an attempt in the Operation's status, and returns its token.
func (d *dispatcher) recordLater(ctx context.Context) (token string, _ error) {
	token = d.NewToken()
	book, readAt, rules := d.Ledger(), d.Operation.ResourceVersion, d.Rules(d.Plan, d.Provider)
	ledger.Record(book, v1alpha1.Attempt{
		Part: int32(d.call.Part), Token: token, Provider: effect.Identity(d.Provider),
		StartedAt: ledger.Micro(d.began), Deadline: ledger.Micro(d.deadline()),
	})
	ledger.Restate(book, rules, nil, d.now())
	// This write is never retried: a conflict proves that the live evaluation saw old records.
	if err := d.updateOperation(ctx, book); err != nil {
		unmade := notRecorded(token, rules, d.now())
		if !refusedOutright(err) {
			unmade.recorded, unmade.recordedAt = book, readAt
		}
		return "", errors.Join(err, storeAnswer(ctx, d.pass, unmade))
	}
	return token, nil
}

// notRecorded answers an attempt whose write failed. That may have landed all the same, and the ledger should then
// say that nothing was sent.
func notRecorded(token string, rules ledger.Rules, now time.Time) pendingAnswer {
	unmade := answerTo(token, effect.NotSent("The attempt could not be recorded, so it was not made."), rules, now)
	unmade.reread = true
	return unmade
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

func (d *dispatcher) deadline() time.Time { return d.began.Add(decide.Window(d.call.Provider)) }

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

// sendIfWanted sends, and meanwhile shows that it is under way if the reply is slow to come.
func (d *dispatcher) sendIfWanted(ctx context.Context) (answer effect.Answer, wasSlow bool) {
	if d.call.Part == 0 && !stillWanted(ctx, d.pass, d.began) {
		return effect.NotSent("The request was withdrawn, or could not be read, before the attempt left."), false
	}
	sending, done := context.WithCancel(ctx)
	defer done()
	beside := d.detached()
	timer := d.Clock.AfterFunc(slowSend, func() {
		// Only a first attempt is missing from the stored status. If this write fails, the answer's brings it.
		_ = beside.updateOperation(sending, beside.Ledger())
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
