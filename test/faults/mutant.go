package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/test/faults/check"
)

// mutant is the operator less one guard. It is compiled from the real source with a few
// substitutions laid over it, so the shipped binary has no switch.
type mutant struct {
	// file is below the checkout. Each key of edits must occur in it exactly once.
	file  string
	edits map[string]string
	// focus narrows the mix to what the guard is there for, and breaks is the rule that must then be reported.
	focus  func(*mix)
	breaks check.Rule
}

// unchecked is a write that takes whatever version is stored, since the API server refuses one that names none.
func unchecked(object, write string) string {
	return fmt.Sprintf(`func() (err error) {
		for range 5 {
			key, stored := p.key, %[1]s.DeepCopy()
			key.Name = stored.Name
			if err = p.Live.Get(ctx, key, stored); err != nil {
				return err
			}
			%[1]s.ResourceVersion = stored.ResourceVersion
			if err = %[2]s; err == nil {
				break
			}
		}
		return err
	}()`, object, write)
}

var mutants = map[string]mutant{
	"consumption": {
		file:  "internal/lifecycle/dispatch.go",
		edits: map[string]string{"p.updateApproval(ctx, a.current, consumed)": unchecked("a.current", "p.updateApproval(ctx, a.current, consumed)")},
		focus: func(m *mix) {
			m.faults, m.amounts, m.moods = odds[fault]{{3, slowConsume}, {1, watchLag}}, odds[int64]{{1, 600000}}, odds[mood]{{1, changesMind}, {1, approves}}
		},
		breaks: check.Bound,
	},
	"attempt": {
		file:   "internal/lifecycle/attempt.go",
		edits:  map[string]string{"p.updateOperation(ctx, book)": unchecked("p.operation", "p.updateOperation(ctx, book)")},
		focus:  func(m *mix) { m.faults = odds[fault]{{1, slowAttempt}} },
		breaks: check.Once,
	},
	"hold": {
		file: "internal/lifecycle/dispatch.go",
		edits: map[string]string{
			"p.Holds.Blocked(ctx, owner, guess.verdict.Holds)": "p.Holds.Blocked(ctx, owner, nil)",
			"p.Holds.Take(ctx, owner, guess.verdict.Holds,":    "p.Holds.Take(ctx, owner, nil,",
		},
		focus:  func(m *mix) { m.faults, m.twists = odds[fault]{{1, lostReply}}, odds[twist]{{1, rival}} },
		breaks: check.Exclusive,
	},
	"deadline": {
		file: "internal/lifecycle/sender.go",
		edits: map[string]string{
			"if !s.hasTime(deadline) {":                                "if false {",
			"min(authority.Timeout(s.provider), time.Until(deadline))": "authority.Timeout(s.provider)",
		},
		focus: func(m *mix) {
			m.faults, m.actions = odds[fault]{{1, stalledSend}}, odds[string]{{1, check.ActionLookup}}
		},
		breaks: check.Bound,
	},
}

func guardNames() string { return strings.Join(slices.Sorted(maps.Keys(mutants)), ", ") }

// runWithout succeeds only if the checker reports the rule that the guard protects.
func runWithout(ctx context.Context, o options, guard string) (err error) {
	m, known := mutants[guard]
	if !known {
		return fmt.Errorf("-without: %q is not one of %s", guard, guardNames())
	}
	if o.dir, err = filepath.Abs(filepath.Join(o.dir, "without-"+guard)); err != nil {
		return err
	}
	if o.operator, err = m.build(ctx, o.dir); err != nil {
		return fmt.Errorf("building an operator without the %s guard: %w", guard, err)
	}
	m.focus(&o.mix)
	o.mix.needs = nil
	violations, err := execute(ctx, o)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(violations, func(v check.Violation) bool { return v.Rule == m.breaks }) {
		return fmt.Errorf("without the %s guard, the checker reported no violation of the rule %q", guard, m.breaks)
	}
	fmt.Printf("As it must: without the %s guard, the checker reports the rule %q.\n", guard, m.breaks)
	return nil
}

// build compiles the mutant into dir, and leaves the checkout as it is.
func (m mutant) build(ctx context.Context, dir string) (program string, err error) {
	root, err := localcluster.FindRoot()
	if err != nil {
		return "", err
	}
	original, mutated, overlay := filepath.Join(root, m.file), filepath.Join(dir, "mutated.txt"), filepath.Join(dir, "overlay.json")
	content, err := os.ReadFile(original)
	if err != nil {
		return "", err
	}
	source := string(content)
	for old, replacement := range m.edits {
		if count := strings.Count(source, old); count != 1 {
			return "", fmt.Errorf("%s has %q %d times, not once; bring test/faults/mutant.go up to date", m.file, old, count)
		}
		source = strings.Replace(source, old, replacement, 1)
	}
	replace, _ := json.Marshal(map[string]map[string]string{"Replace": {original: mutated}}) // Only strings go in.
	if err := errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(mutated, []byte(source), 0o600), os.WriteFile(overlay, replace, 0o600)); err != nil {
		return "", err
	}
	program = filepath.Join(dir, "mutant")
	compile := exec.CommandContext(ctx, "go", "build", "-overlay", overlay, "-o", program, "./cmd/actiongate")
	compile.Dir, compile.Stdout, compile.Stderr = root, os.Stdout, os.Stderr
	return program, compile.Run()
}
