package audit

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/mod/sumdb/tlog"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit/proof"
)

// Proof is what the archive's key showed: that each line but the unlogged ones came from the gate.
type Proof struct {
	// Whole is true where the export lacks none of the log's first Size entries.
	Whole bool  `json:"whole"`
	Size  int64 `json:"size"`
	// Extends is the size of the latest checkpoint that the auditor gave. With none, the export may be an old one.
	Extends int64 `json:"extends"`
}

// logCheck follows the marks of an export. Without the key it makes the same checks against the export's own
// checkpoint, which then show damage and not forgery.
type logCheck struct {
	Verifier
	memory *memory

	// first is the mark of the first line that has a position, and head its checkpoint, unless that was refused.
	first *Mark
	head  *proof.Checkpoint
	// next is the position after the last one.
	next int64
	// tree has a whole export's entries so far, and unmet the Checkpoints that it has yet to reach.
	tree  proof.Frontier
	unmet []proof.Checkpoint
	// unexplained has the line of each erased record that no erasure has named yet.
	unexplained      map[shortID]int32
	marked, unmarked bool
	problems         []string
}

func newLogCheck(v Verifier, m *memory) *logCheck {
	bySize := func(a, b proof.Checkpoint) int { return cmp.Compare(a.N, b.N) }
	v.Checkpoints = slices.SortedFunc(slices.Values(v.Checkpoints), bySize)
	return &logCheck{Verifier: v, memory: m, unmet: v.Checkpoints, unexplained: map[shortID]int32{}}
}

// refuse notes a problem with the export as a whole.
func (c *logCheck) refuse(format string, args ...any) {
	if len(c.problems) < MaxProblems {
		c.problems = append(c.problems, fmt.Sprintf(format, args...))
	}
}

func (c *logCheck) add(l *line) error {
	mark := l.mark
	c.marked, c.unmarked = c.marked || mark != nil, c.unmarked || mark == nil
	switch {
	case mark != nil && mark.Position != nil && !mark.Unlogged:
		return c.addLogged(*mark.Position, l.digest, mark)
	case mark != nil && (!mark.Unlogged || mark.Position != nil):
		return errors.New("its log field must have a position, or say that it is unlogged")
	case l.record == nil:
		return errors.New("an erasure or an erased record must have a position in the log")
	case c.Key == nil:
		return nil
	case mark == nil:
		return errors.New("it has no position in the log, so nothing shows that it came from the gate. " +
			"Only an export made with --archive-url can be proved")
	case !c.AllowUnlogged:
		return errors.New("it was only in the cluster, so nothing shows that it came from the gate. " +
			"Export with --archive-only, or accept such records unproved with --allow-unlogged")
	}
	return nil
}

func (c *logCheck) addLogged(position int64, digest v1alpha1.Hash, mark *Mark) error {
	if c.first == nil {
		c.begin(mark)
	} else if mark.Checkpoint != "" {
		return errors.New("only the first line has a checkpoint: lines were reordered, or two exports were joined")
	}
	expected := c.next
	switch {
	case c.head == nil:
		return nil
	case position >= c.head.N:
		return fmt.Errorf("it was added: the checkpoint covers only %d entries", c.head.N)
	case position < expected:
		return fmt.Errorf("entry %d is repeated or out of order", position)
	}
	c.next = position + 1
	switch {
	case c.first.Filtered:
		if tlog.CheckRecord(mark.Path, c.head.N, c.head.Hash, position, proof.Leaf(digest)) != nil {
			return fmt.Errorf("its path doesn't show that it is entry %d of the log", position)
		}
	case position > expected:
		return fmt.Errorf("%s missing before it, or out of order", entries(expected, position))
	case position == c.tree.N:
		c.tree.Add(proof.Leaf(digest))
		for ; len(c.unmet) > 0 && c.unmet[0].N <= c.tree.N; c.unmet = c.unmet[1:] {
			if earlier := c.unmet[0]; earlier.N > 0 && earlier.Hash != c.tree.Root() {
				c.refuse("its first %d entries are not those that your checkpoint of that size covers", earlier.N)
			}
		}
	}
	return nil
}

func entries(from, before int64) string {
	if from+1 == before {
		return fmt.Sprintf("entry %d is", from)
	}
	return fmt.Sprintf("entries %d to %d are", from, before-1)
}

// begin reads the checkpoint on the first line.
func (c *logCheck) begin(mark *Mark) {
	c.first = mark
	open := proof.Unverified
	if c.Key != nil {
		open = c.Key.Open
	}
	head, err := open(mark.Checkpoint)
	switch {
	case mark.Checkpoint == "":
		c.refuse("its first line has no checkpoint, so lines were removed or reordered")
	case err != nil:
		c.refuse("its checkpoint is damaged, or is not signed by this key: %v", err)
	default:
		c.head = &head
	}
}

func (c *logCheck) expectErasure(l *line, number int) {
	c.unexplained[c.memory.id(l.tenant+"/"+l.request, l.digest)] = int32(number)
}

func (c *logCheck) accountFor(erasure *Erasure) {
	for _, digest := range erasure.Erases {
		delete(c.unexplained, c.memory.id(erasure.Tenant+"/"+erasure.Request, digest))
	}
}

// finish adds what only the end of the export shows.
func (c *logCheck) finish(report *Report) {
	for _, number := range slices.Sorted(maps.Values(c.unexplained)) {
		report.Erased--
		report.fail(int(number), "", errors.New("its contents are gone, and no erasure in the log accounts for that"))
	}
	switch {
	case c.head != nil:
		c.checkScope()
		c.checkEarlier()
	case c.Key != nil && c.first == nil:
		c.refuse("it has no entry of the log, so nothing is proved")
	}
	if c.Key == nil && c.marked && c.unmarked {
		c.refuse("only some lines have a log field, so it was edited, or two exports were joined")
	}
	for _, message := range c.problems {
		report.Problems = append(report.Problems, Problem{Message: message})
	}
	if c.Key != nil && len(report.Problems) == 0 {
		report.Proof = &Proof{Whole: !c.first.Filtered, Size: c.head.N}
		if len(c.Checkpoints) > 0 {
			report.Proof.Extends = c.Checkpoints[len(c.Checkpoints)-1].N
		}
	}
}

// checkScope holds a whole export to its checkpoint. A gap in it has failed the line that came next.
func (c *logCheck) checkScope() {
	switch {
	case c.first.Filtered && c.Key != nil && !c.AllowFiltered:
		c.refuse("it is filtered, so it can't show that no record is missing. " +
			"If you expected that, add --allow-filtered; if not, export with -A and no filter")
	case c.first.Filtered:
	case c.next < c.head.N:
		c.refuse("%s missing at its end", entries(c.next, c.head.N))
	case c.tree.N == c.head.N && c.tree.Root() != c.head.Hash:
		c.refuse("its entries are not those that its checkpoint covers: some were altered, replaced or reordered")
	}
}

// checkEarlier holds the export's checkpoint to the auditor's. A whole export has met those that it reached.
func (c *logCheck) checkEarlier() {
	paths := map[int64]tlog.TreeProof{c.head.N: nil}
	for _, extension := range c.first.Extends {
		paths[extension.Size] = extension.Path
	}
	for _, earlier := range c.unmet {
		path, has := paths[earlier.N]
		switch {
		case earlier.N > c.head.N:
			c.refuse("it is of a log with %d entries, and your checkpoint has %d. The last were removed, or the "+
				"export is older than the checkpoint: export again", c.head.N, earlier.N)
		case !c.first.Filtered:
		case !has:
			c.refuse("it has no proof that it extends your checkpoint of %d entries. "+
				"Export again, and give that checkpoint to the export too, with --checkpoint", earlier.N)
		case tlog.CheckTree(path, c.head.N, c.head.Hash, earlier.N, earlier.Hash) != nil:
			c.refuse("its checkpoint doesn't extend your checkpoint of %d entries", earlier.N)
		}
	}
}
