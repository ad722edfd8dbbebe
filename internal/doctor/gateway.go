package doctor

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/gateway/enrol"
)

var (
	impersonateAccounts = may(impersonates, "", "serviceaccounts")

	// gatewayRights are those of its ClusterRole, and those that Kubernetes gives everyone.
	gatewayRights = []right{
		may(creates, authenticationv1.GroupName, "tokenreviews"),
		may(reads, v1alpha1.Group, definitionsResource),
		may([]string{"list"}, "", "serviceaccounts"),
		may(creates, authenticationv1.GroupName, "selfsubjectreviews"),
		may(creates, authorizationv1.GroupName, "selfsubjectaccessreviews"),
		may(creates, authorizationv1.GroupName, "selfsubjectrulesreviews"),
	}
)

func accountIdentity(namespace, name string) identity {
	return identityOf(rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Name: name}, namespace)
}

func (e *examination) gateway() identity {
	return accountIdentity(e.operatorNamespace(), enrol.GatewayAccount)
}

// examines is false of a namespace that -n leaves out. An empty one means the whole cluster.
func (e *examination) examines(namespace string) bool {
	return e.Tenant == "" || slices.Contains([]string{"", e.Tenant, e.operatorNamespace()}, namespace)
}

// checkGateway checks that taking over the gateway would give no more than its agents have, and that they can use it.
func (e *examination) checkGateway(ctx context.Context) error {
	if e.grantsByHolder == nil {
		return nil // The rights could not be read, which has been reported.
	}
	e.checkStrayEnrolments()
	deployed, err := e.checkGatewayDeployment(ctx)
	if err != nil {
		return err
	}
	// Every install has the ServiceAccount and its ClusterRole. Until it is used, its groups' rights don't matter.
	grants := e.grantsByHolder[e.gateway().String()]
	used := deployed || slices.ContainsFunc(grants, func(g grant) bool { return g.role != enrol.GatewayAccount })
	if used {
		grants = e.grantsOf(e.gateway())
	}
	if err := e.checkGatewayRights(ctx, grants); err != nil || !used {
		return err
	}
	return e.checkEnrolments(ctx)
}

func (e *examination) checkGatewayDeployment(ctx context.Context) (deployed bool, err error) {
	var deployment appsv1.Deployment
	key := client.ObjectKey{Namespace: e.operatorNamespace(), Name: enrol.GatewayAccount}
	if err := e.client.Get(ctx, key, &deployment); apierrors.IsNotFound(err) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	subject := "Deployment " + key.String()
	if account := deployment.Spec.Template.Spec.ServiceAccountName; account != enrol.GatewayAccount {
		e.report(Finding{SeverityError, GatewayTooPowerful, subject,
			"It runs as the ServiceAccount " + cmp.Or(account, "default") + ", and so has that one's rights.",
			"Set its serviceAccountName to " + enrol.GatewayAccount + "."})
	}
	const stalled = "No agent can use the gateway: "
	switch {
	case ptr.Deref(deployment.Spec.Replicas, 1) == 0:
		e.report(Finding{SeverityWarning, GatewayUnavailable, subject, stalled + "it is scaled to zero.",
			"Scale it up, or uninstall it."})
	case deployment.Status.AvailableReplicas == 0:
		e.report(Finding{SeverityError, GatewayUnavailable, subject, stalled + "none of its replicas is available.",
			fmt.Sprintf("Let the rollout finish, or see why it can't: kubectl describe pods -n %s "+
				"-l app.kubernetes.io/name=%s", key.Namespace, key.Name)})
	}
	return true, nil
}

// checkGatewayRights makes one finding for each binding that gives the gateway more than it needs.
func (e *examination) checkGatewayRights(ctx context.Context, grants []grant) error {
	type excess struct {
		rights    []string
		onlyReads bool
	}
	byBinding := map[string]*excess{}
	for _, g := range grants {
		surplus := surplusRights(g)
		if len(surplus) == 0 || !e.examines(g.namespace) {
			continue
		}
		// One right stands for its rule: the first that does more than read, if there is one.
		worst := surplus[max(0, slices.IndexFunc(surplus, func(r right) bool { return !plainRead(r) }))]
		allowed, err := e.accessReview(ctx, e.gateway(), worst)
		if err != nil {
			return err
		}
		if !allowed.held() {
			continue
		}
		if g.namespace == "" {
			allowed.description += " cluster-wide"
		} else if worst.is(impersonateAccounts) {
			allowed.description += ", with no resourceNames"
		}
		found := cmp.Or(byBinding[allowed.binding], &excess{onlyReads: true})
		found.rights, found.onlyReads = append(found.rights, allowed.description), found.onlyReads && plainRead(worst)
		byBinding[allowed.binding] = found
	}
	for binding, found := range byBinding {
		finding := Finding{SeverityError, GatewayTooPowerful, e.gateway().String(),
			"The gateway may " + describeRights(found.rights) + ". So could whoever takes it over.",
			takeAway(binding) + " Give it each agent with kubectl actiongate enrol, and nothing else."}
		if found.onlyReads {
			finding.Severity = SeverityWarning
		}
		e.report(finding)
	}
	return nil
}

// surplusRights are those of a grant that the gateway doesn't need, each with one verb.
func surplusRights(g grant) (surplus []right) {
	namesAgents := g.namespace != "" && len(g.rule.ResourceNames) > 0
	// Distributions let everyone read all sorts of things.
	public := g.holder.isGroup() && slices.Contains([]string{everyone, allServiceAccounts}, g.holder.groups[0])
	for _, group := range g.rule.APIGroups {
		for _, resource := range g.rule.Resources {
			for _, verb := range g.rule.Verbs {
				r := may([]string{verb}, group, resource).in(g.namespace)
				needed := slices.ContainsFunc(gatewayRights, r.is) || namesAgents && r.is(impersonateAccounts)
				ordinary := public && plainRead(r) && group != v1alpha1.Group
				if !needed && !ordinary {
					surplus = append(surplus, r)
				}
			}
		}
	}
	return surplus
}

// is reports whether a right with one verb is among another's. A wildcard is among none.
func (r right) is(other right) bool {
	return r.group == other.group && r.resource == other.resource && slices.Contains(other.verbs, r.verbs[0])
}

// plainRead is true of a right with one verb that reads one named kind, other than a Secret or a connection.
func plainRead(r right) bool {
	return slices.Contains(reads, r.verbs[0]) && harmless(r.verbs[0], r.group, r.resource) &&
		!strings.Contains(r.group+r.resource, "*")
}

// describeRights names the first few.
func describeRights(rights []string) string {
	const named = 4
	if rights = slices.Compact(rights); len(rights) > named {
		return fmt.Sprintf("%s; and %d more", strings.Join(rights[:named], "; "), len(rights)-named)
	}
	return strings.Join(rights, "; ")
}
