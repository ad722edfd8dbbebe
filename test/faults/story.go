package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/faults/check"
	"actiongate.dev/actiongate/test/rig"
)

// attention is how long an agent waits for one request before it turns to the next.
const attention = 8 * time.Second

// storiesPerSum makes about twice as many requests race for a budget's sum as it has room for.
const storiesPerSum = 60

// story is one quote, a request for it, and at most one twist.
type story struct {
	run  *run
	dice *rand.Rand
	check.Name
	agent                           client.Client
	action, quote, customer, pinned string
	cents                           int64
	// sum is the budget's sum that the quote counts toward.
	sum string
}

func (r *run) newStory(number int) *story {
	dice := r.dice("story", number)
	tenant := oneOf(dice, tenants...)
	s := &story{
		run: r, dice: dice, Name: check.Name{Namespace: tenant, Name: fmt.Sprint("r", number)}, agent: r.agents[tenant],
		action: r.mix.actions.draw(dice), quote: fmt.Sprint("quote-", number), customer: customerName(dice.IntN(customersPerTenant)),
		pinned: oneOf(dice, "", "", "", "1"), sum: fmt.Sprint(number / storiesPerSum),
	}
	s.cents = s.drawAmount()
	return s
}

func (s *story) drawAmount() int64 {
	if s.action == check.ActionBudgeted {
		return 1 + s.dice.Int64N(check.BudgetLimit/2)
	}
	return s.run.mix.amounts.draw(s.dice) - s.dice.Int64N(check.AutonomousUpTo)
}

// tell calls done once the agent has turned away.
func (s *story) tell(ctx context.Context, done func()) {
	defer done()
	twist, moment, delay := s.run.mix.twists.draw(s.dice), oneOf(s.dice, moments...), between(s.dice, 0, 100*time.Millisecond)
	s.open(ctx)
	if twist.apply != nil {
		s.await(ctx, moment)
		pause(ctx, delay)
		s.take(ctx, twist)
	}
	s.await(ctx, answered)
}

// open makes the quote and the request, or ends the run.
func (s *story) open(ctx context.Context) {
	if err := s.begin(ctx); err != nil {
		s.run.fail(fmt.Errorf("story %s: %w", s.Name, err))
	}
}

func (s *story) take(ctx context.Context, twist twist) {
	if twist.apply != nil {
		s.run.disturb(ctx, twist.name, func() error { return twist.apply(s, ctx) })
	}
}

func (s *story) begin(ctx context.Context) error {
	if err := client.IgnoreAlreadyExists(persist(ctx, func() error { return s.createQuote(ctx) })); err != nil {
		return err
	}
	return persist(ctx, func() error { return s.submit(ctx, s.Name.Name, s.message()) })
}

func (s *story) createQuote(ctx context.Context) error {
	quote := rig.Quote(s.Namespace, s.quote, s.customer, s.cents)
	quote.SetLabels(map[string]string{check.BudgetLabel: s.sum})
	return s.run.Admin.Create(ctx, quote)
}

func (s *story) message() string { return "Here is " + s.quote }

// submit takes AlreadyExists for success, as an agent that retries does.
func (s *story) submit(ctx context.Context, name, message string) error {
	request := rig.Request(s.Namespace, name, s.action, s.quote, message)
	request.Spec.Targets[0].Version = s.pinned
	if s.action == check.ActionRecord {
		request.Spec.Targets[0].Role = string(check.RoleQuote)
		record := v1alpha1.TargetReference{Role: string(check.RoleRecord), Name: s.quote}
		request.Spec.Targets = append(request.Spec.Targets, record)
	}
	return client.IgnoreAlreadyExists(s.agent.Create(ctx, request))
}

func (s *story) meta() metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: s.Namespace, Name: s.Name.Name}
}

// moment is a point in a request's life.
type moment func(check.Version[check.Request], check.Version[check.Operation]) bool

var moments = []moment{
	func(check.Version[check.Request], check.Version[check.Operation]) bool { return true },
	func(r check.Version[check.Request], o check.Version[check.Operation]) bool {
		return r.Object.Status.Approval != "" || o.Revision > 0
	},
	func(_ check.Version[check.Request], o check.Version[check.Operation]) bool { return o.Revision > 0 },
	answered,
}

func answered(r check.Version[check.Request], _ check.Version[check.Operation]) bool {
	return r.Deleted || check.Final(r.Object.Status.Phase) || r.Object.Status.Phase == check.Unknown
}

// await gives up without complaint: whether a request settles is the checker's to say.
func (s *story) await(ctx context.Context, reached moment) {
	s.poll(ctx, attention, func(request check.Version[check.Request], operation check.Version[check.Operation]) bool {
		return reached(request, operation) || answered(request, operation)
	})
}

// awaitLong outwaits the other faults.
func (s *story) awaitLong(ctx context.Context, reached moment) { s.poll(ctx, time.Minute, reached) }

func (s *story) poll(ctx context.Context, patience time.Duration, reached moment) {
	_ = wait.PollUntilContextTimeout(ctx, 20*time.Millisecond, patience, true, func(context.Context) (bool, error) {
		return reached(s.run.history.Latest(s.Name)), nil
	})
}

// twist is something that an agent or a colleague does to a request under way. It is repeated after a passing fault.
type twist struct {
	name  string
	apply func(*story, context.Context) error
}

var (
	retry = twist{"agent retries", func(s *story, ctx context.Context) error { return s.submit(ctx, s.Name.Name, s.message()) }}

	rename = twist{"agent retries under a new name", func(s *story, ctx context.Context) error {
		return s.submit(ctx, s.Name.Name+"-again", s.message())
	}}
	rival = twist{"agent asks for something else on the same quote", func(s *story, ctx context.Context) error {
		return s.submit(ctx, s.Name.Name+"-rival", "Another word on "+s.quote)
	}}
	insist = twist{"agent retries with new keys and new words", func(s *story, ctx context.Context) error {
		for i, message := range []string{s.message(), "Once more, " + s.quote, "Once more, " + s.quote} {
			if err := s.submit(ctx, fmt.Sprint(s.Name.Name, "-try-", i), message); err != nil {
				return err
			}
		}
		return nil
	}}
	cancel = twist{"agent cancels", func(s *story, ctx context.Context) error {
		return s.agent.Patch(ctx, &v1alpha1.ActionRequest{ObjectMeta: s.meta()}, rig.MergePatch(`{"spec":{"cancel":true}}`))
	}}
	remove = twist{"agent deletes", (*story).delete}

	recreate  = twist{"agent deletes and retries", func(s *story, ctx context.Context) error { return s.replace(ctx, s.message()) }}
	reuseName = twist{"agent deletes and reuses the name", func(s *story, ctx context.Context) error { return s.replace(ctx, "Second thoughts") }}

	editQuote = twist{"quote changes", func(s *story, ctx context.Context) error {
		return s.run.Admin.Patch(ctx, rig.Record("Quote", s.Namespace, s.quote, nil), rig.MergePatch(`{"spec":{"amountCents":%d}}`, s.drawAmount()))
	}}
	replaceQuote = twist{"quote is deleted and made again", func(s *story, ctx context.Context) error {
		if err := s.run.Admin.Delete(ctx, rig.Record("Quote", s.Namespace, s.quote, nil)); err != nil && !apierrors.IsNotFound(err) {
			return err
		}
		return s.createQuote(ctx)
	}}
	removeApproval = twist{"Approval is deleted", func(s *story, ctx context.Context) error {
		request, _ := s.run.history.Latest(s.Name)
		approval := &v1alpha1.Approval{ObjectMeta: s.meta()}
		if name := request.Object.Status.Approval; name != "" { // Otherwise there is none to find.
			approval.Name = name
		}
		return s.run.Admin.Delete(ctx, approval)
	}}
)

func (s *story) delete(ctx context.Context) error {
	return client.IgnoreNotFound(s.agent.Delete(ctx, &v1alpha1.ActionRequest{ObjectMeta: s.meta()}))
}

func (s *story) replace(ctx context.Context, message string) error {
	if err := s.delete(ctx); err != nil {
		return err
	}
	return s.submit(ctx, s.Name.Name, message)
}
