package policy

import (
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy/levels"
	"actiongate.dev/actiongate/internal/safetext"
	"actiongate.dev/actiongate/internal/status"
)

// Applied is a request that had its effect.
type Applied struct {
	Request string    `json:"request"`
	UID     types.UID `json:"uid"`
	At      time.Time `json:"at"`
	// Partly is true where a later part of the effect failed.
	Partly bool `json:"partly,omitempty"`
}

// causedByTwin are the refusals that a twin's own effect can cause. It is better to report the twin: an agent that
// is told only that a quote is no longer a draft would make another.
var causedByTwin = []v1alpha1.Reason{
	v1alpha1.ReasonPreconditionFailed, v1alpha1.ReasonVersionOutdated, v1alpha1.ReasonTargetMissing,
	v1alpha1.ReasonFactMissing, v1alpha1.ReasonBudgetExceeded,
}

// DependsOnTwins reports whether a twin could change the verdict.
func (v Verdict) DependsOnTwins() bool {
	switch {
	case v.Twin == nil:
		return false
	case v.Harmless:
		// Sending it twice is harmless, but two reviews would be a waste.
		return v.Stop == nil && !v.Automatic()
	default:
		return v.Stop == nil || slices.Contains(causedByTwin, v.Stop.Reason)
	}
}

// WaitForTwin makes the request wait for one that is open.
func (v *Verdict) WaitForTwin(twin string) {
	remedy := "Wait, and don't ask again: this request goes on only if that one is not applied."
	if v.Twin.RepeatWindow.Or(0) == 0 || v.Request.Spec.RepeatOf == twin {
		remedy = "Wait: this request goes on when that one ends."
	}
	v.Stop = status.Wait(v1alpha1.ReasonTargetHeld,
		fmt.Sprintf("Waiting for request %s, which asks for the same effect.", twin), remedy)
}

// AfterTwin refuses a request that was made within the repeat window of its latest applied twin, unless its repeatOf
// names that twin.
func (v *Verdict) AfterTwin(twin Applied, made time.Time) {
	at, repeatOf := twin.At.UTC().Format(time.RFC3339), v.Request.Spec.RepeatOf
	applied := "applied"
	if twin.Partly {
		applied = "partly applied"
	}
	switch window := v.Twin.RepeatWindow.Or(0); {
	case window == 0:
	case repeatOf != twin.Request && made.Before(twin.At.Add(window)):
		message := fmt.Sprintf("Request %s %s the same effect at %s, so this one sent nothing.",
			twin.Request, applied, at)
		if repeatOf != "" {
			message += fmt.Sprintf(" repeatOf names %s, which is not the latest to apply it.", repeatOf)
		}
		v.DuplicateOf = &twin
		v.Stop = status.Conflict(v1alpha1.ReasonDuplicateEffect, message, "Take the result from that request. "+
			"If a second effect is really wanted, make a new request with repeatOf: "+twin.Request+".")
	case repeatOf != "" && v.Stop == nil:
		v.addRule(v1alpha1.RuleRepeat, twin.Request, v.Authority.Level,
			fmt.Sprintf("This is a repeat. Request %s %s the same effect at %s.", twin.Request, applied, at))
	}
}

func (v *Verdict) addRule(name, owner string, level v1alpha1.Level, message string) {
	rule := v1alpha1.MatchedRule{
		Source: v1alpha1.SourceRepeat, Owner: owner, Name: name, Level: level, Message: status.Text(message),
	}
	asked := v1alpha1.Authority{Level: level, Approvals: levels.Approvals[level], Rules: []v1alpha1.MatchedRule{rule}}
	v.Authority = new(Stricter(*v.Authority, asked))
}

// Unknown is what is stored of a request whose outcome is or was unknown, unless it proved not to be applied.
type Unknown struct {
	Request      string    `json:"request"`
	UID          types.UID `json:"uid"`
	Requester    string    `json:"requester"`
	RequesterUID string    `json:"requesterUID,omitempty"`
	Action       string    `json:"action"`
	Summary      string    `json:"summary,omitempty"`
	// Places has a short hash of its holdKey and of each target. With none, it stands for any.
	Places []string `json:"places,omitempty"`
	// Since is when its first attempt began, and Until when it ended as applied.
	Since time.Time `json:"since"`
	Until time.Time `json:"until,omitzero"`
}

const (
	maxUnknownPlaces  = 8
	maxUnknownSummary = 200
	maxUnknownsShown  = 3
)

// NewUnknown describes an Operation that has made an attempt.
// requesterUID is empty unless it belongs to the requester alone.
func NewUnknown(operation *v1alpha1.Operation, requesterUID string) Unknown {
	spec := operation.Spec
	unknown := Unknown{
		Request: operation.Name, UID: spec.Origin.UID, Action: spec.Origin.Action,
		Requester: spec.Origin.Principal.Username, RequesterUID: requesterUID, Since: operation.CreationTimestamp.UTC(),
	}
	if attempts := operation.Status.Attempts; len(attempts) > 0 && attempts[0].Number == 1 {
		unknown.Since = attempts[0].StartedAt.UTC()
	}
	if spec.Subject != nil && spec.Likeness != nil && spec.View != nil {
		unknown.Summary = safetext.Clip(spec.View.Summary, maxUnknownSummary)
		if places := placesOf(spec.Subject.Targets, *spec.Likeness); len(places) <= maxUnknownPlaces {
			unknown.Places = places
		}
	}
	return unknown
}

func placesOf(targets []v1alpha1.BoundTarget, likeness v1alpha1.Likeness) (places []string) {
	for _, name := range targetNames(targets) {
		places = append(places, binding.Short(binding.HashOf("target name", name), 16))
	}
	if likeness.Place != "" {
		places = append(places, binding.Short(likeness.Place, 16))
	}
	return places
}

// The places in a key that stand for more than one.
const (
	// unknownAnywhere finds every unknown outcome, for a request that has no place.
	unknownAnywhere = "anywhere"
	// unknownNowhere finds those that have no place, and so stand for any.
	unknownNowhere = "nowhere"
)

// Keys are the keys of the requests that may repeat an unknown outcome.
func (u Unknown) Keys(tenant string) []string {
	places := append([]string{unknownAnywhere}, u.Places...)
	if len(u.Places) == 0 {
		places = append(places, unknownNowhere)
	}
	return requesterKeys([]string{"unknown", tenant, u.Action}, u.Requester, u.RequesterUID, places)
}

// DependsOnUnknowns reports whether another request's unknown outcome could change the verdict.
func (v Verdict) DependsOnUnknowns() bool { return v.Stop == nil && !v.Harmless }

// UnknownKeys find the unknown outcomes that the request may repeat.
func (v *Verdict) UnknownKeys() []string {
	places := []string{unknownAnywhere}
	if !v.placeless() {
		places = append(placesOf(v.Subject.Targets, *v.Likeness), unknownNowhere)
	}
	request := v.Request
	scope, requester := []string{"unknown", request.Namespace, request.Spec.Action}, request.Spec.Principal
	return requesterKeys(scope, requester.Username, requester.UID, places)
}

func (v *Verdict) placeless() bool { return len(v.Holds) == 0 && len(v.Subject.Targets) == 0 }

// AfterUnknowns asks for a review of a request that may be a reworded retry: its requester made it
// while an outcome of theirs was unknown, for the same action on the same target or holdKey.
func (v *Verdict) AfterUnknowns(unknowns []Unknown, made time.Time) {
	request := v.Request
	requester := request.Spec.Principal
	places := placesOf(v.Subject.Targets, *v.Likeness)
	shown := 0
	for _, other := range slices.Backward(unknowns) {
		meanwhile := !made.Before(other.Since) && (other.Until.IsZero() || made.Before(other.Until))
		samePlace := v.placeless() || len(other.Places) == 0 ||
			slices.ContainsFunc(places, func(place string) bool { return slices.Contains(other.Places, place) })
		ownOther := other.UID != request.UID && sameRequester(requester, other.Requester, other.RequesterUID)
		if !ownOther || !meanwhile || !samePlace {
			continue
		}
		v.addRule(v1alpha1.RuleUnknownOutcome, other.Request, v1alpha1.LevelReview, fmt.Sprintf(
			"This may repeat request %s (%s), whose outcome was unknown when the same requester made this one.",
			other.Request, other.Summary))
		shown++
		if shown == maxUnknownsShown {
			return
		}
	}
}

// sameRequester goes by the UID too, since on some clusters a caller picks the end of their user name.
func sameRequester(principal v1alpha1.Principal, username, uid string) bool {
	return principal.Username == username || uid != "" && principal.UID == uid
}

// UnknownCauses names the requests whose unknown outcomes are all that calls for a review.
// It is empty if anything else does.
func UnknownCauses(need v1alpha1.Authority) (requests []string) {
	for _, rule := range need.Rules {
		switch {
		case rule.Source == v1alpha1.SourceRepeat && rule.Name == v1alpha1.RuleUnknownOutcome:
			requests = append(requests, rule.Owner)
		case !levels.Below(rule.Level, v1alpha1.LevelReview):
			return nil
		}
	}
	return requests
}

// UnshownRepeat returns a rule about a repeat that a review lacks, so that its approvers have not been told.
func UnshownRepeat(reviewed, need v1alpha1.Authority) *v1alpha1.MatchedRule {
	for _, rule := range need.Rules {
		shown := func(r v1alpha1.MatchedRule) bool { return r.Source == rule.Source && r.Owner == rule.Owner }
		if rule.Source == v1alpha1.SourceRepeat && !slices.ContainsFunc(reviewed.Rules, shown) {
			return &rule
		}
	}
	return nil
}
