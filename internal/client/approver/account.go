package approver

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/redact"
)

// Account is an effect laid out for someone who knows neither HTTP nor Kubernetes. It leaves out nothing that is sent.
type Account struct {
	Steps []Step
	// Key is what stands for the operation key in the steps, if anything does.
	Key string
	// HasEarlier is true where some value is shown with what it was before.
	HasEarlier bool
}

// Step is one part of an effect.
type Step struct {
	// Title says in plain words what is done. Call is the exact address, where there is one.
	Title, Call string
	Values      []Value
	Headers     []effect.Field
	// Deleted is some of what a deleted object held.
	Deleted []effect.Field
	// Result says what came of it. It is empty in a review.
	Result string
}

// Value is one that is sent or written.
type Value struct {
	effect.Field
	// Compared is true where the earlier value is known. Before is then empty if there was none.
	Compared bool
	Before   string
	// Whole is true for a list or an object, which has no Text: its new values follow.
	Whole bool
}

// Unchanged reports whether the value is written as it already was.
func (v Value) Unchanged() bool {
	return v.Compared && v.Before == v.Text && !strings.Contains(v.Text, redact.Redacted)
}

// KeyNote explains the operation key, to follow it in a sentence.
const KeyNote = "is the gate's reference for this request (its operation key), by which it can be found again."

// WithKey returns a view's effect with the operation key in place of what stands for it in the hash.
// If the requester typed that text into an argument, the two can't be told apart, and both stay.
func WithKey(view *v1alpha1.View, key string, arguments map[string]any) v1alpha1.RenderedEffect {
	placeholder := []byte(binding.KeyPlaceholder)
	encoded, err := json.Marshal(view.Effect)
	if err != nil || strings.Contains(effect.TextOf(arguments), binding.KeyPlaceholder) {
		return view.Effect
	}
	var keyed v1alpha1.RenderedEffect
	if json.Unmarshal(bytes.ReplaceAll(encoded, placeholder, []byte(key)), &keyed) != nil {
		return view.Effect
	}
	return keyed
}

// Describe lays out an effect. key is its operation key, if it has one yet.
func Describe(rendered v1alpha1.RenderedEffect, background *v1alpha1.Background, key string) Account {
	var account Account
	earlier := map[int][]v1alpha1.EarlierValue{}
	for _, value := range ptr.Deref(background, v1alpha1.Background{}).Values {
		earlier[int(value.Part)], account.HasEarlier = append(earlier[int(value.Part)], value), true
	}
	for i, exact := range effect.Steps(rendered) {
		account.Steps = append(account.Steps, describeStep(exact, earlier[i]))
	}
	encoded, _ := json.Marshal(rendered) // It was decoded from JSON.
	for _, candidate := range []string{binding.KeyPlaceholder, key} {
		if candidate != "" && bytes.Contains(encoded, []byte(candidate)) {
			account.Key = candidate
		}
	}
	return account
}

func describeStep(exact effect.Step, earlier []v1alpha1.EarlierValue) Step {
	step := Step{Title: cmp.Or(exact.Plain, exact.Title)}
	if exact.Plain != "" {
		step.Call = exact.Title
	}
	var addresses []Value
	for _, field := range exact.Fields {
		if strings.HasPrefix(field.Path, "header ") {
			step.Headers = append(step.Headers, field)
			continue
		}
		value := Value{Field: field}
		covers := func(held v1alpha1.EarlierValue) bool { return within(field.Path, held.Path) }
		if at := slices.IndexFunc(earlier, covers); at >= 0 {
			before := ptr.Deref(earlier[at].Before, "")
			if path := earlier[at].Path; path == field.Path {
				value.Compared, value.Before = true, before
			} else {
				step.Values = append(step.Values, Value{effect.Field{Path: path}, true, before, true})
			}
			earlier = slices.Delete(slices.Clone(earlier), at, at+1)
		}
		// Recipients come first, where no long text can push them away. An item stays with its list.
		if isDestination(field) && !value.Compared && !strings.ContainsAny(field.Path, ".[") {
			addresses = append(addresses, value)
		} else {
			step.Values = append(step.Values, value)
		}
	}
	step.Values = append(addresses, step.Values...)
	for _, value := range earlier {
		step.Deleted = append(step.Deleted, effect.Field{Path: value.Path, Text: ptr.Deref(value.Before, "")})
	}
	return step
}

// within reports whether a path is another, or lies below it.
func within(path, outer string) bool {
	rest, found := strings.CutPrefix(path, outer)
	return found && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// Argument is one of a request's arguments.
type Argument struct {
	effect.Field
	// ShownIn names the value of the effect that holds all of a long text, which need not be read twice.
	ShownIn string
}

// Arguments flattens arguments for a page that also shows the account.
func (a Account) Arguments(arguments map[string]any) (listed []Argument) {
	const longBytes = 120
	var long []Value
	for _, step := range a.Steps {
		for _, value := range step.Values {
			if len(value.Text) > longBytes {
				long = append(long, value)
			}
		}
	}
	for _, field := range effect.Fields(arguments) {
		argument := Argument{Field: field}
		holds := func(value Value) bool { return strings.Contains(value.Text, field.Text) }
		if len(field.Text) > longBytes {
			if at := slices.IndexFunc(long, holds); at >= 0 {
				argument.ShownIn = cmp.Or(long[at].Path, "body")
			}
		}
		listed = append(listed, argument)
	}
	return listed
}

// Effect is the review's effect, with the operation key that it would be sent with.
func (r *Review) Effect() v1alpha1.RenderedEffect {
	return WithKey(r.Approval.Spec.View, r.key(), r.Arguments)
}

// Account lays out the review's effect, less some details.
func (r *Review) Account(without ...effect.Detail) Account {
	return Describe(effect.Without(r.Effect(), without...), r.Approval.Spec.Background, r.key())
}

func (r *Review) key() string { return binding.OperationKey(r.Approval.Spec.Subject.RequestUID) }

// Description is what the platform team says of the action.
func (r *Review) Description() string {
	return ptr.Deref(r.Approval.Spec.Background, v1alpha1.Background{}).Description
}

// Account lays out the effect, with what came of each step. It has no steps if the request was refused before that.
func (h *History) Account() Account {
	if h.View == nil {
		return Account{}
	}
	key := binding.OperationKey(h.Origin().UID)
	account := Describe(WithKey(h.View, key, h.Arguments), h.Background, key)
	for i := range account.Steps {
		account.Steps[i].Result = h.resultOf(i)
	}
	return account
}

// What came of a step.
const (
	StepDone       = "Done"
	StepUnknown    = "Not known"
	StepRefused    = "Refused"
	StepNotApplied = "Not applied"
	StepNotSent    = "Not sent"
	StepWaiting    = "Not sent yet"
)

func (h *History) resultOf(part int) string {
	var result v1alpha1.Result
	if part < len(h.Parts) {
		result = h.Parts[part].Result
	}
	isTry := func(attempt v1alpha1.Attempt) bool { return int(attempt.Part) == part }
	switch {
	case result == v1alpha1.ResultApplied, h.Phase == v1alpha1.PhaseConfirmed:
		return StepDone
	case result == v1alpha1.ResultUnknown, h.Phase == v1alpha1.PhaseOutcomeUnknown && len(h.Parts) == 0:
		return StepUnknown
	case result == v1alpha1.ResultRejected:
		return StepRefused
	case result != "" && (h.Operation == nil || slices.ContainsFunc(h.Operation.Status.Attempts, isTry)):
		return StepNotApplied
	case h.Phase.Final():
		return StepNotSent
	}
	return StepWaiting
}

// EarlierSince says when the earlier values were read.
func (h *History) EarlierSince() string {
	if h.Operation != nil && len(h.Operation.Spec.Revisions) == 0 {
		return "when the gate checked the request"
	}
	return "when the review opened"
}
