package doctor

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"actiongate.dev/actiongate/api/v1alpha1"
)

func (e *examination) checkRequester(ctx context.Context, who candidate) error {
	definitions, mayRequest, err := e.requestable(ctx, who.requester)
	if err != nil {
		return err
	}
	var around []danger
	for _, definition := range definitions {
		if who.intended {
			e.mu.Lock()
			e.requested[tenantAction{who.tenant, definition}] = true
			e.mu.Unlock()
		}
		more, err := e.actionBypasses(tenantAction{who.tenant, definition})
		if err != nil {
			return err
		}
		around = append(around, more...)
	}
	if !mayRequest && !who.among(e.AgentGroups) || who.among(e.People) {
		return nil
	}
	borrowed, err := e.bypassesThroughAccounts(ctx, who.requester, around)
	if err != nil {
		return err
	}
	unlisted, err := e.unlistedRights(who.identity)
	if err != nil {
		return err
	}
	return e.reportDangers(ctx, who, slices.Concat(around, e.gateBypasses(who.requester), borrowed, unlisted))
}

// requestable lists the actions that someone may request. A right on every action counts before any is defined.
func (e *examination) requestable(
	ctx context.Context, who requester,
) (definitions []*v1alpha1.ActionDefinition, mayRequest bool, err error) {
	request := onAction(who.tenant, "", v1alpha1.VerbRequest)
	everything, err := e.accessReview(ctx, who.identity, request.onAny(func(string) bool { return false }))
	if err != nil {
		return nil, false, err
	}
	for i := range e.definitions.Items {
		allowed := everything
		if !allowed.held() {
			if allowed, err = e.accessReview(ctx, who.identity, request.on(e.definitions.Items[i].Name)); err != nil {
				return nil, false, err
			}
		}
		if allowed.held() {
			definitions = append(definitions, &e.definitions.Items[i])
		}
	}
	return definitions, everything.held() || len(definitions) > 0, nil
}

// reportDangers makes one finding for each problem and binding, however many rights the binding gives.
func (e *examination) reportDangers(ctx context.Context, who candidate, dangers []danger) error {
	type cause struct {
		problem Problem
		binding string
	}
	asked, reported := map[string]bool{}, map[cause]bool{}
	for _, d := range dangers {
		question := fmt.Sprint(d.problem, d.verbs, d.describe(""))
		if asked[question] {
			continue
		}
		asked[question] = true
		allowed, err := e.accessReview(ctx, who.identity, d.right)
		if err != nil {
			return err
		}
		reportedAs := func(problem Problem) bool { return reported[cause{problem, allowed.binding}] }
		subsumed := d.problem == RequesterCanReachOperator &&
			(reportedAs(RequesterCanReadCredentials) || reportedAs(RequesterCanChangeGate))
		if allowed.held() && !reportedAs(d.problem) && !subsumed {
			reported[cause{d.problem, allowed.binding}] = true
			e.report(e.dangerFinding(who, d, allowed))
		}
	}
	return nil
}

func (e *examination) dangerFinding(who candidate, d danger, allowed permission) Finding {
	message := fmt.Sprintf("This requester may %s, so it can %s.", allowed.description, d.consequence)
	finding := Finding{SeverityError, d.problem, who.String(), message, takeAway(allowed.binding)}
	if d.problem == RequesterCanWriteFacts {
		finding.Severity = SeverityWarning
	}
	if who.among([]string{allServiceAccounts}) && !who.intended {
		finding.Fix += " If this is no agent, name " + cmp.Or(who.user, who.groups[0]) + " in --people."
	} else if e.couldBePerson(who.identity) {
		finding.Fix += " If this is no agent, name it in --people."
	}
	return finding
}

// takeAway is the fix for a right. The binding is the API server's reason for it, which may be empty.
func takeAway(binding string) string {
	if binding == "" {
		return "Take that right away."
	}
	return "Take that right away; it is " + binding + "."
}

// bypassesThroughAccounts are the rights to run Pods or read tokens beside a ServiceAccount that may do what the
// requester must not. Whoever has one can act as that ServiceAccount.
func (e *examination) bypassesThroughAccounts(ctx context.Context, who requester, around []danger) ([]danger, error) {
	rights := map[string][]right{}
	for _, r := range slices.Concat(podRights, []right{may(reads, "", "secrets")}) {
		for _, namespace := range e.namespacesGranting(who.identity, r) {
			rights[namespace] = append(rights[namespace], r.in(namespace))
		}
	}
	var dangers []danger
	for namespace, granted := range rights {
		consequence, err := e.findPowerfulAccount(ctx, who, namespace, around)
		if err != nil {
			return nil, err
		}
		if consequence != "" {
			dangers = append(dangers, dangersOf(RequesterCanImpersonate, consequence, granted...)...)
		}
	}
	return dangers, nil
}

// findPowerfulAccount describes another ServiceAccount of a namespace that may request or has a dangerous right.
func (e *examination) findPowerfulAccount(
	ctx context.Context, who requester, namespace string, around []danger,
) (string, error) {
	seen := map[string]bool{who.user: true}
	for _, g := range e.grants {
		account := g.holder
		if own, _, _ := account.account(); own != namespace || seen[account.user] {
			continue
		}
		seen[account.user] = true
		requests := danger{right: onAction(who.tenant, "", v1alpha1.VerbRequest)}
		for _, d := range slices.Concat(around, e.gateBypasses(requester{account, who.tenant}), []danger{requests}) {
			granted := slices.ContainsFunc(e.grantsOf(account), func(g grant) bool { return allows(g.rule, d.right) })
			if !granted || d.problem == RequesterCanWriteFacts {
				continue
			}
			if allowed, err := e.accessReview(ctx, account, d.right); err != nil || allowed.held() {
				return fmt.Sprintf("act as %s, which may %s", account, allowed.description), err
			}
		}
	}
	return "", nil
}

// namespacesGranting lists where a RoleBinding may give a right. The operator's namespace has checks of its own.
func (e *examination) namespacesGranting(who identity, r right) (namespaces []string) {
	for _, g := range e.grantsOf(who) {
		elsewhere := g.namespace != "" && g.namespace != e.operatorNamespace()
		if elsewhere && allows(g.rule, r) && !slices.Contains(namespaces, g.namespace) {
			namespaces = append(namespaces, g.namespace)
		}
	}
	return namespaces
}
