package policy

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/policy/arguments"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/safetext"
	"actiongate.dev/actiongate/internal/status"
)

// The API's bounds on Suggested.Differing.
const maxDiffering, maxDifferingRunes = 32, 256

// CheckSuggestion checks the arguments that a person suggests in place of a request's stored ones, which the vault
// opens. Its error is a *status.Stop.
func CheckSuggestion(
	ctx context.Context, definition *v1alpha1.ActionDefinition, suggestion, stored *runtime.RawExtension,
	vault *seal.Vault,
) error {
	schema, err := arguments.SchemaOf(definition)
	if err != nil {
		return deny.BrokenDefinition(definition, err.Error())
	}
	budget := expr.NewBudget(ctx)
	err = schema.CheckSuggestion(budget, suggestion, stored, vault)
	if budget.TimedOut() {
		return timedOut()
	}
	if stop, unfit := errors.AsType[*status.Stop](err); unfit {
		return status.Deny(stop.Reason, "The suggestion can't be passed on. "+stop.Message,
			"Correct the suggestion, or decline without one. Leave out secrets: the requester gives its own.")
	}
	return err
}

// Suggestion is what is stored of the arguments that a person suggested, for later requests to be compared with.
type Suggestion struct {
	Request string `json:"request"`
	By      string `json:"by"`
	// Arguments has a hash of each top-level argument, with any secret redacted.
	Arguments map[string]string `json:"arguments"`
	// Targets identifies the targets, whatever their versions, and Place the holdKey or Provider.
	Targets v1alpha1.Hash `json:"targets"`
	Place   v1alpha1.Hash `json:"place,omitempty"`
	Until   time.Time     `json:"until"`
}

// NewSuggestion describes the suggestion of a Decline. The Approval must have its view.
func NewSuggestion(declined v1alpha1.ApprovalSpec, by v1alpha1.CountedDecision, until time.Time) Suggestion {
	hashes, shown := argumentHashes(by.Suggestion, nil), viewHashes(declined.View)
	for _, name := range arguments.WithheldNames(declined.View.Withheld) {
		if hashes[name] == "" {
			hashes[name] = shown[name]
		}
	}
	return Suggestion{
		Request: declined.Subject.Request, By: by.Approver, Arguments: hashes,
		Targets: targetsHash(declined.Subject.Targets), Place: declined.Likeness.Place, Until: until,
	}
}

// Suggested compares a request under review with the suggestions made to its requester for its action, oldest first.
// It picks the closest of those that are about the same targets or have the same arguments, and is nil if none is.
func Suggested(
	suggestions []Suggestion, request *v1alpha1.ActionRequest, review v1alpha1.ApprovalSpec,
) (closest *v1alpha1.Suggested) {
	if len(suggestions) == 0 {
		return nil
	}
	given, shown := argumentHashes(request.Spec.Arguments, nil), viewHashes(review.View)
	for _, suggestion := range suggestions {
		names := slices.AppendSeq(slices.Collect(maps.Keys(shown)), maps.Keys(suggestion.Arguments))
		slices.Sort(names)
		// Either may leave out an argument's default.
		differing := slices.DeleteFunc(slices.Compact(names), func(name string) bool {
			return suggestion.Arguments[name] == given[name] || suggestion.Arguments[name] == shown[name]
		})
		sameTargets := suggestion.Targets == targetsHash(review.Subject.Targets)
		related := len(differing) == 0 || sameTargets && suggestion.Place == review.Likeness.Place
		exact := sameTargets && len(differing) == 0
		if related && (closest == nil || exact || !closest.Exact && len(differing) <= len(closest.Differing)) {
			closest = &v1alpha1.Suggested{Request: suggestion.Request, By: suggestion.By, Exact: exact}
			for _, name := range differing[:min(len(differing), maxDiffering)] {
				closest.Differing = append(closest.Differing, safetext.Clip(name, maxDifferingRunes))
			}
		}
	}
	return closest
}

func viewHashes(view *v1alpha1.View) map[string]string {
	return argumentHashes(view.Arguments, view.ArgumentDigests)
}

// argumentHashes hashes text by its digest, which is all that a view has of a long one.
func argumentHashes(raw *runtime.RawExtension, digests map[string]string) map[string]string {
	// Admission has decoded and hashed these arguments.
	values, _ := redact.Decode(raw)
	hashes := make(map[string]string, len(values))
	for name, value := range values {
		if text, isText := value.(string); digests[name] != "" {
			value = digests[name]
		} else if isText {
			value = redact.Digest(text)
		}
		hash, _ := binding.Hash([]any{value})
		hashes[name] = binding.Short(hash, 32)
	}
	return hashes
}

func targetsHash(targets []v1alpha1.BoundTarget) v1alpha1.Hash {
	var parts []string
	for _, target := range targets {
		parts = append(parts, binding.HashOf("target", target.Role, target.Kind, target.Name))
	}
	slices.Sort(parts)
	return binding.HashOf("targets", parts...)
}
