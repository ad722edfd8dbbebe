package rig

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// Identity is someone whom the API server really authenticates, with an uncached client.
type Identity struct {
	client.WithWatch
	// Name is the user name.
	Name   string
	Config *rest.Config
}

// User is a person, or an agent with a user's name, who holds a client certificate.
func (r *Rig) User(name string, groups ...string) (*Identity, error) {
	config, err := r.UserConfig(name, groups...)
	if err != nil {
		return nil, err
	}
	return r.identity(name, config)
}

// ServiceAccount holds a token of that ServiceAccount, which is created if need be.
func (r *Rig) ServiceAccount(ctx context.Context, namespace, name string) (*Identity, error) {
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
	if err := client.IgnoreAlreadyExists(r.Create(ctx, account)); err != nil {
		return nil, err
	}
	config, err := r.ServiceAccountConfig(ctx, namespace, name)
	if err != nil {
		return nil, err
	}
	return r.identity("system:serviceaccount:"+namespace+":"+name, config)
}

// Impersonating is a user with a UID or extras, as a cloud's authenticator gives them.
func (r *Rig) Impersonating(user rest.ImpersonationConfig) (*Identity, error) {
	config := rest.CopyConfig(r.Config)
	config.Impersonate = user
	return r.identity(user.UserName, config)
}

func (r *Rig) identity(name string, config *rest.Config) (*Identity, error) {
	var options client.Options
	if r.Admin != nil {
		// Sharing the mapper saves each identity its own discovery.
		options.Scheme, options.Mapper = r.Admin.Scheme(), r.Admin.RESTMapper()
	} else {
		options.Scheme = runtime.NewScheme()
		err := errors.Join(clientgoscheme.AddToScheme(options.Scheme), v1alpha1.AddToScheme(options.Scheme))
		if err != nil {
			return nil, err
		}
	}
	config = rest.CopyConfig(config)
	config.QPS = -1
	c, err := client.NewWithWatch(config, options)
	return &Identity{WithWatch: c, Name: name, Config: config}, err
}
