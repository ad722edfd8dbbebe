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
	"time"

	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/test/faults/check"
	"actiongate.dev/actiongate/test/faults/workload"
)

// mutant is the operator less one guard. It is compiled from the real source with a few
// substitutions laid over it, so the shipped binary has no switch.
type mutant struct {
	edits []edit
	// focus narrows the run to what the guard is there for, and breaks is the rule that must then be reported.
	focus  func(*options)
	breaks check.Rule
}

// edit replaces a text that occurs exactly once in a file below internal/.
type edit struct{ file, old, replacement string }

// uncheckedWrite makes a write take whatever version is stored, since the API server refuses one that names none.
func uncheckedWrite(file, object, write string) edit {
	return edit{file, write, fmt.Sprintf(`func() (err error) {
		for range 5 {
			key, stored := d.key, %[1]s.DeepCopy()
			key.Name = stored.Name
			if err = d.Live.Get(ctx, key, stored); err != nil {
				return err
			}
			%[1]s.ResourceVersion = stored.ResourceVersion
			if err = %[2]s; err == nil {
				break
			}
		}
		return err
	}()`, object, write)}
}

var mutants = map[string]mutant{
	"consumption": {
		edits: []edit{uncheckedWrite("lifecycle/dispatch.go", "e.Current", "d.updateApproval(ctx, e.Current, consumed)")},
		focus: func(o *options) {
			o.mix.faults = faultMix{{3, slowConsume}, {1, watchLag}}
			o.mix.Amounts = workload.Evenly[int64](600000)
			o.mix.Reactions = workload.Evenly(workload.ChangesMind, workload.Approves)
		},
		breaks: check.Bound,
	},
	"attempt": {
		edits:  []edit{uncheckedWrite("lifecycle/attempt.go", "d.Operation", "d.updateOperation(ctx, book)")},
		focus:  func(o *options) { o.mix.faults = faultMix{{1, slowAttempt}} },
		breaks: check.Once,
	},
	"hold": {
		edits: []edit{
			{"lifecycle/dispatch.go", "d.Holds.Blocked(ctx, owner, e.Verdict.Holds)", "d.Holds.Blocked(ctx, owner, nil)"},
			{"lifecycle/dispatch.go", "d.Holds.Take(ctx, owner, e.Verdict.Holds,", "d.Holds.Take(ctx, owner, nil,"},
		},
		focus: func(o *options) {
			o.mix.faults, o.mix.Twists = faultMix{{1, lostReply}}, workload.Evenly(workload.Rival)
		},
		breaks: check.Exclusive,
	},
	"deadline": {
		edits: []edit{
			{"lifecycle/attempt.go", "if !decide.HasTime(d.Provider, d.began, d.leaveBy, d.now()) {", "if false {"},
			{"lifecycle/attempt.go", "(d.Provider)), d.deadline()))", "(d.Provider)), time.Time{}))"},
			{"lifecycle/attempt.go", "Send(ctx, d.leaveBy)", "Send(ctx, time.Time{})"},
			// A slow sender also reads its request again, which stops it if that has ended meanwhile.
			{"lifecycle/attempt.go", "stillWanted(ctx, d.pass, d.began)", "true"},
		},
		focus: func(o *options) {
			o.mix.faults, o.mix.Actions = faultMix{{1, stalledSend}}, workload.Evenly(check.ActionLookup)
		},
		breaks: check.Bound,
	},
	"twin": {
		edits: []edit{{"lifecycle/snapshot/repeats.go", "if !verdict.DependsOnTwins() {", "if true {"}},
		focus: func(o *options) {
			o.requests, o.faults = 30, 1
			o.mix.faults, o.mix.Twists = faultMix{{1, lostMailReply}}, workload.Evenly(workload.Rename)
		},
		breaks: check.Twins,
	},
	"drain": {
		edits: []edit{{"lifecycle/answers.go", "for e.replies.unstored.Load() > 0 {", "for false {"}},
		focus: func(o *options) {
			o.requests, o.faults, o.leaderElect = 10, 1, true
			o.mix.faults = faultMix{{1, apiServerFrozen}}
		},
		breaks: check.Evidence,
	},
	"abandon": {
		edits: []edit{{"lifecycle/ledger/findings.go", `if finding.Abandon && finding.Discarded == "" {`, "if finding.Abandon && false {"}},
		focus: func(o *options) {
			o.requests, o.faults = 10, 3
			o.mix.faults = faultMix{{1, quoteKeepsFailing}, {1, recordKeepsDropping}, {1, recordKeepsRefusing}}
		},
		breaks: check.Resolvable,
	},
	"debit": {
		edits: []edit{{"lifecycle/dispatch.go", "Debit(ctx, e.Request, e.Verdict.Charges)", "Debit(ctx, e.Request, nil)"}},
		focus: func(o *options) {
			o.requests, o.faults = 30, 0
			o.mix.Actions = workload.Evenly(check.ActionBudgeted)
		},
		breaks: check.Budget,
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
	m.focus(&o)
	// A mutant may leave requests stuck, and waiting longer shows nothing more.
	o.mix.needs, o.settle = nil, min(o.settle, 45*time.Second)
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

// mutate returns the edited sources, by path.
func (m mutant) mutate(root string) (map[string]string, error) {
	sources := map[string]string{}
	for _, e := range m.edits {
		path := filepath.Join(root, "internal", e.file)
		if _, read := sources[path]; !read {
			content, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			sources[path] = string(content)
		}
		if count := strings.Count(sources[path], e.old); count != 1 {
			return nil, fmt.Errorf("%s has %q %d times, not once; bring test/faults/mutant.go up to date", e.file, e.old, count)
		}
		sources[path] = strings.Replace(sources[path], e.old, e.replacement, 1)
	}
	return sources, nil
}

// build compiles the mutant into dir, and leaves the checkout as it is.
func (m mutant) build(ctx context.Context, dir string) (program string, err error) {
	root, err := localcluster.FindRoot()
	if err != nil {
		return "", err
	}
	sources, err := m.mutate(root)
	if err != nil {
		return "", err
	}
	errs, copies := []error{os.MkdirAll(dir, 0o700)}, map[string]string{}
	for original, source := range sources {
		copies[original] = filepath.Join(dir, filepath.Base(original)+".txt")
		errs = append(errs, os.WriteFile(copies[original], []byte(source), 0o600))
	}
	overlay := filepath.Join(dir, "overlay.json")
	replace, _ := json.Marshal(map[string]map[string]string{"Replace": copies}) // Only strings go in.
	if err := errors.Join(append(errs, os.WriteFile(overlay, replace, 0o600))...); err != nil {
		return "", err
	}
	program = filepath.Join(dir, "mutant")
	compile := exec.CommandContext(ctx, "go", "build", "-overlay", overlay, "-o", program, "./cmd/actiongate")
	compile.Dir, compile.Stdout, compile.Stderr = root, os.Stdout, os.Stderr
	return program, compile.Run()
}
