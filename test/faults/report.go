package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"actiongate.dev/actiongate/test/faults/check"
)

// counter counts events by name.
type counter struct {
	mu     sync.Mutex
	counts map[string]int
}

func (c *counter) add(name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.counts == nil {
		c.counts = map[string]int{}
	}
	c.counts[name]++
}

func (c *counter) count(name string) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.counts[name]
}

func (c *counter) total() (sum int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, count := range c.counts {
		sum += count
	}
	return sum
}

func (c *counter) String() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	var lines strings.Builder
	for _, name := range slices.Sorted(maps.Keys(c.counts)) {
		fmt.Fprintf(&lines, "\n%7d %s", c.counts[name], name)
	}
	return lines.String()
}

func (r *run) report(seen check.Log, violations []check.Violation, took time.Duration) error {
	endings, broken := &counter{counts: r.history.Endings()}, &counter{}
	for _, violation := range violations {
		broken.add(string(violation.Rule))
	}
	fmt.Printf("\nFaults:%s\n\nMeanwhile:%s\n\nSeen:%s\n\nRequests:%s\n\n",
		&r.injected, &r.disturbed, &counter{counts: r.history.Sights()}, endings)
	fmt.Printf("Seed %d: %d requests, %d faults, %d calls, %d effects, %d stored writes, in %s on %d cores: %d violations%s\n",
		r.seed, endings.total(), r.injected.total(), len(seen.Calls), len(seen.Effects), r.history.Revision(),
		took.Round(time.Second), runtime.NumCPU(), len(violations), broken)
	if len(seen.Effects) == 0 {
		return errors.New("nothing was sent, so the run proves nothing")
	}
	return r.explain(seen, violations)
}

// explain prints the first few violations of each rule. It saves every request's trace, since one may involve several.
func (r *run) explain(seen check.Log, violations []check.Violation) error {
	const printed = 3
	var list, traces strings.Builder
	ranks := map[check.Rule]int{}
	for _, violation := range violations {
		if ranks[violation.Rule]++; ranks[violation.Rule] <= printed {
			fmt.Println(violation)
		}
		fmt.Fprintln(&list, violation)
	}
	if len(violations) > 0 {
		for name, trace := range r.history.Traces(seen) {
			fmt.Fprintf(&traces, "%s\n%s\n\n", name, trace)
		}
		fmt.Printf("See violations.txt and traces.txt in %s\n", r.Dir)
	}
	return errors.Join(
		os.WriteFile(filepath.Join(r.Dir, "violations.txt"), []byte(list.String()), 0o600),
		os.WriteFile(filepath.Join(r.Dir, "traces.txt"), []byte(traces.String()), 0o600))
}
