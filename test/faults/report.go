package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"actiongate.dev/actiongate/test/faults/check"
	"actiongate.dev/actiongate/test/faults/workload"
)

func (r *run) report(seen check.Log, violations []check.Violation, took time.Duration) error {
	injected, endings, broken := r.injected.Counts(), workload.Counts(r.history.Endings()), workload.Counts{}
	for _, violation := range violations {
		broken[string(violation.Rule)]++
	}
	fmt.Printf("\nFaults:%s\n\nMeanwhile:%s\n\nSeen:%s\n\nRequests:%s\n\n",
		injected, r.workload.Events.Counts(), workload.Counts(r.history.Coverage()), endings)
	if archive := seen.Archive; archive != nil {
		fmt.Printf("The archive has %d entries, and had %d at the checkpoint that its export was held to.\n",
			len(archive.Entries), r.database.early.Size())
	}
	fmt.Printf("Seed %d: %d requests, %d faults, %d calls, %d effects, %d stored writes, in %s on %d cores: ",
		r.seed, endings.Total(), injected.Total(), len(seen.Calls), len(seen.Effects), r.history.Revision(),
		took.Round(time.Second), runtime.NumCPU())
	fmt.Printf("%d violations%s\n", len(violations), broken)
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
		ranks[violation.Rule]++
		if ranks[violation.Rule] <= printed {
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
