package memory

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/authority"
)

const (
	refusalsPrefix = "refusals-"
	// Past this size a tenant's oldest refusals give way to a blanket one for their requester.
	maxRefusalBytes = 512 << 10
)

// TenantOf names the tenant of a record of refusals.
func TenantOf(object client.Object) (string, bool) {
	tenant, named := strings.CutPrefix(object.GetName(), refusalsPrefix)
	return tenant, named && object.GetLabels()[v1alpha1.LabelRecord] == RefusalsRecord
}

// Refusals lists what a tenant's requests have been refused.
func (s *Store) Refusals(ctx context.Context, reader client.Reader, tenant string) ([]authority.Refusal, error) {
	loaded, err := load[[]authority.Refusal](ctx, reader, s.Namespace, refusalsPrefix+tenant, RefusalsRecord)
	return loaded.content, err
}

// Remember stores a refusal. Doing it twice adds nothing.
func (s *Store) Remember(ctx context.Context, tenant string, refusal authority.Refusal) error {
	now := time.Now()
	if !now.Before(refusal.Until) {
		return nil
	}
	s.refusals.Lock()
	defer s.refusals.Unlock()
	loaded, err := load[[]authority.Refusal](ctx, s.Live, s.Namespace, refusalsPrefix+tenant, RefusalsRecord)
	if err != nil || slices.ContainsFunc(loaded.content, func(old authority.Refusal) bool { return old.UID == refusal.UID && old.Person == refusal.Person }) {
		return err
	}
	loaded.content = bounded(append(slices.DeleteFunc(loaded.content, func(old authority.Refusal) bool {
		// An agent that repeats one forbidden request needs one entry.
		repeated := old.Person == "" && refusal.Person == "" && old.Requester == refusal.Requester &&
			old.Action == refusal.Action && old.Likeness == refusal.Likeness && slices.Equal(old.Targets, refusal.Targets)
		return repeated || !now.Before(old.Until)
	}), refusal))
	last := slices.MaxFunc(loaded.content, func(a, b authority.Refusal) int { return a.Until.Compare(b.Until) })
	return loaded.save(ctx, s.Writer, last.Until)
}

// bounded keeps a flood of denials from pushing a refusal out unnoticed: policy's go first, and their requester then needs review everywhere.
func bounded(refusals []authority.Refusal) []authority.Refusal {
	for {
		// It holds only strings and times, so it encodes.
		encoded, _ := json.Marshal(refusals)
		at := slices.IndexFunc(refusals, func(r authority.Refusal) bool { return r.Person == "" && !r.Everywhere })
		if at < 0 {
			at = slices.IndexFunc(refusals, func(r authority.Refusal) bool { return !r.Everywhere })
		}
		if len(encoded) <= maxRefusalBytes || at < 0 {
			return refusals
		}
		dropped := refusals[at]
		blanket := authority.Refusal{
			Request: dropped.Request, Requester: dropped.Requester, RequesterUID: dropped.RequesterUID,
			Until: dropped.Until, Everywhere: true,
		}
		refusals = slices.DeleteFunc(slices.Delete(refusals, at, at+1), func(r authority.Refusal) bool {
			same := r.Everywhere && r.Requester == blanket.Requester
			if same && r.Until.After(blanket.Until) {
				blanket.Until = r.Until
			}
			return same
		})
		refusals = append(refusals, blanket)
	}
}
