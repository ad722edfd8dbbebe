package policy

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
	effects "actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/safetext"
)

// Plan renders the effect of a verdict that has no Stop, for sending.
func (v Verdict) Plan() (*effects.Plan, error) {
	// An effect that has been judged must not fail now for the steps or the time that judging it took.
	e := new(*v.sent)
	e.scope = e.scope.Within(expr.NewBudget(context.Background()))
	r := e.renderer(binding.OperationKey(e.request.UID), false)
	effect, err := e.renderEffect(r)
	if err != nil {
		return nil, err
	}
	settleAfter := cmp.Or(e.definition.Spec.Effect.SettleAfter, effects.DefaultSettleAfter)
	plan := &effects.Plan{SecretPaths: e.arguments.secretPaths, SettleAfter: settleAfter}
	if err := e.planCall(plan, r, effect); err != nil {
		return nil, failed("the lookup", err)
	}
	for i, step := range e.steps() {
		change, shown := &effect.Changes[i], e.view.Effect.Changes[i]
		part := effects.Part{
			Name:   fmt.Sprintf("%s %s %s", shown.Type, shown.Kind, strings.ReplaceAll(shown.Name, binding.KeyPlaceholder, r.key)),
			Change: change, Bound: step.target.BoundTarget, VersionExpression: step.target.role.Version,
		}
		if step.change.HTTP != nil {
			part.Provider, part.Repeatable, part.Rules = effects.Identity(step.target.provider), true, step.change.HTTP.ReplyRules
			part.Target = expr.Prune(map[string]any{expr.Target: step.target.value}, part.Reads()).(map[string]any)[expr.Target]
		}
		plan.Parts = append(plan.Parts, part)
	}
	var reads []expr.Path
	for i, part := range plan.Parts {
		plan.Parts[i].Name, reads = safetext.Clip(safetext.Inert(part.Name), 512), append(reads, part.Reads()...)
	}
	plan.Variables = expr.Prune(r.scope.Variables(), reads).(map[string]any)
	plan.Secrets = union(e.arguments.secrets, r.scope.Revealed())
	return plan, nil
}

func (e *evaluation) planCall(plan *effects.Plan, r renderer, effect v1alpha1.RenderedEffect) (err error) {
	part := effects.Part{Provider: effects.Identity(e.callProvider), Call: effect.HTTP, Mail: effect.SMTP}
	switch call := e.definition.Spec.Effect.HTTP; {
	case effect.SMTP != nil:
		part.Name = "mail through " + e.callProvider.Name
	case call != nil:
		part.Name = effect.HTTP.Method + " to " + e.callProvider.Name
		part.Repeatable = e.repeatable()
		part.ReadOnly = part.Repeatable && e.definition.Spec.Impact == v1alpha1.ImpactRead
		part.Rules, part.Receipt, part.Result = call.ReplyRules, call.Receipt, call.Result
		if part.Result == nil && e.definition.Spec.Impact == v1alpha1.ImpactRead {
			part.Result = &v1alpha1.JSON{Raw: []byte(`"${response.body}"`)}
		}
		if lookup := call.Lookup; lookup != nil {
			part.Lookup = &effects.Lookup{AppliedWhen: lookup.AppliedWhen, AbsentWhen: lookup.AbsentWhen, Receipt: lookup.Receipt}
			if part.Lookup.Request, err = r.http(e.callProvider, lookup.HTTPRequest, "GET"); err != nil {
				return err
			}
			plan.ShownLookup, err = e.renderer(r.key, true).http(e.callProvider, lookup.HTTPRequest, "GET")
		}
	default:
		return nil
	}
	plan.Parts = append(plan.Parts, part)
	return err
}
