package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// The heap is mostly cached records that never change, so letting it double, as Go would, wastes memory.
	growthPercent = 30
	// A small heap would then be collected all the time. The ballast counts towards its size but is never touched, so it takes no memory.
	ballastBytes = 96 << 20
)

// tuneCollector paces the garbage collector until release is called, unless GOGC says how.
func tuneCollector() (release func()) {
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	ballast := make([]byte, ballastBytes)
	debug.SetGCPercent(growthPercent)
	return func() { runtime.KeepAlive(ballast) }
}
