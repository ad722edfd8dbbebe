package webhook

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"
	"k8s.io/apiserver/pkg/authentication/user"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/access"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/policy/validate"
	"actiongate.dev/actiongate/internal/status"
	"actiongate.dev/actiongate/internal/store/grants"
)

// maxGrants is for one tenant, and counts ended grants too, since an evaluation reads them all.
const maxGrants = 200

// checkGrant refuses a new grant that its maker may not make, or that could never serve.
func (w *Webhooks) checkGrant(
	ctx context.Context, write *grantWrite,
) (rules grants.Rules, warnings []string, err error) {
	grant, spec := write.object, write.object.Spec
	if err := w.checkMaker(ctx, write); err != nil {
		return rules, nil, err
	}
	if rules, err = grants.ReadRules(ctx, w.Live, grant); err != nil {
		return rules, nil, err
	}
	if rules.Definition == nil {
		return rules, nil, policy.UnknownAction(spec.Action)
	}
	err = cmp.Or(checkGrantLimits(spec, rules.Definition.Spec.Authority.Grants, time.Now()),
		policy.CheckPlainText("spec.requester", spec.Requester, false),
		policy.CheckPlainText("spec.when", spec.When, true), policy.CheckPlainText("spec.comment", spec.Comment, true))
	if err != nil {
		return rules, nil, err
	}
	problems, err := w.withSurroundings(ctx, func(around validate.Surroundings) validate.Problems {
		return validate.Grant(grant, rules.Definition, around)
	})
	if err = cmp.Or(err, mistaken(problems.Refused())); err != nil {
		return rules, nil, err
	}
	maker := access.Principal(write.UserInfo)
	warnings, reachErr := policy.CheckGrantReach(maker, rules.Definition, rules.Policies, rules.TenantLabels)
	doubt, requesterErr := w.checkGrantee(ctx, grant)
	others, err := w.otherGrants(ctx, grant)
	warnings = slices.Concat(doubt, overlap(grant, others), warnings)
	for _, misfit := range problems.Misfits {
		warnings = append(warnings, misfit.Field+": "+misfit.Detail)
	}
	warnings = warnings[:min(len(warnings), maxWarnings)]
	for i := range warnings {
		warnings[i] = status.Text(warnings[i])
	}
	return rules, warnings, cmp.Or(reachErr, requesterErr, err)
}

// checkMaker comes first, so that a caller without the right learns nothing of the action.
func (w *Webhooks) checkMaker(ctx context.Context, write *grantWrite) error {
	maker, spec := write.UserInfo, write.object.Spec
	switch {
	case !w.Access.Human(maker):
		return status.Deny(v1alpha1.ReasonNotAPerson,
			fmt.Sprintf("Only a person may make a grant, and %s is none.", maker.Username),
			remedies[v1alpha1.ReasonNotAPerson])
	case maker.Username == spec.Requester:
		return status.Deny(v1alpha1.ReasonOwnRequest, "Nobody may approve their own requests, ahead or afterwards.",
			"Ask another person to make the grant.")
	case len(validation.IsDNS1123Subdomain(spec.Action)) > 0:
		return policy.UnknownAction(fmt.Sprintf("%.253s", spec.Action))
	}
	allowed, err := w.Access.Can(ctx, maker, v1alpha1.VerbApprove, write.Namespace, spec.Action)
	if err != nil || allowed {
		return err
	}
	return status.Deny(v1alpha1.ReasonNotAuthorized,
		fmt.Sprintf("%s may not approve %s in %s, and so may not grant it.",
			maker.Username, spec.Action, write.Namespace),
		remedies[v1alpha1.ReasonNotAuthorized])
}

func checkGrantLimits(spec v1alpha1.ActionGrantSpec, limits *v1alpha1.GrantLimits, now time.Time) error {
	if limits == nil {
		return status.Deny(v1alpha1.ReasonForbidden, fmt.Sprintf("Action %s allows no grants.", spec.Action),
			"Decide its requests one by one, or ask the platform team to set authority.grants in its definition.")
	}
	latest := now.Add(limits.MaxDuration.Or(0))
	within := fmt.Sprintf("Ask for at most %d uses, and an end no later than %s.",
		limits.MaxUses, latest.UTC().Format(time.RFC3339))
	switch {
	case spec.ExpiresAt.IsZero() || spec.Requester == "" || spec.MaxUses < 1:
		return status.Deny(v1alpha1.ReasonInvalid,
			"A grant needs spec.requester, spec.expiresAt, and spec.maxUses of 1 or more.", within)
	case !spec.ExpiresAt.After(now):
		return status.Deny(v1alpha1.ReasonExpired,
			fmt.Sprintf("The grant would end at %s, which has passed.", spec.ExpiresAt.UTC().Format(time.RFC3339)),
			within)
	case spec.ExpiresAt.After(latest) || spec.MaxUses > limits.MaxUses:
		return status.Deny(v1alpha1.ReasonLimitExceeded,
			fmt.Sprintf("A grant for %s may last at most %s, and serve at most %d requests.",
				spec.Action, limits.MaxDuration, limits.MaxUses), within)
	}
	return nil
}

// checkGrantee finds a mistyped requester by its lack of the right to request. Only a ServiceAccount's groups are
// known, so any other name gets just a warning.
func (w *Webhooks) checkGrantee(ctx context.Context, grant *v1alpha1.ActionGrant) (warnings []string, _ error) {
	spec := grant.Spec
	requester, isAccount := userNamed(spec.Requester)
	allowed, err := w.Access.Can(ctx, requester, v1alpha1.VerbRequest, grant.Namespace, spec.Action)
	if err != nil || allowed {
		return nil, err
	}
	lacks := fmt.Sprintf("%s may not request %s in %s", spec.Requester, spec.Action, grant.Namespace)
	if isAccount {
		return nil, status.Deny(v1alpha1.ReasonInvalid, "The grant could serve no request: "+lacks+".",
			"Check the requester's spelling against one of its requests.")
	}
	return []string{lacks + ", unless through a group. Check the spelling: " +
		"a ServiceAccount's user name is system:serviceaccount:NAMESPACE:NAME."}, nil
}

// userNamed is a user with the groups that follow from their name.
func userNamed(username string) (named authenticationv1.UserInfo, isAccount bool) {
	named = authenticationv1.UserInfo{Username: username, Groups: []string{user.AllAuthenticated}}
	namespace, _, err := serviceaccount.SplitUsername(username)
	if err == nil {
		named.Groups = append(named.Groups, serviceaccount.MakeGroupNames(namespace)...)
	}
	return named, err == nil
}

// otherGrants lists the tenant's other grants, and refuses one too many.
func (w *Webhooks) otherGrants(ctx context.Context, grant *v1alpha1.ActionGrant) ([]v1alpha1.ActionGrant, error) {
	var list v1alpha1.ActionGrantList
	err := w.Live.List(ctx, &list, client.InNamespace(grant.Namespace))
	// A retry must get AlreadyExists, which says that the grant was stored.
	others := slices.DeleteFunc(list.Items, func(other v1alpha1.ActionGrant) bool { return other.Name == grant.Name })
	if len(others) < maxGrants {
		return others, err
	}
	return nil, status.Deny(v1alpha1.ReasonLimitExceeded,
		fmt.Sprintf("Tenant %s has %d grants, ended ones included; the limit is %d.",
			grant.Namespace, len(others), maxGrants),
		"Delete some that have ended; `kubectl actiongate grants --all` lists them.")
}

// overlap warns that grants add up.
func overlap(grant *v1alpha1.ActionGrant, others []v1alpha1.ActionGrant) []string {
	var names []string
	for _, other := range others {
		alike := other.Spec.Action == grant.Spec.Action && other.Spec.Requester == grant.Spec.Requester
		if alike && policy.GrantOpenTo(&other, "", time.Now()) {
			names = append(names, fmt.Sprintf("%s (%d left)", other.Name, other.UsesLeft()))
		}
	}
	if len(names) == 0 {
		return nil
	}
	return []string{"These uses come on top of those of " + strings.Join(names, ", ") + "."}
}
