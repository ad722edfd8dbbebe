package main

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle"
	"actiongate.dev/actiongate/internal/lifecycle/snapshot"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
)

// evaluator is the engine's Policy: the real one, reading its targets and facts from the model.
//
// Evaluating is most of what a pass costs, and a request is evaluated many times over the same facts. So with
// shortcuts, an evaluation first repeats the reads of the request's last one. If each gives what it gave then, that
// verdict is used again. The calls to the API server are the same either way.
type evaluator struct{ process *process }

func (e evaluator) policy() lifecycle.Policy {
	return lifecycle.Policy{
		Evaluate: e.evaluate, Plan: e.plan, ForbiddenOutright: e.forbiddenOutright, CheckStillAllowed: e.checkStillAllowed,
	}
}

// evaluation is a verdict, and the reads that it rests on.
type evaluation struct {
	verdict policy.Verdict
	reads   []repeatRead
}

// repeatRead makes a read again, and reports whether its result is the same.
type repeatRead func(context.Context, *world) bool

func (e evaluator) evaluate(
	ctx context.Context, source policy.World, request *v1alpha1.ActionRequest, vault *seal.Vault, now time.Time,
) policy.Verdict {
	c, w := e.process.cluster, e.world(source, request)
	// Beside the reads, a verdict depends on whether the request has expired and whether ctx has ended.
	reusable := func(verdict policy.Verdict) bool {
		return c.shortcuts && now.Before(verdict.ExpiresAt) && ctx.Err() == nil
	}
	if last := c.evaluations[request.UID]; reusable(last.verdict) {
		if !slices.ContainsFunc(last.reads, func(same repeatRead) bool { return !same(ctx, w) }) && ctx.Err() == nil {
			return last.verdict
		}
	}
	recorder := &recordingWorld{world: w}
	verdict := policy.Evaluate(ctx, recorder, request, vault, now)
	if reusable(verdict) {
		c.evaluations[request.UID] = evaluation{verdict, recorder.reads}
	}
	return verdict
}

func (e evaluator) plan(verdict policy.Verdict) (plan *effect.Plan, err error) {
	c := e.process.cluster
	// Each evaluation makes a Subject of its own.
	if plan = c.plans[verdict.Subject]; plan == nil || !c.shortcuts {
		plan, err = verdict.Plan()
		c.plans[verdict.Subject] = plan
	}
	return plan, err
}

func (e evaluator) forbiddenOutright(
	ctx context.Context, source policy.World, request *v1alpha1.ActionRequest, vault *seal.Vault, now time.Time,
) *status.Stop {
	return policy.ForbiddenOutright(ctx, e.world(source, request), request, vault, now)
}

func (e evaluator) checkStillAllowed(
	ctx context.Context, source policy.World, request *v1alpha1.ActionRequest, vault *seal.Vault, now time.Time,
) error {
	return policy.CheckStillAllowed(ctx, e.world(source, request), request, vault, now)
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

func (e evaluator) world(source policy.World, request *v1alpha1.ActionRequest) *world {
	return &world{Snapshot: source.(*snapshot.Snapshot), process: e.process, request: client.ObjectKeyFromObject(request)}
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

// recordingWorld notes how to repeat each read of an evaluation. It embeds no World, so that it can't miss one.
type recordingWorld struct {
	world *world
	reads []repeatRead
}

func record[T any](
	ctx context.Context, r *recordingWorld, same func(a, b T) bool, read func(context.Context, *world) (T, error),
) (T, error) {
	then, failed := read(ctx, r.world)
	r.reads = append(r.reads, func(ctx context.Context, w *world) bool {
		now, err := read(ctx, w)
		return failed == nil && err == nil && same(then, now)
	})
	return then, failed
}

func equal[T comparable](a, b T) bool { return a == b }

func deepEqual[T any](a, b T) bool { return reflect.DeepEqual(a, b) }

func sameVersion[P interface {
	comparable
	client.Object
}](a, b P) bool {
	var none P
	return a == b || a != none && b != none && a.GetResourceVersion() == b.GetResourceVersion()
}

func (r *recordingWorld) Definition(ctx context.Context, name string) (*v1alpha1.ActionDefinition, error) {
	return record(ctx, r, sameVersion, func(ctx context.Context, w *world) (*v1alpha1.ActionDefinition, error) {
		return w.Definition(ctx, name)
	})
}

func (r *recordingWorld) Policies(ctx context.Context) ([]v1alpha1.ActionPolicy, error) {
	same := func(a, b []v1alpha1.ActionPolicy) bool {
		return slices.EqualFunc(a, b, func(a, b v1alpha1.ActionPolicy) bool { return a.ResourceVersion == b.ResourceVersion })
	}
	return record(ctx, r, same, func(ctx context.Context, w *world) ([]v1alpha1.ActionPolicy, error) {
		return w.Policies(ctx)
	})
}

func (r *recordingWorld) Provider(ctx context.Context, name string) (*v1alpha1.Provider, error) {
	return record(ctx, r, sameVersion, func(ctx context.Context, w *world) (*v1alpha1.Provider, error) {
		return w.Provider(ctx, name)
	})
}

func (r *recordingWorld) TenantLabels(ctx context.Context, tenant string) (map[string]string, error) {
	return record(ctx, r, maps.Equal, func(ctx context.Context, w *world) (map[string]string, error) {
		return w.TenantLabels(ctx, tenant)
	})
}

func (r *recordingWorld) Object(
	ctx context.Context, kind schema.GroupVersionKind, tenant, name string,
) (*unstructured.Unstructured, error) {
	return record(ctx, r, equal, func(ctx context.Context, w *world) (*unstructured.Unstructured, error) {
		return w.Object(ctx, kind, tenant, name)
	})
}

func (r *recordingWorld) Record(
	ctx context.Context, provider *v1alpha1.Provider, request *v1alpha1.RenderedHTTP, maxAge time.Duration,
) (*effect.Reply, error) {
	return record(ctx, r, deepEqual, func(ctx context.Context, w *world) (*effect.Reply, error) {
		return w.Record(ctx, provider, request, maxAge)
	})
}

func (r *recordingWorld) MayRequest(ctx context.Context, who v1alpha1.Principal, tenant, action string) (bool, error) {
	return record(ctx, r, equal, func(ctx context.Context, w *world) (bool, error) {
		return w.MayRequest(ctx, who, tenant, action)
	})
}

func (r *recordingWorld) IsPerson(ctx context.Context, who v1alpha1.Principal, tenant, action string) (bool, error) {
	return record(ctx, r, equal, func(ctx context.Context, w *world) (bool, error) {
		return w.IsPerson(ctx, who, tenant, action)
	})
}

// Spent is repeated with the first evaluation's time, since no budget's window passes within a run.
func (r *recordingWorld) Spent(ctx context.Context, charge policy.Charge, now time.Time) (int64, error) {
	return record(ctx, r, equal, func(ctx context.Context, w *world) (int64, error) { return w.Spent(ctx, charge, now) })
}

func (r *recordingWorld) Refusals(ctx context.Context, search policy.RefusalSearch) ([]policy.Refusal, error) {
	return record(ctx, r, deepEqual, func(ctx context.Context, w *world) ([]policy.Refusal, error) {
		return w.Refusals(ctx, search)
	})
}
