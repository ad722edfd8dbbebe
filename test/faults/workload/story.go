package workload

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/faults/check"
	"actiongate.dev/actiongate/test/rig"
)

// agentTimeout is how long an agent waits for one request before it turns to the next.
const agentTimeout = 8 * time.Second

// storiesPerSum makes about twice as many requests race for a budget's sum as it has room for.
const storiesPerSum = 60

// Story is one quote, a request for it, and at most one twist.
type Story struct {
	// Quote is the quote's name.
	Quote string

	workload                 *Workload
	rng                      *rand.Rand
	request                  check.Name
	action, customer, pinned string
	cents                    int64
	// sum is the budget's sum that the quote counts toward.
	sum string
}

// Tell plays the story with a number. It returns once the agent has its answer, or has stopped waiting.
func (w *Workload) Tell(ctx context.Context, number int) {
	w.beginControl(ctx, number)
	rng := w.Rand("story", number)
	s := &Story{
		workload: w, rng: rng, request: check.Name{Namespace: OneOf(rng, Tenants...), Name: fmt.Sprint("r", number)},
		action: w.Mix.Actions.Draw(rng), Quote: fmt.Sprint("quote-", number),
		customer: customerName(rng.IntN(customersPerTenant)), pinned: OneOf(rng, "", "", "", "1"),
		sum: fmt.Sprint(number / storiesPerSum),
	}
	s.cents = s.drawAmount()
	twist, moment, delay := w.Mix.Twists.Draw(rng), OneOf(rng, moments...), Between(rng, 0, 100*time.Millisecond)
	s.open(ctx)
	if twist.apply != nil {
		s.await(ctx, moment)
		w.Cluster.Sleep(ctx, delay)
		s.take(ctx, twist)
	}
	s.await(ctx, answered)
}

func (s *Story) drawAmount() int64 {
	if s.action == check.ActionBudgeted {
		return 1 + s.rng.Int64N(check.BudgetLimit/2)
	}
	return s.workload.Mix.Amounts.Draw(s.rng) - s.rng.Int64N(check.AutonomousUpTo)
}

// open makes the quote and the request, or ends the run.
func (s *Story) open(ctx context.Context) {
	w := s.workload
	err := client.IgnoreAlreadyExists(w.retry(ctx, func() error { return s.createQuote(ctx) }))
	if err == nil {
		err = w.retry(ctx, func() error { return s.submit(ctx, "", s.Message()) })
	}
	if err != nil {
		w.Cluster.Fail(fmt.Errorf("story %s: %w", s.request, err))
	}
}

func (s *Story) take(ctx context.Context, twist Twist) {
	if twist.apply != nil {
		s.workload.try(ctx, twist.name, func() error { return twist.apply(s, ctx) })
	}
}

func (s *Story) createQuote(ctx context.Context) error {
	quote := rig.Quote(s.request.Namespace, s.Quote, s.customer, s.cents)
	quote.SetLabels(map[string]string{check.BudgetLabel: s.sum})
	return s.workload.Admin.Create(ctx, quote)
}

// Message is the text that the story's first request asks to send.
func (s *Story) Message() string { return "Here is " + s.Quote }

func (s *Story) agent() client.Client { return s.workload.Agents[s.request.Namespace] }

// submit makes a request under the story's name and a suffix. It takes AlreadyExists for success, as an agent
// that retries does.
func (s *Story) submit(ctx context.Context, suffix, message string) error {
	request := rig.Request(s.request.Namespace, s.request.Name+suffix, s.action, s.Quote, message)
	request.Spec.Targets[0].Version = s.pinned
	if s.action == check.ActionRecord {
		request.Spec.Targets[0].Role = string(check.RoleQuote)
		record := v1alpha1.TargetReference{Role: string(check.RoleRecord), Name: s.Quote}
		request.Spec.Targets = append(request.Spec.Targets, record)
	}
	return client.IgnoreAlreadyExists(s.agent().Create(ctx, request))
}

// moment is a point in a request's life.
type moment func(check.Version[check.Request], check.Version[check.Operation]) bool

var moments = []moment{
	func(check.Version[check.Request], check.Version[check.Operation]) bool { return true },
	taken,
	func(_ check.Version[check.Request], o check.Version[check.Operation]) bool { return o.Revision > 0 },
	answered,
}

func taken(r check.Version[check.Request], o check.Version[check.Operation]) bool {
	return r.Object.Status.Approval != "" || o.Revision > 0
}

func answered(r check.Version[check.Request], _ check.Version[check.Operation]) bool {
	return r.Deleted || check.Final(r.Object.Status.Phase) || r.Object.Status.Phase == check.Unknown
}

// await gives up without complaint: whether a request settles is the checker's to say.
func (s *Story) await(ctx context.Context, reached moment) {
	s.awaitFor(ctx, agentTimeout, func(r check.Version[check.Request], o check.Version[check.Operation]) bool {
		return reached(r, o) || answered(r, o)
	})
}

// awaitLong waits for longer than any other fault lasts.
func (s *Story) awaitLong(ctx context.Context, reached moment) { s.awaitFor(ctx, time.Minute, reached) }

func (s *Story) awaitFor(ctx context.Context, timeout time.Duration, reached moment) {
	w := s.workload
	w.Cluster.Await(ctx, s.request, timeout, func() bool { return reached(w.History.Latest(s.request)) })
}
