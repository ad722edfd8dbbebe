package lifecycle

import (
	"context"
	"slices"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/fresh"
	"actiongate.dev/actiongate/internal/outcome"
)

// EffectIndex finds in a cache the Operations that held something for an effect.
const EffectIndex = "heldEffect"

// HeldEffect is the value of EffectIndex. An effect's hash is tied to its holds, since many targets may share one.
func HeldEffect(object client.Object) (values []string) {
	if spec := object.(*v1alpha1.Operation).Spec; spec.Dispatch != nil && spec.Likeness != nil && len(spec.Dispatch.Holds) > 0 {
		for _, hold := range spec.Dispatch.Holds {
			values = append(values, hold+spec.Likeness.Effect)
		}
	}
	return values
}

// checkDuplicate ends a request whose effect another applied while this one was waiting, so that an unknown effect
// can't be repeated under a new name. A request made after the other had ended is a new wish, and goes on.
func (p *pass) checkDuplicate(ctx context.Context, a *assessment) error {
	stop := a.verdict.Stop
	if stop != nil && stop.Phase.Final() && stop.Phase != v1alpha1.PhaseConflict {
		return nil
	}
	if holder := a.request.Status.WaitingFor; holder != nil && holder.SameEffect && holder.Name != "" {
		other, err := fresh.Find[v1alpha1.Operation](ctx, a.snapshot.Reader(), p.key.Namespace, holder.Name)
		switch {
		case err != nil:
			return err
		case other != nil && applied(other):
			return duplicateOf(other)
		case other != nil && other.Status.Phase == v1alpha1.PhaseDispatched && other.Status.Reason == v1alpha1.ReasonSending:
			// Its changes may show before its result does, and must not be mistaken for someone's edit.
			return heldBy(holder.Name, "the same effect", true)
		}
	}
	if stop == nil {
		return p.checkOverlapping(ctx, a)
	}
	return nil
}

// checkOverlapping looks at the other Operations with this effect that were under way during this request's life.
func (p *pass) checkOverlapping(ctx context.Context, a *assessment) error {
	others, err := p.sameEffect(ctx, a)
	if err != nil {
		return err
	}
	made := a.request.Spec.Seal.Time.Time
	for _, other := range others {
		if other.Status.EndedAt != nil && !other.Status.EndedAt.After(made) {
			continue
		}
		// Two requests that people approved one after the other are two effects, unless this one had to wait.
		if a.revision() > 0 && a.request.Status.WaitingFor == nil && !attemptedBefore(other, made) {
			continue
		}
		if a.live() && !other.Status.Phase.Final() {
			if other, err = fresh.Find[v1alpha1.Operation](ctx, p.Live, other.Namespace, other.Name); err != nil {
				return err
			}
		}
		if other != nil && applied(other) {
			return duplicateOf(other)
		}
	}
	return nil
}

func (p *pass) sameEffect(ctx context.Context, a *assessment) (others []*v1alpha1.Operation, err error) {
	for _, hold := range a.verdict.Holds {
		var list v1alpha1.OperationList
		err := p.Cache.List(ctx, &list, client.InNamespace(p.key.Namespace), client.MatchingFields{EffectIndex: hold.Name + a.verdict.Likeness.Effect}, client.UnsafeDisableDeepCopy)
		if err != nil {
			return nil, err
		}
		for i := range list.Items {
			if other := &list.Items[i]; other.Name != p.key.Name && !slices.ContainsFunc(others, func(seen *v1alpha1.Operation) bool { return seen.Name == other.Name }) {
				others = append(others, other)
			}
		}
	}
	return others, nil
}

func applied(operation *v1alpha1.Operation) bool {
	parts := operation.Status.Parts
	return len(parts) > 0 && parts[0].Result == v1alpha1.ResultApplied
}

func attemptedBefore(operation *v1alpha1.Operation, moment time.Time) bool {
	attempts := operation.Status.Attempts
	return len(attempts) > 0 && attempts[0].StartedAt.Time.Before(moment)
}

func duplicateOf(other *v1alpha1.Operation) *outcome.Stop {
	return outcome.Conflict(v1alpha1.ReasonDuplicateEffect, "Take the result from that request. Don't ask again unless a second effect is wanted.",
		"Request %s applied the same effect while this one waited; withheld values are not compared.", other.Name)
}

func heldBy(holder, what string, sameEffect bool) *outcome.Stop {
	who, remedy := "another tenant's request", "Wait: this request goes on when that one ends. If its outcome is unknown, a person must resolve it."
	if holder != "" {
		who = "request " + holder
	}
	if sameEffect {
		remedy = "Wait: that request would do just the same, so this one goes on only if it is not applied."
	}
	return outcome.Wait(v1alpha1.ReasonTargetHeld, remedy, "Waiting for %s, which holds %s.", who, what)
}
