// Package enrol builds the objects that let an agent use the gateway. It needs no cluster.
package enrol

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
)

const (
	// GatewayAccount is the gateway's ServiceAccount, in the operator's namespace. Its ClusterRole and its
	// Deployment have the same name.
	GatewayAccount = "actiongate-gateway"
	// SubjectAnnotation, on a ServiceAccount, names the OIDC subject that acts as it.
	SubjectAnnotation = v1alpha1.Group + "/oidc-subject"
	// AgentLabel is on the Roles and RoleBindings of an enrolment. Its value is the agent's name.
	AgentLabel = v1alpha1.Group + "/agent"
	// AgentRolePrefix and an agent's name make the name of the Role that lets it request.
	AgentRolePrefix = "actiongate-agent-"

	// maxSubjectBytes is OpenID Connect's limit.
	maxSubjectBytes = 255
)

// Agent is one enrolment.
type Agent struct {
	// Name is that of the agent's ServiceAccount.
	Name, Tenant string
	// OperatorNamespace is where the gateway's ServiceAccount is.
	OperatorNamespace string
	// Actions are all that it may request. Nil means every action; an empty list is refused.
	Actions []string
	// OIDCSubject, if set, is the subject whose tokens act as the agent.
	OIDCSubject string
}

// Objects returns the agent's ServiceAccount, its right to request, and the gateway's right to impersonate it.
// No two agents share an object. The rights are in a Role even for every action, because a RoleBinding can't be
// pointed at another role, and so couldn't be narrowed by applying it again.
func Objects(agent Agent) ([]client.Object, error) {
	if err := agent.validate(); err != nil {
		return nil, err
	}
	account := &corev1.ServiceAccount{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: rbacv1.ServiceAccountKind},
		ObjectMeta: metav1.ObjectMeta{Name: agent.Name, Namespace: agent.Tenant},
	}
	if agent.OIDCSubject != "" {
		account.Annotations = map[string]string{SubjectAnnotation: agent.OIDCSubject}
	}
	request := agent.grant(AgentRolePrefix, agent.Tenant, agent.Name,
		rbacv1.PolicyRule{
			APIGroups: []string{v1alpha1.Group}, Resources: []string{"actionrequests"},
			Verbs: []string{"create", "get", "list", "watch", "patch"},
		},
		rbacv1.PolicyRule{
			APIGroups: []string{v1alpha1.Group}, Resources: []string{"actiondefinitions"},
			Verbs:         []string{v1alpha1.VerbRequest},
			ResourceNames: slices.Compact(slices.Sorted(slices.Values(agent.Actions))),
		})
	impersonate := agent.grant(GatewayAccount+"-", agent.OperatorNamespace, GatewayAccount,
		rbacv1.PolicyRule{
			APIGroups: []string{corev1.GroupName}, Resources: []string{"serviceaccounts"},
			Verbs: []string{"impersonate"}, ResourceNames: []string{agent.Name},
		})
	return slices.Concat([]client.Object{account}, request, impersonate), nil
}

// grant is a Role in the tenant, and its binding to one ServiceAccount.
func (a Agent) grant(prefix, holderNamespace, holder string, rules ...rbacv1.PolicyRule) []client.Object {
	name := prefix + a.Name
	kind := func(kind string) metav1.TypeMeta {
		return metav1.TypeMeta{APIVersion: rbacv1.SchemeGroupVersion.String(), Kind: kind}
	}
	metadata := func() metav1.ObjectMeta {
		return metav1.ObjectMeta{Name: name, Namespace: a.Tenant, Labels: map[string]string{AgentLabel: a.Name}}
	}
	return []client.Object{
		&rbacv1.Role{TypeMeta: kind("Role"), ObjectMeta: metadata(), Rules: rules},
		&rbacv1.RoleBinding{
			TypeMeta: kind("RoleBinding"), ObjectMeta: metadata(),
			RoleRef:  rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "Role", Name: name},
			Subjects: []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Name: holder, Namespace: holderNamespace}},
		},
	}
}

func (a Agent) validate() error {
	for _, field := range []struct{ what, name string }{
		{"an agent", a.Name}, {"a tenant", a.Tenant}, {"the operator's namespace", a.OperatorNamespace},
	} {
		if len(validation.IsDNS1123Label(field.name)) > 0 {
			return fmt.Errorf("%q can't be the name of %s: use 1 to 63 lower-case letters, digits and inner hyphens",
				field.name, field.what)
		}
	}
	switch {
	case a.Name == "default":
		return errors.New(`every Pod that names no ServiceAccount runs as "default": give the agent a name of its own`)
	case a.Tenant == a.OperatorNamespace, strings.HasPrefix(a.Tenant, "kube-"):
		return fmt.Errorf("the ServiceAccounts of %s run the gate or the cluster: name a tenant", a.Tenant)
	case a.Actions != nil && len(a.Actions) == 0:
		// RBAC would take an empty list for every action.
		return errors.New("the list of actions is empty: name at least one")
	}
	for _, action := range a.Actions {
		if len(validation.IsDNS1123Subdomain(action)) > 0 {
			return fmt.Errorf("%q is not the name of an action: give each ActionDefinition's name in full", action)
		}
	}
	return validateSubject(a.OIDCSubject)
}

func validateSubject(subject string) error {
	unprintable := strings.ContainsFunc(subject, func(r rune) bool { return !unicode.IsPrint(r) })
	switch {
	case len(subject) > maxSubjectBytes:
		// It is not echoed, since this is probably a whole token.
		return fmt.Errorf("an OIDC subject has at most %d bytes: give only the token's sub claim", maxSubjectBytes)
	case unprintable, !utf8.ValidString(subject), strings.TrimSpace(subject) != subject:
		return fmt.Errorf("the OIDC subject %q has outer spaces or unprintable characters: "+
			"give the token's sub claim exactly", subject)
	}
	return nil
}
