package fairshare

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"actiongate.dev/actiongate/internal/policy/expr"
)

func requestOf(tenant string, i int) types.NamespacedName {
	return types.NamespacedName{Namespace: tenant, Name: fmt.Sprint(i)}
}

// pool runs passes as the controller's workers would. Each pass does its work, and then waits for finish.
type pool struct {
	*Scheduler
	woken   chan types.NamespacedName
	started chan types.NamespacedName
	finish  chan struct{}
}

func newPool(t *testing.T) *pool {
	p := &pool{woken: make(chan types.NamespacedName, 100), started: make(chan types.NamespacedName, 100), finish: make(chan struct{})}
	p.Scheduler = NewScheduler(func(request types.NamespacedName) { p.woken <- request })
	t.Cleanup(func() { close(p.finish) })
	return p
}

func (p *pool) run(request types.NamespacedName, requester string, urgent bool, work func(context.Context)) {
	go p.Run(context.Background(), request, requester, urgent, func(ctx context.Context) {
		p.started <- request
		work(ctx)
		<-p.finish
	})
	synctest.Wait()
}

func idle(context.Context) {}

func TestAFloodTakesOnlyItsShareOfTheWorkers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(t)
		expect := func(when string, count int) {
			t.Helper()
			if len(p.started) != count {
				t.Fatalf("%s, %d passes have started, not %d", when, len(p.started), count)
			}
		}
		for i := range 20 {
			p.run(requestOf("loud", i), "agent", i == 19, idle)
		}
		expect("with one requester", passesPerRequester)
		p.finish <- struct{}{}
		p.finish <- struct{}{}
		synctest.Wait()
		for _, want := range []types.NamespacedName{requestOf("loud", 19), requestOf("loud", passesPerRequester)} {
			if got := <-p.woken; got != want {
				t.Fatalf("%s was woken, not %s", got, want)
			}
			p.run(want, "agent", false, idle)
		}
		expect("after two have finished", passesPerRequester+2)
		for i := range 40 {
			p.run(requestOf("loud", 100+i), fmt.Sprint("agent-", i), false, idle)
		}
		expect("with many requesters", passesPerTenant+2)
		p.run(requestOf("quiet", 0), "agent", false, idle)
		expect("with another tenant", passesPerTenant+3)
	})
}

func TestAFloodSlowsDownOnlyWhileAnotherTenantIsAtWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const work = 100 * time.Millisecond
		limiter, granted := NewLimiter(1, 1), make(chan int, 10)
		var tasks []*Task
		for i := range 10 {
			tasks = append(tasks, limiter.Queue(Owner{"loud", "agent"}, false, func() { granted <- i }))
		}
		running := <-granted
		restAfterWork := func() time.Duration {
			time.Sleep(work)
			ended := time.Now()
			tasks[running].End()
			running = <-granted
			return time.Since(ended)
		}
		alone := restAfterWork()
		limiter.Queue(Owner{"quiet", "agent"}, false, func() {}).End()
		if got, want := []time.Duration{alone, restAfterWork(), restAfterWork()}, []time.Duration{0, pauseFactor * work, 0}; !slices.Equal(got, want) {
			t.Errorf("it rested for %v, not %v", got, want)
		}
	})
}

func TestOnlyWorkKeepsASlot(t *testing.T) {
	compute := func(ctx context.Context) {
		_ = expr.NewBudget(ctx).Run(func(ctx context.Context) { <-ctx.Done() })
	}
	for name, c := range map[string]struct {
		work  func(context.Context)
		after time.Duration
		frees bool
	}{
		"a call to a provider":       {Yield, 0, true},
		"a stalled write":            {idle, stallTimeout, true},
		"an expression":              {compute, expr.Deadline - time.Millisecond, false},
		"an expression after a call": {func(ctx context.Context) { Yield(ctx); compute(ctx) }, stallTimeout, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			p := newPool(t)
			for i := range passesPerRequester {
				p.run(requestOf("tenant", i), "agent", false, c.work)
			}
			time.Sleep(c.after)
			synctest.Wait()
			p.run(requestOf("tenant", 99), "agent", false, idle)
			if freed := len(p.started) > passesPerRequester; freed != c.frees {
				t.Errorf("%s: its slot is free: %t", name, freed)
			}
			time.Sleep(expr.Deadline)
		})
	}
}

func TestAnEvaluationThatNeverFinishesGetsLittleTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		scheduler, tries := NewScheduler(nil), 0
		pass := func(work func(context.Context)) (err error) {
			scheduler.Run(t.Context(), requestOf("tenant", 0), "agent", false, func(ctx context.Context) { err = expr.NewBudget(ctx).Run(work) })
			return err
		}
		for end := time.Now().Add(24 * time.Hour); time.Now().Before(end); time.Sleep(30 * time.Second) {
			if pass(func(ctx context.Context) { tries++; <-ctx.Done() }) == nil {
				t.Fatal("a pass did not time out")
			}
		}
		if tries < 100 || tries > 160 {
			t.Errorf("it was tried %d times in a day, not about every ten minutes", tries)
		}
		time.Sleep(maxCooldown)
		if err := pass(idle); err != nil {
			t.Errorf("once it is quick again: %v", err)
		}
	})
}
