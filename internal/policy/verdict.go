package policy

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/lru"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/policy/levels"
	"actiongate.dev/actiongate/internal/status"
)

// Verdict is what an evaluation found. With a Stop, the other fields hold only what was known by then.
type Verdict struct {
	// Request is the request that was evaluated.
	Request *v1alpha1.ActionRequest
	// Stop is set where the request is refused or must wait.
	Stop *status.Stop
	// Wait is set, with no Stop, where the request may be reviewed but not sent yet: it is frozen, or a precondition
	// that waits is false. Time alone could end that at RecheckAt, unless that is zero.
	Wait      *status.Stop
	RecheckAt time.Time
	Freezes   []v1alpha1.FreezeReference
	// Grants stand, and cover the request. GrantsFor says which of them may serve.
	Grants []*v1alpha1.ActionGrant
	// Precondition names the precondition that is false.
	Precondition string
	// Remember is true for a policy's denial, which is stored so that another action can't be used for the same effect.
	Remember  bool
	Authority *v1alpha1.Authority
	// Targets are those that were read.
	Targets []v1alpha1.BoundTarget
	// Subject has no revision or digest yet; see Bind.
	Subject  *v1alpha1.Subject
	View     *v1alpha1.View
	Likeness *v1alpha1.Likeness
	// Twin finds the request's twins, and DuplicateOf is the one that it is refused for.
	Twin        *v1alpha1.TwinKey
	DuplicateOf *Applied
	// Harmless is true where the whole effect is one call that may be made twice.
	Harmless bool
	// Holds are on the targets and the holdKey, sorted by name.
	Holds   []Hold
	Charges []Charge
	// Shadow says what each shadow policy would have changed, and ShadowCharges what sending adds to their sums.
	// No such policy is tried on a request that is refused anyway.
	Shadow        []v1alpha1.ShadowResult
	ShadowCharges []Charge
	// Provider takes the first part of the effect. It is nil if that is a change in the cluster.
	Provider  *v1alpha1.Provider
	ExpiresAt time.Time
	// PollEvery is how often outside records must be read, if there are any.
	PollEvery time.Duration

	// sent is the evaluation of what would be sent: that of the amended request, if there are amendments.
	sent *evaluation
}

// Hold is something that one request at a time may act on.
type Hold struct {
	// Name is that of the hold's Lease.
	Name string
	// What says in words what is held.
	What string
}

// Automatic reports whether the request may run with nobody's approval. The zero Verdict may not.
func (v Verdict) Automatic() bool {
	allowed := v.Stop == nil && v.Subject != nil && v.Authority != nil
	return allowed && v.Authority.Approvals == 0 && levels.Below(v.Authority.Level, v1alpha1.LevelReview)
}

// Bind returns the subject of one revision, with its digest.
func (v Verdict) Bind(revision int32) *v1alpha1.Subject {
	if v.Subject == nil {
		return nil
	}
	subject := *v.Subject
	subject.Revision = revision
	// A subject holds only strings and a small number, so it hashes.
	subject.Digest, _ = binding.Digest(subject)
	return &subject
}

// Plan renders the effect of a verdict that has no Stop, for sending.
func (v Verdict) Plan() (*effect.Plan, error) {
	e, input := v.sent, v.sent.effectInput()
	// A new cost budget, with no deadline: an effect that was allowed must not fail for what its evaluation used up.
	input.Scope = input.Scope.Within(expr.NewBudget(context.Background()))
	plan, err := input.Plan(binding.OperationKey(e.request.UID), e.view.Effect)
	if err != nil {
		return nil, err
	}
	plan.SecretPaths, plan.Secrets = e.arguments.SecretPaths, union(e.arguments.Secrets, input.Scope.Revealed())
	return plan, nil
}

// AwaitingApproval is the state of a request under review.
func AwaitingApproval(need v1alpha1.Authority, tally binding.Tally, remedy string) v1alpha1.State {
	message := "Needs " + tally.Wanted()
	repeat := func(rule v1alpha1.MatchedRule) bool { return rule.Source == v1alpha1.SourceRepeat }
	strictest := func(rule v1alpha1.MatchedRule) bool {
		return rule.Level == need.Level && rule.Message != "" && !repeat(rule)
	}
	if at := slices.IndexFunc(need.Rules, strictest); at >= 0 {
		message += ", by " + Explain(need.Rules[at])
	} else {
		message += "."
	}
	if at := slices.IndexFunc(need.Rules, repeat); at >= 0 {
		message += " " + need.Rules[at].Message
	}
	return status.New(v1alpha1.PhaseAwaitingApproval, v1alpha1.ReasonReviewRequired, message, remedy)
}

// AlsoWaits comes before a precondition's message in that of a request under review.
const AlsoWaits = " It must also wait: "

// AlsoWaiting is the state of a request under review, with what it will wait for afterwards, if anything.
func (v Verdict) AlsoWaiting(review v1alpha1.State) v1alpha1.State {
	switch {
	case v.Wait == nil:
		return review
	case v.Wait.Reason == v1alpha1.ReasonFrozen:
		return status.New(review.Phase, v.Wait.Reason, review.Message+" "+v.Wait.Message, v.Wait.Remedy)
	default:
		message := review.Message + AlsoWaits + v.Wait.Message
		return status.New(review.Phase, review.Reason, message, review.Remedy)
	}
}

// Preview is the verdict as a dry run reports it.
func (v Verdict) Preview() v1alpha1.Preview {
	preview := v1alpha1.Preview{Precondition: v.Precondition, Authority: v.Authority, View: v.View}
	if v.Subject != nil {
		preview.Targets = v.Subject.Targets
	}
	if v.DuplicateOf != nil {
		preview.DuplicateOf, preview.Precondition = v.DuplicateOf.Request, ""
	}
	if v.Stop != nil {
		preview.State = v.Stop.State
		return preview
	}
	preview.Shadow = v.Shadow
	how := fmt.Sprintf("It would run with no review, at level %s.", v.Authority.Level)
	if grants := v.GrantsFor(*v.Authority); len(grants) > 0 {
		preview.Grant = grants[0].Name
		how = fmt.Sprintf("It would run under grant %s, which %s made.", preview.Grant, grants[0].Spec.Stamp.By.Username)
	}
	switch {
	case !v.Automatic() && preview.Grant == "":
		preview.State = v.AlsoWaiting(AwaitingApproval(*v.Authority, binding.Count(*v.Authority, nil),
			"Make the request, and wait for the decision."))
	case v.Wait != nil:
		preview.State = v.Wait.State
	default:
		preview.State = status.New(v1alpha1.PhaseDispatched, v1alpha1.ReasonSending, how, "")
	}
	return preview
}

func (e *evaluation) subject() (*v1alpha1.Subject, error) {
	subject := &v1alpha1.Subject{
		Format: binding.Format, Request: e.request.Name, RequestUID: e.request.UID, Tenant: e.request.Namespace,
		Requester: e.request.Spec.Principal.Username, Action: e.definition.Name, Targets: e.boundTargets(),
	}
	var errs [4]error
	subject.ArgumentHash, errs[0] = binding.Hash(e.arguments.Hashed)
	subject.EffectHash, errs[1] = binding.Hash(e.view.Effect)
	subject.ViewHash, errs[2] = binding.Hash(e.view)
	subject.PolicyVersion, errs[3] = e.policyVersion()
	return subject, errors.Join(errs[:]...)
}

func (e *evaluation) verdict(sent *evaluation, err error) Verdict {
	verdict := Verdict{
		Request: e.request, Precondition: e.precondition, ExpiresAt: e.expiresAt, PollEvery: e.pollEvery,
		Targets: e.boundTargets(), Holds: e.holds, Charges: e.charges, Provider: e.callProvider, sent: sent,
	}
	if len(e.authority.Rules) > 0 {
		verdict.Authority = &e.authority
	}
	if e.view != nil {
		verdict.Provider = e.effectInput().FirstProvider()
		subject, hashErr := e.subject()
		if hashErr == nil {
			subject.ExpiresAt = metav1.NewTime(e.expiresAt)
			verdict.Subject, verdict.View = subject, e.view
			verdict.Likeness, verdict.Remember = &e.likeness, e.deniedByPolicy
		} else if err == nil {
			err = deny.InvalidEffect("%v", hashErr)
		}
	}
	if key, keyErr := e.twinKey(); keyErr == nil && key != nil {
		verdict.Twin, verdict.Harmless = key, effect.Harmless(e.definition.Spec)
		if sent != e {
			// An amendment that can't be rendered has stopped the request.
			if amended, _ := sent.twinKey(); amended != nil {
				key.Amended = amended.Hold
			}
		}
	} else if err == nil {
		err = deny.Failed("the effect", keyErr)
	}
	if err != nil {
		verdict.Stop = status.StopOf(err)
		if e.waiting != nil && verdict.Stop.Reason != v1alpha1.ReasonPreconditionFailed {
			verdict.Precondition = ""
		}
		return verdict
	}
	verdict.Wait, verdict.RecheckAt = e.wait()
	verdict.Freezes, verdict.Grants = e.frozen.By, e.grants
	return verdict
}

type policyRule struct {
	Policy string        `json:"policy"`
	Rule   v1alpha1.Rule `json:"rule"`
}

// policyVersion covers only what affects this request, so that editing an unrelated rule makes no Approval stale.
func (e *evaluation) policyVersion() (v1alpha1.Hash, error) {
	definition, err := definitionHash(e.definition)
	if err != nil {
		return "", err
	}
	versions := map[string]string{}
	for _, policy := range e.policies {
		if policy.Spec.Version != "" {
			versions[policy.Name] = policy.Spec.Version
		}
	}
	return binding.Hash(struct {
		Definition v1alpha1.Hash     `json:"definition"`
		Schema     v1alpha1.Hash     `json:"schema"`
		Rules      []policyRule      `json:"rules,omitempty"`
		Versions   map[string]string `json:"versions"`
	}{definition, e.schema.Hash, e.policyRules, versions})
}

var definitionHashes = lru.New(1024)

// definitionHash leaves out the descriptions, and the schema, which has a hash of its own.
func definitionHash(definition *v1alpha1.ActionDefinition) (v1alpha1.Hash, error) {
	stored := [2]string{string(definition.UID), definition.ResourceVersion}
	if cached, found := definitionHashes.Get(stored); found {
		return cached.(v1alpha1.Hash), nil
	}
	spec := definition.Spec
	spec.Description, spec.Arguments, spec.Targets = "", nil, slices.Clone(spec.Targets)
	for i := range spec.Targets {
		spec.Targets[i].Description = ""
	}
	hash, err := binding.Hash(spec)
	// A definition that was read from a file has no version to cache it under.
	if err == nil && definition.UID != "" && definition.ResourceVersion != "" {
		definitionHashes.Add(stored, hash)
	}
	return hash, err
}
