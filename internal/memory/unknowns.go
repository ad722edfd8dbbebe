package memory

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
)

// Each unknown outcome is an entry, under a head for its tenant and action. One that is open has an open Operation.

const (
	// An outcome that turned out applied matters to requests that were made before then, until their reviews open.
	// This many are kept for each requester and action.
	keptSettled    = 64
	keepSettledFor = 7 * 24 * time.Hour
)

func unknownsOf(tenant, action string) list {
	head := "unknowns-" + binding.Short(binding.HashOf("unknown outcomes", tenant, action), 40)
	return list{head: head, kind: UnknownRecord, tenant: tenant}
}

// UnknownName names the entry of a request's unknown outcome.
func UnknownName(tenant string, request types.UID) string {
	return "unknown-" + binding.Short(binding.HashOf("unknown outcome", tenant, string(request)), 40)
}

// openKey finds the open entries of every request that has had a name.
func openKey(request types.NamespacedName) string { return "open/" + request.String() }

func settledKey(tenant string, unknown policy.Unknown) string {
	return "settled/" + tenant + "/" + unknown.Action + "/" + cmp.Or(unknown.RequesterUID, unknown.Requester)
}

func unknownKeys(entry *corev1.ConfigMap) ([]string, error) {
	loaded, err := decode[policy.Unknown](entry)
	tenant, unknown := entry.Labels[labelTenant], loaded.content
	if unknown.Until.IsZero() {
		return append(unknown.Keys(tenant), openKey(types.NamespacedName{Namespace: tenant, Name: unknown.Request})), err
	}
	return append(unknown.Keys(tenant), settledKey(tenant, unknown)), err
}

// UnknownIn returns the unknown outcome that a ConfigMap is the entry of, or nil.
func UnknownIn(object *corev1.ConfigMap) (tenant string, unknown *policy.Unknown) {
	if !isEntry(object, UnknownRecord) {
		return "", nil
	}
	loaded, err := decode[policy.Unknown](object)
	if err != nil {
		// It is reported to the requests that read it.
		return "", nil
	}
	return object.Labels[labelTenant], &loaded.content
}

// Unknowns lists an action's unknown outcomes that any of the keys finds, oldest first.
func (s *Store) Unknowns(
	ctx context.Context, reader client.Reader, tenant, action string, keys []string,
) ([]policy.Unknown, error) {
	from := unknownsOf(tenant, action)
	head, err := s.findHead(ctx, reader, from)
	if err != nil {
		return nil, err
	}
	found, err := s.findEntries(ctx, reader, from, head, keys)
	if err != nil {
		return nil, err
	}
	unknowns := map[string]policy.Unknown{}
	for _, entries := range found {
		for i := range entries {
			if _, seen := unknowns[entries[i].Name]; seen {
				continue
			}
			loaded, err := decode[policy.Unknown](&entries[i])
			if err != nil {
				return nil, err
			}
			unknowns[entries[i].Name] = loaded.content
		}
	}
	return slices.SortedFunc(maps.Values(unknowns), func(a, b policy.Unknown) int {
		return cmp.Or(a.Since.Compare(b.Since), cmp.Compare(a.UID, b.UID))
	}), nil
}

// OpenUnknowns names the cached entries that are still open, of every request that has had a name.
func (s *Store) OpenUnknowns(ctx context.Context, request types.NamespacedName) (names []string, err error) {
	entries, err := s.cachedEntries(ctx, openKey(request))
	for i := range entries {
		names = append(names, entries[i].Name)
	}
	return names, err
}

// NoteUnknown stores an unknown outcome where every later check finds it. Doing it twice adds nothing.
func (s *Store) NoteUnknown(ctx context.Context, tenant string, unknown policy.Unknown) error {
	to, name := unknownsOf(tenant, unknown.Action), UnknownName(tenant, unknown.UID)
	for _, reader := range []client.Reader{s.Cache, s.Live} {
		if done, err := s.isAnnounced(ctx, reader, to, name); done || err != nil {
			return err
		}
	}
	entry := record[policy.Unknown]{s.blank(name, to.labels()), unknown}
	if err := client.IgnoreAlreadyExists(entry.save(ctx, s.Writer, time.Time{})); err != nil {
		return err
	}
	return s.announce(ctx, to, time.Now().Add(keepSettledFor))
}

// isAnnounced reports whether an entry exists, and its head has been written since.
func (s *Store) isAnnounced(ctx context.Context, source client.Reader, in list, name string) (bool, error) {
	entry, err := reader.Find[corev1.ConfigMap](ctx, source, s.Namespace, name)
	if err != nil || entry == nil {
		return false, err
	}
	head, err := reader.Find[corev1.ConfigMap](ctx, source, s.Namespace, in.head)
	return notOlder(head, entry), err
}

// SettleUnknown gives an open entry the time when its request ended as applied. With no time, it removes the entry.
func (s *Store) SettleUnknown(ctx context.Context, name string, appliedAt time.Time) error {
	entry, err := load[policy.Unknown](ctx, s, s.Live, name, nil)
	if err != nil || !exists(entry.object) || !entry.content.Until.IsZero() {
		return err
	}
	if appliedAt.IsZero() {
		err = client.IgnoreNotFound(s.Writer.Delete(ctx, entry.object))
	} else {
		entry.content.Until = appliedAt.UTC()
		err = entry.save(ctx, s.Writer, appliedAt.Add(keepSettledFor))
	}
	if err != nil {
		return err
	}
	tenant := entry.object.Labels[labelTenant]
	if err := s.announce(ctx, unknownsOf(tenant, entry.content.Action), time.Now().Add(keepSettledFor)); err != nil {
		return err
	}
	return s.dropOldSettled(ctx, settledKey(tenant, entry.content))
}

func (s *Store) dropOldSettled(ctx context.Context, key string) error {
	settled, err := s.cachedEntries(ctx, key)
	if err != nil || len(settled) <= keptSettled {
		return err
	}
	for _, entry := range latestFirst(settled)[keptSettled:] {
		if err := s.Writer.Delete(ctx, s.blank(entry.Name, nil)); client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	return nil
}
