package notify

import (
	"context"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
)

const (
	// allBefore is never sent. It is a mark in a durable channel's log: every record of one action in one tenant that
	// was complete before some minute has been accepted. It replaces their entries, which keeps the log small.
	allBefore v1alpha1.NotificationEvent = "AllBefore"
	// foldAfter is far longer than a write can take, or clocks differ. It is also the least time between two folds.
	foldAfter = time.Hour
	// foldEntries is how many entries make a fold worth its scan.
	foldEntries = 1000
)

// series is the records of one action in one tenant. Filters select whole series, so a wider filter finds no mark.
type series struct{ tenant, action string }

func (s series) id() string { return binding.Short(binding.HashOf("series", s.tenant, s.action), 32) }

func minuteOf(at time.Time) int32 { return int32(at.Unix() / 60) }

// minute is when a notice's record came to be in the cluster as it is. A restored one ended long before that.
func (n Notice) minute() int32 {
	created := n.Object.GetCreationTimestamp().Time
	return minuteOf(latest(n.Due, created, time.Unix(n.created, 0)))
}

// markOver returns the mark that stands for a notice, if there is one.
func (d *deliveries) markOver(notice Notice) (Occurrence, bool) {
	if notice.Event != v1alpha1.EventRequestEnded || len(d.marks) == 0 {
		return Occurrence{}, false
	}
	id := series{notice.tenant(), notice.Action}.id()
	return Occurrence{Event: allBefore, Of: id, Attempt: d.marks[id]}, notice.minute() < d.marks[id]
}

// Fold replaces a durable channel's old entries with marks. Only a whole scan shows that no older record is
// undelivered, so Fold reports when it wants one.
func (l *DeliveryLog) Fold(
	ctx context.Context, channel *v1alpha1.NotificationChannel, survey Survey, now time.Time,
) (scan bool, err error) {
	if !channel.Spec.Durable {
		return false, nil
	}
	var marks map[series]int32
	l.withLoaded(channel, func(d *deliveries) {
		if !d.scanned.IsZero() {
			marks, d.scanned = d.nextMarks(survey, minuteOf(d.scanned.Add(-foldAfter))), time.Time{}
		} else if now.Sub(d.askedAt) >= foldAfter && d.countBefore(minuteOf(now.Add(-foldAfter))) >= foldEntries {
			scan, d.askedAt = true, now
		}
	})
	for of, minute := range marks {
		mark := Occurrence{Event: allBefore, Of: of.id(), Attempt: minute}
		if err := l.add(ctx, channel, mark, of.tenant); err != nil {
			return false, err
		}
		l.withLoaded(channel, func(d *deliveries) {
			for _, stored := range d.stored {
				stored.obsolete = stored.obsolete || stored.foldsInto(of, minute)
			}
		})
	}
	return scan, nil
}

func (e *delivery) foldsInto(of series, minute int32) bool {
	return e.minute != 0 && e.minute < minute && of == series{e.place, e.action}
}

func (d *deliveries) countBefore(minute int32) (count int) {
	for _, stored := range d.stored {
		if stored.minute != 0 && stored.minute < minute && !stored.obsolete && d.covered[stored.place] {
			count++
		}
	}
	return count
}

// nextMarks returns the marks that would replace an entry. None passes an undelivered record, or an open one, whose
// ending may be written with an earlier time.
func (d *deliveries) nextMarks(survey Survey, limit int32) map[series]int32 {
	limits := map[series]int32{}
	limitOf := func(of series) int32 {
		if lower, found := limits[of]; found {
			return lower
		}
		return limit
	}
	for of, created := range survey.oldestOpen {
		limits[of] = min(limit, minuteOf(created))
	}
	for _, notice := range d.undelivered {
		of := series{notice.tenant(), notice.Action}
		limits[of] = min(limitOf(of), notice.minute())
	}
	marks := map[series]int32{}
	for _, stored := range d.stored {
		of := series{stored.place, stored.action}
		if !stored.obsolete && d.covered[of.tenant] && stored.foldsInto(of, limitOf(of)) {
			marks[of] = limitOf(of)
		}
	}
	return marks
}
