package memory

import (
	"context"
	"crypto/rand"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
)

// A list that could grow long is kept as entries, a small ConfigMap each, which a check looks up by key in the cache.
// After any change to an entry, its writer rewrites the list's head, which has a fixed size. A watch delivers changes
// in order, so a check that reads the head live, and finds the cache that far along, can't miss an entry.

const (
	// EntryIndex finds entries in a cache by their EntryKeys.
	EntryIndex = "entryKey"

	// labelTenant is set on entries only.
	labelTenant = "actiongate.dev/tenant"
	// headData holds a value that differs at each write of a head.
	headData = "change-v1"

	// A check waits this long for the cache, and then lists the entries at the API server.
	cacheTimeout = 500 * time.Millisecond
	cachePoll    = 2 * time.Millisecond
)

// list names a head and the labels of its entries.
type list struct{ head, kind, tenant string }

func (l list) labels() map[string]string {
	return map[string]string{v1alpha1.LabelRecord: l.kind, labelTenant: l.tenant}
}

// damagedKey finds the entries that can't be read. Any of them might bear on any request.
func (l list) damagedKey() string { return "damaged/" + l.kind + "/" + l.tenant }

func isEntry(object *corev1.ConfigMap, kind string) bool {
	return object.Labels[v1alpha1.LabelRecord] == kind && object.Labels[labelTenant] != ""
}

func isHead(object *corev1.ConfigMap) bool { return object != nil && object.Data[headData] != "" }

func (s *Store) findHead(ctx context.Context, reader client.Reader, of list) (*corev1.ConfigMap, error) {
	return s.find(ctx, reader, of.head, map[string]string{v1alpha1.LabelRecord: of.kind})
}

// EntryKeys lists the keys that find an entry. Any other ConfigMap has none.
func EntryKeys(object *corev1.ConfigMap) (keys []string) {
	var err error
	switch {
	case isEntry(object, RefusalsRecord):
		keys, err = refusalKeys(object)
	case isEntry(object, UnknownRecord):
		keys, err = unknownKeys(object)
	}
	if err != nil {
		return []string{list{kind: object.Labels[v1alpha1.LabelRecord], tenant: object.Labels[labelTenant]}.damagedKey()}
	}
	return keys
}

// cachedEntries returns the cache's own objects, which must not be changed.
func (s *Store) cachedEntries(ctx context.Context, key string) ([]corev1.ConfigMap, error) {
	var found corev1.ConfigMapList
	err := s.Cache.List(ctx, &found,
		client.InNamespace(s.Namespace), client.MatchingFields{EntryIndex: key}, client.UnsafeDisableDeepCopy)
	return found.Items, err
}

// findEntries returns the entries under each key, as they were when head was read, or later. head may be nil.
func (s *Store) findEntries(
	ctx context.Context, reader client.Reader, from list, head *corev1.ConfigMap, keys []string,
) (found map[string][]corev1.ConfigMap, err error) {
	keys = append(slices.Clip(keys), from.damagedKey())
	if isHead(head) && !s.awaitCache(ctx, head) {
		found, err = s.listEntries(ctx, reader, from, keys)
	} else {
		found = map[string][]corev1.ConfigMap{}
		for i := 0; i < len(keys) && err == nil; i++ {
			found[keys[i]], err = s.cachedEntries(ctx, keys[i])
		}
	}
	if damaged := found[from.damagedKey()]; err == nil && len(damaged) > 0 {
		err = damagedError(&damaged[0], errUnreadableEntry)
	}
	return found, err
}

// awaitCache reports whether the cache has caught up with a head.
func (s *Store) awaitCache(ctx context.Context, head *corev1.ConfigMap) bool {
	return wait.PollUntilContextTimeout(ctx, cachePoll, cacheTimeout, true, func(ctx context.Context) (bool, error) {
		cached, err := reader.Find[corev1.ConfigMap](ctx, s.Cache, s.Namespace, head.Name)
		return notOlder(cached, head), err
	}) == nil
}

// notOlder reports whether a is known to have been written no earlier than b. Either may be nil.
func notOlder(a, b *corev1.ConfigMap) bool {
	if a == nil || b == nil {
		return false
	}
	order, err := resourceversion.CompareResourceVersion(a.ResourceVersion, b.ResourceVersion)
	return err == nil && order >= 0
}

func (s *Store) listEntries(
	ctx context.Context, reader client.Reader, from list, keys []string,
) (map[string][]corev1.ConfigMap, error) {
	var all corev1.ConfigMapList
	if err := reader.List(ctx, &all, client.InNamespace(s.Namespace), client.MatchingLabels(from.labels())); err != nil {
		return nil, err
	}
	found := map[string][]corev1.ConfigMap{}
	for _, entry := range all.Items {
		for _, key := range EntryKeys(&entry) {
			if slices.Contains(keys, key) {
				found[key] = append(found[key], entry)
			}
		}
	}
	return found, nil
}

// announce rewrites a head, so that every check from then on sees the entries as they are now.
// The head is kept until keepUntil at least. Callers that come together share one write.
func (s *Store) announce(ctx context.Context, to list, keepUntil time.Time) error {
	keepUntil = nextMinute(keepUntil)
	_, err := s.announcements.Do(ctx, to.head+"/"+keepUntil.String(), func(ctx context.Context) (struct{}, error) {
		return struct{}{}, s.edit(ctx, to.head, func() error { return s.writeHead(ctx, to, keepUntil) })
	})
	return err
}

func (s *Store) writeHead(ctx context.Context, to list, keepUntil time.Time) error {
	head, err := s.findHead(ctx, s.Live, to)
	if err != nil {
		return err
	}
	if to.kind == RefusalsRecord {
		if err := s.splitRefusals(ctx, to.tenant, head); err != nil {
			return err
		}
	}
	if at, _ := ObsoleteAt(head); at.After(keepUntil) {
		keepUntil = at
	}
	head.Data = map[string]string{headData: rand.Text()}
	return write(ctx, s.Writer, head, keepUntil)
}

// edit runs a read and a version-checked write of one record, again if another operator came between them.
func (s *Store) edit(ctx context.Context, name string, readAndWrite func() error) error {
	lostRace := func(err error) bool {
		return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) || apierrors.IsNotFound(err)
	}
	return s.locks.with(ctx, []string{name}, func() error {
		return retry.OnError(retry.DefaultRetry, lostRace, readAndWrite)
	})
}

func nextMinute(at time.Time) time.Time { return at.UTC().Truncate(time.Minute).Add(time.Minute) }
