package workload

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

// Counter counts events by name. It is safe for concurrent use.
type Counter struct {
	mu     sync.Mutex
	counts Counts
}

// Add counts an event so many times.
func (c *Counter) Add(name string, times int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.counts == nil {
		c.counts = Counts{}
	}
	c.counts[name] += times
}

// Counts returns a copy of the counts so far.
func (c *Counter) Counts() Counts {
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(c.counts)
}

// Counts are numbers of events, by name.
type Counts map[string]int

// Merge adds other counts to these.
func (c Counts) Merge(other Counts) {
	for name, count := range other {
		c[name] += count
	}
}

// Total is the sum of all the counts.
func (c Counts) Total() (sum int) {
	for _, count := range c {
		sum += count
	}
	return sum
}

// String gives each count a line, which begins with a newline.
func (c Counts) String() string {
	var lines strings.Builder
	for _, name := range slices.Sorted(maps.Keys(c)) {
		fmt.Fprintf(&lines, "\n%8d %s", c[name], name)
	}
	return lines.String()
}
