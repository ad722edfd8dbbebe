package policy

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/safetext"
)

// planLabel is the version of a stored Plan.
const planLabel = "plan-v1"

// Plan is an effect ready to go, with the real operation.key and its secrets in the clear.
// An Operation stores it encrypted, less the call: that is rendered again by each attempt's check.
type Plan struct {
	Parts []PlannedPart `json:"parts"`
	// Variables are what the expressions over replies read, and SecretPaths the secrets among them.
	Variables   map[string]any `json:"variables,omitempty"`
	SecretPaths []expr.Path    `json:"secretPaths,omitempty"`
	// Secrets are scrubbed from whatever comes back.
	Secrets []string `json:"secrets,omitempty"`

	SettleAfter v1alpha1.Duration      `json:"-"`
	ShownLookup *v1alpha1.RenderedHTTP `json:"-"`
}

// PlannedPart is the outside call, or a change to one object.
type PlannedPart struct {
	// Name describes the part, with no secret.
	Name string `json:"name"`
	// Provider is set for everything but a Kubernetes change.
	Provider *v1alpha1.ProviderIdentity `json:"provider,omitempty"`
	Call     *v1alpha1.RenderedHTTP     `json:"-"`
	Mail     *v1alpha1.RenderedMail     `json:"-"`
	Change   *v1alpha1.RenderedChange   `json:"change,omitempty"`
	// Repeatable parts are harmless to make twice; ReadOnly ones have no effect at all.
	Repeatable bool `json:"repeatable,omitempty"`
	ReadOnly   bool `json:"readOnly,omitempty"`

	Rules   v1alpha1.ReplyRules `json:"rules,omitzero"`
	Receipt map[string]string   `json:"receipt,omitempty"`
	Result  *v1alpha1.JSON      `json:"result,omitempty"`
	Lookup  *PlannedLookup      `json:"lookup,omitempty"`

	// Bound is the object of a change, and Target what expressions over the reply read of it.
	Bound             v1alpha1.BoundTarget `json:"bound,omitzero"`
	VersionExpression string               `json:"versionExpression,omitempty"`
	Target            any                  `json:"target,omitempty"`
}

// PlannedLookup is a rendered lookup.
type PlannedLookup struct {
	Request     *v1alpha1.RenderedHTTP `json:"request"`
	AppliedWhen string                 `json:"appliedWhen"`
	AbsentWhen  string                 `json:"absentWhen,omitempty"`
	Receipt     map[string]string      `json:"receipt,omitempty"`
}

// HTTP is the part's request, if it makes one.
func (p PlannedPart) HTTP() *v1alpha1.RenderedHTTP {
	if p.Change != nil {
		return p.Change.HTTP
	}
	return p.Call
}

// VersionOf works out an object's version as the binding did.
func (p PlannedPart) VersionOf(object *unstructured.Unstructured) (string, error) {
	return versionOf(expr.NewScope(map[string]any{expr.Target: object.Object}, nil), p.VersionExpression, object.Object)
}

// Plan renders the effect of a verdict that has no Stop, for sending.
func (v Verdict) Plan() (*Plan, error) {
	// An effect that has been judged must not fail now for the steps or the time that judging it took.
	e := new(*v.sent)
	e.scope = e.scope.Within(expr.NewBudget(context.Background()))
	r := e.renderer(binding.OperationKey(e.request.UID), false)
	effect, err := e.renderEffect(r)
	if err != nil {
		return nil, err
	}
	// The default is written out, so that a later release's can't shorten the wait of an Operation under way.
	settleAfter := cmp.Or(e.definition.Spec.Effect.SettleAfter, v1alpha1.Duration(v1alpha1.DefaultSettleAfter.String()))
	plan := &Plan{SecretPaths: e.arguments.secretPaths, SettleAfter: settleAfter}
	if err := e.planCall(plan, r, effect); err != nil {
		return nil, failed("the lookup", err)
	}
	for i, step := range e.steps() {
		change, shown := &effect.Changes[i], e.view.Effect.Changes[i]
		part := PlannedPart{
			Name:   fmt.Sprintf("%s %s %s", shown.Type, shown.Kind, strings.ReplaceAll(shown.Name, binding.KeyPlaceholder, r.key)),
			Change: change, Bound: step.target.BoundTarget, VersionExpression: step.target.role.Version,
		}
		if step.change.HTTP != nil {
			part.Provider, part.Repeatable, part.Rules = Identity(step.target.provider), true, step.change.HTTP.ReplyRules
			part.Target = expr.Prune(map[string]any{expr.Target: step.target.value}, part.reads()).(map[string]any)[expr.Target]
		}
		plan.Parts = append(plan.Parts, part)
	}
	var reads []expr.Path
	for i, part := range plan.Parts {
		plan.Parts[i].Name, reads = safetext.Clip(safetext.Inert(part.Name), 512), append(reads, part.reads()...)
	}
	plan.Variables = expr.Prune(r.scope.Variables(), reads).(map[string]any)
	plan.Secrets = union(e.arguments.secrets, r.scope.Revealed())
	return plan, nil
}

func (e *evaluation) planCall(plan *Plan, r renderer, effect v1alpha1.RenderedEffect) (err error) {
	part := PlannedPart{Provider: Identity(e.callProvider), Call: effect.HTTP, Mail: effect.SMTP}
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
			part.Lookup = &PlannedLookup{AppliedWhen: lookup.AppliedWhen, AbsentWhen: lookup.AbsentWhen, Receipt: lookup.Receipt}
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

// reads lists what the part's expressions over replies look at. One that doesn't compile fails when it is run.
func (p PlannedPart) reads() (paths []expr.Path) {
	sources := []string{p.Rules.AppliedWhen, p.Rules.NotAppliedWhen, p.Rules.RejectedWhen}
	templates := append(slices.Collect(maps.Values(p.Receipt)), p.Rules.ErrorMessage)
	if p.Lookup != nil {
		sources = append(sources, p.Lookup.AppliedWhen, p.Lookup.AbsentWhen)
		templates = slices.AppendSeq(templates, maps.Values(p.Lookup.Receipt))
	}
	if p.Result != nil {
		walkTemplates(p.Result.Raw, nil, func(template string, _ *field.Path) { templates = append(templates, template) })
	}
	for _, template := range templates {
		inside, _ := expr.Sources(template)
		sources = append(sources, inside...)
	}
	for _, source := range slices.DeleteFunc(sources, func(source string) bool { return source == "" }) {
		if expression, err := expr.Compile(source); err == nil {
			for _, read := range expression.Reads {
				paths = append(paths, read.Path)
			}
		}
	}
	return paths
}

// Encrypt returns the plan as an Operation stores it.
func (p *Plan) Encrypt(vault *seal.Vault) (string, error) {
	raw, err := json.Marshal(p)
	if err != nil {
		return "", err
	}
	if len(raw) > maxPlanBytes {
		return "", tooLarge("The lookup and changes, with what they read, are %d bytes; the limit is 384 KiB.", len(raw))
	}
	return vault.Encrypt(planLabel, "", raw), nil
}

const maxPlanBytes = 384 << 10

// DecryptPlan opens a stored plan.
func DecryptPlan(encrypted string, vault *seal.Vault) (*Plan, error) {
	label, raw, err := vault.Decrypt("", encrypted)
	if err != nil {
		return nil, err
	}
	if label != planLabel {
		return nil, fmt.Errorf("the plan has format %q, and this program knows only %q", label, planLabel)
	}
	plan := &Plan{}
	return plan, kjson.Unmarshal(raw, plan)
}

// Scrub removes the plan's secrets, and any others given, from a message.
func (p *Plan) Scrub(message string, credentials []string) string {
	return Scrub(message, slices.Concat(p.Secrets, credentials))
}
