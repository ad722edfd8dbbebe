package main

import (
	"os"
	"runtime/debug"
)

// collectSooner is for a heap that is mostly a cache, where Go's default would let garbage take as much again.
func collectSooner() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(50)
	}
}
