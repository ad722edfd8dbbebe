// Package rig is the local cluster that every test runs on: the sample's kinds, its credential, and clients for
// whoever acts in it. It returns errors, so the benchmark and the fault runs use it directly. Specs use it through
// package testenv.
package rig

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
)

// Rig is a running cluster. It starts no operator by itself.
type Rig struct {
	*localcluster.Access
	// Cluster is nil where another process owns the cluster.
	*localcluster.Cluster
	// Admin may do anything.
	Admin *Identity
}

// Start runs a cluster from the checkout that holds the working directory.
func Start(ctx context.Context, options localcluster.Options) (_ *Rig, err error) {
	if options.Root, err = localcluster.FindRoot(); err != nil {
		return nil, err
	}
	cluster, err := localcluster.Start(ctx, options)
	if err != nil {
		return nil, err
	}
	r, err := connect(cluster.Access)
	if err == nil {
		r.Cluster = cluster
		err = errors.Join(r.InstallBasics(ctx), cluster.MarkReady())
	}
	if err != nil {
		return nil, errors.Join(err, cluster.Stop())
	}
	return r, nil
}

// Attach reaches the cluster that another process runs in dir.
func Attach(dir string) (*Rig, error) {
	root, err := localcluster.FindRoot()
	if err != nil {
		return nil, err
	}
	access, err := localcluster.Attach(root, dir)
	if err != nil {
		return nil, err
	}
	return connect(access)
}

func connect(access *localcluster.Access) (_ *Rig, err error) {
	// Without a logger, controller-runtime's clients print a stack trace.
	log.SetLogger(logr.Discard())
	r := &Rig{Access: access}
	r.Admin, err = r.identity("admin", access.Config)
	return r, err
}

// InstallBasics creates what is missing of the sample's Quote and Customer kinds, its credential, and the operator's
// rights on those kinds. It leaves out ActionGate's own kinds, which only a running operator admits.
func (r *Rig) InstallBasics(ctx context.Context) error {
	for _, file := range []string{localcluster.SampleKinds, localcluster.SamplePlatform} {
		objects, err := Sample(r.Root, file)
		if err != nil {
			return err
		}
		for _, object := range objects {
			if object.GroupVersionKind().Group == v1alpha1.Group {
				continue
			}
			if err := client.IgnoreAlreadyExists(r.Create(ctx, object)); err != nil {
				return err
			}
		}
	}
	return r.AwaitKinds(ctx)
}

// Sample returns the objects in a file of config/samples/quote.
func Sample(root, file string) ([]*unstructured.Unstructured, error) {
	text, err := os.ReadFile(filepath.Join(root, "config", "samples", "quote", file))
	if err != nil {
		return nil, err
	}
	return localcluster.ParseManifests(text)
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
