package notify

import (
	"maps"
	"slices"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/ended"
)

// An ending's notice has one of these for its Object, to name the kind.
var anOperation, aRequest = &v1alpha1.Operation{}, &v1alpha1.ActionRequest{}

// endings is what a channel has yet to hear of ended records, which no cache holds.
type endings struct {
	subscription Subscription
	wake         func()
	// covered is the last survey's. passedOver has the tenants whose notices were left out because of it.
	covered, passedOver map[string]bool

	undelivered map[Occurrence]Notice
	keptBytes   int

	// scan numbers the scans. scanBegan is zero unless all of the current one was seen with these filters.
	scan      int
	scanBegan time.Time
	// scanned is when the last whole scan began, until its deliveries are folded. askedAt is when a fold last asked
	// for one.
	scanned, askedAt time.Time
}

func isEnding(event v1alpha1.NotificationEvent) bool {
	return event == v1alpha1.EventRequestEnded || event == v1alpha1.EventActionTaken ||
		event == v1alpha1.EventRejectLifted
}

// Listener keeps the undelivered endings of every channel that is followed. archived reports whether deleted records
// go to an archive.
func (l *DeliveryLog) Listener(archived func() bool, now func() time.Time) ended.Listener {
	offer := func(record client.Object) {
		l.eachFollowed(func(d *deliveries) {
			for _, notice := range d.subscription.endingsOf(record, now()) {
				if d.offer(notice) {
					d.wake()
				}
			}
		})
	}
	return ended.Listener{
		Written: offer, Found: offer,
		Deleted: func(record client.Object) {
			keep := archived()
			l.eachFollowed(func(d *deliveries) { d.deleted(record, keep, now()) })
		},
		ScanBegan: func() {
			l.eachFollowed(func(d *deliveries) { d.scan, d.scanBegan = d.scan+1, now() })
		},
		ScanEnded: func() { l.eachFollowed((*deliveries).scanEnded) },
	}
}

func (l *DeliveryLog) eachFollowed(use func(*deliveries)) {
	for _, known := range l.channels.Range {
		loaded := known.(*deliveries)
		loaded.mutex.Lock()
		if loaded.wake != nil {
			use(loaded)
		}
		loaded.mutex.Unlock()
	}
}

func (s Subscription) endingsOf(record client.Object, now time.Time) []Notice {
	return slices.DeleteFunc(s.Notices(record), func(n Notice) bool { return !isEnding(n.Event) || n.lapsed(now) })
}

// offer notes that a record has a notice, and reports whether that is new work.
func (d *deliveries) offer(notice Notice) bool {
	if d.confirm(notice) {
		return false
	}
	if covered, known := d.covered[notice.tenant()]; known && !covered {
		d.passedOver[notice.tenant()] = true
		return false
	}
	if _, waits := d.undelivered[notice.Occurrence]; waits {
		return false
	}
	notice.record, notice.created = notice.Key(), notice.Object.GetCreationTimestamp().Unix()
	if _, isRequest := notice.Object.(*v1alpha1.ActionRequest); isRequest {
		notice.Object = aRequest
	} else {
		notice.Object = anOperation
	}
	d.undelivered[notice.Occurrence] = notice
	return true
}

// confirm reports whether a notice was accepted, and keeps what says so past the current scan.
func (d *deliveries) confirm(notice Notice) bool {
	if mark, covers := d.markOver(notice); covers {
		d.stored[mark].scan = d.scan
		return true
	}
	stored := d.stored[notice.Occurrence]
	if stored != nil {
		stored.describe(notice, d.scan)
	}
	return stored != nil
}

func (d *deliveries) deleted(record client.Object, keep bool, now time.Time) {
	for _, notice := range d.subscription.endingsOf(record, now) {
		d.drop(notice.Occurrence)
		if stored := d.stored[notice.Occurrence]; stored != nil {
			stored.obsolete = true
		} else if keep && d.offer(notice) {
			d.noteArchived(notice.Occurrence, record)
		}
		d.wake()
	}
}

func (d *deliveries) drop(occurrence Occurrence) {
	d.keptBytes -= len(d.undelivered[occurrence].kept)
	delete(d.undelivered, occurrence)
}

// scanEnded gives up the deliveries that no record in the cluster has a notice for.
func (d *deliveries) scanEnded() {
	if d.scanBegan.IsZero() {
		return
	}
	for _, stored := range d.stored {
		stored.obsolete = stored.obsolete || stored.scan != d.scan
	}
	d.scanned, d.scanBegan = d.scanBegan, time.Time{}
	d.wake()
}

// Follow has the Listener keep a loaded channel's endings, and call wake when they change. It reports whether it takes
// a scan to find those that the channel has missed.
func (l *DeliveryLog) Follow(s Subscription, wake func(), now time.Time) (scan bool) {
	l.withLoaded(s.channel, func(d *deliveries) {
		first := d.wake == nil
		if !first && d.subscription.channel.Generation == s.channel.Generation {
			return
		}
		// All that a channel this young can have missed is still in the cache. Its creation time is rounded down.
		young := now.Sub(s.channel.CreationTimestamp.Time) < ended.Linger/2
		scan = !first || !young || s.channel.Spec.Durable
		d.subscription, d.wake, d.covered = s, wake, nil
		d.scanBegan, d.scanned = time.Time{}, time.Time{}
		for occurrence, notice := range d.undelivered {
			if !s.Hears(notice.Event, notice.Action) {
				d.drop(occurrence)
			}
		}
	})
	return scan
}

// Cover makes a survey's tenants those of a followed channel, and takes in the endings that the survey found.
// It reports whether a tenant that was passed over is now covered, which takes a Reload and a scan.
func (l *DeliveryLog) Cover(channel *v1alpha1.NotificationChannel, survey *Survey, now time.Time) (gained bool) {
	l.withLoaded(channel, func(d *deliveries) {
		d.covered = survey.covered
		for tenant := range d.passedOver {
			if d.covered[tenant] {
				gained, d.scanBegan, d.scanned = true, time.Time{}, time.Time{}
				delete(d.passedOver, tenant)
			}
		}
		survey.Notices = slices.DeleteFunc(survey.Notices, func(notice Notice) bool {
			if isEnding(notice.Event) {
				d.offer(notice)
			}
			return isEnding(notice.Event)
		})
		for occurrence, notice := range d.undelivered {
			if !d.covered[notice.tenant()] {
				d.passedOver[notice.tenant()] = true
				d.drop(occurrence)
				continue
			}
			// The channel may have become durable, or ceased to be.
			notice.Lapses = time.Time{}
			if current := d.subscription.ifRecent(notice); len(current) == 0 || current[0].lapsed(now) {
				d.drop(occurrence)
			} else {
				d.undelivered[occurrence] = current[0]
			}
		}
	})
	return gained
}

// Undelivered returns the notices of a survey that a channel has not accepted, and its undelivered endings.
func (l *DeliveryLog) Undelivered(channel *v1alpha1.NotificationChannel, survey Survey) (notices []Notice) {
	l.withLoaded(channel, func(d *deliveries) {
		notices = slices.AppendSeq(slices.Clone(survey.Notices), maps.Values(d.undelivered))
		notices = slices.DeleteFunc(notices, func(notice Notice) bool {
			if isEnding(notice.Event) && d.confirm(notice) {
				// Another shard delivered it, as a Reload has shown.
				d.drop(notice.Occurrence)
			}
			// A tenant may be newer than the survey.
			return d.accepted(notice) || isEnding(notice.Event) && !d.covered[notice.tenant()]
		})
	})
	return notices
}

// Withdraw forgets a notice that no longer applies, unless its record has gone to the archive meanwhile.
func (l *DeliveryLog) Withdraw(channel *v1alpha1.NotificationChannel, notice Notice) {
	l.withLoaded(channel, func(d *deliveries) {
		if d.undelivered[notice.Occurrence].archived == notice.archived {
			d.drop(notice.Occurrence)
		}
	})
}
