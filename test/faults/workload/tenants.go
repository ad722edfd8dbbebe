package workload

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/test/rig"
)

const (
	customersPerTenant = 8
	// steadyCustomer never moves or opts out, for the requests that must get through.
	steadyCustomer = "steady"
	// editTimeout is longer than any outage of the API server.
	editTimeout = 3 * time.Minute
)

// Tenants are the namespaces. Each has one agent.
var Tenants = []string{"north", "south", "east"}

// Customers returns a tenant's customers, for the caller to create.
func Customers(tenant string) (customers []client.Object) {
	names := []string{steadyCustomer}
	for i := range customersPerTenant {
		names = append(names, customerName(i))
	}
	for _, name := range names {
		spec := map[string]any{"email": name + "@example.com", "emailOptOut": false}
		customers = append(customers, rig.Record("Customer", tenant, name, spec))
	}
	return customers
}

func customerName(i int) string { return fmt.Sprint("customer-", i) }

// EditPolicyAndCustomers edits them every few seconds, until ctx ends.
func (w *Workload) EditPolicyAndCustomers(ctx context.Context) {
	rng := w.Rand("rules")
	// An edit that has begun is finished, so that no customer is left opted out.
	edit := func(event string, object client.Object, spec any) {
		encoded, _ := json.Marshal(spec) // Only plain values go in.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), editTimeout)
		defer cancel()
		w.try(ctx, event, func() error { return w.Admin.Patch(ctx, object, rig.MergePatch(`{"spec":%s}`, encoded)) })
	}
	for round, version := 0, 1; ctx.Err() == nil; round++ {
		customer := rig.Record("Customer", OneOf(rng, Tenants...), customerName(rng.IntN(customersPerTenant)), nil)
		address := fmt.Sprintf("moved-%d@example.com", round)
		edit("customer changes address", customer, map[string]string{"email": address})
		w.Cluster.Sleep(ctx, Between(rng, 0, 2*time.Second))
		edit("customer opts out", customer, map[string]bool{"emailOptOut": true})
		w.Cluster.Sleep(ctx, Between(rng, 0, 2*time.Second))
		edit("customer opts in", customer, map[string]bool{"emailOptOut": false})
		if round%2 == 1 {
			version += rng.IntN(2)
			next := policy(version, rng)
			edit("policy changes", next, next.Spec)
		}
	}
}
