package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/faults/check"
	"actiongate.dev/actiongate/test/provider"
	"actiongate.dev/actiongate/test/rig"
)

const (
	customersPerTenant = 8
	providerTimeout    = time.Second
	// keyRetention leaves room for two resends. The keyed provider really forgets a key after it.
	keyRetention = 16 * time.Second
	hurriedLife  = 4 * time.Second
)

var tenants = []string{"north", "south", "east"}

func (r *run) setUp(ctx context.Context) (err error) {
	r.outboxes = startOutboxes()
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
	plain, keyed := endpoint("plain", r.outboxes.plain), endpoint("keyed", r.outboxes.keyed)
	keyed.Spec.HTTP.Idempotency = &v1alpha1.Idempotency{Header: provider.KeyHeader, Retention: duration(keyRetention)}
	hurried := definition(check.ActionHurried, plain.Name)
	hurried.Spec.ExpiresAfter = duration(hurriedLife)
	if err := r.Declare(ctx, []*v1alpha1.Provider{plain, keyed}, []*v1alpha1.ActionDefinition{
		definition(check.ActionLookup, plain.Name), hurried, definition(check.ActionKeyed, keyed.Name), definition(check.ActionBlind, plain.Name),
	}); err != nil {
		return err
	}
	return r.Create(ctx, policy(1, r.dice("first policy")))
}

func (r *run) tearDown() error {
	err := r.Stop()
	for _, replica := range r.replicas {
		replica.tap.Close()
	}
	r.outboxes.close()
	return err
}

func (r *run) addTenant(ctx context.Context, tenant string) (err error) {
	if err := r.AddTenant(ctx, tenant); err != nil {
		return err
	}
	for i := range customersPerTenant {
		if err := r.Create(ctx, rig.Record("Customer", tenant, customerName(i), map[string]any{"email": customerName(i) + "@example.com"})); err != nil {
			return err
		}
	}
	r.agents[tenant], err = r.Agent(ctx, tenant, "agent")
	return err
}

func customerName(i int) string { return fmt.Sprint("customer-", i) }

func duration(d time.Duration) v1alpha1.Duration { return v1alpha1.Duration(d.String()) }

func endpoint(name string, outbox *provider.Provider) *v1alpha1.Provider {
	p := rig.Provider(name, outbox.URL, duration(providerTimeout))
	// A pause of 30 s or more would only keep requests away from the faults.
	p.Spec.PauseAfterUnknown = 1000000
	return p
}

func definition(action, providerName string) *v1alpha1.ActionDefinition {
	d := rig.Definition(action, providerName, v1alpha1.LevelReview)
	spec, call := &d.Spec, d.Spec.Effect.HTTP
	spec.Authority.Rules = []v1alpha1.Rule{
		{Name: "small", When: fmt.Sprint("targets.quote.spec.amountCents <= ", check.AutonomousUpTo), Level: v1alpha1.LevelAutonomous},
	}
	spec.Facts = []v1alpha1.FactRole{{Role: "customer", Source: rig.Source("Customer"), Name: "${targets.quote.spec.customer}"}}
	spec.Preconditions = append(spec.Preconditions, v1alpha1.Precondition{Name: "accepts-email", Require: "!facts.customer.spec.emailOptOut"})
	spec.Effect.SettleAfter = duration(check.SettleAfter)
	call.JSON.Raw = []byte(`{"reference":"${operation.key}","to":"${facts.customer.spec.email}",` +
		`"text":"${args.message}","amountCents":"${targets.quote.spec.amountCents}"}`)
	if check.HasLookup(action) {
		call.Lookup = &v1alpha1.Lookup{
			HTTPRequest: v1alpha1.HTTPRequest{Path: "/messages", Query: map[string]string{"reference": "${operation.key}"}},
			AppliedWhen: "response.status == 200 && size(response.body.items) > 0",
			AbsentWhen:  "response.status == 200 && size(response.body.items) == 0",
			Receipt:     map[string]string{"id": "${response.body.items[0].id}"},
		}
		spec.Effect.Changes = []v1alpha1.Change{{Target: "quote", Merge: &runtime.RawExtension{Raw: []byte(`{"spec":{"state":"Sent"}}`)}}}
	}
	return d
}

// policy draws limits that move some of the stories' amounts from one level to another.
func policy(version int, dice *rand.Rand) *v1alpha1.ActionPolicy {
	rule := func(level v1alpha1.Level, limits ...int) v1alpha1.Rule {
		return v1alpha1.Rule{Name: string(level), Level: level, When: fmt.Sprintf(check.PolicyCondition, oneOf(dice, limits...))}
	}
	return &v1alpha1.ActionPolicy{
		ObjectMeta: metav1.ObjectMeta{Name: check.PolicyName},
		Spec: v1alpha1.ActionPolicySpec{Version: fmt.Sprint("v", version), Rules: []v1alpha1.Rule{
			rule(v1alpha1.LevelReview, 40000, check.AutonomousUpTo), rule(v1alpha1.LevelQuorum, 800000, 900000), rule(v1alpha1.LevelForbidden, 950000, 1000000),
		}},
	}
}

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
