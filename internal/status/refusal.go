package status

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// WhyRefused gives the API server's reasons without the values that it quotes. Those can be the whole
// patched object, a container's environment included, and the requester may have no right to read it.
func WhyRefused(err error) string {
	refusal, ok := errors.AsType[*apierrors.StatusError](err)
	hasCauses := ok && refusal.ErrStatus.Details != nil && len(refusal.ErrStatus.Details.Causes) > 0
	if !hasCauses || !apierrors.IsInvalid(err) {
		return err.Error()
	}
	var reasons []string
	for _, cause := range refusal.ErrStatus.Details.Causes {
		// Further lines are a diff of the object.
		reason, _, _ := strings.Cut(cause.Message, "\n")
		if rest, quotes := strings.CutPrefix(reason, "Invalid value: "); quotes {
			reason = afterValue(rest)
		}
		reasons = append(reasons, strings.TrimPrefix(cause.Field+": "+reason, ": "))
	}
	return strings.Join(reasons, "; ")
}

// afterValue returns the detail of "value: detail". The value is quoted, JSON or, from older servers, Go syntax.
func afterValue(text string) string {
	if quoted, err := strconv.QuotedPrefix(text); err == nil {
		return strings.TrimPrefix(text[len(quoted):], ": ")
	}
	var value json.RawMessage
	if json.NewDecoder(strings.NewReader(text)).Decode(&value) == nil {
		return strings.TrimPrefix(text[len(value):], ": ")
	}
	if at := strings.LastIndex(text, "}: "); at >= 0 {
		return text[at+len("}: "):]
	}
	return text
}

// NothingApplied begins the message of a request that has FAILED.
const NothingApplied = "Nothing was applied. "

// Fail returns a Stop in phase FAILED, for a request of which nothing was applied.
func Fail(reason v1alpha1.Reason, why string) *Stop {
	return NewStop(v1alpha1.PhaseFailed, reason, NothingApplied+why,
		"Remove the cause, then make a new request under a new name.")
}
