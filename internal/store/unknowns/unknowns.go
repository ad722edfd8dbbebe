// Package unknowns remembers unknown outcomes, so that a similar request gets a review instead of a second effect.
// Each is an entry of a configmaps.List for its tenant and action. An entry is open while its Operation is.
package unknowns

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/store/configmaps"
)

const (
	// Label is the value of the ConfigMaps' record label.
	Label = "unknown"
	// Index finds entries in a cache by their lookup keys.
	Index = "unknownKey"

	// An outcome that turned out applied still matters to requests that were made while it was unknown.
	// This many are kept for each requester and action.
	keptSettled    = 64
	keepSettledFor = 7 * 24 * time.Hour
)

var kind = configmaps.EntryKind{Label: Label, Index: Index, Keys: entryKeys}

func IndexValues(object client.Object) []string { return kind.IndexValues(object) }

type Store struct{ client *configmaps.Client }

// NewStore returns a Store. The client's cache must have Index.
func NewStore(client *configmaps.Client) *Store { return &Store{client} }

func listOf(tenant, action string) configmaps.List {
	head := "unknowns-" + binding.Short(binding.HashOf("unknown outcomes", tenant, action), 40)
	return configmaps.List{EntryKind: kind, Head: head, Tenant: tenant}
}

// Name names the entry of a request's unknown outcome.
func Name(tenant string, request types.UID) string {
	return "unknown-" + binding.Short(binding.HashOf("unknown outcome", tenant, string(request)), 40)
}

// openKey finds the open entries of every request that has had a name.
func openKey(tenant, request string) string { return "open/" + tenant + "/" + request }

func settledKey(tenant string, unknown policy.Unknown) string {
	return "settled/" + tenant + "/" + unknown.Action + "/" + cmp.Or(unknown.RequesterUID, unknown.Requester)
}

func entryKeys(entry *corev1.ConfigMap) ([]string, error) {
	unknown, err := configmaps.Decode[policy.Unknown](entry)
	tenant := entry.Labels[configmaps.TenantLabel]
	if unknown.Until.IsZero() {
		return append(unknown.Keys(tenant), openKey(tenant, unknown.Request)), err
	}
	return append(unknown.Keys(tenant), settledKey(tenant, unknown)), err
}

// In returns the unknown outcome in a ConfigMap, or nil. Damage is reported to the requests that read it.
func In(object *corev1.ConfigMap) (tenant string, unknown *policy.Unknown) {
	if kind.IsEntry(object) {
		if decoded, err := configmaps.Decode[policy.Unknown](object); err == nil {
			return object.Labels[configmaps.TenantLabel], &decoded
		}
	}
	return "", nil
}

// Find lists an action's unknown outcomes that any of the keys finds, oldest first.
func (s *Store) Find(
	ctx context.Context, source client.Reader, tenant, action string, keys []string,
) ([]policy.Unknown, error) {
	list := listOf(tenant, action)
	head, err := s.client.Head(ctx, source, list)
	if err != nil {
		return nil, err
	}
	found, err := s.client.Entries(ctx, source, list, head, keys)
	if err != nil {
		return nil, err
	}
	unknowns := map[string]policy.Unknown{}
	for _, key := range keys {
		for _, entry := range found[key] {
			if _, seen := unknowns[entry.Name]; seen {
				continue
			}
			if unknowns[entry.Name], err = configmaps.Decode[policy.Unknown](&entry); err != nil {
				return nil, err
			}
		}
	}
	return slices.SortedFunc(maps.Values(unknowns), func(a, b policy.Unknown) int {
		return cmp.Or(a.Since.Compare(b.Since), cmp.Compare(a.UID, b.UID))
	}), nil
}

// Open names the cached entries that are still open, of every request that has had a name.
func (s *Store) Open(ctx context.Context, request types.NamespacedName) (names []string, err error) {
	entries, err := s.client.CachedEntries(ctx, kind, openKey(request.Namespace, request.Name))
	for i := range entries {
		names = append(names, entries[i].Name)
	}
	return names, err
}

// Note stores an unknown outcome where every later live evaluation finds it. It is idempotent.
func (s *Store) Note(ctx context.Context, tenant string, unknown policy.Unknown) error {
	list, name := listOf(tenant, unknown.Action), Name(tenant, unknown.UID)
	for _, source := range []client.Reader{s.client.Cache, s.client.Live} {
		if done, err := s.isPublished(ctx, source, list, name); done || err != nil {
			return err
		}
	}
	err := s.client.Save(ctx, s.client.New(name, list.EntryLabels()), unknown, time.Time{})
	if client.IgnoreAlreadyExists(err) != nil {
		return err
	}
	return s.publish(ctx, list)
}

func (s *Store) publish(ctx context.Context, list configmaps.List) error {
	return s.client.Publish(ctx, list, s.client.Clock.Now().Add(keepSettledFor))
}

// isPublished reports whether an entry exists, and its head has been written since.
func (s *Store) isPublished(ctx context.Context, from client.Reader, list configmaps.List, name string) (bool, error) {
	entry, err := reader.Find[corev1.ConfigMap](ctx, from, s.client.Namespace, name)
	if err != nil || entry == nil {
		return false, err
	}
	head, err := reader.Find[corev1.ConfigMap](ctx, from, s.client.Namespace, list.Head)
	return configmaps.NotOlder(head, entry), err
}

// Settle closes an open entry. appliedAt is when its request ended as applied; if it is zero, the entry is deleted.
func (s *Store) Settle(ctx context.Context, name string, appliedAt time.Time) error {
	entry, err := reader.Find[corev1.ConfigMap](ctx, s.client.Live, s.client.Namespace, name)
	if entry == nil {
		return err
	}
	unknown, err := configmaps.Decode[policy.Unknown](entry)
	if err != nil || !unknown.Until.IsZero() {
		return err
	}
	if appliedAt.IsZero() {
		err = client.IgnoreNotFound(s.client.Writer.Delete(ctx, entry))
	} else {
		unknown.Until = appliedAt.UTC()
		err = s.client.Save(ctx, entry, unknown, appliedAt.Add(keepSettledFor))
	}
	if err != nil {
		return err
	}
	tenant := entry.Labels[configmaps.TenantLabel]
	if err := s.publish(ctx, listOf(tenant, unknown.Action)); err != nil {
		return err
	}
	return s.dropOldSettled(ctx, settledKey(tenant, unknown))
}

func (s *Store) dropOldSettled(ctx context.Context, key string) error {
	settled, err := s.client.CachedEntries(ctx, kind, key)
	if err != nil || len(settled) <= keptSettled {
		return err
	}
	for _, entry := range configmaps.LatestFirst(settled)[keptSettled:] {
		if err := s.client.Writer.Delete(ctx, s.client.New(entry.Name, nil)); client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	return nil
}
