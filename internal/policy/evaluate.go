// Package policy turns a definition, policies and facts into a verdict and a rendered effect.
// Admission, the controllers, dry runs and policy tests all use this one evaluation.
package policy

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/policy/arguments"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/status"
)

// World is all that an evaluation may know. What doesn't exist is nil with no error; an error makes the request wait.
// Evaluation never changes what it is given.
type World interface {
	Definition(ctx context.Context, name string) (*v1alpha1.ActionDefinition, error)
	Policies(ctx context.Context) ([]v1alpha1.ActionPolicy, error)
	Provider(ctx context.Context, name string) (*v1alpha1.Provider, error)
	TenantLabels(ctx context.Context, tenant string) (map[string]string, error)
	// Object reads from the tenant's namespace, or from the cluster if the kind has no namespace.
	Object(ctx context.Context, kind schema.GroupVersionKind, tenant, name string) (*unstructured.Unstructured, error)
	// Record reads an outside record. In a cached evaluation, a reply from within its poll interval will do.
	Record(ctx context.Context, provider *v1alpha1.Provider, query effect.Query) (*effect.Reply, error)
	MayRequest(ctx context.Context, principal v1alpha1.Principal, tenant, action string) (bool, error)
	IsPerson(ctx context.Context, principal v1alpha1.Principal, tenant, action string) (bool, error)
	// Spent is the budget's sum without this request, or 0 once this request's own debit is in it within the limit.
	Spent(ctx context.Context, charge Charge, now time.Time) (int64, error)
	// Refusals may list more than the search finds, but needs only the latest under each of its Nearby keys.
	Refusals(ctx context.Context, search RefusalSearch) ([]Refusal, error)
	// Freezes lists those that cover a tenant: its own, and those in the operator's namespace.
	Freezes(ctx context.Context, tenant string) ([]v1alpha1.ActionFreeze, error)
	Grants(ctx context.Context, tenant, action string) ([]v1alpha1.ActionGrant, error)
	// GrantStands reports whether a grant is sealed, and its maker is another person who may still approve.
	GrantStands(ctx context.Context, grant *v1alpha1.ActionGrant, requester v1alpha1.Principal) (bool, error)
}

// evaluation holds what is known about one request. Each step of run adds to it.
type evaluation struct {
	world      World
	request    *v1alpha1.ActionRequest
	vault      *seal.Vault
	now        time.Time
	amendments map[string]string
	budget     *expr.Budget

	definition   *v1alpha1.ActionDefinition
	schema       *arguments.Schema
	expiresAt    time.Time
	tenantLabels map[string]string
	arguments    arguments.Values
	scope        expr.Scope
	assigned     assignment
	targets      []effect.Target
	pollEvery    time.Duration

	precondition   string
	authority      v1alpha1.Authority
	policies       []v1alpha1.ActionPolicy
	shadows        []v1alpha1.ActionPolicy
	policyRules    []policyRule
	remedy         string
	charges        []Charge
	deniedByPolicy bool
	grants         []*v1alpha1.ActionGrant
	// waiting is the wait of the first false precondition that only makes the request wait.
	waiting *status.Stop
	frozen  Frozen
	// judging names the rule or budget that was evaluated last.
	judging string

	callProvider *v1alpha1.Provider
	view         *v1alpha1.View
	likeness     v1alpha1.Likeness
	holds        []Hold
}

// Evaluate decides on an admitted request from what the world says now. The vault must be the request's own.
func Evaluate(
	ctx context.Context, world World, request *v1alpha1.ActionRequest, vault *seal.Vault, now time.Time,
) Verdict {
	asked := &evaluation{world: world, request: request, vault: vault, now: now, budget: expr.NewBudget(ctx)}
	err := asked.run(ctx)
	sent := asked
	if err == nil && len(request.Spec.Amendments) > 0 {
		sent = &evaluation{
			world: world, request: request, vault: vault, now: now,
			amendments: request.Spec.Amendments, budget: asked.budget.Fork(),
		}
		err = asked.amend(ctx, sent)
	}
	verdict := asked.verdict(sent, err)
	// An expression that was cut short may have produced a denial, or another effect, so nothing is kept.
	if asked.budget.TimedOut() {
		return Verdict{Stop: timedOut(), ExpiresAt: verdict.ExpiresAt, PollEvery: verdict.PollEvery}
	}
	if verdict.Stop == nil {
		asked.tryShadows(ctx, &verdict)
	}
	return verdict
}

func (e *evaluation) run(ctx context.Context) error {
	err := inOrder(ctx,
		e.loadDefinition, e.loadScope, e.readTargets, e.readFacts, e.checkOwnPreconditions, e.applyRules)
	if err != nil {
		return err
	}
	// A denial is remembered by its effect, so that is rendered first; but a denial stands even if it can't be.
	renderErr := e.render(ctx)
	if renderErr != nil || e.authority.Level == v1alpha1.LevelForbidden {
		return cmp.Or(e.enforceLevel(ctx), renderErr)
	}
	if e.callProvider != nil {
		if err := requireSafe("Provider", e.callProvider); err != nil {
			return err
		}
	}
	return inOrder(ctx, e.applyRefusals, e.findGrants, e.applyBudgets, e.enforceLevel, e.applyFreezes)
}

// inOrder runs steps until one fails.
func inOrder(ctx context.Context, steps ...func(context.Context) error) error {
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

// amend evaluates the amended text too, and asks for all that either text needs.
// The binding stays that of the text that people read.
func (e *evaluation) amend(ctx context.Context, amended *evaluation) error {
	if err := arguments.CheckAmendments(e.definition, e.request); err != nil {
		return err
	}
	if err := amended.run(ctx); err != nil {
		e.precondition = amended.precondition
		return err
	}
	sameDestinations := effect.SameWithout(e.view.Effect, amended.view.Effect, effect.Content)
	if !sameDestinations || !slices.Equal(e.boundTargets(), amended.boundTargets()) {
		return deny.InvalidAmendment("The amendment would change where the effect goes.")
	}
	e.authority = Stricter(e.authority, amended.authority)
	e.policyRules, e.charges = union(e.policyRules, amended.policyRules), amended.charges
	if e.waiting == nil {
		e.waiting, e.precondition = amended.waiting, amended.precondition
	}
	e.grants = slices.DeleteFunc(e.grants, func(grant *v1alpha1.ActionGrant) bool {
		same := func(other *v1alpha1.ActionGrant) bool { return other.Name == grant.Name }
		return !slices.ContainsFunc(amended.grants, same)
	})
	return nil
}

func (e *evaluation) loadDefinition(ctx context.Context) (err error) {
	action, principal := e.request.Spec.Action, e.request.Spec.Principal
	if e.definition, err = e.world.Definition(ctx, action); err != nil {
		return err
	}
	if e.definition == nil {
		return UnknownAction(action)
	}
	created := e.request.CreationTimestamp.Time
	if created.IsZero() {
		created = e.now
	}
	e.expiresAt = ExpiresAt(e.definition, created)
	if !e.now.Before(e.expiresAt) {
		return Expired(e.expiresAt)
	}
	allowed, err := e.world.MayRequest(ctx, principal, e.request.Namespace, action)
	if err != nil {
		return err
	}
	if !allowed {
		return MayNotRequest(principal.Username, e.request.Namespace, action)
	}
	if e.schema, err = arguments.SchemaOf(e.definition); err != nil {
		return deny.BrokenDefinition(e.definition, err.Error())
	}
	return requireSafe("ActionDefinition", e.definition)
}

// loadScope gathers what expressions may see. Provenance is never part of it.
func (e *evaluation) loadScope(ctx context.Context) (err error) {
	if e.arguments, err = e.schema.Load(e.budget, e.request.Spec.Arguments, e.amendments, e.vault); err != nil {
		return err
	}
	labels, err := e.world.TenantLabels(ctx, e.request.Namespace)
	if err != nil {
		return err
	}
	e.tenantLabels = map[string]string{corev1.LabelMetadataName: e.request.Namespace}
	maps.Copy(e.tenantLabels, labels)
	e.scope = scopeOf(e.request, e.schema, e.arguments, e.tenantLabels).Within(e.budget)
	return nil
}

func scopeOf(
	request *v1alpha1.ActionRequest, schema *arguments.Schema, values arguments.Values, labels map[string]string,
) expr.Scope {
	principal := request.Spec.Principal
	groups := make([]any, len(principal.Groups))
	for i, group := range principal.Groups {
		groups[i] = group
	}
	return expr.NewScope(map[string]any{
		expr.Args:      schema.Typed(values.Plain),
		expr.Action:    request.Spec.Action,
		expr.Tenant:    map[string]any{"name": request.Namespace, "labels": effect.AnyValues(labels)},
		expr.Principal: map[string]any{"username": principal.Username, "uid": principal.UID, "groups": groups},
	}, values.SecretPaths)
}

func (e *evaluation) boundTargets() (bound []v1alpha1.BoundTarget) {
	for _, target := range e.targets {
		bound = append(bound, target.BoundTarget)
	}
	return bound
}

// ExpiresAt is when a request made at a time expires. An action with no definition has the default.
func ExpiresAt(definition *v1alpha1.ActionDefinition, created time.Time) time.Time {
	lifetime := v1alpha1.DefaultExpiresAfter
	if definition != nil {
		lifetime = definition.Spec.ExpiresAfter.Or(lifetime)
	}
	return created.Add(lifetime).Truncate(time.Second)
}

func UnknownAction(action string) *status.Stop {
	return status.Deny(v1alpha1.ReasonUnknownAction, fmt.Sprintf("There is no action named %q.", action),
		"List the actions with `kubectl actiongate actions`.")
}

func MayNotRequest(username, tenant, action string) *status.Stop {
	return status.Deny(v1alpha1.ReasonNotAuthorized,
		fmt.Sprintf("%s may not request %s in %s.", username, action, tenant),
		"Ask the platform team for the verb `request` on actiondefinitions/"+action+" in this namespace.")
}

func Expired(at time.Time) *status.Stop {
	return status.NewStop(v1alpha1.PhaseExpired, v1alpha1.ReasonExpired,
		fmt.Sprintf("The request expired at %s with nothing applied.", at.UTC().Format(time.RFC3339)),
		"Make a new request if the action is still wanted.")
}

// timedOut waits, since the same evaluation may well finish on a quieter machine.
func timedOut() *status.Stop {
	return status.Wait(v1alpha1.ReasonEvaluationTimedOut,
		fmt.Sprintf("The evaluation did not finish within its deadline of %s, so nothing was decided.", expr.Deadline),
		"Wait: the gate keeps trying. "+
			"If this lasts, send less, or ask the platform team to give the operator more CPU.")
}
