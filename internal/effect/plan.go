package effect

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/safetext"
)

const (
	// planLabel is the version of a stored Plan.
	planLabel        = "plan-v1"
	maxPlanBytes     = 384 << 10
	maxPartNameRunes = 512
)

// DefaultSettleAfter is written into each Operation, so that a later release's default can't shorten its wait.
var DefaultSettleAfter = v1alpha1.Duration(v1alpha1.DefaultSettleAfter.String())

// Plan is an effect ready to go, with the real operation.key and its secrets in the clear.
// An Operation stores it encrypted, without the call, which each attempt's live evaluation renders again.
type Plan struct {
	Parts []Part `json:"parts"`
	// Variables are what the reply rules and receipts read, and SecretPaths the secrets among them.
	Variables   map[string]any `json:"variables,omitempty"`
	SecretPaths []expr.Path    `json:"secretPaths,omitempty"`
	// Secrets are scrubbed from whatever comes back.
	Secrets []string `json:"secrets,omitempty"`

	SettleAfter     v1alpha1.Duration          `json:"-"`
	ShownLookup     *v1alpha1.RenderedHTTP     `json:"-"`
	ShownToolLookup *v1alpha1.RenderedToolCall `json:"-"`
}

// Plan renders the effect for sending, under the Operation's key. shown is what RenderRedacted gave.
func (in Input) Plan(key string, shown v1alpha1.RenderedEffect) (*Plan, error) {
	r := in.renderer(key)
	plain, err := r.effect()
	if err != nil {
		return nil, err
	}
	plan := &Plan{SettleAfter: cmp.Or(in.Definition.Spec.Effect.SettleAfter, DefaultSettleAfter)}
	for _, kind := range Kinds() {
		if err := kind.plan(r, plain, shown, plan); err != nil {
			return nil, deny.Failed("the lookup", err)
		}
	}
	var reads []expr.Path
	for i, part := range plan.Parts {
		plan.Parts[i].Name = safetext.Clip(safetext.Inert(part.Name), maxPartNameRunes)
		reads = append(reads, part.reads()...)
	}
	plan.Variables = expr.Prune(r.Scope.Variables(), reads).(map[string]any)
	return plan, nil
}

// Part is the outside call, or a change to one object.
type Part struct {
	// Name describes the part, with no secret.
	Name string `json:"name"`
	// Provider is set for everything but a Kubernetes change.
	Provider *v1alpha1.ProviderIdentity `json:"provider,omitempty"`
	Call     *v1alpha1.RenderedHTTP     `json:"-"`
	Mail     *v1alpha1.RenderedMail     `json:"-"`
	Tool     *v1alpha1.RenderedToolCall `json:"-"`
	Change   *v1alpha1.RenderedChange   `json:"change,omitempty"`
	// Repeatable parts are harmless to make twice; ReadOnly ones have no effect at all.
	Repeatable bool `json:"repeatable,omitempty"`
	ReadOnly   bool `json:"readOnly,omitempty"`

	Transaction *Transaction `json:"-"`
	// KeyRow is true where the transaction also writes a row under the Operation's key, for a lookup to find.
	KeyRow bool `json:"keyRow,omitempty"`

	Rules   v1alpha1.ReplyRules `json:"rules,omitzero"`
	Receipt map[string]string   `json:"receipt,omitempty"`
	Result  *v1alpha1.JSON      `json:"result,omitempty"`
	Lookup  *Lookup             `json:"lookup,omitempty"`

	// Bound is the object of a change, and Target what the reply rules read of it.
	Bound             v1alpha1.BoundTarget `json:"bound,omitzero"`
	VersionExpression string               `json:"versionExpression,omitempty"`
	Target            any                  `json:"target,omitempty"`
}

// Lookup has either a Request or a Tool.
type Lookup struct {
	Request     *v1alpha1.RenderedHTTP     `json:"request"`
	Tool        *v1alpha1.RenderedToolCall `json:"tool,omitempty"`
	AppliedWhen string                     `json:"appliedWhen"`
	AbsentWhen  string                     `json:"absentWhen,omitempty"`
	Receipt     map[string]string          `json:"receipt,omitempty"`
}

// HTTP is the part's request, if it makes one.
func (p Part) HTTP() *v1alpha1.RenderedHTTP {
	if p.Change != nil {
		return p.Change.HTTP
	}
	return p.Call
}

// VersionOf works out an object's version as the binding did.
func (p Part) VersionOf(object *unstructured.Unstructured) (string, error) {
	scope := expr.NewScope(map[string]any{expr.Target: object.Object}, nil)
	return VersionOf(scope, p.VersionExpression, object.Object)
}

// reads lists what the part's reply rules and receipts read. An expression that doesn't compile fails when it is run.
func (p Part) reads() (paths []expr.Path) {
	sources := []string{p.Rules.AppliedWhen, p.Rules.NotAppliedWhen, p.Rules.RejectedWhen}
	templates := append(slices.Collect(maps.Values(p.Receipt)), p.Rules.ErrorMessage)
	if p.Lookup != nil {
		sources = append(sources, p.Lookup.AppliedWhen, p.Lookup.AbsentWhen)
		templates = slices.AppendSeq(templates, maps.Values(p.Lookup.Receipt))
	}
	if p.Result != nil {
		walkTemplates(p.Result.Raw, nil, func(template string, _ *field.Path) {
			templates = append(templates, template)
		})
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
		return "", deny.TooLarge(
			"The lookup and changes, with what they read, are %d bytes; the limit is 384 KiB.", len(raw))
	}
	return vault.Encrypt(planLabel, "", raw), nil
}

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

// Kind says which connector applies the part. It is nil for a decrypted plan's call, unless that has a lookup.
func (p Part) Kind() Kind {
	for _, kind := range Kinds() {
		if kind.applies(p) {
			return kind
		}
	}
	return nil
}

func (p Part) isClusterChange() bool { return p.Change != nil && p.Provider == nil }

// IsConditionalWrite is true for a patch or delete, which names the resourceVersion that it read and so applies once.
func (p Part) IsConditionalWrite() bool {
	return p.isClusterChange() && p.Change.Type != v1alpha1.ChangeCreate
}

// CanLookUp reports whether there is a way to ask if the part was applied.
func (p Part) CanLookUp() bool { return p.Lookup != nil || p.isClusterChange() || p.CanFence() }

// CanFence reports whether a lookup can also stop the part's attempts so far, so that absence is proof at once.
func (p Part) CanFence() bool { return p.KeyRow }

// CanFence is Part.CanFence for the first part of an effect that writes.
func CanFence(rendered v1alpha1.RenderedEffect) bool { return rendered.SQL != nil }

// RecordsCall reports whether a part writes in the cluster that the outside call was made.
// That stays true if the request is withdrawn, so such a part still runs.
func (p *Plan) RecordsCall(index int) bool {
	part := p.Parts[index]
	return p.Parts[0].Change == nil && part.isClusterChange() && part.Change.Type != v1alpha1.ChangeDelete
}

// NamesOnly stands in for a plan that can't be opened. It has the parts' names, and nothing to send.
func NamesOnly(operation *v1alpha1.Operation) *Plan {
	plan, spec := &Plan{}, operation.Spec
	add := func(name string) { plan.Parts = append(plan.Parts, Part{Name: name}) }
	for _, part := range operation.Status.Parts {
		add(part.Name)
	}
	if len(plan.Parts) == 0 && spec.View != nil && spec.Dispatch != nil && spec.Dispatch.Plan != "" {
		if hasCall(spec.View.Effect) {
			add("the call")
		}
		for _, change := range spec.View.Effect.Changes {
			add(partName(change.Type, change.Kind, change.Name))
		}
	}
	if len(plan.Parts) == 0 {
		add("the effect")
	}
	return plan
}
