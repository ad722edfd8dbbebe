// Package heartbeat notices that etcd was rolled back. Each of the operator's processes lists itself in one ConfigMap,
// renews its entry, and removes it when it stops cleanly. A snapshot therefore comes back with entries that are old.
package heartbeat

import (
	"encoding/json"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
)

const (
	// Name is the ConfigMap's, in the operator's namespace.
	Name = "actiongate-heartbeat"

	label   = "heartbeat"
	dataKey = "v1.json"
)

// Timing is the same for every replica and shard.
type Timing struct {
	// Period is the time between one process's writes.
	Period time.Duration
	// Silence is how long there may be no write at all before that counts as a gap.
	Silence time.Duration
}

// DefaultTiming lets a crash, a change of leader or a restart of the API server pass, and hardly any restore.
var DefaultTiming = Timing{Period: 30 * time.Second, Silence: 2 * time.Minute}

// answerTime is how long after a silence a process has to show that it lived through it.
func (t Timing) answerTime() time.Duration { return t.Period + t.Period/2 }

// Record is the ConfigMap's content.
type Record struct {
	// Writes counts the record's versions, and At is the time of this one.
	Writes int64     `json:"writes"`
	At     time.Time `json:"at"`
	// Running has the processes that have not stopped cleanly.
	Running map[string]Process `json:"running,omitempty"`
	// DroppedUpTo is the last beat of any process that was taken for dead.
	DroppedUpTo time.Time `json:"droppedUpTo,omitzero"`
	// Gap is the latest one. It covers all that earlier ones did.
	Gap Gap `json:"gap,omitzero"`
}

// Process is one run of one replica.
type Process struct {
	At time.Time `json:"at"`
	// AskedAt is when a silence ended that the process has yet to account for. Only it knows what it sent meanwhile.
	AskedAt time.Time `json:"askedAt,omitzero"`
}

// Gap is a time of which the cluster may have lost the records. The zero one is none.
type Gap struct {
	// Since is the last heartbeat that the cluster still had, and Before when the gap was noticed.
	Since    time.Time `json:"since,omitzero"`
	Before   time.Time `json:"before"`
	Evidence string    `json:"evidence"`
}

func (g Gap) String() string {
	since := ""
	if !g.Since.IsZero() {
		since = " since " + g.Since.UTC().Format(time.RFC3339)
	}
	return fmt.Sprintf("At %s it was noticed that etcd may have lost what was written%s. %s",
		g.Before.UTC().Format(time.RFC3339), since, g.Evidence)
}

// The kinds of evidence.
const (
	wentSilent    = "The heartbeat broke off, and an operator neither stopped cleanly nor could account for the time."
	wentBack      = "The heartbeat went backwards under a running operator."
	attemptLost   = "An attempt that a running operator had recorded is gone."
	unreadable    = "The heartbeat could not be decoded."
	versionJumped = "The resourceVersion jumped, as after a restore with --bump-revision."
	archiveAhead  = "The archive has a request that ended after the last heartbeat."
)

// Decode reads the ConfigMap.
func Decode(object *corev1.ConfigMap) (record Record, err error) {
	if err := json.Unmarshal([]byte(object.Data[dataKey]), &record); err != nil {
		return Record{}, fmt.Errorf("decoding %s of ConfigMap %s: %w", dataKey, Name, err)
	}
	return record, nil
}

// memory is what one process knows, which no restore can take from it.
type memory struct {
	id string
	// beatAt is its last beat that was stored. writes and gap are from the last record that it saw.
	beatAt time.Time
	writes int64
	gap    Gap
	// evidence is a sign of a rollback from outside the record.
	evidence string
	// unproven is true where it can't show that the cluster still has its last attempt.
	unproven bool
}

// beat makes the record's next version, and reports whether that must be stored before the process sends anything.
func (r *Record) beat(self memory, timing Timing, now time.Time) (urgent bool) {
	gapWas := r.Gap.Before
	own, listed := r.Running[self.id]
	r.note(self.gap)
	if self.evidence != "" {
		r.note(Gap{r.At, now, self.evidence})
	} else if r.isBehind(self) {
		r.note(Gap{r.At, now, wentBack})
	}
	silent := now.Sub(r.At) > timing.Silence
	asked := listed && (silent || !own.AskedAt.IsZero())
	if asked && self.unproven {
		r.note(Gap{own.At, now, wentSilent})
	}
	delete(r.Running, self.id)
	for id, other := range r.Running {
		if silent {
			other.AskedAt = now
			r.Running[id] = other
		}
		if !other.AskedAt.IsZero() && now.Sub(other.AskedAt) >= timing.answerTime() {
			r.note(Gap{other.At, other.AskedAt, wentSilent})
		}
	}
	r.dropDead(timing, now)

	if r.Running == nil {
		r.Running = map[string]Process{}
	}
	r.Writes, r.At, r.Running[self.id] = max(r.Writes, self.writes)+1, now, Process{At: now}
	return !listed || asked || !r.Gap.Before.Equal(gapWas)
}

// isBehind reports whether the record lacks something that a process has seen in it.
func (r *Record) isBehind(self memory) bool {
	last := r.DroppedUpTo
	if own, listed := r.Running[self.id]; listed {
		last = own.At
	}
	return r.Writes < self.writes || last.Before(self.beatAt)
}

// dropDead removes the processes that a gap accounts for, and those that went quiet while others went on writing.
func (r *Record) dropDead(timing Timing, now time.Time) {
	for id, other := range r.Running {
		dead := now.Sub(other.At) > timing.Silence
		if !other.AskedAt.IsZero() {
			dead = !r.Gap.Before.Before(other.AskedAt)
		}
		if !dead {
			continue
		}
		delete(r.Running, id)
		if other.At.After(r.DroppedUpTo) {
			r.DroppedUpTo = other.At
		}
	}
}

func (r *Record) note(gap Gap) {
	if gap.Before.After(r.Gap.Before) {
		r.Gap = gap
	}
}

// inDoubt reports whether a process has yet to account for a silence.
func (r *Record) inDoubt() bool {
	for _, process := range r.Running {
		if !process.AskedAt.IsZero() {
			return true
		}
	}
	return false
}
