// Package access asks the API server who may do what, and says who is a person.
package access

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
)

// Reviewer makes SubjectAccessReviews. It caches none, so revoking a right takes effect at the next live evaluation.
type Reviewer struct {
	Client client.Writer
	// AgentGroups are groups whose members are never people.
	AgentGroups []string
	// SharedUIDs are UIDs that several people have, each under a name that they can't choose.
	SharedUIDs []string
	// Batcher lets concurrent callers share a review. It may be nil.
	Batcher *reader.Batcher[bool]
	// Clock says whether an Approver's key has expired.
	Clock clock.PassiveClock
}

// User turns the identity recorded at admission back into the API server's form.
func User(principal v1alpha1.Principal) authenticationv1.UserInfo {
	return authenticationv1.UserInfo{
		Username: principal.Username, UID: principal.UID, Groups: principal.Groups,
		Extra: convertExtra[authenticationv1.ExtraValue](principal.Extra),
	}
}

// Principal is the identity that admission records: everything that an authorizer may use.
func Principal(user authenticationv1.UserInfo) v1alpha1.Principal {
	return v1alpha1.Principal{
		Username: user.Username, UID: user.UID, Groups: user.Groups, Extra: convertExtra[[]string](user.Extra),
	}
}

// convertExtra drops entries with no values, since the API server would change them and so break the seal.
func convertExtra[To, From ~[]string](extra map[string]From) (converted map[string]To) {
	for name, values := range extra {
		if len(values) == 0 {
			continue
		}
		if converted == nil {
			converted = map[string]To{}
		}
		converted[name] = To(values)
	}
	return converted
}

// Can reports whether a user holds a verb on an action in a tenant.
func (r *Reviewer) Can(ctx context.Context, user authenticationv1.UserInfo, verb, tenant, action string) (bool, error) {
	return r.ask(ctx, user, authorizationv1.ResourceAttributes{
		Namespace: tenant, Verb: verb, Resource: "actiondefinitions", Name: action,
	})
}

// CanRestore reports whether a user may restore other people's records from a backup.
// It asks for the right to create Operations, which no requester or approver has.
func (r *Reviewer) CanRestore(ctx context.Context, user authenticationv1.UserInfo, tenant string) (bool, error) {
	return r.ask(ctx, user, authorizationv1.ResourceAttributes{
		Namespace: tenant, Verb: "create", Resource: "operations",
	})
}

func (r *Reviewer) ask(
	ctx context.Context, user authenticationv1.UserInfo, attributes authorizationv1.ResourceAttributes,
) (bool, error) {
	attributes.Group = v1alpha1.Group
	spec := authorizationv1.SubjectAccessReviewSpec{
		User: user.Username, UID: user.UID, Groups: user.Groups,
		Extra: convertExtra[authorizationv1.ExtraValue](user.Extra), ResourceAttributes: &attributes,
	}
	key, err := json.Marshal(spec)
	if err != nil {
		return false, err
	}
	return r.Batcher.Do(ctx, string(key), func(ctx context.Context) (bool, error) {
		review := &authorizationv1.SubjectAccessReview{Spec: *spec.DeepCopy()}
		if err := r.Client.Create(ctx, review); err != nil {
			return false, fmt.Errorf("asking whether %s may %s: %w", user.Username, attributes.Verb, err)
		}
		return review.Status.Allowed, nil
	})
}

// Human reports whether an identity could be a person's. A person must also hold approve or resolve.
func (r *Reviewer) Human(user authenticationv1.UserInfo) bool {
	return user.Username != "" && !strings.HasPrefix(user.Username, "system:") &&
		!slices.ContainsFunc(user.Groups, func(group string) bool { return slices.Contains(r.AgentGroups, group) })
}

// IsPerson reports whether a user counts as a person for an action.
func (r *Reviewer) IsPerson(ctx context.Context, user authenticationv1.UserInfo, tenant, action string) (bool, error) {
	if !r.Human(user) {
		return false, nil
	}
	if approves, err := r.Can(ctx, user, v1alpha1.VerbApprove, tenant, action); approves || err != nil {
		return approves, err
	}
	return r.Can(ctx, user, v1alpha1.VerbResolve, tenant, action)
}
