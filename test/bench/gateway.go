package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"sync/atomic"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/internal/gateway/enrol"
	"actiongate.dev/actiongate/test/toolserver"
)

const (
	otherClients = 200
	toolProvider = "tools"
	toolSchema   = `{"type":"object","properties":{"name":{"type":"string"}}}`
)

// tool is one of the server's, and the passthrough action that offers it.
type tool struct {
	kind, name string
	impact     v1alpha1.Impact
}

var (
	writeTool = tool{"write", toolserver.AddNote, v1alpha1.ImpactWrite}
	readTool  = tool{"read", toolserver.GetRecord, v1alpha1.ImpactRead}
)

func (t tool) action() string { return "tool-" + t.kind }

// gatewayCost is what one replica adds to a call, and what it takes to have many clients.
type gatewayCost struct {
	calls []*toolLatency
	// peak is in bytes.
	peak float64
	idle *idle
}

// toolLatency holds one client's medians for a tool, and what as many calls used.
type toolLatency struct {
	tool
	plainWrite, direct, gated time.Duration
	// arrival is the part of gated that passes before the server has the call.
	arrival time.Duration
	samples int
	usage   usage
}

func (l *toolLatency) ratio() float64 { return float64(l.gated-l.direct) / float64(l.plainWrite) }

func (l *toolLatency) String() string {
	return fmt.Sprintf("%.1f plain writes (%.1f ms, of which %.1f before the server is called; "+
		"%.1f ms directly; a plain write %.1f ms)", l.ratio(), 1000*l.gated.Seconds(), 1000*l.arrival.Seconds(),
		1000*l.direct.Seconds(), 1000*l.plainWrite.Seconds())
}

// toolBench is an MCP server, with clients that call it directly and through the gateway.
type toolBench struct {
	*bench
	tools  *toolserver.Server
	direct *localcluster.ToolClient
	// gated has the timed client first, and then the others.
	gated        [1 + otherClients]*localcluster.ToolClient
	directWrites int
}

func (b *bench) measureGateway(ctx context.Context, r *report) (err error) {
	t := &toolBench{bench: b, tools: toolserver.Start(toolserver.Options{})}
	defer t.close()
	if err := t.declareTools(ctx); err != nil {
		return err
	}
	if b.gateway, err = b.StartGateway(ctx, localcluster.GatewayOptions{}); err != nil {
		return err
	}
	if err := b.watchingMemory(ctx, func() error { return t.connect(ctx) }); err != nil {
		return err
	}
	cost := &gatewayCost{}
	for _, tool := range []tool{writeTool, readTool} {
		l, err := t.measureCalls(ctx, tool)
		if err != nil {
			return err
		}
		cost.calls = append(cost.calls, l)
	}
	if cost.idle, err = b.measureIdle(ctx); err != nil {
		return err
	}
	cost.peak, r.gateway = b.gatewayResident, cost
	if err := b.profileCPU(ctx, "gateway", func(ctx context.Context, client int) error {
		return t.call(ctx, t.gated[client], writeTool, t.newArguments())
	}); err != nil {
		return err
	}
	return t.checkWrites(ctx)
}

func (t *toolBench) close() {
	for _, c := range append(t.gated[:], t.direct) {
		if c != nil {
			_ = c.Close()
		}
	}
	if t.gateway != nil {
		_ = t.gateway.Stop()
	}
	t.tools.Close()
}

func (t *toolBench) declareTools(ctx context.Context) error {
	// The rest fit on one page of a listing, as most servers' tools do.
	t.tools.RemoveTool(toolserver.FindNote)
	var definitions []*v1alpha1.ActionDefinition
	for _, tool := range []tool{writeTool, readTool} {
		definitions = append(definitions, &v1alpha1.ActionDefinition{
			ObjectMeta: metav1.ObjectMeta{Name: tool.action()},
			Spec: v1alpha1.ActionDefinitionSpec{
				Description: toolserver.Description(tool.name),
				Impact:      tool.impact,
				Tool:        &v1alpha1.Tool{Name: tool.name, Passthrough: true},
				Arguments:   &runtime.RawExtension{Raw: []byte(toolSchema)},
				Authority:   v1alpha1.AuthorityRules{Level: v1alpha1.LevelAutonomous},
				Effect: v1alpha1.Effect{MCP: &v1alpha1.MCPEffect{
					Provider: toolProvider,
					ToolCall: v1alpha1.ToolCall{Tool: tool.name, ToolHash: t.tools.Hash(tool.name)},
				}},
			},
		})
	}
	return t.Declare(ctx, []*v1alpha1.Provider{{
		ObjectMeta: metav1.ObjectMeta{Name: toolProvider},
		Spec:       v1alpha1.ProviderSpec{MCP: &v1alpha1.MCPProvider{URL: t.tools.URL}},
	}}, definitions)
}

// connect returns once every client has listed the tools and made a write, each as an agent of its own.
func (t *toolBench) connect(ctx context.Context) (err error) {
	log.Printf("connecting %d clients to the gateway", len(t.gated))
	if t.direct, err = localcluster.ConnectTools(ctx, t.tools.URL, ""); err != nil {
		return err
	}
	var next atomic.Int64
	_, err = drive(ctx, func(ctx context.Context, _ int) error {
		i := next.Add(1) - 1
		agent := enrol.Agent{Name: fmt.Sprint("client-", i), Tenant: tenant}
		if err := t.Enrol(ctx, agent); err != nil {
			return err
		}
		token, err := t.gateway.Token(ctx, tenant, agent.Name)
		if err != nil {
			return err
		}
		if t.gated[i], err = localcluster.ConnectTools(ctx, t.gateway.Endpoint(tenant), token); err != nil {
			return err
		}
		if _, err := t.gated[i].ListTools(ctx, nil); err != nil {
			return err
		}
		return t.call(ctx, t.gated[i], writeTool, t.newArguments())
	}, times(len(t.gated)))
	return err
}

// newArguments suit either tool, and make a call that repeats no other.
func (t *toolBench) newArguments() string {
	name := t.name("record")
	t.tools.SetRecord(name, `{"state":"Draft"}`)
	return fmt.Sprintf(`{"name":%q}`, name)
}

func (t *toolBench) call(ctx context.Context, c *localcluster.ToolClient, tool tool, arguments string) error {
	answer, err := c.Call(ctx, tool.name, arguments)
	switch {
	case err != nil:
		return err
	case answer.IsError || c != t.direct && answer.Outcome != string(v1alpha1.OutcomeConfirmed):
		return fmt.Errorf("a call of %s had the outcome %q: %s", tool.name, answer.Outcome, answer.Text)
	case c == t.direct && tool == writeTool:
		t.directWrites++
	}
	return nil
}

func (t *toolBench) measureCalls(ctx context.Context, tool tool) (*toolLatency, error) {
	var plains, directs, gateds, arrivals []time.Duration
	for range t.samples {
		first, second := t.newArguments(), t.newArguments()
		// What follows the last answer has been done by then.
		pause(ctx, 20*time.Millisecond)
		started := time.Now()
		directErr := t.call(ctx, t.direct, tool, first)
		answered := time.Now()
		plainErr := t.plain(ctx, 0)
		written := time.Now()
		gatedErr := t.call(ctx, t.gated[0], tool, second)
		gateds = append(gateds, time.Since(written))
		if err := errors.Join(directErr, plainErr, gatedErr); err != nil {
			return nil, err
		}
		calls := t.tools.Calls(tool.name)
		arrivals = append(arrivals, calls[len(calls)-1].Time.Sub(written))
		directs, plains = append(directs, answered.Sub(started)), append(plains, written.Sub(answered)/writesPerPlain)
	}
	l := &toolLatency{
		tool: tool, samples: t.samples,
		plainWrite: median(plains), direct: median(directs), gated: median(gateds), arrival: median(arrivals),
	}
	log.Printf("a %s through the gateway: %s", tool.kind, l)
	pause(ctx, trailing)
	// These calls have no plain writes between them, which would be counted too.
	return l, t.meter(ctx, &l.usage, func() error {
		for range l.samples {
			if err := t.call(ctx, t.gated[0], tool, t.newArguments()); err != nil {
				return err
			}
		}
		pause(ctx, trailing)
		return nil
	})
}

// checkWrites compares the server's own count with the stored requests.
func (t *toolBench) checkWrites(ctx context.Context) error {
	var requests v1alpha1.ActionRequestList
	if err := t.Admin.List(ctx, &requests, client.InNamespace(tenant)); err != nil {
		return err
	}
	var confirmed int
	for _, request := range requests.Items {
		if request.Spec.Action == writeTool.action() && request.Status.Phase == v1alpha1.PhaseConfirmed {
			confirmed++
		}
	}
	if effects := len(t.tools.Effects()) - t.directWrites; effects != confirmed {
		return fmt.Errorf("%d writes were CONFIRMED, but the MCP server applied %d for the gate", confirmed, effects)
	}
	log.Printf("%d writes were CONFIRMED, and the MCP server applied as many for the gate", confirmed)
	return nil
}
