package audit

import (
	"runtime"
	"strconv"
	"testing"
)

func TestAMillionGrantedRequestsAreRememberedInLittleMemory(t *testing.T) {
	const requests, limit = 1_000_000, 80 << 20
	heap := func() uint64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	before, m := heap(), newMemory()
	for i := range requests {
		key := strconv.Itoa(i)
		m.settle(key, fact{"record", m.hashText(key)})
		m.settle("grant", fact{key, m.hashText(key)})
	}
	used := heap() - before
	if t.Logf("%d MiB", used>>20); used > limit {
		t.Error("that is over the limit")
	}
	for _, key := range []string{"0", "399", "400", "999999"} {
		if !m.agrees(key, fact{"record", m.hashText(key)}) || m.agrees(key, fact{"record", m.hashText("another")}) {
			t.Errorf("request %s was forgotten", key)
		}
	}
}
