package main

import (
	"context"
	"errors"

	"github.com/spf13/pflag"
	ctrl "sigs.k8s.io/controller-runtime"

	"actiongate.dev/actiongate/controllers"
	"actiongate.dev/actiongate/internal/cluster/ended"
	"actiongate.dev/actiongate/internal/metrics"
	"actiongate.dev/actiongate/internal/store/allowance"
)

type allowanceSettings struct {
	limits  allowance.Limits
	perHour int
}

func (a *allowanceSettings) addFlags(flags *pflag.FlagSet) {
	a.limits = allowance.Limits{Tenant: 128 << 20, Total: 512 << 20}
	flags.Var(&a.limits.Tenant, "tenant-allowance",
		"What one tenant's requests, Approvals and Operations may take in the cluster. Then new requests are refused.")
	flags.Var(&a.limits.Total, "total-allowance", "The same for all tenants together.")
	flags.IntVar(&a.perHour, "requests-per-hour", 3000,
		"How many requests each replica admits from one requester in an hour, and at once. "+
			"One counts once for each 2 KiB.")
}

// wireAllowance has every replica count what is open, and the leader count the rest and publish.
func wireAllowance(
	mgr ctrl.Manager, feed *ended.Feed, s settings, shard controllers.Shard, counters *metrics.Metrics,
) (*allowance.Guard, error) {
	if s.allowance.perHour < 1 {
		return nil, errors.New("--requests-per-hour must be at least 1; for no limit in practice, set a large one")
	}
	meter, limits := allowance.NewMeter(), s.allowance.limits
	guard := &allowance.Guard{
		Meter: meter, Limits: limits, PerHour: s.allowance.perHour, Cache: mgr.GetCache(), Namespace: s.namespace,
	}
	return guard, errors.Join(meter.Watch(context.Background(), mgr.GetCache()), mgr.Add(&allowance.Publisher{
		Meter: meter, Ended: feed, Limits: limits, Client: mgr.GetClient(), Namespace: s.namespace,
		Owns: shard.Owns, Observe: counters.Stored,
	}))
}
