// Package refusals remembers denials and people's rejections, so that asking again doesn't get round them.
//
// A tenant's first few refusals are stored inline in one ConfigMap. Once they outgrow it, each becomes an entry of a
// configmaps.List, and that ConfigMap becomes its head.
package refusals

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/store/configmaps"
)

const (
	maxInlineBytes = 8 << 10
	// Once a requester's denials take up this much, a blanket refusal stands for any further ones.
	maxDenialBytes = 512 << 10
)

type Store struct{ client *configmaps.Client }

// NewStore returns a Store. The client's cache must have Index.
func NewStore(client *configmaps.Client) *Store { return &Store{client} }

func (s *Store) listOf(tenant string) configmaps.List {
	return configmaps.List{
		EntryKind: kind, Head: headPrefix + tenant, Tenant: tenant,
		BeforeHeadWrite: func(ctx context.Context, head *corev1.ConfigMap) error {
			return s.moveToEntries(ctx, tenant, head)
		},
	}
}

// Find lists the refusals that may concern a request, oldest first. It leaves out lifted Rejects.
func (s *Store) Find(ctx context.Context, source client.Reader, search policy.RefusalSearch) ([]policy.Refusal, error) {
	list := s.listOf(search.Tenant)
	head, err := s.client.Head(ctx, source, list)
	if err != nil {
		return nil, err
	}
	refusals, err := inline(head)
	if err != nil {
		return nil, err
	}
	keys := slices.Concat(search.Denying, search.Nearby, []string{liftsKey(search.Tenant)})
	found, err := s.client.Entries(ctx, source, list, head, keys)
	if err != nil {
		return nil, err
	}
	lifted, err := liftsAmong(refusals, found[liftsKey(search.Tenant)])
	if err != nil {
		return nil, err
	}
	delete(found, liftsKey(search.Tenant))
	refusals = slices.DeleteFunc(refusals, lifted.hide)
	for _, key := range slices.Sorted(maps.Keys(found)) {
		// A nearby refusal only calls for a review, so one has the same effect as any number.
		latestOnly := !slices.Contains(search.Denying, key)
		for _, entry := range configmaps.LatestFirst(found[key]) {
			refusal, err := configmaps.Decode[policy.Refusal](entry)
			if err != nil {
				return nil, err
			}
			if lifted.hide(refusal) {
				continue
			}
			refusals = append(refusals, refusal)
			if latestOnly && refusal.UID != search.Request {
				break
			}
		}
	}
	slices.SortFunc(refusals, func(a, b policy.Refusal) int {
		return cmp.Or(a.Until.Compare(b.Until), cmp.Compare(a.Request, b.Request))
	})
	return refusals, nil
}

// Remember stores a refusal where every later live evaluation finds it. It is idempotent.
func (s *Store) Remember(ctx context.Context, tenant string, refusal policy.Refusal) error {
	if s.expired(refusal) {
		return nil
	}
	list := s.listOf(tenant)
	cached, err := s.client.Head(ctx, s.client.Cache, list)
	if err != nil {
		return err
	}
	if !configmaps.IsHead(cached) {
		if stored, err := s.storeInline(ctx, list, refusal); stored || err != nil {
			return err
		}
	}
	entry, err := s.withinAllowance(ctx, tenant, refusal)
	if err != nil {
		return err
	}
	if err := s.storeEntry(ctx, tenant, entry); err != nil {
		return err
	}
	return s.client.Publish(ctx, list, refusal.Until)
}

func (s *Store) expired(refusal policy.Refusal) bool {
	return !s.client.Clock.Now().Before(refusal.Until)
}

// storeInline stores a refusal in the tenant's own ConfigMap, if that has room and is no head yet.
func (s *Store) storeInline(
	ctx context.Context, list configmaps.List, refusal policy.Refusal,
) (stored bool, err error) {
	name := entryName(list.Tenant, refusal)
	same := func(old policy.Refusal) bool { return entryName(list.Tenant, old) == name }
	covers := func(old policy.Refusal) bool { return same(old) && !old.Until.Before(refusal.Until) }
	outdated := func(old policy.Refusal) bool { return same(old) || s.expired(old) }
	err = s.client.Edit(ctx, list.Head, func() error {
		stored = false
		object, err := s.client.Head(ctx, s.client.Live, list)
		if err != nil || configmaps.IsHead(object) {
			return err
		}
		refusals, err := inline(object)
		stored = slices.ContainsFunc(refusals, covers)
		if err != nil || stored {
			return err
		}
		refusals = append(slices.DeleteFunc(refusals, outdated), refusal)
		if encoded, err := json.Marshal(refusals); err != nil || len(encoded) > maxInlineBytes {
			return err
		}
		stored = true
		last := slices.MaxFunc(refusals, func(a, b policy.Refusal) int { return a.Until.Compare(b.Until) })
		return s.client.Save(ctx, object, refusals, last.Until)
	})
	return stored, err
}

// moveToEntries gives an entry to each inline refusal, before their ConfigMap becomes a head.
func (s *Store) moveToEntries(ctx context.Context, tenant string, object *corev1.ConfigMap) error {
	refusals, err := inline(object)
	if err != nil {
		return err
	}
	refusals = slices.DeleteFunc(refusals, s.expired)
	return s.client.Concurrency.ForEach(len(refusals), func(i int) error {
		return s.storeEntry(ctx, tenant, refusals[i])
	})
}

// withinAllowance returns what to store for a refusal: itself, or a blanket one for a requester who floods the gate.
// No stored refusal is ever evicted to make room.
func (s *Store) withinAllowance(ctx context.Context, tenant string, refusal policy.Refusal) (policy.Refusal, error) {
	if !isDenial(refusal) {
		return refusal, nil
	}
	denials, err := s.client.CachedEntries(ctx, kind, denialsKey(tenant, refusal))
	name, size := entryName(tenant, refusal), 0
	for i := range denials {
		if denials[i].Name == name {
			return refusal, err
		}
		size += len(denials[i].Data[configmaps.DataKey])
	}
	if size < maxDenialBytes {
		return refusal, err
	}
	return policy.Refusal{
		Request: refusal.Request, Requester: refusal.Requester, RequesterUID: refusal.RequesterUID,
		Until: configmaps.NextMinute(refusal.Until), Everywhere: true,
	}, err
}

// storeEntry writes a refusal's entry, unless that exists and lasts as long.
func (s *Store) storeEntry(ctx context.Context, tenant string, refusal policy.Refusal) error {
	name := entryName(tenant, refusal)
	covers := func(entry *corev1.ConfigMap) bool {
		old, err := configmaps.Decode[policy.Refusal](entry)
		return err == nil && !old.Until.Before(refusal.Until)
	}
	if cached, err := s.client.GetOrNew(ctx, s.client.Cache, name, nil); err != nil || covers(cached) {
		return err
	}
	return s.client.Edit(ctx, name, func() error {
		entry, err := s.client.GetOrNew(ctx, s.client.Live, name, s.listOf(tenant).EntryLabels())
		if err != nil || covers(entry) {
			return err
		}
		return s.client.Save(ctx, entry, refusal, refusal.Until)
	})
}
