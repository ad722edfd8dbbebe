package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/rig"
)

const (
	customersPerTenant = 8
	// steadyCustomer never moves or opts out, for the requests that must get through.
	steadyCustomer = "steady"
)

var tenants = []string{"north", "south", "east"}

func (r *run) setUp(ctx context.Context) (err error) {
	if r.outboxes, err = startOutboxes(); err != nil {
		return err
	}
	if r.people, err = r.hirePeople(ctx); err != nil {
		return err
	}
	if r.recorder, err = record(ctx, r.EtcdURL(), r.history, r.fail); err != nil {
		return err
	}
	r.agents = map[string]client.Client{}
	for _, tenant := range tenants {
		if err := r.addTenant(ctx, tenant); err != nil {
			return err
		}
	}
	for i := range 2 {
		if err := r.addReplica(ctx, i); err != nil {
			return err
		}
	}
	var supervising context.Context
	supervising, r.stopSupervising = context.WithCancel(ctx)
	for _, replica := range r.replicas {
		go r.supervise(supervising, replica)
	}
	if err := r.people.enrol(ctx); err != nil {
		return err
	}
	return r.declareCatalog(ctx)
}

func (r *run) tearDown() error {
	err := r.Stop()
	for _, replica := range r.replicas {
		replica.tap.Close()
	}
	if r.outboxes != nil {
		err = errors.Join(err, r.outboxes.close())
	}
	return err
}

func (r *run) addTenant(ctx context.Context, tenant string) (err error) {
	if err := r.AddTenant(ctx, tenant); err != nil {
		return err
	}
	customers := []string{steadyCustomer}
	for i := range customersPerTenant {
		customers = append(customers, customerName(i))
	}
	for _, name := range customers {
		customer := rig.Record("Customer", tenant, name, map[string]any{"email": name + "@example.com"})
		if err := r.Create(ctx, customer); err != nil {
			return err
		}
	}
	if r.people.deliverers[tenant], err = r.Deliverer(ctx, tenant); err != nil {
		return err
	}
	r.agents[tenant], err = r.Agent(ctx, tenant, "agent")
	return err
}

func customerName(i int) string { return fmt.Sprint("customer-", i) }

// changeTheRules edits the policy and the customers every few seconds, until ctx ends.
func (r *run) changeTheRules(ctx context.Context) {
	dice := r.dice("rules")
	// An edit that has begun is finished, so that no customer is left opted out.
	edit := func(what string, object client.Object, spec any) {
		encoded, _ := json.Marshal(spec) // Only plain values go in.
		lasting, cancel := context.WithTimeout(context.WithoutCancel(ctx), r.settle)
		defer cancel()
		r.disturb(lasting, what, func() error { return r.Admin.Patch(lasting, object, rig.MergePatch(`{"spec":%s}`, encoded)) })
	}
	for round, version := 0, 1; ctx.Err() == nil; round++ {
		customer := rig.Record("Customer", oneOf(dice, tenants...), customerName(dice.IntN(customersPerTenant)), nil)
		edit("customer changes address", customer, map[string]string{"email": fmt.Sprintf("moved-%d@example.com", round)})
		pause(ctx, between(dice, 0, 2*time.Second))
		edit("customer opts out", customer, map[string]bool{"emailOptOut": true})
		pause(ctx, between(dice, 0, 2*time.Second))
		edit("customer opts in", customer, map[string]bool{"emailOptOut": false})
		if round%2 == 1 {
			version += dice.IntN(2)
			next := policy(version, dice)
			edit("policy changes", next, next.Spec)
		}
	}
}

// persist repeats a call until the API server gives an answer that is no passing fault, and returns that answer.
func persist(ctx context.Context, call func() error) error {
	for {
		err := call()
		if !passing(err) || ctx.Err() != nil {
			return err
		}
		pause(ctx, 200*time.Millisecond)
	}
}

func passing(err error) bool {
	if apierrors.IsForbidden(err) {
		// A restarted API server forbids everything until it has read the roles. Only the gate's refusals have an outcome.
		return !apierrors.HasStatusCause(err, v1alpha1.CauseOutcome)
	}
	definite := apierrors.IsNotFound(err) || apierrors.IsAlreadyExists(err) || apierrors.IsConflict(err) || malformed(err)
	return err != nil && !definite
}

func malformed(err error) bool { return apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) }

// disturb makes a call that the gate may well refuse, and counts it if it went through.
func (r *run) disturb(ctx context.Context, what string, call func() error) {
	if err := persist(ctx, call); err == nil {
		r.disturbed.add(what)
	} else if malformed(err) || errors.Is(err, context.DeadlineExceeded) {
		r.fail(fmt.Errorf("%s: %w", what, err))
	}
}
