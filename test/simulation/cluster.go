package main

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/ended"
	"actiongate.dev/actiongate/internal/lifecycle"
	"actiongate.dev/actiongate/test/faults/check"
	"actiongate.dev/actiongate/test/faults/workload"
)

const (
	storiesPerCluster = 120
	// settleTimeout is how long everything may take to settle once the faults have stopped.
	settleTimeout = 3 * time.Minute
	// maxDuration and maxPasses end a run that would go on for ever.
	maxDuration = time.Hour
	maxPasses   = 2000 * storiesPerCluster
)

// settings trade speed for running more of the real code.
type settings struct {
	// realPolicyEvery gives the real policy to each cluster whose seed is a multiple of it. The others get modelPolicy.
	realPolicyEvery uint64
	// shortcuts saves work in three ways that change nothing in a run: see keys, copyOut and record.
	shortcuts bool
}

var defaultSettings = settings{realPolicyEvery: 50, shortcuts: true}

// cluster is one small simulated world: an API server, a few operators, the providers and the workload.
// It implements workload.Cluster.
type cluster struct {
	scheduler
	rng *rand.Rand
	settings

	api       apiServer
	keys      keys
	policy    lifecycle.Policy
	providers providers
	processes []*process
	// archive is nil in a cluster that has none.
	archive *archive
	// linger is how long a finished record stays in a cache.
	linger time.Duration
	// started counts the processes so far, and passes the calls to their engines. Each process has so many workers.
	started, passes, workers int

	// faulting is true while new faults may begin. intensity multiplies their chances, and some kinds are disabled.
	faulting  bool
	intensity float64
	disabled  map[*fault]bool
	refusals  []*lastingRefusal
	// lasting counts the lasting faults under way, and calmAt is when the last of the others will have passed.
	lasting int
	calmAt  time.Duration

	workload *workload.Workload
	// written is notified of each write of a request or of its Operation.
	written map[check.Name]*signal
	history *check.History
	log     check.Log
	faults  workload.Counts
	err     error
}

// outcome is how the run of one cluster went.
type outcome struct {
	seed uint64
	settings
	violations []check.Violation
	// err is a failure that is no violation, such as a panic.
	err error

	history                           *check.History
	log                               check.Log
	faults, events, coverage, endings workload.Counts
	writes                            int64
	passes                            int
}

// simulate runs the cluster to its end, and has the checker judge it.
func (c *cluster) simulate() outcome {
	var ending *workload.Ending
	c.Go(func() { ending = new(c.play()) })
	c.runUntil(func() bool { return ending != nil || c.err != nil || c.elapsed > maxDuration || c.passes > maxPasses })
	result := outcome{
		seed: c.workload.Seed, settings: c.settings, err: cmp.Or(c.panicked, c.err), history: c.history,
		faults: c.faults, events: c.workload.Events.Counts(), writes: c.api.revision, passes: c.passes,
	}
	if ending != nil {
		c.log.Quiet = ending.Quiet
		result.violations = slices.Concat(ending.Unsettled, c.history.Check(c.log), c.history.Unended())
	} else if result.err == nil {
		result.err = fmt.Errorf("the run had not ended after %s and %d passes", c.elapsed, c.passes)
	}
	result.log, result.coverage, result.endings = c.log, c.history.Coverage(), c.history.Endings()
	return result
}

// newCluster draws a cluster's settings. Each leaves out some kinds of fault, since one kind often hides another.
func newCluster(seed uint64, s settings) *cluster {
	c := &cluster{
		rng: rand.New(rand.NewPCG(seed, 0)), settings: s, keys: newKeys(s.shortcuts),
		providers: providers{
			effects: map[string]string{}, keys: map[string]*rememberedKey{}, broken: map[string]func() behaviour{},
		},
		disabled: map[*fault]bool{}, faults: workload.Counts{}, written: map[check.Name]*signal{},
		history: check.NewHistory(), log: check.Log{Senders: map[string]string{}, Kills: map[string]time.Time{}},
	}
	c.policy = modelPolicy{c}.policy()
	if seed%s.realPolicyEvery == 0 {
		c.policy = lifecycle.RealPolicy
	}
	c.api = apiServer{now: c.now, stored: c.stored, objects: map[string]table{}}
	// With more than 8 workers, one could block on the engine's semaphore of reviews, and with it the simulation.
	c.workers, c.intensity = workload.OneOf(c.rng, 4, 8, 8), workload.OneOf(c.rng, 0.5, 1, 1, 3)
	c.linger = workload.OneOf(c.rng, ended.Linger, ended.Linger, 100*time.Millisecond, time.Millisecond)
	if c.rng.IntN(2) == 0 {
		c.archive = &archive{operations: map[client.ObjectKey]*v1alpha1.Operation{}}
	}
	for _, f := range allFaults {
		c.disabled[f] = c.rng.IntN(4) == 0
	}
	users := func(names []string, usernameFormat string) map[string]client.Client {
		clients := map[string]client.Client{}
		for _, name := range names {
			clients[name] = &apiClient{cluster: c, user: fmt.Sprintf(usernameFormat, name)}
		}
		return clients
	}
	c.workload = &workload.Workload{
		Cluster: c, Seed: seed, Mix: workload.Everything, History: c.history,
		Admin:      &apiClient{cluster: c, user: "admin"},
		Agents:     users(workload.Tenants, "system:serviceaccount:%s:agent"),
		Deliverers: users(workload.Tenants, "system:serviceaccount:%s:gitops"),
		People:     users(workload.Approvers, "%s"),
	}
	return c
}

// play is the run's main task.
func (c *cluster) play() workload.Ending {
	ctx, w := context.Background(), c.workload
	w.Start(ctx)
	c.install()
	for range workload.OneOf(c.rng, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3) {
		c.startProcess()
	}

	c.faulting = true
	if c.archive != nil {
		c.Go(c.moveToArchive)
	}
	editing, stopEditing := context.WithCancel(ctx)
	w.Go(func() { w.EditPolicyAndCustomers(editing) })
	told, agents := 0, workload.OneOf(c.rng, 4, 16, 16)
	for range agents {
		w.Go(func() {
			for told < storiesPerCluster {
				told++
				c.beginLastingFault()
				w.Tell(ctx, told-1)
			}
			agents--
		})
	}
	c.sleepWhile(func() bool { return agents > 0 })
	stopEditing()
	if c.archive != nil {
		c.sleep(archiveAfter)
	}
	c.faulting = false
	c.sleepWhile(func() bool { return c.lasting > 0 || c.elapsed < c.calmAt })
	return w.Finish(ctx, settleTimeout, func() check.Log { return c.log })
}

func (c *cluster) sleepWhile(condition func() bool) {
	for condition() {
		c.sleep(100 * time.Millisecond)
	}
}

// install stores what the platform team has declared. The definitions come first, so that each has the same UID and
// resourceVersion in every cluster: package policy caches what it knows of them by those, for the whole program.
func (c *cluster) install() {
	var objects []client.Object
	for _, definition := range workload.Definitions() {
		objects = append(objects, definition)
	}
	// With fewer slots than workers, requests queue for a Provider.
	maxInFlight := workload.OneOf[int32](c.rng, 2, 10, 10, 10)
	for _, provider := range workload.Providers(workload.Endpoints{
		Plain: "https://plain.example.com", Keyed: "https://keyed.example.com", Records: "https://records.example.com",
		RelayHost: "127.0.0.1", RelayPort: 2525,
	}) {
		provider.Spec.MaxInFlight = maxInFlight
		objects = append(objects, provider)
	}
	objects = slices.Concat(objects, c.workload.Policies(), workload.Enrolments("people"))
	for _, tenant := range workload.Tenants {
		objects = append(objects, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: tenant}})
		objects = append(objects, workload.Customers(tenant)...)
	}
	for _, object := range objects {
		_, _ = c.api.create(object) // The names differ, and nothing else can fail.
	}
}

// stored passes a write on to the checker, the watches and the workload.
func (c *cluster) stored(was, is *version) {
	written := cmp.Or(is, was)
	// To the checker an archived Operation is still there, since it still answers for its name.
	if written.kind != "Operation" || c.archive == nil || c.archive.operations[written.key] == nil {
		c.Fail(c.record(was, is))
	} else if is != nil {
		c.Fail(fmt.Errorf("%s is archived, and yet an Operation of that name was written", written.key))
	}
	for _, p := range c.processes {
		p.cache.watch(written.kind, change{was, is, c.api.revision})
	}
	if waiting := c.written[check.Name(written.key)]; waiting != nil {
		waiting.notify()
	}
}

func (c *cluster) Now() time.Time                                { return c.now() }
func (c *cluster) Sleep(_ context.Context, length time.Duration) { c.sleep(length) }
func (c *cluster) Go(work func())                                { c.spawn(nil, 0, work) }
func (c *cluster) Applied(key string) bool                       { return c.providers.effects[key] != "" }
func (c *cluster) Fail(err error)                                { c.err = cmp.Or(c.err, err) }

func (c *cluster) Await(_ context.Context, request check.Name, timeout time.Duration, done func() bool) {
	if c.written[request] == nil {
		c.written[request] = &signal{}
	}
	c.await(c.written[request], timeout, done)
}

func (c *cluster) Break(how workload.Breakage, story *workload.Story, hit func()) (repair func()) {
	subject, broken := story.Quote, replyIsLost
	switch how {
	case workload.QuotePatchFails:
		return c.refuseCalls(lastingRefusal{writes: write{verbPatch, "Quote", story.Quote}, err: errInternal, hit: hit})
	case workload.RecordChangeGets429:
		broken = behaviour{status: http.StatusTooManyRequests}
	case workload.MailReplyIsLost:
		subject = story.Message()
	case workload.KeyedCallGets503:
		subject, broken = story.Message(), behaviour{status: http.StatusServiceUnavailable}
	}
	c.providers.broken[subject] = func() behaviour { hit(); return broken }
	return func() { delete(c.providers.broken, subject) }
}
