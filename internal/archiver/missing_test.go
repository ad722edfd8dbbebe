package archiver

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
)

func TestWhatIsAppendedBesideTheRecordOfAName(t *testing.T) {
	type edit = func(*audit.Record)
	record := func(edits ...edit) *audit.Record {
		made := &audit.Record{Key: "first", EndedAt: &metav1.MicroTime{Time: time.Unix(100, 0)}}
		made.Phase = v1alpha1.PhaseCancelled
		for _, edit := range edits {
			edit(made)
		}
		return made
	}
	applied := func(r *audit.Record) {
		r.Phase, r.Parts = v1alpha1.PhaseConfirmed, []v1alpha1.Part{{Result: v1alpha1.ResultApplied}}
	}
	later := func(r *audit.Record) { r.EndedAt.Time = time.Unix(200, 0) }
	restored := func(r *audit.Record) { r.Restored = true }
	lost := func(r *audit.Record) { r.OperationLost = true }
	lifted := func(r *audit.Record) { r.Lift = &audit.Lift{} }
	liftedAgain := func(r *audit.Record) { r.Lift = &audit.Lift{By: "another"} }
	resolved := func(r *audit.Record) { r.Resolution = &audit.Resolution{} }
	frozen := func(r *audit.Record) { r.Freezes = []v1alpha1.FreezeReference{{Name: "incident"}} }
	answered := func(r *audit.Record) { r.Attempts = []v1alpha1.Attempt{{Result: v1alpha1.ResultApplied}} }
	for name, c := range map[string]struct {
		record, owner *audit.Record
		want          bool
	}{
		"a lift":                       {record(lifted), record(), true},
		"another request's":            {record(func(r *audit.Record) { r.Key = "second" }), record(applied), true},
		"a stray after an effect":      {record(later), record(applied), false},
		"a stray with the same phase":  {record(later), record(), false},
		"an effect after a rollback":   {record(applied, later), record(), true},
		"a copy from a backup":         {record(applied, restored), record(applied), false},
		"a lift on such a copy":        {record(restored, lifted), record(), true},
		"an Operation that was lost":   {record(restored), record(lost), true},
		"a copy of an erased record":   {record(applied, restored), nil, false},
		"a stray under an erased name": {record(), nil, false},
		"a late answer":                {record(resolved, frozen, answered), record(resolved, frozen), true},
		"a resolution rolled back":     {record(applied), record(applied, resolved), false},
		"a freeze rolled back":         {record(applied), record(applied, frozen), false},
		"a lift rolled back":           {record(), record(lifted), false},
		"a lift made again":            {record(liftedAgain), record(lifted), false},
	} {
		if got := adds(c.record, c.owner); got != c.want {
			t.Errorf("%s: adds is %t", name, got)
		}
	}
}
