package main

import (
	"context"
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
	"actiongate.dev/actiongate/test/faults/check"
	"actiongate.dev/actiongate/test/faults/workload"
)

// modelPolicy gives the verdicts that package policy would for the workload's actions, with no CEL and no canonical
// JSON, which would double the time of a run. It reads all that the workload changes through the engine's snapshot.
// It leaves out earlier refusals, of which the checker has no rule. A test compares it with the real policy.
type modelPolicy struct{ cluster *cluster }

func (m modelPolicy) policy() lifecycle.Policy {
	model := lifecycle.RealPolicy
	model.Evaluate, model.Plan = m.evaluate, m.plan
	// Every rule of the workload's depends on the quote, so none forbids outright.
	model.ForbiddenOutright = func(
		context.Context, policy.World, *v1alpha1.ActionRequest, *seal.Vault, time.Time,
	) *status.Stop {
		return nil
	}
	return model
}

// modelEvaluation is one evaluation under way.
type modelEvaluation struct {
	policy.Verdict
	cluster         *cluster
	world           policy.World
	definition      *v1alpha1.ActionDefinition
	message         string
	quote, customer *unstructured.Unstructured
	// rulesVersion stands for the policy's version and its rules that matched.
	rulesVersion string
}

func (m modelPolicy) evaluate(
	ctx context.Context, world policy.World, request *v1alpha1.ActionRequest, _ *seal.Vault, now time.Time,
) policy.Verdict {
	e := &modelEvaluation{cluster: m.cluster, world: world}
	e.Request, e.definition = request, lookUp[v1alpha1.ActionDefinition](m.cluster, "", request.Spec.Action)
	if err := e.run(ctx, now); err != nil {
		e.Stop = status.StopOf(err)
	}
	return e.Verdict
}

func (e *modelEvaluation) run(ctx context.Context, now time.Time) error {
	request := e.Request
	e.ExpiresAt = policy.ExpiresAt(e.definition, request.CreationTimestamp.Time)
	if !now.Before(e.ExpiresAt) {
		return policy.Expired(e.ExpiresAt)
	}
	// The arguments are {"message":"..."}, with nothing to unescape.
	e.message = strings.Split(string(request.Spec.Arguments.Raw), `"`)[3]
	e.Twin = &v1alpha1.TwinKey{
		Input:        shortHash(request.Namespace, request.Spec.Action, request.Spec.Targets[0].Name, e.message),
		RepeatWindow: v1alpha1.DefaultRepeatWindow,
	}
	if err := e.readTargets(ctx); err != nil {
		return err
	}
	if err := e.checkPreconditions(ctx); err != nil {
		return err
	}
	if err := e.applyRules(ctx); err != nil {
		return err
	}
	e.render()
	if e.Authority.Level == v1alpha1.LevelForbidden {
		e.Remember = true
		return status.Deny(v1alpha1.ReasonForbidden, "It is forbidden.", "")
	}
	needsOne := e.Authority.Level == v1alpha1.LevelReview || request.Status.ReviewRequired
	if err := e.applyBudget(ctx, now); err != nil {
		return err
	}
	e.applyReviewBudget()
	return e.applyControls(ctx, now, needsOne)
}

func (e *modelEvaluation) read(ctx context.Context, kind, name string) (*unstructured.Unstructured, error) {
	source := e.definition.Spec.Targets[0].Kubernetes
	return e.world.Object(ctx, schema.FromAPIVersionAndKind(source.APIVersion, kind), e.Request.Namespace, name)
}

func (e *modelEvaluation) readTargets(ctx context.Context) (err error) {
	name, pinned := e.Request.Spec.Targets[0].Name, e.Request.Spec.Targets[0].Version
	if e.quote, err = e.read(ctx, "Quote", name); err != nil {
		return err
	}
	if e.quote == nil {
		return status.Conflict(v1alpha1.ReasonTargetMissing, "The quote does not exist.", "")
	}
	version := strconv.FormatInt(e.quote.GetGeneration(), 10)
	if pinned != "" && pinned != version {
		return status.Conflict(v1alpha1.ReasonVersionOutdated, "The quote has changed.", "")
	}
	e.Targets = []v1alpha1.BoundTarget{
		{Role: string(check.RoleQuote), Kind: "Quote", Name: name, UID: string(e.quote.GetUID()), Version: version},
	}
	if e.definition.Name != check.ActionRecord {
		return nil
	}
	records := lookUp[v1alpha1.Provider](e.cluster, "", workload.Records)
	e.PollEvery = v1alpha1.DefaultPollInterval
	query := effect.Query{Record: effect.RecordOf(v1alpha1.Source{HTTP: &v1alpha1.HTTPSource{}}), Place: name}
	if _, err := e.world.Record(ctx, records, query); err != nil {
		return err
	}
	record := v1alpha1.BoundTarget{Role: string(check.RoleRecord), Kind: "Record", Name: name, UID: name, Version: "1"}
	e.Targets = append(e.Targets, record)
	return nil
}

func (e *modelEvaluation) checkPreconditions(ctx context.Context) (err error) {
	e.customer, err = e.read(ctx, "Customer", specOf(e.quote)["customer"].(string))
	switch {
	case err != nil:
		return err
	case specOf(e.quote)["state"] != "Draft":
		return status.Conflict(v1alpha1.ReasonPreconditionFailed, "The quote is not a draft.", "")
	case specOf(e.customer)["emailOptOut"] == true:
		return status.Deny(v1alpha1.ReasonPreconditionFailed, "The customer has opted out.", "")
	}
	return nil
}

func (e *modelEvaluation) cents() int64 { return specOf(e.quote)["amountCents"].(int64) }

var approvalsAt = map[v1alpha1.Level]int32{v1alpha1.LevelReview: 1, v1alpha1.LevelQuorum: 2}

func (e *modelEvaluation) raise(source v1alpha1.RuleSource, owner string, level v1alpha1.Level) {
	rules := []v1alpha1.MatchedRule{{Source: source, Owner: owner, Level: level}}
	*e.Authority = policy.Stricter(*e.Authority, v1alpha1.Authority{
		Level: level, Approvals: approvalsAt[level], Rules: rules,
	})
}

func (e *modelEvaluation) applyRules(ctx context.Context) error {
	policies, err := e.world.Policies(ctx)
	if err != nil {
		return err
	}
	isLimits := func(p v1alpha1.ActionPolicy) bool { return p.Name == check.PolicyName }
	limits := policies[slices.IndexFunc(policies, isLimits)]
	e.rulesVersion = limits.Spec.Version
	e.Authority = &v1alpha1.Authority{
		Level:    v1alpha1.LevelAutonomous,
		Policies: []v1alpha1.PolicyReference{{Name: limits.Name, Version: limits.Spec.Version}},
	}
	if e.cents() > check.AutonomousUpTo {
		e.raise(v1alpha1.SourceDefinition, e.definition.Name, v1alpha1.LevelReview)
	}
	for _, rule := range limits.Spec.Rules {
		_, number, _ := strings.Cut(rule.When, " > ")
		if limit, _ := strconv.ParseInt(number, 10, 64); e.cents() > limit {
			e.raise(v1alpha1.SourcePolicy, limits.Name, rule.Level)
			e.rulesVersion += " " + string(rule.Level) + number
		}
	}
	return nil
}

func (e *modelEvaluation) applyBudget(ctx context.Context, now time.Time) error {
	if e.definition.Name != check.ActionBudgeted {
		return nil
	}
	charge := policy.Charge{
		Policy: "budget", Budget: "cents", Per: e.quote.GetLabels()[check.BudgetLabel],
		Amount: e.cents(), Limit: check.BudgetLimit, Window: 24 * time.Hour,
	}
	spent, err := e.world.Spent(ctx, charge, now)
	if err != nil {
		return err
	}
	charge.Exceeded = spent > charge.Limit-charge.Amount
	e.Charges = []policy.Charge{charge}
	if charge.Exceeded {
		e.raise(v1alpha1.SourceBudget, charge.Policy, v1alpha1.LevelForbidden)
		e.Remember = true
		return status.Deny(v1alpha1.ReasonBudgetExceeded, "It would pass the budget.", "")
	}
	return nil
}

// applyReviewBudget needs no read, since that budget never has room.
func (e *modelEvaluation) applyReviewBudget() {
	if e.quote.GetLabels()[check.BudgetLabel] == check.OverBudget {
		e.Charges = []policy.Charge{{
			Policy: workload.ReviewBudget, Budget: workload.ReviewBudget, Per: e.Request.Namespace,
			Amount: 2, Limit: 1, Window: 24 * time.Hour, Exceeded: true,
		}}
		e.raise(v1alpha1.SourceBudget, workload.ReviewBudget, v1alpha1.LevelReview)
	}
}

// render fills in the view, the subject and the holds.
func (e *modelEvaluation) render() {
	request, to, cents := e.Request, specOf(e.customer)["email"].(string), strconv.FormatInt(e.cents(), 10)
	e.View = &v1alpha1.View{}
	if mail := e.definition.Spec.Effect.SMTP; mail != nil {
		e.Provider = lookUp[v1alpha1.Provider](e.cluster, "", mail.Provider)
		e.View.Effect.SMTP = &v1alpha1.RenderedMail{
			Relay: effect.Endpoint(e.Provider), To: []string{to}, Subject: cents, Text: e.message,
		}
	} else {
		e.Provider = lookUp[v1alpha1.Provider](e.cluster, "", e.definition.Spec.Effect.HTTP.Provider)
		body := `{"amountCents":` + cents + `,"reference":"` + binding.KeyPlaceholder + `","text":"` + e.message +
			`","to":"` + to + `"}`
		e.View.Effect.HTTP = &v1alpha1.RenderedHTTP{
			URL: effect.Endpoint(e.Provider) + "/messages", JSON: &v1alpha1.JSON{Raw: []byte(body)},
		}
	}
	effectHash := shortHash(request.Namespace, request.Spec.Action, e.Targets[0].Name, e.message, to, cents)
	e.Subject = &v1alpha1.Subject{
		Format: binding.Format, Request: request.Name, RequestUID: request.UID, Tenant: request.Namespace,
		Requester: request.Spec.Principal.Username, Action: request.Spec.Action, Targets: e.Targets,
		EffectHash: effectHash, PolicyVersion: e.rulesVersion, ExpiresAt: metav1.NewTime(e.ExpiresAt),
	}
	e.Likeness = &v1alpha1.Likeness{Effect: effectHash, Arguments: e.Twin.Input}
	e.Twin.Hold = "hold-" + effectHash
	for _, target := range e.Targets {
		e.Holds = append(e.Holds, policy.Hold{Name: "hold-" + target.Role + "-" + target.Name, What: target.Kind})
	}
}

func shortHash(parts ...string) v1alpha1.Hash {
	hash := fnv.New64a()
	hash.Write([]byte(strings.Join(parts, "\n")))
	return strconv.FormatUint(hash.Sum64(), 36)
}

func (m modelPolicy) plan(verdict policy.Verdict) (*effect.Plan, error) {
	declared := lookUp[v1alpha1.ActionDefinition](m.cluster, "", verdict.Request.Spec.Action).Spec.Effect
	first := effect.Part{Name: "the call", Provider: effect.Identity(verdict.Provider), Mail: verdict.View.Effect.SMTP}
	if shown := verdict.View.Effect.HTTP; shown != nil {
		key := binding.OperationKey(verdict.Request.UID)
		body := strings.Replace(string(shown.JSON.Raw), binding.KeyPlaceholder, key, 1)
		first.Call = &v1alpha1.RenderedHTTP{URL: shown.URL, JSON: &v1alpha1.JSON{Raw: []byte(body)}}
		first.Receipt = declared.HTTP.Receipt
		if lookup := declared.HTTP.Lookup; lookup != nil {
			first.Lookup = &effect.Lookup{
				AppliedWhen: lookup.AppliedWhen, AbsentWhen: lookup.AbsentWhen, Receipt: lookup.Receipt,
			}
		}
	}
	plan := &effect.Plan{Parts: []effect.Part{first}, SettleAfter: declared.SettleAfter}
	for _, change := range declared.Changes {
		part := effect.Part{
			Name: "the " + change.Target, Bound: verdict.Targets[0],
			Change: &v1alpha1.RenderedChange{Type: v1alpha1.ChangeMerge},
		}
		if change.HTTP != nil {
			records := lookUp[v1alpha1.Provider](m.cluster, "", workload.Records)
			part.Bound, part.Provider, part.Repeatable = verdict.Targets[1], effect.Identity(records), true
			part.Change.Type, part.Change.HTTP = v1alpha1.ChangeHTTP, &v1alpha1.RenderedHTTP{
				URL:  fmt.Sprint(effect.Endpoint(records), "/records/", part.Bound.Name, "/stage"),
				JSON: &v1alpha1.JSON{Raw: []byte("{}")},
			}
		}
		plan.Parts = append(plan.Parts, part)
	}
	return plan, nil
}
