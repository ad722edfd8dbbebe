package doctor

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// requester may request in a tenant, or with none in all of them.
type requester struct {
	identity
	tenant string
}

func (r requester) key() string {
	return fmt.Sprintf("%q", append([]string{r.tenant, r.user}, slices.Sorted(slices.Values(r.groups))...))
}

// requesters are those who have made a request, and those to whom a role gives the verb.
func (e *examination) requesters() []requester {
	found := map[string]requester{}
	add := func(who requester) {
		if e.Tenant != "" && who.tenant == "" {
			who.tenant = e.Tenant
		}
		if e.Tenant == "" || who.tenant == e.Tenant {
			found[who.key()] = who
		}
	}
	for _, who := range e.principals {
		add(who)
	}
	for _, g := range e.grants {
		if !gives(g.rule, definitionsResource, v1alpha1.VerbRequest) && !slices.Contains(g.rule.Verbs, v1alpha1.VerbRequest) {
			continue
		}
		add(requester{g.holder, g.namespace})
		// Someone who may request anywhere may have more rights in some namespaces.
		for _, other := range e.grants {
			if g.namespace == "" && other.heldBy(g.holder) {
				add(requester{g.holder, other.namespace})
			}
		}
	}
	return slices.Collect(maps.Values(found))
}

func (e *examination) checkRequester(ctx context.Context, who requester, tenants *tenantActions) error {
	var dangers []danger
	for i := range e.definitions.Items {
		definition := &e.definitions.Items[i]
		verb, _, err := e.holds(ctx, who.identity, onAction(who.tenant, definition.Name, v1alpha1.VerbRequest))
		if err != nil {
			return err
		}
		if verb == "" {
			continue
		}
		tenants.add(who.tenant, definition)
		around, err := e.waysAround(definition, who.tenant)
		if err != nil {
			return err
		}
		dangers = append(dangers, around...)
	}
	if len(dangers) == 0 || who.among(e.People) {
		return nil
	}
	return e.reportDangers(ctx, who, append(dangers, e.waysIn(who.tenant)...))
}

// reportDangers makes one finding for each problem and binding, however many rights the binding gives.
func (e *examination) reportDangers(ctx context.Context, who requester, dangers []danger) error {
	asked, reported := map[string]bool{}, map[string]bool{}
	for _, d := range dangers {
		question := fmt.Sprint(d.problem, d.right)
		if asked[question] {
			continue
		}
		asked[question] = true
		verb, binding, err := e.holds(ctx, who.identity, d.right)
		if err != nil {
			return err
		}
		if verb == "" || reported[string(d.problem)+binding] {
			continue
		}
		reported[string(d.problem)+binding] = true
		what := schema.GroupResource{Group: d.group, Resource: d.resource}.String()
		if d.name != "" {
			what += " " + d.name
		}
		if d.namespace != "" {
			what += " in " + describeTenant(d.namespace)
		}
		finding := Finding{SeverityError, d.problem, who.String(), fmt.Sprintf("This requester may %s %s, so it can %s.", verb, what, d.consequence), "Take that right away"}
		if d.problem == RequesterCanWriteFacts {
			finding.Severity = SeverityWarning
		}
		if binding != "" {
			finding.Fix += "; it is " + binding
		}
		finding.Fix += "."
		if e.couldBePerson(who.identity) {
			finding.Fix += " If this is no agent, name it in --people."
		}
		e.report(finding)
	}
	return nil
}

// couldBePerson is false for what the operator never counts as a person.
func (e *examination) couldBePerson(who identity) bool {
	return !strings.HasPrefix(who.user, "system:") && !who.among(e.AgentGroups) &&
		!slices.ContainsFunc(who.groups, func(group string) bool { return strings.HasPrefix(group, "system:serviceaccounts") })
}
