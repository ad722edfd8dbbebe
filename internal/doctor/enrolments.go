package doctor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/gateway/enrol"
)

// enrolled lists the ServiceAccounts that some namespace lets the gateway impersonate by name.
func (e *examination) enrolled() (agents []requester) {
	seen := map[string]bool{}
	for _, g := range e.grantsOf(e.gateway()) {
		if g.namespace == "" || !allows(g.rule, impersonateAccounts) {
			continue
		}
		for _, name := range g.rule.ResourceNames {
			if who := accountIdentity(g.namespace, name); !seen[who.user] {
				seen[who.user] = true
				agents = append(agents, requester{who, g.namespace})
			}
		}
	}
	return agents
}

// enrolCommand is how a fix names the command for an agent.
func enrolCommand(agent identity) string {
	tenant, name, _ := agent.account()
	return "kubectl actiongate enrol " + name + " -n " + tenant
}

// checkStrayEnrolments finds the agents that were enrolled with the wrong --operator-namespace.
func (e *examination) checkStrayEnrolments() {
	for _, g := range e.grants {
		home, name, _ := g.holder.account()
		stray := name == enrol.GatewayAccount && home != e.operatorNamespace() && allows(g.rule, impersonateAccounts)
		if !stray || g.namespace == "" || !e.examines(g.namespace) {
			continue
		}
		for _, name := range g.rule.ResourceNames {
			agent := accountIdentity(g.namespace, name)
			e.report(Finding{SeverityError, EnrolmentBroken, agent.String(),
				fmt.Sprintf("It is enrolled with %s, which is not the gateway, and may act as it.", g.holder),
				"Apply " + enrolCommand(agent) + " again, with --operator-namespace " + e.operatorNamespace() + "."})
		}
	}
}

func (e *examination) checkEnrolments(ctx context.Context) error {
	var accounts corev1.ServiceAccountList
	if err := e.client.List(ctx, &accounts, client.InNamespace(e.Tenant)); err != nil {
		return err
	}
	exists := map[string]bool{}
	for _, account := range accounts.Items {
		exists[accountIdentity(account.Namespace, account.Name).user] = true
	}
	for _, agent := range e.enrolled() {
		if agent.tenant == e.operatorNamespace() {
			e.reportPowerfulAgent(agent, "belongs to the operator's namespace", "")
		} else if e.examines(agent.tenant) {
			if err := e.checkEnrolment(ctx, agent, exists[agent.user]); err != nil {
				return err
			}
		}
	}
	e.checkSubjects(accounts.Items)
	return nil
}

func (e *examination) checkEnrolment(ctx context.Context, agent requester, exists bool) error {
	_, mayRequest, err := e.requestable(ctx, agent)
	if err != nil {
		return err
	}
	// A ServiceAccount that doesn't exist can still be impersonated, with every right that is bound to its name.
	if err := e.checkMerelyAgent(ctx, agent, mayRequest); err != nil {
		return err
	}
	lacking, err := e.lackingRight(ctx, agent)
	if err != nil {
		return err
	}
	broken := func(message, fix string) {
		e.report(Finding{SeverityWarning, EnrolmentBroken, agent.String(), message, fix})
	}
	again := "Apply " + enrolCommand(agent.identity) + " again"
	const withdraw = ", or take its name out of the gateway's Role."
	named, unknown := e.namedActions(agent)
	switch {
	case !exists:
		broken("It is enrolled with the gateway, but does not exist.", again+withdraw)
	case len(unknown) > 0:
		broken("It is enrolled for actions that are not defined: "+strings.Join(unknown, ", ")+".",
			again+" with the right --actions, or define them.")
	case !mayRequest:
		broken("It is enrolled with the gateway, but may request no action.", again+withdraw)
	case lacking != "":
		broken("It is enrolled with the gateway, but may not "+lacking+".", again+withdraw)
	}
	if len(named) == 0 {
		return nil
	}
	anyAction := onAction(agent.tenant, "", v1alpha1.VerbRequest)
	allowed, err := e.accessReview(ctx, agent.identity, anyAction.onAny(func(name string) bool {
		return !slices.Contains(named, name)
	}))
	if allowed.held() {
		broken("It is enrolled for only "+strings.Join(named, ", ")+", but may "+allowed.description+".",
			takeAway(allowed.binding))
	}
	return err
}

// namedActions are the --actions of an agent's enrolment, and those of them that no definition has.
func (e *examination) namedActions(agent requester) (named, unknown []string) {
	_, name, _ := agent.account()
	for _, g := range e.grantsByHolder[agent.String()] {
		if g.role == agent.tenant+"/"+enrol.AgentRolePrefix+name && grantsExplicitly(g.rule, v1alpha1.VerbRequest) {
			named = append(named, g.rule.ResourceNames...)
		}
	}
	return named, slices.DeleteFunc(slices.Clone(named), func(action string) bool {
		return slices.ContainsFunc(e.definitions.Items, func(d v1alpha1.ActionDefinition) bool {
			return d.Name == action
		})
	})
}

// lackingRight describes a right that an agent needs to make and follow a request, and doesn't have.
func (e *examination) lackingRight(ctx context.Context, agent requester) (string, error) {
	for _, verb := range slices.Concat(creates, reads) {
		needed := may([]string{verb}, v1alpha1.Group, "actionrequests").in(agent.tenant)
		if allowed, err := e.accessReview(ctx, agent.identity, needed); err != nil || !allowed.held() {
			return needed.describe(verb), err
		}
	}
	return "", nil
}

// checkMerelyAgent reports the first right of an enrolled ServiceAccount that the gateway must not be able to borrow.
func (e *examination) checkMerelyAgent(ctx context.Context, agent requester, mayRequest bool) error {
	rights := e.anywhere(agent, onAction("", "", v1alpha1.VerbDeliver), may(reads, "", "secrets"))
	for _, d := range e.gateBypasses(agent) {
		rights = append(rights, d.right)
	}
	if !mayRequest {
		// It is no agent, so whatever it may do is more than the agents have.
		for _, g := range e.grantsByHolder[agent.String()] {
			for _, r := range harmfulRights(g.rule) {
				rights = append(rights, r.in(g.namespace))
			}
		}
	}
	held := e.grantsOf(agent.identity)
	for _, r := range rights {
		if !slices.ContainsFunc(held, func(g grant) bool { return allows(g.rule, r) }) {
			continue
		}
		allowed, err := e.accessReview(ctx, agent.identity, r)
		if err != nil {
			return err
		}
		if allowed.held() {
			e.reportPowerfulAgent(agent, "may "+allowed.description, allowed.binding)
			return nil
		}
	}
	return nil
}

func (e *examination) reportPowerfulAgent(agent requester, power, binding string) {
	fix := "Take its name out of the gateway's Role, and enrol a ServiceAccount that only requests."
	if binding != "" {
		fix = takeAway(binding) + " Or enrol a ServiceAccount that only requests in its place."
	}
	e.report(Finding{SeverityError, GatewayTooPowerful, e.gateway().String(),
		fmt.Sprintf("The gateway may act as %s, which %s. So could whoever takes it over.", agent, power), fix})
}

// checkSubjects finds the OIDC subjects that don't lead to exactly one enrolled agent of a tenant.
func (e *examination) checkSubjects(accounts []corev1.ServiceAccount) {
	type claim struct{ tenant, subject string }
	claimants := map[claim][]string{}
	for _, account := range accounts {
		if subject, named := account.Annotations[enrol.SubjectAnnotation]; named {
			key := claim{account.Namespace, subject}
			claimants[key] = append(claimants[key], account.Name)
		}
	}
	for key, names := range claimants {
		remove := "the annotation " + enrol.SubjectAnnotation
		if strings.TrimSpace(key.subject) == "" {
			for _, name := range names {
				e.report(Finding{SeverityWarning, EnrolmentBroken, accountIdentity(key.tenant, name).String(),
					"Its OIDC subject is blank, so no token matches it.", "Fill in or remove " + remove + "."})
			}
		} else if len(names) > 1 {
			e.report(Finding{SeverityError, EnrolmentBroken, "Namespace " + key.tenant,
				fmt.Sprintf("The ServiceAccounts %s all name the OIDC subject %q, so its tokens are refused.",
					strings.Join(names, ", "), key.subject),
				"Remove " + remove + " from all but one."})
		}
	}
}

// takeoverDangers are the rights to annotate another enrolled agent with an OIDC subject of one's own.
func (e *examination) takeoverDangers(who requester) (dangers []danger) {
	annotate := may(edits, "", "serviceaccounts")
	if !slices.ContainsFunc(e.grantsOf(who.identity), func(g grant) bool { return allows(g.rule, annotate) }) {
		return nil
	}
	for _, agent := range e.enrolled() {
		if _, name, _ := agent.account(); agent.user != who.user {
			dangers = append(dangers, danger{RequesterCanImpersonate, annotate.in(agent.tenant).on(name),
				"give that agent an OIDC subject, and act as it through the gateway"})
		}
	}
	return dangers
}
