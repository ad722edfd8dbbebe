package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/internal/gateway/enrol"
)

const gatewayURLFile = "gateway.url"

var sampleAgent = enrol.Agent{Tenant: "studio", Name: "sales-agent", Actions: []string{"send-quote"}}

const tokenSteps = `
The gateway serves MCP at %[1]s/mcp/%[2]s. To get a bearer token for it:

%[4]s  kubectl create token %[3]s -n %[2]s --audience %[1]s
`

// startGateway returns what to tell the user. The gateway ends with the cluster.
func startGateway(ctx context.Context, cluster *localcluster.Cluster, hasSample bool) (steps string, err error) {
	gateway, err := cluster.StartGateway(ctx, localcluster.GatewayOptions{})
	if err != nil {
		return "", err
	}
	steps = fmt.Sprintf(tokenSteps, gateway.URL, "TENANT", "AGENT",
		"  kubectl actiongate enrol AGENT -n TENANT | kubectl apply -f -\n")
	if hasSample {
		steps = fmt.Sprintf(tokenSteps, gateway.URL, sampleAgent.Tenant, sampleAgent.Name, "")
		if err := cluster.Enrol(ctx, sampleAgent); err != nil {
			return "", fmt.Errorf("enrolling %s: %w", sampleAgent.Name, err)
		}
	}
	return steps, os.WriteFile(filepath.Join(cluster.Dir, gatewayURLFile), []byte(gateway.URL+"\n"), 0o600)
}
