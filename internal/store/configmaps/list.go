package configmaps

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
)

const (
	// TenantLabel is set on entries only.
	TenantLabel = "actiongate.dev/tenant"
	// headKey holds a random value, so that no write of a head is a no-op.
	headKey = "change-v1"

	// A lookup waits this long for the cache to catch up, and then lists the entries from the API server.
	cacheTimeout = 500 * time.Millisecond
	cachePoll    = 2 * time.Millisecond
)

// EntryKind describes the entries of one store.
type EntryKind struct {
	// Label is the value of their record label.
	Label string
	// Index names the cache's index of them, which IndexValues fills.
	Index string
	// Keys lists the keys that find an entry. It fails if the entry is damaged.
	Keys func(entry *corev1.ConfigMap) ([]string, error)
}

func (k EntryKind) IsEntry(object *corev1.ConfigMap) bool {
	return object.Labels[v1alpha1.LabelRecord] == k.Label && object.Labels[TenantLabel] != ""
}

// IndexValues lists the keys that find an entry. Any other ConfigMap has none.
func (k EntryKind) IndexValues(object client.Object) []string {
	entry := object.(*corev1.ConfigMap)
	if !k.IsEntry(entry) {
		return nil
	}
	keys, err := k.Keys(entry)
	if err != nil {
		return []string{damagedKey(entry.Labels[TenantLabel])}
	}
	return keys
}

// damagedKey finds a tenant's entries that can't be decoded. Any of them might concern any of its requests.
func damagedKey(tenant string) string { return "damaged/" + tenant }

// List is a collection that could grow long. Each entry is a small ConfigMap, looked up by key in the cache.
// After changing an entry, the writer rewrites one more ConfigMap of fixed size: the list's head. A watch delivers
// changes in order, so a reader that reads the head live, and finds the cache that far along, can't miss an entry.
type List struct {
	EntryKind
	Head, Tenant string
	// BeforeHeadWrite, if set, is given the head's ConfigMap before its data is replaced.
	BeforeHeadWrite func(context.Context, *corev1.ConfigMap) error
}

func (l List) EntryLabels() map[string]string {
	return map[string]string{v1alpha1.LabelRecord: l.Label, TenantLabel: l.Tenant}
}

// IsHead reports whether a ConfigMap has been written as a list's head.
func IsHead(object *corev1.ConfigMap) bool { return object.Data[headKey] != "" }

// Head reads a list's head, or returns a New one.
func (c *Client) Head(ctx context.Context, source client.Reader, list List) (*corev1.ConfigMap, error) {
	return c.GetOrNew(ctx, source, list.Head, map[string]string{v1alpha1.LabelRecord: list.Label})
}

// CachedEntries returns the cache's own objects, which must not be changed.
func (c *Client) CachedEntries(ctx context.Context, kind EntryKind, key string) ([]corev1.ConfigMap, error) {
	var found corev1.ConfigMapList
	err := c.Cache.List(ctx, &found,
		client.InNamespace(c.Namespace), client.MatchingFields{kind.Index: key}, client.UnsafeDisableDeepCopy)
	return found.Items, err
}

// Entries returns the entries under each key, as they were when head was read, or later.
func (c *Client) Entries(
	ctx context.Context, source client.Reader, list List, head *corev1.ConfigMap, keys []string,
) (found map[string][]corev1.ConfigMap, err error) {
	keys = append(slices.Clip(keys), damagedKey(list.Tenant))
	if IsHead(head) && !c.awaitCache(ctx, head) {
		found, err = c.listEntries(ctx, source, list, keys)
	} else {
		found = map[string][]corev1.ConfigMap{}
		for i := 0; i < len(keys) && err == nil; i++ {
			found[keys[i]], err = c.CachedEntries(ctx, list.EntryKind, keys[i])
		}
	}
	if damaged := found[damagedKey(list.Tenant)]; err == nil && len(damaged) > 0 {
		err = fmt.Errorf("ConfigMap %s is damaged: its %s can't be read", damaged[0].Name, DataKey)
	}
	return found, err
}

// awaitCache reports whether the cache caught up with a head in time.
func (c *Client) awaitCache(ctx context.Context, head *corev1.ConfigMap) bool {
	for began := c.Clock.Now(); ; c.Clock.Sleep(cachePoll) {
		cached, err := reader.Find[corev1.ConfigMap](ctx, c.Cache, c.Namespace, head.Name)
		if NotOlder(cached, head) {
			return true
		}
		if err != nil || ctx.Err() != nil || c.Clock.Since(began) >= cacheTimeout {
			return false
		}
	}
}

// NotOlder reports whether a is known to have been written no earlier than b. Either may be nil.
func NotOlder(a, b *corev1.ConfigMap) bool {
	if a == nil || b == nil {
		return false
	}
	order, err := resourceversion.CompareResourceVersion(a.ResourceVersion, b.ResourceVersion)
	return err == nil && order >= 0
}

func (c *Client) listEntries(
	ctx context.Context, source client.Reader, list List, keys []string,
) (map[string][]corev1.ConfigMap, error) {
	var all corev1.ConfigMapList
	err := source.List(ctx, &all, client.InNamespace(c.Namespace), client.MatchingLabels(list.EntryLabels()))
	found := map[string][]corev1.ConfigMap{}
	for _, entry := range all.Items {
		for _, key := range list.IndexValues(&entry) {
			if slices.Contains(keys, key) {
				found[key] = append(found[key], entry)
			}
		}
	}
	return found, err
}

// Publish rewrites a list's head, so that every later live evaluation sees the entries as they are now.
// The head is kept until keepUntil at least.
func (c *Client) Publish(ctx context.Context, list List, keepUntil time.Time) error {
	keepUntil = NextMinute(keepUntil)
	return c.Concurrency.batch(ctx, list.Head+"/"+keepUntil.String(), func(ctx context.Context) error {
		return c.Edit(ctx, list.Head, func() error { return c.writeHead(ctx, list, keepUntil) })
	})
}

func (c *Client) writeHead(ctx context.Context, list List, keepUntil time.Time) error {
	head, err := c.Head(ctx, c.Live, list)
	if err == nil && list.BeforeHeadWrite != nil {
		err = list.BeforeHeadWrite(ctx, head)
	}
	if err != nil {
		return err
	}
	if at, _ := ObsoleteAt(head); at.After(keepUntil) {
		keepUntil = at
	}
	head.Data = map[string]string{headKey: rand.Text()}
	return c.write(ctx, head, keepUntil)
}

// NextMinute rounds a time up, so that one write can stand for a minute's worth of them.
func NextMinute(at time.Time) time.Time { return at.UTC().Truncate(time.Minute).Add(time.Minute) }
