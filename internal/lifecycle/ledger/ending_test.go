package ledger_test

import (
	"strings"
	"testing"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
)

func TestAPartialsRemedyAllowsForAResolution(t *testing.T) {
	l := &v1alpha1.Ledger{}
	l.Parts = []v1alpha1.Part{{Result: v1alpha1.ResultApplied}, {Result: v1alpha1.ResultRejected}}
	if ledger.Restate(l, ledger.Rules{}, nil, epoch); !strings.Contains(l.Remedy, "Unless they have since done so") {
		t.Errorf("an agent reads this after the resolution too: %q", l.Remedy)
	}
}
