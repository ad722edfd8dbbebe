package main

import (
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle"
	"actiongate.dev/actiongate/internal/lifecycle/snapshot"
	"actiongate.dev/actiongate/internal/policy"
)

// policy is the cluster's policy, reading its targets and facts through this process.
func (p *process) policy() lifecycle.Policy {
	base := p.cluster.policy
	return lifecycle.Policy{
		Evaluate:          withWorld(p, base.Evaluate),
		ForbiddenOutright: withWorld(p, base.ForbiddenOutright),
		CheckStillAllowed: withWorld(p, base.CheckStillAllowed),
		Plan:              base.Plan,
	}
}

type question[T any] = func(context.Context, policy.World, *v1alpha1.ActionRequest, *seal.Vault, time.Time) T

func withWorld[T any](p *process, ask question[T]) question[T] {
	return func(
		ctx context.Context, facts policy.World, request *v1alpha1.ActionRequest, vault *seal.Vault, now time.Time,
	) T {
		w := &world{Snapshot: facts.(*snapshot.Snapshot), process: p, request: client.ObjectKeyFromObject(request)}
		return ask(ctx, w, request, vault, now)
	}
}

// world is a snapshot that reads quotes and customers from the model. The real snapshot.Objects runs goroutines.
type world struct {
	*snapshot.Snapshot
	process *process
	request client.ObjectKey
	objects []objectRead
}

type objectRead struct {
	id    objectID
	found *version
	err   error
}

func dependencyOn(kind schema.GroupVersionKind, key client.ObjectKey) snapshot.Dependency {
	return snapshot.Dependency{Subject: snapshot.Object, Kind: kind, Namespace: key.Namespace, Name: key.Name}
}

// Object reads each object once, as a snapshot does.
func (w *world) Object(
	ctx context.Context, kind schema.GroupVersionKind, tenant, name string,
) (*unstructured.Unstructured, error) {
	id := objectID{kind.Kind, client.ObjectKey{Namespace: tenant, Name: name}}
	at := slices.IndexFunc(w.objects, func(read objectRead) bool { return read.id == id })
	if at < 0 {
		w.process.engine.Dependencies.Add(w.request, dependencyOn(kind, id.key))
		at, w.objects = len(w.objects), append(w.objects, w.read(ctx, id))
	}
	if read := w.objects[at]; read.err != nil || read.found == nil {
		return nil, read.err
	}
	return w.objects[at].found.Object.(*unstructured.Unstructured), nil
}

func (w *world) read(ctx context.Context, id objectID) objectRead {
	p := w.process
	if !w.IsLive() {
		return objectRead{id: id, found: p.cache.get(id.kind, id.key)}
	}
	var found *version
	err := p.live.read(ctx, func() { found = p.cluster.api.get(id.kind, id.key) })
	return objectRead{id, found, err}
}
