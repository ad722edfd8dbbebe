package metrics

import (
	"cmp"
	"context"
	"slices"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/ended"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/policy"
)

// The values of the label scope.
const scopeTenant, scopeAll = "tenant", "all"

var (
	// plannedWaits are the reasons for a wait that somebody asked for.
	plannedWaits  = []v1alpha1.Reason{v1alpha1.ReasonFrozen, v1alpha1.ReasonPreconditionWaiting}
	shadowChanges = []v1alpha1.ShadowChange{
		v1alpha1.ShadowNone, v1alpha1.ShadowNotify, v1alpha1.ShadowReview, v1alpha1.ShadowWait, v1alpha1.ShadowDeny,
		v1alpha1.ShadowError,
	}
)

// countFreezes returns those in force, by their namespace.
func (s *scrape) countFreezes(ctx context.Context) map[string][]*v1alpha1.ActionFreeze {
	inTenants, onAll := s.gauge(freezesInForce, scopeTenant), s.gauge(freezesInForce, scopeAll)
	inForce := map[string][]*v1alpha1.ActionFreeze{}
	for _, freeze := range all[v1alpha1.ActionFreeze](ctx, s) {
		switch {
		case !freeze.InForce(time.Now()):
			continue
		case freeze.Namespace == s.namespace:
			onAll.Inc()
		case s.ownsTenant(ctx, freeze.Namespace):
			inTenants.Inc()
		}
		inForce[freeze.Namespace] = append(inForce[freeze.Namespace], freeze)
	}
	return inForce
}

// countWaits counts the open requests that wait on purpose, and returns them with those that queue behind them.
func (s *scrape) countWaits(ctx context.Context, open []*v1alpha1.ActionRequest) map[client.ObjectKey]bool {
	freezes, waiting := s.countFreezes(ctx), map[client.ObjectKey]bool{}
	var oldest time.Duration
	for _, request := range open {
		reason := request.Status.Reason
		// One that waits for something else, such as its twin, is frozen all the same.
		for _, freeze := range slices.Concat(freezes[request.Namespace], freezes[s.namespace]) {
			if !policy.FreezeMatches(freeze, request.Spec.Principal.Username, request.Spec.Action) {
				continue
			}
			reason = v1alpha1.ReasonFrozen
			if freeze.Spec.Until == nil {
				oldest = max(oldest, time.Since(freeze.CreationTimestamp.Time))
			}
		}
		if slices.Contains(plannedWaits, reason) {
			waiting[client.ObjectKeyFromObject(request)] = true
			s.gauge(waitingRequests, s.action(ctx, request.Spec.Action), string(reason)).Inc()
		}
	}
	s.gauge(oldestFreeze).Set(oldest.Seconds())
	for _, request := range open {
		holder := request.Status.WaitingFor
		if holder != nil && waiting[client.ObjectKey{Namespace: request.Namespace, Name: holder.Name}] {
			waiting[client.ObjectKeyFromObject(request)] = true
		}
	}
	return waiting
}

func (s *scrape) countGrants(ctx context.Context) {
	for _, grant := range all[v1alpha1.ActionGrant](ctx, s) {
		stands := grant.UsesLeft() > 0 && policy.GrantOpenTo(grant, "", time.Now())
		if stands && s.ownsTenant(ctx, grant.Namespace) {
			action := s.action(ctx, grant.Spec.Action)
			s.gauge(standingGrants, action).Inc()
			s.gauge(grantUsesLeft, action).Add(float64(grant.UsesLeft()))
		}
	}
}

// countPolicies makes a series for each budget and shadow policy that exists, and for no other.
func (s *scrape) countPolicies(ctx context.Context) {
	fullest := map[[2]string]float64{}
	for _, usage := range all[v1alpha1.BudgetUsage](ctx, s) {
		if report := usage.Report; len(report.Sums) > 0 && s.ownsTenant(ctx, usage.Namespace) {
			budget := [2]string{report.Policy, report.Budget}
			fullest[budget] = max(fullest[budget], float64(report.Sums[0].Spent)/float64(max(report.Limit, 1)))
		}
	}
	for _, item := range all[v1alpha1.ActionPolicy](ctx, s) {
		mode := string(cmp.Or(item.Spec.Mode, v1alpha1.ModeEnforce))
		for _, budget := range item.Spec.Budgets {
			s.gauge(budgetUse, item.Name, budget.Name, mode).Set(fullest[[2]string{item.Name, budget.Name}])
		}
		if item.InShadow() {
			for _, change := range shadowChanges {
				s.shadowResults.WithLabelValues(item.Name, string(change))
			}
		}
	}
}

func (m *Metrics) grantChanged(ctx context.Context, before, after *v1alpha1.ActionGrant) {
	if spent := len(after.Status.Uses) - len(before.Status.Uses); spent > 0 {
		m.grantUses.WithLabelValues(m.action(ctx, after.Spec.Action)).Add(float64(spent))
	}
}

// countControls counts what an Operation was created with, so once for each request, and a later lift.
func (m *Metrics) countControls(ctx context.Context, before, after *v1alpha1.Operation) {
	spec, isNew := after.Spec, before.UID == ""
	// A lift is the last edit of an Operation, and the gate has acted on it once it is observed.
	observed := !ended.Finished(before) && ended.Finished(after)
	if before.Status.Phase.Final() && observed && spec.Lift != nil {
		m.lifts.WithLabelValues(m.action(ctx, spec.Origin.Action)).Inc()
	}
	if !isNew || seal.Restored(after, spec.Seal) {
		return
	}
	for _, result := range spec.Shadow {
		name := otherAction
		if found, _ := reader.Find[v1alpha1.ActionPolicy](ctx, m.cache, "", result.Policy); found != nil {
			name = result.Policy
		}
		m.shadowResults.WithLabelValues(name, string(result.Change)).Inc()
	}
	for _, decision := range spec.Decisions {
		if decision.Suggestion != nil {
			m.suggestions.WithLabelValues(m.action(ctx, spec.Origin.Action)).Inc()
		}
	}
}
