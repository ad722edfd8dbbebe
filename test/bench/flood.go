package main

import (
	"context"
	"fmt"
	"log"
	"slices"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/rig"
)

const (
	floodTenant  = "flood"
	floodWriters = 40
	floodItems   = 60_000
	// floodLeadIn lets the queues fill before anything is timed.
	floodLeadIn = 2 * time.Second
)

// floodKind is one way for an agent to flood the gate.
type floodKind struct {
	name, action string
	items        int
	dryRun       bool
	// ends is how each stored request must end.
	ends v1alpha1.Phase
}

var floodKinds = []floodKind{
	{name: "heavy dry runs", action: "flood-denied", items: floodItems, dryRun: true},
	{name: "cheap denied requests", action: "flood-denied", ends: v1alpha1.PhaseDenied},
	{name: "good requests", action: "flood-allowed", ends: v1alpha1.PhaseConfirmed},
}

// flood compares another tenant's times from creating a request to seeing it CONFIRMED.
type flood struct {
	kind           floodKind
	quiet, flooded []time.Duration
	// admitted counts the flood's own writes that got through.
	admitted int
}

func (f *flood) ratio() float64 { return float64(median(f.flooded)) / float64(median(f.quiet)) }

func (f *flood) String() string {
	return fmt.Sprintf("%.1f times (%d ms against %d ms; slowest %d ms; %d of the flood admitted)", f.ratio(),
		median(f.flooded).Milliseconds(), median(f.quiet).Milliseconds(),
		slices.Max(f.flooded).Milliseconds(), f.admitted)
}

// floodDefinition passes over a list twice, and calls the same Provider as the other tenant's action.
func floodDefinition(name string, level v1alpha1.Level) *v1alpha1.ActionDefinition {
	definition := rig.Definition(name, "outbox", level)
	spec := &definition.Spec
	spec.Targets, spec.Preconditions = nil, nil
	spec.Arguments = &runtime.RawExtension{Raw: []byte(`{"type":"object","required":["message","xs"],` +
		`"properties":{"message":{"type":"string"},"xs":{"type":"array","items":{"type":"integer"}}}}`)}
	spec.Authority.Rules = []v1alpha1.Rule{
		{Name: "large", When: "args.xs.exists(x, x > 100)", Level: v1alpha1.LevelForbidden},
		{Name: "negative", When: "args.xs.exists(x, x < 0)", Level: v1alpha1.LevelForbidden},
	}
	spec.Effect.HTTP.JSON = &v1alpha1.JSON{Raw: []byte(`{"reference":"${operation.key}","text":"${args.message}"}`)}
	return definition
}

func (b *bench) measureFloods(ctx context.Context, r *report) error {
	if err := b.AddTenant(ctx, floodTenant); err != nil {
		return err
	}
	if err := b.Declare(ctx, nil, []*v1alpha1.ActionDefinition{
		floodDefinition("flood-denied", v1alpha1.LevelForbidden),
		floodDefinition("flood-allowed", v1alpha1.LevelAutonomous),
	}); err != nil {
		return err
	}
	if _, err := drive(ctx, b.automatic, times(clients)); err != nil {
		return err
	}
	for _, kind := range floodKinds {
		// An agent that has been denied would need a review for its good requests.
		agent, err := b.ServiceAccount(ctx, floodTenant, b.name("agent"))
		if err != nil {
			return err
		}
		f, err := b.measureFlood(ctx, agent, kind)
		if err != nil {
			return fmt.Errorf("flood of %s: %w", kind.name, err)
		}
		log.Printf("flood of %s: %s", kind.name, f)
		r.floods = append(r.floods, f)
	}
	return nil
}

func (b *bench) measureFlood(ctx context.Context, agent client.Client, kind floodKind) (f *flood, err error) {
	f = &flood{kind: kind}
	if f.quiet, err = b.timeActions(ctx, b.burst/2); err != nil {
		return nil, err
	}
	stop := b.startFlood(ctx, agent, f)
	pause(ctx, floodLeadIn)
	f.flooded, err = b.timeActions(ctx, 3*b.burst)
	stored := stop()
	if err != nil {
		return nil, err
	}
	for _, p := range stored {
		state, err := await(ctx, p, p.ended, "the end")
		if err != nil {
			return nil, err
		}
		if state.Phase != kind.ends {
			return nil, fmt.Errorf("request %s ended %s: %s", p.name, state.Phase, state.Message)
		}
		if state.Phase == v1alpha1.PhaseConfirmed {
			b.confirmed.Add(1)
		}
	}
	// Quiet times from both sides, so that a machine whose speed drifts moves both figures alike.
	pause(ctx, time.Second)
	after, err := b.timeActions(ctx, b.burst/2)
	f.quiet = append(f.quiet, after...)
	return f, err
}

// timeActions has one client make one automatic action after another.
func (b *bench) timeActions(ctx context.Context, length time.Duration) (samples []time.Duration, err error) {
	for more := lasting(length); more() || len(samples) == 0; pause(ctx, 50*time.Millisecond) {
		started := time.Now()
		if err := b.automatic(ctx, 0); err != nil {
			return nil, err
		}
		samples = append(samples, time.Since(started))
	}
	return samples, nil
}

// startFlood has each writer send again as soon as it is answered. stop returns the requests that were stored.
func (b *bench) startFlood(ctx context.Context, agent client.Client, f *flood) (stop func() []*progress) {
	flooding, cancel := context.WithCancel(ctx)
	if f.kind.dryRun {
		// A real write is never cut short, since it might be stored all the same.
		ctx = flooding
	}
	var (
		writers sync.WaitGroup
		mu      sync.Mutex
		stored  []*progress
	)
	for range floodWriters {
		writers.Go(func() {
			for flooding.Err() == nil {
				p := b.board.expect(b.name("flood"))
				if f.kind.send(ctx, agent, p.name) != nil {
					continue
				}
				mu.Lock()
				if f.admitted++; !f.kind.dryRun {
					stored = append(stored, p)
				}
				mu.Unlock()
			}
		})
	}
	return func() []*progress {
		cancel()
		writers.Wait()
		return stored
	}
}

func (k floodKind) send(ctx context.Context, agent client.Client, name string) error {
	request := rig.Request(floodTenant, name, k.action, "", "")
	items := strings.TrimSuffix(strings.Repeat("1,", k.items), ",")
	request.Spec.Targets, request.Spec.Arguments.Raw = nil, fmt.Appendf(nil, `{"message":%q,"xs":[%s]}`, name, items)
	if !k.dryRun {
		return agent.Create(ctx, request)
	}
	request.Annotations = map[string]string{v1alpha1.AnnotationPreview: "true"}
	return agent.Create(ctx, request, client.DryRunAll)
}
