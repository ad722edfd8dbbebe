package memory

import (
	"context"
	"reflect"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/authority"
	"actiongate.dev/actiongate/internal/binding"
)

const (
	// UnknownRecord is the record label of the unknown outcomes of one action in one tenant.
	UnknownRecord = "unknown"
	// UnknownIndex finds in a cache the records in which a request's outcome is still open, by its namespace and name.
	UnknownIndex = "unknownOf"

	// An outcome that turned out applied matters to requests that were made before then, until their reviews open.
	keptSettled    = 64
	keepSettledFor = 7 * 24 * time.Hour
)

type unknowns struct {
	Tenant  string              `json:"tenant"`
	Entries []authority.Unknown `json:"entries"`
}

// UnknownsName names the record of an action's unknown outcomes in a tenant.
func UnknownsName(tenant, action string) string {
	return "unknown-" + binding.Short(binding.HashOf("unknown outcomes", tenant, action), 40)
}

// Unknowns lists a record's entries, oldest first.
func (s *Store) Unknowns(ctx context.Context, reader client.Reader, name string) ([]authority.Unknown, error) {
	loaded, err := load[unknowns](ctx, reader, s.Namespace, name, UnknownRecord)
	return loaded.content.Entries, err
}

// OpenUnknowns names the requests whose outcomes are still open in a record.
func OpenUnknowns(object *corev1.ConfigMap) (requests []types.NamespacedName) {
	if object.Labels[v1alpha1.LabelRecord] != UnknownRecord {
		return nil
	}
	// A damaged record is reported to the requests that read it.
	loaded, _ := decode[unknowns](object)
	for _, entry := range loaded.content.Entries {
		if entry.Until.IsZero() {
			requests = append(requests, types.NamespacedName{Namespace: loaded.content.Tenant, Name: entry.Request})
		}
	}
	return requests
}

// UnknownsOf names the cached records in which a request's outcome is still open.
func (s *Store) UnknownsOf(ctx context.Context, request types.NamespacedName) (names []string, err error) {
	var list corev1.ConfigMapList
	err = s.Cache.List(ctx, &list, client.InNamespace(s.Namespace), client.MatchingFields{UnknownIndex: request.String()}, client.UnsafeDisableDeepCopy)
	for i := range list.Items {
		names = append(names, list.Items[i].Name)
	}
	return names, err
}

// NoteUnknown stores an entry, unless its request has one.
func (s *Store) NoteUnknown(ctx context.Context, tenant, name string, entry authority.Unknown) error {
	same := func(other authority.Unknown) bool { return other.UID == entry.UID }
	if cached, err := s.Unknowns(ctx, s.Cache, name); err != nil || slices.ContainsFunc(cached, same) {
		return err
	}
	return s.editUnknowns(ctx, tenant, name, func(entries []authority.Unknown) []authority.Unknown {
		if slices.ContainsFunc(entries, same) {
			return entries
		}
		return append(entries, entry)
	})
}

// SettleUnknown gives a request's open entry the time when it ended as applied. With no time, it removes the entry.
func (s *Store) SettleUnknown(ctx context.Context, request types.NamespacedName, name string, appliedAt time.Time) error {
	return s.editUnknowns(ctx, request.Namespace, name, func(entries []authority.Unknown) (kept []authority.Unknown) {
		for _, entry := range entries {
			if entry.Request == request.Name && entry.Until.IsZero() {
				if appliedAt.IsZero() {
					continue
				}
				entry.Until = appliedAt.UTC()
			}
			kept = append(kept, entry)
		}
		return kept
	})
}

func (s *Store) editUnknowns(ctx context.Context, tenant, name string, edit func([]authority.Unknown) []authority.Unknown) error {
	lostRace := func(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }
	return retry.OnError(retry.DefaultRetry, lostRace, func() error {
		loaded, err := load[unknowns](ctx, s.Live, s.Namespace, name, UnknownRecord)
		if err != nil {
			return err
		}
		edited := edit(slices.Clone(loaded.content.Entries))
		if reflect.DeepEqual(edited, loaded.content.Entries) {
			return nil
		}
		kept, obsoleteAt := recentUnknowns(edited, time.Now())
		loaded.content = unknowns{Tenant: tenant, Entries: kept}
		return loaded.save(ctx, s.Writer, obsoleteAt)
	})
}

// recentUnknowns keeps every open entry and the latest settled ones. obsoleteAt is zero while any is open.
func recentUnknowns(entries []authority.Unknown, now time.Time) (kept []authority.Unknown, obsoleteAt time.Time) {
	settled, open := 0, false
	obsoleteAt = now
	for _, entry := range slices.Backward(entries) {
		switch until := entry.Until.Add(keepSettledFor); {
		case entry.Until.IsZero():
			open = true
		case settled == keptSettled || until.Before(now):
			continue
		default:
			settled, obsoleteAt = settled+1, slices.MaxFunc([]time.Time{obsoleteAt, until}, time.Time.Compare)
		}
		kept = append(kept, entry)
	}
	slices.Reverse(kept)
	if open {
		return kept, time.Time{}
	}
	return kept, obsoleteAt
}
