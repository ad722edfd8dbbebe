package e2e

import (
	"context"
	"io"
	"net/http"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/internal/gateway/enrol"
	"actiongate.dev/actiongate/test/fixture"
)

// installGatewayURL is only an audience: the specs call the gateway on loopback.
const installGatewayURL = "https://agents.example.com"

// gatewayReplica has the stored Deployment's arguments and ServiceAccount. Only its addresses differ.
func (i installation) gatewayReplica(ctx context.Context) *localcluster.Gateway {
	GinkgoHelper()
	pod := i.restrictedPod(ctx, enrol.GatewayAccount)
	Expect(pod.Containers[0].Args[0]).To(Equal("gateway"))
	flags := slices.DeleteFunc(pod.Containers[0].Args[1:], func(flag string) bool {
		return flag == "--listen=:8080" || flag == "--metrics-bind-address=:8081"
	})
	flags = append(flags, "--kubeconfig="+i.ServiceAccount(i.namespace, pod.ServiceAccountName).Kubeconfig())
	gateway, err := i.StartGateway(ctx, localcluster.GatewayOptions{Flags: flags})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(gateway.Stop)
	return gateway
}

// serveAgent enrols an agent and gets its token as the guide says, and has it call a tool. The gateway's metrics must
// then be those that the alerts and the dashboard use.
func (i installation) serveAgent(ctx context.Context, t *fixture.Tenant) {
	GinkgoHelper()
	gateway := i.gatewayReplica(ctx)
	enrolment := i.Admin.Plugin("enrol", "assistant", "-n", t.Name, "--actions", t.Definition.Name,
		"--operator-namespace", i.namespace)
	i.Admin.KubectlWithInput(enrolment.Succeeds(), "apply", "-f", "-").Succeeds()
	// The next installation on this cluster has another gateway, so its doctor would report this enrolment.
	DeferCleanup(func() { i.Admin.KubectlWithInput(enrolment.Succeeds(), "delete", "-f", "-").Succeeds() })
	token := i.Admin.Kubectl("create", "token", "assistant", "-n", t.Name, "--audience", installGatewayURL).Succeeds()
	t.AddQuote("small", 100)

	Eventually(func(g Gomega) ([]byte, error) {
		call, err := http.NewRequestWithContext(ctx, http.MethodPost, gateway.Endpoint(t.Name), strings.NewReader(
			t.Expand(`{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "$ACTION", "arguments":
				{"key": "small", "targets": {"quote": "small"}, "arguments": {"message": "Hello"}}}}`)))
		g.Expect(err).NotTo(HaveOccurred())
		call.Header = http.Header{
			"Authorization": {"Bearer " + strings.TrimSpace(token)},
			"Content-Type":  {"application/json"}, "Accept": {"application/json, text/event-stream"},
		}
		reply, err := http.DefaultClient.Do(call)
		g.Expect(err).NotTo(HaveOccurred())
		defer reply.Body.Close()
		return io.ReadAll(reply.Body)
	}).Should(ContainSubstring(`"phase":"CONFIRMED"`))
	Expect(t.Outbox.Effects()).To(HaveLen(2))

	_, queries := metricsQueries()
	Expect(queries).NotTo(BeEmpty())
	scraped := metricsAt(gateway.MetricsAddress)
	for _, query := range queries {
		expectQueryToFit(query, scraped)
	}
	Expect(gateway.Stop()).To(Succeed())
}
