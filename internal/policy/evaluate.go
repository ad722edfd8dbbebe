package policy

import (
	"context"
	"maps"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	effects "actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/policy/expr"
)

// evaluation is one pass over a request. Each step adds to it.
type evaluation struct {
	world      World
	request    *v1alpha1.ActionRequest
	vault      *seal.Vault
	now        time.Time
	amendments map[string]string
	budget     *expr.Budget

	definition   *v1alpha1.ActionDefinition
	schema       *argumentSchema
	expiresAt    time.Time
	tenantLabels map[string]string
	arguments    arguments
	scope        expr.Scope
	targets      []boundTarget
	pollEvery    time.Duration

	precondition   string
	authority      v1alpha1.Authority
	policies       []v1alpha1.ActionPolicy
	policyRules    []policyRule
	remedy         string
	charges        []Charge
	deniedByPolicy bool

	callProvider *v1alpha1.Provider
	view         *v1alpha1.View
	likeness     v1alpha1.Likeness
	holds        []Hold
}

// Evaluate decides on an admitted request from what the world says now. The vault must be the request's own.
func Evaluate(ctx context.Context, world World, request *v1alpha1.ActionRequest, vault *seal.Vault, now time.Time) Verdict {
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
	// Whatever was cut short may have read as a denial, or as another effect. None of it is kept.
	if asked.budget.TimedOut() {
		return Verdict{Stop: timedOut(), ExpiresAt: verdict.ExpiresAt, PollEvery: verdict.PollEvery}
	}
	return verdict
}

func (e *evaluation) run(ctx context.Context) error {
	for _, step := range []func(context.Context) error{
		e.loadDefinition, e.loadScope, e.readTargets, e.readFacts, e.checkPreconditions, e.applyRules,
	} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	// A denial is remembered by its effect, so that is rendered first; but a denial stands even if it can't be.
	if renderErr := e.render(ctx); renderErr != nil {
		if err := e.enforceLevel(ctx); err != nil {
			return err
		}
		return renderErr
	}
	if e.authority.Level != v1alpha1.LevelForbidden {
		if err := trustProvider(e.callProvider); err != nil {
			return err
		}
		if err := e.applyRefusals(ctx); err != nil {
			return err
		}
		if err := e.applyBudgets(ctx); err != nil {
			return err
		}
	}
	return e.enforceLevel(ctx)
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
	if e.schema, err = schemaOf(e.definition); err != nil {
		return brokenDefinition(e.definition, err)
	}
	return trustDefinition(e.definition)
}

// loadScope gathers what expressions may see. Provenance is never part of it.
func (e *evaluation) loadScope(ctx context.Context) error {
	stored, err := redact.Decode(e.request.Spec.Arguments)
	if err != nil {
		return invalidArguments("they must be an object")
	}
	plain, known, err := decrypt(stored, e.vault)
	if err != nil {
		return err
	}
	for name, text := range e.amendments {
		plain[name] = text
	}
	if e.arguments, err = e.schema.prepare(e.budget, plain, known, e.vault); err != nil {
		return err
	}
	labels, err := e.world.TenantLabels(ctx, e.request.Namespace)
	if err != nil {
		return err
	}
	e.tenantLabels = map[string]string{namespaceNameLabel: e.request.Namespace}
	maps.Copy(e.tenantLabels, labels)
	principal := e.request.Spec.Principal
	groups := make([]any, len(principal.Groups))
	for i, group := range principal.Groups {
		groups[i] = group
	}
	e.scope = expr.NewScope(map[string]any{
		expr.Args:      e.schema.typed(e.arguments.plain),
		expr.Action:    e.definition.Name,
		expr.Tenant:    map[string]any{"name": e.request.Namespace, "labels": effects.AnyValues(e.tenantLabels)},
		expr.Principal: map[string]any{"username": principal.Username, "uid": principal.UID, "groups": groups},
	}, e.arguments.secretPaths).Within(e.budget)
	return nil
}

func (e *evaluation) boundTargets() []v1alpha1.BoundTarget {
	var bound []v1alpha1.BoundTarget
	for _, target := range e.targets {
		bound = append(bound, target.BoundTarget)
	}
	return bound
}
