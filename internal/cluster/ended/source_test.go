package ended

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
)

func operation(name string, phase v1alpha1.Phase, version int) *v1alpha1.Operation {
	made := &v1alpha1.Operation{ObjectMeta: metav1.ObjectMeta{Name: name, ResourceVersion: fmt.Sprint(version)}}
	made.Status.Phase = phase
	return made
}

func expectEqual(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

// watched is a real informer over a Source, whose API server the test plays.
type watched struct {
	store            toolscache.Store
	events           *watch.FakeWatcher
	watchedFrom      []string
	written, deleted []string
}

func startInformer(t *testing.T, stored ...*v1alpha1.Operation) *watched {
	w, feed := &watched{}, NewFeed()
	feed.Listen(Listener{
		Written: func(record client.Object) { w.written = append(w.written, record.GetName()) },
		Deleted: func(record client.Object) { w.deleted = append(w.deleted, record.GetName()) },
	})
	server := &toolscache.ListWatch{
		ListWithContextFunc: func(_ context.Context, options metav1.ListOptions) (runtime.Object, error) {
			list := &v1alpha1.OperationList{ListMeta: metav1.ListMeta{ResourceVersion: "10"}}
			selector, err := fields.ParseSelector(options.FieldSelector)
			for _, item := range stored {
				if err == nil && selector.Matches(fields.Set{"status.phase": string(item.Status.Phase)}) {
					list.Items = append(list.Items, *item)
				}
			}
			return list, err
		},
		WatchFuncWithContext: func(_ context.Context, options metav1.ListOptions) (watch.Interface, error) {
			w.events = watch.NewFake()
			w.watchedFrom = append(w.watchedFrom, options.ResourceVersion+options.FieldSelector)
			return w.events, nil
		},
	}
	kind := &v1alpha1.Operation{}
	informer := toolscache.NewSharedIndexInformer(feed.Source(server, kind), kind, 0, nil)
	go informer.RunWithContext(t.Context())
	w.store = informer.GetStore()
	synctest.Wait()
	return w
}

// cachedAfter lets time pass, and lists the cache.
func (w *watched) cachedAfter(length time.Duration) []string {
	time.Sleep(length)
	synctest.Wait()
	return slices.Sorted(slices.Values(w.store.ListKeys()))
}

func TestOnlyOpenWorkIsListed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		resolved := operation("resolved", v1alpha1.PhasePartial, 4)
		resolved.Spec.Resolution = &v1alpha1.Resolution{}
		w := startInformer(t, operation("open", v1alpha1.PhaseOutcomeUnknown, 1),
			operation("done", v1alpha1.PhaseConfirmed, 2), operation("partial", v1alpha1.PhasePartial, 3), resolved)
		expectEqual(t, "at the start", w.cachedAfter(0), "open", "partial", "resolved")
		expectEqual(t, "later", w.cachedAfter(2*Linger), "open", "partial")
		expectEqual(t, "the watch", w.watchedFrom, "10")
	})
}

func TestAFinishedRecordLeavesAndAnEditBringsItBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := startInformer(t, operation("send", v1alpha1.PhaseDispatched, 1))
		w.events.Modify(operation("send", v1alpha1.PhaseDenied, 11))
		expectEqual(t, "just after its ending", w.cachedAfter(Linger/2), "send")
		expectEqual(t, "later", w.cachedAfter(Linger))

		lifted := operation("send", v1alpha1.PhaseDenied, 12)
		lifted.Generation = 2
		w.events.Modify(lifted)
		expectEqual(t, "while an edit is unobserved", w.cachedAfter(time.Minute), "send")

		observed := lifted.DeepCopy()
		observed.ResourceVersion, observed.Status.ObservedGeneration = "13", 2
		w.events.Modify(observed)
		expectEqual(t, "once that is observed", w.cachedAfter(2*Linger))
		expectEqual(t, "written", w.written, "send", "send", "send")
		expectEqual(t, "deleted by leaving the cache", w.deleted)

		w.events.Delete(operation("send", v1alpha1.PhaseDenied, 14))
		synctest.Wait()
		expectEqual(t, "deleted", w.deleted, "send")
	})
}

func TestANewRecordOfAFinishedOnesNameStays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := startInformer(t)
		w.events.Add(operation("send", v1alpha1.PhaseFailed, 11))
		w.events.Delete(operation("send", v1alpha1.PhaseFailed, 12))
		w.events.Add(operation("send", v1alpha1.PhasePending, 13))
		expectEqual(t, "the cache", w.cachedAfter(2*Linger), "send")
		expectEqual(t, "written", w.written, "send")
	})
}

func TestDroppingARecordDoesNotRewindTheWatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := startInformer(t)
		w.events.Add(operation("done", v1alpha1.PhaseConfirmed, 11))
		w.events.Add(operation("open", v1alpha1.PhasePending, 12))
		w.cachedAfter(2 * Linger)
		w.events.Stop()
		expectEqual(t, "the cache", w.cachedAfter(Linger), "open")
		expectEqual(t, "the watches", w.watchedFrom, "10", "12")
	})
}

func TestEveryPhaseIsListedUnlessItIsFinal(t *testing.T) {
	for _, phase := range []v1alpha1.Phase{
		"", v1alpha1.PhasePending, v1alpha1.PhaseAwaitingApproval, v1alpha1.PhaseDispatched,
		v1alpha1.PhaseOutcomeUnknown, v1alpha1.PhaseConfirmed, v1alpha1.PhasePartial, v1alpha1.PhaseFailed,
		v1alpha1.PhaseDenied, v1alpha1.PhaseConflict, v1alpha1.PhaseStale, v1alpha1.PhaseExpired,
		v1alpha1.PhaseCancelled,
	} {
		listed := OpenSelector(&v1alpha1.ActionRequest{}).Matches(fields.Set{"status.phase": string(phase)})
		if listed == phase.Final() {
			t.Errorf("a request that is %q: listed is %t", phase, listed)
		}
	}
}
