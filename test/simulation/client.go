package main

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"

	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// apiClient is a client.Client of the model API server. Every call blocks its task for a round trip.
type apiClient struct {
	// The methods that nothing under test calls are left nil.
	client.Client

	cluster *cluster
	// process is nil for the workload's users, whose calls meet no faults.
	process *process
	user    string
	// written, if set, gets the revision of each object's last write that the client knows to have been stored.
	written map[objectID]int64
}

func (a *apiClient) read(ctx context.Context, serve func()) error {
	return a.cluster.roundTrip(ctx, a.process, a.cluster.planRead(a.process), serve)
}

func (a *apiClient) Get(ctx context.Context, key client.ObjectKey, object client.Object, _ ...client.GetOption) error {
	var found *version
	kind := kindOf(object)
	if err := a.read(ctx, func() { found = a.cluster.api.get(kind, key) }); err != nil {
		return err
	}
	if found == nil {
		return notFound(kind, key.Name)
	}
	if u, isUnstructured := object.(*unstructured.Unstructured); isUnstructured {
		content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(deepCopy(found.Object))
		maps.Copy(u.Object, content)
		return err
	}
	a.cluster.copyOut(object, found.Object)
	return nil
}

func (a *apiClient) List(ctx context.Context, list client.ObjectList, options ...client.ListOption) error {
	var all []*version
	if err := a.read(ctx, func() { all = a.cluster.api.objects[kindOf(list)].sorted() }); err != nil {
		return err
	}
	return queryOf(options).fill(list, all, func(v *version) client.Object { return v.Object })
}

// write sends a copy of an object, and overwrites the object with the response.
func (a *apiClient) write(
	ctx context.Context, verb verb, object, sent client.Object, serve func(client.Object) (*version, error),
) error {
	var stored *version
	var refused error
	plan := a.cluster.planWrite(a.process, write{verb, kindOf(object), object.GetName()})
	if err := a.cluster.roundTrip(ctx, a.process, plan, func() { stored, refused = serve(sent) }); err != nil {
		return err
	}
	if refused != nil || stored == nil {
		return refused
	}
	if a.written != nil {
		a.written[objectID{stored.kind, stored.key}] = stored.revision
	}
	a.cluster.copyOut(object, stored.Object)
	return nil
}

func (a *apiClient) Create(ctx context.Context, object client.Object, _ ...client.CreateOption) error {
	if review, isReview := object.(*authorizationv1.SubjectAccessReview); isReview {
		review.Status.Allowed = true
		return a.read(ctx, func() {})
	}
	return a.write(ctx, verbCreate, object, deepCopy(object), func(sent client.Object) (*version, error) {
		a.cluster.admitCreate(a.user, sent)
		return a.cluster.api.create(sent)
	})
}

func (a *apiClient) Update(ctx context.Context, object client.Object, _ ...client.UpdateOption) error {
	return a.write(ctx, verbUpdate, object, deepCopy(object), a.cluster.api.update)
}

func (a *apiClient) Patch(
	ctx context.Context, object client.Object, patch client.Patch, _ ...client.PatchOption,
) error {
	data, err := patch.Data(object)
	if err != nil {
		return err
	}
	sent := emptyLike(object)
	var into any = sent
	if u, isUnstructured := sent.(*unstructured.Unstructured); isUnstructured {
		into = &u.Object
	}
	if err := json.Unmarshal(data, into); err != nil {
		return err
	}
	return a.write(ctx, verbPatch, object, sent, func(sent client.Object) (*version, error) {
		return a.cluster.patch(a.user, sent)
	})
}

func (a *apiClient) Delete(ctx context.Context, object client.Object, options ...client.DeleteOption) error {
	sent := emptyLike(object)
	if required := (&client.DeleteOptions{}).ApplyOptions(options).Preconditions; required != nil {
		sent.SetUID(*required.UID)
		sent.SetResourceVersion(*required.ResourceVersion)
	}
	return a.write(ctx, verbDelete, object, sent, func(sent client.Object) (*version, error) {
		stored, err := a.cluster.api.current(sent)
		if err == nil {
			err = a.cluster.admitDelete(stored)
		}
		if err != nil {
			return nil, err
		}
		return a.cluster.api.delete(sent)
	})
}

// copyOut gives a caller a stored object. The engine copies a request's records before it changes them, so with
// shortcuts those share their slices and pointers with the store.
func (c *cluster) copyOut(into, stored client.Object) {
	switch stored.(type) {
	case *v1alpha1.ActionRequest, *v1alpha1.Approval, *v1alpha1.Operation:
		if c.shortcuts {
			assign(into, stored)
			return
		}
	}
	assign(into, deepCopy(stored))
}

// emptyLike has only an object's kind, namespace and name.
func emptyLike(object client.Object) client.Object {
	empty := reflect.New(reflect.TypeOf(object).Elem()).Interface().(client.Object)
	empty.GetObjectKind().SetGroupVersionKind(object.GetObjectKind().GroupVersionKind())
	empty.SetNamespace(object.GetNamespace())
	empty.SetName(object.GetName())
	return empty
}

func (a *apiClient) Status() client.SubResourceWriter { return statusWriter{api: a} }

type statusWriter struct {
	client.SubResourceWriter
	api *apiClient
}

func (w statusWriter) Update(ctx context.Context, object client.Object, _ ...client.SubResourceUpdateOption) error {
	return w.api.write(ctx, verbUpdateStatus, object, deepCopy(object), w.api.cluster.api.updateStatus)
}

// query is what a List's options ask for.
type query struct {
	namespace string
	index     indexEntry
	labels    labels.Selector
	// shared is true where the caller has promised not to change what it gets.
	shared bool
}

func queryOf(options []client.ListOption) (q query) {
	for _, option := range options {
		switch option := option.(type) {
		case client.InNamespace:
			q.namespace = string(option)
		case client.MatchingFields:
			for field, value := range option {
				q.index = indexEntry{field, value}
			}
		case client.MatchingLabels:
			q.labels = labels.SelectorFromValidatedSet(labels.Set(option))
		case client.UnsafeDisableDeepCopyOption:
			q.shared = true
		case client.Limit, client.Continue:
			// A server may give everything in one page.
		default:
			panic(fmt.Sprintf("the simulation has no model of the list option %T", option))
		}
	}
	return q
}

func (q query) matches(v *version) bool {
	return (q.namespace == "" || q.namespace == v.key.Namespace) &&
		(q.index.field == "" || slices.Contains(v.cached.indexed, q.index)) &&
		(q.labels == nil || q.labels.Matches(labels.Set(v.GetLabels())))
}

// fill puts one form of each matching version into an empty list.
func (q query) fill(list client.ObjectList, versions []*version, form func(*version) client.Object) error {
	var items []runtime.Object
	for _, v := range versions {
		switch {
		case !q.matches(v):
		case q.shared:
			items = append(items, form(v))
		default:
			items = append(items, deepCopy(form(v)))
		}
	}
	if len(items) == 0 {
		return nil
	}
	return meta.SetList(list, items)
}
