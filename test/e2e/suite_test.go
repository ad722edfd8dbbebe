// Package e2e holds the specs that need a cluster to themselves: they start, kill or reconfigure operators.
package e2e

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/test/testenv"
)

func TestEndToEnd(t *testing.T) { testenv.RunSuite(t, "End to end") }

var processCluster *testenv.Env

// idleCluster returns a cluster in which no operator runs. The specs of one ginkgo process use it
// in turn, so a spec that would leave it changed calls testenv.Start instead.
func idleCluster() *testenv.Env {
	GinkgoHelper()
	if processCluster == nil {
		processCluster = testenv.StartControlPlane()
	}
	return processCluster
}

var _ = AfterSuite(func() {
	if processCluster != nil {
		Expect(processCluster.Stop()).To(Succeed())
	}
})
