package rig

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
)

const peopleGroup = "people"

// AddTenant creates a namespace in which, by the shipped roles, its own ServiceAccounts may request and every Person
// may approve. Beyond those roles, its ServiceAccounts may delete requests and write the benchmark's Plain kind.
func (r *Rig) AddTenant(ctx context.Context, name string) error {
	extra := &rbacv1.Role{ObjectMeta: metav1.ObjectMeta{Namespace: name, Name: "rig-agent"}, Rules: []rbacv1.PolicyRule{
		{APIGroups: []string{v1alpha1.Group}, Resources: []string{"actionrequests"}, Verbs: []string{"delete"}},
		{
			APIGroups: []string{RecordGroup}, Resources: []string{"plains", "plains/status"},
			Verbs: []string{"create", "update"},
		},
	}}
	agents := rbacv1.Subject{Kind: rbacv1.GroupKind, Name: "system:serviceaccounts:" + name}
	return r.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}, extra,
		binding(name, "Role", extra.Name, agents),
		binding(name, "ClusterRole", "actiongate-requester", agents),
		binding(name, "ClusterRole", "actiongate-approver", rbacv1.Subject{Kind: rbacv1.GroupKind, Name: peopleGroup}))
}

func binding(tenant, kind, role string, holder rbacv1.Subject) client.Object {
	return &rbacv1.RoleBinding{
		ObjectMeta: metav1.ObjectMeta{Namespace: tenant, Name: role},
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: kind, Name: role},
		Subjects:   []rbacv1.Subject{holder},
	}
}

// Deliverer is the ServiceAccount that carries signed decisions to a tenant, as Flux would.
func (r *Rig) Deliverer(ctx context.Context, tenant string) (*Identity, error) {
	account := rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Namespace: tenant, Name: "gitops"}
	if err := r.Create(ctx, binding(tenant, "ClusterRole", "actiongate-deliverer", account)); err != nil {
		return nil, err
	}
	return r.ServiceAccount(ctx, tenant, account.Name)
}

// Person is a user who may approve and resolve in every tenant from AddTenant.
func (r *Rig) Person(name string) (*Identity, error) { return r.User(name, peopleGroup) }
