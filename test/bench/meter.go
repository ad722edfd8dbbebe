package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	dto "github.com/prometheus/client_model/go"
	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
)

// call is a kind of API call, as the API server counts it.
type call struct {
	verb, resource, code string
	dryRun               bool
}

// The classes of call.
const (
	classStored  = "stored write"
	classReview  = "access review"
	classRefused = "refused or dry-run write"
	classRead    = "read"
)

func (c call) class() string {
	switch {
	case slices.Contains([]string{"GET", "LIST", "WATCH"}, c.verb):
		return classRead
	case strings.HasSuffix(c.resource, "reviews"):
		return classReview
	case c.dryRun || !strings.HasPrefix(c.code, "2"):
		return classRefused
	default:
		return classStored
	}
}

// usage is what the counters of the API server, the operator and any gateway gained.
type usage struct {
	calls map[call]float64
	// byServiceAccounts leaves out the API server's calls to itself, and people's.
	byServiceAccounts float64
	// The CPU times are in seconds.
	serverCPU, operatorCPU, gatewayCPU float64
}

func (u usage) total(class string) (sum float64) {
	for c, count := range u.calls {
		if c.class() == class {
			sum += count
		}
	}
	return sum
}

// meter adds to u what was used while do ran.
func (b *bench) meter(ctx context.Context, u *usage, do func() error) error {
	if u.calls == nil {
		u.calls = map[call]float64{}
	}
	if err := b.addCounters(ctx, u, -1); err != nil {
		return err
	}
	if err := do(); err != nil {
		return err
	}
	return b.addCounters(ctx, u, +1)
}

func (b *bench) addCounters(ctx context.Context, u *usage, sign float64) error {
	server, serverErr := scrape(ctx, b.server, serverCalls, serverFlows, processCPU)
	operator, operatorErr := b.scrapeOperator(ctx)
	gatewayCPU, gatewayErr := b.gatewayCPU(ctx)
	if err := errors.Join(serverErr, operatorErr, gatewayErr); err != nil {
		return err
	}
	for _, metric := range server[serverCalls].GetMetric() {
		resource := strings.TrimSuffix(label(metric, "resource")+"/"+label(metric, "subresource"), "/")
		u.calls[call{
			label(metric, "verb"), resource, label(metric, "code"), label(metric, "dry_run") != "",
		}] += sign * metric.GetCounter().GetValue()
	}
	for _, metric := range server[serverFlows].GetMetric() {
		if label(metric, "flow_schema") == "service-accounts" {
			u.byServiceAccounts += sign * metric.GetCounter().GetValue()
		}
	}
	u.gatewayCPU += sign * gatewayCPU
	u.serverCPU += sign * server[processCPU].GetMetric()[0].GetCounter().GetValue()
	u.operatorCPU += sign * operator[processCPU].GetMetric()[0].GetCounter().GetValue()
	return nil
}

// The metrics that are read.
const (
	serverCalls     = "apiserver_request_total"
	serverFlows     = "apiserver_flowcontrol_dispatched_requests_total"
	processCPU      = "process_cpu_seconds_total"
	processResident = "process_resident_memory_bytes"
)

type families map[string]*dto.MetricFamily

func (b *bench) scrapeOperator(ctx context.Context) (families, error) {
	found, err := scrape(ctx, plainHTTP(b.running.MetricsAddress), processCPU, processResident)
	if err == nil {
		b.peakResident = max(b.peakResident, found[processResident].GetMetric()[0].GetGauge().GetValue())
	}
	return found, err
}

// gatewayCPU is in seconds, and zero with no gateway. It notes the gateway's size too.
func (b *bench) gatewayCPU(ctx context.Context) (float64, error) {
	if b.gateway == nil {
		return 0, nil
	}
	found, err := scrape(ctx, plainHTTP(b.gateway.MetricsAddress), processCPU, processResident)
	if err != nil {
		return 0, err
	}
	b.gatewayResident = max(b.gatewayResident, found[processResident].GetMetric()[0].GetGauge().GetValue())
	return found[processCPU].GetMetric()[0].GetCounter().GetValue(), nil
}

// scrape fails on a missing metric, which would otherwise read as a perfect zero.
func scrape(ctx context.Context, from endpoint, needed ...string) (families, error) {
	text, err := from.get(ctx, "/metrics")
	if err != nil {
		return nil, err
	}
	parser := expfmt.NewTextParser(model.UTF8Validation)
	found, err := parser.TextToMetricFamilies(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	for _, name := range needed {
		if len(found[name].GetMetric()) == 0 {
			return nil, fmt.Errorf("%s/metrics has no %s", from.url, name)
		}
	}
	return found, nil
}

func label(metric *dto.Metric, name string) string {
	for _, pair := range metric.GetLabel() {
		if pair.GetName() == name {
			return pair.GetValue()
		}
	}
	return ""
}

// endpoint is where a process serves its metrics or profiles.
type endpoint struct {
	client *http.Client
	url    string
}

func plainHTTP(address string) endpoint { return endpoint{http.DefaultClient, "http://" + address} }

func (e endpoint) get(ctx context.Context, path string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, e.url+path, nil)
	if err != nil {
		return nil, err
	}
	response, err := e.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("GET %s: %s", request.URL, response.Status)
	}
	return io.ReadAll(response.Body)
}
