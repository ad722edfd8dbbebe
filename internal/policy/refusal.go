package policy

import (
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/status"
)

// Refusal is what is stored of a person's Reject or a policy's denial, so that later requests can't get round it.
type Refusal struct {
	Request      string            `json:"request"`
	UID          types.UID         `json:"uid"`
	Requester    string            `json:"requester"`
	RequesterUID string            `json:"requesterUID,omitempty"`
	Action       string            `json:"action"`
	Likeness     v1alpha1.Likeness `json:"likeness"`
	// Targets has a short hash of each target at its version, sorted.
	Targets []string `json:"targets,omitempty"`
	// Person rejected the request. It is empty for a policy's denial.
	Person  string    `json:"person,omitempty"`
	Comment string    `json:"comment,omitempty"`
	Until   time.Time `json:"until"`
	// Everywhere replaces a requester's refusals when they are too many to store: all their requests need review.
	Everywhere bool `json:"everywhere,omitempty"`
	// Lifted marks what is no refusal, but the lifting of the Reject of the request with this UID.
	Lifted bool `json:"lifted,omitempty"`
}

func NewRefusal(subject *v1alpha1.Subject, requesterUID string, likeness v1alpha1.Likeness, until time.Time) Refusal {
	return Refusal{
		Request: subject.Request, UID: subject.RequestUID, Requester: subject.Requester, RequesterUID: requesterUID,
		Action: subject.Action, Likeness: likeness, Targets: versionHashes(subject.Targets), Until: until,
	}
}

// RefusalSearch has the keys that find the refusals which may bear on one request.
type RefusalSearch struct {
	Tenant  string
	Request types.UID
	// Denying finds those that may deny it, and Nearby those that only call for its review.
	Denying, Nearby []string
}

// DenyingKeys are the keys of the requests that a refusal may deny.
func (r Refusal) DenyingKeys(tenant string) []string {
	switch {
	case r.Everywhere, r.Lifted:
		return nil
	case r.Person == "":
		return []string{effectKey(tenant, r.Likeness)}
	default:
		return []string{effectKey(tenant, r.Likeness), argumentsKey(tenant, r.Likeness, r.Targets)}
	}
}

// NearbyKeys are the keys of the requests that need review because of a refusal.
func (r Refusal) NearbyKeys(tenant string) []string {
	return nearbyKeys(tenant, r.Requester, r.RequesterUID, r.Likeness, r.Targets, r.Everywhere)
}

func effectKey(tenant string, likeness v1alpha1.Likeness) string {
	return lookupKey("refused effect", tenant, likeness.Effect)
}

func argumentsKey(tenant string, likeness v1alpha1.Likeness, versions []string) string {
	return lookupKey(append([]string{"refused arguments", tenant, likeness.Arguments}, versions...)...)
}

func nearbyKeys(tenant, username, uid string, likeness v1alpha1.Likeness, versions []string, everywhere bool) []string {
	places := slices.Clone(versions)
	if likeness.Place != "" {
		places = append(places, likeness.Place)
	}
	if everywhere {
		places = append(places, "everywhere")
	}
	return requesterKeys([]string{"refused nearby", tenant}, username, uid, places)
}

func versionHashes(targets []v1alpha1.BoundTarget) (versions []string) {
	for _, target := range targets {
		versions = append(versions, binding.Short(binding.HashOf("target version", target.UID, target.Version), 16))
	}
	slices.Sort(versions)
	return slices.Compact(versions)
}

func (r Refusal) describe() string {
	switch {
	case r.Everywhere:
		return "this requester has been refused many times"
	case r.Person == "":
		return "policy denied request " + r.Request
	case r.Comment == "":
		return fmt.Sprintf("%s rejected request %s", r.Person, r.Request)
	default:
		return fmt.Sprintf("%s rejected request %s (%q)", r.Person, r.Request, r.Comment)
	}
}

func (r Refusal) remedy() string {
	remedy := "Don't ask again in other words. The refusal holds until the target changes, or until " +
		r.Until.UTC().Format(time.RFC3339) + "."
	if r.Person != "" {
		remedy += " Only an approver can end it sooner, by lifting the Reject of request " + r.Request + "."
	}
	return remedy
}

// applyRefusals denies a request that rewords a refused one, and asks for a review of its requester's other writes
// to the same target or holdKey.
func (e *evaluation) applyRefusals(ctx context.Context) error {
	versions := versionHashes(e.boundTargets())
	tenant, requester := e.request.Namespace, e.request.Spec.Principal
	refusals, err := e.world.Refusals(ctx, RefusalSearch{
		Tenant: tenant, Request: e.request.UID,
		Denying: []string{effectKey(tenant, e.likeness), argumentsKey(tenant, e.likeness, versions)},
		Nearby:  nearbyKeys(tenant, requester.Username, requester.UID, e.likeness, versions, true),
	})
	if err != nil {
		return err
	}
	writes := e.definition.Spec.Impact != v1alpha1.ImpactRead
	var nearby *Refusal
	for _, refusal := range refusals {
		if !e.now.Before(refusal.Until) || refusal.UID == e.request.UID && e.request.UID != "" {
			continue
		}
		overlaps := slices.ContainsFunc(versions, func(v string) bool { return slices.Contains(refusal.Targets, v) })
		eitherHasNoTarget := len(versions) == 0 || len(refusal.Targets) == 0
		sameEffect := refusal.Likeness.Effect == e.likeness.Effect && (overlaps || eitherHasNoTarget)
		sameArguments := refusal.Likeness.Arguments == e.likeness.Arguments && slices.Equal(versions, refusal.Targets)
		rejectedByPerson := refusal.Person != "" && (sameEffect || sameArguments)
		// Under the same action, the policy that denied it decides again.
		deniedUnderOtherAction := sameEffect && refusal.Action != e.definition.Name
		if rejectedByPerson || deniedUnderOtherAction {
			return status.Deny(v1alpha1.ReasonPreviouslyRefused,
				fmt.Sprintf("This was refused before: %s.", refusal.describe()), refusal.remedy())
		}
		samePlace := refusal.Likeness.Place != "" && refusal.Likeness.Place == e.likeness.Place
		// A blanket refusal covers reads too, since a forbidden one may be among those that it stands for.
		applies := refusal.Everywhere || writes && (overlaps || samePlace)
		if applies && sameRequester(requester, refusal.Requester, refusal.RequesterUID) {
			nearby = &refusal
		}
	}
	if nearby == nil {
		return nil
	}
	what := "The requester's writes here"
	if nearby.Everywhere {
		what = "All requests"
	}
	e.raise(v1alpha1.MatchedRule{
		Source: v1alpha1.SourceRefusal, Owner: nearby.Request, Level: v1alpha1.LevelReview,
		Message: what + " need review, since " + nearby.describe() + ".",
	}, nil)
	return nil
}

// lookupKey is an index key. With it a request finds the refusals and unknown outcomes that affect it, and no others.
func lookupKey(parts ...string) string {
	return binding.Short(binding.HashOf("lookup key", parts...), 24)
}

// requesterKeys has a key for each place under the requester's name, and under their UID, since either may match.
func requesterKeys(scope []string, username, uid string, places []string) (keys []string) {
	for _, place := range places {
		keys = append(keys, lookupKey(slices.Concat(scope, []string{"name", username, place})...))
		if uid != "" {
			keys = append(keys, lookupKey(slices.Concat(scope, []string{"uid", uid, place})...))
		}
	}
	return keys
}
