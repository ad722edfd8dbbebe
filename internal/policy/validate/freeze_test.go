package validate

import (
	"testing"

	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
)

func TestAFreezesRequesters(t *testing.T) {
	const agent = "system:serviceaccount:studio:sales-agent"
	const deleted = "system:serviceaccount:studio:deleted"
	around := FreezeSurroundings{Requesters: []string{"ann@example.com", deleted}, Accounts: []string{agent}}
	check := func(requester string, had ...string) Problems {
		freeze := &v1alpha1.ActionFreeze{}
		freeze.Spec.Match.Requesters = []string{requester}
		return Freeze(freeze, v1alpha1.FreezeMatch{Requesters: had}, around)
	}
	g := NewWithT(t)
	for _, slip := range []string{
		"sales-agent", "sales-agnet", "studio/sales-agent", "studio:sales-agent", "sa/sales-agent",
		"serviceaccount:studio:sales-agent", "system:serviceaccounts:studio:sales-agent",
		"System:ServiceAccount:studio:sales-agent", "system:serviceaccount:studio/sales-agent",
		"system:serviceaccount:sales-agent", "system:serviceaccount:studoi:sales-agent",
		"system:serviceaccount:studio:sales_agent", agent + " ", "\u200b" + agent,
	} {
		g.Expect(check(slip).Refused().ToAggregate()).To(MatchError(ContainSubstring("did you mean %q?", agent)), slip)
		g.Expect(check(slip, slip).All()).To(BeEmpty(), "a name that it already had")
	}
	for _, slip := range []string{
		"", " ", "*", "system:serviceaccounts:studio", "system:serviceaccount:studio:*", "studio/nobody",
		"system:serviceaccount:studio:nobody", agent + "," + agent, "ann@exmaple.com", "Ann@example.com",
	} {
		g.Expect(check(slip).Refused()).To(HaveLen(1), "%q", slip)
	}
	for _, known := range []string{agent, deleted, "ann@example.com"} {
		g.Expect(check(known).All()).To(BeEmpty(), known)
	}
	for _, unknown := range []string{"bob", "oidc:bob", "arn:aws:iam::1:user/bob", "https://issuer.example#bob"} {
		g.Expect(check(unknown)).To(And(HaveField("Conflicts", BeEmpty()), HaveField("Misfits", HaveLen(1))), unknown)
	}
	around.Accounts = nil
	g.Expect(check(agent).Refused()).To(BeEmpty(), "ServiceAccounts that can't be read stop no freeze")
}
