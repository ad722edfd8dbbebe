package heartbeat

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/status"
)

const (
	// EventReason is that of the Event, on the ConfigMap, that tells of a gap.
	EventReason = "RollbackNoticed"

	// lookLasts is how long one read serves all who would send. No restore of etcd is that quick.
	lookLasts   = 500 * time.Millisecond
	callTimeout = 10 * time.Second
	retryPause  = time.Second
)

// ErrOutdated means that a gap opened while this process ran, so its caches may show what the cluster no longer has.
var ErrOutdated = errors.New("etcd may have been rolled back, so this process must start again with empty caches")

// Options set up a Monitor.
type Options struct {
	// Client must not read from a cache.
	Client    client.Client
	Namespace string
	Timing
	// Exit is called with ErrOutdated, once the gap is stored.
	Exit func(error)
}

// Monitor keeps one process's heartbeat, and says whether it may act on what the cluster holds.
type Monitor struct {
	Options
	// LastArchived, if set before Start, says when the latest request in the archive ended.
	LastArchived func(context.Context) (time.Time, error)

	// turn admits one reader or writer of the record at a time, and guards the fields up to mu.
	turn        chan struct{}
	self        memory
	startedAt   time.Time
	unconfirmed []attempt
	stopped     bool

	mu       sync.Mutex
	attempts []attempt
	gap      Gap
	lookedAt time.Time
	// hold is why nothing may be done for now.
	hold error
}

// purpose is what a process reads the record for.
type purpose int

const (
	toLook purpose = iota
	toBeat
	toStop
)

func New(options Options) *Monitor {
	return &Monitor{
		Options: options, turn: make(chan struct{}, 1), self: memory{id: rand.Text()[:12]},
		hold: waitFor("The operator has not been able to write its heartbeat, in ConfigMap " + Name + "."),
	}
}

func waitFor(why string) error {
	return status.Wait(v1alpha1.ReasonReadFailed, why, "Wait. If this lasts over a minute, tell the platform team.")
}

// Start makes the first beat, and the later ones in the background until Stop. It must come before any cache is filled.
func (m *Monitor) Start(ctx context.Context) {
	// A send may outlast the signal to stop by minutes.
	ctx = context.WithoutCancel(ctx)
	beat := func() (pause time.Duration) {
		err := m.sync(ctx, toBeat, "")
		if err != nil {
			log.FromContext(ctx).Error(err, "The heartbeat will be tried again")
		}
		if _, held := m.LostBefore(); err != nil || held != nil {
			return min(retryPause, m.Period)
		}
		return m.Period
	}
	var again func()
	again = func() { time.AfterFunc(beat(), again) }
	again()
}

// Stop marks a clean stop, and keeps trying until ctx ends. No attempt must be under way.
func (m *Monitor) Stop(ctx context.Context) (err error) {
	_ = wait.PollUntilContextCancel(ctx, retryPause, true, func(ctx context.Context) (bool, error) {
		err = m.sync(ctx, toStop, "")
		return err == nil, nil
	})
	return err
}

// LostBefore is when the latest gap was noticed, or zero. Its error is a wait, for as long as that can't be told.
func (m *Monitor) LostBefore() (time.Time, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.gap.Before, m.hold
}

// Check returns nil only if what was read before the call can't come from a rollback that LostBefore doesn't cover.
func (m *Monitor) Check(ctx context.Context) error {
	if err := m.sync(ctx, toLook, ""); err != nil {
		return err
	}
	_, err := m.LostBefore()
	return err
}

// Notice stores a gap for evidence from elsewhere.
func (m *Monitor) Notice(ctx context.Context, evidence string) error {
	return cmp.Or(m.sync(ctx, toBeat, evidence), ErrOutdated)
}

func (m *Monitor) lookServes(asked time.Time) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	// By the wall clock, which doesn't stop while a machine is suspended.
	return asked.Round(0).Sub(m.lookedAt).Abs() < lookLasts
}

func (m *Monitor) sync(ctx context.Context, why purpose, evidence string) error {
	asked := time.Now()
	if why == toLook && m.lookServes(asked) {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	select {
	case m.turn <- struct{}{}:
		defer func() { <-m.turn }()
	case <-ctx.Done():
		return fmt.Errorf("waiting for the heartbeat: %w", ctx.Err())
	}
	if m.stopped || why == toLook && m.lookServes(asked) {
		return nil
	}
	m.self.evidence = cmp.Or(m.self.evidence, evidence)
	lostRace := func(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }
	if err := retry.OnError(retry.DefaultRetry, lostRace, func() error { return m.syncOnce(ctx, why) }); err != nil {
		return fmt.Errorf("keeping the heartbeat in ConfigMap %s: %w", Name, err)
	}
	return nil
}

func (m *Monitor) syncOnce(ctx context.Context, why purpose) error {
	began := time.Now().Round(0)
	stored, record, err := m.read(ctx)
	if err == nil {
		err = m.checkAttempts(ctx)
	}
	// A read may have hung through a silence, so the time is taken after it. A process's beats never go backwards.
	now := time.Now().UTC()
	if !now.After(m.self.beatAt) {
		now = m.self.beatAt.Add(time.Microsecond)
	}
	m.startedAt = cmp.Or(m.startedAt, now)
	if err != nil {
		return err
	}
	gapWas, writesWere := record.Gap, record.Writes
	if urgent := record.beat(m.self, m.Timing, now); why == toLook && !urgent {
		m.self.writes = writesWere
		m.publish(ctx, record, began)
		return nil
	}
	if why == toStop {
		delete(record.Running, m.self.id)
	}
	if err := m.write(ctx, stored, record); err != nil {
		return err
	}
	// This beat now stands for the attempts before it.
	m.self = memory{id: m.self.id, beatAt: now, writes: record.Writes}
	m.unconfirmed, m.stopped = nil, why == toStop
	if record.Gap.Before.After(gapWas.Before) {
		m.announce(ctx, stored, record.Gap)
	}
	m.publish(ctx, record, began)
	return nil
}

// read gives an empty record where there is none, as at a first start.
func (m *Monitor) read(ctx context.Context) (*corev1.ConfigMap, Record, error) {
	stored, err := reader.Find[corev1.ConfigMap](ctx, m.Client, m.Namespace, Name)
	if stored == nil {
		return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: m.Namespace, Name: Name}}, Record{}, err
	}
	record, decodeErr := Decode(stored)
	switch {
	case decodeErr != nil:
		m.self.evidence = unreadable
	case m.self.beatAt.IsZero() && m.self.evidence == "":
		m.self.evidence, err = m.evidenceAtStart(ctx, stored, record)
	}
	return stored, record, err
}

func (m *Monitor) write(ctx context.Context, stored *corev1.ConfigMap, record Record) error {
	encoded, err := json.Marshal(record)
	if err != nil {
		return err
	}
	metav1.SetMetaDataLabel(&stored.ObjectMeta, v1alpha1.LabelRecord, label)
	stored.Data = map[string]string{dataKey: string(encoded)}
	if stored.ResourceVersion == "" {
		return m.Client.Create(ctx, stored)
	}
	return m.Client.Update(ctx, stored)
}

// publish tells the rest of the process what a record means for it.
func (m *Monitor) publish(ctx context.Context, record Record, readAt time.Time) {
	var hold error
	switch {
	case m.stopped:
		hold = waitFor("The operator is stopping.")
	case record.Gap.Before.After(m.startedAt):
		hold = waitFor("The operator is starting again, since etcd may have been rolled back.")
		defer m.Exit(ErrOutdated)
	case record.inDoubt():
		hold = waitFor("The heartbeat broke off, and the operator is finding out whether etcd was rolled back.")
	}
	m.self.gap = record.Gap
	m.mu.Lock()
	defer m.mu.Unlock()
	if hold != nil && (m.hold == nil || m.hold.Error() != hold.Error()) {
		log.FromContext(ctx).Info("Nothing is sent for now", "cause", hold.Error())
	}
	m.gap, m.hold, m.lookedAt = record.Gap, hold, readAt
}

// announce writes the Event itself, since a recorder's queue would be lost with a process that is about to exit.
func (m *Monitor) announce(ctx context.Context, stored *corev1.ConfigMap, gap Gap) {
	message := gap.String() + " Older unfinished requests may already have been sent, and need a fresh review."
	log.FromContext(ctx).Info("A rollback was noticed", "message", message)
	now := metav1.Now()
	err := m.Client.Create(ctx, &corev1.Event{
		ObjectMeta: metav1.ObjectMeta{Namespace: m.Namespace, GenerateName: Name + "."},
		InvolvedObject: corev1.ObjectReference{
			APIVersion: "v1", Kind: "ConfigMap", Namespace: m.Namespace, Name: Name, UID: stored.UID,
		},
		Type: corev1.EventTypeWarning, Reason: EventReason, Message: message,
		Source: corev1.EventSource{Component: "actiongate"}, FirstTimestamp: now, LastTimestamp: now, Count: 1,
	})
	if err != nil {
		log.FromContext(ctx).Error(err, "The gap is stored, but has no Event")
	}
}
