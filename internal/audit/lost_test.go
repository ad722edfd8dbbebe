package audit

import (
	"testing"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/status"
)

func TestALostOperationExcusesOnlyARecordWithNoEvidence(t *testing.T) {
	request := &v1alpha1.ActionRequest{}
	request.Status.State = status.New(v1alpha1.PhaseConfirmed, v1alpha1.ReasonApplied, "Done.", "")
	for name, edit := range map[string]func(*Record){
		"":             func(*Record) {},
		"with no mark": func(r *Record) { r.OperationLost = false },
		"not restored": func(r *Record) { r.Restored = false },
		"with a part":  func(r *Record) { r.Parts = []v1alpha1.Part{{Result: v1alpha1.ResultRejected}} },
	} {
		record, err := FromLostOperation(request)
		if err != nil {
			t.Fatal(err)
		}
		edit(record)
		if err := record.finish(); err != nil {
			t.Fatal(err)
		}
		if err := (Verifier{}).Check(record); (err == nil) != (name == "") {
			t.Errorf("a record %s: %v", name, err)
		}
	}
}
