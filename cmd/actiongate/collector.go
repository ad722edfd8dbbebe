package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Go lets the heap double between collections. A small one is then collected all the time,
// and a large one, mostly cached records that never change, wastes memory.
const (
	headroomBytes           = 48 << 20
	leastGrowth, mostGrowth = 30, 400 // percent
)

// tuneCollector gives the heap a steady headroom, unless GOGC says how it should grow.
func tuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(min(max(int(100*headroomBytes/max(1, live[0].Value.Uint64())), leastGrowth), mostGrowth))
	// The cleanup of an object that nothing refers to runs after the next collection.
	runtime.AddCleanup(new([64]byte), func(struct{}) { tuneCollector() }, struct{}{})
}
