package grants

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
)

// Ended reports whether a grant's status is in a final phase.
func Ended(grant *v1alpha1.ActionGrant) bool {
	return grant.Status.Phase != "" && grant.Status.Phase != v1alpha1.GrantActive
}

// standing is what a grant's status says, besides its uses.
type standing struct {
	phase   v1alpha1.GrantPhase
	health  status.Health
	reason  v1alpha1.Reason
	message string
}

// Restate updates a grant's status in memory, and leaves its uses alone. It must read live, since STALE is final.
// changed names a change of its terms that was seen earlier, and may have been undone since.
func (s *Store) Restate(ctx context.Context, live client.Reader, grant *v1alpha1.ActionGrant, changed string) error {
	book, now := &grant.Status, s.Records.Clock.Now()
	if Ended(grant) {
		book.ObservedGeneration = grant.Generation
		return nil
	}
	found, err := s.standingOf(ctx, live, grant, changed, now)
	if err != nil {
		return err
	}
	book.Phase, book.Reason, book.Message = found.phase, found.reason, status.Text(found.message)
	status.Observe(&book.Observed, grant.Generation, found.health, found.reason, found.message, now)
	return nil
}

func (s *Store) standingOf(
	ctx context.Context, live client.Reader, grant *v1alpha1.ActionGrant, changed string, now time.Time,
) (standing, error) {
	spec := grant.Spec
	until := spec.ExpiresAt.UTC().Format(time.RFC3339)
	stale := func(reason v1alpha1.Reason, why string) (standing, error) {
		return standing{v1alpha1.GrantStale, status.Stalled, reason, why + ". Make a new grant if one is wanted."}, nil
	}
	void, err := s.Void(ctx, grant)
	switch {
	case err != nil:
		return standing{}, err
	case void == v1alpha1.ReasonUnsealed:
		return stale(void, "The gate did not seal it, so it has no authority")
	case void == v1alpha1.ReasonRestored:
		return stale(void,
			"It is a copy, comes from a backup or predates a rollback, so its uses are unknown and it has no authority")
	case grant.UsesLeft() == 0:
		return standing{v1alpha1.GrantUsed, status.Ready, v1alpha1.ReasonConsumed, "No use is left."}, nil
	case !now.Before(spec.ExpiresAt.Time):
		return standing{v1alpha1.GrantExpired, status.Ready, v1alpha1.ReasonExpired,
			"It expired at " + until + "."}, nil
	}
	rules, err := ReadRules(ctx, live, grant)
	if err != nil {
		return standing{}, err
	}
	if changed := cmp.Or(policy.ChangedTerms(grant, rules.Terms()), changed); changed != "" {
		return stale(v1alpha1.ReasonBindingChanged, changed+" since the grant was made")
	}
	if void != "" {
		return standing{v1alpha1.GrantActive, status.Reconciling, void,
			"It serves nothing until the platform team restores the key that sealed it."}, nil
	}
	stands, err := s.Stands(ctx, grant, v1alpha1.Principal{Username: spec.Requester}, false)
	if maker := spec.Stamp.By.Username; !stands {
		return standing{v1alpha1.GrantActive, status.Reconciling, v1alpha1.ReasonNotAuthorized,
			fmt.Sprintf("It serves nothing while its maker, %s, may not approve %s.", maker, spec.Action)}, err
	}
	return standing{v1alpha1.GrantActive, status.Ready, v1alpha1.ReasonReady,
		fmt.Sprintf("It stands for the approval of %s until %s.", spec.Stamp.By.Username, until)}, nil
}
