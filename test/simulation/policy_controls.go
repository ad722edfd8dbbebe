package main

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy"
)

// applyControls adds freezes and grants to a verdict. Only a grant's condition needs a model: the rest is cheap enough
// to be the real code.
func (e *modelEvaluation) applyControls(ctx context.Context, now time.Time, needsApproval bool) (err error) {
	var grants []*v1alpha1.ActionGrant
	if needsApproval {
		if grants, err = e.findGrants(ctx, now); err != nil {
			return err
		}
	}
	freezes, err := e.world.Freezes(ctx, e.Request.Namespace)
	if err != nil {
		return err
	}
	frozen := policy.FrozenBy(freezes, e.Request.Spec.Principal.Username, e.Request.Spec.Action, now)
	e.Wait, e.RecheckAt, e.Freezes, e.Grants = frozen.Wait, frozen.FirstEnd, frozen.By, grants
	return nil
}

func (e *modelEvaluation) findGrants(ctx context.Context, now time.Time) (found []*v1alpha1.ActionGrant, _ error) {
	request := e.Request
	grants, err := e.world.Grants(ctx, request.Namespace, request.Spec.Action)
	if err != nil || len(grants) == 0 {
		return nil, err
	}
	// A grant's terms are all that an edit of a definition bears on.
	definition, err := e.world.Definition(ctx, request.Spec.Action)
	if err != nil {
		return nil, err
	}
	policies, err := e.world.Policies(ctx)
	if err != nil {
		return nil, err
	}
	terms := policy.GrantTermsOf(definition, policies, nil)
	for i := range grants {
		grant := &grants[i]
		_, number, conditional := strings.Cut(grant.Spec.When, " <= ")
		limit, _ := strconv.ParseInt(number, 10, 64)
		covers := grant.Spec.Requester == request.Spec.Principal.Username && (!conditional || e.cents() <= limit)
		if !covers || !policy.GrantOpenTo(grant, request.UID, now) || policy.ChangedTerms(grant, terms) != "" {
			continue
		}
		if stands, err := e.world.GrantStands(ctx, grant, request.Spec.Principal); err != nil {
			return nil, err
		} else if stands {
			found = append(found, grant)
		}
	}
	slices.SortFunc(found, func(a, b *v1alpha1.ActionGrant) int {
		return cmp.Or(cmp.Compare(b.UseBy(request.UID), a.UseBy(request.UID)),
			a.Spec.ExpiresAt.Compare(b.Spec.ExpiresAt.Time), cmp.Compare(a.Name, b.Name))
	})
	return found, nil
}
