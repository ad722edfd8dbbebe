package check

import (
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"strconv"
	"strings"
	"time"
)

// anchorName is that of the ConfigMap in which the cluster keeps the archive's checkpoint and trouble.
var anchorName = Name{OperatorNamespace, "actiongate-archive"}

// Anchor is that ConfigMap.
type Anchor struct {
	Data struct{ Checkpoint, PublicKey, Reason string }
}

// tree is the checkpoint's size and root hash, which are its second and third lines.
func (a Anchor) tree() (size int, root string) {
	lines := strings.Split(a.Data.Checkpoint, "\n")
	if len(lines) < 3 {
		return 0, ""
	}
	size, _ = strconv.Atoi(lines[1]) // Zero covers nothing.
	return size, lines[2]
}

// Size is how many entries the checkpoint has.
func (a Anchor) Size() int {
	size, _ := a.tree()
	return size
}

// Anchor returns the ConfigMap as it last was.
func (h *History) Anchor() Anchor {
	h.mu.Lock()
	defer h.mu.Unlock()
	latest, _ := h.anchor.latest()
	return latest.Object
}

// What can be wrong with the database.
const (
	ArchiveUnavailable = "ArchiveUnavailable"
	ArchiveFull        = "ArchiveFull"
	ArchiveReadOnly    = "ArchiveReadOnly"
	ArchiveRolledBack  = "ArchiveRolledBack"
)

// Trouble is a time throughout which something was wrong with the database.
type Trouble struct {
	Reason   string
	From, To time.Time
	// Kept is how many entries a database that was rolled back had.
	Kept int
}

func (a *archiveJudge) checkTrouble(t Trouble) {
	shown := a.anchor.during(span{a.revisionBefore(t.From), a.revisionBefore(t.To)})
	if _, named := shown.first(func(v Version[Anchor]) bool { return v.Object.Data.Reason == t.Reason }); !named {
		a.report(Archived, anchorName, "it never said %s between %s and %s",
			t.Reason, t.From.Format(clockFormat), t.To.Format(clockFormat))
	}
	if t.Reason != ArchiveUnavailable && t.Reason != ArchiveRolledBack {
		return
	}
	for name := range a.requests {
		for _, attempt := range a.attempts(name) {
			request, _ := a.origin(name, attempt.operation)
			if request.Object.Spec.Seal.Time.After(t.From) && attempt.stored.Before(t.To) {
				a.report(Archived, name, "it was made and tried during %s", t.Reason)
			}
		}
	}
}

// checkCheckpoints requires each that the cluster stored to be of the first entries of the last export.
func (a *archiveJudge) checkCheckpoints() {
	roots := rootsOf(a.Entries)
	for _, v := range a.anchor {
		if size, root := v.Object.tree(); size > len(roots) || size > 0 && roots[size-1] != root {
			a.report(Archived, anchorName, "its checkpoint of %d entries is not of the log", size)
		}
	}
	if last, _ := a.anchor.latest(); last.Object.Data.Reason != "" {
		a.report(Archived, anchorName, "it still says %s", last.Object.Data.Reason)
	}
}

// rootsOf gives the root hash of the Merkle tree, as RFC 6962 defines it, after each entry.
func rootsOf(entries []Entry) (roots []string) {
	type hash = [sha256.Size]byte
	join := func(left, right hash) hash { return sha256.Sum256(slices.Concat([]byte{1}, left[:], right[:])) }
	// complete has the root of each complete subtree, the largest first.
	var complete []hash
	for position, entry := range entries {
		root := sha256.Sum256(append([]byte{0}, entry.Digest...))
		for ; position&1 == 1; position >>= 1 {
			last := len(complete) - 1
			root, complete = join(complete[last], root), complete[:last]
		}
		complete = append(complete, root)
		for _, left := range slices.Backward(complete[:len(complete)-1]) {
			root = join(left, root)
		}
		roots = append(roots, base64.StdEncoding.EncodeToString(root[:]))
	}
	return roots
}
