package snapshot

import (
	"net/http"
	"net/http/httptest"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/utils/clock"

	"actiongate.dev/actiongate/api/v1alpha1"
	httpconnector "actiongate.dev/actiongate/internal/connector/http"
	"actiongate.dev/actiongate/internal/connector/throttle"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/fairshare"
)

func TestACachedEvaluationYieldsBeforeItWaitsForAProvider(t *testing.T) {
	g := NewWithT(t)
	events := make(chan string, 2)
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { events <- "read" }))
	defer server.Close()
	sources := &Sources{Clock: clock.RealClock{}, Records: NewRecords(httpconnector.Connector{Limiter: throttle.NewProviderLimiter(nil, clock.RealClock{})})}
	cached := sources.CachedSnapshot(&v1alpha1.ActionRequest{}, func(Dependency) {})
	ctx := fairshare.OnYield(t.Context(), func() { events <- "notice" })

	provider := &v1alpha1.Provider{Spec: v1alpha1.ProviderSpec{HTTP: &v1alpha1.HTTPProvider{URL: server.URL}}}
	query := effect.Query{
		Record: effect.RecordOf(v1alpha1.Source{HTTP: &v1alpha1.HTTPSource{}}),
		HTTP:   &v1alpha1.RenderedHTTP{Method: http.MethodGet, URL: server.URL + "/quote"},
	}
	g.Expect(cached.Record(ctx, provider, query)).To(HaveField("Status", http.StatusOK))
	g.Expect(events).To(Receive(Equal("notice")))
	g.Expect(events).To(Receive(Equal("read")))
}
