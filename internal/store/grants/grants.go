// Package grants says whether an ActionGrant has authority, and spends its uses.
package grants

import (
	"context"
	"errors"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/access"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
	"actiongate.dev/actiongate/internal/store/configmaps"
	"actiongate.dev/actiongate/internal/store/keyring"
)

// ActionField selects grants, at the API server and in a cache that indexes it.
const ActionField = "spec.action"

func ActionValues(object client.Object) []string {
	return []string{object.(*v1alpha1.ActionGrant).Spec.Action}
}

// ErrEnded means that a grant was used up, revoked or ended after the verdict.
var ErrEnded = errors.New("the grant ended meanwhile")

// Store checks and spends grants.
type Store struct {
	// Client must not read from a cache.
	Client client.Client
	// Records lends its clock, and its way of repeating a write that lost a race.
	Records *configmaps.Client
	Keys    keyring.Source
	Access  *access.Reviewer
	// QuarantineBefore ends the grants that are older, since a rollback may have lost some of their uses.
	QuarantineBefore time.Time
	// LostBefore, if set, does the same for the heartbeat's latest gap.
	LostBefore func() (time.Time, error)
}

// For lists a tenant's grants for an action.
func For(ctx context.Context, source client.Reader, tenant, action string) ([]v1alpha1.ActionGrant, error) {
	var list v1alpha1.ActionGrantList
	err := source.List(ctx, &list,
		client.InNamespace(tenant), client.MatchingFields{ActionField: action}, client.UnsafeDisableDeepCopy)
	return list.Items, err
}

// Void says why a grant has no authority whatever its maker's rights: Unsealed, KeyUnavailable or Restored.
// It is empty for one that admission sealed, and whose uses are all known.
func (s *Store) Void(ctx context.Context, grant *v1alpha1.ActionGrant) (v1alpha1.Reason, error) {
	stamp := grant.Spec.Stamp
	if stamp == nil {
		return v1alpha1.ReasonUnsealed, nil
	}
	switch _, err := s.Keys.Verify(ctx, seal.Grant(grant), &stamp.Seal); {
	case errors.Is(err, seal.ErrInvalid):
		return v1alpha1.ReasonUnsealed, nil
	case status.IsKeyUnavailable(err):
		return v1alpha1.ReasonKeyUnavailable, nil
	case err != nil:
		return "", err
	case seal.Restored(grant, &stamp.Seal) || s.mayLackUses(stamp.Seal.Time.Time):
		return v1alpha1.ReasonRestored, nil
	}
	return "", nil
}

func (s *Store) mayLackUses(made time.Time) bool {
	var lostBefore time.Time
	if s.LostBefore != nil {
		// An error is about a gap that is not yet certain, and nothing is sent while it lasts.
		lostBefore, _ = s.LostBefore()
	}
	return made.Before(s.QuarantineBefore) || made.Before(lostBefore)
}

// Stands reports whether a grant has its maker's authority for a requester now.
// assumeRights goes by the grant's status instead of a SubjectAccessReview, for a cached evaluation.
func (s *Store) Stands(
	ctx context.Context, grant *v1alpha1.ActionGrant, requester v1alpha1.Principal, assumeRights bool,
) (bool, error) {
	if void, err := s.Void(ctx, grant); void != "" || err != nil {
		return false, err
	}
	maker := access.User(grant.Spec.Stamp.By)
	if own, _ := s.Access.SamePerson(maker, access.User(requester)); own || !s.Access.Human(maker) {
		return false, nil
	}
	if assumeRights {
		return grant.Status.Reason != v1alpha1.ReasonNotAuthorized, nil
	}
	return s.Access.Can(ctx, maker, v1alpha1.VerbApprove, grant.Namespace, grant.Spec.Action)
}

// Spend gives one use to a request, in a version-checked write, and returns its number. It is idempotent.
// A grant's spec can't change, so a write that lost a race needs no new evaluation.
func (s *Store) Spend(ctx context.Context, grant *v1alpha1.ActionGrant, request client.Object) (use int32, err error) {
	err = s.Records.Edit(ctx, "grant/"+string(grant.UID), func() error {
		stored, err := reader.Find[v1alpha1.ActionGrant](ctx, s.Client, grant.Namespace, grant.Name)
		if err != nil {
			return err
		}
		same := stored != nil && stored.UID == grant.UID && stored.Generation == grant.Generation
		if !same || !policy.GrantOpenTo(stored, request.GetUID(), s.Records.Clock.Now()) {
			return ErrEnded
		}
		if use = stored.UseBy(request.GetUID()); use > 0 {
			return nil
		}
		book := &stored.Status
		book.Uses = append(book.Uses, v1alpha1.GrantUse{Request: request.GetName(), UID: request.GetUID()})
		book.Used = int32(len(book.Uses))
		use = book.Used
		return s.Client.Status().Update(ctx, stored)
	})
	return use, err
}
