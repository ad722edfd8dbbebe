package notify

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
)

const (
	// labelChannel holds the UID of the channel whose deliveries a ConfigMap lists.
	labelChannel = "actiongate.dev/channel-uid"
	// pageEntries is the size of a full page. It bounds what one delivery writes at about 4 KiB.
	pageEntries = 48
	// prunedPages bounds how long one Prune keeps a channel from sending.
	prunedPages = 32
)

// DeliveryLog remembers what each channel has accepted, in ConfigMaps ("pages") in the operator's namespace. There no
// tenant can forge a delivery, and no write conflicts with a request's own. An entry maps an occurrence to its tenant.
// Entries are added by merge patch, so shards and replicas don't conflict.
type DeliveryLog struct {
	Writer client.Writer
	// Reader reads from the API server.
	Reader    client.Reader
	Namespace string

	// channels holds the *deliveries of each loaded channel's UID.
	channels sync.Map
}

// deliveries are one channel's.
type deliveries struct {
	mutex  sync.Mutex
	stored map[Occurrence]*delivery
	// marks has the minute of each series' latest mark.
	marks map[string]int32
	// openPage has room for the next entry. It is empty if a new page is needed.
	openPage string

	endings
}

// delivery has a place: its tenant, and in a note also a slash and what it is about.
type delivery struct {
	place, page string

	// The rest is of an ending, is not stored, and is learnt again from each scan. minute is only a RequestEnded's.
	action   string
	lapses   time.Time
	minute   int32
	obsolete bool
	// scan is the last that had a use for the entry.
	scan int
}

func (e *delivery) describe(notice Notice, scan int) {
	e.action, e.lapses, e.scan = notice.Action, notice.Lapses, scan
	if notice.Event == v1alpha1.EventRequestEnded {
		e.minute = notice.minute()
	}
}

// Load reads a channel's deliveries, unless they are in memory already.
func (l *DeliveryLog) Load(ctx context.Context, channel *v1alpha1.NotificationChannel) error {
	if l.withLoaded(channel, func(*deliveries) {}) {
		return nil
	}
	return l.Reload(ctx, channel)
}

// Reload adds to what is in memory the deliveries that other shards have stored.
func (l *DeliveryLog) Reload(ctx context.Context, channel *v1alpha1.NotificationChannel) error {
	var pages corev1.ConfigMapList
	err := l.Reader.List(ctx, &pages, client.InNamespace(l.Namespace), client.MatchingLabels(pageLabels(channel)))
	if err != nil {
		return fmt.Errorf("reading past deliveries: %w", err)
	}
	fresh := &deliveries{
		stored: map[Occurrence]*delivery{}, marks: map[string]int32{},
		endings: endings{undelivered: map[Occurrence]Notice{}, passedOver: map[string]bool{}},
	}
	fresh.addPages(pages.Items)
	if _, known := l.channels.LoadOrStore(channel.UID, fresh); known {
		l.withLoaded(channel, func(loaded *deliveries) { loaded.addPages(pages.Items) })
	}
	return nil
}

func (d *deliveries) addPages(pages []corev1.ConfigMap) {
	for _, page := range pages {
		if len(page.Data) < pageEntries {
			d.openPage = page.Name
		}
		for entry, place := range page.Data {
			if occurrence, ok := parseEntry(entry); ok && d.stored[occurrence] == nil {
				d.put(occurrence, place, page.Name)
			}
		}
	}
}

func (d *deliveries) put(occurrence Occurrence, place, page string) {
	stored := &delivery{place: place, page: page, scan: d.scan}
	d.stored[occurrence] = stored
	if occurrence.Event == allBefore {
		d.marks[occurrence.Of] = max(d.marks[occurrence.Of], occurrence.Attempt)
	}
	if owed, isNote := occurrence.owed(); isNote {
		d.recall(owed, place)
	}
	if notice, waits := d.undelivered[occurrence]; waits {
		stored.describe(notice, d.scan)
		stored.obsolete = notice.archived
		d.drop(occurrence)
	}
}

func (d *deliveries) accepted(notice Notice) bool {
	_, marked := d.markOver(notice)
	return marked || d.stored[notice.Occurrence] != nil
}

// withLoaded calls use with a channel's deliveries, and reports false if those are not in memory.
func (l *DeliveryLog) withLoaded(channel *v1alpha1.NotificationChannel, use func(*deliveries)) bool {
	known, _ := l.channels.Load(channel.UID)
	loaded, isLoaded := known.(*deliveries)
	if isLoaded {
		loaded.mutex.Lock()
		defer loaded.mutex.Unlock()
		use(loaded)
	}
	return isLoaded
}

// Unload drops what is in memory for a channel. The ConfigMaps go with the channel, which owns them.
func (l *DeliveryLog) Unload(channel types.UID) { l.channels.Delete(channel) }

// Has reports whether a loaded channel has an entry for an occurrence.
func (l *DeliveryLog) Has(channel *v1alpha1.NotificationChannel, occurrence Occurrence) (has bool) {
	l.withLoaded(channel, func(loaded *deliveries) { _, has = loaded.stored[occurrence] })
	return has
}

// Owes reports whether a channel wants the audit record of one of a tenant's objects, and has not accepted it.
func (l *DeliveryLog) Owes(
	ctx context.Context, channel *v1alpha1.NotificationChannel, tenant *corev1.Namespace, objects []client.Object,
) (bool, error) {
	subscription, err := Subscribe(channel)
	if err != nil || !subscription.Covers(tenant) {
		return false, err
	}
	if err := l.Load(ctx, channel); err != nil {
		return false, err
	}
	// A channel that is unloaded meanwhile is owed everything.
	owed := true
	l.withLoaded(channel, func(d *deliveries) {
		owed = false
		for _, object := range objects {
			for _, notice := range subscription.Notices(object) {
				if notice.Event != v1alpha1.EventRequestEnded || d.accepted(notice) {
					continue
				}
				owed = true
				// Whoever waits for a delivery need not wait for a scan too.
				if d.wake != nil && d.subscription.channel.Generation == channel.Generation && d.offer(notice) {
					d.wake()
				}
			}
		}
	})
	return owed, nil
}

// Add stores that a channel has accepted a notice.
func (l *DeliveryLog) Add(ctx context.Context, channel *v1alpha1.NotificationChannel, notice Notice) error {
	return l.add(ctx, channel, notice.Occurrence, notice.tenant())
}

// freezesSeen returns the place of each freeze that a loaded channel has a note of.
func (l *DeliveryLog) freezesSeen(channel *v1alpha1.NotificationChannel) map[Occurrence]string {
	places := map[Occurrence]string{}
	l.withLoaded(channel, func(loaded *deliveries) {
		for occurrence, stored := range loaded.stored {
			if occurrence.Event == freezeSeen {
				places[occurrence] = stored.place
			}
		}
	})
	return places
}

func (l *DeliveryLog) add(
	ctx context.Context, channel *v1alpha1.NotificationChannel, occurrence Occurrence, place string,
) error {
	var openPage string
	l.withLoaded(channel, func(loaded *deliveries) { openPage = loaded.openPage })
	page, err := l.addEntry(ctx, channel, openPage, occurrence.entry(), place)
	if err != nil {
		return fmt.Errorf("storing a delivery: %w", err)
	}
	l.withLoaded(channel, func(loaded *deliveries) {
		loaded.put(occurrence, place, page.Name)
		loaded.openPage = page.Name
		if len(page.Data) >= pageEntries {
			loaded.openPage = ""
		}
	})
	return nil
}

// addEntry writes to the open page or, lacking that, to a new one. It returns the page as it is then.
func (l *DeliveryLog) addEntry(
	ctx context.Context, channel *v1alpha1.NotificationChannel, openPage, entry, tenant string,
) (*corev1.ConfigMap, error) {
	if openPage != "" {
		if page, err := l.merge(ctx, openPage, map[string]*string{entry: &tenant}); !apierrors.IsNotFound(err) {
			return page, err
		}
	}
	page := &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: l.Namespace, GenerateName: fmt.Sprintf("deliveries-v1-%s-", channel.UID),
			Labels: pageLabels(channel),
			OwnerReferences: []metav1.OwnerReference{{
				APIVersion: v1alpha1.GroupVersion.String(), Kind: "NotificationChannel",
				Name: channel.Name, UID: channel.UID,
			}},
		},
		Data: map[string]string{entry: tenant},
	}
	return page, l.Writer.Create(ctx, page)
}

// Prune removes this shard's deliveries that no notice needs any more. It reports whether some are left for next time.
func (l *DeliveryLog) Prune(
	ctx context.Context, channel *v1alpha1.NotificationChannel, survey Survey, now time.Time,
) (more bool, err error) {
	current := make(map[Occurrence]bool, len(survey.Notices))
	for _, notice := range survey.Notices {
		current[notice.Occurrence] = true
	}
	for _, note := range survey.notes {
		current[note] = true
	}
	removals := map[string][]Occurrence{}
	l.withLoaded(channel, func(loaded *deliveries) {
		for occurrence, stored := range loaded.stored {
			tenant, _, _ := strings.Cut(stored.place, "/")
			switch {
			case current[occurrence] || survey.otherShards[tenant] || loaded.needs(occurrence, now):
			case len(removals) == prunedPages && removals[stored.page] == nil:
				more = true
			default:
				removals[stored.page] = append(removals[stored.page], occurrence)
			}
		}
	})
	for name, occurrences := range removals {
		entries := map[string]*string{}
		for _, occurrence := range occurrences {
			entries[occurrence.entry()] = nil
		}
		if err := l.remove(ctx, name, entries); client.IgnoreNotFound(err) != nil {
			return false, fmt.Errorf("removing old deliveries: %w", err)
		}
		l.withLoaded(channel, func(loaded *deliveries) {
			for _, occurrence := range occurrences {
				delete(loaded.stored, occurrence)
				if occurrence.Event == allBefore && loaded.marks[occurrence.Of] == occurrence.Attempt {
					delete(loaded.marks, occurrence.Of)
				}
			}
		})
	}
	return more, nil
}

// needs reports whether an entry is about ended records, which no survey finds, and is still of use.
func (d *deliveries) needs(occurrence Occurrence, now time.Time) bool {
	if owed, isNote := occurrence.owed(); isNote {
		_, waits := d.undelivered[owed]
		return waits
	}
	stored := d.stored[occurrence]
	if occurrence.Event == allBefore {
		return !stored.obsolete && d.marks[occurrence.Of] == occurrence.Attempt
	}
	// A channel that has just become durable needs the entry for good.
	forGood := occurrence.Event == v1alpha1.EventRequestEnded && d.wake != nil && d.subscription.channel.Spec.Durable
	lapsed := !stored.lapses.IsZero() && !now.Before(stored.lapses) && !forGood
	return isEnding(occurrence.Event) && !stored.obsolete && !lapsed
}

// remove takes entries off a page, and deletes the page if that leaves it empty.
func (l *DeliveryLog) remove(ctx context.Context, name string, entries map[string]*string) error {
	page, err := l.merge(ctx, name, entries)
	if err != nil || len(page.Data) > 0 {
		return err
	}
	err = l.Writer.Delete(ctx, page, client.Preconditions{UID: &page.UID, ResourceVersion: &page.ResourceVersion})
	if apierrors.IsConflict(err) {
		// Another shard has just added to it.
		return nil
	}
	return err
}

func (l *DeliveryLog) merge(ctx context.Context, name string, entries map[string]*string) (*corev1.ConfigMap, error) {
	// Clearing managedFields keeps the API server from storing every key twice.
	patch, err := json.Marshal(map[string]any{"data": entries, "metadata": json.RawMessage(`{"managedFields":[{}]}`)})
	if err != nil {
		return nil, err
	}
	page := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: l.Namespace, Name: name}}
	return page, l.Writer.Patch(ctx, page, client.RawPatch(types.MergePatchType, patch))
}

func pageLabels(channel *v1alpha1.NotificationChannel) map[string]string {
	return map[string]string{v1alpha1.LabelRecord: "deliveries", labelChannel: string(channel.UID)}
}

func (o Occurrence) entry() string { return fmt.Sprintf("%s.%s.%d", o.Event, o.Of, o.Attempt) }

func parseEntry(entry string) (Occurrence, bool) {
	parts := strings.Split(entry, ".")
	if len(parts) != 3 {
		return Occurrence{}, false
	}
	attempt, err := strconv.ParseInt(parts[2], 10, 32)
	return Occurrence{Event: v1alpha1.NotificationEvent(parts[0]), Of: parts[1], Attempt: int32(attempt)}, err == nil
}
