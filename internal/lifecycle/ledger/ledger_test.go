package ledger_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/test/property"
)

const (
	window      = 10 * time.Second
	settleAfter = time.Minute
	retention   = 3 * time.Minute
)

var epoch = time.Unix(1800000000, 0)

// world is a ledger, writers who do as it says, and a provider that knows what really happened.
type world struct {
	ledger   v1alpha1.Ledger
	provider *v1alpha1.ProviderIdentity
	now      time.Time
	calls    []*call
	effects  int
	// keyKnownUntil is when the provider forgets the idempotency key.
	keyKnownUntil time.Time
}

// call is an attempt on its way. The provider may take it up at any time until it has settled, or never.
type call struct {
	token    string
	deadline time.Time
	truth    v1alpha1.Result
	reported bool
}

func newWorld(keyed bool) *world {
	w := &world{now: epoch, provider: &v1alpha1.ProviderIdentity{Name: "p", UID: "u"}}
	w.ledger.Parts = []v1alpha1.Part{{Name: "the call"}}
	if keyed {
		w.provider.Idempotency = &v1alpha1.Idempotency{Header: "Idempotency-Key", Retention: v1alpha1.Duration(retention.String())}
	}
	return w
}

func (w *world) rules() ledger.Rules {
	return ledger.Rules{SettleAfter: settleAfter, Window: window, ResendBefore: ledger.ResendBefore(&w.ledger, w.provider, epoch, settleAfter)}
}

func (w *world) next() ledger.Step { return ledger.Next(&w.ledger, w.rules(), w.now) }

// send makes an attempt if the ledger allows one.
func (w *world) send() bool {
	step := w.next()
	if resend := step.Kind == ledger.Investigate && !step.At.IsZero(); step.Kind != ledger.Send && !resend || w.now.Before(step.At) {
		return false
	}
	c := &call{token: fmt.Sprint("token-", len(w.calls)), deadline: w.now.Add(window)}
	w.calls = append(w.calls, c)
	ledger.Record(&w.ledger, v1alpha1.Attempt{Token: c.token, StartedAt: ledger.Micro(w.now), Deadline: ledger.Micro(c.deadline), Provider: w.provider})
	return true
}

func (w *world) arrive(c *call, result v1alpha1.Result) {
	if c.truth != "" || !w.now.Before(c.deadline.Add(settleAfter)) {
		return
	}
	if c.truth = result; result == v1alpha1.ResultApplied && !w.now.Before(w.keyKnownUntil) {
		if w.effects++; w.provider.Idempotency != nil {
			w.keyKnownUntil = w.now.Add(retention)
		}
	}
}

// report stores what the writer learnt, however late: the truth, or nothing.
func (w *world) report(c *call, lost bool) {
	answer := effect.Answer{Result: c.truth}
	if lost || c.truth == "" {
		answer.Result = v1alpha1.ResultUnknown
	}
	if !c.reported {
		c.reported = true
		ledger.Store(&w.ledger, c.token, answer, w.rules(), w.now)
	}
}

func (w *world) lookUp() {
	switch step := w.next(); {
	case step.Kind != ledger.Investigate:
	case w.effects > 0:
		ledger.NoteLookup(&w.ledger, 0, w.ledger.AttemptCount, effect.Answer{Result: v1alpha1.ResultApplied}, w.now)
	case !w.now.Before(step.SettledAt):
		ledger.NoteLookup(&w.ledger, 0, w.ledger.AttemptCount, effect.Answer{Result: v1alpha1.ResultNotApplied}, w.now)
	}
}

func (w *world) step(t *rapid.T) {
	move := rapid.SampledFrom([]string{"send", "arrive", "report", "wait", "send", "wait", "look up", "cancel"}).Draw(t, "move")
	switch {
	case move == "send" || len(w.calls) == 0:
		w.send()
	case move == "arrive":
		w.arrive(rapid.SampledFrom(w.calls).Draw(t, "call"),
			rapid.SampledFrom([]v1alpha1.Result{v1alpha1.ResultApplied, v1alpha1.ResultNotApplied, v1alpha1.ResultRejected}).Draw(t, "result"))
	case move == "report":
		w.report(rapid.SampledFrom(w.calls).Draw(t, "call"), rapid.Bool().Draw(t, "lost"))
	case move == "wait":
		w.now = w.now.Add(rapid.SampledFrom([]time.Duration{window, settleAfter, time.Second, settleAfter - time.Second, retention}).Draw(t, "wait"))
	case move == "look up":
		w.lookUp()
	case move == "cancel":
		ledger.Close(&w.ledger, v1alpha1.State{Phase: v1alpha1.PhaseCancelled}, w.now)
	}
	ledger.Restate(&w.ledger, w.rules(), nil, w.now)
}

// extends reports whether a ledger still has every entry of an earlier one, with nothing changed but an answer that was missing.
func extends(now, before *v1alpha1.Ledger) bool {
	if len(now.Attempts) < len(before.Attempts) || len(now.Findings) < len(before.Findings) {
		return false
	}
	for i, attempt := range before.Attempts {
		if attempt.Token != now.Attempts[i].Token || attempt.AnsweredAt != nil && !reflect.DeepEqual(attempt, now.Attempts[i]) {
			return false
		}
	}
	return slices.Equal(before.Findings, now.Findings[:len(before.Findings)])
}

func TestTheLedgerAllowsOneEffectAndNeverLies(t *testing.T) {
	endings := map[v1alpha1.Phase]int{}
	property.Check(t, func(t *rapid.T) {
		w := newWorld(rapid.Bool().Draw(t, "keyed"))
		for range 60 {
			before := w.ledger.DeepCopy()
			w.step(t)
			switch phase := w.ledger.Phase; {
			case w.effects > 1:
				t.Fatalf("two effects: %+v", w.ledger)
			case phase.Final() && (phase == v1alpha1.PhaseConfirmed) != (w.effects == 1):
				t.Fatalf("%s with %d effects", phase, w.effects)
			case before.Phase.Final() && (before.State != w.ledger.State || !reflect.DeepEqual(before.Evidence, w.ledger.Evidence)):
				t.Fatalf("an ending changed from %+v to %+v", before, w.ledger)
			case !extends(&w.ledger, before):
				t.Fatalf("evidence was lost from %+v to %+v", before, w.ledger)
			}
		}
		endings[w.ledger.Phase]++
	})
	for _, phase := range []v1alpha1.Phase{v1alpha1.PhaseConfirmed, v1alpha1.PhaseFailed, v1alpha1.PhaseCancelled, v1alpha1.PhaseOutcomeUnknown} {
		if endings[phase] == 0 {
			t.Errorf("no case ended %s: %v", phase, endings)
		}
	}
}

func TestTheLedgerEndsOnceTheFaultsStop(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		w := newWorld(rapid.Bool().Draw(t, "keyed"))
		for range rapid.IntRange(0, 30).Draw(t, "faulty steps") {
			w.step(t)
		}
		w.now = w.now.Add(2 * time.Hour)
		w.lookUp()
		if w.send() {
			last := w.calls[len(w.calls)-1]
			w.arrive(last, v1alpha1.ResultApplied)
			w.report(last, false)
		}
		if ledger.Restate(&w.ledger, w.rules(), nil, w.now); !w.ledger.Phase.Final() {
			t.Fatalf("it is stuck: %+v", w.ledger)
		}
	})
}

func TestAMonthOfTriesFitsAndNoneIsDropped(t *testing.T) {
	w := newWorld(false)
	for w.now.Before(epoch.Add(30 * 24 * time.Hour)) {
		w.send()
		last := w.calls[len(w.calls)-1]
		w.arrive(last, v1alpha1.ResultNotApplied)
		w.report(last, false)
		w.now = w.next().At
	}
	if ledger.Full(&w.ledger) || len(w.ledger.Attempts) != len(w.calls) || len(w.calls) <= 50 {
		t.Errorf("%d of %d attempts are kept, and the ledger's being full is %t", len(w.ledger.Attempts), len(w.calls), ledger.Full(&w.ledger))
	}
	for range ledger.MaxAttempts - len(w.calls) {
		ledger.Record(&w.ledger, v1alpha1.Attempt{})
	}
	if !ledger.Full(&w.ledger) {
		t.Error("the ledger has no limit")
	}
}

func TestAnAnswerThatComesAfterTheEndingIsKept(t *testing.T) {
	w := newWorld(false)
	w.send()
	w.arrive(w.calls[0], v1alpha1.ResultApplied)
	w.now = w.now.Add(window)
	w.lookUp()
	ledger.Restate(&w.ledger, w.rules(), nil, w.now)
	w.report(w.calls[0], false)
	if book := w.ledger; book.Phase != v1alpha1.PhaseConfirmed || book.Attempts[0].Result != v1alpha1.ResultApplied || len(book.Findings) != 1 {
		t.Errorf("got %+v", book)
	}
}

func TestAnOutcomeThatALateAnswerSettlesWasUnknown(t *testing.T) {
	for delay, want := range map[time.Duration]bool{0: false, window: true} {
		w := newWorld(false)
		w.send()
		w.arrive(w.calls[0], v1alpha1.ResultApplied)
		w.now = w.now.Add(delay)
		ledger.Restate(&w.ledger, w.rules(), nil, w.now)
		w.report(w.calls[0], false)
		if ledger.Restate(&w.ledger, w.rules(), nil, w.now); ledger.WasUnknown(&w.ledger) != want {
			t.Errorf("after %s: want %t of %+v", delay, want, w.ledger)
		}
	}
}

func TestAResendNeedsTheSameProviderAndPromise(t *testing.T) {
	for name, c := range map[string]struct {
		change  func(*v1alpha1.ProviderIdentity)
		allowed bool
	}{
		"nothing changed":    {func(*v1alpha1.ProviderIdentity) {}, true},
		"another URL":        {change: func(p *v1alpha1.ProviderIdentity) { p.Hash = "other" }},
		"made again":         {change: func(p *v1alpha1.ProviderIdentity) { p.UID = "other" }},
		"another header":     {change: func(p *v1alpha1.ProviderIdentity) { p.Idempotency.Header = "Other" }},
		"no promise":         {change: func(p *v1alpha1.ProviderIdentity) { p.Idempotency = nil }},
		"too short a memory": {change: func(p *v1alpha1.ProviderIdentity) { p.Idempotency.Retention = "79s" }},
	} {
		w := newWorld(true)
		w.send()
		w.now, w.provider = w.now.Add(window), w.provider.DeepCopy()
		if c.change(w.provider); w.send() != c.allowed {
			t.Errorf("%s: want %t", name, c.allowed)
		}
	}
}

func TestTheEndingFollowsFromTheParts(t *testing.T) {
	const applied, rejected = v1alpha1.ResultApplied, v1alpha1.ResultRejected
	for want, results := range map[v1alpha1.Phase][]v1alpha1.Result{
		v1alpha1.PhaseConfirmed:  {applied, applied, applied},
		v1alpha1.PhasePartial:    {applied, rejected, applied},
		v1alpha1.PhaseFailed:     {rejected, "", ""},
		v1alpha1.PhaseDispatched: {applied, rejected, ""},
	} {
		l := &v1alpha1.Ledger{}
		for _, result := range results {
			l.Parts = append(l.Parts, v1alpha1.Part{Result: result})
		}
		if ledger.Restate(l, ledger.Rules{}, nil, epoch); l.Phase != want {
			t.Errorf("%q: got %s, want %s", results, l.Phase, want)
		}
	}
}
