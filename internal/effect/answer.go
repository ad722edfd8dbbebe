package effect

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	kjson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/sets"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/status"
)

// Answer is what an attempt or a lookup proved.
type Answer struct {
	Result v1alpha1.Result
	// Message describes the evidence. It holds no secret and no URL.
	Message string
	// Evidence holds the receipt and the result of what was applied.
	Evidence v1alpha1.Evidence
	// RetryAfter is the least time that the provider asked for before the next attempt.
	RetryAfter time.Duration
	// Deliberate is true where a working provider chose to answer so. If that leaves the outcome unknown, it is no sign
	// of an outage, and sending the call again would get the same.
	Deliberate bool
	// Fenced is true where a lookup has made sure that no attempt so far can still be applied.
	Fenced bool
}

// NotSent is the answer of an attempt that certainly never left.
func NotSent(message string) Answer {
	return Answer{Result: v1alpha1.ResultNotApplied, Message: message}
}

// Reply is what a provider sent.
type Reply struct {
	// Status is the HTTP status or the SMTP reply code.
	Status int
	// Headers has lower-case names. The values of a repeated header are joined with commas.
	Headers map[string]string
	Body    []byte
	// Incomplete is true where the body was cut off, or was longer than v1alpha1.MaxReplyBytes.
	Incomplete bool
	// RetryAfter is how long the provider asked to be left alone.
	RetryAfter time.Duration
	// Asked is what an MCP server asked of the gate during the call.
	Asked string
}

// MaxRetryAfter keeps one reply from silencing a Provider for days.
const MaxRetryAfter = time.Hour

// Exchange is one attempt as its connector saw it.
type Exchange struct {
	Plan *Plan
	Part Part
	// Reply is nil where none came.
	Reply *Reply
	// Err says why no reply came, or is the refusal that the reply carried.
	Err error
	// NotSent is true only where it is certain that the provider was not asked to apply anything.
	NotSent bool
	// Keyed is true where the call carried an idempotency key.
	Keyed bool
	// Credentials are those that the provider was shown. They are scrubbed from the answer.
	Credentials []string
}

// answer returns an Answer whose message holds no secret.
func (x Exchange) answer(result v1alpha1.Result, format string, args ...any) Answer {
	for i, arg := range args {
		if err, isError := arg.(error); isError {
			args[i] = status.Plain(err)
		}
	}
	return Answer{Result: result, Message: x.Plan.Scrub(fmt.Sprintf(format, args...), x.Credentials)}
}

// Value is the variable `response`. An incomplete body is left out, so that no expression decides on half of one.
func (r *Reply) Value() map[string]any {
	response := map[string]any{"status": int64(r.Status), "headers": AnyValues(r.Headers)}
	var parsed any
	switch {
	case r.Incomplete:
	case kjson.Unmarshal(bytes.TrimPrefix(r.Body, []byte("\ufeff")), &parsed) == nil:
		response["body"] = parsed
	default:
		response["body"] = strings.ToValidUTF8(string(r.Body), "\ufffd")
	}
	return response
}

// minScrubbed is the shortest secret that is removed from within a longer text. Shorter ones occur by chance.
const minScrubbed = 4

// Scrub removes secrets from text, also where they were quoted or escaped on the way.
func Scrub(text string, secrets []string) string { return NewScrubber(secrets).Text(text) }

// Scrubber works out the forms of its secrets once, for any number of texts.
type Scrubber struct {
	secrets sets.Set[string]
	// forms has the shortest first.
	forms []string
}

func NewScrubber(secrets []string) Scrubber {
	forms := sets.New[string]()
	for _, secret := range secrets {
		quoted := strconv.Quote(secret)
		if len(secret) < minScrubbed {
			forms.Insert(quoted)
			continue
		}
		// A string always encodes. JSON's encoders differ in whether they escape HTML.
		escaped, _ := json.Marshal(secret)
		listed, _ := expr.Text([]any{secret})
		forms.Insert(string(escaped[1:len(escaped)-1]), listed[2:len(listed)-2])
		forms.Insert(secret, quoted[1:len(quoted)-1], url.QueryEscape(secret), url.PathEscape(secret))
	}
	sorted := forms.UnsortedList()
	slices.SortFunc(sorted, func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) })
	return Scrubber{secrets: sets.New(secrets...).Delete(""), forms: sorted}
}

func (s Scrubber) Text(text string) string {
	if s.secrets.Has(text) {
		return redact.Redacted
	}
	bySize := func(form string, size int) int { return len(form) - size }
	fitting, _ := slices.BinarySearchFunc(s.forms, len(text)+1, bySize)
	return redact.Scrub(text, s.forms[:fitting])
}

// tree removes secrets that a provider echoed, before anything can be computed from them.
func (s Scrubber) tree(value any) any {
	switch value := value.(type) {
	case map[string]any:
		object := make(map[string]any, len(value))
		for key, field := range value {
			object[s.Text(key)] = s.tree(field)
		}
		return object
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = s.tree(item)
		}
		return list
	case string:
		return s.Text(value)
	default:
		if text, err := expr.Text(value); err == nil && s.secrets.Has(text) {
			return redact.Redacted
		}
		return value
	}
}
