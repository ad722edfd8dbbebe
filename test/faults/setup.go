package main

import (
	"context"
	"errors"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/test/faults/check"
	"actiongate.dev/actiongate/test/faults/workload"
)

// peopleGroup is the group that the rig lets approve and resolve.
const peopleGroup = "people"

func (r *run) setUp(ctx context.Context) (err error) {
	if r.outboxes, err = startOutboxes(); err != nil {
		return err
	}
	if err := r.addUsers(ctx); err != nil {
		return err
	}
	r.workload.Start(ctx)
	if r.recorder, err = record(ctx, r.EtcdURL(), r.history, r.fail); err != nil {
		return err
	}
	if r.archive {
		if err := r.startArchive(ctx); err != nil {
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
	// All that follows needs the operators' webhooks.
	if err := r.Create(ctx, workload.Enrolments(peopleGroup)...); err != nil {
		return err
	}
	if err := r.Declare(ctx, workload.Providers(r.outboxes.endpoints()), workload.Definitions()); err != nil {
		return err
	}
	return r.Create(ctx, r.workload.Policies()...)
}

// addUsers gives the workload its tenants and its clients.
func (r *run) addUsers(ctx context.Context) (err error) {
	w := r.workload
	w.Admin = r.Admin
	w.Agents, w.Deliverers = map[string]client.Client{}, map[string]client.Client{}
	w.People = map[string]client.Client{}
	for _, name := range workload.Approvers {
		if w.People[name], err = r.Person(name); err != nil {
			return err
		}
	}
	// A freeze of all tenants takes the right in the operator's namespace.
	if err := r.Create(ctx, &rbacv1.RoleBinding{
		ObjectMeta: metav1.ObjectMeta{Namespace: check.OperatorNamespace, Name: peopleGroup},
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: "actiongate-approver"},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.GroupKind, Name: peopleGroup}},
	}); err != nil {
		return err
	}
	for _, tenant := range workload.Tenants {
		if err := r.AddTenant(ctx, tenant); err != nil {
			return err
		}
		if err := r.Create(ctx, workload.Customers(tenant)...); err != nil {
			return err
		}
		if w.Deliverers[tenant], err = r.Deliverer(ctx, tenant); err != nil {
			return err
		}
		if w.Agents[tenant], err = r.ServiceAccount(ctx, tenant, "agent"); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) tearDown() error {
	err := r.Stop()
	for _, replica := range r.replicas {
		replica.tap.Close()
	}
	if r.database != nil {
		// A fault may still have it.
		r.database.Lock()
		defer r.database.Unlock()
		err = errors.Join(err, r.database.Server.Stop())
	}
	if r.outboxes != nil {
		err = errors.Join(err, r.outboxes.close())
	}
	return err
}
