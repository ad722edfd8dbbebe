// Package integration holds the specs that can share one cluster and one operator.
// Each works in a tenant of its own, so they run in parallel.
package integration

import (
	"testing"

	"actiongate.dev/actiongate/test/testenv"
)

var env *testenv.Env

var _ = testenv.Shared(func(shared *testenv.Env) { env = shared })

func TestIntegration(t *testing.T) { testenv.RunSuite(t, "Integration") }
