// Package rig sets the stage that the benchmark and the fault runs share: a local cluster with the
// sample's kinds, tenants, and agents and people who hold only the shipped roles.
package rig

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
)

const (
	peopleGroup    = "people"
	credentialName = "outbox"
	// extraRole is what agents may do here beyond the shipped role.
	extraRole = "rig-agent"
)

// Rig is a running cluster with no operator yet.
type Rig struct {
	*localcluster.Cluster
	Admin client.WithWatch
}

// Start runs a cluster in dir, from the checkout that holds the working directory.
func Start(ctx context.Context, dir string, apiServerFlags ...string) (*Rig, error) {
	log.SetLogger(logr.Discard())
	root, err := localcluster.FindRoot()
	if err != nil {
		return nil, err
	}
	cluster, err := localcluster.Start(ctx, localcluster.Options{Root: root, Dir: dir, APIServerFlags: apiServerFlags})
	if err != nil {
		return nil, err
	}
	r := &Rig{Cluster: cluster}
	if err := r.furnish(ctx); err != nil {
		return nil, errors.Join(err, cluster.Stop())
	}
	return r, nil
}

func (r *Rig) furnish(ctx context.Context) error {
	scheme := runtime.NewScheme()
	err := errors.Join(clientgoscheme.AddToScheme(scheme), v1alpha1.AddToScheme(scheme), r.InstallSample(ctx, localcluster.SampleKinds))
	if err != nil {
		return err
	}
	config := rest.CopyConfig(r.Config)
	config.QPS = -1
	if r.Admin, err = client.NewWithWatch(config, client.Options{Scheme: scheme}); err != nil {
		return err
	}
	targets := metav1.ObjectMeta{Name: "rig-targets"}
	return r.Create(ctx,
		&corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Namespace: localcluster.Namespace, Name: credentialName, Labels: map[string]string{v1alpha1.LabelCredential: "true"}},
			StringData: map[string]string{"token": "loopback-only"},
		},
		&rbacv1.ClusterRole{ObjectMeta: targets, Rules: []rbacv1.PolicyRule{
			{APIGroups: []string{RecordGroup}, Resources: []string{"quotes", "customers"}, Verbs: []string{"get", "list", "watch", "patch"}},
		}},
		&rbacv1.ClusterRoleBinding{ObjectMeta: targets, RoleRef: clusterRole(targets.Name), Subjects: []rbacv1.Subject{
			{Kind: rbacv1.ServiceAccountKind, Namespace: localcluster.Namespace, Name: localcluster.ServiceAccount},
		}},
		&rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: extraRole}, Rules: []rbacv1.PolicyRule{
			{APIGroups: []string{v1alpha1.Group}, Resources: []string{"actionrequests"}, Verbs: []string{"delete"}},
			{APIGroups: []string{RecordGroup}, Resources: []string{"plains", "plains/status"}, Verbs: []string{"create", "update"}},
		}},
	)
}

// Create creates objects as the administrator.
func (r *Rig) Create(ctx context.Context, objects ...client.Object) error {
	for _, object := range objects {
		if err := r.Admin.Create(ctx, object, client.FieldValidation("Strict")); err != nil {
			return fmt.Errorf("creating %T %s: %w", object, object.GetName(), err)
		}
	}
	return nil
}

// AddTenant creates a namespace in which its own ServiceAccounts may request and every Person may approve.
func (r *Rig) AddTenant(ctx context.Context, name string) error {
	bind := func(role, group string) client.Object {
		return &rbacv1.RoleBinding{
			ObjectMeta: metav1.ObjectMeta{Namespace: name, Name: role},
			RoleRef:    clusterRole(role),
			Subjects:   []rbacv1.Subject{{APIGroup: rbacv1.GroupName, Kind: rbacv1.GroupKind, Name: group}},
		}
	}
	agents := "system:serviceaccounts:" + name
	return r.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}},
		bind("actiongate-requester", agents), bind(extraRole, agents), bind("actiongate-approver", peopleGroup))
}

func clusterRole(name string) rbacv1.RoleRef {
	return rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: name}
}

// Agent creates a ServiceAccount in a tenant and returns its client.
func (r *Rig) Agent(ctx context.Context, tenant, name string) (client.Client, error) {
	if err := r.Create(ctx, &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: tenant, Name: name}}); err != nil {
		return nil, err
	}
	config, err := r.ServiceAccountConfig(ctx, tenant, name)
	if err != nil {
		return nil, err
	}
	return r.connect(config)
}

// Deliverer creates the ServiceAccount that carries signed decisions to a tenant, as Flux would, and returns its client.
func (r *Rig) Deliverer(ctx context.Context, tenant string) (client.Client, error) {
	const name = "gitops"
	if err := r.Create(ctx, &rbacv1.RoleBinding{
		ObjectMeta: metav1.ObjectMeta{Namespace: tenant, Name: name},
		RoleRef:    clusterRole("actiongate-deliverer"),
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: tenant, Name: name}},
	}); err != nil {
		return nil, err
	}
	return r.Agent(ctx, tenant, name)
}

// Person is a user who may approve and resolve in every tenant.
type Person struct {
	client.Client
	Name string
}

// Person returns the user of that name.
func (r *Rig) Person(name string) (Person, error) {
	config, err := r.UserConfig(name, peopleGroup)
	if err != nil {
		return Person{}, err
	}
	c, err := r.connect(config)
	return Person{Client: c, Name: name}, err
}

func (r *Rig) connect(config *rest.Config) (client.Client, error) {
	config.WarningHandler = rest.NoWarnings{}
	return client.New(config, client.Options{Scheme: r.Admin.Scheme(), Mapper: r.Admin.RESTMapper()})
}

// Declare creates Providers and then definitions, and waits until an operator has found each definition ready.
func (r *Rig) Declare(ctx context.Context, providers []*v1alpha1.Provider, definitions []*v1alpha1.ActionDefinition) error {
	for _, provider := range providers {
		if err := r.Create(ctx, provider); err != nil {
			return err
		}
	}
	for _, definition := range definitions {
		if err := r.Create(ctx, definition); err != nil {
			return err
		}
		if err := wait.PollUntilContextTimeout(ctx, 50*time.Millisecond, time.Minute, true, func(ctx context.Context) (bool, error) {
			err := r.Admin.Get(ctx, client.ObjectKeyFromObject(definition), definition)
			return meta.IsStatusConditionTrue(definition.Status.Conditions, v1alpha1.ConditionReady), err
		}); err != nil {
			return fmt.Errorf("action %s did not become ready: %w: %v", definition.Name, err, definition.Status.Conditions)
		}
	}
	return nil
}
