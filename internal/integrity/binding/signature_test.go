package binding

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// People sign these texts by hand, and old signatures must keep verifying.
func TestTheStatementOfEachFormat(t *testing.T) {
	suggestion := &runtime.RawExtension{Raw: []byte(`{"b": 1.0, "a": "\u003c"}`)}
	v3 := fmt.Sprintf("actiongate decision v3\nD\nann\nDecline\nsuggestion sha256:%x\n",
		sha256.Sum256([]byte(`{"a":"<","b":1}`)))
	for _, c := range []struct {
		decision v1alpha1.Decision
		want     string
	}{
		{v1alpha1.Decision{Verdict: "Reject", Comment: "No."}, "actiongate decision v1\nD\nann\nReject\n"},
		{v1alpha1.Decision{Verdict: "Approve", Acknowledged: true},
			"actiongate decision v2\nD\nann\nApprove\nwithheld values acknowledged\n"},
		{v1alpha1.Decision{Verdict: "Decline", Suggestion: suggestion}, v3},
		{v1alpha1.Decision{Verdict: "Decline", Suggestion: DropSuggestion(suggestion)}, v3},
	} {
		c.decision.Digest, c.decision.Approver = "D", "ann"
		if got := string(Statement(c.decision)); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
