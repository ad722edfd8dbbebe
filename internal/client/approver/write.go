package approver

import (
	"context"
	"encoding/json"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
)

const (
	pollInterval = 100 * time.Millisecond
	// patience is how long a write waits for the operator's answer, unless its context ends sooner.
	patience = 30 * time.Second
)

// patchSpec merges spec into the object that was read, and into no later one of the same name.
func patchSpec(ctx context.Context, c client.Writer, object client.Object, spec any) error {
	type identity struct {
		UID types.UID `json:"uid"`
	}
	patch, err := json.Marshal(struct {
		Metadata identity `json:"metadata"`
		Spec     any      `json:"spec"`
	}{identity{object.GetUID()}, spec})
	if err != nil {
		return err
	}
	return c.Patch(ctx, object, client.RawPatch(types.MergePatchType, patch))
}

// await re-reads object until done holds. A failed read is tried again, since the write before it has happened.
func await[T any, P objectPointer[T]](ctx context.Context, c client.Reader, object P, done func() bool) bool {
	return done() || nil == wait.PollUntilContextTimeout(ctx, pollInterval, patience, false, func(ctx context.Context) (bool, error) {
		if now, _ := reader.Find[T, P](ctx, c, object.GetNamespace(), object.GetName()); now != nil && now.GetUID() == object.GetUID() {
			*object = *now
		}
		return done(), nil
	})
}

// Follow returns a request once it has ended or its outcome is unknown, or as it stands when ctx or patience ends.
func Follow(ctx context.Context, c client.Reader, request *v1alpha1.ActionRequest) *v1alpha1.ActionRequest {
	request = request.DeepCopy()
	await(ctx, c, request, func() bool {
		return request.Status.Phase.Final() || request.Status.Phase == v1alpha1.PhaseOutcomeUnknown
	})
	return request
}
