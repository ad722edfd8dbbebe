package approver

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	exactjson "k8s.io/apimachinery/pkg/util/json"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// Field is one value of a JSON tree, under a path such as items[0].price.
type Field struct {
	Path string
	// Text is the value. A string that could be taken for another type, or has unseen space around it, is in quotes.
	Text string
}

// Step is one part of an effect: the call, the mail or one change.
type Step struct {
	// Title says what is done, such as "POST https://…" or "Update Quote quote-17".
	Title string
	// Provider is empty for a change in the cluster.
	Provider string
	Fields   []Field
}

var plainKey = regexp.MustCompile(`^[\pL\pN_-]+$`)

// Fields flattens a decoded JSON tree, with keys in order and nothing left out.
func Fields(tree map[string]any) []Field {
	if len(tree) == 0 {
		return nil
	}
	return flatten("", tree)
}

// FieldsOfJSON is Fields for encoded JSON of any type.
func FieldsOfJSON(raw []byte) []Field { return flattenJSON("", raw) }

func flattenJSON(path string, raw []byte) []Field {
	if len(raw) == 0 {
		return nil
	}
	var tree any
	if err := exactjson.Unmarshal(raw, &tree); err != nil {
		return []Field{{path, string(raw)}}
	}
	return flatten(path, tree)
}

func flatten(path string, value any) (fields []Field) {
	switch value := value.(type) {
	case string:
		return []Field{{path, quoteIfAmbiguous(value)}}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			fields = append(fields, flatten(childPath(path, key), value[key])...)
		}
	case []any:
		for i, item := range value {
			fields = append(fields, flatten(fmt.Sprintf("%s[%d]", path, i), item)...)
		}
	}
	if fields == nil {
		encoded, _ := json.Marshal(value) // It was decoded from JSON.
		return []Field{{path, string(encoded)}}
	}
	return fields
}

func childPath(path, key string) string {
	switch {
	case !plainKey.MatchString(key):
		return path + "[" + strconv.Quote(key) + "]"
	case path == "":
		return key
	default:
		return path + "." + key
	}
}

func quoteIfAmbiguous(text string) string {
	if !strings.Contains(text, "\n") && (text == "" || text != strings.TrimSpace(text) || json.Valid([]byte(text))) {
		return `"` + text + `"`
	}
	return text
}

// Steps lays a whole effect out for reading, in the order in which it runs.
func Steps(effect v1alpha1.RenderedEffect) []Step {
	var steps []Step
	if effect.HTTP != nil {
		steps = append(steps, callStep("", effect.HTTP))
	}
	if effect.SMTP != nil {
		steps = append(steps, mailStep(effect.SMTP))
	}
	verbs := map[v1alpha1.ChangeType]string{v1alpha1.ChangeCreate: "Create", v1alpha1.ChangeDelete: "Delete"}
	for _, change := range effect.Changes {
		verb, named := verbs[change.Type]
		if !named {
			verb = "Update"
		}
		step := Step{Title: fmt.Sprintf("%s %s %s", verb, change.Kind, change.Name)}
		if change.HTTP != nil {
			step = callStep(change.Kind+" "+change.Name+": ", change.HTTP)
		}
		if change.Body != nil {
			step.Fields = append(step.Fields, FieldsOfJSON(change.Body.Raw)...)
		}
		steps = append(steps, step)
	}
	return steps
}

func callStep(about string, call *v1alpha1.RenderedHTTP) Step {
	step := Step{Title: about + call.Method + " " + call.URL, Provider: call.Provider}
	for _, name := range slices.Sorted(maps.Keys(call.Headers)) {
		step.Fields = append(step.Fields, Field{"header " + name, call.Headers[name]})
	}
	for _, name := range slices.Sorted(maps.Keys(call.Form)) {
		step.Fields = append(step.Fields, Field{"form " + name, call.Form[name]})
	}
	if call.JSON != nil {
		step.Fields = append(step.Fields, FieldsOfJSON(call.JSON.Raw)...)
	}
	return step
}

func mailStep(mail *v1alpha1.RenderedMail) Step {
	fields := []Field{
		{"from", mail.From}, {"to", strings.Join(mail.To, "\n")}, {"cc", strings.Join(mail.CC, "\n")},
		{"bcc", strings.Join(mail.BCC, "\n")}, {"replyTo", mail.ReplyTo},
		{"subject", mail.Subject}, {"text", mail.Text}, {"html", mail.HTML},
	}
	return Step{
		Title: "Mail by " + mail.Relay, Provider: mail.Provider,
		Fields: slices.DeleteFunc(fields, func(field Field) bool { return field.Text == "" }),
	}
}
