package main

import (
	"context"
	"log"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/faults/check"
	"actiongate.dev/actiongate/test/rig"
)

// resolverPatience leaves time for a new attempt's deadline and settleAfter, twice over.
const resolverPatience = 30 * time.Second

// endEverything has a resolver end whatever is open, while the broken parts still fail.
// What is left is the checker's to report.
func (r *run) endEverything(ctx context.Context) error {
	refused := map[check.Name]error{}
	_ = wait.PollUntilContextTimeout(ctx, 500*time.Millisecond, resolverPatience, true, func(ctx context.Context) (bool, error) {
		var open []check.Name
		for _, left := range r.history.Unended() {
			open = append(open, left.Request)
		}
		clear(refused)
		for _, name := range slices.Compact(open) {
			if err := r.people.end(ctx, name); err != nil {
				refused[name] = err
			}
		}
		return len(open) == 0 && r.acting.idle(), nil
	})
	for name, err := range refused {
		log.Printf("the resolver could not end %s: %v", name, err)
	}
	return nil
}

// end takes the one step that the request's state calls for.
func (p *people) end(ctx context.Context, name check.Name) error {
	request, latest := p.run.history.Latest(name)
	switch operation := latest.Object; {
	case operation.Begun() && !check.Final(operation.Status.Phase):
		return p.abandon(ctx, name)
	case operation.Status.Phase == check.Partial, operation.Status.Phase == check.Unknown:
		if time.Now().Before(settledAt(operation)) {
			return nil
		}
		return p.sayWhatHappened(ctx, name, operation, p.members[0], false)
	case request.Deleted, request.Object.Spec.Cancel, check.Final(request.Object.Status.Phase):
		return nil
	}
	object := &v1alpha1.ActionRequest{ObjectMeta: metav1.ObjectMeta{Namespace: name.Namespace, Name: name.Name}}
	err := p.members[0].Patch(ctx, object, rig.MergePatch(`{"spec":{"cancel":true}}`))
	if err == nil {
		p.run.disturbed.add("resolver cancels")
	}
	return err
}

// abandon gives up an Operation's later parts. It replaces any resolution that has been used.
func (p *people) abandon(ctx context.Context, name check.Name) error {
	object := &v1alpha1.Operation{ObjectMeta: metav1.ObjectMeta{Namespace: name.Namespace, Name: name.Name}}
	return p.members[0].Patch(ctx, object, rig.MergePatch(
		`{"spec":{"resolution":{"abandon":true,"evidence":%q,"outcome":null,"retry":null,"attempt":null}}}`, p.evidence()))
}

// useUpBudgets asks for exactly the room that each sum should have left, which shows a debit that was never released.
func (r *run) useUpBudgets(ctx context.Context) error {
	if len(r.history.Unended()) > 0 {
		return nil
	}
	r.quiet = time.Now()
	var asking wait.Group
	for sum, room := range r.history.Room(r.log()) {
		if room <= 0 {
			continue
		}
		s := r.newScene(r.dice("room", sum), "quote-", check.ActionBudgeted)
		s.sum, s.cents = sum, room
		asking.Start(func() {
			s.open(ctx)
			s.awaitLong(ctx, answered)
		})
	}
	asking.Wait()
	// On a busy machine, even one of these calls may time out.
	return r.endEverything(ctx)
}
