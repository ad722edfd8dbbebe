package allowance

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"actiongate.dev/actiongate/api/v1alpha1"
)

func request(name string, phase v1alpha1.Phase) *v1alpha1.ActionRequest {
	r := &v1alpha1.ActionRequest{ObjectMeta: metav1.ObjectMeta{Namespace: "studio", Name: name, UID: types.UID(name)}}
	r.Status.Phase = phase
	return r
}

func TestMeterCountsEachRecordOnce(t *testing.T) {
	meter := NewMeter()
	feed := meter.Listener()
	over := func(name string) *v1alpha1.ActionRequest { return request(name, v1alpha1.PhaseConfirmed) }
	end := func(name string) {
		meter.OnAdd(request(name, v1alpha1.PhasePending), false)
		for range 2 {
			feed.Written(over(name))
			meter.OnUpdate(over(name), over(name))
		}
		meter.OnDelete(over(name))
	}
	one := Size(over("a"))
	expect := func(when string, records Bytes) {
		t.Helper()
		counted, _, _ := meter.count(Report{Tenants: map[string]Use{"studio": {All: 11 * one, Open: one}}})
		if got := counted["studio"]; got != (Use{All: records * one}) {
			t.Errorf("%s: counted %+v, want %d records of %d bytes", when, got, records, one)
		}
	}
	end("a")
	expect("before the first scan", 11)

	feed.ScanBegan()
	feed.Found(over("a"))
	feed.Found(over("b"))
	feed.Deleted(over("a")) // Behind the scan.
	feed.Deleted(over("c")) // Ahead of it, but on its page.
	feed.Deleted(over("e")) // Ahead of it.
	end("d")
	feed.Found(over("c"))
	feed.Found(over("d"))
	feed.ScanEnded()
	expect("after a scan that b and d outlast", 2)

	feed.Written(over("b"))
	meter.OnAdd(over("b"), false)
	meter.OnDelete(over("b"))
	expect("after an edit of an old record", 2)
	feed.Deleted(over("b"))
	expect("after its deletion", 1)
	if len(meter.cached) > 0 {
		t.Errorf("the meter still has entries for %v", meter.cached)
	}
}

func TestOnlyLargeChangesAndCrossingsArePublished(t *testing.T) {
	report := func(bytes Bytes) Report {
		return Report{Limits{Tenant: 128 << 20, Total: 512 << 20}, map[string]Use{"studio": {All: bytes}}}
	}
	for _, c := range []struct {
		was, now Bytes
		want     bool
	}{
		{5 << 20, 5 << 20, false}, {5 << 20, 6<<20 - 1, false}, {5 << 20, 6 << 20, true}, {6 << 20, 5 << 20, true},
		{128<<20 - 1, 128 << 20, true}, {128 << 20, 128<<20 - 1, true},
	} {
		if got := report(c.now).differsMuch(report(c.was)); got != c.want {
			t.Errorf("from %d to %d: got %t", c.was, c.now, got)
		}
	}
}

func TestASizeWithASlipIsRefused(t *testing.T) {
	for _, text := range []string{"", "0", "128", "128m", "-1Gi", "128MB", "128 Mi"} {
		if new(Bytes).Set(text) == nil {
			t.Errorf("%q was taken", text)
		}
	}
}
