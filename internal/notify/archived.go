package notify

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
)

const (
	// owedPrefix makes an event that is never sent. No scan finds a record that has gone to the archive, so a channel's
	// log notes each of its undelivered notices.
	owedPrefix = "Owed"
	// maxKeptBytes bounds one channel's copies of such records, which spare a read of the archive.
	maxKeptBytes = 4 << 20
)

// FindOperation reads an Operation from the cluster or the archive. It returns nil if neither has it.
type FindOperation func(ctx context.Context, tenant, name string) (*v1alpha1.Operation, error)

func (o Occurrence) owedNote() Occurrence {
	o.Event = owedPrefix + o.Event
	return o
}

// owed is the occurrence that a note stands for.
func (o Occurrence) owed() (_ Occurrence, isNote bool) {
	event, isNote := strings.CutPrefix(string(o.Event), owedPrefix)
	o.Event = v1alpha1.NotificationEvent(event)
	return o, isNote
}

// noteArchived keeps an undelivered notice whose record has left the cluster.
func (d *deliveries) noteArchived(occurrence Occurrence, record client.Object) {
	notice := d.undelivered[occurrence]
	notice.archived = true
	if encoded, err := json.Marshal(record); err == nil && d.keptBytes+len(encoded) <= maxKeptBytes {
		notice.kept, d.keptBytes = encoded, d.keptBytes+len(encoded)
	}
	d.undelivered[occurrence] = notice
}

// NoteArchived stores a page of such notices. It reports whether some are left for next time.
func (l *DeliveryLog) NoteArchived(ctx context.Context, channel *v1alpha1.NotificationChannel) (more bool, err error) {
	var unnoted []Notice
	l.withLoaded(channel, func(d *deliveries) {
		for occurrence, notice := range d.undelivered {
			if notice.archived && notice.Object == anOperation && d.stored[occurrence.owedNote()] == nil {
				unnoted = append(unnoted, notice)
			}
		}
	})
	for _, notice := range unnoted[:min(len(unnoted), pageEntries)] {
		place := fmt.Sprintf("%s/%s/%d", notice.Key(), notice.Action, notice.Due.Unix())
		if err := l.add(ctx, channel, notice.owedNote(), place); err != nil {
			return false, err
		}
	}
	return len(unnoted) > pageEntries, nil
}

// recall makes a notice of its stored note.
func (d *deliveries) recall(occurrence Occurrence, place string) {
	parts := strings.Split(place, "/")
	if _, waits := d.undelivered[occurrence]; waits || len(parts) != 4 {
		return
	}
	if due, err := strconv.ParseInt(parts[3], 10, 64); err == nil {
		d.undelivered[occurrence] = Notice{
			Occurrence: occurrence, Object: anOperation, Action: parts[2], Due: time.Unix(due, 0),
			record: client.ObjectKey{Namespace: parts[0], Name: parts[1]}, archived: true,
		}
	}
}
