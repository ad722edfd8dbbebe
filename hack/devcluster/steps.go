package main

import (
	"fmt"

	"actiongate.dev/actiongate/hack/demoprovider"
	"actiongate.dev/actiongate/hack/localcluster"
)

const connectSteps = `
The cluster is ready. Ctrl-C stops it. In another terminal:

  cd %q
  export KUBECONFIG=%q
  export PATH="$PWD/bin:$PWD/bin/control-plane:$PATH"
`

const sampleSteps = `
Propose, as the agent:

  kubectl create -f config/samples/quote/4-request.yaml --as system:serviceaccount:studio:sales-agent
  kubectl get actionrequests,approvals -n studio

Review and approve, as the founder:

  kubectl actiongate approve send-17 -n studio --as founder

See what happened:

  kubectl get actionrequests,operations -n studio
  curl %[1]s/demo/sent

To have the provider lose its next acknowledgement:

  curl -X POST %[1]s/demo/lose-acknowledgement

docs/quickstart.md explains each step.
`

func printNextSteps(cluster *localcluster.Cluster, outbox *demoprovider.Outbox) {
	fmt.Printf(connectSteps, cluster.Root, cluster.AdminKubeconfig())
	if outbox != nil {
		fmt.Printf(sampleSteps, outbox.URL)
	}
}
