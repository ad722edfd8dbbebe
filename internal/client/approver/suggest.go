package approver

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/policy/arguments"
	"actiongate.dev/actiongate/internal/status"
)

// Suggestible is a copy of the arguments that a suggestion starts from: all but those that hold a withheld value.
// It is nil for a review that is not Verified, whose arguments may be cut short.
func (r *Review) Suggestible() map[string]any {
	if !r.Verified {
		return nil
	}
	values := runtime.DeepCopyJSON(r.Arguments)
	for _, name := range arguments.WithheldNames(r.Approval.Spec.View.Withheld) {
		delete(values, name)
	}
	return values
}

// Suggest is the request's own arguments with some changed and some left out. Its error is a *status.Stop.
func (r *Review) Suggest(changed map[string]any, without []string) (*runtime.RawExtension, error) {
	refuse := func(remedy, format string, args ...any) (*runtime.RawExtension, error) {
		return nil, status.Deny(v1alpha1.ReasonInvalidArguments, fmt.Sprintf(format, args...), remedy)
	}
	own, values := r.Suggestible(), r.Suggestible()
	if own == nil {
		return refuse("Decline with a comment.", "There are no whole arguments to start from: %s.", r.Problem)
	}
	for _, name := range without {
		if _, has := own[name]; !has {
			return refuse("Check its name.", "There is no argument %q to leave out.", name)
		}
		delete(values, name)
	}
	for _, withheld := range r.Approval.Spec.View.Withheld {
		if name := withheld.Path[1:]; withheld.Cause == v1alpha1.WithheldBySchema && changed[name] != nil {
			return nil, arguments.SecretInSuggestion(name)
		}
	}
	maps.Copy(values, changed)
	was, _ := binding.Hash(own)
	if now, _ := binding.Hash(values); now == was {
		return refuse("Change one, or decline without a suggestion.", "The suggestion changes no argument.")
	}
	return arguments.Encode(values)
}

// CheckSuggestion finds what it can of a suggestion's faults without the gate, before Git keeps it for good.
// It is not thorough where the caller may not read the definition, or the request has secrets.
func (r *Review) CheckSuggestion(
	ctx context.Context, c client.Reader, suggestion *runtime.RawExtension,
) (thorough bool, err error) {
	definition, err := readable[v1alpha1.ActionDefinition](ctx, c, "", r.Approval.Spec.Subject.Action)
	if err != nil {
		return false, err
	}
	if definition != nil && len(r.Approval.Spec.View.Withheld) == 0 {
		vault, err := seal.ThrowawayVault("", "", "")
		if err != nil {
			return false, err
		}
		return true, policy.CheckSuggestion(ctx, definition, suggestion, nil, vault)
	}
	if definition == nil {
		definition = &v1alpha1.ActionDefinition{}
	}
	schema, err := arguments.SchemaOf(definition)
	if err == nil {
		_, err = schema.ReadSuggestion(suggestion)
	}
	return false, err
}

// isNewSuggestion reports whether a choice suggests something that the person's stored decision doesn't.
func (r *Review) isNewSuggestion(approver string, choice Choice) bool {
	wanted := binding.SuggestionHash(choice.Suggestion)
	return wanted != "" && !slices.ContainsFunc(r.Approval.Spec.Decisions, func(stored v1alpha1.Decision) bool {
		return stored.Approver == approver && binding.SuggestionHash(stored.Suggestion) == wanted
	})
}

// SuggestedNote says how the request compares with what a person suggested before. It is empty if nobody did.
func (r *Review) SuggestedNote() string {
	suggested := r.Approval.Spec.Suggested
	if suggested == nil {
		return ""
	}
	what := fmt.Sprintf("what %s suggested when declining request %s", suggested.By, suggested.Request)
	switch {
	case suggested.Exact && len(r.Amendments) > 0:
		return "This was " + what + ", but the agent has corrected its text since."
	case suggested.Exact:
		return "This is exactly " + what + "."
	case len(suggested.Differing) == 0:
		return "This is not " + what + ": the arguments are the same, but the targets are not."
	default:
		return "This is not " + what + ". It differs in " + strings.Join(suggested.Differing, ", ") + "."
	}
}

// Suggested lists the values that a decision suggests.
func (d JudgedDecision) Suggested() []effect.Field {
	values, _ := redact.Decode(binding.PassedOn(d.Verdict, d.Suggestion))
	return effect.Fields(values)
}

// SuggestionDropped reports whether a delivered decision came with a suggestion that could not be passed on.
func (d JudgedDecision) SuggestionDropped() bool {
	return d.Suggestion != nil && binding.PassedOn(d.Verdict, d.Suggestion) == nil
}
