package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"actiongate.dev/actiongate/test/faults/mutant"
)

// runMutants builds this program without each guard that o names, and runs that with -expect.
// The mutants get the ordinary workload and faults, with nothing aimed at their guards.
func runMutants(o options) (err error) {
	guards := []string{o.without}
	if o.without == "all" {
		// That guard is in the database's client, which the simulation replaces.
		guards = slices.DeleteFunc(mutant.Guards(), func(guard string) bool { return guard == "archived-name" })
	}
	for _, guard := range guards {
		if failure := runWithout(o, guard); failure != nil {
			err = errors.Join(err, fmt.Errorf("without the %s guard: %w", guard, failure))
		}
	}
	return err
}

func runWithout(o options, guard string) error {
	m, err := mutant.Without(guard)
	if err != nil {
		return err
	}
	// One directory serves all, since each program is large.
	program, err := m.Build(context.Background(), "./test/simulation", filepath.Join(".dev", "simulation"))
	if err != nil {
		return err
	}
	fmt.Printf("Without the %s guard: ", guard)
	command := exec.Command(program, "-expect="+string(m.Breaks),
		fmt.Sprint("-seed=", o.seed), fmt.Sprint("-requests=", o.requests),
		fmt.Sprint("-real-policy-every=", o.realPolicyEvery))
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	return command.Run()
}

// expect succeeds at the first violation of a rule.
func expect(o options) error {
	t := run(o.seed, o.settings, func(t *totals) bool { return t.broken[o.expect] > 0 || t.requests() >= o.requests })
	if t.broken[o.expect] == 0 {
		return fmt.Errorf("the checker reported no violation of the rule %q in %d requests", o.expect, t.requests())
	}
	fmt.Printf("the checker reports the rule %q at seed %d, within %d requests.\n",
		o.expect, o.seed+uint64(t.clusters)-1, t.requests())
	return nil
}
