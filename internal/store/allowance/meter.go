package allowance

import (
	"context"
	"maps"
	"reflect"
	"sync"

	"k8s.io/apimachinery/pkg/types"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/ended"
)

// Meter counts each tenant's bytes. It knows the size of a record only while the cache has it. Of ended ones it keeps
// sums, and only in a leader.
type Meter struct {
	mutex  sync.Mutex
	cached map[types.UID]*measured
	open   sums
	// ended is the change since the Listener began, until a scan has made it the whole.
	ended   sums
	scanned bool
	// drifts is true if ended may have become wrong since the last scan began.
	drifts bool
	scan   *scan
}

type measured struct {
	// open is what the record adds to the open sums, and ended what it has added to the others.
	open, ended Bytes
	// whole is the size of its last final version, untrimmed. It is 0 for an open record, and outside a leader.
	whole Bytes
}

// sums are by tenant, with no entry for 0.
type sums map[string]Bytes

func (s sums) add(tenant string, change Bytes) {
	if s[tenant] += change; s[tenant] == 0 {
		delete(s, tenant)
	}
}

// scan is a count under way, which records may end or be deleted behind or ahead of.
type scan struct {
	found sums
	// reached is the last key found of each kind. A list is in the order of its keys.
	reached map[reflect.Type]string
	// settled has the records that have ended or been deleted meanwhile, which the scan must not count again.
	settled map[types.UID]bool
}

func keyOf(record client.Object) string { return client.ObjectKeyFromObject(record).String() }

func (s *scan) passed(record client.Object) bool {
	return keyOf(record) <= s.reached[reflect.TypeOf(record)]
}

// NewMeter returns a Meter that has counted nothing yet.
func NewMeter() *Meter { return &Meter{cached: map[types.UID]*measured{}, open: sums{}, ended: sums{}} }

// Watch has the Meter follow the cache's records, in a replica that leads or not.
func (m *Meter) Watch(ctx context.Context, informers cache.Informers) error {
	for _, kind := range []client.Object{&v1alpha1.ActionRequest{}, &v1alpha1.Approval{}, &v1alpha1.Operation{}} {
		informer, err := informers.GetInformer(ctx, kind, cache.BlockUntilSynced(false))
		if err != nil {
			return err
		}
		if _, err := informer.AddEventHandler(m); err != nil {
			return err
		}
	}
	return nil
}

func (m *Meter) OnAdd(item any, _ bool) {
	record := item.(client.Object)
	var size Bytes
	if !ended.Final(record) {
		size = Size(record)
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	known := m.entry(record)
	wasOpen := known.open > 0
	m.open.add(record.GetNamespace(), size-known.open)
	known.open = size
	switch {
	case size > 0:
	case wasOpen || known.ended > 0:
		m.addEnded(record, known.whole-known.ended, wasOpen)
		known.ended = known.whole
	default:
		// An old record was edited, and its earlier size is not known.
		m.drifts = true
	}
}

func (m *Meter) OnUpdate(was, now any) {
	if was.(client.Object).GetUID() != now.(client.Object).GetUID() {
		m.OnDelete(was)
	}
	m.OnAdd(now, false)
}

// OnDelete is also called for an ended record that only leaves the cache.
func (m *Meter) OnDelete(item any) {
	if missed, isMissed := item.(toolscache.DeletedFinalStateUnknown); isMissed {
		item = missed.Obj
	}
	record, isRecord := item.(client.Object)
	if !isRecord {
		return
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.open.add(record.GetNamespace(), -m.entry(record).open)
	delete(m.cached, record.GetUID())
}

func (m *Meter) entry(record client.Object) *measured {
	if m.cached[record.GetUID()] == nil {
		m.cached[record.GetUID()] = &measured{}
	}
	return m.cached[record.GetUID()]
}

// addEnded counts a change to a record. settles is true if that is its ending or its deletion.
func (m *Meter) addEnded(record client.Object, change Bytes, settles bool) {
	m.ended.add(record.GetNamespace(), change)
	if m.scan == nil {
		return
	}
	m.drifts = true
	ends := settles && change > 0
	if ends || m.scan.settled[record.GetUID()] || m.scan.passed(record) {
		m.scan.found.add(record.GetNamespace(), change)
	}
	if settles {
		m.scan.settled[record.GetUID()] = true
	}
}

// Listener counts the ended records.
func (m *Meter) Listener() ended.Listener {
	sized := func(use func(client.Object, Bytes)) func(client.Object) {
		return func(record client.Object) {
			size := Size(record)
			m.mutex.Lock()
			defer m.mutex.Unlock()
			use(record, size)
		}
	}
	return ended.Listener{
		// The cache gets this version next, and then it is counted.
		Written: sized(func(record client.Object, size Bytes) { m.entry(record).whole = size }),
		Deleted: sized(m.deleted),
		Found:   sized(m.found),
		ScanBegan: func() {
			m.mutex.Lock()
			defer m.mutex.Unlock()
			m.drifts = false
			m.scan = &scan{found: sums{}, reached: map[reflect.Type]string{}, settled: map[types.UID]bool{}}
		},
		ScanEnded: func() {
			m.mutex.Lock()
			defer m.mutex.Unlock()
			m.ended, m.scanned, m.scan = m.scan.found, true, nil
		},
	}
}

func (m *Meter) deleted(record client.Object, size Bytes) {
	if ended.Final(record) {
		m.addEnded(record, -size, true)
	}
}

func (m *Meter) found(record client.Object, size Bytes) {
	m.scan.reached[reflect.TypeOf(record)] = keyOf(record)
	// One that the cache still takes for open is counted when it ends there.
	known := m.cached[record.GetUID()]
	if !m.scan.settled[record.GetUID()] && (known == nil || known.open == 0) {
		m.scan.found.add(record.GetNamespace(), size)
	} else {
		m.drifts = true
	}
}

// openBytes is what each tenant's open records take.
func (m *Meter) openBytes() sums {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return maps.Clone(m.open)
}

// count is each tenant's use. Until a scan has ended, the older records are taken to be as in before.
func (m *Meter) count(before Report) (tenants map[string]Use, scanned, drifts bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	closed := maps.Clone(m.ended)
	if !m.scanned {
		for tenant, use := range before.Tenants {
			closed.add(tenant, use.All-use.Open)
		}
	}
	tenants = map[string]Use{}
	for tenant, size := range closed {
		if size > 0 {
			tenants[tenant] = Use{All: size}
		}
	}
	for tenant, size := range m.open {
		tenants[tenant] = Use{All: tenants[tenant].All + size, Open: size}
	}
	return tenants, m.scanned, m.drifts
}
