package memory

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy"
)

// A tenant's first few refusals share one record. Once they outgrow it, each becomes an entry, and the record their
// head. An operator that knows nothing of entries can't read a head, so its requests wait and no refusal is missed.

const (
	refusalsPrefix = "refusals-"
	maxSharedBytes = 8 << 10
	// Once a requester's denials take up this much, a blanket refusal stands for any further ones.
	maxDenialBytes = 512 << 10
	splitWorkers   = 8
)

func refusalsOf(tenant string) list {
	return list{head: refusalsPrefix + tenant, kind: RefusalsRecord, tenant: tenant}
}

// refusalName is the name of a refusal's entry. Each Reject has its own, while the repeats of one denial share theirs.
func refusalName(tenant string, r policy.Refusal) string {
	var parts []string
	switch {
	case r.Everywhere:
		parts = []string{"blanket", cmp.Or(r.RequesterUID, r.Requester)}
	case r.Person != "":
		parts = []string{"reject", string(r.UID), r.Person}
	default:
		parts = []string{"denial", r.Requester, r.RequesterUID, r.Action}
		parts = slices.Concat(parts, []string{r.Likeness.Effect, r.Likeness.Arguments, r.Likeness.Place}, r.Targets)
	}
	return "refusal-" + binding.Short(binding.HashOf("refusal", append(parts, tenant)...), 40)
}

func isDenial(r policy.Refusal) bool { return r.Person == "" && !r.Everywhere }

// denialsKey finds all the denials of a refusal's requester.
func denialsKey(tenant string, r policy.Refusal) string {
	return "denials/" + tenant + "/" + cmp.Or(r.RequesterUID, r.Requester)
}

func refusalKeys(entry *corev1.ConfigMap) ([]string, error) {
	loaded, err := decode[policy.Refusal](entry)
	tenant, refusal := entry.Labels[labelTenant], loaded.content
	keys := slices.Concat(refusal.DenyingKeys(tenant), refusal.NearbyKeys(tenant))
	if isDenial(refusal) {
		keys = append(keys, denialsKey(tenant, refusal))
	}
	return keys, err
}

// sharedRefusals lists what a tenant's record holds itself, which is nothing once it is a head.
func sharedRefusals(object *corev1.ConfigMap) ([]policy.Refusal, error) {
	if isHead(object) {
		return nil, nil
	}
	loaded, err := decode[[]policy.Refusal](object)
	return loaded.content, err
}

// Refusals lists the refusals that may bear on a request, oldest first.
func (s *Store) Refusals(
	ctx context.Context, reader client.Reader, search policy.RefusalSearch,
) ([]policy.Refusal, error) {
	from := refusalsOf(search.Tenant)
	head, err := s.findHead(ctx, reader, from)
	if err != nil {
		return nil, err
	}
	refusals, err := sharedRefusals(head)
	if err != nil {
		return nil, err
	}
	found, err := s.findEntries(ctx, reader, from, head, slices.Concat(search.Denying, search.Nearby))
	if err != nil {
		return nil, err
	}
	for key, entries := range found {
		// One refusal nearby has the same effect as any number.
		latestOnly := !slices.Contains(search.Denying, key)
		for _, entry := range latestFirst(entries) {
			loaded, err := decode[policy.Refusal](entry)
			if err != nil {
				return nil, err
			}
			refusals = append(refusals, loaded.content)
			if latestOnly && loaded.content.UID != search.Request {
				break
			}
		}
	}
	slices.SortFunc(refusals, func(a, b policy.Refusal) int {
		return cmp.Or(a.Until.Compare(b.Until), cmp.Compare(a.Request, b.Request))
	})
	return refusals, nil
}

// Remember stores a refusal where every later check finds it. Doing it twice adds nothing.
func (s *Store) Remember(ctx context.Context, tenant string, refusal policy.Refusal) error {
	if !time.Now().Before(refusal.Until) {
		return nil
	}
	to := refusalsOf(tenant)
	cached, err := s.findHead(ctx, s.Cache, to)
	if err != nil {
		return err
	}
	if !isHead(cached) {
		if stored, err := s.shareRecord(ctx, to, refusal); stored || err != nil {
			return err
		}
	}
	entry, err := s.withinAllowance(ctx, tenant, refusal)
	if err != nil {
		return err
	}
	if err := s.storeRefusal(ctx, tenant, entry); err != nil {
		return err
	}
	return s.announce(ctx, to, refusal.Until)
}

// shareRecord stores a refusal in the tenant's record, if that has room.
func (s *Store) shareRecord(ctx context.Context, to list, refusal policy.Refusal) (stored bool, err error) {
	name := refusalName(to.tenant, refusal)
	err = s.edit(ctx, to.head, func() error {
		stored = false
		object, err := s.findHead(ctx, s.Live, to)
		if err != nil || isHead(object) {
			return err
		}
		loaded, err := decode[[]policy.Refusal](object)
		if err != nil {
			return err
		}
		same := func(old policy.Refusal) bool { return refusalName(to.tenant, old) == name }
		covers := func(old policy.Refusal) bool { return same(old) && !old.Until.Before(refusal.Until) }
		if stored = slices.ContainsFunc(loaded.content, covers); stored {
			return nil
		}
		now := time.Now()
		outdated := func(old policy.Refusal) bool { return same(old) || !now.Before(old.Until) }
		loaded.content = append(slices.DeleteFunc(loaded.content, outdated), refusal)
		if stored = encodedSize(loaded.content) <= maxSharedBytes; !stored {
			return nil
		}
		last := slices.MaxFunc(loaded.content, func(a, b policy.Refusal) int { return a.Until.Compare(b.Until) })
		return loaded.save(ctx, s.Writer, last.Until)
	})
	return stored, err
}

// splitRefusals gives an entry to each refusal that a tenant's record holds, before that becomes a head.
func (s *Store) splitRefusals(ctx context.Context, tenant string, object *corev1.ConfigMap) error {
	refusals, err := sharedRefusals(object)
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(splitWorkers)
	for _, refusal := range refusals {
		if time.Now().Before(refusal.Until) {
			group.Go(func() error { return s.storeRefusal(ctx, tenant, refusal) })
		}
	}
	return group.Wait()
}

// withinAllowance returns what to store for a refusal: itself, or a blanket one for a requester who floods the gate.
// Nothing that is stored ever gives way.
func (s *Store) withinAllowance(ctx context.Context, tenant string, refusal policy.Refusal) (policy.Refusal, error) {
	if !isDenial(refusal) {
		return refusal, nil
	}
	denials, err := s.cachedEntries(ctx, denialsKey(tenant, refusal))
	name, size := refusalName(tenant, refusal), 0
	for i := range denials {
		if denials[i].Name == name {
			return refusal, err
		}
		size += len(denials[i].Data[dataEntry])
	}
	if size < maxDenialBytes {
		return refusal, err
	}
	// Rounding up lets one write stand for a minute of denials.
	return policy.Refusal{
		Request: refusal.Request, Requester: refusal.Requester, RequesterUID: refusal.RequesterUID,
		Until: nextMinute(refusal.Until), Everywhere: true,
	}, err
}

// storeRefusal writes a refusal's entry, unless that is there and lasts as long.
func (s *Store) storeRefusal(ctx context.Context, tenant string, refusal policy.Refusal) error {
	name := refusalName(tenant, refusal)
	covers := func(entry *corev1.ConfigMap) bool {
		loaded, err := decode[policy.Refusal](entry)
		return err == nil && !loaded.content.Until.Before(refusal.Until)
	}
	if cached, err := s.find(ctx, s.Cache, name, nil); err != nil || covers(cached) {
		return err
	}
	return s.edit(ctx, name, func() error {
		entry, err := s.find(ctx, s.Live, name, refusalsOf(tenant).labels())
		if err != nil || covers(entry) {
			return err
		}
		return record[policy.Refusal]{entry, refusal}.save(ctx, s.Writer, refusal.Until)
	})
}

// NewRefusalKeys lists the denying keys of the refusals that a change to a ConfigMap added. was may be nil.
func NewRefusalKeys(was, now *corev1.ConfigMap) (keys []string) {
	tenant, refusals := refusalsIn(now)
	_, earlier := refusalsIn(was)
	known := map[[2]string]bool{}
	for _, refusal := range earlier {
		known[[2]string{string(refusal.UID), refusal.Person}] = true
	}
	for _, refusal := range refusals {
		if !known[[2]string{string(refusal.UID), refusal.Person}] {
			keys = append(keys, refusal.DenyingKeys(tenant)...)
		}
	}
	return keys
}

// refusalsIn finds none in a damaged record, which is reported to the requests that read it.
func refusalsIn(object *corev1.ConfigMap) (tenant string, refusals []policy.Refusal) {
	switch {
	case object == nil || object.Labels[v1alpha1.LabelRecord] != RefusalsRecord:
		return "", nil
	case isEntry(object, RefusalsRecord):
		loaded, _ := decode[policy.Refusal](object)
		return object.Labels[labelTenant], []policy.Refusal{loaded.content}
	default:
		refusals, _ = sharedRefusals(object)
		return strings.TrimPrefix(object.Name, refusalsPrefix), refusals
	}
}
