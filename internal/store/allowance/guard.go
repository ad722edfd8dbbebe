package allowance

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/status"
)

const (
	// A request is expected to take copies of its size, with its Approval and Operation, and overhead more.
	copies, overhead = 3, 2 << 10
	// reserveFor is how long that is set aside, until the records are stored and counted.
	reserveFor = 3 * time.Second
	// rateUnit is the size for which a request counts once against the rate.
	rateUnit = 2 << 10
)

// Later is a refusal that time will lift.
type Later struct {
	*status.Stop
	After time.Duration
}

// Guard decides in one replica whether there is room for a new request.
type Guard struct {
	Meter  *Meter
	Limits Limits
	// PerHour is how many requests a requester may make in an hour, and at once.
	PerHour   int
	Cache     client.Reader
	Namespace string

	mutex sync.Mutex
	// report is parsed from this version of the ConfigMap.
	report  Report
	version string
	// reserved is in the order of time.
	reserved []reservation
	rates    map[string]*rate.Limiter
	sweptAt  time.Time
}

type reservation struct {
	tenant string
	size   Bytes
	until  time.Time
}

// Admit charges a request to its tenant and its requester, unless it is a dry run. A refusal is a *status.Stop or a
// *Later, and charges nothing.
func (g *Guard) Admit(ctx context.Context, request *v1alpha1.ActionRequest, dryRun bool, now time.Time) error {
	stored, err := reader.Find[corev1.ConfigMap](ctx, g.Cache, g.Namespace, ConfigMapName)
	if err != nil {
		return err
	}
	size := Size(request)
	g.mutex.Lock()
	defer g.mutex.Unlock()
	// If the ConfigMap is deleted, the last report holds until a leader has published again.
	if stored != nil && stored.ResourceVersion != g.version {
		g.report, g.version = parse(stored), stored.ResourceVersion
	}
	if err := g.checkRoom(request.Namespace, now); err != nil {
		return err
	}
	requester := request.Spec.Principal.Username
	limiter, cost := g.rateOf(requester, now), min(int((size+rateUnit-1)/rateUnit), g.PerHour)
	if lacking := float64(cost) - limiter.TokensAt(now); lacking > 0 {
		return &Later{status.Wait(v1alpha1.ReasonTooManyRequests,
			fmt.Sprintf("%s is past its rate of %d requests an hour, in which one counts once for each %s, "+
				"so this one was not stored.", requester, g.PerHour, Bytes(rateUnit).Rounded()),
			"Check that it is not in a loop, and make the same call later. "+
				"The platform team can raise the operator's --requests-per-hour."),
			time.Duration(lacking / float64(g.PerHour) * float64(time.Hour))}
	}
	if !dryRun {
		limiter.AllowN(now, cost)
		g.reserved = append(g.reserved, reservation{request.Namespace, copies*size + overhead, now.Add(reserveFor)})
	}
	return nil
}

func (g *Guard) checkRoom(tenant string, now time.Time) error {
	own, total := g.report.Tenants[tenant].All, g.report.Total()
	// Open records are counted here too, so they are bounded while no leader publishes.
	for name, open := range g.Meter.openBytes() {
		unpublished := max(0, open-g.report.Tenants[name].Open)
		if total += unpublished; name == tenant {
			own += unpublished
		}
	}
	switch {
	case own >= g.Limits.Tenant:
		return usedUp("Tenant "+tenant+" has", own, g.Limits.Tenant, "--tenant-allowance")
	case total >= g.Limits.Total:
		return usedUp("All tenants together have", total, g.Limits.Total, "--total-allowance")
	}
	g.reserved = slices.DeleteFunc(g.reserved, func(r reservation) bool { return !r.until.After(now) })
	for _, r := range g.reserved {
		if total += r.size; r.tenant == tenant {
			own += r.size
		}
	}
	if own < g.Limits.Tenant && total < g.Limits.Total {
		return nil
	}
	return &Later{status.Wait(v1alpha1.ReasonTooManyRequests,
		"The requests of the last few seconds may use up the allowance of stored bytes, so this one was not stored.",
		"Make the same call again in a few seconds."), reserveFor}
}

func usedUp(who string, used, limit Bytes, flag string) error {
	return status.Deny(v1alpha1.ReasonLimitExceeded,
		fmt.Sprintf("%s %s of requests and their records in the cluster, and the allowance is %s. "+
			"No new request is stored; open ones still finish.", who, used.Rounded(), limit.Rounded()),
		"Ask the platform team to "+Remedy+flag+".")
}

func (g *Guard) rateOf(requester string, now time.Time) *rate.Limiter {
	if now.Sub(g.sweptAt) > time.Hour {
		g.sweptAt = now
		unused := func(_ string, limiter *rate.Limiter) bool { return limiter.TokensAt(now) >= float64(g.PerHour) }
		maps.DeleteFunc(g.rates, unused)
	}
	if g.rates == nil {
		g.rates = map[string]*rate.Limiter{}
	}
	if g.rates[requester] == nil {
		g.rates[requester] = rate.NewLimiter(rate.Limit(float64(g.PerHour)/time.Hour.Seconds()), g.PerHour)
	}
	return g.rates[requester]
}
