package inbox

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	kjson "k8s.io/apimachinery/pkg/util/json"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/safetext"
	"actiongate.dev/actiongate/internal/status"
)

// maxSuggestionFormBytes keeps the fields, which go with every decision, well within maxFormBytes.
const maxSuggestionFormBytes = maxFormBytes / 2

// suggestionField is one value among the arguments, as a person may change it.
type suggestionField struct {
	Name, Label string
	// Kind is text, number or boolean.
	Kind string
	// Was is the request's value, and Text what the person typed, or else the same.
	Was, Text string
}

func (f suggestionField) Changed() bool { return strings.TrimSpace(f.Text) != strings.TrimSpace(f.Was) }

func (f suggestionField) Rows() int { return min(1+strings.Count(f.Text, "\n")+len(f.Text)/32, 10) }

// suggestionForm is the part of the decision form that declines with other values.
type suggestionForm struct {
	Fields []suggestionField
	// Fixed counts the values that the form can't hold. They are suggested as they are.
	Fixed int
	// Open is true where the person has been using it.
	Open bool
}

// fieldName has only characters that a page and a browser leave alone.
func fieldName(path expr.Path) string {
	return url.QueryEscape(fmt.Sprintf("suggest%q", []string(path)))
}

func newSuggestionForm(r *http.Request, review *approver.Review) (form suggestionForm) {
	var fields []suggestionField
	expr.MapLeaves(review.Suggestible(), nil, func(path expr.Path, leaf any) any {
		field := suggestionField{Name: fieldName(path), Label: fieldLabel(path)}
		switch leaf := leaf.(type) {
		case string:
			field.Kind, field.Was = "text", leaf
		case bool:
			field.Kind, field.Was = "boolean", strconv.FormatBool(leaf)
		case int64, float64:
			// A number that came from JSON encodes.
			text, _ := json.Marshal(leaf)
			field.Kind, field.Was = "number", string(text)
		}
		fields = append(fields, field)
		return leaf
	})
	room := maxSuggestionFormBytes
	for _, field := range fields {
		size := len(url.QueryEscape(field.Name + "=" + strings.ReplaceAll(field.Was, "\n", "\r\n")))
		// The page escapes hidden characters, so such a text would come back changed.
		if field.Kind == "" || size > room || safetext.InertLines(field.Was) != field.Was {
			form.Fixed++
			continue
		}
		if field.Text = field.Was; r.PostForm.Has(field.Name) {
			field.Text = typed(r, field.Name)
		}
		room -= size
		form.Fields, form.Open = append(form.Fields, field), form.Open || field.Changed()
	}
	form.Open = form.Open || r.PostForm.Has("suggest")
	return form
}

func fieldLabel(path expr.Path) string {
	words := slices.Clone(path)
	for i, key := range words {
		if index, err := strconv.Atoi(key); err == nil && i > 0 {
			words[i] = "item " + strconv.Itoa(index+1)
		}
	}
	return strings.Join(words, " › ")
}

func (f suggestionField) value() (value any, ok bool) {
	switch f.Kind {
	case "text":
		return f.Text, true
	case "boolean":
		return f.Text == "true", f.Text == "true" || f.Text == "false"
	}
	if kjson.Unmarshal([]byte(f.Text), &value) != nil {
		return nil, false
	}
	_, whole := value.(int64)
	_, fraction := value.(float64)
	return value, whole || fraction
}

// postedVerdict is Decline for the button that sends a suggestion, whatever else is chosen.
func postedVerdict(r *http.Request) v1alpha1.Verdict {
	if r.PostForm.Has("suggest") {
		return v1alpha1.VerdictDecline
	}
	return v1alpha1.Verdict(r.PostForm.Get("verdict"))
}

// addSuggestion adds the values that the person changed to their choice, or says why it can't.
func addSuggestion(r *http.Request, review *approver.Review, choice *approver.Choice) *problem {
	refuse := func(message, remedy string) *problem {
		return &problem{
			Status: http.StatusUnprocessableEntity, Title: "Nothing was decided", Message: message, Remedy: remedy,
		}
	}
	form := newSuggestionForm(r, review)
	if !form.Open {
		return nil
	}
	if choice.Verdict != v1alpha1.VerdictDecline {
		// Whoever changes an amount and approves must not approve the old one.
		return refuse("You changed a value, and only a Decline passes changes on to the agent.",
			"Decline with your values, or put the value back.")
	}
	typedValues := map[string]any{}
	for _, field := range form.Fields {
		if !field.Changed() {
			continue
		}
		value, ok := field.value()
		if !ok {
			return refuse(fmt.Sprintf("%s must be a %s.", field.Label, field.Kind),
				"Write it like "+field.Was+", with no commas, spaces or units.")
		}
		typedValues[field.Name] = value
	}
	changed, _ := expr.MapLeaves(review.Suggestible(), nil, func(path expr.Path, leaf any) any {
		if value, found := typedValues[fieldName(path)]; found {
			return value
		}
		return leaf
	}).(map[string]any)
	var err error
	if choice.Suggestion, err = review.Suggest(changed, nil); err != nil {
		refusal := status.Of(err)
		return refuse(refusal.Message, refusal.Remedy)
	}
	return nil
}
