package doctor

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/notify"
	"actiongate.dev/actiongate/internal/policy/match"
)

// checkNotifyChannels finds each definition and policy that can set level Notify where no channel would hear of it.
func (e *examination) checkNotifyChannels(ctx context.Context) error {
	var channels v1alpha1.NotificationChannelList
	if err := e.list(ctx, &channels); err != nil {
		return err
	}
	requestedIn := map[string][]string{}
	for action := range e.requested {
		requestedIn[action.definition.Name] = append(requestedIn[action.definition.Name], action.tenant)
	}
	for i := range e.definitions.Items {
		definition := &e.definitions.Items[i]
		action, own := definition.Name, definition.Spec.Authority
		if e.Tenant != "" && requestedIn[action] == nil {
			continue
		}
		listeners := listenersOf(channels.Items, action)
		unheard := slices.DeleteFunc(e.expandTenants(requestedIn[action]), func(tenant string) bool {
			namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Labels: e.namespaceLabels[tenant]}}
			return slices.ContainsFunc(listeners, func(s notify.Subscription) bool { return s.Covers(namespace) })
		})
		// An action that nobody may request yet needs a channel all the same.
		unused := requestedIn[action] == nil && len(listeners) == 0
		if (own.Level == v1alpha1.LevelNotify || notifies(own.Rules, nil)) && (unused || len(unheard) > 0) {
			e.reportNoChannel("ActionDefinition "+action, action, unheard)
		}
		for _, policy := range e.policies.Items {
			tells := !policy.InShadow() && notifies(policy.Spec.Rules, policy.Spec.Budgets)
			if !tells || !match.Covers(&policy, definition) {
				continue
			}
			selected := slices.DeleteFunc(slices.Clone(unheard), func(tenant string) bool {
				return !e.selects(policy.Spec.Match.NamespaceSelector, tenant)
			})
			if unused || len(selected) > 0 {
				e.reportNoChannel("ActionPolicy "+policy.Name, action, selected)
			}
		}
	}
	return nil
}

// listenersOf lists the channels that would send an action's ActionTaken.
func listenersOf(channels []v1alpha1.NotificationChannel, action string) (listeners []notify.Subscription) {
	for i := range channels {
		subscription, err := notify.Subscribe(&channels[i])
		if err == nil && !channels[i].Spec.Suspend && subscription.Hears(v1alpha1.EventActionTaken, action) {
			listeners = append(listeners, subscription)
		}
	}
	return listeners
}

func notifies(rules []v1alpha1.Rule, budgets []v1alpha1.Budget) bool {
	return slices.ContainsFunc(rules, func(rule v1alpha1.Rule) bool { return rule.Level == v1alpha1.LevelNotify }) ||
		slices.ContainsFunc(budgets, func(budget v1alpha1.Budget) bool { return budget.Level == v1alpha1.LevelNotify })
}

func (e *examination) reportNoChannel(subject, action string, tenants []string) {
	if len(tenants) > 0 {
		action += " in " + describeTenants(tenants)
	}
	e.report(Finding{SeverityWarning, ChannelMissing, subject,
		"It can set level Notify for " + action + ", and no NotificationChannel would tell anyone.",
		"Create a NotificationChannel that takes the event ActionTaken for it, or widen the filters of one."})
}
