// Package freezes lists, makes and lifts ActionFreezes, for the plugin and the inbox.
package freezes

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/caller"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/policy/validate"
)

// Freeze is an ActionFreeze as people are shown it.
type Freeze struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// AllTenants is true of a freeze in the operator's namespace.
	AllTenants bool                 `json:"allTenants,omitempty"`
	Phase      v1alpha1.FreezePhase `json:"phase"`
	Match      v1alpha1.FreezeMatch `json:"match"`
	Message    string               `json:"message,omitempty"`
	Until      time.Time            `json:"until,omitzero"`
	// By made it, or last changed it, at the time At.
	By string    `json:"by,omitempty"`
	At time.Time `json:"at"`

	object *v1alpha1.ActionFreeze
}

// Of goes by the spec and the clock, as the gate does, and not by the status.
func Of(object *v1alpha1.ActionFreeze) Freeze {
	spec := object.Spec
	freeze := Freeze{
		Namespace: object.Namespace, Name: object.Name, AllTenants: object.Labels[policy.LabelAllTenants] != "",
		Phase: v1alpha1.FreezeEnded, Match: spec.Match, Message: spec.Message, At: object.CreationTimestamp.UTC(),
		object: object,
	}
	if object.InForce(time.Now()) {
		freeze.Phase = v1alpha1.FreezeActive
	}
	if spec.Until != nil {
		freeze.Until = spec.Until.UTC()
	}
	if spec.Stamp != nil {
		freeze.By, freeze.At = spec.Stamp.By.Username, spec.Stamp.Seal.Time.UTC()
	}
	return freeze
}

func (f Freeze) Active() bool { return f.Phase == v1alpha1.FreezeActive }

// Scope says what it covers, as in "send-quote by every requester in studio".
func (f Freeze) Scope() string {
	if f.AllTenants {
		return policy.FreezeScope(f.Match, "every tenant")
	}
	return policy.FreezeScope(f.Match, f.Namespace)
}

// Covers reports whether it is about a requester's action in a tenant.
func (f Freeze) Covers(tenant, requester, action string) bool {
	return (f.AllTenants || f.Namespace == tenant) && policy.FreezeMatches(f.object, requester, action)
}

// List returns a namespace's freezes, or all for "": those in force first, and the newest first.
func List(ctx context.Context, c client.Reader, namespace string) ([]Freeze, error) {
	all := []Freeze{}
	_, err := caller.Each(ctx, c, &v1alpha1.ActionFreezeList{}, func(object *v1alpha1.ActionFreeze) error {
		all = append(all, Of(object))
		return nil
	}, client.InNamespace(namespace))
	slices.SortStableFunc(all, func(a, b Freeze) int {
		return cmp.Or(cmp.Compare(a.Phase, b.Phase), b.At.Compare(a.At))
	})
	return all, err
}

// Ended reports whether a freeze has run out.
func Ended(f Freeze) bool { return !f.Active() }

// HeldBack counts the open requests that a freeze covers.
func HeldBack(ctx context.Context, c client.Reader, freeze Freeze) (count int, _ error) {
	namespace := freeze.Namespace
	if freeze.AllTenants {
		namespace = ""
	}
	// A field selector has no "or". Counting by name keeps a request that moves on meanwhile from counting twice.
	seen := map[client.ObjectKey]bool{}
	for _, phase := range []v1alpha1.Phase{
		"", v1alpha1.PhasePending, v1alpha1.PhaseAwaitingApproval,
		v1alpha1.PhaseDispatched, v1alpha1.PhaseOutcomeUnknown,
	} {
		_, err := caller.Each(ctx, c, &v1alpha1.ActionRequestList{}, func(r *v1alpha1.ActionRequest) error {
			if freeze.Covers(r.Namespace, r.Spec.Principal.Username, r.Spec.Action) {
				seen[client.ObjectKeyFromObject(r)] = true
			}
			return nil
		}, client.InNamespace(namespace), client.MatchingFields{"status.phase": string(phase)})
		if err != nil {
			return 0, err
		}
	}
	return len(seen), nil
}

// Username expands namespace/name, which is how a ServiceAccount is displayed. Any other name stays as it is.
func Username(requester string) string {
	namespace, name, _ := strings.Cut(requester, "/")
	if len(validation.IsDNS1123Label(namespace)) > 0 || len(validation.IsDNS1123Subdomain(name)) > 0 {
		return requester
	}
	return validate.AccountPrefix + namespace + ":" + name
}
