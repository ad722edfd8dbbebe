package doctor

import (
	"context"
	"fmt"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy"
)

// Past either of these, one grant is more like a rule that nobody reviewed than an approval.
const (
	wideGrantDuration = 7 * 24 * time.Hour
	wideGrantUses     = 500
)

// checkControls warns of what is meant to be temporary, and so is easily forgotten.
func (e *examination) checkControls(ctx context.Context) error {
	for _, item := range e.policies.Items {
		if item.InShadow() {
			e.report(Finding{SeverityWarning, PolicyInShadow, "ActionPolicy " + item.Name,
				"It is in mode Shadow, so none of its rules, budgets and preconditions is enforced.",
				"Read `kubectl actiongate shadow " + item.Name + "`, then set its mode to Enforce or delete it."})
		}
	}
	for _, item := range e.definitions.Items {
		limits := item.Spec.Authority.Grants
		if limits != nil && (limits.MaxDuration.Or(0) > wideGrantDuration || limits.MaxUses > wideGrantUses) {
			e.report(Finding{SeverityWarning, GrantLimitsWide, "ActionDefinition " + item.Name,
				fmt.Sprintf("One person can approve %d requests ahead, for %s.", limits.MaxUses, limits.MaxDuration),
				"Lower authority.grants. What is always safe belongs in a rule, with a budget."})
		}
	}
	var freezes v1alpha1.ActionFreezeList
	var grants v1alpha1.ActionGrantList
	if err := e.list(ctx, &freezes, &grants); err != nil {
		return err
	}
	now := time.Now()
	for _, freeze := range freezes.Items {
		if freeze.InForce(now) && e.examines(freeze.Namespace) {
			e.reportFreeze(&freeze)
		}
	}
	for _, item := range grants.Items {
		if item.UsesLeft() > 0 && policy.GrantOpenTo(&item, "", now) && e.examines(item.Namespace) {
			e.report(Finding{SeverityWarning, GrantStanding, "ActionGrant " + item.Namespace + "/" + item.Name,
				fmt.Sprintf("%s may run %s with no further review until %s. Uses left: %d.%s", item.Spec.Requester,
					item.Spec.Action, item.Spec.ExpiresAt.UTC().Format(time.RFC3339), item.UsesLeft(),
					madeBy(item.Spec.Stamp)),
				fmt.Sprintf("If it is no longer needed: kubectl actiongate revoke %s -n %s", item.Name, item.Namespace)})
		}
	}
	return nil
}

func (e *examination) reportFreeze(freeze *v1alpha1.ActionFreeze) {
	where, until := freeze.Namespace, "it is lifted"
	if where == e.operatorNamespace() {
		where = "every tenant"
	}
	if freeze.Spec.Until != nil {
		until = freeze.Spec.Until.UTC().Format(time.RFC3339)
	}
	e.report(Finding{SeverityWarning, FreezeInForce, "ActionFreeze " + freeze.Namespace + "/" + freeze.Name,
		fmt.Sprintf("It holds back %s until %s.%s", policy.FreezeScope(freeze.Spec.Match, where), until,
			madeBy(freeze.Spec.Stamp)),
		fmt.Sprintf("If it is no longer needed: kubectl actiongate unfreeze %s -n %s", freeze.Name, freeze.Namespace)})
}

func madeBy(stamp *v1alpha1.Stamp) string {
	if stamp == nil {
		return ""
	}
	return fmt.Sprintf(" Written by %s at %s.", stamp.By.Username, stamp.Seal.Time.UTC().Format(time.RFC3339))
}
